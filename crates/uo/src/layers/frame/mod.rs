//! Framing: an id, and a length that is either fixed for that id or stated after it.
//!
//! ```
//! use gamewire_uo::{Context, Direction, Version, frame};
//!
//! let stream = [0xb9, 0x80, 0x1f, 0x73, 0x01];
//! let old = Context::new(Direction::ToClient).with_version(Version::new(5, 0, 9, 0));
//! assert_eq!(frame::split(&stream, old)?, Some((&stream[..3], &stream[3..])));
//! assert_eq!(frame::split(&stream[..4], Direction::ToClient)?, None);
//!
//! let mut packet = Vec::new();
//! frame::write(0xbd, b"7.0.50.0\0", Direction::ToServer, &mut packet)?;
//! assert_eq!(packet[..3], [0xbd, 0, 12]);
//! # Ok::<(), gamewire_uo::Error>(())
//! ```

mod table;

use std::sync::LazyLock;

use gamewire_core::{Context, Direction, Error, Result, Version};

use crate::{limits, version};

/// An id and a length field.
pub(crate) const STATED_HEAD_BYTES: usize = 3;

/// How long the packets of one id are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Length {
    /// Always this many bytes, with the id.
    Fixed(u16),
    /// A `u16` after the id gives the length, which counts the id and itself.
    Stated,
    /// Nobody knows, so neither such a packet nor what follows it can be framed.
    Unknown,
}

impl Length {
    /// The bytes in front of the body.
    #[inline]
    pub(crate) fn head_bytes(self) -> usize {
        if self == Self::Stated { STATED_HEAD_BYTES } else { 1 }
    }
}

/// A copy of the table's lengths. Framing looks one up for each packet, and without the names they
/// take a tenth of the CPU cache. Beside each is whether older clients have another.
static NEWEST_LENGTHS: [(Length, bool); 256] = {
    let (mut lengths, mut id) = ([(Length::Unknown, false); 256], 0);
    while id < lengths.len() {
        lengths[id] = (table::PACKETS[id].0, change(id as u8).is_some());
        id += 1;
    }
    lengths
};

/// The length of an id for the context's client version. It is the same in both directions.
#[inline]
pub fn length(id: u8, context: impl Into<Context>) -> Length {
    match NEWEST_LENGTHS[usize::from(id)] {
        (newest, false) => newest,
        (newest, true) => length_before_change(id, &context.into()).unwrap_or(newest),
    }
}

/// The length for a client that is older than the change to it.
fn length_before_change(id: u8, context: &Context) -> Option<Length> {
    change(id).filter(|&(version, _)| !context.since(version)).map(|(_, before)| before)
}

/// The version that changed the length of this id, and the length before that.
const fn change(id: u8) -> Option<(Version, Length)> {
    Some(match id {
        0x08 => (version::CONTAINER_GRID, Length::Fixed(14)),
        0x0b => (version::DAMAGE, Length::Fixed(266)),
        0x16 | 0x31 => (version::COMPRESSED_GUMPS, Length::Fixed(1)),
        0x24 => (version::HIGH_SEAS, Length::Fixed(7)),
        0x25 => (version::CONTAINER_GRID, Length::Fixed(20)),
        0x99 => (version::HIGH_SEAS, Length::Fixed(26)),
        0xb9 => (version::LONG_FEATURES, Length::Fixed(3)),
        0xba => (version::HIGH_SEAS, Length::Fixed(6)),
        0xd5 => (version::LOGIN_DELAY, Length::Stated),
        0xf3 => (version::HIGH_SEAS, Length::Fixed(24)),
        0xfd => (version::LOGIN_DELAY, Length::Unknown),
        _ => return None,
    })
}

/// The name of an id in one direction, or else its name in the other.
///
/// One that edition 1 has no name for has one such as `id_0a`, even if a later edition has its layout.
pub fn name(id: u8, direction: Direction) -> &'static str {
    static NUMBERED: LazyLock<[String; 256]> =
        LazyLock::new(|| std::array::from_fn(|id| format!("id_{id:02x}")));
    let named = own_name(id, direction).or(own_name(id, direction.reversed()));
    named.unwrap_or_else(|| &NUMBERED[usize::from(id)])
}

