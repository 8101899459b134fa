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
use syn::spanned::Spanned;
use syn::{Error, Item};

use crate::options::{Kind, Options};

#[doc = include_str!("message.md")]
#[proc_macro_attribute]
pub fn message(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let output = expand(arguments.into(), item.into()).unwrap_or_else(Error::into_compile_error);
    // Behind one macro call, a missing `gamewire_core` is one error and not one for each path.
    quote::quote!(gamewire_core::__declare! { #output }).into()
}

fn expand(
    arguments: proc_macro2::TokenStream,
    item: proc_macro2::TokenStream,
) -> syn::Result<proc_macro2::TokenStream> {
    let options = Options::parse(arguments)?;
    match (syn::parse2(item)?, options.kind) {
        (Item::Enum(item), Kind::Items) => items::expand(item, &options),
        (Item::Enum(item), Kind::Wire(codec)) => choice::expand(item, codec, &options),
        (Item::Struct(item), Kind::Wire(codec)) => structure::expand(item, Some(codec), &options),
        (Item::Struct(item), Kind::Manual) => structure::expand(item, None, &options),
        (Item::Enum(item), _) => Err(Error::new(item.ident.span(), "`manual` is for structs")),
        (Item::Struct(item), _) => Err(Error::new(item.ident.span(), "`items` is for enums")),
        (other, _) => Err(Error::new(other.span(), "a message is a struct or an enum")),
    }
}

#[cfg(test)]
mod tests;
