//! The receiving half of a link: acknowledgements, duplicates, order and fragments.

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::{Place, Reorder};
use gamewire_core::{Direction, Error, Result};

use super::CHANNELS;
use crate::datagram::{AckRange, Frame, Header, Joiner, Ordering, Reliability, Resends, Split};
use crate::{Body, limits};

/// The most runs of numbers that wait to be acknowledged.
const PENDING_ACKS: usize = 1024;
/// They fill at most half of a datagram.
const ACKS_A_DATAGRAM: usize = 64;
/// open.mp bans a peer that acknowledges a run of over 3,000.
const LONGEST_RUN: u16 = 1000;
/// Early packets must leave some of the joiner's places to the one that they wait for.
const EARLY_SPLIT_PACKETS: usize = limits::PENDING_PACKETS * 3 / 4;

/// What is acknowledged is never dropped. So a frame that there is no room for is not
/// acknowledged, and the peer sends it again.
#[derive(Clone, Debug)]
pub(super) struct Receiver {
    pending_acks: Vec<AckRange>,
    resends: Resends,
    /// One for each channel up to the highest in use.
    ordered: Vec<Reorder<Body<'static>>>,
    early_bytes: usize,
    next_sequenced: [u16; CHANNELS],
    reliable_fragments: Secret<Joiner>,
    /// Apart from the reliable ones, since these may never be completed.
    unreliable_fragments: Secret<Joiner>,
    has_new_unreliable_fragment: bool,
    /// The longest packet, and the most bytes of early ones.
    limit: usize,
}

impl Receiver {
    pub(super) fn new(direction: Direction) -> Self {
        Self {
            pending_acks: Vec::new(),
            resends: Resends::default(),
            ordered: Vec::new(),
            early_bytes: 0,
            next_sequenced: [0; CHANNELS],
            reliable_fragments: Secret::default(),
            unreliable_fragments: Secret::default(),
            has_new_unreliable_fragment: false,
            limit: match direction {
                Direction::ToServer => limits::CLIENT_MESSAGE_BYTES,
                Direction::ToClient => limits::SERVER_MESSAGE_BYTES,
            },
        }
    }

