//! From a datagram to the messages in it.

use std::net::SocketAddr;
use std::time::Instant;

use gamewire_core::codec::Scope;
use gamewire_core::{Context, Error, Message, Result};

use super::{Link, State};
use crate::end::event::LinkEvent;
use crate::end::{CloseReason, Delivery};
use crate::packet::client::{
    ConnectedPong, DetectLostConnections, DisconnectionNotification, InternalPing,
    ReceivedStaticData, RequestStaticData,
};
use crate::{Body, Item, limits};

impl<E: LinkEvent> Link<E> {
    /// Whether a payload should be read now. If not, it counts as lost.
    pub(in crate::end) fn admits(
        &mut self,
        now: Instant,
        from: SocketAddr,
        payload: &[u8],
    ) -> bool {
        self.now = now;
        if from != self.peer
            || matches!(self.state, State::Ending(_) | State::Closed)
            || !self.events.admits(payload.len())
        {
            return false;
        }
        match check_length(payload) {
            Ok(()) => return true,
            Err(error) => self.report_malformed(error, payload),
        }
        false
    }

    /// Reads a datagram, and calls `on_message` with each message that is not the link's own.
    pub(in crate::end) fn receive(
        &mut self,
        plain: &[u8],
        mut on_message: impl FnMut(&mut Self, Item, &Body<'_>),
    ) {
        let scope = Scope::new(&Context::ANY);
        let mut frames = match self.acks.read_anew(plain, scope) {
            Ok(frames) => frames,
            Err(error) => return self.report_malformed(error, plain),
        };
        if !self.acks.acks.is_empty() {
            self.sender.acknowledge(&self.acks.acks);
        }
        while !frames.is_empty() {
            let (frame, bytes) = match frames.read(scope) {
                (Ok(frame), bytes) => (frame, bytes),
                (Err(error), bytes) => return self.report_malformed(error, bytes),
            };
            match self.receiver.take(&frame) {
                Ok(Some(body)) => self.deliver(&body, &mut on_message),
                Ok(None) => {}
                Err(error) => {
                    self.report_malformed(error.clone().at(0), bytes);
                    return self.end(CloseReason::Broken(error));
                }
            }
            while let Some(body) = self.receiver.next_ordered(&frame.header) {
                self.deliver(&body, &mut on_message);
            }
        }
    }

    fn deliver(
        &mut self,
        body: &Body<'_>,
        on_message: &mut impl FnMut(&mut Self, Item, &Body<'_>),
    ) {
        let is_wanted = matches!(self.state, State::Handshake | State::Connected);
        let read = self.read_own(body).and_then(|is_own| {
            if is_wanted && !is_own {
                on_message(self, body.decode(self.incoming)?, body);
            }
            Ok(())
        });
        if let Err(error) = read {
            self.report_malformed(error, body.bytes());
        }
    }

    /// Acts on a message that keeps the connection going, and tells whether it is one.
    fn read_own(&mut self, body: &Body<'_>) -> Result<bool> {
        let Some(id) = body.id() else { return Ok(false) };
        let (fields, after_id) = (&body.bytes()[1..], |error: Error| error.after(8));
        match id {
            InternalPing::ID => {
                let ping_time = InternalPing::decode(fields, self.incoming).map_err(after_id)?.time;
                let pong_time = self.pings.time(self.now);
                self.send_unreliable(
                    ConnectedPong::ID,
                    &ConnectedPong { ping_time, pong_time, ..Default::default() },
                );
            }
            ConnectedPong::ID => {
                let pong = ConnectedPong::decode(fields, self.incoming).map_err(after_id)?;
                self.pings.answer(self.now, pong.ping_time);
                self.deadline.take_if(|_| self.pings.is_answered());
            }
            // Only an idle link answers, so that requests cannot pile answers up.
            RequestStaticData::ID if self.is_connected() && self.sender.is_idle() => {
                self.send_own(&[ReceivedStaticData::ID], Delivery::RELIABLE);
            }
            DisconnectionNotification::ID => self.end(CloseReason::Remote),
            RequestStaticData::ID | ReceivedStaticData::ID | DetectLostConnections::ID => {}
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// Refuses a payload that is longer than any peer sends.
pub(in crate::end) fn check_length(payload: &[u8]) -> Result<()> {
    if payload.len() <= limits::DATAGRAM_BYTES {
        return Ok(());
    }
    let what = format_args!("a payload of {} bytes", payload.len());
    Err(Error::limit(what, limits::DATAGRAM_BYTES).at(0).in_message("datagram"))
}
