//! A TCP connection as a bystander sees it: two streams, and how they start and end.

mod backlog;
mod stream;

use std::time::Duration;

use self::stream::Stream;
use crate::limits::DUPLICATE_WINDOW;
use crate::outlet::Outlet;
use crate::packet::transport::Segment;
use crate::{Handler, LossCause, Side};

pub(crate) struct Connection {
    /// By sender; `None` until it is known where the stream starts.
    streams: [Option<Stream>; 2],
    /// The latest acknowledgement of each stream that has not started.
    early_acks: [Option<u32>; 2],
    from_start: bool,
    opened: Duration,
    sent_fin: [bool; 2],
    reset: bool,
}

impl Connection {
    pub(crate) fn new(from_start: bool, opened: Duration) -> Self {
        Self {
            streams: [None, None],
            early_acks: [None; 2],
            from_start,
            opened,
            sent_fin: [false; 2],
            reset: false,
        }
    }

    /// Whether it was reset or closed by both, though data may still be on its way.
    pub(crate) fn is_ending(&self) -> bool {
        self.reset || self.sent_fin == [true; 2]
    }

    /// Whether both streams have been delivered up to their FINs.
    #[inline]
    pub(crate) fn is_complete(&self) -> bool {
        self.streams.iter().all(|stream| stream.as_ref().is_some_and(Stream::is_complete))
    }

    #[inline]
    pub(crate) fn held_bytes(&self) -> usize {
        self.streams.iter().flatten().map(Stream::held_bytes).sum()
    }

    #[inline]
    fn stream(&self, from: Side) -> Option<&Stream> {
        self.streams[from.index()].as_ref()
    }

    /// Whether `segment`, captured at `time`, is of a new connection between the same ports.
    #[inline]
    pub(crate) fn is_replaced_by(&self, from: Side, segment: &Segment<'_>, time: Duration) -> bool {
        if !segment.can_open_flow() {
            return false;
        }
        let acks_peer = || {
            let peer = self.stream(from.other());
            segment.ack.zip(peer).is_some_and(|(ack, peer)| peer.is_near(ack))
        };
        match self.stream(from) {
            // Some stacks start every connection at the same number.
            Some(own) if segment.syn => {
                !own.starts_at(segment.sequence)
                    || self.is_ending() && time.abs_diff(self.opened) > DUPLICATE_WINDOW
            }
            // Without an acknowledgement, it is the other half of a simultaneous open.
            None if segment.syn && segment.ack.is_none() => !self.from_start || self.is_ending(),
            None if segment.syn => !acks_peer(),
            // From here on the segment has no SYN, but may be of a new connection whose SYN was not
            // captured.
            Some(own) if self.is_complete() => !own.has_delivered(segment),
            Some(own) if own.is_near(segment.sequence) => false,
            // One stray number must not end a live connection, and a jump ahead may be a gap.
            Some(own) => self.is_ending() || own.bytes_before_start(segment) > 0 && !acks_peer(),
            None => false,
        }
    }

    /// How many bytes of `segment` are too early for a stream that is being delivered.
    #[inline]
    pub(crate) fn bytes_before_start(&self, from: Side, segment: &Segment<'_>) -> usize {
        self.stream(from).map_or(0, |stream| stream.bytes_before_start(segment))
    }

    #[inline]
    pub(crate) fn accept<H: Handler>(
        &mut self,
        from: Side,
        segment: &Segment<'_>,
        now: Duration,
        outlet: &mut Outlet<'_, H>,
    ) {
        if segment.rst {
            self.reset = true;
            return;
        }
        self.sent_fin[from.index()] |= segment.fin;
        // The peer's stream goes first: this segment may answer bytes that are held behind a hole.
        if let Some(ack) = segment.ack {
            self.acknowledge(from.other(), ack, now, outlet);
        }
        if self.stream(from).is_none() && self.starts_stream(from, segment) {
            self.streams[from.index()] = Some(Stream::new(from, segment.sequence));
        }
        if let Some(stream) = &mut self.streams[from.index()] {
            stream.accept(segment, outlet);
            stream.expire_holes(now, outlet);
        }
    }

    #[inline]
    fn acknowledge<H: Handler>(
        &mut self,
        sender: Side,
        ack: u32,
        now: Duration,
        outlet: &mut Outlet<'_, H>,
    ) {
        match &mut self.streams[sender.index()] {
            Some(stream) => {
                stream.acknowledge(ack);
                stream.expire_holes(now, outlet);
            }
            // The first acknowledgement of a handshake stands in for a SYN that was not captured.
            stream if self.from_start => *stream = Some(Stream::new(sender, ack)),
            _ => self.early_acks[sender.index()] = Some(ack),
        }
    }

    fn starts_stream(&self, from: Side, segment: &Segment<'_>) -> bool {
        let is_keep_alive = segment.payload.length() == 1
            && self.early_acks[from.index()] == Some(segment.sequence.wrapping_add(1));
        segment.can_open_flow() && !is_keep_alive
    }

    pub(crate) fn expire_holes<H: Handler>(&mut self, now: Duration, outlet: &mut Outlet<'_, H>) {
        for stream in self.streams.iter_mut().flatten() {
            stream.expire_holes(now, outlet);
        }
    }

    /// Gives up every hole, for `cause`.
    pub(crate) fn flush<H: Handler>(&mut self, cause: LossCause, outlet: &mut Outlet<'_, H>) {
        for stream in self.streams.iter_mut().flatten() {
            stream.flush(cause, outlet);
        }
    }
}
