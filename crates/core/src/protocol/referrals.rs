//! What login servers tell clients about the server that they are to go to next.

use std::collections::VecDeque;
use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many referrals are remembered, over all clients.
const REMEMBERED: usize = 1024;

/// How many of one client's keys are worth trying. Several players may share an address.
const KEYS_TRIED: usize = 8;

/// One relay or hand-off.
#[derive(Clone, Copy)]
struct Referral<K> {
    client: Option<IpAddr>,
    server: SocketAddr,
    key: K,
}

/// The latest referrals that a protocol's connections have read. Clones share them.
#[derive(Clone)]
pub struct Referrals<K>(Arc<Mutex<VecDeque<Referral<K>>>>);

impl<K: Copy> Referrals<K> {
    /// Remembers that `client` was sent to `server` with `key`.
    pub fn add(&self, client: Option<IpAddr>, server: SocketAddr, key: K) {
        let mut newest_first = self.lock();
        newest_first.truncate(REMEMBERED - 1);
        newest_first.push_front(Referral { client, server, key });
    }

    /// The keys that `client` was given lately, the newest first.
    pub fn keys_of(&self, client: Option<IpAddr>) -> Vec<K> {
        let all = self.lock();
        all.iter().filter(|it| it.client == client).map(|it| it.key).take(KEYS_TRIED).collect()
    }

    /// Whether a client was sent to `server`. Behind NAT a capture shows another address than the one
    /// that was sent, so for that very client the port is enough.
    pub fn leads_to(&self, client: IpAddr, server: SocketAddr) -> bool {
        let is_same_port = |it: &Referral<K>| it.server.port() == server.port();
        let is_target =
            |it: &Referral<K>| it.server.ip() == server.ip() || it.client == Some(client);
        self.lock().iter().any(|it| is_same_port(it) && is_target(it))
    }

    fn lock(&self) -> MutexGuard<'_, VecDeque<Referral<K>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K> Default for Referrals<K> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

// Shows no key.
impl<K> fmt::Debug for Referrals<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Referrals").finish_non_exhaustive()
    }
}
