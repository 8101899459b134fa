//! The players on a server: who they are, what they say, and how they are doing.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::Reversed;
use gamewire_core::message;

use crate::field::form::Roster;
use crate::field::{LeaveReason, NetgameParts, PlayerFlags, Ratio, RosterEnd, Str, Team};

/// Another player has joined.
#[message(little, trailing)]
#[doc(alias = "rfNewPlayer")]
pub struct NewPlayer {
    /// The id that the player got.
    pub player_id: u8,
    /// The player's address. Dash and Alpine servers send zero.
    #[wire(with = Reversed, volatile, personal = Address)]
    pub ip: Ipv4Addr,
    /// The player's port. Dash and Alpine servers send zero.
    #[wire(volatile)]
    pub port: u16,
    /// The player's standing.
    pub player_flags: PlayerFlags,
    /// The bytes a second that the player's line can take.
    pub rate: u32,
    /// What the player is called.
    #[wire(personal = Name)]
    pub name: Str,
}

/// Tells a new player who else is there. The game puts at most eight in a packet.
#[message(little, trailing)]
#[doc(alias = "rfPlayersList")]
pub struct Players {
    /// The players, without the receiver.
    #[wire(with = Roster)]
    pub players: Vec<RosterEntry>,
    /// Whether another packet goes on with the list.
    #[br(assert(end_marker.0 != 0, "0 would start another entry"))]
    #[wire(default = RosterEnd::COMPLETE)]
    pub end_marker: RosterEnd,
}

/// One of the [`Players`].
#[message(little)]
#[doc(alias = "rfPlayer")]
pub struct RosterEntry {
    /// The player.
    pub player_id: u8,
    /// The player's standing.
    pub player_flags: PlayerFlags,
    /// The player's address. Dash and Alpine servers send zero.
    #[wire(with = Reversed, volatile, personal = Address)]
    pub ip: Ipv4Addr,
    /// The player's port. Dash and Alpine servers send zero.
    #[wire(volatile)]
    pub port: u16,
    /// What the player is called.
    #[wire(personal = Name)]
    pub name: Str,
    /// The player's side.
    pub team: Team,
}

/// A player leaves, or has left.
#[message(little, trailing)]
#[doc(alias = "rfPlayerLeft")]
pub struct LeftGame {
    /// The player.
    pub player_id: u8,
    /// Why.
    pub reason: LeaveReason,
}

/// A line of chat.
#[message(little, trailing)]
#[doc(alias = "rfMessage")]
pub struct ChatLine {
    /// The speaker; [`NOBODY`](crate::field::NOBODY) is the server.
    pub player_id: u8,
    /// Not 0 if only the speaker's team gets it.
    pub team_only: u8,
    /// What is said.
    #[wire(personal = Typed)]
    pub text: Str,
}

/// A player takes another name.
#[message(little, trailing)]
#[doc(alias = "rfNameChange")]
pub struct NameChange {
    /// The player.
    pub player_id: u8,
    /// The new name.
    #[wire(personal = Name)]
    pub name: Str,
}

/// A player changes sides.
#[message(little, trailing)]
#[doc(alias = "rfTeamChange")]
pub struct TeamChange {
    /// The player.
    pub player_id: u8,
    /// The new side.
    pub team: Team,
}

/// A player's line has another speed.
#[message(little, trailing)]
pub struct RateChange {
    /// The player.
    pub player_id: u8,
    /// The bytes a second that it can take.
    pub rate: u16,
}

/// The server measures the time to a client.
#[message(little, trailing)]
pub struct Ping {}

/// Answers a [`Ping`].
#[message(little, trailing)]
pub struct Pong {}

/// The scoreboard and the level's clock.
#[message(little, trailing)]
#[doc(alias = "rfStats")]
pub struct NetgameUpdate {
    /// The parts that follow. Servers send all three.
    pub flags: NetgameParts,
    /// A row for each player.
    #[br(if(flags.intersects(NetgameParts::LINKS | NetgameParts::SCORES)), args(flags))]
    #[wire(count = u8)]
    pub players: Option<Vec<PlayerStanding>>,
    /// How far the level has come.
    #[br(if(flags.contains(NetgameParts::CLOCK)))]
    #[wire(flatten)]
    pub clock: Option<Clock>,
}

/// A player's row in a [`NetgameUpdate`], with the parts that its flags name.
#[message(little)]
#[br(import(parts: NetgameParts))]
#[doc(alias = "rfPlayerStats")]
pub struct PlayerStanding {
    /// The player.
    pub player_id: u8,
    /// How good the player's line is.
    #[br(if(parts.contains(NetgameParts::LINKS)))]
    #[wire(flatten)]
    pub link: Option<Link>,
    /// What the player has won.
    #[br(if(parts.contains(NetgameParts::SCORES)))]
    #[wire(flatten)]
    pub tally: Option<Tally>,
}

/// How good a player's line is.
#[message(little)]
pub struct Link {
    /// Milliseconds there and back.
    #[wire(volatile)]
    pub ping: u16,
    /// The game's measure of the packets that get lost.
    #[wire(volatile)]
    pub packet_loss: Ratio,
}

/// What a player has won in this level.
#[message(little)]
pub struct Tally {
    /// Points, from kills and captures.
    pub score: i16,
    /// Flags brought home.
    pub captures: i16,
}

/// How far a level has come.
#[message(little)]
pub struct Clock {
    /// Seconds since the level began.
    #[wire(volatile)]
    pub level_time: f32,
    /// Seconds after which it ends.
    pub time_limit: f32,
}

/// The score of a team game. The game reads only the low byte of each.
#[message(little, trailing)]
#[doc(alias = "rfTeamsScores")]
pub struct TeamScores {
    /// The red team's points.
    pub red_score: u16,
    /// The blue team's points.
    pub blue_score: u16,
}

/// Asks for remote control of the server.
#[message(little, trailing)]
#[doc(alias = "rfRconRequest")]
pub struct RconRequest {
    /// The password for that, in clear.
    #[wire(secret)]
    pub password: Str,
}

/// Runs a console command on the server, after an [`RconRequest`].
#[message(little, trailing)]
#[doc(alias = "rfRconCommand")]
pub struct Rcon {
    /// The command, which may well hold a password.
    #[wire(secret)]
    pub command: Str,
}
