//! The table of flows: finds each packet's flow, and keeps the whole within the limits.
//!
//! Flows leave in batches, at sweeps and evictions, so a packet pays for no ordering of them.

mod flow;
mod key;

use std::cmp::Reverse;
use std::time::Duration;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use self::flow::Flow;
use self::key::Key;

use crate::limits::{HELD_BYTES, RESTING_FLOWS, TRACKED_FLOWS};
use crate::packet::transport::{Datagram, Segment};
use crate::{Closing, Handler, Limit, Stamp, Transport};

pub(crate) struct Flows<S> {
    /// In order of arrival, so that the order of closing does not depend on the hasher's seed.
    table: IndexMap<Key, Flow<S>, RandomState>,
    held_bytes: u64,
}

impl<S> Flows<S> {
    pub(crate) fn new() -> Self {
        Self { table: IndexMap::default(), held_bytes: 0 }
    }

    #[inline(always)]
    pub(crate) fn datagram(
        &mut self,
        datagram: &Datagram<'_>,
        at: Stamp,
        now: Duration,
        handler: &mut impl Handler<Flow = S>,
    ) {
        let key = Key::new(datagram.route, Transport::Udp);
        let index = self.table.get_index_of(&key).unwrap_or_else(|| {
            self.make_room(handler);
            self.table.insert_full(key, Flow::open_udp(datagram.route, at, handler)).0
        });
        self.table[index].touch(at, now);
        self.table[index].datagram(datagram, handler);
        self.recount(index, handler);
    }

    #[inline(always)]
    pub(crate) fn segment(
        &mut self,
        segment: &Segment<'_>,
        at: Stamp,
        now: Duration,
        handler: &mut impl Handler<Flow = S>,
    ) {
        let key = Key::new(segment.route, Transport::Tcp);
        let index = match self.table.get_index_of(&key) {
            Some(index) => {
                let flow = &mut self.table[index];
                if flow.is_replaced_by(segment, at) {
                    flow.close(Closing::Finished, handler);
                    self.held_bytes -= flow.held_bytes as u64;
                    *flow = Flow::open_tcp(segment, at, handler);
                }
                index
            }
            None if segment.can_open_flow() => {
                self.make_room(handler);
                self.table.insert_full(key, Flow::open_tcp(segment, at, handler)).0
            }
            None => return,
        };
        self.table[index].touch(at, now);
        self.table[index].segment(segment, handler);
        self.recount(index, handler);
    }

    /// Drops finished and idle flows.
    pub(crate) fn sweep(&mut self, now: Duration, handler: &mut impl Handler<Flow = S>) {
        let mut resting = 0;
        self.table.retain(|_, flow| {
            let keep = flow.is_resting() || {
                let keep = flow.sweep(now, handler);
                flow.recount(&mut self.held_bytes, handler);
                keep
            };
            resting += usize::from(flow.is_resting());
            keep
        });
        if resting > RESTING_FLOWS {
            let mut indices: Vec<usize> =
                (0..self.table.len()).filter(|&index| self.table[index].is_resting()).collect();
            let (oldest, ..) = indices
                .select_nth_unstable_by_key(resting - RESTING_FLOWS, |&index| {
                    self.table[index].worth(handler)
                });
            self.close_all(oldest, Closing::Idle, handler);
        }
    }

    pub(crate) fn finish(mut self, handler: &mut impl Handler<Flow = S>) {
        for flow in self.table.values_mut() {
            flow.close(Closing::EndOfCapture, handler);
        }
    }

    #[inline]
    fn recount(&mut self, index: usize, handler: &mut impl Handler<Flow = S>) {
        self.table[index].recount(&mut self.held_bytes, handler);
        if self.held_bytes > HELD_BYTES as u64 {
            self.evict_largest(handler);
        }
    }

    fn make_room(&mut self, handler: &mut impl Handler<Flow = S>) {
        if self.table.len() < TRACKED_FLOWS {
            return;
        }
        let mut indices: Vec<usize> = (0..self.table.len()).collect();
        let (least, ..) = indices.select_nth_unstable_by_key(TRACKED_FLOWS / 8, |&index| {
            self.table[index].worth(handler)
        });
        self.close_all(least, Closing::Evicted(Limit::Flows), handler);
    }

    #[cold]
    fn evict_largest(&mut self, handler: &mut impl Handler<Flow = S>) {
        let mut indices: Vec<usize> = (0..self.table.len()).collect();
        indices.sort_by_key(|&index| Reverse(self.table[index].held_bytes));
        let mut left = self.held_bytes;
        indices.retain(|&index| {
            let too_much = left > HELD_BYTES as u64 / 4 * 3;
            left -= self.table[index].held_bytes as u64;
            too_much
        });
        self.close_all(&mut indices, Closing::Evicted(Limit::HeldBytes), handler);
    }

    fn close_all(
        &mut self,
        indices: &mut [usize],
        why: Closing,
        handler: &mut impl Handler<Flow = S>,
    ) {
        indices.sort_unstable();
        let mut doomed = indices.iter().peekable();
        let mut index = 0;
        self.table.retain(|_, flow| {
            let keep = doomed.next_if_eq(&&index).is_none();
            index += 1;
            if !keep {
                flow.close(why, handler);
                self.held_bytes -= flow.held_bytes as u64;
            }
            keep
        });
    }
}
