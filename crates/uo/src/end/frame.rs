//! Packets as bytes, for a proxy.

use std::fmt;
use std::marker::PhantomData;

use gamewire_core::{Context, Error, Message, Result};

use crate::frame;
use crate::packet::Unknown;
use crate::protocol::is_opaque;

/// The plain bytes of one packet, whether or not it decodes. `P` is the union of its direction.
///
/// A query and its answer come as frames too. So does all that follows an id of unknown length, in
/// pieces as it arrives. An end that is sent every frame of another therefore passes on every byte.
///
/// `Display` shows the packet with its secrets masked. Of one that has no layout or does not decode, it
/// shows no bytes, since a password may be among them. `Debug` never does.
#[derive(Clone, PartialEq)]
pub struct Frame<P> {
    pub(super) bytes: Vec<u8>,
    pub(super) kind: Kind,
    union: PhantomData<fn() -> P>,
}

/// What a frame's bytes are.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Packet(Layout),
    Query,
    /// No packets can be told apart in them, for this reason.
    Unframed(Error),
}

/// How a packet is decoded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Layout {
    pub(super) context: Context,
    /// The bytes in front of the body, if the id has a length of the shard's own.
    pub(super) own_head: Option<usize>,
}

impl Layout {
    pub(super) fn decode<P: Message + From<Unknown>>(self, packet: &[u8]) -> Result<P> {
        match self.own_head {
            None => P::decode(packet, self.context),
            Some(head) => {
                Ok(Unknown { id: packet[0], data: packet[head..].to_vec().into() }.into())
            }
        }
    }
}

impl<P> Frame<P> {
    /// One packet, with its id and any length, which is read under `context`. Nothing is checked.
    pub fn new(bytes: impl Into<Vec<u8>>, context: impl Into<Context>) -> Self {
        Self::of(bytes.into(), Kind::Packet(Layout { context: context.into(), own_head: None }))
    }

    pub(super) fn of(bytes: Vec<u8>, kind: Kind) -> Self {
        Self { bytes, kind, union: PhantomData }
    }

    /// Its bytes, deciphered and decompressed.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Its first byte, if it is a packet.
    pub fn id(&self) -> Option<u8> {
        self.bytes.first().copied().filter(|_| matches!(self.kind, Kind::Packet(_)))
    }
}

impl<P: Message + From<Unknown>> Frame<P> {
    /// The packet, under the version that was in force when it came.
    ///
    /// # Errors
    ///
    /// If it is malformed, or no packet.
    pub fn decode(&self) -> Result<P> {
        match &self.kind {
            Kind::Packet(layout) => layout.decode(&self.bytes),
            Kind::Query => Err(Error::invalid("it is no packet").at(0).in_message("shard_query")),
            Kind::Unframed(error) => Err(error.clone()),
        }
    }
}

impl<P: Message + From<Unknown> + fmt::Debug> fmt::Display for Frame<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = self.bytes.len();
        match (self.decode(), &self.kind) {
            (Ok(packet), Kind::Packet(layout)) if is_opaque(packet.view()) => {
                let name = frame::name(self.bytes[0], layout.context.direction());
                write!(f, "{name} ({length} bytes)")
            }
            (Ok(packet), _) => write!(f, "{packet:?}"),
            (Err(error), _) => write!(f, "{} ({length} bytes)", error.redacted()),
        }
    }
}

impl<P> fmt::Debug for Frame<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Frame").field("id", &self.id()).field("length", &self.bytes.len()).finish()
    }
}
