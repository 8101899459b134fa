//! What a proxy puts in front of a game's TCP streams: a PROXY header, a SOCKS5 handshake, or both.

mod proxy;
mod socks;

use gamewire_capture::{FlowInfo, Side};

pub(super) use self::socks::{HANDSHAKE_BYTES, is_login};
use super::backlog::{Arrival, Backlog};

/// Holds a connection's first traffic back until it is known where the game's bytes begin.
///
/// A game's first bytes may start as a carrier's do, so none is dropped before that is certain.
#[derive(Debug, Default)]
pub(super) struct Carrier {
    backlog: Backlog,
    /// Whether the server's first bytes were let through, since it spoke before the client.
    has_server_spoken: bool,
}

/// What is in front of the game.
#[derive(Debug)]
pub(super) enum Preamble {
    /// So many bytes of each side, which may be none. With SOCKS, the connection as it would be
    /// without the proxy.
    Known { lengths: [usize; 2], direct: Option<FlowInfo> },
    /// A SOCKS5 handshake whose end cannot be found. It may hold a password.
    Broken,
}

/// The start of one side's stream.
#[derive(Clone, Copy)]
struct Start<'a> {
    bytes: &'a [u8],
    /// Whether no more of it will come.
    is_over: bool,
}

/// Why bytes are not a whole header or handshake.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mismatch {
    TooShort,
    Other,
}

impl Carrier {
    /// Holds `arrival` back, or returns false if it need not wait.
    pub(super) fn hold(&mut self, arrival: Arrival<'_>) -> bool {
        if arrival.from == Side::Second && self.backlog.len() == 0 {
            self.has_server_spoken = true;
            return false;
        }
        self.backlog.push(arrival);
        true
    }

    /// `None` if it takes more traffic to tell, which is never so at the flow's end.
    pub(super) fn preamble(&self, info: &FlowInfo, is_ending: bool) -> Option<Preamble> {
        let is_ending = is_ending || self.backlog.is_full(info);
        let [client, mut server] = [Side::First, Side::Second].map(|side| {
            let (bytes, has_lost) = self.backlog.start(side);
            Start { bytes, is_over: has_lost || is_ending }
        });
        if self.has_server_spoken {
            server = Start { bytes: &[], is_over: true };
        }
        let header = match proxy::header_length(client.bytes) {
            Ok(length) => length,
            Err(Mismatch::TooShort) if !client.is_over => return None,
            Err(_) => 0,
        };
        let client = Start { bytes: &client.bytes[header..], ..client };
        let mut preamble = socks::preamble(info, client, server)?;
        if let Preamble::Known { lengths: [of_client, _], .. } = &mut preamble {
            *of_client += header;
        }
        Some(preamble)
    }

    /// What has been held back, without the first `lengths` bytes of each side.
    pub(super) fn after(&self, lengths: [usize; 2]) -> impl Iterator<Item = Arrival<'_>> {
        self.backlog.replay_after(lengths)
    }

    pub(super) fn held_bytes(&self) -> usize {
        size_of::<Self>() + self.backlog.held_bytes()
    }
}

/// Takes `count` bytes off the front of `rest`.
fn take<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8], Mismatch> {
    rest.split_off(..count).ok_or(Mismatch::TooShort)
}

fn take_array<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], Mismatch> {
    take(rest, N)?.try_into().map_err(|_| Mismatch::TooShort)
}

/// Takes `expected` off the front of `rest`. One wrong byte is enough to tell.
fn expect(rest: &mut &[u8], expected: &[u8]) -> Result<(), Mismatch> {
    if rest.iter().zip(expected).any(|(byte, expected)| byte != expected) {
        return Err(Mismatch::Other);
    }
    take(rest, expected.len()).map(drop)
}
