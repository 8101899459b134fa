//! What both ends do: carrying bytes each way, timing out and closing.

use std::time::Instant;

use gamewire_core::__private::Secret;
use gamewire_core::end::{CloseReason, Malformed};
use gamewire_core::{Direction, Error, Message, Result};

use super::carrier::{Carrier, Ending, cut};
use super::event::Common;
use super::frame::{Frame, Kind, Layout};
use super::inbox::Inbox;
use super::terms::Terms;
use super::timers::Timers;
use crate::cipher::AnyCipher;
use crate::layers::receive_buffer::KEPT_BYTES;
use crate::packet::Unknown;
use crate::{huffman, limits};

#[derive(Clone, Debug, Default)]
pub(super) struct Link {
    pub(super) terms: Terms,
    pub(super) timers: Timers,
    pub(super) carrier: Carrier,
    pub(super) inbox: Inbox,
    pub(super) gives_frames: bool,
    /// Whether pings are left to the application.
    pub(super) leaves_pings: bool,
    /// Whether events or timers are in use. `next_packet` alone has no bound on what waits.
    pub(super) is_driven: bool,
    /// A client's opening, until it is sent.
    pub(super) opening: Secret<Vec<u8>>,
    /// The cipher of this end's own bytes.
    pub(super) cipher: Option<AnyCipher>,
    pub(super) compresses: bool,
    /// Room for a packet on its way out.
    plain: Secret<Vec<u8>>,
    stage: Stage,
}

#[derive(Clone, Debug, Default)]
enum Stage {
    #[default]
    Open,
    /// No more bytes will come, and those that wait are still read and answered.
    Ending(Box<Ending>),
    Closed {
        reason: CloseReason,
        is_reported: bool,
    },
}

/// Receiving.
impl Link {
    pub(super) fn receive(&mut self, bytes: &[u8]) {
        let is_dropped = self.inbox.lost.is_some() && !self.gives_frames;
        if bytes.is_empty() || is_dropped || !matches!(self.stage, Stage::Open) {
            return;
        }
        self.timers.hear();
        let ending = if self.is_driven && self.inbox.waiting_bytes() > limits::UNREAD_BYTES {
            let error = Error::limit("what waits to be read, in bytes,", limits::UNREAD_BYTES);
            Some(CloseReason::Broken(error).into())
        } else {
            self.carrier.receive(bytes, &mut |stream| self.inbox.push(stream))
        };
        if let Some(ending) = ending {
            self.stage = Stage::Ending(ending.into());
        }
    }

    pub(super) fn receive_end(&mut self) {
        if let Stage::Open = self.stage {
            let ending = self.carrier.receive_end(&mut |stream| self.inbox.push(stream));
            self.stage = Stage::Ending(ending.into());
        }
    }

    /// The length and the layout of the next packet, if it is all there.
    pub(super) fn measure(&mut self, direction: Direction) -> Result<Option<(usize, Layout)>> {
        if let Some(error) = &self.inbox.lost {
            return Err(error.clone());
        }
        let measured = self.terms.measure(self.inbox.buffer.unread(), direction);
        match &measured {
            Ok(Some(_)) => {}
            Ok(None) => self.inbox.buffer.trim(),
            Err(error) => self.inbox.lost = Some(error.clone()),
        }
        measured
    }

    /// The event that goes before any packet, if there is one.
    pub(super) fn first_event<P>(&mut self) -> Option<Common<P>> {
        self.is_driven = true;
        match &mut self.stage {
            Stage::Closed { reason, is_reported } => {
                (!std::mem::replace(is_reported, true)).then(|| Common::Closed(reason.clone()))
            }
            Stage::Open | Stage::Ending(_) => self.carrier.websocket()?.next_event(),
        }
    }

    /// Reads the packet that was [measured](Self::measure).
    pub(super) fn packet_event<P: Message + From<Unknown>>(
        &mut self,
        (length, layout): (usize, Layout),
    ) -> Common<P> {
        let bytes = self.inbox.advance(length);
        if self.gives_frames {
            return Common::Frame(Frame::of(bytes.to_vec(), Kind::Packet(layout)));
        }
        match layout.decode(bytes) {
            Ok(packet) => Common::Packet(packet),
            Err(error) => Common::Malformed(Malformed::new(error, bytes)),
        }
    }

