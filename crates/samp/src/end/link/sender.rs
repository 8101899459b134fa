//! The sending half of a link: queues, numbers, fragments and resends.

use std::time::{Duration, Instant};

use gamewire_core::end::parts::{Backlog, Unacked};
use gamewire_core::{Direction, Error, Result};

use super::CHANNELS;
use super::pace::Pace;
use crate::datagram::{AckRange, Frame, Header, Ordering, Packer, Reliability, Split};
use crate::end::{Delivery, SendError};
use crate::{Body, limits};

/// What RakNet cuts a longer body into.
const FRAGMENT_BYTES: usize = 528;
/// A receiver takes a number that is half of all numbers past a missing one for an old one.
const NUMBER_SPAN: u16 = 1 << 14;
/// What a frame weighs in the window besides its body. It keeps the window to 500 frames, and is
/// more than a receiver spends on holding one.
const FRAME_OVERHEAD_BYTES: usize = 64;
const URGENT_BYTES: usize = 1 << 10;

#[derive(Clone, Debug)]
pub(super) struct Sender {
    /// The link's own messages, which wait for nothing else.
    urgent: Backlog<Waiting>,
    reliable: Backlog<Waiting>,
    /// Apart from the reliable ones, so that a full window does not hold syncs back.
    unreliable: Backlog<Waiting>,
    wire: Wire,
    split_id: u16,
    ordered: [u16; CHANNELS],
    sequenced: [u16; CHANNELS],
    longest_body: usize,
}

/// A frame that has no number yet.
#[derive(Clone, Copy, Debug)]
struct Waiting {
    header: Header,
    bits: u16,
}

/// The frames that have their numbers.
#[derive(Clone, Debug, Default)]
struct Wire {
    next_number: u16,
    /// The weight of all reliable frames so far.
    sent_weight: u64,
    unacked: Unacked<Kept>,
    pace: Pace,
}

#[derive(Clone)]
struct Kept {
    frame: Frame<'static>,
    first_sent: Instant,
    /// The weight of all reliable frames before it.
    offset: u64,
}

impl Sender {
    pub(super) fn new(now: Instant, direction: Direction, backlog_bytes: usize) -> Self {
        let (pace, longest_body) = match direction {
            // open.mp drops a client's fragments.
            Direction::ToServer => (Pace::of_client(now), limits::UNSPLIT_BYTES),
            Direction::ToClient => (Pace::default(), limits::SERVER_MESSAGE_BYTES),
        };
        Self {
            urgent: Backlog::new(URGENT_BYTES),
            reliable: Backlog::new(backlog_bytes),
            unreliable: Backlog::new(backlog_bytes),
            wire: Wire { pace, ..Wire::default() },
            split_id: 0,
            ordered: [0; CHANNELS],
            sequenced: [0; CHANNELS],
            longest_body,
        }
    }

    /// Queues one of the application's messages, in fragments if need be.
    pub(super) fn queue(&mut self, body: &Body<'_>, delivery: Delivery) -> Result<(), SendError> {
        self.check(body, delivery).map_err(|error| error.in_message("frame"))?;
        let is_reliable = delivery.reliability.is_reliable();
        if is_reliable { &mut self.reliable } else { &mut self.unreliable }.check_room()?;
        let mut header = self.next_header(delivery);
        let backlog = if is_reliable { &mut self.reliable } else { &mut self.unreliable };
        if body.bytes().len() <= limits::UNSPLIT_BYTES {
            backlog.push(Waiting { header, bits: body.bits() as u16 }, body.bytes());
            return Ok(());
        }
        let (split_id, fragments) =
            (advance(&mut self.split_id), body.bytes().chunks(FRAGMENT_BYTES));
        let split_count = (fragments.len() as u32).into();
        for (index, bytes) in fragments.enumerate() {
            header.split =
                Some(Split { split_id, split_index: (index as u32).into(), split_count });
            let bits = (body.bits() - index * FRAGMENT_BYTES * 8).min(bytes.len() * 8);
            backlog.push(Waiting { header, bits: bits as u16 }, bytes);
        }
        Ok(())
    }

    /// Queues one of the link's own messages. An unreliable one is dropped if many wait, since the
    /// peer can ask for any number of pongs.
    pub(super) fn queue_urgent(&mut self, body: &Body<'_>, delivery: Delivery) -> Result<()> {
        if body.bytes().len() > limits::UNSPLIT_BYTES {
            return Err(Error::limit("the message", limits::UNSPLIT_BYTES));
        }
        if delivery.reliability.is_reliable() || self.urgent.check_room().is_ok() {
            let header = self.next_header(delivery);
            self.urgent.push(Waiting { header, bits: body.bits() as u16 }, body.bytes());
        }
        Ok(())
    }

    pub(super) fn acknowledge(&mut self, ranges: &[AckRange]) {
        let is_acked = |number| ranges.iter().any(|run| (run.first..=run.last).contains(&number));
        self.wire.unacked.acknowledge_where(|sent| is_acked(sent.number));
    }