    /// Takes a frame, and gives the packet that it completes. An ordered one comes from
    /// [`next_ordered`](Self::next_ordered) instead.
    ///
    /// # Errors
    ///
    /// If it is a fragment of a packet that is too long.
    pub(super) fn take<'a>(&mut self, frame: &Frame<'a>) -> Result<Option<Body<'a>>> {
        let header = &frame.header;
        if let Some(split) = header.split {
            self.check_length(split, frame.body.bytes().len())?;
        }
        if header.reliability.is_reliable() {
            if !self.has_room(header) {
                return Ok(None);
            }
            self.note_ack(header.message_number);
        }
        if self.resends.is_resend(header) {
            return Ok(None);
        }
        let Some(body) = self.join(frame)? else { return Ok(None) };
        Ok(match header.ordering {
            Some(ordering) if header.reliability == Reliability::RELIABLE_ORDERED => {
                self.hold(ordering, body);
                None
            }
            Some(ordering) => self.is_newest(ordering).then_some(body),
            None => Some(body),
        })
    }

    /// The next packet in order on the channel of this header, if it has come.
    pub(super) fn next_ordered(&mut self, header: &Header) -> Option<Body<'static>> {
        let body = self.ordered.get_mut(usize::from(header.ordering?.ordering_channel))?.pop()?;
        self.early_bytes -= weight(&body);
        Some(body)
    }

    pub(super) fn owes_acks(&self) -> bool {
        !self.pending_acks.is_empty()
    }

    /// Moves as many acknowledgements to `acks` as one datagram takes.
    pub(super) fn take_acks(&mut self, acks: &mut Vec<AckRange>) {
        acks.extend(self.pending_acks.drain(..self.pending_acks.len().min(ACKS_A_DATAGRAM)));
    }

    /// Gives back the memory of a burst, and gives up unreliable packets that have stalled.
    pub(super) fn trim(&mut self) {
        self.pending_acks.shrink_to(4);
        self.ordered.iter_mut().for_each(Reorder::trim);
        if !std::mem::take(&mut self.has_new_unreliable_fragment) {
            self.unreliable_fragments = Secret::default();
        }
    }

    fn check_length(&self, split: Split, fragment_bytes: usize) -> Result<()> {
        let count = split.split_count.get() as usize;
        if count <= limits::SPLIT_COUNT && (count - 1) * fragment_bytes <= self.limit {
            return Ok(());
        }
        let what = format_args!("a packet of {count} fragments of {fragment_bytes} bytes");
        Err(Error::limit(what, self.limit).in_field("split_count").in_message("frame"))
    }

    fn has_room(&mut self, header: &Header) -> bool {
        let is_ordered = header.reliability == Reliability::RELIABLE_ORDERED;
        let ordering = header.ordering.filter(|_| is_ordered);
        let place = ordering.map(|it| self.channel(it).place(it.ordering_index));
        let is_early = matches!(place, Some(Place::Ahead(1..)));
        if self.pending_acks.len() >= PENDING_ACKS {
            return false;
        }
        if place == Some(Place::Repeated) || (!is_early && header.split.is_none()) {
            return true;
        }
        let joiner = &self.reliable_fragments.0;
        let (most_bytes, most_packets) = if is_early {
            (self.limit, EARLY_SPLIT_PACKETS)
        } else {
            (3 * self.limit, limits::PENDING_PACKETS)
        };
        let starts_packet = header.split.is_some_and(|split| !joiner.awaits(split.split_id));
        self.early_bytes + joiner.held_bytes() < most_bytes
            && (!starts_packet || joiner.pending() < most_packets)
    }

    fn note_ack(&mut self, number: u16) {
        match self.pending_acks.last_mut() {
            Some(run) if (run.first..=run.last).contains(&number) => {}
            Some(run)
                if run.last.checked_add(1) == Some(number) && number - run.first < LONGEST_RUN =>
            {
                run.last = number;
            }
            _ => self.pending_acks.push(number.into()),
        }
    }

    fn join<'a>(&mut self, frame: &Frame<'a>) -> Result<Option<Body<'a>>> {
        let Header { reliability, ordering, split, .. } = frame.header;
        if split.is_none() {
            return Ok(Some(frame.body.clone()));
        }
        if !reliability.is_reliable() {
            if self.unreliable_fragments.0.held_bytes() > 2 * self.limit {
                self.unreliable_fragments = Secret::default();
            }
            self.has_new_unreliable_fragment = true;
            return self.unreliable_fragments.0.join(frame);
        }
        // The fragment of a packet that was delivered got in without a check for room.
        let ordering = ordering.filter(|_| reliability == Reliability::RELIABLE_ORDERED);
        if ordering.is_some_and(|it| self.channel(it).place(it.ordering_index) == Place::Repeated) {
            return Ok(None);
        }
        self.reliable_fragments.0.join(frame)
    }

    fn hold(&mut self, ordering: Ordering, body: Body<'_>) {
        if self.channel(ordering).place(ordering.ordering_index) != Place::Repeated {
            self.early_bytes += weight(&body);
            self.channel(ordering).insert(ordering.ordering_index, body.into_owned());
        }
    }

    fn is_newest(&mut self, ordering: Ordering) -> bool {
        let next = &mut self.next_sequenced[usize::from(ordering.ordering_channel)];
        let is_newest = ordering.ordering_index.wrapping_sub(*next) < 1 << 15;
        if is_newest {
            *next = ordering.ordering_index.wrapping_add(1);
        }
        is_newest
    }

    fn channel(&mut self, ordering: Ordering) -> &mut Reorder<Body<'static>> {
        let channel = usize::from(ordering.ordering_channel);
        if self.ordered.len() <= channel {
            self.ordered.resize(channel + 1, Reorder::new(0));
        }
        &mut self.ordered[channel]
    }
}

/// What holding a packet costs.
fn weight(body: &Body<'_>) -> usize {
    body.bytes().len() + size_of::<(u16, Body<'_>)>()
}
