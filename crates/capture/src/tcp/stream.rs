//! One direction of a TCP connection, put in order.
//!
//! A *position* counts bytes from the stream's first. Sequence numbers are turned into positions
//! at the door, so nothing else has to think about wrapping.

use std::time::Duration;

use super::backlog::Backlog;
use crate::limits::{REORDER_WINDOW, STREAM_HELD_BYTES};
use crate::outlet::Outlet;
use crate::packet::Payload;
use crate::packet::transport::Segment;
use crate::{Handler, LossCause, Side};

/// A sequence number within this many bytes of the stream's position counts as the stream's own. It
/// is more than any ordinary path has in flight, yet a small part of all numbers.
const NEAR: u64 = 16 << 20;

pub(super) struct Stream {
    sender: Side,
    /// The sequence number of position 0.
    origin: u32,
    /// Everything before this has been delivered or reported lost.
    next: i64,
    backlog: Backlog,
    /// The peer's latest acknowledgement.
    acked: i64,
    /// How far the stream is known to go, from segments that carry none of it.
    sent: i64,
    /// An acknowledgement that passed a hole, and when it came.
    overtaken: Option<(i64, Duration)>,
    /// The end of the furthest delivered segment that was not captured whole, and why.
    cut: (i64, LossCause),
    fin: Option<i64>,
}

impl Stream {
    pub(super) fn new(sender: Side, origin: u32) -> Self {
        Self {
            sender,
            origin,
            next: 0,
            backlog: Backlog::default(),
            acked: 0,
            sent: 0,
            overtaken: None,
            cut: (0, LossCause::SnapLength),
            fin: None,
        }
    }

    /// Turns a 32-bit sequence number into the stream position nearest to `next`. It does not allow
    /// for the number that a FIN uses up.
    #[inline]
    fn unwrap(&self, sequence: u32) -> i64 {
        let next_sequence = self.origin.wrapping_add(self.next as u32);
        self.next + i64::from(sequence.wrapping_sub(next_sequence).cast_signed())
    }

    #[inline]
    fn position(&self, sequence: u32) -> i64 {
        let position = self.unwrap(sequence);
        position - i64::from(self.fin.is_some_and(|fin| position > fin))
    }

    pub(super) fn starts_at(&self, sequence: u32) -> bool {
        self.origin == sequence
    }

    #[inline]
    pub(super) fn is_near(&self, sequence: u32) -> bool {
        self.unwrap(sequence).abs_diff(self.next) <= NEAR
    }

    pub(super) fn has_delivered(&self, segment: &Segment<'_>) -> bool {
        let start = self.position(segment.sequence);
        start >= 0 && start + segment.payload.length() as i64 <= self.next
            || self.probes_fin(segment)
    }

    /// Whether `segment` is a keep-alive whose byte stands at the FIN's sequence number.
    #[inline]
    fn probes_fin(&self, segment: &Segment<'_>) -> bool {
        segment.payload.length() == 1 && self.fin == Some(self.unwrap(segment.sequence))
    }

