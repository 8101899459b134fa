//! The signature and the footer around an extension's fields.

use std::io::{Read, Seek};

use gamewire_core::binrw::Endian;
use gamewire_core::binrw::io::TakeSeek;
use gamewire_core::codec::form::{Form, Passing, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{
    ByteSource, Choice, DecodeMember, EncodeMember, Field, Generator, Scope, Sink, SliceSource,
    Source, read_slice,
};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Result};

const ALPINE: u32 = u32::from_be_bytes(*b"FRLN");
/// The byte after Alpine's signature that marks its betas' layout, and that layout's id.
const ALPINE_BETA: u8 = 0x13;
const SIGNATURE_BYTES: usize = 4;
const FOOTER_MARK: &[u8; 4] = b"AFTR";

/// A union of extensions. A member's id is its signature, read as a big-endian number.
pub(crate) trait Extension: Choice {
    fn has_footer(&self) -> bool;
}

/// An extension, if the rest of the packet is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extended;

impl<T: Extension> Form<Option<T>> for Extended {
    fn generate(self, generator: &mut Generator<'_>) -> Option<T> {
        let has_footer = generator.one_in(2);
        (!generator.one_in(4)).then(|| Passing(has_footer.into(), Plain).generate(generator))
    }
}

impl<R: Read + Seek, T: Extension> ReadAs<ByteSource<'_, R>, Option<T>> for Extended
where
    T: for<'a, 'b> DecodeMember<SliceSource<'a, 'b>>,
    T: for<'a, 'b> DecodeMember<ByteSource<'a, TakeSeek<&'b mut R>>>,
{
    fn read(self, source: &mut ByteSource<'_, R>) -> Result<Option<T>> {
        let (start, rest) = (source.position(), source.peek(Source::read::<Bytes>)?);
        let untraced = Scope::new(source.context());
        // With no footer a member has no list, so a trial that fails has found too few bytes.
        let is_whole = |found: &Found<'_>| {
            read_slice(found.bytes, 0, Endian::Little, untraced, |source| {
                found.read::<T, _>(false, source).is_ok()
            })
        };
        let Some(found) = Found::among::<T>(&rest).filter(is_whole) else { return Ok(None) };
        let has_footer = !found.footer.is_empty();
        let extension =
            source.limited(found.bytes.len(), |source| found.read(has_footer, source))?;
        source.read::<Bytes>()?;
        source.mark("footer", start + found.bytes.len() * 8, View::Bytes(found.footer));
        Ok(Some(extension))
    }
}

impl<S: Sink, T: Extension + EncodeMember<S>> WriteAs<S, Option<T>> for Extended {
    fn write(self, extension: &Option<T>, sink: &mut S) -> Result<()> {
        let Some(extension) = extension else { return Ok(()) };
        let start = sink.position();
        let signature = extension.member_id().filter(|&id| id != u32::from(ALPINE_BETA));
        sink.write_bytes(&signature.unwrap_or(ALPINE).to_be_bytes())?;
        extension.write_member(sink)?;
        if extension.has_footer() {
            let length = (sink.position() - start) / 8;
            sink.write_count(length, u16::BITS)?;
            sink.write_bytes(FOOTER_MARK)?;
        }
        Ok(())
    }
}

/// Bytes that start with the signature of a member.
struct Found<'a> {
    id: u32,
    /// The signature and the fields.
    bytes: &'a [u8],
    footer: &'a [u8],
}

impl<'a> Found<'a> {
    fn among<T: Choice>(rest: &'a [u8]) -> Option<Self> {
        let (&signature, fields) = rest.split_first_chunk::<SIGNATURE_BYTES>()?;
        let signature = u32::from_be_bytes(signature);
        if signature != ALPINE {
            let is_known = signature != u32::from(ALPINE_BETA) && T::has_layout(signature);
            return is_known.then_some(Self { id: signature, bytes: rest, footer: &[] });
        }
        let is_beta = fields.starts_with(&[ALPINE_BETA]) && T::has_layout(ALPINE_BETA.into());
        let (bytes, footer) = rest.split_at(length_in_footer(rest).unwrap_or(rest.len()));
        Some(Self { id: if is_beta { ALPINE_BETA.into() } else { ALPINE }, bytes, footer })
    }

    fn read<'s, T, R>(&self, has_footer: bool, source: &mut ByteSource<'s, R>) -> Result<T>
    where
        T: DecodeMember<ByteSource<'s, R>>,
        R: Read + Seek,
    {
        Passing(has_footer.into(), Member(self.id)).read(source)
    }
}

/// The length of what stands before the footer, if `rest` ends in one.
fn length_in_footer(rest: &[u8]) -> Option<usize> {
    let (before, &length) = rest.strip_suffix(FOOTER_MARK)?.split_last_chunk()?;
    (before.len() == usize::from(u16::from_le_bytes(length))).then_some(before.len())
}

/// The member with this id, after its signature.
#[derive(Clone, Copy, Debug)]
struct Member(u32);

impl<T: Field> Form<T> for Member {
    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::generate(generator)
    }
}

impl<S: Source, T: DecodeMember<S>> ReadAs<S, T> for Member {
    fn read(self, source: &mut S) -> Result<T> {
        let (start, mut signature) = (source.position(), [0; SIGNATURE_BYTES]);
        source.read_bytes(&mut signature)?;
        source.mark("signature", start, View::Bytes(&signature));
        T::read_member(self.0, start, source)
    }
}
