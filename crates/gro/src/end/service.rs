use gamewire_core::Direction;

use crate::field::{PacketType, StreamType};
use crate::prudp::{AccessKey, Header, Packets};

/// What a connection is for, which decides its messages and how its packets are coded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Service {
    /// A match, whose messages are [`DoMessage`](crate::DoMessage)s.
    Match,
    /// A lobby or a login server, whose messages are [`Rmc`](crate::Rmc)s. The game's own key is
    /// [`AccessKey::default`].
    Lobby(AccessKey),
}

impl Service {
    pub(super) fn access_key(self) -> AccessKey {
        match self {
            Self::Match => AccessKey::default(),
            Self::Lobby(key) => key,
        }
    }

    /// That of its reliable data.
    pub(super) fn header(self, direction: Direction) -> Header {
        match self {
            Self::Match => Header::default(),
            Self::Lobby(_) => Header::of_lobby(direction),
        }
    }

    pub(super) fn carries(self, header: &Header) -> bool {
        header.source_type == self.header(Direction::ToServer).source_type
    }

    pub(super) fn packets(self, datagram: &[u8]) -> Packets<'_> {
        Packets::new(datagram, self.access_key())
    }
}

/// Whether it is a NAT probe, which belongs to no connection.
pub(super) fn is_probe(header: &Header) -> bool {
    (header.source_type, header.packet_type) == (StreamType::NAT, PacketType::USER)
}
