use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Instant;

use slab::Slab;

use super::addresses::Addresses;
use super::strangers::host;
use super::{Strangers, earliest};
use crate::end::{Config, Endpoint, Peer};

/// What a server has to know of a game's `ServerEnd`.
pub trait PeerEnd: Endpoint {
    /// Whether the peer has yet to prove its address, or to be let in. It never becomes so again.
    fn is_half_open(&self) -> bool;

    /// Whether an event waits.
    fn has_event(&self) -> bool;

    /// What [`poll_timeout`](Endpoint::poll_timeout) gives while no event waits.
    fn next_timer(&self) -> Option<Instant>;

    /// Whether the connection is over: `Closed` is its last event, or was.
    fn is_closed(&self) -> bool;
}

/// Why a server takes no further connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRoom {
    /// It has [`Config::peers`] of them.
    Full,
    /// Too many are half-open, or the address has one. That passes, so the client may try again.
    Busy,
}

/// The connections of one socket: who has events, who may have a datagram, and whose timer is due.
#[derive(Debug)]
pub struct Peers<E: PeerEnd> {
    config: Config,
    slots: Slab<Slot<E>>,
    by_address: Addresses,
    half_open: Vec<Peer>,
    with_events: VecDeque<Peer>,
    to_poll: VecDeque<Peer>,
    /// No later than the first of the slots' deadlines. Most are put off before they come, so
    /// looking at all slots when this passes costs less than keeping them sorted.
    first_deadline: Option<Instant>,
    last_polled: Option<Instant>,
    admitted_count: u64,
    strangers: Strangers<E::Event>,
}

#[derive(Debug)]
struct Slot<E> {
    peer: Peer,
    end: E,
    deadline: Option<Instant>,
    is_in_half_open: bool,
    is_in_with_events: bool,
    is_in_to_poll: bool,
}

impl<E: PeerEnd> Peers<E> {
    /// A server with no connections.
    pub fn new(config: Config) -> Self {
        Self {
            strangers: Strangers::new(config.key),
            config,
            slots: Slab::new(),
            by_address: Addresses::default(),
            half_open: Vec::new(),
            with_events: VecDeque::new(),
            to_poll: VecDeque::new(),
            first_deadline: None,
            last_polled: None,
            admitted_count: 0,
        }
    }

    /// The server's settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The traffic with addresses that have no connection.
    pub fn strangers(&mut self) -> &mut Strangers<E::Event> {
        &mut self.strangers
    }

    /// The connection of this address.
    #[inline]
    pub fn find(&self, address: SocketAddr) -> Option<Peer> {
        self.slots.get(self.by_address.get(address)?).map(|slot| slot.peer)
    }

    /// Every connection.
    pub fn iter(&self) -> impl Iterator<Item = (Peer, &E)> {
        self.slots.iter().map(|(_, slot)| (slot.peer, &slot.end))
    }

    /// Whether it has all the connections that it may have.
    pub fn is_full(&self) -> bool {
        self.slots.len() >= self.config.peers
    }

    /// Adds the connection that `open` makes, given its index.
    ///
    /// # Errors
    ///
    /// If a limit of the [`Config`] is reached.
    pub fn admit(
        &mut self,
        address: SocketAddr,
        open: impl FnOnce(usize, &Config) -> E,
    ) -> Result<Peer, NoRoom> {
        if self.is_full() {
            return Err(NoRoom::Full);
        }
        let of_host = self.half_open.iter().filter(|peer| host(peer.address) == host(address));
        if self.half_open.len() >= self.config.half_open
            || of_host.count() >= self.config.half_open_per_host
            || self.find(address).is_some()
        {
            return Err(NoRoom::Busy);
        }
        self.admitted_count += 1;
        let index = self.slots.vacant_key();
        let peer = Peer { address, connection: Some((index, self.admitted_count)) };
        self.slots.insert(Slot {
            peer,
            end: open(index, &self.config),
            deadline: None,
            is_in_half_open: true,
            is_in_with_events: false,
            is_in_to_poll: false,
        });
        self.by_address.insert(address, index);
        self.half_open.push(peer);
        self.update(peer, |_| ());
        Ok(peer)
    }

