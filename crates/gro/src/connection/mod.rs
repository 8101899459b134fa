mod commands;
pub(crate) mod events;
pub(crate) mod inner;
mod recycling;
mod resends;

use gamewire_core::__private::spare;
use gamewire_core::protocol::Output;
use gamewire_core::trace::Tracer;
use gamewire_core::{Context, Direction, Edition, Observer, Role};

use crate::connection::recycling::recycle;
use crate::connection::resends::Resends;
use crate::field::PacketType;
use crate::fragment::{Joiner, Piece};
use crate::prudp::{AccessKey, Packets};
use crate::{Item, PrudpPacket};

/// Follows one client's flow, from anywhere in it: resends are reported once, and the pieces of a
/// frame are joined. So are those of a lobby's message, [in edition 2](Self::with_edition).
///
/// ```
/// use gamewire_gro::fragment::Piece;
/// use gamewire_gro::prudp::{self, AccessKey};
/// use gamewire_gro::{Connection, Direction, DoMessage, Item, Observer, PrudpPacket};
///
/// let (frame, mut datagram) = ([1, 0, 0, 0, 0xfe, 0xff], Vec::new());
/// let packet = PrudpPacket::data(Piece::new(7, 0, &frame));
/// prudp::write([&packet], AccessKey::default(), &mut datagram)?;
///
/// let mut connection = Connection::new();
/// let found = connection.receive(Direction::ToServer, &datagram);
/// assert!(matches!(found[..], [Ok(Item::DoMessage(DoMessage::DoEmpty(_)))]));
/// assert!(connection.receive(Direction::ToServer, &datagram).is_empty());
/// # Ok::<(), gamewire_gro::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Connection {
    key: AccessKey,
    edition: Edition,
    streams: [Stream; 2],
}

#[derive(Clone, Debug, Default)]
struct Stream {
    resends: Resends,
    frames: Joiner,
    /// It is made for the first piece of a lobby's, so a match does without.
    lobby: Option<Box<Joiner>>,
}

impl Connection {
    /// A connection with the game's own access key.
    pub fn new() -> Self {
        Self::default()
    }

    /// A connection to a login server or a lobby that has another access key.
    pub fn with_access_key(key: AccessKey) -> Self {
        Self { key, ..Self::default() }
    }

    /// The same connection, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    fn packet(
        &mut self,
        mut packet: PrudpPacket,
        data: &[u8],
        tracer: Tracer,
        output: &mut Output<'_, Item>,
    ) {
        if packet.header.is_opening() && output.direction() == Direction::ToServer {
            for direction in Direction::BOTH {
                self.finish(&mut output.towards(direction));
            }
        }
        let Stream { resends, frames, lobby } = &mut self.streams[output.direction().index()];
        packet.retransmission =
            packet.data_piece().is_some_and(|it| resends.repeats(packet.header.source_type, it));
        let (role, item) = (role(&packet, output.edition()), Item::from(packet));
        if role == Role::Payload {
            return inner::holder(item, data, tracer, output);
        }
        output.message(&item, role, data, tracer);
        let Item::PrudpPacket(packet) = &item else { return };
        if let Some(piece) = packet.piece() {
            if let Some(joined) = frames.push(piece, |old| warn(FRAME, old, MADE_WAY, output)) {
                events::frame(&joined.frame, &mut output.inside());
            }
        } else if let Some(piece) = packet.lobby_piece() {
            let lobby = lobby.get_or_insert_with(|| Joiner::for_lobby().into());
            if let Some(joined) = lobby.push(piece, |old| warn(MESSAGE, old, MADE_WAY, output)) {
                events::rmc(&joined.frame, &mut output.inside());
            }
        }
        recycle(item);
    }
}

impl Observer for Connection {
    type Item = Item;

    fn read(&mut self, datagram: &[u8], output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let mut packets = Packets::new(datagram, self.key);
        loop {
            let tracer = output.tracer();
            match spare::lend(|| packets.next(tracer.scope(&Context::ANY))) {
                Some((data, Ok(packet))) => self.packet(packet, data, tracer, output),
                Some((data, Err(error))) => output.error(&error, data, tracer),
                None => return,
            }
        }
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        let output = &mut output.in_edition(self.edition);
        let mut stream = std::mem::take(&mut self.streams[output.direction().index()]);
        stream.frames.clear(|piece| warn(FRAME, piece, WAITED_IN_VAIN, output));
        if let Some(mut lobby) = stream.lobby {
            lobby.clear(|piece| warn(MESSAGE, piece, WAITED_IN_VAIN, output));
        }
    }

    fn held_bytes(&self) -> usize {
        let held = |Stream { resends, frames, lobby }: &Stream| {
            let lobby = lobby.as_ref().map_or(0, |it| size_of::<Joiner>() + it.held_bytes());
            resends.held_bytes() + frames.held_bytes() + lobby
        };
        self.streams.iter().map(held).sum()
    }
}

pub(crate) fn role(packet: &PrudpPacket, edition: Edition) -> Role {
    match packet.header.packet_type {
        _ if packet.retransmission => Role::Resend,
        // Unlike other acks, those of these two types announce a signature, and so say something.
        PacketType::SYN | PacketType::CONNECT => Role::Payload,
        _ if packet.header.is_ack() || packet.piece().is_some() => Role::Wrapper,
        _ if edition >= Edition::V2 && packet.lobby_piece().is_some() => Role::Wrapper,
        _ => Role::Payload,
    }
}

const FRAME: &str = "a frame";
const MESSAGE: &str = "a lobby's message";
const MADE_WAY: &str = "has made way for newer ones";
const WAITED_IN_VAIN: &str = "has waited in vain for the others";

fn warn(whole: &str, piece: Piece<'_>, fate: &str, output: &mut Output<'_, Item>) {
    let Piece { sequence, fragment, bytes } = piece;
    let reason = format_args!(
        "{whole} is incomplete: its piece of {} bytes with sequence {sequence} and fragment \
         {fragment} {fate}",
        bytes.len()
    );
    output.warning(reason, bytes);
}
