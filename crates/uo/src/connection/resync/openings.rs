//! Whether bytes are how a client's or a server's stream starts.

use gamewire_core::Direction::{ToClient, ToServer};

use super::evidence::{End, Run};
use crate::cipher::{Cipher, Detected, Detector};
use crate::layers::key_exchange::{self, Start};
use crate::layers::known_version::{CHARACTER_LIST_ID, FEATURES_ID, KnownVersion};
use crate::packet::{ClientVersionRequest, ServerList};
use crate::{Opening, ShardQuery, limits};

/// What game servers start with.
const GAME_IDS: [u8; 3] = [FEATURES_ID, CHARACTER_LIST_ID, ClientVersionRequest::ID as u8];

/// The evidence that a game server's first packets need: that of the features and the character list.
const GAME_BITS: u32 = 18;

/// The evidence of a list of servers that fills its stated length.
const LIST_BITS: u32 = 10;

/// What a server's stream turns out to be, without its client's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ServerStart {
    Login,
    /// Compressed, and enciphered if it has a seed.
    Game(Option<u32>),
    Undecided,
    Other,
}

/// Whether a client's stream starts with a seed and a login, a query or a key exchange; `None` if it
/// takes more bytes to tell.
pub(crate) fn opens(stream: &[u8], login_keys: Option<[u32; 2]>) -> Option<bool> {
    let (opening, length) = Opening::read(stream, |_| false)?;
    if let Opening::LoginSeed(seed) = opening {
        return Some(seed.major != 0);
    }
    let (seed, packets) = (opening.seed(), &stream[length..]);
    if seed == key_exchange::SEED {
        match key_exchange::start(packets, ToServer) {
            Start::Undecided => return None,
            Start::Packet(_) => return Some(true),
            Start::Absent => {}
        }
    }
    let detector = Detector::new(seed, None, login_keys);
    let (detected, place) = detector.find_login(packets)?;
    Some(match detected {
        Detected::PlainLogin => has_account(seed, &packets[place..]),
        Detected::Enciphered { scheme, .. } => detector.is_no_chance(scheme, packets, place),
        Detected::Query => ShardQuery::known_one_starts(packets)?,
        Detected::Other => false,
    })
}

/// A login in clear is mostly zeros, as much other traffic is, so it also has to hold something.
fn has_account(seed: u32, login: &[u8]) -> bool {
    match login {
        [0x80, first, ..] => *first >= b' ',
        [_, a, b, c, d, first, ..] => {
            *first >= b' ' || seed != 0 && seed.to_be_bytes() == [*a, *b, *c, *d]
        }
        _ => false,
    }
}

/// What a server's stream is, in clear or under the game's cipher with one of `seeds`.
pub(crate) fn server_start(stream: &[u8], seeds: &[u32]) -> ServerStart {
    let stream = &stream[..stream.len().min(limits::SEARCH_BYTES)];
    let as_login = || {
        let reading = Run::whole(stream).read(KnownVersion::Unknown, ToClient);
        judge(reading.bits >= LIST_BITS, reading.end, ServerStart::Login)
    };
    let as_game = |seed: Option<u32>| {
        let mut compressed = stream.to_vec();
        seed.into_iter().for_each(|seed| Cipher::game(seed, ToClient).apply(&mut compressed));
        let first = Run::of_blocks(&compressed[..compressed.len().min(2)]).plain.first().copied();
        if first.is_some_and(|id| !GAME_IDS.contains(&id)) {
            return ServerStart::Other;
        }
        let reading = Run::of_blocks(&compressed).read(KnownVersion::Unknown, ToClient);
        judge(reading.bits >= GAME_BITS, reading.end, ServerStart::Game(seed))
    };
    let login = stream.starts_with(&[ServerList::ID as u8]).then(as_login);
    let games = [None].into_iter().chain(seeds.iter().copied().map(Some)).map(as_game);
    let mut best = ServerStart::Other;
    for start in login.into_iter().chain(games) {
        match start {
            ServerStart::Other => {}
            ServerStart::Undecided if stream.len() == limits::SEARCH_BYTES => {}
            ServerStart::Undecided => best = start,
            ServerStart::Login | ServerStart::Game(_) => return start,
        }
    }
    best
}

fn judge(is_enough: bool, end: End, start: ServerStart) -> ServerStart {
    match (is_enough, end) {
        (true, _) => start,
        (false, End::Unsound) => ServerStart::Other,
        (false, _) => ServerStart::Undecided,
    }
}
