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
    let short_cuts = short_cuts(structure, codec).unwrap_or_default();
    let implementation = codec.implement(&structure.item.ident, &read, &write, &short_cuts);
    quote!(#declaration #implementation)
}

/// There are none if the attributes alone make the struct's size vary.
fn short_cuts(structure: &Structure<'_>, codec: Codec) -> Option<ShortCuts> {
    let read_present = structure.read_present(codec)?;
    let (Some(trailing), [others @ .., _]) =
        (&structure.options.trailing, structure.fields.as_slice())
    else {
        return Some(ShortCuts { decode_items: Some(read_present), ..ShortCuts::default() });
    };
    let (are_fixed, order) = (Structure::are_fixed(others), codec.order());
    let decode_items = quote!(const IS_FIXED_AT_END: bool = #are_fixed; #read_present);
    let read_from = quote! {
        let is_whole = <Self as gamewire_core::codec::Field>::LEAST_BITS.is_multiple_of(8);
        if const { #are_fixed } && is_whole && scope.tracer().is_none() {
            let read = gamewire_core::__private::read_fixed::<#order, Self>(bytes, scope.context());
            let (mut value, trailing) = read?;
            value.#trailing = trailing;
            return Ok(value);
        }
    };
    Some(ShortCuts {
        decode_items: Some(decode_items),
        read_from: Some(read_from),
        ..ShortCuts::default()
    })
}
