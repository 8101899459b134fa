use std::collections::VecDeque;

use gamewire_core::end::parts::{Place, Reorder};

use crate::Reliable;
use crate::limits::{RECEIVE_WINDOW, WAITING_ACKS};
use crate::reliable::ReliableAck;

/// The receiving half of the reliable channel.
#[derive(Clone, Debug)]
pub(super) struct Receiver {
    reorder: Reorder<Vec<u8>>,
    acks: VecDeque<ReliableAck>,
}

impl Receiver {
    pub(super) fn new() -> Self {
        Self { reorder: Reorder::new(0), acks: VecDeque::new() }
    }

    /// Holds the packets of a datagram until their turn and acknowledges it, if there is room.
    pub(super) fn receive(&mut self, data: &Reliable, packets: &[u8]) {
        if self.acks.len() >= WAITING_ACKS {
            return;
        }
        let number = data.header().sequence;
        match self.reorder.place(number) {
            Place::Ahead(distance) if distance >= RECEIVE_WINDOW => return,
            // It lies past the wrap. A sender takes an answer to it as one to 65535 too.
            Place::Ahead(distance) if distance > number => return,
            Place::Ahead(_) => self.reorder.insert(number, packets.to_vec()),
            Place::Repeated => {}
        }
        self.acks.extend(data.ack());
    }

    /// The packets of the next datagram in order, if it has come.
    pub(super) fn next_batch(&mut self) -> Option<Vec<u8>> {
        self.reorder.pop()
    }

    pub(super) fn next_ack(&mut self) -> Option<ReliableAck> {
        self.acks.pop_front()
    }

    pub(super) fn trim(&mut self) {
        self.reorder.trim();
        self.acks.shrink_to(4);
    }
}
