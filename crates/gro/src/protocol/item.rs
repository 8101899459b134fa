//! The enum of all messages.

use gamewire_core::protocol::Output;
use gamewire_core::{Direction, Edition, Role, message};

use crate::bit_buffer::{EntityCommands, TrailingBits};
use crate::connection::inner::{Contents, contents, role_of_holder};
use crate::field::BroadcastId;
use crate::{
    Broadcast, BroadcastBody, Command, Dataset, DoArguments, DoMessage, Entity, Handshake,
    LobbyRequest, LobbyResponse, PrudpPacket, Rmc, connection,
};

/// Any message of Ghost Recon Online. Those of [`Edition::V2`] lie inside older ones.
#[message(items, conversions, typed_since = Self::edition_of_contents)]
pub enum Item {
    PrudpPacket(PrudpPacket),
    DoMessage(DoMessage),
    Broadcast(Broadcast),
    EntityCommands(EntityCommands),
    Command(Command),
    TrailingBits(TrailingBits),
    #[wire(since = 2)]
    BroadcastBody(BroadcastBody),
    #[wire(since = 2)]
    Entity(Entity),
    #[wire(since = 2)]
    DoArguments(DoArguments),
    #[wire(since = 2)]
    Dataset(Dataset),
    #[wire(since = 2)]
    Rmc(Rmc),
    #[wire(since = 2)]
    LobbyRequest(LobbyRequest),
    #[wire(since = 2)]
    LobbyResponse(LobbyResponse),
    #[wire(since = 2)]
    Handshake(Handshake),
}

impl Item {
    /// The part that it plays in this edition, as far as it shows by itself.
    pub(super) fn role(&self, edition: Edition) -> Role {
        match self {
            Self::PrudpPacket(packet) => connection::role(packet, edition),
            Self::DoMessage(DoMessage::DoBundle(_)) => Role::Wrapper,
            Self::DoMessage(DoMessage::DoRmcCall(call)) if call.carries_broadcast() => {
                Role::Wrapper
            }
            Self::Broadcast(Broadcast::BmMessage(message))
                if message.id == BroadcastId::ENTITY_COMMAND
                    && matches!(message.command_data(), Ok(Some(_))) =>
            {
                Role::Wrapper
            }
            Self::Broadcast(_) if edition >= Edition::V2 => role_of_holder(self, &self.contents()),
            _ => Role::Payload,
        }
    }

    fn edition_of_contents(&self) -> Option<Edition> {
        let holds_any = match self {
            Self::PrudpPacket(packet) if packet.lobby_piece().is_some() => true,
            Self::PrudpPacket(_) | Self::DoMessage(_) | Self::Broadcast(_) => {
                self.contents().is_ok_and(|found| !found.is_empty())
            }
            _ => false,
        };
        holds_any.then_some(Edition::V2)
    }

    fn contents(&self) -> Contents<'_> {
        contents(self, &Output::new(Direction::ToServer, &mut |_| {}))
    }
}
