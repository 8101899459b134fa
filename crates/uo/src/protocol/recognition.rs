//! Telling a connection from other traffic.

use std::borrow::Cow;
use std::net::SocketAddr;

use gamewire_core::Direction::{self, ToClient, ToServer};
use gamewire_core::protocol::{Protocol, Sample, Verdict};

use crate::connection::resync::openings::{ServerStart, opens, server_start};
use crate::connection::resync::search::{Coding, ENOUGH_BITS, Search};
use crate::layers::key_exchange::{self, Start};
use crate::layers::known_version::KnownVersion;
use crate::layers::relay_keys::RelayKeys;
use crate::websocket::{self, Decoder, HTTP_STARTS, Part};
use crate::{Uo, limits};

/// A seed, a login and [what may lie between them](limits::BEFORE_LOGIN_BYTES) take less than this,
/// so more bytes do not change the answer.
const OPENING_BYTES: usize = 512;

/// How far back from a sample's new bytes the middle of a game is looked for.
const OVERLAP_BYTES: usize = 512;

/// The evidence that a server's blocks need where nothing else speaks for the game.
const BITS_ON_ANY_PORT: u32 = 3 * ENOUGH_BITS;

/// The ports below this are taken by other services, which have most of a capture's traffic.
const FIRST_FREE_PORT: u16 = 1024;

pub(crate) fn recognise(sample: &Sample<'_>, uo: &Uo) -> Verdict {
    let keys = &uo.keys;
    let may_open =
        |direction: Direction| !sample.is_continued && sample.opening != Some(direction.reversed());
    if may_open(ToServer) {
        match (opens_as_client(sample, uo.login_keys), sample.opening) {
            (Some(true), _) => return Verdict::Sure(ToServer),
            (Some(false), Some(_)) => return Verdict::Never,
            _ => {}
        }
    }
    if may_open(ToClient) && opens_as_server(sample, keys) {
        return Verdict::Sure(ToClient);
    }
    if sample.opening.is_some() {
        return Verdict::Undecided;
    }
    // Little evidence does at the first captured byte, which is likely to start a packet.
    let is_first = !sample.is_continued && sample.seen <= OVERLAP_BYTES;
    match sample.direction_by_port(Uo::PORTS).or_else(|| direction_by_relay(sample, keys)) {
        Some(direction) if is_mid_game(sample, direction, Search::new(ENOUGH_BITS, is_first)) => {
            Verdict::Likely(direction)
        }
        None if sample.source_port.min(sample.destination_port) >= FIRST_FREE_PORT
            && !sample.is_continued
            && is_mid_game(sample, ToClient, Search::new(BITS_ON_ANY_PORT, false)) =>
        {
            Verdict::Sure(ToClient)
        }
        _ => Verdict::Undecided,
    }
}

fn opens_as_client(sample: &Sample<'_>, login_keys: Option<[u32; 2]>) -> Option<bool> {
    match unwrap(sample.bytes, ToServer)? {
        (Cow::Borrowed(_), _) if sample.seen >= OPENING_BYTES => Some(false),
        (stream, is_over) => opens(&stream, login_keys).or(is_over.then_some(false)),
    }
}

fn opens_as_server(sample: &Sample<'_>, keys: &RelayKeys) -> bool {
    let Some((stream, _)) =
        unwrap(sample.bytes, ToClient).filter(|_| sample.seen < limits::SEARCH_BYTES)
    else {
        return false;
    };
    if let Start::Packet(_) = key_exchange::start(&stream, ToClient) {
        return true;
    }
    // The cipher can be undone only from the first byte.
    let seeds = sample.opening.map(|_| keys.given_to(sample.hosts.map(|(_, client)| client)));
    matches!(
        server_start(&stream, &seeds.unwrap_or_default()),
        ServerStart::Login | ServerStart::Game(_)
    )
}

/// The game's bytes, without any WebSocket around them, and whether that can give no more. `None` if
/// it takes more bytes to tell.
fn unwrap(mut bytes: &[u8], direction: Direction) -> Option<(Cow<'_, [u8]>, bool)> {
    let http = HTTP_STARTS[direction.index()];
    let mut decoder = match bytes {
        _ if http.starts_with(bytes) => return None,
        _ if bytes.starts_with(http) => Decoder::new(),
        _ if websocket::is_game_frames(bytes, direction) => Decoder::after_upgrade(),
        _ => return Some((bytes.into(), false)),
    };
    let (mut stream, mut other_bytes) = (Vec::new(), 0);
    loop {
        match decoder.next_part(&mut bytes) {
            Ok(Some(Part::Data(data))) => stream.extend_from_slice(data),
            Ok(Some(Part::Control(_, payload))) => other_bytes += payload.len(),
            Ok(Some(Part::Upgrade(_))) => {}
            // Most other uses of WebSocket are text alone, and must not be waited on for good.
            Ok(None) => return Some((stream.into(), other_bytes > limits::TEXT_FRAME_BYTES)),
            Err(_) => return Some((stream.into(), true)),
        }
    }
}

fn direction_by_relay(sample: &Sample<'_>, keys: &RelayKeys) -> Option<Direction> {
    let (source, destination) = sample.hosts?;
    if keys.lead_to(source, SocketAddr::new(destination, sample.destination_port)) {
        return Some(ToServer);
    }
    keys.lead_to(destination, SocketAddr::new(source, sample.source_port)).then_some(ToClient)
}

fn is_mid_game(sample: &Sample<'_>, direction: Direction, mut search: Search) -> bool {
    let from = sample.seen.min(sample.bytes.len()).saturating_sub(OVERLAP_BYTES);

    let Some((stream, _)) = unwrap(&sample.bytes[from..], direction) else { return false };

    let coding = if direction == ToServer { Coding::Plain } else { Coding::Compressed };
    search.push(&stream, coding, direction);
    search.find(KnownVersion::Unknown, direction, false).is_some()
}