    /// The event for when there is no packet, if the framing is lost or the stream has ended.
    pub(super) fn last_event<P>(&mut self) -> Option<Common<P>> {
        if let Some(error) = self.inbox.lost.clone() {
            let bytes = self.inbox.take_rest();
            if !self.gives_frames {
                self.close(CloseReason::Broken(error.clone()));
                return Some(Common::Malformed(Malformed::new(error, bytes)));
            }
            if !bytes.is_empty() {
                // A login can no longer be seen, so it is left to the peer to judge.
                self.timers.is_logged_in = true;
                return Some(Common::Frame(Frame::of(bytes, Kind::Unframed(error))));
            }
        }
        let Stage::Ending(ending) = &mut self.stage else { return None };
        if self.inbox.waiting_bytes() > 0 || !self.inbox.buffer.is_between_blocks() {
            if ending.reason == CloseReason::Remote {
                ending.reason = CloseReason::Cut;
            }
            let bytes = std::mem::take(&mut self.inbox).take_rest();
            return Some(Common::Malformed(cut("packet", bytes)));
        }
        if let Some(stray) = ending.stray.take() {
            return Some(Common::Malformed(stray));
        }
        let reason = ending.reason.clone();
        self.close(reason);
        self.first_event()
    }

    /// Whether no more bytes will come.
    pub(super) fn has_ended(&self) -> bool {
        !matches!(self.stage, Stage::Open)
    }
}

/// Sending.
impl Link {
    pub(super) fn check_open(&self) -> Result<()> {
        if self.is_closed() {
            Err(Error::invalid("the connection is closed"))
        } else if !self.carrier.is_open() {
            Err(Error::invalid("nothing can be sent before the upgrade to WebSocket is settled"))
        } else {
            Ok(())
        }
    }

    /// The bytes of a packet, in room that is to be [given back](Self::recycle).
    pub(super) fn encode(
        &mut self,
        packet: &impl Message,
        opaque: Option<&Unknown>,
        direction: Direction,
    ) -> Result<Vec<u8>> {
        self.check_open()?;
        let mut plain = std::mem::take(&mut self.plain.0);
        self.terms.encode(packet, opaque, direction, &mut plain)?;
        Ok(plain)
    }

    pub(super) fn recycle(&mut self, plain: Vec<u8>) {
        if plain.capacity() <= KEPT_BYTES {
            self.plain.0 = plain;
        }
    }

    /// Appends plain bytes under all the layers that are in force.
    pub(super) fn write(&mut self, plain: &[u8], out: &mut Vec<u8>) {
        self.flush(out);
        let start = out.len();
        if self.compresses {
            huffman::encode(plain, out);
        } else {
            out.extend_from_slice(plain);
        }
        self.cipher.iter_mut().for_each(|cipher| cipher.encipher(&mut out[start..]));
        self.carrier.websocket().into_iter().for_each(|socket| socket.wrap(start, out));
    }

    /// Appends what has to go before any packet.
    fn flush(&mut self, out: &mut Vec<u8>) {
        self.carrier.websocket().into_iter().for_each(|socket| socket.flush(out));
        if !self.opening.0.is_empty() && self.carrier.is_open() {
            let start = out.len();
            out.append(&mut self.opening.0);
            self.carrier.websocket().into_iter().for_each(|socket| socket.wrap(start, out));
        }
    }
}

/// Time, and closing.
impl Link {
    pub(super) fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>) {
        self.is_driven = true;
        if self.timers.run(now) {
            self.close(CloseReason::TimedOut);
        }
        self.flush(out);
        if let (Stage::Closed { reason, .. }, Some(socket)) =
            (&self.stage, self.carrier.websocket())
        {
            socket.close(reason, out);
        }
    }

    pub(super) fn poll_timeout(&self) -> Option<Instant> {
        self.timers.deadline().filter(|_| !self.is_closed())
    }

    /// Drops what waits to be read. The first reason is the one that counts.
    pub(super) fn close(&mut self, reason: CloseReason) {
        if !self.is_closed() {
            self.stage = Stage::Closed { reason, is_reported: false };
            self.inbox.take_rest();
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        matches!(self.stage, Stage::Closed { .. })
    }

    pub(super) fn held_bytes(&self) -> usize {
        let stray = match &self.stage {
            Stage::Ending(ending) => ending.stray.as_ref().map_or(0, |it| it.bytes.capacity()),
            Stage::Open | Stage::Closed { .. } => 0,
        };
        let sending =
            self.plain.0.capacity() + self.cipher.as_ref().map_or(0, AnyCipher::held_bytes);
        self.inbox.held_bytes() + self.carrier.held_bytes() + stray + sending
    }
}
