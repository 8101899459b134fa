//! The network between the two ends, and what must hold of them.

use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use gamewire::Direction;
use gamewire::gamewire_core::protocol::Transport;

use super::Played;
use super::party::{CLIENT, Heard, Party, SERVER};
use super::script::{Forgery, Side, Step};

/// How many times its bound on memory one input may make an end move.
const WORK_FACTOR: i64 = 4;
/// What a datagram or a note costs besides its bytes.
const HANDLING_BYTES: usize = 512;
/// Longer than any time-out.
const FOR_GOOD: Duration = Duration::from_mins(10);

pub struct World {
    seats: [Seat; 2],
    now: Instant,
    is_stream: bool,
    /// Whether bytes have come in a peer's name that the peer did not send.
    is_tampered: bool,
    work_bytes: usize,
    most_work_bytes: usize,
}

struct Seat {
    party: Box<dyn Party>,
    in_flight: VecDeque<Vec<u8>>,
    /// All that was ever sent to it.
    history: Vec<Vec<u8>>,
    awaited_notes: VecDeque<Vec<u8>>,
    is_neglected: bool,
    is_connected: bool,
    is_closed: bool,
}

impl Side {
    fn address(self) -> SocketAddr {
        [SERVER, CLIENT][self as usize]
    }
}

impl World {
    pub fn new<P: Played>(variant: u8) -> Self {
        let now = Instant::now();
        let seats = P::parties(now, variant).map(|party| Seat {
            party,
            in_flight: VecDeque::new(),
            history: Vec::new(),
            awaited_notes: VecDeque::new(),
            is_neglected: false,
            is_connected: false,
            is_closed: false,
        });
        let is_stream = P::TRANSPORT == Transport::Tcp;
        let most_work_bytes = (WORK_FACTOR * P::MEMORY_BYTES[0].max(P::MEMORY_BYTES[1])) as usize;
        let mut world =
            Self { seats, now, is_stream, is_tampered: false, work_bytes: 0, most_work_bytes };
        world.run_both();
        world
    }

    pub fn has_work_left(&self) -> bool {
        self.work_bytes < self.most_work_bytes
    }

    /// An end holds what dropping it frees.
    pub fn weigh<P: Played>(self) {
        for (seat, bound) in self.seats.into_iter().zip(P::MEMORY_BYTES) {
            let bound = bound + if seat.is_neglected { P::EVENT_BYTES } else { 0 };
            let held = -allocation_counter::measure(|| drop(seat.party)).bytes_current;
            assert!(held <= bound, "an end holds {held} bytes");
        }
    }

    pub fn connect(&mut self) {
        self.exchange(12);
        assert!(self.seats.iter().all(|seat| seat.is_connected), "the handshake is stuck");
    }

    pub fn take<P: Played>(&mut self, step: &Step<'_>) {
        match *step {
            Step::Exchange { rounds } => self.exchange(rounds % 16),
            Step::Deliver { to, which } => {
                if let Some(bytes) = self.take_in_flight(to, which) {
                    self.deliver(to, to.other().address(), &bytes);
                }
            }
            Step::Lose { to, .. } if self.is_stream => self.seat(to).party.receive_end(),
            Step::Lose { to, which } => drop(self.take_in_flight(to, which)),
            Step::Replay { to, which } => {
                self.is_tampered |= self.is_stream;
                let bytes = self.recall(to, which);
                self.deliver(to, to.other().address(), &bytes);
            }
            Step::Wait { milliseconds } => self.now += Duration::from_millis(milliseconds.into()),
            Step::Send { from, length, count } => (0..count).for_each(|_| self.send(from, length)),
            Step::Close(side) => self.seat(side).party.close(),
            Step::Neglect(side, is_neglected) => self.seat(side).is_neglected = is_neglected,
            Step::Forge(ref forgery) => self.forge::<P>(forgery),
        }
        self.run_both();
    }

    /// On a sound network all notes arrive, unless the connection ends. On none, it ends.
    pub fn settle(&mut self) {
        self.seats.iter_mut().for_each(|seat| seat.is_neglected = false);
        let is_settled = |world: &Self| {
            world.is_tampered
                || world.seats.iter().any(|seat| seat.is_closed)
                || world.seats.iter().all(|seat| seat.awaited_notes.is_empty())
        };
        let end = self.now + FOR_GOOD;
        while !is_settled(self) {
            assert!(self.now < end, "a note never arrives");
            self.exchange(1);
            if self.seats.iter().all(|seat| seat.in_flight.is_empty()) {
                self.wait_for_timer(end);
            }
        }
        let end = self.now + FOR_GOOD;
        while self.now < end {
            self.wait_for_timer(end);
        }
        assert!(self.seats.iter().all(|seat| seat.is_closed || !seat.is_connected), "no time-out");
    }

