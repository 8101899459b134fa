//! Reading and writing the member of a union whose id is known.

use proc_macro2::TokenStream;
use quote::quote;

use super::member::{Member, Union};
use crate::codec::Stream;
use crate::syntax::edition_path;

/// Each place that may inline a union's codec gets its own copy of all the members' codecs. A larger
/// union is too big to be inlined anyway.
const MOST_INLINED: usize = 64;

pub(super) fn expand(union: &Union<'_>) -> TokenStream {
    [reader(union), writer(union), bodies(union)].into_iter().collect()
}

fn inline_if_small(members: usize) -> Option<TokenStream> {
    (members <= MOST_INLINED).then(|| quote!(#[inline]))
}

/// `DecodeMember`. The members of later editions are read in a function of their own, so that hundreds
/// of them do not crowd those of the first out of being inlined.
fn reader(union: &Union<'_>) -> TokenStream {
    let (ident, Stream { generics, ty: source }) = (&union.ident, union.codec.source());
    let edition = quote!(gamewire_core::codec::Source::context(source).edition());
    let (first, later): (Vec<&Member>, _) =
        union.newest_first().into_iter().partition(|member| member.since == 1);
    let is_small = first.len() <= MOST_INLINED;
    let read = |member: &Member| read(member, is_small);
    let other = match union.catch_all().map(read) {
        Some(read) => quote!({ gamewire_core::codec::Source::rewind(source, start); #read }),
        None => quote!(Err(gamewire_core::Error::unknown_id(id).at(start))),
    };
    let select = |arms: TokenStream| quote!(match id { #arms _ => #other });
    let first_arms = first.iter().map(|member| {
        let (id, read) = (member.id, read(member));
        let replaced = union.replacement_of(member).map(edition_path).into_iter();
        quote!(#id #(if #edition < #replaced)* => #read,)
    });
    let later_arms = later.iter().map(|member| {
        let (pattern, read) = (member.pattern(&quote!(edition)), read(member));
        quote!(#pattern => #read,)
    });
    let (pass_on, read_later) = (!later.is_empty())
        .then(|| {
            let body = select(later_arms.collect());
            let pass_on = quote! {
                _ if #edition > gamewire_core::Edition::V1 => Self::__read_later(id, start, source),
            };
            let read_later = quote! {
                impl #ident {
                    #[inline(never)]
                    fn __read_later #generics (id: u32, start: usize, source: &mut #source) -> gamewire_core::Result<Self> {
                        let edition = #edition;
                        #body
                    }
                }
            };
            (pass_on, read_later)
        })
        .unzip();
    let (inline, body) = (inline_if_small(first.len()), select(quote!(#(#first_arms)* #pass_on)));
    quote! {
        #read_later

        #[automatically_derived]
        impl #generics gamewire_core::codec::DecodeMember<#source> for #ident {
            #inline
            fn read_member(id: u32, start: usize, source: &mut #source) -> gamewire_core::Result<Self> {
                #body
            }
        }
    }
}

/// An expression that reads the member from `source`.
fn read(Member { holder, name, .. }: &Member, is_inlined: bool) -> TokenStream {
    let constructor = holder.constructor();
    let function = if is_inlined { quote!(read_member) } else { quote!(read_member_apart) };
    quote!(gamewire_core::__private::#function(source, #name, #constructor))
}

/// `EncodeMember`.
fn writer(union: &Union<'_>) -> TokenStream {
    let (ident, Stream { generics, ty: sink }) = (&union.ident, union.codec.sink());
    let write = union.match_self(&quote!(&), |Member { name, .. }, value| {
        quote! {
            match gamewire_core::codec::Encode::write(#value, sink) {
                Ok(()) => return Ok(()),
                Err(error) => (error, #name),
            }
        }
    });
    quote! {
        #[automatically_derived]
        impl #generics gamewire_core::codec::EncodeMember<#sink> for #ident {
            #[inline]
            fn write_member(&self, sink: &mut #sink) -> gamewire_core::Result<()> {
                let (error, name) = #write;
                Err(error.in_message(name))
            }
        }
    }
}

/// `DecodeBody` and `EncodeBody`. They hold only if the catch-all can be handed its id.
fn bodies(union: &Union<'_>) -> TokenStream {
    let Union { ident, codec, .. } = union;
    let Stream { generics: source_generics, ty: source } = codec.source();
    let Stream { generics: sink_generics, ty: sink } = codec.sink();
    let private = quote!(gamewire_core::__private);
    let (mut read_bound, mut read, mut write_bound, mut write) = (None, None, None, None);
    if let Some(Member { holder, name, .. }) = union.catch_all() {
        let (variant, ty) = (&holder.variant, &holder.ty);
        let (constructor, value) = (holder.constructor(), holder.value(&quote!(&)));
        read_bound = Some(quote!(where #ty: #private::DecodeAfterId<#source>));
        read = Some(quote! {
            if !Self::has_layout_in(id, source.context().edition()) {
                let member = #private::DecodeAfterId::read_after_id(id, source);
                return member.map(#constructor).map_err(|error| error.in_message(#name));
            }
        });
        write_bound = Some(quote!(where #ty: #private::EncodeAfterId<#sink>));
        write = Some(quote! {
            if let Self::#variant(member) = self {
                let written = #private::EncodeAfterId::write_after_id(#value, sink);
                return written.map_err(|error| error.in_message(#name));
            }
        });
    }
    quote! {
        #[allow(irrefutable_let_patterns, unused_imports, reason = "it depends on the members")]
        const _: () = {
            use gamewire_core::codec::{Choice as _, DecodeMember as _, EncodeMember as _, Source as _};

            #[automatically_derived]
            impl #source_generics gamewire_core::codec::DecodeBody<#source> for #ident #read_bound {
                #[inline]
                fn read_body(id: u32, source: &mut #source) -> gamewire_core::Result<Self> {
                    #read
                    Self::read_member(id, source.position(), source)
                }
            }

            #[automatically_derived]
            impl #sink_generics gamewire_core::codec::EncodeBody<#sink> for #ident #write_bound {
                #[inline]
                fn write_body(&self, sink: &mut #sink) -> gamewire_core::Result<()> {
                    #write
                    self.write_member(sink)
                }
            }
        };
    }
}
