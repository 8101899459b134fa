//! Puts fragmented IP datagrams together.

use std::ops::Range;
use std::time::Duration;

use etherparse::IpNumber;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use crate::limits::{FRAGMENT_TIMEOUT, PARTIAL_DATAGRAMS};
use crate::packet::ip::{Fragment, IpPacket};
use crate::packet::{Hosts, Payload, Skip};
use crate::{Handler, LossCause, Stamp, Warning};

const MAX_DATAGRAM_BYTES: usize = u16::MAX as usize;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    hosts: Hosts,
    id: u32,
    protocol: IpNumber,
}

/// A datagram, as far as its fragments have come.
pub(crate) struct Assembly {
    first: Stamp,
    started: Duration,
    bytes: Vec<u8>,
    /// What the fragments cover, captured or not: sorted, and with space between.
    covered: Vec<Range<usize>>,
    /// Known from the last fragment.
    length: Option<usize>,
    /// The first byte that its fragment lacks, and why.
    cut: Option<(usize, LossCause)>,
}

impl Assembly {
    fn new(first: Stamp, started: Duration) -> Self {
        Self { first, started, bytes: Vec::new(), covered: Vec::new(), length: None, cut: None }
    }

    /// The finished datagram.
    pub(crate) fn payload(&self) -> Payload<'_> {
        let (end, cause) = self.cut.unwrap_or((self.bytes.len(), LossCause::ShortPacket));
        Payload { captured: &self.bytes[..end], missing: (self.bytes.len() - end) as u32, cause }
    }

    /// Whether a fragment must be of another datagram, which has been given the same id.
    fn contradicts(&self, place: &Range<usize>, is_last: bool, captured: &[u8]) -> bool {
        let length_differs = match self.length {
            Some(length) => place.end > length || is_last && place.end < length,
            None => is_last && place.end < self.bytes.len(),
        };
        let comparable = self.payload().captured.len().min(place.start + captured.len());
        length_differs
            || self.covered[self.touching(place)].iter().any(|known| {
                let (start, end) = (known.start.max(place.start), known.end.min(comparable));
                start < end && !captured[start - place.start..].starts_with(&self.bytes[start..end])
            })
    }

    /// The indices of the covered ranges that overlap or adjoin `place`.
    fn touching(&self, place: &Range<usize>) -> Range<usize> {
        self.covered.partition_point(|known| known.end < place.start)
            ..self.covered.partition_point(|known| known.start <= place.end)
    }

    fn add(&mut self, place: Range<usize>, is_last: bool, payload: Payload<'_>) {
        if self.bytes.len() < place.end {
            self.bytes.reserve_exact(place.end.next_power_of_two() - self.bytes.len());
            self.bytes.resize(place.end, 0);
        }
        let captured_end = place.start + payload.captured.len();
        self.bytes[place.start..captured_end].copy_from_slice(payload.captured);
        if payload.missing > 0 && self.cut.is_none_or(|(cut, _)| captured_end < cut) {
            self.cut = Some((captured_end, payload.cause));
        }
        if is_last {
            self.length = Some(place.end);
        }
        let touching = self.touching(&place);
        let merged = self.covered[touching.clone()]
            .iter()
            .fold(place, |all, known| all.start.min(known.start)..all.end.max(known.end));
        self.covered.splice(touching, [merged]);
    }

    fn is_complete(&self) -> bool {
        self.length.is_some_and(|length| self.covered.first() == Some(&(0..length)))
    }

    fn give_up(&self, key: &Key, cause: LossCause, handler: &mut impl Handler) {
        let [source, destination] = key.hosts.addresses();
        let captured = self.covered.iter().map(Range::len).sum();
        let warning =
            Warning::IncompleteDatagram { source, destination, id: key.id, captured, cause };
        handler.warning(self.first, &warning);
    }
}

/// The datagrams that wait for fragments, oldest first.
#[derive(Default)]
pub(crate) struct Fragments {
    waiting: IndexMap<Key, Assembly, RandomState>,
}

impl Fragments {
    /// Returns the datagram that this fragment completes.
    pub(crate) fn add(
        &mut self,
        packet: &IpPacket<'_>,
        Fragment { offset, is_last }: Fragment,
        at: Stamp,
        now: Duration,
        handler: &mut impl Handler,
    ) -> Result<Option<Assembly>, Skip> {
        let place = offset.into()..packet.payload.length().saturating_add(offset.into());
        if place.end > MAX_DATAGRAM_BYTES {
            return Err(Skip::Malformed("IP fragment"));
        }
        let key =
            Key { hosts: packet.hosts, id: packet.id.unwrap_or(0), protocol: packet.protocol };
        if self.waiting.len() == PARTIAL_DATAGRAMS
            && !self.waiting.contains_key(&key)
            && let Some((key, oldest)) = self.waiting.shift_remove_index(0)
        {
            oldest.give_up(&key, LossCause::HoldLimit, handler);
        }
        let assembly = self.waiting.entry(key).or_insert_with(|| Assembly::new(at, now));
        if assembly.contradicts(&place, is_last, packet.payload.captured) {
            assembly.give_up(&key, LossCause::NotCaptured, handler);
            *assembly = Assembly::new(at, now);
        }
        assembly.add(place, is_last, packet.payload);
        Ok(if assembly.is_complete() { self.waiting.shift_remove(&key) } else { None })
    }

    /// Gives up the datagrams that have waited too long.
    pub(crate) fn sweep(&mut self, now: Duration, handler: &mut impl Handler) {
        self.waiting.retain(|key, assembly| {
            let expired = now.saturating_sub(assembly.started) > FRAGMENT_TIMEOUT;
            if expired {
                assembly.give_up(key, LossCause::NotCaptured, handler);
            }
            !expired
        });
    }

    pub(crate) fn finish(self, handler: &mut impl Handler) {
        for (key, assembly) in &self.waiting {
            assembly.give_up(key, LossCause::NotCaptured, handler);
        }
    }
}
