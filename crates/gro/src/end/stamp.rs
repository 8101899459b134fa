use std::fmt;

use gamewire_core::{Direction, Error, Result};

use super::Service;
use crate::PrudpPacket;
use crate::field::{PacketFlags, PacketType};
use crate::fragment::USUAL_PIECE_BYTES;
use crate::prudp::{self, AccessKey, Header};

/// A shorter payload seldom shrinks, and setting up a compressor costs more than all else.
const LEAST_COMPRESSED_BYTES: usize = 256;

/// Makes the packets of one side of a connection, each a datagram of its own.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    /// That of reliable data, with the peer's signature.
    usual: Header,
    /// What the peer has to sign its packets with.
    pub(super) own_signature: u32,
    key: AccessKey,
}

impl Stamp {
    /// One for packets that travel this way, to a peer whose signature is not yet known.
    pub(super) fn new(service: Service, direction: Direction, own_signature: u32) -> Self {
        Self { usual: service.header(direction), own_signature, key: service.access_key() }
    }

    pub(super) fn with_session(self, session_id: u8) -> Self {
        Self { usual: Header { session_id, ..self.usual }, ..self }
    }

    /// The same, for the peer whose `syn` or `connect`, or ack of one, has this header.
    pub(super) fn towards(self, peer: &Header) -> Self {
        let usual = Header {
            source_port: peer.destination_port,
            destination_port: peer.source_port,
            signature: peer.connection_signature.unwrap_or_default(),
            ..self.usual
        };
        Self { usual, ..self }
    }

    /// A server's, for the client whose `syn` or `connect` has this header. It takes on the client's
    /// `session_id`, as the emulators do.
    pub(super) fn of_server(service: Service, own_signature: u32, client: &Header) -> Self {
        let stamp = Self::new(service, Direction::ToClient, own_signature);
        stamp.towards(client).with_session(client.session_id)
    }

    /// The header of a packet that is resent until it is acknowledged. Its number is yet to be set.
    pub(super) fn reliable(&self, packet_type: PacketType) -> Header {
        let announces = matches!(packet_type, PacketType::SYN | PacketType::CONNECT);
        Header {
            packet_type,
            connection_signature: announces.then_some(self.own_signature),
            fragment: (packet_type == PacketType::DATA).then_some(0),
            ..self.usual
        }
    }

    /// The header of one that is sent once and not acknowledged.
    pub(super) fn unreliable(&self, packet_type: PacketType) -> Header {
        let flags = self.usual.flags & PacketFlags::HAS_SIZE;
        Header { flags, ..self.reliable(packet_type) }
    }

    /// The header of a `syn` that announces this signature, and is itself not signed.
    pub(super) fn syn(&self, flags: PacketFlags, announced: u32) -> Header {
        let header = self.unreliable(PacketType::SYN);
        let (flags, connection_signature) = (header.flags | flags, Some(announced));
        Header { flags, session_id: 0, signature: 0, connection_signature, ..header }
    }

    /// The header that acknowledges this one.
    pub(super) fn ack(&self, of: &Header) -> Header {
        let Header { sequence, fragment, .. } = *of;
        Header { flags: PacketFlags::ACK, sequence, fragment, ..self.reliable(of.packet_type) }
    }

    pub(super) fn datagram(&self, header: Header, payload: &[u8]) -> Result<Vec<u8>> {
        let compressed = (!payload.is_empty()).then_some(payload.len() >= LEAST_COMPRESSED_BYTES);
        let payload = payload.into();
        write(&PrudpPacket { header, compressed, payload, ..PrudpPacket::default() }, self.key)
    }
}

/// The signatures are left out, as they are all that keeps a forger off the connection.
impl fmt::Debug for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stamp").field("session_id", &self.usual.session_id).finish_non_exhaustive()
    }
}

/// The datagram of a packet that the application has made.
pub(super) fn write(packet: &PrudpPacket, key: AccessKey) -> Result<Vec<u8>> {
    check_payload(&packet.payload)?;
    let mut datagram = Vec::new();
    prudp::write([packet], key, &mut datagram)?;
    Ok(datagram)
}

/// Checks that it fits one packet. Only data can be cut into pieces.
pub(super) fn check_payload(payload: &[u8]) -> Result<()> {
    if payload.len() <= USUAL_PIECE_BYTES {
        return Ok(());
    }
    Err(Error::limit("a packet's payload in bytes", USUAL_PIECE_BYTES))
}