    /// The end of a connection, until its last event is taken.
    pub fn get(&self, peer: Peer) -> Option<&E> {
        self.slots.get(peer.index()?).filter(|slot| slot.peer == peer).map(|slot| &slot.end)
    }

    /// Lets `change` at the end of a connection, and sees to what comes of it.
    #[inline]
    pub fn update<T>(&mut self, peer: Peer, change: impl FnOnce(&mut E) -> T) -> Option<T> {
        let slot = slot_of(&mut self.slots, peer)?;
        let result = change(&mut slot.end);
        slot.queue_to_poll(&mut self.to_poll);
        slot.queue_events(&mut self.with_events);
        if slot.is_in_half_open && !slot.end.is_half_open() {
            slot.is_in_half_open = false;
            self.half_open.retain(|other| *other != peer);
        }
        Some(result)
    }

    /// As [`Endpoint::next_event`]. A connection is forgotten with its last event.
    #[inline]
    pub fn next_event(&mut self) -> Option<(Peer, E::Event)> {
        while let Some(peer) = self.with_events.pop_front() {
            let Some(slot) = slot_of(&mut self.slots, peer) else { continue };
            let event = slot.end.next_event();
            slot.is_in_with_events = false;
            slot.queue_events(&mut self.with_events);
            if slot.end.is_closed() && !slot.is_in_with_events {
                self.forget(peer);
            }
            if let Some(event) = event {
                return Some((peer, event));
            }
        }
        self.strangers.next_event()
    }

    /// As [`Endpoint::poll_transmit`]. The connections take turns, a datagram each.
    #[inline]
    pub fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        self.last_polled = Some(now);
        self.strangers.advance(now);
        if self.first_deadline.is_some_and(|deadline| deadline <= now) {
            self.wake(now);
        }
        while let Some(peer) = self.to_poll.pop_front() {
            let Some(slot) = slot_of(&mut self.slots, peer) else { continue };
            let to = slot.end.poll_transmit(now, datagram);
            slot.queue_events(&mut self.with_events);
            if to.is_some() {
                self.to_poll.push_back(peer);
                return to;
            }
            slot.deadline = slot.end.next_timer();
            slot.is_in_to_poll = false;
            self.first_deadline = earliest([self.first_deadline, slot.deadline]);
        }
        self.strangers.poll_transmit(datagram)
    }

    /// As [`Endpoint::poll_timeout`].
    pub fn poll_timeout(&self) -> Option<Instant> {
        let has_event = !self.with_events.is_empty() || self.strangers.has_event();
        earliest([self.last_polled.filter(|_| has_event), self.first_deadline])
    }

    fn wake(&mut self, now: Instant) {
        self.first_deadline = None;
        for (_, slot) in &mut self.slots {
            if slot.deadline.take_if(|deadline| *deadline <= now).is_some() {
                slot.queue_to_poll(&mut self.to_poll);
            }
            self.first_deadline = earliest([self.first_deadline, slot.deadline]);
        }
    }

    fn forget(&mut self, peer: Peer) {
        if let Some(index) = peer.index() {
            self.slots.remove(index);
        }
        self.by_address.remove(peer.address);
        self.half_open.retain(|other| *other != peer);
        self.to_poll.retain(|other| *other != peer);
    }
}

#[inline]
fn slot_of<E>(slots: &mut Slab<Slot<E>>, peer: Peer) -> Option<&mut Slot<E>> {
    slots.get_mut(peer.index()?).filter(|slot| slot.peer.connection == peer.connection)
}

impl<E: PeerEnd> Slot<E> {
    #[inline]
    fn queue_to_poll(&mut self, to_poll: &mut VecDeque<Peer>) {
        if !std::mem::replace(&mut self.is_in_to_poll, true) {
            to_poll.push_back(self.peer);
        }
    }

    #[inline]
    fn queue_events(&mut self, with_events: &mut VecDeque<Peer>) {
        if self.end.has_event() && !std::mem::replace(&mut self.is_in_with_events, true) {
            with_events.push_back(self.peer);
        }
    }
}
