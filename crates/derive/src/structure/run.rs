//! Neighbouring fields of a byte-level struct that may have a fixed size, and then move as one array.

use proc_macro2::TokenStream;
use quote::quote;

use super::declaration::Structure;
use super::field::Field;
use crate::syntax::or_return;

impl Structure<'_> {
    /// Cuts `fields` into runs of several, and single fields.
    pub(super) fn runs<'f>(
        &self,
        fields: &'f [&'f Field],
    ) -> impl Iterator<Item = &'f [&'f Field]> {
        let is_bytes = self.codec.is_some_and(|codec| !codec.is_bits());
        let may_be_fixed = move |field: &Field| {
            let is_trailing = self.options.trailing.as_ref() == Some(&field.ident);
            is_bytes && !is_trailing && field.read_present().is_some()
        };
        fields.chunk_by(move |one, next| may_be_fixed(one) && may_be_fixed(next))
    }
}

/// A statement that reads `run` into variables of its names. `one_by_one` does that with `__run`.
pub(super) fn read(run: &[&Field], one_by_one: &TokenStream) -> TokenStream {
    let (idents, types) = (run.iter().map(|it| &it.ident), run.iter().map(|it| &it.ty));
    let (all, reads) = (quote!((#(#idents),*)), run.iter().map(|field| field.read_present()));
    let declare = declare(run);
    quote! {
        #declare
        let #all: (#(#types),*) = match __run.read(__source, #[inline(always)] |__source| (#(#reads),*)) {
            Some(__values) => __values,
            None => {
                let __source = &mut __source.reborrow();
                #one_by_one
                #all
            }
        };
    }
}

/// A statement that writes `run` from `self`. `one_by_one` does that with `__run`.
pub(super) fn write(run: &[&Field], one_by_one: &TokenStream) -> TokenStream {
    let writes = run.iter().map(|field| {
        let (label, ident, form) = (field.short_label(), &field.ident, field.form());
        quote! {
            if let __failed @ Err(_) = gamewire_core::codec::Sink::field_as(__sink, #label, &self.#ident, #form) {
                return __failed;
            }
        }
    });
    let declare = declare(run);
    let is_written =
        or_return(&quote!(__run.write(__sink, #[inline(always)] |__sink| { #(#writes)* Ok(()) })));
    quote! {
        #declare
        if !#is_written {
            let __sink = &mut __sink.reborrow();
            #one_by_one
        }
    }
}

fn declare(run: &[&Field]) -> TokenStream {
    let are_fixed = Structure::are_fixed(run.iter().copied());
    let bits = run.iter().map(|field| field.layout.least_bits(&field.ty));
    let private = quote!(gamewire_core::__private);
    quote!(let __run = #private::Run::<{ #private::run_bytes(#are_fixed, #(#bits)+*) }>;)
}
