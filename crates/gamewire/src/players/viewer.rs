//! One connection, and what its ids mean.

use std::net::SocketAddr;
use std::time::Duration;

use foldhash::HashMap;
use gamewire_core::protocol::sightings::{Terrain, Who};

use super::track::{ConnectionId, Cursor};
use super::unit::UnitId;
use crate::{Game, Origin};

/// The game and the address of a server.
pub(super) type Server = (&'static str, Option<SocketAddr>);

/// What the roster keeps of a connection.
#[derive(Debug)]
pub(super) struct Viewer {
    pub(super) id: ConnectionId,
    pub(super) game: &'static Game,
    pub(super) terrain: &'static Terrain,
    /// The client and the server.
    pub(super) ends: Option<(SocketAddr, SocketAddr)>,
    pub(super) views: HashMap<Who, View>,
    /// The latest message.
    pub(super) origin: Origin,
    /// Whether that is wanted for more than its names.
    pub(super) is_wanted: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub(super) unit: UnitId,
    pub(super) cursor: Cursor,
}

impl Viewer {
    pub(super) fn server(&self) -> Server {
        (self.game.name, self.ends.map(|(_, server)| server))
    }

    pub(super) fn now(&self) -> u64 {
        nanoseconds(self.origin.time)
    }
}

pub(super) fn nanoseconds(time: Duration) -> u64 {
    time.as_nanos().try_into().unwrap_or(u64::MAX)
}
