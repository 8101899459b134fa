//! binrw's `magic`: constant bytes in front of a struct or a field.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{Lit, Result};

use crate::codec::Codec;
use crate::directive::Directive;
use crate::syntax::Integer;

pub(super) struct Magic {
    /// An expression for an array of the bytes.
    pub(super) bytes: TokenStream,
    pub(super) length: usize,
}

impl Magic {
    pub(super) fn parse(directive: &Directive, codec: Codec) -> Result<Self> {
        // binrw takes `magic = ..` and `magic(..)`.
        let literal: Lit = directive
            .value()
            .or_else(|_| directive.arguments(<Lit as syn::parse::Parse>::parse))?;
        let to_bytes =
            if matches!(codec, Codec::Big) { quote!(to_be_bytes) } else { quote!(to_le_bytes) };
        match (&literal, Integer::named(literal.suffix())) {
            (Lit::ByteStr(text), _) => {
                Ok(Self { bytes: quote!(*#text), length: text.value().len() })
            }
            (Lit::Byte(byte), _) => Ok(Self { bytes: quote!([#byte]), length: 1 }),
            (Lit::Int(number), Some(Integer { bits })) => {
                Ok(Self { bytes: quote!((#number).#to_bytes()), length: bits as usize / 8 })
            }
            _ => Err(directive
                .error("takes bytes or a typed integer, such as `b\"RIFF\"` or `0x0a_u16`")),
        }
    }

    /// A statement that checks the bytes in `__source`.
    pub(super) fn read(&self) -> TokenStream {
        let bytes = &self.bytes;
        quote!(gamewire_core::__private::check_magic(__source, #bytes)?;)
    }

    /// A statement that writes the bytes to `__sink`.
    pub(super) fn write(&self) -> TokenStream {
        let bytes = &self.bytes;
        quote!(gamewire_core::codec::Sink::write_bytes(__sink, &#bytes)?;)
    }

    /// A temporary field of this name, through which binrw checks and writes the bytes.
    pub(super) fn field(&self, name: &Ident) -> TokenStream {
        let Self { bytes, length } = self;
        quote! {
            #[br(temp, calc = gamewire_core::__private::read_magic(__stream, __scope, #bytes)?)]
            #[bw(calc = #bytes)]
            #name: [u8; #length],
        }
    }
}
