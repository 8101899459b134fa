//! The connections that logs tell of: from an entry to findings, each with its place.

use std::cell::RefCell;
use std::ptr;

use gamewire_core::protocol::{Item, LogEntry, LogSyntax};
use gamewire_core::{Direction, Event};

use super::Format;
use super::clock::Clock;
use crate::dissect::{Dissector, Listener};
use crate::engine::{LogFollower, Outlet};
use crate::limits::LOG_PEERS;
use crate::{Finding, GAMES};

/// Where an entry stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) format: &'static Format,
    pub(super) frame: u64,
    pub(super) direction: Direction,
}

struct Peer<'a> {
    name: Vec<u8>,
    follower: Box<dyn LogFollower + 'a>,
    latest: Place,
}

/// It outlives one input, since a log may go on in the next.
pub(in crate::dissect) struct Peers<'a> {
    dissector: &'a Dissector,
    /// The one with the latest entry is last.
    peers: Vec<Peer<'a>>,
    clock: RefCell<Clock>,
    /// The format that has set the clock. The times of another are not comparable.
    timed_format: Option<&'static Format>,
}

impl<'a> Peers<'a> {
    pub(in crate::dissect) fn new(dissector: &'a Dissector) -> Self {
        Self { dissector, peers: Vec::new(), clock: RefCell::default(), timed_format: None }
    }

    pub(super) fn clock_of(&mut self, format: &'static Format) -> &mut Clock {
        if !self.timed_format.replace(format).is_some_and(|before| ptr::eq(before, format)) {
            self.clock.take();
        }
        self.clock.get_mut()
    }

    /// Reports an entry of the connection with this name.
    pub(super) fn read(
        &mut self,
        place: Place,
        name: &[u8],
        entry: LogEntry<'_>,
        listener: &mut dyn Listener,
    ) {
        let Place { format, .. } = place;
        self.clock_of(format);
        // Most names are empty, which `==` would hand to a `memcmp` that is slow on those.
        let known = self
            .peers
            .iter()
            .rposition(|peer| ptr::eq(peer.latest.format, format) && peer.name.iter().eq(name));
        let mut peer = match known {
            Some(index) => Peer { latest: place, ..self.peers.remove(index) },
            None => Peer {
                name: name.to_vec(),
                follower: self.dissector.engines[format.game].follow_log(format.index),
                latest: place,
            },
        };
        self.with_outlet(place, listener, |outlet| {
            peer.follower.read(entry, &mut |time| self.clock.borrow_mut().set(time), outlet);
        });
        self.peers.push(peer);
        if self.peers.len() > LOG_PEERS {
            let oldest = self.peers.remove(0);
            self.end(oldest, listener);
        }
    }

    pub(super) fn warn(
        &self,
        place: Place,
        reason: &str,
        data: &[u8],
        listener: &mut dyn Listener,
    ) {
        self.with_outlet(place, listener, |outlet| {
            (outlet.sink)(Event::warning(place.direction, reason, data))
        });
    }

    /// Reports a warning that has no game and no direction.
    pub(super) fn warn_of_log(
        &self,
        frame: u64,
        reason: &str,
        data: &[u8],
        listener: &mut dyn Listener,
    ) {
        let warning = Finding::capture_warning(
            self.clock.borrow().origin(frame),
            reason,
            self.dissector.edition,
        );
        listener.finding(&Finding { data, ..warning });
    }

    /// Reports what the connections still hold.
    pub(in crate::dissect) fn finish(mut self, listener: &mut dyn Listener) {
        for peer in std::mem::take(&mut self.peers) {
            self.end(peer, listener);
        }
    }

    fn end(&self, mut peer: Peer<'_>, listener: &mut dyn Listener) {
        for direction in Direction::BOTH {
            self.with_outlet(Place { direction, ..peer.latest }, listener, |outlet| {
                peer.follower.finish(outlet)
            });
        }
    }

    fn with_outlet(
        &self,
        Place { format, frame, direction }: Place,
        listener: &mut dyn Listener,
        work: impl FnOnce(Outlet<'_>),
    ) {
        let &Dissector { traced, edition, .. } = self.dissector;
        let sink = &mut |event: Event<'_, dyn Item>| {
            let mut origin = self.clock.borrow().origin(frame);
            // Scripts may count on a time in every record of such a log, even a malformed first line's.
            origin.is_timed |= matches!(format.syntax, LogSyntax::Lines { .. });
            listener.finding(&Finding {
                edition,
                ..Finding::new(Some(origin), &GAMES[format.game], event)
            });
        };
        let overlay = self.dissector.layouts.of(&GAMES[format.game]);
        work(Outlet { direction, traced, traces_values: true, edition, overlay, sink });
    }
}
