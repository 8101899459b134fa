//! A struct's declaration, with its attributes understood.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Error, Expr, Fields, ItemStruct, Result, Type, parse_quote};

use super::field::Field;
use super::magic::Magic;
use super::run;
use crate::codec::Codec;
use crate::directive::{Directive, parse_typed_name};
use crate::options::Options;
use crate::syntax::{mentions, or_return, substitute};

pub(super) struct Structure<'a> {
    /// The struct without its fields.
    pub(super) item: ItemStruct,
    pub(super) fields: Vec<Field>,
    pub(super) options: &'a Options,
    /// `None` if its reader and writer are written by hand.
    pub(super) codec: Option<Codec>,
    /// The integer that an enclosing struct hands down.
    import: Option<(Ident, Type)>,
    /// The bytes in front of all fields.
    pub(super) magic: Option<Magic>,
}

/// The fields that `trailing` and `fill` stand for.
fn added_fields(codec: Option<Codec>, options: &Options) -> impl Iterator<Item = syn::Field> {
    let ty = match codec.filter(|codec| codec.is_bits()).map(Codec::order) {
        Some(order) => quote!(gamewire_core::Bits<#order>),
        None => quote!(gamewire_core::Bytes),
    };
    let trailing = options.trailing.as_ref().map(|name| {
        parse_quote! {
            /// Whatever follows the last field. Receivers ignore it.
            #[wire(omit_blank)]
            pub #name: #ty
        }
    });
    let fill = options.fill.then(|| {
        parse_quote! {
            /// The bits that fill the last byte. Receivers ignore them.
            #[wire(hidden)]
            pub fill: gamewire_core::Fill
        }
    });
    trailing.into_iter().chain(fill)
}

impl<'a> Structure<'a> {
    pub(super) fn parse(
        mut item: ItemStruct,
        codec: Option<Codec>,
        options: &'a Options,
    ) -> Result<Self> {
        let Fields::Named(declared) = std::mem::replace(&mut item.fields, Fields::Unit) else {
            return Err(Error::new(item.ident.span(), "a message has named fields, or `{}`"));
        };
        if codec.is_some() && !item.generics.params.is_empty() {
            return Err(Error::new(item.ident.span(), "only a `manual` struct can be generic"));
        }
        let mut fields: Vec<Field> = Vec::new();
        for field in declared.named.into_iter().chain(added_fields(codec, options)) {
            fields.push(Field::parse(field, &fields, codec, options.is_frame)?);
        }
        if let Some(last) = fields.last_mut() {
            last.is_fill = options.fill;
        }
        for (index, field) in fields.iter().enumerate() {
            if let Some(list) = &field.count_of
                && !fields[index + 1..].iter().any(|later| later.ident == *list)
            {
                return Err(Error::new(list.span(), "`count_of` names no later field"));
            }
        }
        let mut structure = Self { item, fields, options, codec, import: None, magic: None };
        for attribute in ["br", "bw", "brw"] {
            for directive in Directive::take_all(&mut structure.item.attrs, attribute)? {
                structure.add_binrw(
                    &directive,
                    codec.filter(|codec| !codec.is_bits() && !options.is_frame),
                )?;
            }
        }
        Ok(structure)
    }

    /// `bytes` is the codec, if binrw derives the struct.
    fn add_binrw(&mut self, directive: &Directive, bytes: Option<Codec>) -> Result<()> {
        match (directive.name.to_string().as_str(), bytes) {
            ("import", _) => self.import = Some(directive.arguments(parse_typed_name)?),
            ("magic", Some(codec)) => self.magic = Some(Magic::parse(directive, codec)?),
            ("magic", None) => {
                return Err(directive.error("is binrw's, so it needs `little` or `big`"));
            }
            _ => {
                return Err(
                    directive.error("is not supported on a struct; only `import` and `magic` are")
                );
            }
        }
        Ok(())
    }

    /// Whether an expression needs a value that exists only while the struct is being read.
    pub(super) fn needs_reader(&self, expression: &Expr) -> bool {
        mentions(expression, |ident| {
            self.import.as_ref().is_some_and(|(name, _)| name == ident)
                || self.fields.iter().any(|field| field.temporary && field.ident == *ident)
        })
    }

    /// Whether it has a directive that only binrw's derived code carries out.
    pub(super) fn needs_binrw(&self) -> bool {
        self.fields.iter().any(Field::needs_binrw)
    }

    /// Whether any field has an expression, in which `context` or another field could stand.
    pub(super) fn has_expressions(&self) -> bool {
        self.fields.iter().any(|field| field.layout.has_expression() || field.needs_binrw())
    }

    /// The fields of the finished struct, which lacks binrw's temporary ones.
    pub(super) fn stored(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.temporary)
    }

    /// A constant expression for whether these fields always take the same bits.
    pub(super) fn are_fixed<'f>(fields: impl IntoIterator<Item = &'f Field>) -> TokenStream {
        let types = fields.into_iter().map(|field| field.read_present().map(|_| &field.ty));
        match types.collect::<Option<Vec<&Type>>>() {
            Some(types) => quote!(true #(& <#types as gamewire_core::codec::Field>::IS_FIXED)*),
            None => quote!(false),
        }
    }

    /// The method `Decode::read_present`, if the fields may all be fixed.
    pub(super) fn read_present(&self, codec: Codec) -> Option<TokenStream> {
        let reads: Vec<TokenStream> =
            self.fields.iter().map(Field::read_present).collect::<Option<_>>()?;
        let (idents, source) = (self.fields.iter().map(|field| &field.ident), codec.source().ty);
        Some(quote! {
            #[inline(always)]
            fn read_present(__source: &mut #source) -> Self {
                Self { #(#idents: #reads),* }
            }
        })
    }

    /// Statements that read `fields` from `__source` into variables of their names.
    pub(super) fn reads<'f>(
        &self,
        fields: impl IntoIterator<Item = &'f Field>,
        argument: &TokenStream,
    ) -> TokenStream {
        let read = |field: &Field, run: Option<TokenStream>| {
            let (Field { ident, ty, .. }, label) = (field, field.short_label());
            let magic = field.magic.as_ref().map(Magic::read);
            if !field.is_on_wire() {
                return quote!(#magic let #ident: #ty = gamewire_core::codec::Field::initial(););
            }
            let form = self.resolve(field.form(), &quote!(__context), argument, |_| None);
            let source = quote!(__source);
            let read = match run {
                Some(run) => quote_spanned!(ty.span()=> #run.read_field(#source, #label, #form)),
                None => {
                    quote_spanned!(ty.span()=> gamewire_core::codec::Source::field_as(#source, #label, #form))
                }
            };
            let value = or_return(&read);
            quote!(#magic let #ident: #ty = #value;)
        };
        let fields: Vec<&Field> = fields.into_iter().collect();
        let reads = self.runs(&fields).map(|fields| match fields {
            [field] => read(field, None),
            _ => {
                run::read(fields, &fields.iter().map(|it| read(it, Some(quote!(__run)))).collect())
            }
        });
        let context = self
            .has_expressions()
            .then(|| quote!(let __context = *gamewire_core::codec::Source::context(__source);));
        quote!(#context #(#reads)*)
    }

    /// Statements that write `fields` to `__sink`: a stored one from `self`, and any other from a
    /// variable of its name.
    pub(super) fn writes<'f>(
        &self,
        fields: impl IntoIterator<Item = &'f Field>,
        argument: &TokenStream,
    ) -> TokenStream {
        let place = |Field { ident, temporary, count_of, .. }: &Field| match count_of {
            Some(list) => Some(quote!((self.#list.len() as u64))),
            None => Some(if *temporary { quote!(#ident) } else { quote!(self.#ident) }),
        };
        let write = |field: &Field, write_field: TokenStream| {
            let magic = field.magic.as_ref().map(Magic::write);
            if !field.is_on_wire() {
                return quote!(#magic);
            }
            let form = self.resolve(field.form(), &quote!(__context), argument, place);
            let (value, label) = (place(field), field.short_label());
            quote! {
                #magic
                if let __failed @ Err(_) = #write_field(__sink, #label, &#value, #form) {
                    return __failed;
                }
            }
        };
        let fields: Vec<&Field> = fields.into_iter().collect();
        let writes = self.runs(&fields).map(|fields| match fields {
            [field] => write(field, quote!(gamewire_core::codec::Sink::field_as)),
            _ => run::write(
                fields,
                &fields.iter().map(|it| write(it, quote!(__run.write_field))).collect(),
            ),
        });
        let context = self
            .has_expressions()
            .then(|| quote!(let __context = *gamewire_core::codec::Sink::context(__sink);));
        quote!(#context #(#writes)*)
    }

    /// The struct itself, with the fields that it stores.
    pub(super) fn declaration(&self) -> TokenStream {
        self.declaration_with(self.stored().map(Field::declaration))
    }

    /// The struct with these declarations of fields.
    pub(super) fn declaration_with(
        &self,
        fields: impl Iterator<Item = TokenStream>,
    ) -> TokenStream {
        let ItemStruct { attrs, vis, ident, generics, .. } = &self.item;
        quote! {
            #[derive(Clone, PartialEq)]
            #(#attrs)*
            #vis struct #ident #generics { #(#fields)* }
        }
    }

    /// Rewrites an expression from an attribute for use in generated code. A field's name becomes
    /// what `place` gives for it, the name `context` becomes `context`, and the imported name
    /// becomes `argument`.
    pub(super) fn resolve(
        &self,
        expression: TokenStream,
        context: &TokenStream,
        argument: &TokenStream,
        place: impl Fn(&Field) -> Option<TokenStream>,
    ) -> TokenStream {
        if !self.has_expressions() {
            return expression;
        }
        substitute(expression, &|ident| match (
            self.fields.iter().find(|it| it.ident == *ident),
            &self.import,
        ) {
            (Some(field), _) => place(field),
            (None, Some((name, ty))) if name == ident => {
                Some(quote!(<#ty as gamewire_core::codec::Integer>::from_word(#argument)))
            }
            (None, _) => (ident == "context").then(|| context.clone()),
        })
    }
}
