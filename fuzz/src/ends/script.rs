//! What an input spells.

use arbitrary::Arbitrary;

#[derive(Arbitrary, Debug)]
pub struct Opening {
    /// Picks among the game's services, ciphers and carriers.
    pub variant: u8,
    /// Whether the handshake is over before the first step.
    pub is_connected: bool,
    /// Whether the network heals after the last step, and is then cut for good.
    pub settles: bool,
}

#[derive(Arbitrary, Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Server,
    Client,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Server, Self::Client];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Arbitrary, Debug)]
pub enum Step<'a> {
    /// Delivers what is in flight, and the answers to that.
    Exchange {
        rounds: u8,
    },
    /// Delivers one datagram of those in flight, or the first bytes of a stream.
    Deliver {
        to: Side,
        which: u8,
    },
    /// Drops one datagram, or ends a stream.
    Lose {
        to: Side,
        which: u8,
    },
    /// Delivers a datagram of the past again.
    Replay {
        to: Side,
        which: u8,
    },
    Wait {
        milliseconds: u16,
    },
    Send {
        from: Side,
        length: u16,
        count: u8,
    },
    Close(Side),
    /// Stops an application from taking events, or lets it go on.
    Neglect(Side, bool),
    Forge(Forgery<'a>),
}

/// An edit of what the other end has really sent, so that its keys and numbers are right.
#[derive(Arbitrary, Debug)]
pub struct Forgery<'a> {
    pub to: Side,
    pub which: u8,
    /// The host that it comes from, if not the peer's.
    pub stranger: Option<u8>,
    /// Whether the edit is made under the checksums and codings.
    pub is_sealed: bool,
    at: u8,
    removed: u8,
    padding: u16,
    /// Its square is the number of copies.
    pub copies_root: u8,
    /// The place of 16 bits that go up from copy to copy, and the step by which they do.
    counter: (u8, u16),
    bytes: &'a [u8],
}

impl Forgery<'_> {
    pub fn edit(&self, copy: u16, bytes: &mut Vec<u8>) {
        let start = usize::from(self.at).min(bytes.len());
        let end = (start + usize::from(self.removed)).min(bytes.len());
        bytes.splice(start..end, self.bytes.iter().copied());
        bytes.resize(bytes.len() + usize::from(self.padding % 2048), 0);
        let (at, step) = self.counter;
        if let Some(counter) = bytes.get_mut(at.into()..).and_then(<[u8]>::first_chunk_mut) {
            let count = u16::from_le_bytes(*counter).wrapping_add(copy.wrapping_mul(step));
            *counter = count.to_le_bytes();
        }
    }
}
