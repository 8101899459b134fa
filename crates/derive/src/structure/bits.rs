//! The reader and the writer of a bit-level struct.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::Structure;
use super::field::Field;
use crate::codec::{Codec, ShortCuts};

pub(super) fn expand(structure: &Structure<'_>, codec: Codec) -> TokenStream {
    let (context, argument) = (quote!(__context), quote!(0));
    let reads = structure.fields.iter().map(|field| {
        let (Field { ident, ty, .. }, label) = (field, field.label());
        if !field.is_on_wire() {
            return quote!(let #ident: #ty = gamewire_core::codec::Field::initial(););
        }
        let form = structure.resolve(field.form(), &context, &argument, |_| None);
        let source = quote!(__source);
        quote_spanned! {ty.span()=>
            let #ident: #ty = gamewire_core::codec::Source::field_as(#source, #label, #form)?;
        }
    });
    let writes = structure.fields.iter().filter(|field| field.is_on_wire()).map(|field| {
        let in_self = |Field { ident, .. }: &Field| Some(quote!(self.#ident));
        let form = structure.resolve(field.form(), &context, &argument, in_self);
        let (value, label) = (in_self(field), field.label());
        quote!(gamewire_core::codec::Sink::field_as(__sink, #label, &#value, #form)?;)
    });
    let idents = structure.fields.iter().map(|field| &field.ident);
    let read = quote! {
        let __context = *gamewire_core::codec::Source::context(__source);
        #(#reads)*
        Ok(Self { #(#idents),* })
    };
    let write = quote! {
        let __context = *gamewire_core::codec::Sink::context(__sink);
        #(#writes)*
        Ok(())
    };
    let declaration = structure.declaration(|_| TokenStream::new());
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
