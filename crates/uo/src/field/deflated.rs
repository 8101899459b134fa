//! The two sections of a compressed gump.
//!
//! Each library deflates in its own way, so a section that was read is kept, and written back while
//! it still holds the same values.

use binrw::Endian;
use gamewire_core::codec::form::{Exactly, Form, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{
    Charset, Extent, Field, Format, Generator, Nul, Sink, Source, TextFormat, write_vec,
};
use gamewire_core::{Context, Error, Result, Text, zlib};

use super::form::{bytes_since, inflate_exactly, still_holds, with_source};
use super::{CountedUtf16Be, PackedList, StrZ};
use crate::limits::GUMP_SECTION_BYTES;

/// The field for the inflated size, which a section's own size counts.
const SIZE_BYTES: usize = 4;

/// 8-bit text and a NUL in a zlib stream, after that stream's size and their own.
pub type DeflatedStr = Text<Deflated>;

/// The layout of a [`DeflatedStr`].
#[derive(Debug)]
pub enum Deflated {}

impl TextFormat for Deflated {
    const OWN_LAYOUT: Option<&str> = Some("text and a NUL in a zlib stream, after two u32 sizes");
    const FORMAT: Format = Format::new(Extent::Bytes(32), Nul::Ends, Charset::CodePage);
    const MOST_BYTES: usize = GUMP_SECTION_BYTES - 1;

    fn read(source: &mut impl Source) -> Result<DeflatedStr> {
        let start = source.position();
        let text = StrZ::from_payload(&read_section(source)?, source.context()).cast();
        let section = bytes_since(source, start)?;
        Ok(if section == [0; SIZE_BYTES] { text } else { text.with_wire_form(section) })
    }

    fn write(text: &DeflatedStr, sink: &mut impl Sink) -> Result<()> {
        if let Some(section) = text.wire_form()
            && still_holds(section, text, sink.context(), |source| Self::read(source))
        {
            return sink.write_bytes(section);
        }
        let mut plain = Vec::new();
        if !text.is_empty() {
            write_vec(&mut plain, Endian::Big, sink.context(), |inner| {
                inner.write(&StrZ::from(text.as_str()))
            })?;
        }
        write_section(&plain, sink)
    }
}

type Lines = PackedList<CountedUtf16Be>;

/// A count of lines, and a section that holds them.
#[derive(Clone, Copy)]
pub(crate) struct DeflatedLines;

impl Form<Lines> for DeflatedLines {
    fn generate(self, generator: &mut Generator<'_>) -> Lines {
        Lines::generate(generator)
    }
}

impl<S: Source> ReadAs<S, Lines> for DeflatedLines {
    fn read(self, source: &mut S) -> Result<Lines> {
        read_lines(source)
    }
}

fn read_lines(source: &mut impl Source) -> Result<Lines> {
    let start = source.position();
    // Sphere leaves out even the count, in the dialog that picks a face.
    let count = if source.remaining() == 0 { 0 } else { source.read_uint(32)? };
    let after_count = source.position();
    let plain = match read_section(source) {
        // Clients do not look for a section of no lines, so some servers write none.
        Err(_) if count == 0 => {
            source.rewind(after_count);
            Vec::new()
        }
        plain => plain?,
    };
    let mut lines = split_lines(&plain, count, source.context())?;
    let wire_form = bytes_since(source, start)?;
    if wire_form != [0; 2 * SIZE_BYTES] {
        lines.remember(wire_form);
    }
    Ok(lines)
}

fn split_lines(plain: &[u8], count: u64, context: &Context) -> Result<Lines> {
    let lines: Result<Vec<_>> =
        with_source(plain, context, |source| Exactly(count, Plain).read(source));
    // The error's bit counts in the inflated bytes, which are not the packet's.
    let relocate = |error: Error| {
        Error::invalid(format_args!("once inflated, {}", error.kind())).in_field(error.path())
    };
    lines.map(Lines::from).map_err(relocate)
}

impl<S: Sink> WriteAs<S, Lines> for DeflatedLines {
    fn write(self, lines: &Lines, sink: &mut S) -> Result<()> {
        if let Some(bytes) = lines.wire_form()
            && still_holds(bytes, lines, sink.context(), |source| read_lines(source))
        {
            return sink.write_bytes(bytes);
        }
        let mut plain = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            write_vec(&mut plain, Endian::Big, sink.context(), |inner| inner.write(line))
                .map_err(|error| Error::out_of_range(format_args!("line {index}"), error.kind()))?;
        }
        sink.write_count(lines.len(), 32)?;
        write_section(&plain, sink)
    }
}

fn read_section(source: &mut impl Source) -> Result<Vec<u8>> {
    let size = source.read_uint(32)?;
    if size == 0 {
        return Ok(Vec::new());
    }
    let stream_bytes = size.checked_sub(SIZE_BYTES as u64).ok_or_else(|| {
        Error::out_of_range(
            format_args!("a size of {size}"),
            "a section has 0 bytes, or at least 4",
        )
    })?;
    let stated = check_size(source.read_uint(32)? as usize)?;
    inflate_exactly(&source.read_vec(stream_bytes)?, stated)
}

fn write_section(plain: &[u8], sink: &mut impl Sink) -> Result<()> {
    if check_size(plain.len())? == 0 {
        return sink.write_count(0, 32);
    }
    let stream = zlib::deflate(plain)?;
    sink.write_count(SIZE_BYTES + stream.len(), 32)?;
    sink.write_count(plain.len(), 32)?;
    sink.write_bytes(&stream)
}

fn check_size(bytes: usize) -> Result<usize> {
    if bytes > GUMP_SECTION_BYTES {
        let what = format_args!("an inflated size of {bytes} bytes");
        return Err(Error::limit(what, GUMP_SECTION_BYTES));
    }
    Ok(bytes)
}
