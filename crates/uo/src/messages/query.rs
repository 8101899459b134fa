//! What lists of shards and a remote console send in place of a login, and a list's answer.
//!
//! These have the id 0xf1 and a stated length, but only as the first packet after the seed. Anywhere
//! else, that id is a client's `time_sync_request`.
//!
//! ```
//! use gamewire_uo::query::ShardStatusRequest;
//! use gamewire_uo::{Direction, Message, ShardQuery};
//!
//! let poll = ShardQuery::from(ShardStatusRequest::default());
//! assert_eq!(poll.encode(Direction::ToServer)?, [0xf1, 0, 4, 0xff]);
//! # Ok::<(), gamewire_uo::Error>(())
//! ```

use gamewire_core::{Bytes, message};

use crate::field::{Str, StrZ};

const ID: u8 = 0xf1;

/// The id, the length and the subcommand of each query that has a layout.
const KNOWN_HEADS: [[u8; 4]; 3] = [
    [ID, 0, 64, AdminLogin::ID],
    [ID, 0, 4, ShardStatsRequest::ID],
    [ID, 0, 4, ShardStatusRequest::ID],
];

/// A whole first packet of id 0xf1: the id, the length, the subcommand and the body.
#[message(big, id_type = u8, frame = Header)]
pub enum ShardQuery {
    #[wire(since = 2)]
    AdminLogin(AdminLogin) = 0x02,
    #[wire(since = 2)]
    ShardStatsRequest(ShardStatsRequest) = 0xfe,
    #[wire(since = 2)]
    ShardStatusRequest(ShardStatusRequest) = 0xff,
    Unknown(UnknownQuery) = _,
}

#[message(big, frame)]
struct Header {
    #[wire(constant = ID)]
    id: u8,
    #[wire(total_length)]
    length: u16,
    #[wire(id)]
    subcommand: u8,
}

impl ShardQuery {
    /// Whether `bytes` start as a query with a layout does; `None` if it takes more of them to tell.
    pub(crate) fn known_one_starts(bytes: &[u8]) -> Option<bool> {
        match bytes.first_chunk() {
            Some(head) => Some(KNOWN_HEADS.contains(head)),
            None if matches!(bytes, [] | [ID] | [ID, 0] | [ID, 0, 4 | 64]) => None,
            None => Some(false),
        }
    }

    /// Whether `bytes` start as a short query of any subcommand does. Bytes under an unknown cipher
    /// would pass for a long one too often.
    pub(crate) fn may_start(bytes: &[u8]) -> bool {
        matches!(bytes, [ID, 0, 4..=u8::MAX, ..])
    }

    /// The query that `bytes` start with, once it is all there.
    pub(crate) fn split(bytes: &[u8]) -> Option<&[u8]> {
        let &[_, high, low] = bytes.first_chunk()?;
        bytes.get(..u16::from_be_bytes([high, low]).into())
    }

    /// The subcommand in a query's bytes, even if the rest is malformed.
    pub(crate) fn subcommand(query: &[u8]) -> Option<u8> {
        query.get(3).copied()
    }

    /// Whether `bytes` are just one query with a layout. No `time_sync_request` has such a length, so
    /// that tells without the seed.
    pub(crate) fn fills(bytes: &[u8]) -> bool {
        Self::known_one_starts(bytes) == Some(true) && Self::split(bytes) == Some(bytes)
    }
}

/// Opens the remote console of `ServUO`. [What follows](crate::notice::ConsoleData) is not the game's.
#[message(big, trailing)]
pub struct AdminLogin {
    /// The account's name.
    #[wire(personal = Account)]
    pub account: Str<30>,
    /// The password, in clear.
    #[wire(secret)]
    pub password: Str<30>,
}

/// Asks for the packet `shard_stats`, which comes uncompressed.
#[message(big, trailing)]
pub struct ShardStatsRequest {}

/// Asks for a [`ShardStatus`].
#[message(big, trailing)]
pub struct ShardStatusRequest {}

/// A query whose subcommand has no layout in the edition in use.
#[message(big, name = "shard_query")]
pub struct UnknownQuery {
    /// What it asks for.
    #[wire(id)]
    pub subcommand: u8,
    /// All that follows. Under edition 1, that may be an [`AdminLogin`]'s password.
    #[wire(secret)]
    pub data: Bytes,
}

/// Answers a [`ShardStatusRequest`]. It is no packet: the text starts at the server's first byte.
#[message(big)]
pub struct ShardStatus {
    /// Such as `ServUO, Name=Larkfield, Clients=3`.
    #[wire(personal = Typed)]
    pub text: StrZ,
}