    fn seat(&mut self, side: Side) -> &mut Seat {
        &mut self.seats[side as usize]
    }

    fn wait_for_timer(&mut self, end: Instant) {
        let timers = self.seats.iter().filter_map(|seat| seat.party.poll_timeout());
        self.now = timers.fold(end, Instant::min).max(self.now);
        self.run_both();
    }

    fn exchange(&mut self, rounds: u8) {
        for to in (0..rounds).flat_map(|_| Side::BOTH) {
            for bytes in std::mem::take(&mut self.seat(to).in_flight) {
                self.deliver(to, to.other().address(), &bytes);
            }
        }
    }

    fn take_in_flight(&mut self, to: Side, which: u8) -> Option<Vec<u8>> {
        let (is_stream, which) = (self.is_stream, usize::from(which));
        let in_flight = &mut self.seat(to).in_flight;
        if is_stream {
            let first = in_flight.front_mut()?;
            return Some(first.drain(..which.min(first.len())).collect());
        }
        in_flight.remove(which.checked_rem(in_flight.len())?)
    }

    /// Counts back from the newest.
    fn recall(&mut self, to: Side, which: u8) -> Vec<u8> {
        self.seat(to).history.iter().rev().cycle().nth(which.into()).cloned().unwrap_or_default()
    }

    fn send(&mut self, from: Side, length: u16) {
        if !self.has_work_left() {
            return;
        }
        // The count only grows, so no two notes are alike.
        let mut note = self.work_bytes.to_le_bytes().to_vec();
        note.resize(note.len() + usize::from(length), 0x5a);
        self.work_bytes += note.len() + HANDLING_BYTES;
        if self.seat(from).party.send(&note) {
            self.seat(from.other()).awaited_notes.push_back(note);
        }
    }

    fn forge<P: Played>(&mut self, forgery: &Forgery<'_>) {
        let (to, real) = (forgery.to, self.recall(forgery.to, forgery.which));
        let direction = [Direction::ToServer, Direction::ToClient][to as usize];
        let stranger = forgery.stranger.map(|host| (Ipv4Addr::new(10, 0, 0, host), 1).into());
        self.is_tampered |= stranger.is_none();
        for copy in 0..u16::from(forgery.copies_root).pow(2).max(1) {
            if !self.has_work_left() {
                break;
            }
            let edit = |bytes: &mut Vec<u8>| forgery.edit(copy, bytes);
            let sealed = forgery.is_sealed.then(|| P::reseal(direction, &real, edit)).flatten();
            let bytes = sealed.unwrap_or_else(|| {
                let mut bytes = real.clone();
                edit(&mut bytes);
                bytes
            });
            self.deliver(to, stranger.unwrap_or(to.other().address()), &bytes);
        }
    }

    fn deliver(&mut self, to: Side, from: SocketAddr, bytes: &[u8]) {
        self.work_bytes += bytes.len() + HANDLING_BYTES;
        let now = self.now;
        self.seat(to).party.receive(now, from, bytes);
        self.run(to);
    }

    fn run_both(&mut self) {
        Side::BOTH.into_iter().for_each(|side| self.run(side));
    }

    /// Goes round an end's loop, as a driver does, until it has nothing more to tell or to send.
    fn run(&mut self, side: Side) {
        let now = self.now;
        loop {
            self.take_events(side);
            self.transmit(side);
            if !self.take_events(side) {
                break;
            }
        }
        let seat = self.seat(side);
        let is_due = seat.party.poll_timeout().is_some_and(|at| at <= now);
        assert!(seat.is_neglected || !is_due, "a driver would spin");
    }

    /// Tells whether there were any.
    fn take_events(&mut self, side: Side) -> bool {
        let (seat, mut has_any) = (&mut self.seats[side as usize], false);
        while let Some(heard) = (!seat.is_neglected).then(|| seat.party.next_event()).flatten() {
            has_any = true;
            // A server goes on to report strangers.
            let is_allowed = !seat.is_closed || (side == Side::Server && !self.is_stream);
            assert!(is_allowed, "an event follows `Closed`");
            match heard {
                Heard::Connected => seat.is_connected = true,
                Heard::Closed => seat.is_closed = true,
                Heard::Note(note) if !self.is_tampered => {
                    assert!(seat.awaited_notes.pop_front() == Some(note), "a note is out of turn");
                }
                Heard::Note(_) | Heard::Other => {}
            }
        }
        has_any
    }

    fn transmit(&mut self, from: Side) {
        let now = self.now;
        while let Some((to, bytes)) = self.seat(from).party.poll_transmit(now) {
            self.work_bytes += bytes.len() + HANDLING_BYTES;
            if to == from.other().address() {
                let seat = self.seat(from.other());
                seat.history.push(bytes.clone());
                seat.in_flight.push_back(bytes);
            }
        }
    }
}
