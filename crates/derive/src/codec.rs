//! The parts of the output that differ between the bit-level and the byte-level codec.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

#[derive(Clone, Copy)]
pub(crate) enum Codec {
    Lsb0,
    Msb0,
    Little,
    Big,
}

/// A source or a sink: the generic parameters of an `impl` for it, and its type.
pub(crate) struct Stream {
    pub(crate) generics: TokenStream,
    pub(crate) ty: TokenStream,
}

/// Extra code for speed, such as that which reads a fixed struct without a check for each field.
#[derive(Default)]
pub(crate) struct ShortCuts {
    /// The hidden items of `Decode`.
    pub(crate) decode_items: Option<TokenStream>,
    /// The first statements of `Message::read_from`, which see `bytes` and `scope`.
    pub(crate) read_from: Option<TokenStream>,
    /// The attribute of `Encode::write`, in place of `#[inline]`.
    pub(crate) inline_write: Option<TokenStream>,
    /// The hidden items of `Encode`.
    pub(crate) encode_items: Option<TokenStream>,
    /// The items of `Message` that encode, in place of the usual `write_to`.
    pub(crate) encoders: Option<TokenStream>,
}

impl Codec {
    pub(crate) fn is_bits(self) -> bool {
        matches!(self, Self::Lsb0 | Self::Msb0)
    }

    /// The type of a bit order, or the value of a byte order.
    pub(crate) fn order(self) -> TokenStream {
        match self {
            Self::Lsb0 => quote!(gamewire_core::bitvec::order::Lsb0),
            Self::Msb0 => quote!(gamewire_core::bitvec::order::Msb0),
            Self::Little => quote!(gamewire_core::binrw::Endian::Little),
            Self::Big => quote!(gamewire_core::binrw::Endian::Big),
        }
    }

    pub(crate) fn source(self) -> Stream {
        let order = self.order();
        if self.is_bits() {
            let ty = quote!(gamewire_core::codec::BitReader<'__a, #order, TRACED>);
            Stream { generics: quote!(<'__a, const TRACED: bool>), ty }
        } else {
            let ty = quote!(gamewire_core::codec::ByteSource<'__a, R>);
            Stream { generics: quote!(<'__a, R: ::std::io::Read + ::std::io::Seek>), ty }
        }
    }

    pub(crate) fn sink(self) -> Stream {
        let order = self.order();
        if self.is_bits() {
            let ty = quote!(gamewire_core::codec::BitWriter<'__a, #order>);
            Stream { generics: quote!(<'__a>), ty }
        } else {
            let ty = quote!(gamewire_core::codec::ByteSink<'__a, W>);
            Stream { generics: quote!(<'__a, W: ::std::io::Write + ::std::io::Seek>), ty }
        }
    }

    /// `Decode` and `Encode` for a type. The bodies see `__source` and `__sink`.
    pub(crate) fn implement_field(
        self,
        name: &Ident,
        read: &TokenStream,
        write: &TokenStream,
        short_cuts: &ShortCuts,
    ) -> TokenStream {
        let ShortCuts { decode_items, inline_write, encode_items, .. } = short_cuts;
        let inline_write = inline_write.clone().unwrap_or_else(|| quote!(#[inline]));
        let Stream { generics: source_generics, ty: source } = self.source();
        let Stream { generics: sink_generics, ty: sink } = self.sink();
        quote! {
            #[automatically_derived]
            impl #source_generics gamewire_core::codec::Decode<#source> for #name {
                #[inline]
                fn read(__source: &mut #source) -> gamewire_core::Result<Self> { #read }

                #decode_items
            }

            #[automatically_derived]
            impl #sink_generics gamewire_core::codec::Encode<#sink> for #name {
                #inline_write
                fn write(&self, __sink: &mut #sink) -> gamewire_core::Result<()> { #write }

                #encode_items
            }
        }
    }

    /// What [`implement_field`](Self::implement_field) gives, and `Message` on top of that.
    pub(crate) fn implement(
        self,
        name: &Ident,
        read: &TokenStream,
        write: &TokenStream,
        short_cuts: &ShortCuts,
    ) -> TokenStream {
        let short_cut = &short_cuts.read_from;
        let (field, order) = (self.implement_field(name, read, write, short_cuts), self.order());
        let (read_from, write_to) = if self.is_bits() {
            (
                quote!(read_bits::<#order, Self>(bytes, scope)),
                quote!(write_bits::<#order, Self>(self, context, out)),
            )
        } else {
            (
                quote!(read_bytes(bytes, #order, scope)),
                quote!(write_bytes(self, #order, context, out)),
            )
        };
        let encoders = short_cuts.encoders.clone().unwrap_or_else(|| {
            quote! {
                #[inline]
                fn write_to(
                    &self,
                    context: &gamewire_core::Context,
                    out: &mut ::std::vec::Vec<u8>,
                ) -> gamewire_core::Result<()> {
                    gamewire_core::__private::#write_to
                }
            }
        });
        quote! {
            #field

            #[automatically_derived]
            impl gamewire_core::Message for #name {
                #[inline(always)]
                fn read_from(
                    bytes: &[u8],
                    scope: gamewire_core::codec::Scope<'_>,
                ) -> gamewire_core::Result<Self> {
                    #short_cut
                    gamewire_core::__private::#read_from
                }

                #encoders
            }
        }
    }
}
