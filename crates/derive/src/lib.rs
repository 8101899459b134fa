//! The declaration macro of gamewire. Use it through `gamewire-core`, which re-exports it.

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod choice;
mod codec;
mod directive;
mod items;
mod options;
mod structure;
mod syntax;

use proc_macro::TokenStream;
use quote::{format_ident, quote};
use syn::spanned::Spanned;
use syn::{Error, Item};

use crate::options::{Kind, Options};

#[doc = include_str!("message.md")]
#[proc_macro_attribute]
pub fn message(arguments: TokenStream, item: TokenStream) -> TokenStream {
    expand(arguments.into(), item.into()).unwrap_or_else(Error::into_compile_error).into()
}

fn expand(
    arguments: proc_macro2::TokenStream,
    item: proc_macro2::TokenStream,
) -> syn::Result<proc_macro2::TokenStream> {
    let options = Options::parse(arguments)?;
    let (name, output) = match (syn::parse2(item)?, options.kind) {
        (Item::Enum(item), Kind::Items) => (item.ident.clone(), items::expand(item, &options)?),
        (Item::Enum(item), Kind::Wire(codec)) => {
            (item.ident.clone(), choice::expand(item, codec, &options)?)
        }
        (Item::Struct(item), Kind::Wire(codec)) => {
            (item.ident.clone(), structure::expand(item, Some(codec), &options)?)
        }
        (Item::Struct(item), Kind::Manual) => {
            (item.ident.clone(), structure::expand(item, None, &options)?)
        }
        (Item::Enum(item), _) => {
            return Err(Error::new(item.ident.span(), "`manual` is for structs"));
        }
        (Item::Struct(item), _) => {
            return Err(Error::new(item.ident.span(), "`items` is for enums"));
        }
        (other, _) => return Err(Error::new(other.span(), "a message is a struct or an enum")),
    };
    // The output names `gamewire_core` many times. If that is not in scope, only this import
    // fails, and for an import the compiler names the crate that re-exports it.
    let declare = format_ident!("__declare_{name}");
    Ok(quote! {
        use gamewire_core::__declare as #declare;
        #declare! { #output }
    })
}

#[cfg(test)]
mod tests;
