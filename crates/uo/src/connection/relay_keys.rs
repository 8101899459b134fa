use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::layers::known_version::KnownVersion;
use crate::limits;

/// The keys that login servers have handed out, each with what was known of its client's version.
/// Clones share them.
///
/// A key stays after its use, since a server may hand the same one to many clients.
#[derive(Clone, Debug, Default)]
pub(crate) struct RelayKeys(Arc<Mutex<Keys>>);

#[derive(Debug, Default)]
struct Keys {
    versions: HashMap<u32, KnownVersion>,
    oldest_first: VecDeque<u32>,
}

impl RelayKeys {
    pub(crate) fn insert(&self, key: u32, version: KnownVersion) {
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

    fn lock(&self) -> MutexGuard<'_, Keys> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