    /// Adds the frames that are due and fit. The application's wait unless `is_open`.
    pub(super) fn fill(
        &mut self,
        now: Instant,
        resend_after: Duration,
        is_open: bool,
        packer: &mut Packer<'_>,
    ) -> Result<()> {
        let wire = &mut self.wire;
        wire.pace.advance(now);
        while wire.send_next(now, &mut self.urgent, packer)? {}
        wire.resend(now, resend_after, packer)?;
        while is_open && wire.has_window() && wire.send_next(now, &mut self.reliable, packer)? {}
        while is_open && wire.has_numbers() && wire.send_next(now, &mut self.unreliable, packer)? {}
        Ok(())
    }

    /// When [`fill`](Self::fill) next has something that it has not now.
    pub(super) fn next_due(&self, resend_after: Duration) -> Option<Instant> {
        let resend = || self.wire.unacked.waiting_since().map(|since| since + resend_after);
        self.wire.pace.held_until().or_else(resend)
    }

    /// When the oldest frame that has no acknowledgement was first sent.
    pub(super) fn unacked_since(&self) -> Option<Instant> {
        self.wire.unacked.oldest().map(|sent| sent.content.first_sent)
    }

    /// Whether all has been sent and acknowledged.
    pub(super) fn is_idle(&self) -> bool {
        let backlogs = [&self.urgent, &self.reliable, &self.unreliable];
        self.wire.unacked.is_empty() && backlogs.iter().all(|backlog| backlog.is_empty())
    }

    /// Whether [`fill`](Self::fill) has neither a frame to add nor a pause to end.
    pub(super) fn is_at_rest(&self) -> bool {
        self.is_idle() && self.wire.pace.held_until().is_none()
    }

    pub(super) fn take_drained(&mut self) -> bool {
        self.reliable.take_drained() | self.unreliable.take_drained()
    }

    pub(super) fn trim(&mut self) {
        self.urgent.trim();
        self.reliable.trim();
        self.unreliable.trim();
        self.wire.unacked.trim();
    }

    fn check(&self, body: &Body<'_>, Delivery { reliability, channel }: Delivery) -> Result<()> {
        if !reliability.is_reliable()
            && !reliability.has_ordering()
            && reliability != Reliability::UNRELIABLE
        {
            return Err(Error::out_of_range(reliability.0, "6 to 10").in_field("reliability"));
        }
        if reliability.has_ordering() && usize::from(channel) >= CHANNELS {
            return Err(Error::out_of_range(channel, "0 to 31").in_field("ordering_channel"));
        }
        match body.bytes().len() {
            0 => Err(Error::out_of_range(0, "at least 1").in_field("bits")),
            length if length > self.longest_body => {
                let what = format_args!("a message of {length} bytes");
                Err(Error::limit(what, self.longest_body).in_field("body"))
            }
            _ => Ok(()),
        }
    }

    fn next_header(&mut self, Delivery { reliability, channel }: Delivery) -> Header {
        let is_ordered = reliability == Reliability::RELIABLE_ORDERED;
        let counters = if is_ordered { &mut self.ordered } else { &mut self.sequenced };
        let ordering = reliability.has_ordering().then(|| Ordering {
            ordering_channel: channel,
            ordering_index: advance(&mut counters[usize::from(channel)]),
        });
        Header { message_number: 0, reliability, ordering, split: None }
    }
}

impl Wire {
    fn has_numbers(&self) -> bool {
        self.unacked.span_to(self.next_number) < NUMBER_SPAN
    }

    /// The window reaches from the oldest missing frame, since the peer has to hold all after it.
    fn has_window(&self) -> bool {
        let ahead = self.unacked.oldest().map_or(0, |it| self.sent_weight - it.content.offset);
        ahead < limits::WINDOW_BYTES as u64 && self.has_numbers()
    }

    /// Numbers and adds the oldest frame of `backlog`, and tells whether that could be done.
    fn send_next(
        &mut self,
        now: Instant,
        backlog: &mut Backlog<Waiting>,
        packer: &mut Packer<'_>,
    ) -> Result<bool> {
        let fits =
            backlog.front().is_some_and(|(next, body)| packer.fits(&next.header, body.len()));
        if !fits || self.pace.held_until().is_some() {
            return Ok(false);
        }
        let Some((Waiting { header, bits }, bytes)) = backlog.pop() else { return Ok(false) };
        let header = Header { message_number: advance(&mut self.next_number), ..header };
        let frame = Frame::new(header, Body::new(bytes, bits.into()));
        packer.push(&frame)?;
        self.pace.count_frame();
        if header.reliability.is_reliable() {
            let frame = Frame::new(header, frame.body.into_owned());
            let kept = Kept { frame, first_sent: now, offset: self.sent_weight };
            self.unacked.push(header.message_number, now, kept);
            self.sent_weight += (bytes.len() + FRAME_OVERHEAD_BYTES) as u64;
        }
        Ok(true)
    }

    fn resend(&mut self, now: Instant, after: Duration, packer: &mut Packer<'_>) -> Result<()> {
        for sent in self.unacked.iter_mut().filter(|sent| sent.at + after <= now) {
            let frame = &sent.content.frame;
            if self.pace.held_until().is_some()
                || !packer.fits(&frame.header, frame.body.bytes().len())
            {
                break;
            }
            packer.push(frame)?;
            self.pace.count_frame();
            sent.resend(now);
        }
        Ok(())
    }
}

fn advance(counter: &mut u16) -> u16 {
    std::mem::replace(counter, counter.wrapping_add(1))
}
