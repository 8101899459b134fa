//! From a capture's events to findings, each with its place.

use std::net::SocketAddr;
use std::time::Duration;

use gamewire_capture::{Closing, FlowInfo, Side, Stamp};
use gamewire_core::protocol::Item;
use gamewire_core::{Direction, Event};

use super::backlog::{Arrival, Traffic};
use super::{Dissector, Interest, Listener};
use crate::engine::{Follower, Outlet};
use crate::{Finding, Game, Origin};

/// A flow that is read as a game's.
pub(super) struct Followed {
    pub(super) game: &'static Game,
    pub(super) server: Side,
    pub(super) follower: Box<dyn Follower>,
}

impl Followed {
    pub(super) fn direction(&self, from: Side) -> Direction {
        if from == self.server { Direction::ToClient } else { Direction::ToServer }
    }
}

pub(super) struct Reporter<'a> {
    pub(super) dissector: &'a Dissector,
    pub(super) listener: &'a mut dyn Listener,
    pub(super) first_time: Option<Duration>,
}

impl Reporter<'_> {
    pub(super) fn deliver(
        &mut self,
        info: &FlowInfo,
        followed: &mut Followed,
        arrival: Arrival<'_>,
    ) {
        let direction = followed.direction(arrival.from);
        self.with_outlet(info, followed, arrival.at, direction, |follower, outlet| {
            match arrival.traffic {
                Traffic::Data(bytes) => follower.read(bytes, outlet),
                Traffic::Loss(loss) => {
                    (outlet.sink)(Event::warning(direction, &loss.to_string(), loss.captured));
                    follower.skip(loss.missing, outlet);
                }
            }
        });
    }

    /// Reports what a flow still holds at its end.
    pub(super) fn finish(
        &mut self,
        info: &FlowInfo,
        followed: &mut Followed,
        at: Stamp,
        why: Closing,
    ) {
        if let Closing::Evicted(_) = why {
            self.flow_warning(info, followed, at, &why.to_string());
        }
        for direction in Direction::BOTH {
            self.with_outlet(info, followed, at, direction, |it, outlet| it.finish(outlet));
        }
    }

    pub(super) fn flow_warning(
        &mut self,
        info: &FlowInfo,
        followed: &mut Followed,
        at: Stamp,
        reason: &str,
    ) {
        self.with_outlet(info, followed, at, Direction::ToServer, |_, outlet| {
            (outlet.sink)(Event::warning(outlet.direction, reason, &[]));
        });
    }

    /// Reports a warning that is of no game.
    pub(super) fn capture_warning(
        &mut self,
        at: Stamp,
        endpoints: Option<(SocketAddr, SocketAddr)>,
        reason: &str,
    ) {
        let origin = Origin { endpoints, ..self.origin(at) };
        self.listener.finding(&Finding::capture_warning(origin, reason, self.dissector.edition));
    }

    fn origin(&self, at: Stamp) -> Origin {
        let elapsed = at.time.saturating_sub(self.first_time.unwrap_or(at.time));
        Origin { frame: at.frame, time: at.time, elapsed, endpoints: None, is_timed: true }
    }

    /// Lends `work` an outlet whose events become findings of this flow.
    fn with_outlet(
        &mut self,
        info: &FlowInfo,
        Followed { game, server, follower }: &mut Followed,
        at: Stamp,
        direction: Direction,
        work: impl FnOnce(&mut dyn Follower, Outlet<'_>),
    ) {
        let [client, server] = [server.other(), *server].map(|side| info.endpoints[side.index()]);
        let ends = |way: Direction| {
            if way == Direction::ToServer { (client, server) } else { (server, client) }
        };
        let origin = Origin { endpoints: Some(ends(direction)), ..self.origin(at) };
        let Dissector { traced, edition, ref layouts, .. } = *self.dissector;
        let (traced, traces_values) = match self.listener.interest(game, &origin) {
            Interest::All => (traced, true),
            Interest::Spans => (traced, false),
            Interest::Untraced => (false, false),
            // A flow that is wanted may need a key that this one hands out.
            Interest::NotThisFlow if game.informs_later_flows => (false, false),
            Interest::NotThisFlow | Interest::NotThisGame => return,
        };
        let sink = &mut |event: Event<'_, dyn Item>| {
            let origin = Origin { endpoints: Some(ends(event.direction)), ..origin };
            self.listener.finding(&Finding { edition, ..Finding::new(Some(origin), game, event) });
        };
        let overlay = layouts.of(game);
        work(&mut **follower, Outlet { direction, traced, traces_values, edition, overlay, sink });
    }
}
