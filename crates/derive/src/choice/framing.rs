//! The codec of a whole union, from the argument that says where its id is.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, LitInt, Result, Type};

use super::member::{Member, Union};
use crate::codec::ShortCuts;
use crate::syntax::record_name;

pub(super) fn expand(union: &Union<'_>) -> Result<TokenStream> {
    let Union { ident, codec, options, .. } = union;
    let implementation = match (&options.id_bits, &options.frame, &options.framing) {
        (None, None, None) => return Ok(TokenStream::new()),
        (Some(bits), None, None) => own_id(union, bits),
        (None, Some(frame), None) => in_frame(union, frame),
        (None, None, Some(framing)) => in_framing(union, &quote!(#framing)),
        _ => {
            return Err(Error::new(
                ident.span(),
                "`id_bits`, `frame` and `framing` exclude each other",
            ));
        }
    };
    let endian = (!codec.is_bits()).then(|| codec.order()).into_iter();
    Ok(quote!(#implementation #(gamewire_core::impl_binrw!(#ident, #endian);)*))
}

/// The id is in front of the member, or at `id_at` in a header that each member has.
fn own_id(union: &Union<'_>, bits: &LitInt) -> TokenStream {
    let Union { ident, codec, options, .. } = union;
    let private = quote!(gamewire_core::__private);
    let (read, write) = if let Some(offset) = &options.id_at {
        let cut_short =
            options.cut_short.as_ref().map_or_else(|| record_name(ident), |it| it.value());
        (
            quote!(#private::read_choice_ahead(__source, (#offset, #bits), #cut_short)),
            quote!(gamewire_core::codec::EncodeMember::write_member(self, __sink)),
        )
    } else {
        let id_name = options.id_name.as_ref().map_or_else(|| "kind".to_owned(), record_name);
        let write = union.match_self(&quote!(&), |Member { id, name, .. }, value| {
            let id = id.map_or_else(|| quote!(None), |id| quote!(Some(#id)));
            quote!(#private::write_with_id(#value, #id, #bits, #name, __sink))
        });
        (quote!(#private::read_choice(__source, #id_name, #bits)), write)
    };
    let (order, inline_write) = (codec.order(), union.inline_in_lists());
    let encode_items = (codec.is_bits() && inline_write.is_some()).then(|| {
        let sink = codec.sink().ty;
        quote! {
            #[inline(always)]
            fn write_items(items: &[Self], sink: &mut #sink) -> gamewire_core::Result<()> {
                sink.write_list(items)
            }
        }
    });
    let is_whole_message = codec.is_bits() && inline_write.is_none() && options.id_at.is_none();
    let (dispatch, encoders) = is_whole_message
        .then(|| member_by_member(union, &quote!(append_with_id::<#order, #bits, _, _>)))
        .unzip();
    let decode_items = read_fixed_member(union, bits);
    let short_cuts =
        ShortCuts { decode_items, read_from: None, inline_write, encode_items, encoders };
    let implementation = codec.implement(ident, &read, &write, &short_cuts);
    quote!(#dispatch #implementation)
}

/// A method that hands the member to `function`, and the items of `Message` that encode with that.
fn member_by_member(union: &Union<'_>, function: &TokenStream) -> (TokenStream, TokenStream) {
    let ident = &union.ident;
    let write = union.match_self(&quote!(&), |Member { id, name, .. }, value| {
        let (private, has_id, id) =
            (quote!(gamewire_core::__private), id.is_some(), id.unwrap_or(0));
        let identity = quote!(#private::Identity::<#has_id, #id>(&#name));
        quote!(#private::#function(self, #value, context, out, confirms, #identity))
    });
    let (context, result) = (quote!(gamewire_core::Context), quote!(gamewire_core::Result<()>));
    let out = quote!(out: &mut ::std::vec::Vec<u8>);
    let dispatch = quote! {
        impl #ident {
            fn __append(&self, context: &#context, #out, confirms: bool) -> #result { #write }
        }
    };
    let encoders = quote! {
        #[inline]
        fn encode_into(&self, context: impl Into<#context>, #out) -> #result {
            self.__append(&context.into(), out, true)
        }

        #[inline]
        fn write_to(&self, context: &#context, #out) -> #result {
            self.__append(context, out, false)
        }
    };
    (dispatch, encoders)
}

/// The method `Decode::read_fixed_member_or`, for a bit-level union with an id of whole bytes in front.
/// It leaves out the members that depend on the edition.
fn read_fixed_member(union: &Union<'_>, bits: &LitInt) -> Option<TokenStream> {
    let bits: usize = bits.base10_parse().ok()?;
    if !union.codec.is_bits() || union.options.id_at.is_some() || !bits.is_multiple_of(8) {
        return None;
    }
    let (private, order) = (quote!(gamewire_core::__private), union.codec.order());
    let is_lasting = |member: &&Member| member.since == 1 && union.replacement_of(member).is_none();
    let members: Vec<&Member> = union.newest_first().into_iter().filter(is_lasting).collect();
    let arms = members.iter().map(|Member { id, holder, .. }| {
        let constructor = holder.constructor();
        quote! {
            #id => if let Some(member) = #private::read_fixed_member::<#order, _>(body, context) {
                return Ok(#constructor(member));
            }
        }
    });
    let id_bytes = bits / 8;
    // Inlined, the members would be merged in registers, a few bytes at a time.
    Some(quote! {
        #[inline(never)]
        fn read_fixed_member_or(
            bytes: &[u8],
            context: &gamewire_core::Context,
            otherwise: impl FnOnce(&[u8], &gamewire_core::Context) -> gamewire_core::Result<Self>,
        ) -> gamewire_core::Result<Self> {
            if let Some((id, body)) = #private::split_id::<#id_bytes>(bytes) {
                match id { #(#arms)* _ => {} }
            }
            #private::read_apart(bytes, context, otherwise)
        }
    })
}

fn in_frame(union: &Union<'_>, frame: &Type) -> TokenStream {
    let (get, keep) = match union.options.common {
        Some(_) => (quote!(self.common()), quote!(*self.common_mut() = frame)),
        None => (quote!(&#frame {}), quote!(let #frame {} = frame)),
    };
    let (ident, codec) =
        (&union.ident, in_framing(union, &quote!(gamewire_core::__private::Declared<#frame>)));
    quote! {
        #[automatically_derived]
        impl gamewire_core::__private::Framed<#frame> for #ident {
            #[inline]
            fn frame(&self) -> &#frame { #get }

            #[inline]
            fn keep_frame(&mut self, frame: #frame) { #keep; }
        }

        #codec
    }
}

fn in_framing(union: &Union<'_>, framing: &TokenStream) -> TokenStream {
    let Union { ident, codec, .. } = union;
    let (private, whole) = (
        quote!(gamewire_core::__private),
        quote!(<#framing as gamewire_core::codec::Framing<Self>>),
    );
    let in_stream = codec.implement_field(
        ident,
        &quote!(#private::read_from_stream::<#framing, Self>(__source)),
        &quote!(#private::write_to_stream::<#framing, Self>(self, __sink)),
        &ShortCuts::default(),
    );
    let (dispatch, encoders) = member_by_member(union, &quote!(append_framed::<#framing, _, _, _>));
    quote! {
        #in_stream
        #dispatch

        #[automatically_derived]
        impl gamewire_core::Message for #ident {
            fn read_from(bytes: &[u8], scope: gamewire_core::codec::Scope<'_>) -> gamewire_core::Result<Self> {
                #whole::read(bytes, scope)
            }

            #encoders
        }
    }
}
