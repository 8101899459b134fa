//! The signature and the footer around an extension's fields.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use gamewire_core::Result;
use gamewire_core::binrw::Endian;
use gamewire_core::codec::form::{Form, Passing, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{
    ByteSource, Choice, DecodeMember, EncodeMember, Field, Generator, Scope, Sink, Source,
};
use gamewire_core::inspect::View;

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

impl<S: Source, T> ReadAs<S, Option<T>> for Extended
where
    T: Extension + for<'a, 'b> DecodeMember<ByteSource<'a, Window<'b>>>,
{
    fn read(self, source: &mut S) -> Result<Option<T>> {
        let (start, left) = (source.position(), source.remaining());
        let rest = source.read_vec(left as u64 / 8)?;
        let untraced = Scope::new(source.context());
        // Without its footer a member has no list, so all that can be wrong is too few bytes.
        let is_whole = |found: &Found<'_>| found.read::<T>(start, false, untraced).is_ok();
        let Some(found) = Found::among::<T>(&rest).filter(is_whole) else {
            source.rewind(start);
            return Ok(None);
        };
        let extension = found.read(start, !found.footer.is_empty(), source.scope())?;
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

    /// Reads the member, which starts at bit `start` of its packet.
    fn read<T>(&self, start: usize, has_footer: bool, scope: Scope<'_>) -> Result<T>
    where
        T: for<'s, 'b> DecodeMember<ByteSource<'s, Window<'b>>>,
    {
        let mut window = Window { bytes: Cursor::new(self.bytes), offset: start as u64 / 8 };
        let source = &mut ByteSource::new(&mut window, Endian::Little, scope);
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

/// A part of a packet as a stream that ends where the part does, but has the packet's positions.
#[derive(Debug)]
pub(crate) struct Window<'a> {
    bytes: Cursor<&'a [u8]>,
    offset: u64,
}

impl Read for Window<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl Seek for Window<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let target = match target {
            SeekFrom::Start(position) => SeekFrom::Start(position.saturating_sub(self.offset)),
            relative => relative,
        };
        Ok(self.bytes.seek(target)? + self.offset)
    }
}
