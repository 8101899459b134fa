//! A frame: the header in front of a union's members, and the fields after them.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Error, Result};

use super::declaration::Structure;
use super::field::{Field, FramePart};
use crate::codec::Codec;

pub(super) fn expand(structure: &Structure<'_>, codec: Codec) -> Result<TokenStream> {
    let is_trailer = |field: &Field| matches!(field.frame_part, Some(FramePart::AfterBody));
    let header_fields = structure.fields.iter().take_while(|field| !is_trailer(field)).count();
    let (header, trailer) = structure.fields.split_at(header_fields);
    let only = |is_wanted: fn(&FramePart) -> bool| {
        let mut found =
            (0..header.len()).filter(|&at| header[at].frame_part.as_ref().is_some_and(is_wanted));
        found.next().filter(|_| found.next().is_none())
    };
    let name = &structure.item.ident;
    let (Some(id_at), Some(length_at), true) = (
        only(|part| matches!(part, FramePart::Id)),
        only(|part| matches!(part, FramePart::Length { .. })),
        trailer.iter().all(is_trailer),
    ) else {
        let reason = "a frame has one `id`, one `length` or `total_length`, and its `after_body` fields last";
        return Err(Error::new(name.span(), reason));
    };
    let (core, private) = (quote!(gamewire_core::codec), quote!(gamewire_core::__private));
    let (id, length, no_argument) = (&header[id_at].ident, &header[length_at].ident, quote!(0));
    let (through_id, after_id) = header.split_at(id_at + 1);
    let [read_through_id, read_after_id, read_trailer] =
        [through_id, after_id, trailer].map(|fields| structure.reads(fields, &no_argument));
    let [write_header, write_trailer] =
        [header, trailer].map(|fields| structure.writes(fields, &no_argument));
    let stored: Vec<_> =
        header.iter().filter(|field| !field.temporary).map(|field| &field.ident).collect();
    let after_body: Vec<_> = trailer.iter().map(|field| &field.ident).collect();
    let unstored = header.iter().filter_map(|Field { ident, ty, frame_part, .. }| {
        let value = match frame_part.as_ref()? {
            FramePart::Id => quote!(#core::Integer::from_word(__id.into())),
            FramePart::Constant(value) => quote!(#value),
            FramePart::Length { .. } | FramePart::AfterBody => quote!(0),
        };
        Some(quote!(let #ident: #ty = #value;))
    });
    let layout = layout(header, id_at, length_at, !trailer.is_empty(), codec);
    let (declaration, types) = (structure.declaration(), header.iter().map(|field| &field.ty));
    Ok(quote! {
        #declaration

        const _: () = assert!(
            true #(& <#types as #core::Field>::IS_FIXED)*,
            "the fields of a frame's header need a fixed size",
        );

        #[automatically_derived]
        #[allow(unused_variables, reason = "not every frame has fields of each kind")]
        impl #private::FrameFields for #name {
            const LAYOUT: #private::FrameLayout = #layout;

            #[inline(always)]
            fn read_header_fields<U: #core::Choice>(
                __source: &mut #core::SliceSource<'_, '_>,
            ) -> gamewire_core::Result<(Self, u32, u64)> {
                #read_through_id
                let __id = #core::Integer::to_word(#id) as u32;
                #private::check_id::<U>(__id, Self::LAYOUT.id, __source)?;
                #read_after_id
                let __frame = Self { #(#stored,)* #(#after_body: #core::Field::initial(),)* };
                Ok((__frame, __id, #length.into()))
            }

            #[inline]
            fn read_trailer_fields(&mut self, __source: &mut #core::SliceSource<'_, '_>) -> gamewire_core::Result<()> {
                #(let #stored = ::std::clone::Clone::clone(&self.#stored);)*
                #read_trailer
                #(self.#after_body = #after_body;)*
                Ok(())
            }

            #[inline(always)]
            fn write_header_fields(&self, __id: u32, __sink: &mut #core::SliceSink<'_, '_>) -> gamewire_core::Result<()> {
                #(#unstored)*
                #write_header
                Ok(())
            }

            #[inline]
            fn write_trailer_fields(&self, __sink: &mut #core::SliceSink<'_, '_>) -> gamewire_core::Result<()> {
                #write_trailer
                Ok(())
            }
        }
    })
}

/// The `FrameLayout`: the size of the header, and the places of the id and the length in it.
fn layout(
    header: &[Field],
    id_at: usize,
    length_at: usize,
    has_trailer: bool,
    codec: Codec,
) -> TokenStream {
    let bytes_of = |fields: &[Field]| {
        let bits = fields.iter().map(|field| field.layout.fixed_bits(&field.ty));
        quote!((0 #(+ #bits)*) / 8)
    };
    let [id, length] = [id_at, length_at].map(|at| {
        let (name, offset, bytes) =
            (header[at].name(), bytes_of(&header[..at]), bytes_of(&header[at..=at]));
        quote!(gamewire_core::__private::Place { name: #name, offset: #offset, bytes: #bytes })
    });
    let (endian, header_bytes) = (codec.order(), bytes_of(header));
    let uncounted = match header[length_at].frame_part {
        Some(FramePart::Length { counts_header: true }) => quote!(0),
        _ => header_bytes.clone(),
    };
    quote! {
        gamewire_core::__private::FrameLayout {
            endian: #endian,
            header_bytes: #header_bytes,
            id: #id,
            length: #length,
            uncounted_bytes: #uncounted,
            has_trailer: #has_trailer,
        }
    }
}
