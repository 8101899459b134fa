//! The enum of all messages.

use gamewire_core::codec::Field;
use gamewire_core::inspect::View;
use gamewire_core::protocol::Entry;
use gamewire_core::{Context, Direction, Edition, Message, message};

use crate::notice::{
    AssumedVersion, ConsoleData, Enciphered, EncipheredData, WebsocketControl, WebsocketUpgrade,
};
use crate::packet::EncodedCommand;
use crate::query::ShardStatus;
use crate::{ClientPacket, Seed, ServerPacket, ShardQuery};

/// Any message of Ultima Online.
#[message(items, conversions, typed_since = Self::edition_of_layout)]
pub enum Item {
    #[wire(to_server)]
    Seed(Seed),
    #[wire(to_server)]
    ClientPacket(ClientPacket),
    #[wire(to_client)]
    ServerPacket(ServerPacket),
    #[wire(to_server)]
    Enciphered(Enciphered),
    #[wire(to_client)]
    AssumedVersion(AssumedVersion),
    WebsocketUpgrade(WebsocketUpgrade),
    WebsocketControl(WebsocketControl),
    #[wire(to_server)]
    ShardQuery(ShardQuery),
    #[wire(to_client)]
    ShardStatus(ShardStatus),
    EncipheredData(EncipheredData),
    ConsoleData(ConsoleData),
}

impl Item {
    /// An opaque packet's id does not tell this, as its subcommand may stand anywhere in its data.
    fn edition_of_layout(&self) -> Option<Edition> {
        match self {
            Self::ClientPacket(packet) => edition_that_types(packet, Direction::ToServer),
            Self::ServerPacket(packet) => edition_that_types(packet, Direction::ToClient),
            Self::ShardQuery(query) => edition_that_types(query, Direction::ToServer),
            _ => None,
        }
    }
}

fn edition_that_types<P: Message>(packet: &P, direction: Direction) -> Option<Edition> {
    if !is_opaque(packet.view()) {
        return None;
    }
    Edition::ALL[1..].iter().copied().find(|&edition| {
        packet
            .upgrade(Context::new(direction).with_edition(edition))
            .is_ok_and(|it| !is_opaque(it.view()))
    })
}

/// Whether a packet keeps bytes that it has no layout for.
pub(crate) fn is_opaque(packet: View<'_>) -> bool {
    packet.fields().is_some_and(|fields| {
        fields.opaque_id().is_some() || fields.downcast_ref::<EncodedCommand>().is_some()
    })
}

/// The first byte of a packet of the two unions, without its subcommands.
pub(super) fn packet_id(entry: &Entry) -> Option<u32> {
    let families = [ClientPacket::SHAPE.name(), ServerPacket::SHAPE.name()];
    let id = entry.id.filter(|_| entry.family.is_some_and(|it| families.contains(&it)))?;
    id.to_be_bytes().into_iter().find(|&byte| byte != 0).map(u32::from)
}
