//! A struct whose fields are in wire order.

mod bits;
mod bytes;
mod catch_all;
mod declaration;
mod details;
mod field;
mod frame;
mod layout;
mod magic;
mod reflection;
mod run;
mod wording;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{ItemStruct, Result};

use self::declaration::Structure;
use crate::codec::Codec;
use crate::options::Options;

pub(crate) fn expand(
    item: ItemStruct,
    codec: Option<Codec>,
    options: &Options,
) -> Result<TokenStream> {
    let structure = Structure::parse(item, codec, options)?;
    let declaration = match codec {
        Some(codec) if options.is_frame => frame::expand(&structure, codec)?,
        Some(codec) if codec.is_bits() => bits::expand(&structure, codec),
        Some(codec) => bytes::expand(&structure, codec),
        None => structure.declaration(),
    };
    let catch_all = codec.and_then(|codec| catch_all::expand(&structure, codec));
    let reflection = reflection::expand(&structure, codec.is_none() || options.is_frame);
    let checks = structure.fields.iter().map(|field| field.checks(codec));
    Ok(quote!(#declaration #catch_all #reflection #(#checks)*))
}
