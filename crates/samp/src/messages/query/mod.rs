//! What server browsers and remote consoles ask on the game's port. It is never obfuscated.
//!
//! ```
//! use gamewire_samp::query::{self, ClientQuery, QueryInfo};
//! use gamewire_samp::{Direction, Message};
//!
//! let request = b"SAMP\xc0\x00\x02\x01\x61\x1ei";
//! assert!(query::matches(request));
//! if let ClientQuery::QueryInfoRequest(asked) = ClientQuery::decode(request, Direction::ToServer)? {
//!     let info = QueryInfo { server: asked.server, hostname: "Grove".into(), ..Default::default() };
//!     assert!(info.encode(Direction::ToClient)?.starts_with(request));
//! }
//! # Ok::<(), gamewire_samp::Error>(())
//! ```

mod header;

use gamewire_core::{Bytes, message};

pub use self::header::Server;
use self::header::{MAGIC, Opcode};
use crate::field::{Text8, Text16, Text32};

/// Whether a UDP payload is a query or an answer to one, and no part of a game.
#[inline]
pub fn matches(payload: &[u8]) -> bool {
    payload.starts_with(&MAGIC)
}

/// A question to a server: a whole UDP payload.
#[message(Msb0, id_type = u8, id_bits = 8, id_at = 80, cut_short = "query")]
pub enum ClientQuery {
    QueryClientsRequest(QueryClientsRequest) = 0x63,
    QueryDetailedRequest(QueryDetailedRequest) = 0x64,
    QueryInfoRequest(QueryInfoRequest) = 0x69,
    QueryExtraRequest(QueryExtraRequest) = 0x6f,
    QueryPing(QueryPing) = 0x70,
    QueryRulesRequest(QueryRulesRequest) = 0x72,
    QueryRconRequest(QueryRconRequest) = 0x78,
    Unknown(Unknown) = _,
}

/// A server's answer: a whole UDP payload.
#[message(Msb0, id_type = u8, id_bits = 8, id_at = 80, cut_short = "query")]
pub enum ServerQuery {
    QueryClients(QueryClients) = 0x63,
    QueryDetailed(QueryDetailed) = 0x64,
    QueryInfo(QueryInfo) = 0x69,
    QueryExtra(QueryExtra) = 0x6f,
    #[wire(shared)]
    QueryPing(QueryPing) = 0x70,
    QueryRules(QueryRules) = 0x72,
    QueryRconLine(QueryRconLine) = 0x78,
    Unknown(Unknown) = _,
}

/// Asks for a [`QueryInfo`].
#[message(Msb0, trailing)]
pub struct QueryInfoRequest {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
}

/// Asks for a [`QueryRules`].
#[message(Msb0, trailing)]
pub struct QueryRulesRequest {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
}

/// Asks for a [`QueryClients`]. A server with over 100 players does not answer.
#[message(Msb0, trailing)]
pub struct QueryClientsRequest {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
}

/// Asks for a [`QueryDetailed`]. open.mp does not answer, nor does a server with over 100 players.
#[message(Msb0, trailing)]
pub struct QueryDetailedRequest {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
}

/// Asks for a [`QueryExtra`]. Only open.mp answers.
#[message(Msb0, trailing)]
pub struct QueryExtraRequest {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
}

/// Runs a command on the remote console.
#[message(Msb0, trailing)]
pub struct QueryRconRequest {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// The RCON password, in the clear.
    #[wire(secret)]
    pub password: Text16,
    /// The line to run.
    #[wire(secret)]
    pub command: Text16,
}

/// Measures the round trip. The server sends it back as it is.
#[message(Msb0, trailing)]
pub struct QueryPing {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// Any number, to tell the answer by.
    #[wire(volatile)]
    pub token: u32,
}

/// What a server browser lists.
#[message(Msb0, trailing)]
pub struct QueryInfo {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// 1 if it takes a password to join.
    pub passworded: u8,
    /// How many are playing.
    pub player_count: u16,
    /// How many can.
    pub max_players: u16,
    /// The server's name.
    #[wire(personal = Name)]
    pub hostname: Text32,
    /// What is played there.
    #[wire(personal = Typed)]
    pub game_mode: Text32,
    /// What is spoken there. It once held the name of the map.
    #[wire(personal = Typed)]
    pub language: Text32,
}

/// A server's settings.
#[message(Msb0, trailing)]
pub struct QueryRules {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// Such as `version`, `weather` and `weburl`.
    #[wire(count = u16)]
    pub rules: Vec<Rule>,
}

/// Who is playing.
#[message(Msb0, trailing)]
pub struct QueryClients {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// One for each of them.
    #[wire(count = u16)]
    pub players: Vec<Player>,
}

/// Who is playing, with ids and pings.
#[message(Msb0, trailing)]
pub struct QueryDetailed {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// One for each of them.
    #[wire(count = u16)]
    pub players: Vec<DetailedPlayer>,
}

/// The links that open.mp's launcher shows.
#[message(Msb0, trailing)]
pub struct QueryExtra {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// An invitation to the server's chat.
    #[wire(personal = Address)]
    pub discord_url: Text32,
    /// A picture for a light theme.
    #[wire(personal = Address)]
    pub light_banner_url: Text32,
    /// A picture for a dark theme.
    #[wire(personal = Address)]
    pub dark_banner_url: Text32,
    /// A small picture. Older servers leave it out.
    #[wire(tail, personal = Address)]
    pub logo_url: Option<Text32>,
}

/// One line of what a command printed. Nothing marks the last one.
#[message(Msb0, trailing)]
pub struct QueryRconLine {
    /// The server that is asked.
    #[wire(flatten, with = Opcode(Self::ID))]
    pub server: Server,
    /// The line. A listing of the server's settings has its passwords.
    #[wire(secret)]
    pub text: Text16,
}

/// One setting of a server.
#[message(Msb0)]
pub struct Rule {
    /// What is set.
    pub name: Text8,
    /// What it is set to.
    #[wire(personal = Typed)]
    pub value: Text8,
}

/// One row of a [`QueryClients`].
#[message(Msb0)]
pub struct Player {
    /// What they are called.
    #[wire(personal = Name)]
    pub name: Text8,
    /// The points that the game mode gave them.
    pub score: i32,
}

/// One row of a [`QueryDetailed`].
#[message(Msb0)]
pub struct DetailedPlayer {
    /// Their id in the game.
    pub player_id: u8,
    /// What they are called.
    #[wire(personal = Name)]
    pub name: Text8,
    /// The points that the game mode gave them.
    pub score: i32,
    /// Their round trip, in milliseconds.
    #[wire(volatile)]
    pub ping: u32,
}

/// A query or an answer with no known layout.
#[message(Msb0, name = "query_unknown")]
pub struct Unknown {
    /// The server that is asked.
    #[wire(flatten)]
    pub server: Server,
    /// The letter that tells what is asked.
    #[wire(id)]
    pub opcode: u8,
    /// All that follows it.
    pub data: Bytes,
}
