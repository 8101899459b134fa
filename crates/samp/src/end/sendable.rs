//! What an end can send, and how it usually travels.

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::codec::BitWriter;
use gamewire_core::{BitMessage, Context, Direction, Result};

use crate::datagram::Reliability;
use crate::packet::client::{DriverSync, RconCommand, SpectatorSync};
use crate::rpc::client::{ClientJoin, NpcJoin};
use crate::rpc::server::{DownloadCompleted, ModelUrl};
use crate::wrapper::{RPC_ID, TIMESTAMP_ID};
use crate::{Body, ClientPacket, ClientRpc, ClientVersion, Item, ServerPacket, ServerRpc};

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Delivery {
    /// Whether it is resent, and whether it keeps its order.
    pub reliability: Reliability,
    /// One of 32 queues that do not wait for each other. It counts only for a reliability that
    /// [has ordering](Reliability::has_ordering).
    pub channel: u8,
}

impl Delivery {
    /// Once, or not at all.
    pub const UNRELIABLE: Self = Self { reliability: Reliability::UNRELIABLE, channel: 0 };
    /// Exactly once, in any order.
    pub const RELIABLE: Self = Self { reliability: Reliability::RELIABLE, channel: 0 };

    /// With any of RakNet's reliabilities, on this channel.
    pub const fn new(reliability: Reliability, channel: u8) -> Self {
        Self { reliability, channel }
    }

    /// Exactly once, after all that was sent in this way on the channel before.
    pub const fn ordered(channel: u8) -> Self {
        Self { reliability: Reliability::RELIABLE_ORDERED, channel }
    }

    /// Once or not at all, and never after a later one of the channel.
    pub const fn sequenced(channel: u8) -> Self {
        Self { reliability: Reliability::UNRELIABLE_SEQUENCED, channel }
    }

    /// How the message in `body` travels unless the sender says otherwise. The server's channels
    /// are open.mp's.
    pub(super) fn usual(direction: Direction, body: &[u8]) -> Self {
        let untimed = match body {
            [TIMESTAMP_ID, _, _, _, _, inner @ ..] => inner,
            _ => body,
        };
        match (direction, untimed) {
            (Direction::ToServer, [RconCommand::ID, ..]) => Self::ordered(0),
            (Direction::ToServer, [DriverSync::ID..=SpectatorSync::ID, ..]) => Self::sequenced(0),
            (Direction::ToServer, _) => Self::ordered(0),
            (Direction::ToClient, [DriverSync::ID..=SpectatorSync::ID, ..]) => Self::sequenced(1),
            (Direction::ToClient, [RPC_ID, ModelUrl::ID | DownloadCompleted::ID, ..]) => {
                Self::ordered(5)
            }
            (Direction::ToClient, _) => Self::ordered(2),
        }
    }
}

/// What a server sends: a [`ServerPacket`], a [`ServerRpc`], or a [`Body`] that was encoded once
/// for many clients.
pub trait ServerSendable: sealed::Sendable {}

/// What a client sends: a [`ClientPacket`], a [`ClientRpc`] or a [`Body`].
pub trait ClientSendable: sealed::Sendable {}

impl ServerSendable for ServerPacket {}
impl ServerSendable for ServerRpc {}
impl ServerSendable for Body<'_> {}
impl ClientSendable for ClientPacket {}
impl ClientSendable for ClientRpc {}
impl ClientSendable for Body<'_> {}

pub(super) mod sealed {
    use super::{Body, ClientVersion, Context, Result};

    pub trait Sendable {
        /// The body of its frame, which may lie in `scratch`.
        fn body<'a>(&'a self, context: &Context, scratch: &'a mut Vec<u8>) -> Result<Body<'a>>;

        /// The version of the client, if this is its request to join.
        fn stated_version(&self) -> Option<ClientVersion> {
            None
        }
    }
}

impl sealed::Sendable for ServerPacket {
    fn body<'a>(&'a self, context: &Context, scratch: &'a mut Vec<u8>) -> Result<Body<'a>> {
        packet_body(self, context, scratch)
    }
}

impl sealed::Sendable for ClientPacket {
    fn body<'a>(&'a self, context: &Context, scratch: &'a mut Vec<u8>) -> Result<Body<'a>> {
        packet_body(self, context, scratch)
    }
}

impl sealed::Sendable for ServerRpc {
    fn body<'a>(&'a self, context: &Context, _: &'a mut Vec<u8>) -> Result<Body<'a>> {
        self.to_body(context)
    }
}

impl sealed::Sendable for ClientRpc {
    fn body<'a>(&'a self, context: &Context, _: &'a mut Vec<u8>) -> Result<Body<'a>> {
        self.to_body(context)
    }

    fn stated_version(&self) -> Option<ClientVersion> {
        match self {
            Self::ClientJoin(join) => Some(join.version),
            Self::NpcJoin(join) => Some(join.version),
            _ => None,
        }
        .map(ClientVersion::from_network_version)
    }
}

impl sealed::Sendable for Body<'_> {
    fn body<'a>(&'a self, _: &Context, _: &'a mut Vec<u8>) -> Result<Body<'a>> {
        Ok(self.after(0))
    }

    fn stated_version(&self) -> Option<ClientVersion> {
        let is_join = matches!(self.bytes(), [RPC_ID, ClientJoin::ID | NpcJoin::ID, ..]);
        match is_join.then(|| self.decode(Direction::ToServer))? {
            Ok(Item::ClientRpc(join)) => join.stated_version(),
            _ => None,
        }
    }
}

/// Syncs are most of all traffic, so they are encoded without allocating.
fn packet_body<'a>(
    packet: &impl BitMessage<Msb0>,
    context: &Context,
    scratch: &'a mut Vec<u8>,
) -> Result<Body<'a>> {
    if packet.may_be_ambiguous() {
        return Body::of(packet, context);
    }
    scratch.clear();
    let mut writer = BitWriter::new(scratch, context);
    packet.write(&mut writer)?;
    let bits = writer.finish();
    Ok(Body::new(&scratch[..], bits))
}
