use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gamewire_core::__private::{Referrals, Secret};

use crate::layers::known_version::KnownVersion;
use crate::limits;
use crate::packet::ServerRelay;

/// The keys that login servers have handed out, each with what was known of its client's version.
/// Clones share them.
///
/// A key stays after its use, since a server may hand the same one to many clients. Only the latest
/// [`RELAY_KEYS`](limits::RELAY_KEYS) are kept. Whether a key lets a client in is for the application to
/// check.
#[derive(Clone, Debug, Default)]
pub struct RelayKeys {
    keys: Secret<Arc<Mutex<Keys>>>,
    latest: Referrals<u32>,
}

#[derive(Default)]
struct Keys {
    versions: HashMap<u32, KnownVersion>,
    oldest_first: VecDeque<u32>,
}

impl RelayKeys {
    pub(crate) fn insert(
        &self,
        relay: &ServerRelay,
        client: Option<IpAddr>,
        version: KnownVersion,
    ) {
        let &ServerRelay { address, port, key, .. } = relay;
        self.latest.add(client, (address, port).into(), key);
        let mut keys = self.lock();
        if keys.versions.insert(key, version).is_some() {
            return;
        }
        if keys.oldest_first.len() == limits::RELAY_KEYS
            && let Some(oldest) = keys.oldest_first.pop_front()
        {
            keys.versions.remove(&oldest);
        }
        keys.oldest_first.push_back(key);
    }

    pub(crate) fn get(&self, key: u32) -> Option<KnownVersion> {
        self.lock().versions.get(&key).copied()
    }

    /// The keys that `client` was given lately, the newest first.
    pub(crate) fn given_to(&self, client: Option<IpAddr>) -> Vec<u32> {
        self.latest.keys_of(client)
    }

    pub(crate) fn lead_to(&self, client: IpAddr, server: SocketAddr) -> bool {
        self.latest.leads_to(client, server)
    }

    fn lock(&self) -> MutexGuard<'_, Keys> {
        self.keys.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
