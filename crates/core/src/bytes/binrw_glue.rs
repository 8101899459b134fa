//! Where binrw's derived code and this crate's fields call each other.

use binrw::io::{Cursor, Read, Seek, Write};
use binrw::{BinRead, BinResult, BinWrite, Endian};

use super::{ByteSink, ByteSource, SliceSink, SliceSource, write_vec};
use crate::bits::leftover;
use crate::codec::form::{ReadAs, WriteAs};
use crate::codec::{Decode, Encode, Field, Label, Scope, Sink, Source};
use crate::inspect::{Inspect, View};
use crate::{Context, Error, Result};

/// `BinRead::read_options` of a type that this crate reads. After an error the stream is back where
/// it was, as binrw's own readers leave it.
#[inline]
pub fn bin_read<'a, R: Read + Seek, T: Decode<ByteSource<'a, R>>>(
    stream: &'a mut R,
    endian: Endian,
    scope: Scope<'a>,
) -> BinResult<T> {
    let source = &mut ByteSource::new(stream, endian, scope);
    let start = source.position();
    T::read(source).map_err(|error| {
        source.rewind(start);
        error.into()
    })
}

/// `BinWrite::write_options` of a type that this crate writes.
#[inline]
pub fn bin_write<'a, W: Write + Seek, T: Encode<ByteSink<'a, W>>>(
    value: &T,
    stream: &'a mut W,
    endian: Endian,
    scope: Scope<'a>,
) -> BinResult<()> {
    Ok(value.write(&mut ByteSink::new(stream, endian, scope))?)
}

/// What binrw's derived reader calls for each field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn read_field<R: Read + Seek, T: Inspect, F>(
    stream: &mut R,
    endian: Endian,
    (scope, label, form): (Scope<'_>, Label, F),
) -> BinResult<T>
where
    F: for<'a> ReadAs<ByteSource<'a, R>, T>,
{
    ByteSource::new(stream, endian, scope).field_as(label, form).map_err(binrw::Error::from)
}

/// The `write_with` of every field.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn write_field<W: Write + Seek, T, F>(
    value: &T,
    stream: &mut W,
    endian: Endian,
    (scope, label, form): (Scope<'_>, Label, F),
) -> BinResult<()>
where
    F: for<'a> WriteAs<ByteSink<'a, W>, T>,
{
    ByteSink::new(stream, endian, scope).field_as(label, value, form).map_err(binrw::Error::from)
}

/// [`check_magic`], for binrw's derived reader.
pub fn read_magic<const N: usize>(
    stream: &mut (impl Read + Seek),
    scope: Scope<'_>,
    magic: [u8; N],
) -> BinResult<[u8; N]> {
    check_magic(&mut ByteSource::new(stream, Endian::Little, scope), magic)?;
    Ok(magic)
}

/// Reads the bytes of a `magic` directive, which get a span of that name.
pub fn check_magic<const N: usize>(source: &mut impl Source, magic: [u8; N]) -> Result<()> {
    let (start, mut found) = (source.position(), [0; N]);
    source.read_bytes(&mut found).map_err(|error| error.in_field("magic"))?;
    if found != magic {
        let error =
            Error::out_of_range(hex::encode(found), format_args!("only {}", hex::encode(magic)));
        return Err(error.at(start).in_field("magic"));
    }
    source.mark("magic", start, View::Bytes(&found));
    Ok(())
}

/// Puts a calculated field in the field tree. It has no bits of its own.
#[inline(always)]
pub fn derived<T: Inspect>(stream: &mut impl Seek, scope: Scope<'_>, label: Label, value: T) -> T {
    let Some(tracer) = scope.tracer() else { return value };
    let here = stream.stream_position().unwrap_or(0) as usize * 8;
    tracer.enter_field(label.name, label.secret, label.flattened, here);
    tracer.leave_with(here, value)
}

/// `Decode::read` of a struct that binrw reads.
#[inline(always)]
pub fn read_derived<R: Read + Seek, T>(source: &mut ByteSource<'_, R>) -> Result<T>
where
    T: for<'a> BinRead<Args<'a> = Scope<'a>>,
{
    T::read_options(source.stream, source.endian, source.scope).map_err(Error::from)
}

/// `Encode::write` of a struct that binrw writes.
#[inline(always)]
pub fn write_derived<W: Write + Seek, T>(value: &T, sink: &mut ByteSink<'_, W>) -> Result<()>
where
    T: for<'a> BinWrite<Args<'a> = Scope<'a>>,
{
    value.write_options(sink.stream, sink.endian, sink.scope).map_err(Error::from)
}

/// `Message::read_from` of a byte-level message.
#[inline(always)]
pub fn read_bytes<T>(bytes: &[u8], endian: Endian, scope: Scope<'_>) -> Result<T>
where
    T: Field + for<'a, 'b> Decode<SliceSource<'a, 'b>>,
{
    let mut stream = Cursor::new(bytes);
    let mut source = ByteSource::new(&mut stream, endian, scope);
    let value = T::read(&mut source).map_err(|error| T::SHAPE.blame(error))?;
    match source.remaining() {
        0 => Ok(value),
        left => Err(leftover(value, source.position(), left)),
    }
}

/// `Message::write_to` of a byte-level message.
#[inline(always)]
pub fn write_bytes<T>(value: &T, endian: Endian, context: &Context, out: &mut Vec<u8>) -> Result<()>
where
    T: Field + for<'a, 'b> Encode<SliceSink<'a, 'b>>,
{
    write_vec(out, endian, context, |sink| value.write(sink)).map_err(|error| T::SHAPE.blame(error))
}

/// Wraps the error in binrw's `Custom`, so that it can pass through derived code.
impl From<Error> for binrw::Error {
    #[cold]
    #[inline(never)]
    fn from(error: Error) -> Self {
        Self::Custom { pos: error.bit().unwrap_or(0) as u64 / 8, err: Box::new(error) }
    }
}

/// Recovers a field's error from binrw's, or words one of binrw's own.
impl From<binrw::Error> for Error {
    #[cold]
    #[inline(never)]
    fn from(error: binrw::Error) -> Self {
        let (error, byte) = match error.root_cause() {
            binrw::Error::Custom { pos, err } => match err.downcast_ref::<Self>() {
                Some(own) => (own.clone(), pos),
                None => (Self::invalid(err), pos),
            },
            binrw::Error::AssertFail { pos, message } => (Self::invalid(message), pos),
            binrw::Error::BadMagic { pos, found } => {
                (Self::invalid(format_args!("{found:?} is not the expected constant")), pos)
            }
            other => return Self::invalid(other),
        };
        error.at(*byte as usize * 8)
    }
}
