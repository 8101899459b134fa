//! Pure Faction's packets, as Dash and Alpine Faction speak them.

use gamewire_core::codec::form::Constant;
use gamewire_core::{ByteArray, message};

use crate::field::form::UntilPadding;
use crate::field::{PlayerStatus, Str};

/// More of the scoreboard. Dash and Alpine Faction end it in three zero bytes, to suit Pure
/// Faction.
#[message(little, trailing)]
pub struct PfPlayerStats {
    /// Always 2, which tells it from the stock game's `mover_update`.
    #[wire(with = Constant(2), default = 2)]
    pub version: u8,
    /// A row for each player.
    #[wire(count = u8)]
    pub players: Vec<PfStats>,
    /// Whether the packet's size counts its header too, as Pure Faction has it. Nothing can follow
    /// such a packet.
    #[wire(skip, omit_blank)]
    pub size_includes_header: bool,
}

/// A player's row in [`PfPlayerStats`].
#[message(little)]
pub struct PfStats {
    /// The player.
    pub player_id: u8,
    /// What the server makes of the player's client.
    pub status: PlayerStatus,
    /// The shots that hit, in per cent.
    pub accuracy: u8,
    /// The most kills in one life.
    pub max_streak: u16,
    /// The kills in this life.
    pub streak: u16,
    /// The kills in all.
    pub kills: u16,
    /// How often the player has died.
    pub deaths: u16,
    /// The team-mates killed. Alpine Faction 1.4 puts assists here.
    pub team_kills: u16,
}

/// Tells what kind of client a player has. Dash Faction ends it in three zero bytes.
#[message(little, trailing)]
pub struct PfAnnouncePlayer {
    /// The version of this packet.
    #[wire(default = 2)]
    pub version: u8,
    /// The player.
    pub player_id: u8,
    /// What the server makes of the player's client.
    pub status: PlayerStatus,
    /// Whether the packet's size counts its header too, as Pure Faction has it. Nothing can follow
    /// such a packet.
    #[wire(skip, omit_blank)]
    pub size_includes_header: bool,
}

/// Asks who is on a server, which answers with [`PfPlayers`] or
/// [`AfPlayerInfo`](super::AfPlayerInfo). It needs no join.
#[message(little, trailing)]
pub struct PfPlayersRequest {
    /// Whether the packet's size counts its header too, as Pure Faction has it. Nothing can follow
    /// such a packet.
    #[wire(skip, omit_blank)]
    pub size_includes_header: bool,
}

/// Tells a server browser who is on the server.
#[message(little, trailing)]
pub struct PfPlayers {
    /// Always 1, which tells it from Alpine Faction's answer.
    #[wire(with = Constant(1), default = 1)]
    pub version: u8,
    /// Not 0 if each player has an address.
    pub show_ip: u8,
    /// The players.
    #[br(args(show_ip))]
    #[wire(with = UntilPadding)]
    pub players: Vec<PfPlayer>,
    /// Whether the packet's size counts its header too, as Pure Faction has it. Nothing can follow
    /// such a packet.
    #[wire(skip, omit_blank)]
    pub size_includes_header: bool,
}

/// One of the [`PfPlayers`].
#[message(little)]
#[br(import(show_ip: u8))]
pub struct PfPlayer {
    /// The player's address. Its byte order is not known.
    #[br(if(show_ip != 0))]
    #[wire(volatile, personal = Address)]
    pub ip: Option<ByteArray<4>>,
    /// What the player is called.
    #[wire(personal = Name)]
    pub name: Str,
}