    #[inline]
    pub(super) fn bytes_before_start(&self, segment: &Segment<'_>) -> usize {
        match (self.unwrap(segment.sequence), segment.payload.length()) {
            // A single byte just before the stream's start is a keep-alive, and no data.
            (0.., _) | (-1, 1) => 0,
            (start, length) => length.min(start.unsigned_abs() as usize),
        }
    }

    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.fin.is_some_and(|fin| self.next >= fin)
    }

    #[inline]
    pub(super) fn held_bytes(&self) -> usize {
        self.backlog.held_bytes()
    }

    #[inline]
    pub(super) fn acknowledge(&mut self, ack: u32) {
        self.acked = self.position(ack);
        self.note_sent(ack);
    }

    #[inline]
    fn note_sent(&mut self, sequence: u32) {
        if self.is_near(sequence) {
            self.sent = self.sent.max(self.position(sequence));
        }
    }

    #[inline]
    pub(super) fn accept<H: Handler>(&mut self, segment: &Segment<'_>, outlet: &mut Outlet<'_, H>) {
        let length = segment.payload.length() as i64;
        if length == 0 && !segment.fin || self.probes_fin(segment) {
            return self.note_sent(segment.sequence);
        }
        // Data where a FIN stood shows that the FIN was not real.
        let unwrapped = self.unwrap(segment.sequence);
        self.fin.take_if(|fin| (unwrapped..unwrapped + length).contains(fin));
        let start = self.position(segment.sequence);
        let end = start + length;
        if segment.fin && end >= self.next && self.fin.is_none_or(|fin| end < fin) {
            self.fin = Some(end);
        }

        if start <= self.next {
            self.deliver(start, segment.payload, outlet);
            self.drain(outlet);
        } else if outlet.is_wanted() {
            self.backlog.insert(start, segment.payload, length == 1 && end == self.acked);
            while self.held_bytes() > STREAM_HELD_BYTES {
                self.skip_hole(LossCause::HoldLimit, outlet);
            }
        } else {
            self.flush(LossCause::NotCaptured, outlet);
            self.next = self.next.max(start);
            self.deliver(start, segment.payload, outlet);
            self.drain(outlet);
        }
    }

    /// Hands over what is new in a payload that starts at or before `next`.
    #[inline]
    fn deliver<H: Handler>(
        &mut self,
        start: i64,
        payload: Payload<'_>,
        outlet: &mut Outlet<'_, H>,
    ) {
        let known = usize::try_from(self.next - start).unwrap_or(usize::MAX);
        if let Some(new @ [_, ..]) = payload.captured.get(known..) {
            self.next += new.len() as i64;
            outlet.data(self.sender, new);
        }
        let end = start + payload.length() as i64;
        if payload.missing > 0 && end > self.cut.0 {
            self.cut = (end, payload.cause);
        }
    }

    /// Delivers the backlog up to its first hole. What was cut off is not waited for.
    #[inline]
    fn drain<H: Handler>(&mut self, outlet: &mut Outlet<'_, H>) {
        loop {
            let (cut, cause) = self.cut;
            if let Some((start, held)) = self.backlog.pop_up_to(self.next) {
                self.deliver(start, held.payload(), outlet);
            } else if cut > self.next {
                let end = self.backlog.first().map_or(cut, |(start, _)| start.min(cut));
                self.lose(end, cause, outlet);
            } else {
                return;
            }
        }
    }

    fn lose<H: Handler>(&mut self, end: i64, cause: LossCause, outlet: &mut Outlet<'_, H>) {
        outlet.loss(self.sender, end.abs_diff(self.next), cause, &[]);
        self.next = end;
    }

    /// Stops waiting for the bytes before the backlog.
    fn skip_hole<H: Handler>(&mut self, cause: LossCause, outlet: &mut Outlet<'_, H>) {
        if let Some((start, held)) = self.backlog.first() {
            // A keep-alive's byte is garbage, so it counts as part of the hole.
            self.lose(start + i64::from(held.is_suspect), cause, outlet);
            self.drain(outlet);
        }
    }

    /// Gives up the holes that were acknowledged longer ago than reordering explains.
    #[inline]
    pub(super) fn expire_holes<H: Handler>(&mut self, now: Duration, outlet: &mut Outlet<'_, H>) {
        if let Some((acked, since)) = self.overtaken {
            while now.abs_diff(since) > REORDER_WINDOW && self.has_hole_before(acked) {
                self.skip_hole(LossCause::NotCaptured, outlet);
            }
            if self.has_hole_before(acked) {
                return;
            }
        }
        self.overtaken = self.has_hole_before(self.acked).then_some((self.acked, now));
    }

    #[inline]
    fn has_hole_before(&self, position: i64) -> bool {
        self.backlog.first().is_some_and(|(start, _)| start <= position)
    }

    /// Delivers all that is held, and reports all that is missing.
    pub(super) fn flush<H: Handler>(&mut self, cause: LossCause, outlet: &mut Outlet<'_, H>) {
        while self.backlog.first().is_some() {
            self.skip_hole(cause, outlet);
        }
        // A single missing sequence number is most likely a FIN's.
        if self.fin.is_none() && self.sent > self.next + 1 {
            self.lose(self.sent, LossCause::NotCaptured, outlet);
        }
    }
}
