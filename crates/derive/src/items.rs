//! `#[message(items)]`: the enum of all of a protocol's messages.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ItemEnum, Result};

use crate::directive::Directive;
use crate::syntax::{finish_enum, held_type};

pub(crate) fn expand(mut item: ItemEnum) -> Result<TokenStream> {
    let (mut arms, mut entries) = (Vec::new(), Vec::new());
    for variant in &mut item.variants {
        let mut direction = quote!(None);
        for directive in Directive::take_all(&mut variant.attrs, "wire")? {
            direction = match directive.name.to_string().as_str() {
                "to_server" => quote!(Some(gamewire_core::Direction::ToServer)),
                "to_client" => quote!(Some(gamewire_core::Direction::ToClient)),
                _ => return Err(directive.error("is neither `to_server` nor `to_client`")),
            };
        }
        let (ident, ty) = (&variant.ident, held_type(variant)?);
        arms.push(quote!(Self::#ident(value) => gamewire_core::inspect::Inspect::view(value)));
        entries.push(quote! {
            gamewire_core::protocol::Entry::all_of(&<#ty as gamewire_core::codec::Field>::SHAPE, #direction)
        });
    }
    let name = item.ident.clone();
    let declaration = finish_enum(item)?;
    Ok(quote! {
        #declaration

        #[automatically_derived]
        impl gamewire_core::protocol::Item for #name {
            #[inline]
            fn parts(&self) -> (&'static str, &dyn gamewire_core::inspect::Struct) {
                gamewire_core::__private::parts(match self { #(#arms),* })
            }

            #[inline]
            fn catalog() -> ::std::vec::Vec<gamewire_core::protocol::Entry> {
                [#(#entries),*].concat()
            }
        }
    })
}
