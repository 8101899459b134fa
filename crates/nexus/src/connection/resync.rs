//! Telling the start of a frame from other bytes.

use gamewire_core::Direction;

use crate::frame::{self, SHORTEST};
use crate::limits;

/// The most bytes that it takes to tell the start of a frame from chance.
pub(crate) const SIGNATURE_BYTES: usize = 10;

/// A frame whose first bytes are unlikely to occur anywhere else.
#[derive(Clone, Copy)]
pub(crate) enum Signature {
    Ping,
    Sent(Direction),
}

impl Signature {
    pub(crate) fn direction(self) -> Option<Direction> {
        match self {
            Self::Ping => None,
            Self::Sent(direction) => Some(direction),
        }
    }
}

pub(crate) fn signature(bytes: &[u8]) -> Option<Signature> {
    let direction = match bytes {
        [7, 0, 0, 0, 0 | 1, 0, ..] => return Some(Signature::Ping),
        // The login server's bare greeting, up to the build number.
        [0x35, 0, 0, 0, 0x03, 0x00, 0xaa, 0x3e, 0, 0, ..] => {
            return Some(Signature::Sent(Direction::ToClient));
        }
        [_, _, _, _, 0x44, 0x02, ..] => Direction::ToServer,
        [_, _, _, _, 0x76, 0x00, ..] | [_, _, _, _, 0xdc, 0x03, ..] => Direction::ToClient,
        _ => return None,
    };
    let (outer, inner) = (frame::stated_length(bytes)?, frame::stated_length(&bytes[SHORTEST..])?);
    let is_envelope =
        (2 * SHORTEST..=limits::FRAME_BYTES).contains(&outer) && inner == outer - SHORTEST;
    is_envelope.then_some(Signature::Sent(direction))
}

/// The offset of the first frame in `bytes` that can be told from chance.
pub(crate) fn find_frame(bytes: &[u8]) -> Option<usize> {
    (0..bytes.len()).find(|&at| signature(&bytes[at..]).is_some())
}
