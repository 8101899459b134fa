use gamewire_core::{Bytes, Direction, message};

use crate::field::{PacketFlags, PacketType, StreamType};
use crate::fragment::Piece;

const LOBBY_CLIENT_PORT: u8 = 15;
const LOBBY_SERVER_PORT: u8 = 1;

/// The start of a packet. The default is that of an uncut, reliable data packet of a match.
// Its first three bytes hold six fields, and as bits each of them gets a span and a range check.
#[message(Lsb0)]
#[derive(Copy)]
pub struct Header {
    /// The sender's virtual port.
    #[wire(bits = 4, default = 1)]
    pub source_port: u8,
    /// The sender's service, which decides how the payload is coded.
    #[wire(bits = 4, default = StreamType::DO)]
    pub source_type: StreamType,
    /// The receiver's virtual port.
    #[wire(bits = 4, default = 1)]
    pub destination_port: u8,
    /// The receiver's service.
    #[wire(bits = 4, default = StreamType::DO)]
    pub destination_type: StreamType,
    /// What the packet is for.
    #[wire(bits = 3, default = PacketType::DATA)]
    pub packet_type: PacketType,
    /// How it is to be treated.
    #[wire(bits = 5, default = PacketFlags::RELIABLE | PacketFlags::NEED_ACK | PacketFlags::HAS_SIZE)]
    pub flags: PacketFlags,
    /// A number that the sender keeps for the whole connection.
    #[wire(volatile)]
    pub session_id: u8,
    /// The `connection_signature` that the receiver announced, or 0 in a `syn`. It is no hash.
    #[wire(volatile)]
    pub signature: u32,
    /// Counts the sender's packets, and wraps. An `ack` repeats that of the packet that it answers.
    #[wire(volatile)]
    pub sequence: u16,
    /// What the other end is to put in its packets' `signature`.
    #[wire(if(matches!(packet_type, PacketType::SYN | PacketType::CONNECT)), volatile)]
    pub connection_signature: Option<u32>,
    /// A data packet's place in its frame, from 1; or 0 if it is the last or the only one.
    #[wire(if(packet_type == PacketType::DATA), default = Some(0))]
    pub fragment: Option<u8>,
}

impl Header {
    /// That of a lobby's uncut, reliable data packet that travels this way.
    pub(crate) fn of_lobby(direction: Direction) -> Self {
        let (source_port, destination_port) = match direction {
            Direction::ToServer => (LOBBY_CLIENT_PORT, LOBBY_SERVER_PORT),
            Direction::ToClient => (LOBBY_SERVER_PORT, LOBBY_CLIENT_PORT),
        };
        Self {
            source_port,
            source_type: StreamType::RV_SEC,
            destination_port,
            destination_type: StreamType::RV_SEC,
            flags: PacketFlags::RELIABLE | PacketFlags::NEED_ACK,
            ..Self::default()
        }
    }

    /// Whether it answers another packet.
    pub fn is_ack(&self) -> bool {
        self.flags.contains(PacketFlags::ACK)
    }

    /// Whether it starts a new connection, if a client sends it.
    pub(crate) fn is_opening(&self) -> bool {
        self.packet_type == PacketType::SYN && !self.is_ack()
    }

    /// Whether a payload after it starts with a ratio, and may be compressed.
    pub(super) fn has_coding(&self) -> bool {
        self.packet_type != PacketType::SYN
            && matches!(self.source_type, StreamType::DO | StreamType::RV_SEC)
    }
}

/// One packet of the reliable transport, with its payload in plain.
#[message(manual)]
#[doc(alias = "QPacket")]
pub struct PrudpPacket {
    /// Its ends, its type and its numbers.
    #[wire(flatten)]
    pub header: Header,
    /// Whether the payload travels as a zlib stream. It is there if the packet has a payload, is no
    /// `syn`, and belongs to a match or a lobby.
    pub compressed: Option<bool>,
    /// Whether a connection has seen it before. This is not on the wire.
    #[wire(omit_blank)]
    pub retransmission: bool,
    /// A frame or a piece of one in a match's data packets. A lobby's may hold a password.
    #[wire(omit_blank, secret)]
    pub payload: Bytes,
    /// The ratio and the zlib stream as they came, since compressors differ. They are written back
    /// only while they still inflate to the payload.
    #[wire(hidden, secret)]
    pub zlib: Bytes,
}

impl PrudpPacket {
    /// The packet that carries a piece in a match, compressed as the game does it. Its `session_id`
    /// and `signature` are yet to be set.
    pub fn data(piece: Piece<'_>) -> Self {
        let (sequence, fragment) = (piece.sequence, Some(piece.fragment));
        let header = Header { sequence, fragment, ..Header::default() };
        Self { header, compressed: Some(true), payload: piece.bytes.into(), ..Self::default() }
    }

    /// The same for a piece of an [`Rmc`](crate::Rmc), to or from a login server or a lobby. As the
    /// game's own, it states no size, and so has to be the last of its datagram.
    pub fn lobby_data(piece: Piece<'_>, direction: Direction) -> Self {
        let (sequence, fragment) = (piece.sequence, Some(piece.fragment));
        let header = Header { sequence, fragment, ..Header::of_lobby(direction) };
        Self { header, ..Self::data(piece) }
    }

    /// The frame or the piece of one that it carries, if it is a match's data and no resend.
    pub fn piece(&self) -> Option<Piece<'_>> {
        self.new_piece(StreamType::DO)
    }

    /// The [`Rmc`](crate::Rmc) or the piece of one that it carries, if it is a lobby's data and no
    /// resend.
    pub fn lobby_piece(&self) -> Option<Piece<'_>> {
        self.new_piece(StreamType::RV_SEC)
    }

    fn new_piece(&self, stream: StreamType) -> Option<Piece<'_>> {
        self.data_piece().filter(|_| self.header.source_type == stream && !self.retransmission)
    }

    /// The payload and its numbers, if it is data of any service.
    pub(crate) fn data_piece(&self) -> Option<Piece<'_>> {
        let piece = Piece::new(self.header.sequence, self.header.fragment?, &self.payload);
        (!self.header.is_ack() && !self.payload.is_empty()).then_some(piece)
    }
}
