use gamewire_core::{Direction, Error, Result};

use super::Opcode;
use crate::limits::TEXT_FRAME_BYTES;

const FINAL: u8 = 0x80;
const RESERVED: u8 = 0x70;
const MASKED: u8 = 0x80;
pub(super) const LONGEST_SHORT: u64 = 125;
const LENGTH_IN_16_BITS: u8 = 126;
const LENGTH_IN_64_BITS: u8 = 127;

/// The longest header, in bytes.
pub(super) const LONGEST: usize = 14;

/// A frame's header, as it stands for the part of the payload that has yet to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) is_final: bool,
    pub(super) opcode: Opcode,
    pub(super) length: u64,
    pub(super) mask: Option<[u8; 4]>,
}

impl Header {
    /// That of a final frame with this payload.
    pub(super) fn new(opcode: Opcode, payload: &[u8], mask: Option<[u8; 4]>) -> Self {
        Self { is_final: true, opcode, length: payload.len() as u64, mask }
    }

    /// The header at the start of `bytes` and what follows it, or `None` if it is not all there yet.
    pub(super) fn split(bytes: &[u8]) -> Result<Option<(Self, &[u8])>> {
        let Some((header, rest)) = Self::split_unchecked(bytes) else { return Ok(None) };
        if bytes[0] & RESERVED != 0 {
            let error =
                Error::invalid("they are set, as for compressed frames, which are not read");
            return Err(located(error, "reserved", 1));
        }
        header.check()?;
        Ok(Some((header, rest)))
    }

    fn split_unchecked(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (&[first, second], mut rest) = bytes.split_first_chunk()?;
        let length = match second & !MASKED {
            LENGTH_IN_16_BITS => u16::from_be_bytes(take(&mut rest)?).into(),
            LENGTH_IN_64_BITS => u64::from_be_bytes(take(&mut rest)?),
            short => short.into(),
        };
        let mask = if second & MASKED == 0 { None } else { Some(take(&mut rest)?) };
        Some((
            Self { is_final: first & FINAL != 0, opcode: Opcode(first & 0xf), length, mask },
            rest,
        ))
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let masked = if self.mask.is_some() { MASKED } else { 0 };
        let (short, long) = match self.length {
            length if length <= LONGEST_SHORT => (length as u8, 0),
            ..=0xffff => (LENGTH_IN_16_BITS, 2),
            _ => (LENGTH_IN_64_BITS, 8),
        };
        out.extend([FINAL | self.opcode.0, masked | short]);
        out.extend(&self.length.to_be_bytes()[8 - long..]);
        out.extend(self.mask.iter().flatten());
    }

    /// Appends the next bytes of the payload, with the mask put on or taken off.
    pub(super) fn append_payload(&mut self, payload: &[u8], out: &mut Vec<u8>) {
        let mask = self.mask.unwrap_or_default();
        out.extend(payload.iter().enumerate().map(|(at, byte)| byte ^ mask[at % 4]));
        self.pass(payload.len());
    }

    /// Moves on by `count` bytes of the payload.
    pub(super) fn pass(&mut self, count: usize) {
        self.length -= count as u64;
        if let Some(mask) = &mut self.mask {
            mask.rotate_left(count % 4);
        }
    }

    /// Checks the length of a frame that starts a text, or continues one.
    pub(super) fn check_text(&self) -> Result<()> {
        if self.length > TEXT_FRAME_BYTES as u64 {
            let what = format_args!("a text frame of {} bytes", self.length);
            return Err(located(Error::limit(what, TEXT_FRAME_BYTES), "length", 9));
        }
        Ok(())
    }

    /// Checks what an end insists on, and an observer lets pass.
    pub(super) fn check_for_end(&self, direction: Direction, is_in_message: bool) -> Result<()> {
        let (reason, field, bit) = match self.opcode {
            _ if self.mask.is_some() != (direction == Direction::ToServer) => {
                ("a client masks its frames, and a server does not", "masked", 8)
            }
            opcode if opcode.is_control() && !self.is_final => {
                ("a control frame cannot be continued", "final", 0)
            }
            Opcode::CLOSE if self.length == 1 => ("a status code takes two bytes", "length", 9),
            Opcode::TEXT => ("the game travels in binary frames, not in text", "opcode", 4),
            Opcode::BINARY if is_in_message => ("the message before is unfinished", "opcode", 4),
            Opcode::CONTINUATION if !is_in_message => ("it continues no message", "opcode", 4),
            _ => return Ok(()),
        };
        Err(located(Error::invalid(reason), field, bit))
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.opcode {
            Opcode::CONTINUATION | Opcode::BINARY => Ok(()),
            Opcode::TEXT => self.check_text(),
            Opcode::CLOSE | Opcode::PING | Opcode::PONG if self.length <= LONGEST_SHORT => Ok(()),
            Opcode::CLOSE | Opcode::PING | Opcode::PONG => {
                let error = Error::out_of_range(self.length, "a control frame has at most 125");
                Err(located(error, "length", 9))
            }
            other => {
                let error = Error::out_of_range(other, "WebSocket has no such frame");
                Err(located(error, "opcode", 4))
            }
        }
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.first_chunk().copied()
}

fn located(error: Error, field: &str, bit: usize) -> Error {
    error.at(bit).in_field(field).in_message("websocket_frame")
}
