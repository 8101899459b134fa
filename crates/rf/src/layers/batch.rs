//! Game packets back to back, as the unreliable and the reliable channel carry them.
//!
//! [`Batch`] decodes all of them or none. [`split`] only finds where each starts, so that a malformed
//! one does not cost those after it:
//!
//! ```
//! use gamewire_rf::batch::{self, Piece};
//! use gamewire_rf::{Direction, Message, Packet};
//!
//! let mut pieces = batch::split(&[0x04, 0, 0, 0x18, 0, 0]);
//! let Some(Piece::Packet(first)) = pieces.next() else { unreachable!() };
//! let error = Packet::decode(first, Direction::ToClient).unwrap_err();
//! assert_eq!(error.to_string(), "join_deny.reason at bit 24: needs 8 bits, 0 left");
//! assert_eq!(pieces.next(), Some(Piece::Packet(&[0x18, 0, 0])));
//! ```

use gamewire_core::codec::{Choice, Frame, all_or_nothing};
use gamewire_core::{Context, Error, Message, Result};

use super::packet_header::Header;

use crate::{Packet, Signature};

/// The packets of one datagram.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Batch {
    /// The packets, in order.
    pub packets: Vec<Packet>,
    /// What Pure Faction or the RF Server Browser puts after the last one.
    pub signature: Option<Signature>,
}

impl Batch {
    /// Decodes all the packets in `bytes`.
    ///
    /// # Errors
    ///
    /// That of the first malformed packet, with its bit counted from the start of `bytes`.
    pub fn decode(bytes: &[u8], context: impl Into<Context>) -> Result<Self> {
        let context = context.into();
        let (mut batch, mut offset) = (Self::default(), 0);
        for piece in split(bytes) {
            let locate = |error: Error| error.after(offset * 8);
            match piece {
                Piece::Packet(bytes) => {
                    // A `Vec` would start with room for four packets, over 1 KiB, and most
                    // datagrams hold one.
                    batch.packets.reserve_exact((offset == 0).into());
                    batch.packets.push(Packet::decode(bytes, context).map_err(locate)?);
                }
                Piece::Signature(bytes) => {
                    batch.signature = Some(Signature::decode(bytes, context).map_err(locate)?);
                }
            }
            offset += piece.bytes().len();
        }
        Ok(batch)
    }

    /// Encodes the packets.
    ///
    /// # Errors
    ///
    /// If one of them does not encode, or would not be read back in its place.
    pub fn encode(&self, context: impl Into<Context>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.encode_into(context, &mut bytes)?;
        Ok(bytes)
    }

    /// Appends the packets to `out`, which is left as it was after an error.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode).
    pub fn encode_into(&self, context: impl Into<Context>, out: &mut Vec<u8>) -> Result<()> {
        let (context, mut joints) = (context.into(), Joints::default());
        all_or_nothing(out, |out| {
            for packet in &self.packets {
                let start = out.len();
                packet.encode_into(context, out)?;
                joints.check(packet, Piece::Packet(&out[start..]))?;
            }
            let (Some(signature), start) = (&self.signature, out.len()) else { return Ok(()) };
            signature.encode_into(context, out)?;
            joints.check(signature, Piece::Signature(&out[start..]))
        })
    }
}

impl<P: Into<Packet>> From<P> for Batch {
    fn from(packet: P) -> Self {
        Self { packets: vec![packet.into()], signature: None }
    }
}

impl<P: Into<Packet>> FromIterator<P> for Batch {
    fn from_iter<I: IntoIterator<Item = P>>(packets: I) -> Self {
        Self { packets: packets.into_iter().map(P::into).collect(), signature: None }
    }
}

/// Cuts `bytes` by the packets' sizes, and looks into no body.
///
/// Every byte is in one piece: a header that is cut short, or a size that runs past the end, makes
/// the rest a last packet, whose decoding tells what is wrong with it.
#[inline]
pub fn split(bytes: &[u8]) -> Split<'_> {
    Split { rest: bytes, previous: None }
}

/// The iterator of [`split`].
#[derive(Clone, Debug)]
pub struct Split<'a> {
    rest: &'a [u8],
    /// The type of the last packet.
    previous: Option<u8>,
}

/// The bytes of one thing in a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece<'a> {
    /// Those of a [`Packet`], its header included.
    Packet(&'a [u8]),
    /// Those of a [`Signature`].
    Signature(&'a [u8]),
}

impl<'a> Piece<'a> {
    /// The bytes, whichever they are of.
    #[inline]
    pub fn bytes(self) -> &'a [u8] {
        let (Self::Packet(bytes) | Self::Signature(bytes)) = self;
        bytes
    }
}

impl<'a> Iterator for Split<'a> {
    type Item = Piece<'a>;

    #[inline]
    fn next(&mut self) -> Option<Piece<'a>> {
        let previous = self.previous.replace(*self.rest.first()?);
        if Signature::starts(self.rest, previous) {
            return Some(Piece::Signature(std::mem::take(&mut self.rest)));
        }
        let packet =
            Header::stated_bytes(self.rest).and_then(|length| self.rest.split_off(..length));
        Some(Piece::Packet(packet.unwrap_or_else(|| std::mem::take(&mut self.rest))))
    }
}

/// Checks, while a batch is written, that [`split`] will find the same pieces in it again.
#[derive(Default)]
pub(crate) struct Joints {
    /// The first byte of the last piece.
    previous: Option<u8>,
    /// Whether the last piece runs to the end of the datagram.
    is_closed: bool,
}

impl Joints {
    /// The state after a malformed packet, whose bytes are written back unchecked.
    pub(crate) fn after_malformed(packet: &[u8]) -> Self {
        Self { previous: packet.first().copied(), is_closed: false }
    }

    /// Takes the next piece, which `message` was encoded to.
    #[inline]
    pub(crate) fn check(&mut self, message: &impl Choice, piece: Piece<'_>) -> Result<()> {
        self.join(piece).map_err(|error| error.within(message))
    }

    /// Takes the next piece.
    #[inline]
    pub(crate) fn join(&mut self, piece: Piece<'_>) -> Result<()> {
        let fault = match (piece, Signature::starts(piece.bytes(), self.previous)) {
            _ if self.is_closed => "it would be read as a part of what stands before it",
            (Piece::Packet(_), true) => "after that packet it would be read as a signature",
            (Piece::Signature(_), false) => {
                "the packet that it belongs to does not stand before it"
            }
            (Piece::Packet(bytes), false) | (Piece::Signature(bytes), true) => {
                self.previous = bytes.first().copied();
                self.is_closed = matches!(piece, Piece::Signature(_))
                    || Header::stated_bytes(bytes) != Some(bytes.len());
                return Ok(());
            }
        };
        Err(Error::ambiguous(fault))
    }
}
