//! Reading and writing a catch-all whose id stands in a header, apart from its other fields.

use proc_macro2::TokenStream;
use quote::quote;

use super::declaration::Structure;
use super::field::Field;
use crate::codec::{Codec, Stream};

/// Nothing, unless the struct has an id field and uses none of binrw's own directives.
pub(super) fn expand(structure: &Structure<'_>, codec: Codec) -> Option<TokenStream> {
    let Field { ident: id, ty, .. } = structure.stored().find(|field| field.shown.id)?;
    if structure.magic.is_some() || structure.needs_binrw() {
        return None;
    }
    let others = || structure.fields.iter().filter(|field| !field.shown.id);
    let reads = structure
        .reads(others(), &quote!(gamewire_core::codec::Source::scope(__source).argument()));
    let writes =
        structure.writes(others(), &quote!(gamewire_core::codec::Sink::scope(__sink).argument()));
    let (name, idents) = (&structure.item.ident, structure.fields.iter().map(|field| &field.ident));
    let Stream { generics: source_generics, ty: source } = codec.source();
    let Stream { generics: sink_generics, ty: sink } = codec.sink();
    // The `for` makes an id of another type lack this trait, where it would be a compile error.
    Some(quote! {
        #[automatically_derived]
        impl #source_generics gamewire_core::__private::DecodeAfterId<#source> for #name
        where
            for<'__id> #ty: gamewire_core::codec::Integer,
        {
            #[inline]
            fn read_after_id(__id: u32, __source: &mut #source) -> gamewire_core::Result<Self> {
                let #id: #ty = gamewire_core::codec::Integer::from_word(__id.into());
                #reads
                Ok(Self { #(#idents),* })
            }
        }

        #[automatically_derived]
        impl #sink_generics gamewire_core::__private::EncodeAfterId<#sink> for #name {
            #[inline]
            fn write_after_id(&self, __sink: &mut #sink) -> gamewire_core::Result<()> {
                #writes
                Ok(())
            }
        }
    })
}