/// The name of an id that is known to be sent in this direction.
pub(crate) fn own_name(id: u8, direction: Direction) -> Option<&'static str> {
    let (_, from_client, from_server) = table::PACKETS[usize::from(id)];
    Some([from_client, from_server][direction.index()]).filter(|name| !name.is_empty())
}

/// The first packet of a plain stream and the bytes after it, or `None` if it is not all there yet.
///
/// # Errors
///
/// If its id has no known length, or it states a length below 3.
#[inline]
pub fn split(stream: &[u8], context: impl Into<Context>) -> Result<Option<(&[u8], &[u8])>> {
    Ok(measure(stream, &context.into())?.and_then(|(_, whole)| stream.split_at_checked(whole)))
}

/// Appends the packet with this id and body.
///
/// # Errors
///
/// If the id has no known length, or the body does not have it.
pub fn write(id: u8, body: &[u8], context: impl Into<Context>, out: &mut Vec<u8>) -> Result<()> {
    let context = context.into();
    write_as(id, length(id, context), body, context.direction(), out)
}

/// As [`write()`], with a length that need not be the table's.
pub(crate) fn write_as(
    id: u8,
    length: Length,
    body: &[u8],
    direction: Direction,
    out: &mut Vec<u8>,
) -> Result<()> {
    let whole = check(id, length, length.head_bytes() + body.len())
        .map_err(|error| error.in_message(name(id, direction)))?;
    out.push(id);
    if length == Length::Stated {
        out.extend_from_slice(&whole.to_be_bytes());
    }
    out.extend_from_slice(body);
    Ok(())
}

/// The bytes of the first packet's head and those of the whole packet, once the head is there.
#[inline]
pub(crate) fn measure(stream: &[u8], context: &Context) -> Result<Option<(usize, usize)>> {
    let Some(&id) = stream.first() else { return Ok(None) };
    measure_as(id, length(id, context), stream, context.direction())
}

/// As [`measure`], for a stream that starts with `id`, whose length need not be the table's.
#[inline]
pub(crate) fn measure_as(
    id: u8,
    length: Length,
    stream: &[u8],
    direction: Direction,
) -> Result<Option<(usize, usize)>> {
    let error = match (length, stream) {
        (Length::Fixed(whole), _) => return Ok(Some((1, whole.into()))),
        (Length::Stated, &[_, high, low, ..]) => match u16::from_be_bytes([high, low]).into() {
            whole @ STATED_HEAD_BYTES.. => return Ok(Some((STATED_HEAD_BYTES, whole))),
            whole => too_short(whole),
        },
        (Length::Stated, _) => return Ok(None),
        (Length::Unknown, _) => no_length(id),
    };
    Err(error.in_message(name(id, direction)))
}

/// Checks that a packet of this id can have `whole` bytes.
#[inline]
pub(crate) fn check(id: u8, length: Length, whole: usize) -> Result<u16> {
    match (length, u16::try_from(whole)) {
        (Length::Stated, Ok(whole)) => Ok(whole),
        (Length::Fixed(fixed), Ok(whole)) if whole == fixed => Ok(whole),
        _ => Err(misfit(id, length, whole)),
    }
}

#[cold]
fn misfit(id: u8, length: Length, whole: usize) -> Error {
    let packet = format_args!("a packet of {whole} bytes");
    match length {
        Length::Fixed(fixed) => {
            Error::out_of_range(packet, format_args!("id {id:#04x} has {fixed} for this client"))
        }
        Length::Stated => Error::limit(packet, limits::PACKET_BYTES),
        Length::Unknown => no_length(id),
    }
}

#[cold]
pub(crate) fn too_short(whole: usize) -> Error {
    Error::out_of_range(whole, "the id and the length alone take 3 bytes").at(8).in_field("length")
}

#[cold]
fn no_length(id: u8) -> Error {
    Error::invalid(format_args!("{id:#04x} has no known length")).at(0).in_field("id")
}
