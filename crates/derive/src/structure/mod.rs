//! A struct whose fields are in wire order.

mod bits;
mod bytes;
mod field;
mod layout;
mod reflection;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Error, Fields, ItemStruct, Result, Type, parse_quote};

use self::field::Field;
use crate::codec::Codec;
use crate::options::Options;
use crate::syntax::substitute;

/// A struct without its fields, and the fields with their attributes understood.
struct Structure<'a> {
    item: ItemStruct,
    fields: Vec<Field>,
    options: &'a Options,
    /// The integer that an enclosing struct hands down.
    import: Option<(Ident, Type)>,
}

pub(crate) fn expand(
    mut item: ItemStruct,
    codec: Option<Codec>,
    options: &Options,
) -> Result<TokenStream> {
    let mut declared: Vec<syn::Field> = match std::mem::replace(&mut item.fields, Fields::Unit) {
        Fields::Named(fields) => fields.named.into_iter().collect(),
        _ => return Err(Error::new(item.ident.span(), "a message has named fields, or `{}`")),
    };
    if codec.is_some() && !item.generics.params.is_empty() {
        return Err(Error::new(item.ident.span(), "only a `manual` struct can be generic"));
    }
    declared.extend(added_fields(codec, options));
    let mut fields: Vec<Field> = Vec::new();
    for field in declared {
        fields.push(Field::parse(field, &fields, codec)?);
    }
    let import = bytes::take_import(&mut item)?;
    let structure = Structure { item, fields, options, import };
    let reflection = reflection::expand(&structure, codec.is_none());
    let declaration = match codec {
        Some(codec) if codec.is_bits() => bits::expand(&structure, codec),
        Some(codec) => bytes::expand(&structure, codec),
        None => structure.declaration(|_| TokenStream::new()),
    };
    Ok(quote!(#declaration #reflection))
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

impl Structure<'_> {
    /// The fields of the finished struct, which lacks binrw's temporary ones.
    fn stored(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().filter(|field| !field.temporary)
    }

    /// A constant expression for whether these fields always take the same bits.
    fn are_fixed<'f>(fields: impl IntoIterator<Item = &'f Field>) -> TokenStream {
        let each = fields.into_iter().map(|field @ Field { ty, .. }| match field.read_present() {
            Some(_) => quote!(<#ty as gamewire_core::codec::Field>::IS_FIXED),
            None => quote!(false),
        });
        quote!(true #(& #each)*)
    }

    /// The method `Decode::read_present`, if the fields may all be fixed.
    fn read_present(&self, codec: Codec) -> Option<TokenStream> {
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

    /// The struct itself, with `attributes` added to each field.
    fn declaration(&self, attributes: impl Fn(&Field) -> TokenStream) -> TokenStream {
        let ItemStruct { attrs, vis, ident, generics, .. } = &self.item;
        let fields = self.fields.iter().map(|field| {
            let (Field { attrs, vis, ident, ty, .. }, added) = (field, attributes(field));
            quote!(#(#attrs)* #added #vis #ident: #ty)
        });
        quote! {
            #[derive(Debug, Clone, PartialEq)]
            #(#attrs)*
            #vis struct #ident #generics { #(#fields),* }
        }
    }

    /// An expression of the declaration as it reads in one place of the output, where `place` gives
    /// a field's value, `context` the context and `argument` the imported integer.
    fn resolve(
        &self,
        expression: TokenStream,
        context: &TokenStream,
        argument: &TokenStream,
        place: impl Fn(&Field) -> Option<TokenStream>,
    ) -> TokenStream {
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
