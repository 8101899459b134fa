//! All that a struct gets whatever its codec: views, records, a generator and a default.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::LitStr;
use syn::ext::IdentExt;

use super::declaration::Structure;
use super::details;
use super::field::{Field, Origin, Shown};
use crate::syntax::{record_name, summary};

pub(super) fn expand(structure: &Structure<'_>, is_manual: bool) -> TokenStream {
    let Structure { item, options, .. } = structure;
    let (ident, parameters) = (&item.ident, item.generics.type_params());
    let parameters = parameters.map(|syn::TypeParam { ident, bounds, .. }| quote!(#ident: #bounds));
    let (impl_generics, generics, _) = item.generics.split_for_impl();
    let idents: Vec<_> = structure.stored().map(|field| &field.ident).collect();
    let indices = 0..idents.len();
    let info = info(structure);
    let name = options.name_by.iter();
    let least_bits = least_bits(structure, is_manual);
    let is_fixed = match &options.is_fixed {
        Some(stated) => stated.to_token_stream(),
        None if is_manual || structure.magic.is_some() => quote!(false),
        None => Structure::are_fixed(&structure.fields),
    };
    let initial = structure.stored().map(|field| match &field.default {
        Some(value) => value.to_token_stream(),
        None => quote!(gamewire_core::codec::Field::initial()),
    });
    let generated = generate_all(structure);
    let mut takers = if is_manual { Vec::new() } else { takers_of_the_rest(structure) };
    let last_taker = takers.pop().flatten().into_iter();
    // A field that takes the rest would swallow those after it.
    let ambiguities: Vec<_> =
        ambiguities(structure).into_iter().chain(takers.into_iter().flatten()).collect();
    let may_be_ambiguous = (!ambiguities.is_empty())
        .then(|| quote!(#[inline] fn may_be_ambiguous(&self) -> bool { #(#ambiguities)|* }));
    // A struct with `trailing` or `fill` is a whole message, and never in a list that ends at a mark.
    let leading =
        idents.first().filter(|_| !is_manual && options.trailing.is_none() && !options.fill);
    let leading = leading.into_iter();
    let own_fit = options.fit.iter().map(|fit| quote!((#fit)(self, __context);));
    let fits: TokenStream =
        structure.stored().map(|field| fit(structure, field)).chain(own_fit).collect();
    let fit = (!fits.is_empty())
        .then(|| quote!(#[inline] fn fit(&mut self, __context: &gamewire_core::Context) { #fits }));
    let type_name = ident.unraw().to_string();
    // A constant would be copied into each part of the program that is compiled apart, but a static
    // cannot depend on a type parameter.
    let (declare_info, info) = if item.generics.params.is_empty() {
        (quote!(static __INFO: gamewire_core::inspect::StructInfo = #info;), quote!(&__INFO))
    } else {
        let constant = quote!(const __INFO: &'static gamewire_core::inspect::StructInfo = &#info;);
        (quote!(impl #impl_generics #ident #generics { #constant }), quote!(Self::__INFO))
    };
    let implementations = quote! {
        #[automatically_derived]
        impl #impl_generics ::std::fmt::Debug for #ident #generics {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                gamewire_core::__private::debug(gamewire_core::inspect::Inspect::view(self), #type_name, f)
            }
        }

        #[automatically_derived]
        impl #impl_generics gamewire_core::inspect::Inspect for #ident #generics {
            // Each place that this were inlined into would get its own copy of the vtable.
            #[inline(never)]
            fn view(&self) -> gamewire_core::inspect::View<'_> {
                gamewire_core::inspect::View::Struct(self)
            }
        }

        #[automatically_derived]
        impl #impl_generics gamewire_core::inspect::Struct for #ident #generics {
            fn info(&self) -> &'static gamewire_core::inspect::StructInfo { #info }

            fn field(&self, index: usize) -> Option<&dyn gamewire_core::inspect::Inspect> {
                match index { #(#indices => Some(&self.#idents),)* _ => None }
            }

            #(fn name(&self) -> &'static str { (#name)(self) })*
        }

        #[automatically_derived]
        impl #impl_generics gamewire_core::codec::Field for #ident #generics {
            const SHAPE: gamewire_core::inspect::Shape = gamewire_core::inspect::Shape::Struct(#info);
            const LEAST_BITS: usize = #least_bits;
            const IS_FIXED: bool = #is_fixed;

            #[inline]
            fn initial() -> Self { Self { #(#idents: #initial),* } }

            #[inline]
            fn generate(__generator: &mut gamewire_core::codec::Generator<'_>) -> Self {
                #generated
            }

            #[inline]
            fn from_input(input: &gamewire_core::record::Input<'_>) -> gamewire_core::Result<Self> {
                let mut value = <Self as gamewire_core::codec::Field>::initial();
                match input.set_fields(#info, &mut [#(&mut value.#idents),*]) {
                    Ok(()) => Ok(value),
                    Err(error) => Err(error),
                }
            }

            #may_be_ambiguous

            #(#[inline] fn leading_word(&self) -> Option<u64> {
                gamewire_core::inspect::Inspect::view(&self.#leading).as_u64()
            })*

            #(#[inline] fn takes_the_rest(&self) -> bool { #last_taker })*

            #fit
        }

        #[automatically_derived]
        impl #impl_generics Default for #ident #generics {
            #[inline]
            fn default() -> Self { gamewire_core::codec::Field::initial() }
        }

        gamewire_core::impl_serde!([#(#parameters),*] #ident #generics);
    };
    quote!(const _: () = { #declare_info #implementations };)
}

fn info(structure: &Structure<'_>) -> TokenStream {
    let Structure { item, options, .. } = structure;
    let name = options.name.as_ref().map_or_else(|| record_name(&item.ident), LitStr::value);
    let doc = summary(&item.attrs);
    let fields = structure.stored().map(|field| {
        let Shown { secret, volatile, hidden, flatten, omit_blank, .. } = field.shown;
        let flags = [
            (secret, quote!(SECRET)),
            (volatile, quote!(VOLATILE)),
            (hidden, quote!(HIDDEN)),
            (flatten, quote!(FLATTEN)),
            (omit_blank, quote!(OMIT_BLANK)),
            (options.trailing.as_ref() == Some(&field.ident), quote!(TRAILING)),
        ];
        let flags = flags.into_iter().filter_map(|(set, flag)| set.then_some(flag));
        let (name, doc, ty) = (field.name(), summary(&field.attrs), &field.ty);
        let (layout, details) = (field.layout.description(), details::of_field(structure, field));
        let personal = field.shown.personal.iter();
        quote! {
            gamewire_core::inspect::FieldInfo::new(
                #name, #doc, #layout, <#ty as gamewire_core::codec::Field>::TYPE_INFO, #details,
                0 #(| gamewire_core::inspect::FieldInfo::#flags)*
            )
            #(.of_a_person(gamewire_core::inspect::Personal::#personal))*
        }
    });
    let id_field = structure.stored().position(|field| field.shown.id);
    let id_field = id_field.map_or_else(|| quote!(None), |index| quote!(Some(#index)));
    let vector = options.is_vector.then(|| quote!(.of_vector()));
    let details = details::of_struct(structure);
    quote! {
        gamewire_core::inspect::StructInfo::new(#name, #doc, &[#(#fields),*], #id_field, #details)
        #vector
    }
}

fn least_bits(structure: &Structure<'_>, is_manual: bool) -> TokenStream {
    if let Some(stated) = &structure.options.least_bits {
        return stated.to_token_stream();
    }
    let counts = |field: &&Field| !is_manual && (field.temporary || !field.is_two_sided());
    let fields = structure.fields.iter().filter(counts);
    let bits = fields.map(|field| field.layout.least_bits(&field.ty));
    let magics = structure.fields.iter().map(|field| &field.magic).chain([&structure.magic]);
    let magic_bits: usize = magics.flatten().map(|magic| magic.length * 8).sum();
    quote!(#magic_bits #(+ #bits)*)
}

/// The body of `Field::generate`.
fn generate_all(structure: &Structure<'_>) -> TokenStream {
    let stored = structure.stored().map(|field| &field.ident);
    // Variables take time to compile, and only an expression could need them.
    if !structure.has_expressions() {
        let values = structure.stored().map(|field| generate(structure, field));
        return quote!(Self { #(#stored: #values),* });
    }
    let variables = structure.fields.iter().filter(|it| !it.is_framing()).map(|field| {
        let (Field { ident, ty, .. }, value) = (field, generate(structure, field));
        quote! {
            #[allow(unused_variables, reason = "a temporary field may serve only the reader")]
            let #ident: #ty = #value;
        }
    });
    quote! {
        let (__context, __argument) = (__generator.context(), __generator.argument());
        #(#variables)*
        Self { #(#stored),* }
    }
}

/// Makes a field as the reader would, from random values in place of the wire's.
fn generate(structure: &Structure<'_>, field: &Field) -> TokenStream {
    let initial = quote!(gamewire_core::codec::Field::initial());
    let value = match (&field.origin, field.form()) {
        _ if structure.options.trailing.as_ref() == Some(&field.ident) => {
            quote!(gamewire_core::__private::generate_trailing(__generator))
        }
        (Origin::Wire, form) => {
            quote!(gamewire_core::codec::form::Form::generate(#form, __generator))
        }
        (Origin::Skipped, _) => initial,
        (Origin::Calculated(value), _) => value.to_token_stream(),
        (Origin::Tried(result), _) => quote!((#result).unwrap_or_else(|_| #initial)),
    };
    structure.resolve(value, &quote!(__context), &quote!(__argument), |_| None)
}

/// Statements that add or drop the field if its `if` depends on the context, and then fit its value.
fn fit(structure: &Structure<'_>, field: &Field) -> TokenStream {
    let (Field { ident, ty, .. }, core) = (field, quote!(gamewire_core::codec::Field));
    let condition = field.layout.context_condition().filter(|it| !structure.needs_reader(it));
    let presence = condition.map(|condition| {
        let in_self = |Field { ident, .. }: &Field| Some(quote!(self.#ident));
        let condition = structure.resolve(condition.to_token_stream(), &quote!((*__context)), &quote!(0), in_self);
        let default = field.default.as_ref().map_or_else(|| quote!(None), ToTokens::to_token_stream);
        quote! {
            let (__is_present, __default): (bool, #ty) = (#condition, #default);
            self.#ident = __is_present.then(|| self.#ident.take().or(__default).unwrap_or_else(#core::initial));
        }
    });
    let is_trailing = structure.options.trailing.as_ref() == Some(ident);
    let inner = (!field.is_plain_data() && !is_trailing)
        .then(|| quote!(#core::fit(&mut self.#ident, __context);));
    quote!(#presence #inner)
}

/// For each field on the wire, an expression for whether it takes the rest of the message.
fn takers_of_the_rest(structure: &Structure<'_>) -> Vec<Option<TokenStream>> {
    let taker = |field @ Field { ident, ty, layout, temporary, .. }: &Field| {
        layout
            .takes_the_rest(&quote!(self.#ident), ty, field.is_plain_data())
            .filter(|_| !temporary)
    };
    structure.fields.iter().filter(|field| field.is_on_wire()).map(taker).collect()
}

/// Each reason for which the encoder has to decode what it wrote.
fn ambiguities(structure: &Structure<'_>) -> Vec<TokenStream> {
    let Structure { fields, options, .. } = structure;
    if options.verify || !options.is_frame && fields.iter().any(Field::is_two_sided) {
        return vec![quote!(true)];
    }
    let trailing = options.trailing.iter().map(|name| quote!(!self.#name.is_empty()));
    let of_fields = structure.stored().flat_map(|field @ Field { ident, ty, layout, .. }| {
        let inner = quote!(gamewire_core::codec::Field::may_be_ambiguous(&self.#ident));
        [Some(inner).filter(|_| !field.is_plain_data()), layout.ambiguity(&quote!(self.#ident), ty)]
    });
    of_fields.flatten().chain(trailing).collect()
}
