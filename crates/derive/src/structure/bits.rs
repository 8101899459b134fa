//! The reader and the writer of a bit-level struct.

use proc_macro2::TokenStream;
use quote::quote;

use super::declaration::Structure;
use crate::codec::{Codec, ShortCuts};

pub(super) fn expand(structure: &Structure<'_>, codec: Codec) -> TokenStream {
    let (fields, no_argument) = (&structure.fields, quote!(0));
    let (reads, writes) =
        (structure.reads(fields, &no_argument), structure.writes(fields, &no_argument));
    let idents = structure.stored().map(|field| &field.ident);
    let (read, write) = (quote!(#reads Ok(Self { #(#idents),* })), quote!(#writes Ok(())));
    let declaration = structure.declaration();
    let short_cuts = ShortCuts {
        read_present: structure.read_present(codec),
        read_from: read_fixed(structure, codec),
    };
    let implementation = codec.implement(&structure.item.ident, &read, &write, short_cuts);
    quote!(#declaration #implementation)
}

/// The start of `Message::read_from` for a struct that may have a fixed size but for what trails it.
fn read_fixed(structure: &Structure<'_>, codec: Codec) -> Option<TokenStream> {
    let (last, others) = structure.fields.split_last()?;
    let trailing = structure.options.trailing.as_ref().filter(|name| **name == last.ident)?;
    let (are_fixed, order) = (Structure::are_fixed(others), codec.order());
    Some(quote! {
        let is_whole = <Self as gamewire_core::codec::Field>::LEAST_BITS.is_multiple_of(8);
        if const { #are_fixed } && is_whole && scope.tracer().is_none() {
            let read = gamewire_core::__private::read_fixed::<#order, Self>(bytes, scope.context());
            let (mut value, trailing) = read?;
            value.#trailing = trailing;
            return Ok(value);
        }
    })
}
