//! A union: an enum whose member an id selects.

mod accessors;
mod framing;
mod member;
mod member_codec;
mod reflection;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, ItemEnum, Result};

use self::member::Union;
use crate::codec::Codec;
use crate::options::Options;
use crate::syntax::finish_enum;

pub(crate) fn expand(mut item: ItemEnum, codec: Codec, options: &Options) -> Result<TokenStream> {
    if item.variants.is_empty() {
        return Err(Error::new(item.ident.span(), "a union needs a member"));
    }
    let union = Union::parse(&mut item, codec, options)?;
    let parts = [
        reflection::expand(&union),
        member_codec::expand(&union),
        framing::expand(&union)?,
        accessors::expand(&union),
    ];
    let declaration = finish_enum(item, options.id_type.is_some())?;
    Ok(quote!(#declaration #(#parts)*))
}
