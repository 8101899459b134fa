//! The number that a client has to echo before a server keeps anything for it.

use std::net::SocketAddr;
use std::time::Instant;

use super::AddressKey;

/// What a client combines the cookie with.
pub(super) const GAME_MASK: u16 = 0x6969;
/// What one with the open.mp mod does.
const OMP_MASK: u16 = 0x6d70;
/// A cookie is good for the rest of its epoch, and all of the next.
const EPOCH_SECONDS: u64 = 30;

#[derive(Debug)]
pub(super) struct Cookies {
    key: AddressKey,
    start: Option<Instant>,
}

impl Cookies {
    pub(super) fn new(key: AddressKey) -> Self {
        Self { key, start: None }
    }

    /// Checks a client's answer.
    ///
    /// # Errors
    ///
    /// The cookie to send it, if the answer is wrong.
    pub(super) fn check(&mut self, now: Instant, from: SocketAddr, answer: u16) -> Result<(), u16> {
        let epoch = now.duration_since(*self.start.get_or_insert(now)).as_secs() / EPOCH_SECONDS;
        let cookies = [epoch, epoch.wrapping_sub(1)]
            .map(|epoch| self.key.derive(("cookie", from, epoch)) as u16);
        let is_right = cookies.iter().any(|cookie| matches!(cookie ^ answer, GAME_MASK | OMP_MASK));
        if is_right { Ok(()) } else { Err(cookies[0]) }
    }
}
