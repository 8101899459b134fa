//! The reader and the writer of a bit-level struct.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::Structure;
use super::field::Field;
use crate::codec::Codec;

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
    let implementation = codec.implement(&structure.item.ident, &read, &write);
    quote!(#declaration #implementation)
}
