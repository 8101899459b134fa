//! From one message to its records: wrappers are opened, and the key is followed.

use gamewire_core::inspect::View;
use gamewire_core::protocol::Output;
use gamewire_core::trace::Tracer;
use gamewire_core::{BitMessage, Error, Result, Role};

use crate::frame::LENGTH_BYTES;
use crate::{Cipher, Item, Packet, Wrapper, limits};

/// The key that a connection is under at the moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opener {
    pub(crate) cipher: Cipher,
}

impl Opener {
    /// Reports a message, opcode and body.
    pub(crate) fn message(&mut self, message: &[u8], output: &mut Output<'_, Item>) {
        self.report(message, 0, output.tracer(), output);
    }

    /// Reports the message of a whole frame. The frame has no record, so its length is in this one.
    pub(crate) fn frame(&mut self, frame: &[u8], output: &mut Output<'_, Item>) {
        let tracer = output.tracer();
        tracer.span("length", 0..LENGTH_BYTES * 8, View::Unsigned(frame.len() as u64));
        self.report(frame, LENGTH_BYTES, tracer, output);
    }

    /// Switches the key if `packet` is the one that does so.
    pub(crate) fn follow(&mut self, packet: &Packet) {
        if let Packet::WorldHello(hello) = packet {
            self.cipher = Cipher::world(&hello.session_key);
        }
    }

    fn report(&mut self, data: &[u8], start: usize, tracer: Tracer, output: &mut Output<'_, Item>) {
        let context = output.context();
        let scope = tracer.scope(&context);
        if !Wrapper::starts(&data[start..]) {
            return match Packet::read_within(data, start * 8..data.len() * 8, scope) {
                Ok(packet) => {
                    self.follow(&packet);
                    output.message(&packet.into(), Role::Payload, data, tracer);
                }
                Err(error) => output.error(&error, data, tracer),
            };
        }
        match check_depth(output.depth())
            .and_then(|()| Wrapper::read(data, start, &self.cipher, scope))
        {
            Ok((wrapper, inner)) => {
                output.message(&wrapper.into(), Role::Wrapper, data, tracer);
                self.message(&inner, &mut output.inside());
            }
            Err(error) => output.error(&error, data, tracer),
        }
    }
}

fn check_depth(depth: usize) -> Result<()> {
    if depth < limits::WRAPPER_DEPTH {
        return Ok(());
    }
    Err(Error::limit("the depth of wrappers", limits::WRAPPER_DEPTH).at(0).in_message("wrapper"))
}
