//! From a plain payload to its records: frames, resends and fragments.

use std::fmt;

use gamewire_core::inspect::View;
use gamewire_core::protocol::Output;
use gamewire_core::trace::Tracer;
use gamewire_core::{Direction, Error, Role};

use super::{Connection, events};
use crate::datagram::{Abandoned, Frame, FrameRecord};
use crate::{Body, Item, offline};

/// A list of acknowledgements is kept for the next datagram unless it has room for more than this.
const MOST_ACKS_KEPT: usize = 64;

impl Connection {
    /// Reports `plain`, which is what `payload` holds.
    pub(super) fn report_plain(
        &mut self,
        plain: &[u8],
        payload: &[u8],
        output: &mut Output<'_, Item>,
    ) {
        let context = self.context_of(output);
        if offline::is_offline(plain, output.direction(), self.handshake.is_unconnected()) {
            return self.report_offline(plain, output);
        }
        let tracer = output.tracer();
        let mut frames = match self.datagram.read_anew(plain, tracer.scope(&context)) {
            Ok(frames) => frames,
            Err(error) => return report_bad_datagram(error, plain, payload, tracer, output),
        };
        self.handshake.note_datagram();
        let item = Item::Datagram(std::mem::take(&mut self.datagram));
        output.message(&item, Role::Wrapper, plain, tracer);
        if let Item::Datagram(datagram) = item
            && datagram.acks.capacity() <= MOST_ACKS_KEPT
        {
            self.datagram = datagram;
        }
        while !frames.is_empty() {
            let tracer = output.tracer();
            match frames.read(tracer.scope(&context)) {
                (Ok(frame), data) => self.report_frame(&frame, data, tracer, &mut output.inside()),
                (Err(error), data) => output.inside().error(&error, data, tracer),
            }
        }
    }

    #[inline]
    fn report_frame(
        &mut self,
        frame: &Frame<'_>,
        data: &[u8],
        tracer: Tracer,
        output: &mut Output<'_, Item>,
    ) {
        if self.handshake.is_confirmed_by(frame, output.direction()) {
            self.start_anew(output);
        }
        let is_resend = self.is_resend(frame, output);
        let is_fragment = frame.header.split.is_some();
        let record = FrameRecord::of(frame, is_resend || is_fragment).into();
        output.message(&record, if is_resend { Role::Resend } else { Role::Wrapper }, data, tracer);
        match (is_resend, is_fragment) {
            (true, _) => {}
            (false, true) => self.report_fragment(frame, &mut output.inside()),
            (false, false) => self.report_body(&frame.body, &mut output.inside()),
        }
    }

    fn report_fragment(&mut self, frame: &Frame<'_>, output: &mut Output<'_, Item>) {
        let joiner = &mut self.streams[output.direction().index()].joiner;
        match joiner.join_reporting(frame, |packet| give_up(&packet, output)) {
            Ok(Some(body)) => self.report_body(&body, output),
            Err(error) if !self.is_lone => {
                output.error(&error.at(0), frame.body.bytes(), output.tracer());
            }
            Ok(None) | Err(_) => {}
        }
    }

    #[inline]
    pub(crate) fn report_body(&mut self, body: &Body<'_>, output: &mut Output<'_, Item>) {
        if self.version().is_none() && output.direction() == Direction::ToClient && !self.is_lone {
            self.guess_version(body, output);
        }
        if let Some(version) = events::report(body, &self.context_of(output), output) {
            self.joined_version = Some(version);
        }
    }

    /// Forgets the frames of the output's direction.
    pub(super) fn reset(&mut self, why: fmt::Arguments<'_>, output: &mut Output<'_, Item>) {
        let mut stream = std::mem::take(&mut self.streams[output.direction().index()]);
        stream.joiner.abandon_all(why, |packet| give_up(&packet, output));
    }
}

/// An outermost error keeps the payload as it was captured, so that it can be written back.
#[cold]
fn report_bad_datagram(
    error: Error,
    plain: &[u8],
    payload: &[u8],
    tracer: Tracer,
    output: &mut Output<'_, Item>,
) {
    let Some(&checksum) = payload.first().filter(|_| payload.len() > plain.len()) else {
        return output.error(&error, payload, tracer);
    };
    let tracer = output.tracer();
    tracer.span("checksum", 0..8, View::Unsigned(checksum.into()));
    output.error(&error.after(8), payload, tracer);
}

fn give_up(packet: &Abandoned, output: &mut Output<'_, Item>) {
    output.warning(packet, packet.body().bytes());
}
