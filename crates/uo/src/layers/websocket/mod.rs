//! WebSocket (RFC 6455), as a bridge such as websockify carries a connection for a browser.
//!
//! The payloads of the binary frames, joined, are the bytes that TCP would carry. The HTTP upgrade is
//! passed on as it is here; [the ends](crate::end) make and answer it.
//!
//! ```
//! use gamewire_uo::websocket::{self, Decoder, Opcode, Part};
//!
//! let mut stream = Vec::new();
//! websocket::write(Opcode::BINARY, &[0x73, 0x01], Some([1, 2, 3, 4]), &mut stream)?;
//! assert_eq!(stream, [0x82, 0x82, 1, 2, 3, 4, 0x72, 0x03]);
//!
//! let (mut decoder, mut rest) = (Decoder::after_upgrade(), stream.as_slice());
//! assert_eq!(decoder.next_part(&mut rest)?, Some(Part::Data(&[0x73, 0x01])));
//! assert_eq!(decoder.next_part(&mut rest)?, None);
//! # Ok::<(), gamewire_uo::Error>(())
//! ```

mod decoder;
pub(crate) mod handshake;
mod header;

use gamewire_core::{Direction, Result, enumeration};

pub use self::decoder::{Decoder, Part};
use self::header::Header;

enumeration! {
    #![binrw]

    /// What a frame is for.
    pub struct Opcode(u8) {
        CONTINUATION = 0,
        TEXT = 1,
        BINARY = 2,
        CLOSE = 8,
        PING = 9,
        PONG = 10,
    }
}

impl Opcode {
    /// Whether such a frame is about the WebSocket itself, and carries none of the stream.
    pub const fn is_control(self) -> bool {
        self.0 >= Self::CLOSE.0
    }
}

/// Appends one final frame. A client has to give a `mask`, and a server must not.
///
/// # Errors
///
/// If the opcode has no meaning, a control frame's payload passes 125 bytes, or a text passes
/// [`TEXT_FRAME_BYTES`](crate::limits::TEXT_FRAME_BYTES).
pub fn write(
    opcode: Opcode,
    payload: &[u8],
    mask: Option<[u8; 4]>,
    out: &mut Vec<u8>,
) -> Result<()> {
    Header::new(opcode, payload, mask).check()?;
    write_unchecked(opcode, payload, mask, out);
    Ok(())
}

/// As [`write()`], for a frame that is known to be sound.
pub(crate) fn write_unchecked(
    opcode: Opcode,
    payload: &[u8],
    mask: Option<[u8; 4]>,
    out: &mut Vec<u8>,
) {
    let mut header = Header::new(opcode, payload, mask);
    header.write(out);
    header.append_payload(payload, out);
}

/// Whether `segment` is one or more whole frames that are masked as its sender has to.
pub(crate) fn is_whole_frames(mut segment: &[u8], is_masked: bool) -> bool {
    while let Ok(Some((header, rest))) = Header::split(segment)
        && header.mask.is_some() == is_masked
        && header.opcode != Opcode::CONTINUATION
        && let Some(rest) = usize::try_from(header.length).ok().and_then(|at| rest.get(at..))
    {
        if rest.is_empty() {
            return true;
        }
        segment = rest;
    }
    false
}

/// Whether `segment` is whole frames, of which the first is binary and has a payload.
pub(crate) fn is_game_frames(segment: &[u8], direction: Direction) -> bool {
    let first = Header::split(segment).ok().flatten();
    first.is_some_and(|(header, _)| header.opcode == Opcode::BINARY && header.length > 0)
        && is_whole_frames(segment, direction == Direction::ToServer)
}

/// The length of the payload of a frame of up to 64 KiB that takes `frame_bytes` in all.
pub(crate) fn payload_bytes(frame_bytes: u64, is_masked: bool) -> u64 {
    match frame_bytes.saturating_sub(if is_masked { 6 } else { 2 }) {
        short @ ..=header::LONGEST_SHORT => short,
        long => long - 2,
    }
}

/// How each direction of a WebSocket starts.
pub(crate) const HTTP_STARTS: [&[u8]; 2] = [b"GET ", b"HTTP/"];
