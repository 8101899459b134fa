//! Frames: a message after a length of four bytes, which counts itself.
//!
//! ```
//! use gamewire_nexus::frame;
//!
//! let mut stream = Vec::new();
//! frame::write(&[0x39, 0x06], &mut stream)?;
//! assert_eq!(stream, [6, 0, 0, 0, 0x39, 0x06]);
//! assert_eq!(frame::split(&stream)?, Some((&[0x39, 0x06][..], &[][..])));
//! assert_eq!(frame::split(&stream[..5])?, None);
//! # Ok::<(), gamewire_nexus::Error>(())
//! ```

use gamewire_core::{Error, Result};

use crate::limits;

pub(crate) const LENGTH_BYTES: usize = 4;
/// A length and an opcode.
pub(crate) const SHORTEST: usize = LENGTH_BYTES + 2;

/// The first message of a stream and the bytes after it, or `None` if it is not all there yet.
///
/// # Errors
///
/// If the length leaves no room for an opcode, or passes [`limits::FRAME_BYTES`].
pub fn split(stream: &[u8]) -> Result<Option<(&[u8], &[u8])>> {
    split_within(stream, limits::FRAME_BYTES)
}

/// As [`split`], for frames of up to `limit` bytes.
#[inline]
pub(crate) fn split_within(stream: &[u8], limit: usize) -> Result<Option<(&[u8], &[u8])>> {
    let Some(length) = stated_length(stream) else { return Ok(None) };
    check(length, limit)?;
    Ok(stream.split_at_checked(length).map(|(frame, rest)| (&frame[LENGTH_BYTES..], rest)))
}

/// Appends the frame of a message.
///
/// # Errors
///
/// If the message has no opcode, or passes [`limits::FRAME_BYTES`].
pub fn write(message: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let length = LENGTH_BYTES + message.len();
    check(length, limits::FRAME_BYTES)?;
    out.extend_from_slice(&(length as u32).to_le_bytes());
    out.extend_from_slice(message);
    Ok(())
}

/// Appends the frame of the message that `write_message` appends. An error leaves a part of it.
pub(crate) fn write_with(
    out: &mut Vec<u8>,
    write_message: impl FnOnce(&mut Vec<u8>) -> Result<()>,
) -> Result<()> {
    let start = out.len();
    out.extend_from_slice(&[0; LENGTH_BYTES]);
    write_message(out)?;
    let length = out.len() - start;
    check(length, limits::FRAME_BYTES)?;
    out[start..][..LENGTH_BYTES].copy_from_slice(&(length as u32).to_le_bytes());
    Ok(())
}

pub(crate) fn stated_length(stream: &[u8]) -> Option<usize> {
    stream.first_chunk().map(|&length| u32::from_le_bytes(length) as usize)
}

fn check(length: usize, limit: usize) -> Result<()> {
    let error = match length {
        ..SHORTEST => Error::out_of_range(length, "a frame has at least 6 bytes"),
        _ if length <= limit => return Ok(()),
        _ => Error::limit(format_args!("a frame of {length} bytes"), limit),
    };
    Err(error.at(0).in_field("length").in_message("frame"))
}

/// The error for a stream that ends in `unfinished`.
pub(crate) fn cut_short(unfinished: &[u8]) -> Error {
    let needed = stated_length(unfinished).unwrap_or(LENGTH_BYTES);
    Error::truncated(needed as u64 * 8, unfinished.len() * 8).at(0).in_message("frame")
}
