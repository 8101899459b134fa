//! The name of a flow in the table.

use std::hash::{Hash, Hasher};

use crate::Transport;
use crate::packet::transport::Route;

/// The same for both directions of a flow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Key {
    /// From the lower endpoint to the higher.
    route: Route,
    transport: Transport,
}

impl Key {
    #[inline]
    pub(super) fn new(route: Route, transport: Transport) -> Self {
        Self { route: if ascends(route) { route } else { route.reversed() }, transport }
    }
}

/// Tells the two directions of a flow apart.
#[inline]
pub(super) fn ascends(route: Route) -> bool {
    (route.hosts.source, route.source_port) <= (route.hosts.destination, route.destination_port)
}

impl Hash for Key {
    /// Three wide writes are quicker than one for each field.
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Route { hosts, source_port, destination_port } = self.route;
        state.write_u128(hosts.source);
        state.write_u128(hosts.destination);
        state.write_u32(u32::from(source_port) << 16 | u32::from(destination_port));
    }
}
