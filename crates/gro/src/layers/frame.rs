//! Frames: a DO message between its size, of four bytes, and a checksum, of one.
//!
//! ```
//! use gamewire_gro::frame;
//!
//! let mut bytes = Vec::new();
//! frame::write(&[0xfe], &mut bytes)?;
//! assert_eq!(bytes, [1, 0, 0, 0, 0xfe, 0xff]);
//! assert_eq!(frame::open(&bytes)?, [0xfe]);
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

use gamewire_core::{Error, Result};

use crate::prudp::{check_checksum, checksum};

pub(crate) const SIZE_BYTES: usize = 4;

/// The message in exactly one frame.
///
/// # Errors
///
/// If the size is 0 or not that of the message, or the checksum is wrong.
pub fn open(frame: &[u8]) -> Result<&[u8]> {
    let Some((message, stated)) = parts(frame) else { return Err(wrong_size(frame)) };
    let summed = &frame[..SIZE_BYTES + message.len()];
    check_checksum(stated, checksum(summed))
        .map_err(|error| error.at(summed.len() * 8).in_message("do_frame"))?;
    Ok(message)
}

/// Appends the frame of a message.
///
/// # Errors
///
/// If the message is empty, or its size needs more than four bytes.
pub fn write(message: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let Ok(size @ 1..) = u32::try_from(message.len()) else {
        let error = Error::out_of_range(message.len(), format_args!("1 to {}", u32::MAX));
        return Err(error.at(0).in_field("size").in_message("do_frame"));
    };
    let start = out.len();
    out.extend_from_slice(&size.to_le_bytes());
    out.extend_from_slice(message);
    out.push(checksum(&out[start..]));
    Ok(())
}

/// Whether [`open`] would take these bytes.
pub(crate) fn is_whole(bytes: &[u8]) -> bool {
    parts(bytes).is_some_and(|(_, stated)| stated == checksum(&bytes[..bytes.len() - 1]))
}

pub(crate) fn stated_size(bytes: &[u8]) -> Option<usize> {
    bytes.first_chunk().map(|&size| u32::from_le_bytes(size) as usize)
}

/// The message and the checksum, if the size is right.
fn parts(frame: &[u8]) -> Option<(&[u8], u8)> {
    let (&stated, message) = frame.get(SIZE_BYTES..)?.split_last()?;
    (!message.is_empty() && stated_size(frame)? == message.len()).then_some((message, stated))
}

#[cold]
fn wrong_size(frame: &[u8]) -> Error {
    let error = match stated_size(frame) {
        None => Error::truncated(SIZE_BYTES as u64 * 8, frame.len() * 8),
        Some(0) => Error::out_of_range(0, "a message has at least 1 byte"),
        Some(size) => Error::invalid(format_args!(
            "{size} bytes and a checksum do not fill the {} bytes left",
            frame.len() - SIZE_BYTES
        )),
    };
    error.at(0).in_field("size").in_message("do_frame")
}
