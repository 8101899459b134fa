//! The payloads of the `connect` packets that open a connection to a lobby.

use gamewire_core::codec::form::Constant;
use gamewire_core::{Bytes, Direction, Result, message};

use crate::PrudpPacket;
use crate::field::{PacketFlags, PacketType, StreamType};
use crate::messages::held::{Held, Inner};
use crate::prudp::Header;

/// The payload of a lobby's `connect`. The id is the packet's flag `ack`.
#[message(little, id_type = u8)]
pub enum Handshake {
    ConnectRequest(ConnectRequest) = 0,
    ConnectResponse(ConnectResponse) = 1,
}

/// The client shows the lobby its ticket.
#[message(little)]
pub struct ConnectRequest {
    /// What the login's `ticket` holds for the lobby. Only the lobby can open it.
    #[wire(count = u32, secret, volatile)]
    pub server_ticket: Bytes,
    /// The account's number, a connection's number and a challenge, under the session's key.
    #[wire(count = u32, secret, volatile)]
    pub proof: Bytes,
}

/// The lobby shows that it has the session's key too.
#[message(little)]
pub struct ConnectResponse {
    #[br(temp)]
    #[bw(calc = 4)]
    #[wire(with = Constant(4))]
    length: u32,
    /// The challenge plus 1.
    #[wire(volatile)]
    pub answer: u32,
}

impl PrudpPacket {
    /// The `connect` that carries this to a lobby or back. Its `session_id`, `signature` and
    /// `connection_signature` are yet to be set.
    ///
    /// # Errors
    ///
    /// If the handshake does not encode.
    pub fn lobby_connect(handshake: impl Into<Handshake>) -> Result<Self> {
        let handshake = handshake.into();
        let header = match handshake {
            Handshake::ConnectRequest(_) => Header::of_lobby(Direction::ToServer),
            Handshake::ConnectResponse(_) => {
                Header { flags: PacketFlags::ACK, ..Header::of_lobby(Direction::ToClient) }
            }
        };
        let (packet_type, connection_signature) = (PacketType::CONNECT, Some(0));
        let header =
            Header { packet_type, sequence: 1, connection_signature, fragment: None, ..header };
        let payload = handshake.to_bytes()?;
        Ok(Self { header, compressed: Some(true), payload, ..Self::default() })
    }

    /// What its payload says, if it is a lobby's `connect` that has one. That to a login server has
    /// none.
    ///
    /// # Errors
    ///
    /// If the payload does not fit.
    pub fn handshake(&self) -> Result<Option<Handshake>> {
        self.held_handshake().filter(|held| !held.bytes.is_empty()).map(Held::decode).transpose()
    }

    /// Its payload, which may be empty, if it is a lobby's `connect`.
    pub(crate) fn held_handshake(&self) -> Option<Held<'_, Handshake>> {
        let Header { source_type, packet_type, .. } = self.header;
        let held = Held::new(self.header.is_ack().into(), self.payload.as_slice());
        held.filter(|_| (source_type, packet_type) == (StreamType::RV_SEC, PacketType::CONNECT))
    }
}
