//! From one message to its records: wrappers are opened, and the key is followed.

use std::net::SocketAddr;

use gamewire_core::inspect::View;
use gamewire_core::protocol::Output;
use gamewire_core::trace::Tracer;
use gamewire_core::{BitMessage, Direction, Error, Message, Result, Role};

use crate::field::SessionKey;
use crate::frame::LENGTH_BYTES;
use crate::packet::{ServerNewRealm, Unknown};
use crate::protocol::layouts;
use crate::{Cipher, Item, Packet, Wrapper, limits};

/// The key that a connection is under at the moment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opener {
    pub(crate) cipher: Cipher,
}

/// What a message tells of the keys.
pub(crate) enum Cue {
    /// A world server has greeted, so the client's answer will change the key.
    ChangeDue,
    /// The key will not change any more.
    Final,
    /// The client is sent to this world server, with this key.
    Handoff(SocketAddr, SessionKey),
}

impl Opener {
    /// Reports a message, opcode and body.
    pub(crate) fn message(&mut self, message: &[u8], output: &mut Output<'_, Item>) {
        self.report(message, 0, output.tracer(), output);
    }

    /// Reports the message of a whole frame. The frame has no record, so its length is in this one.
    pub(crate) fn frame(&mut self, frame: &[u8], output: &mut Output<'_, Item>) -> Option<Cue> {
        self.report(frame, LENGTH_BYTES, frame_tracer(frame, output), output)
    }

    /// Switches the key if `packet` is the one that does so.
    pub(crate) fn follow(&mut self, packet: &Packet) {
        if let Packet::WorldHello(hello) = packet {
            self.cipher = Cipher::world(&hello.session_key);
        }
    }

    fn report(
        &mut self,
        data: &[u8],
        start: usize,
        tracer: Tracer,
        output: &mut Output<'_, Item>,
    ) -> Option<Cue> {
        let context = output.context();
        let scope = tracer.scope(&context);
        let error = if Wrapper::starts(&data[start..]) {
            match check_depth(output.depth())
                .and_then(|()| Wrapper::read(data, start, &self.cipher, scope))
            {
                Ok((wrapper, inner)) => {
                    let is_login = matches!(wrapper, Wrapper::LoginEnvelope(_));
                    output.message(&wrapper.into(), Role::Wrapper, data, tracer);
                    let inside = &mut output.inside();
                    return self
                        .report(&inner, 0, inside.tracer(), inside)
                        .or(is_login.then_some(Cue::Final));
                }
                Err(error) => error,
            }
        } else if output.overlay().is_some() && layouts::report(data, start, output) {
            // Keys are followed whatever a layout makes of their messages.
            let packet = Packet::decode(&data[start..], context).ok()?;
            self.follow(&packet);
            return cue_of(&packet, output.depth());
        } else {
            match Packet::read_within(data, start * 8..data.len() * 8, scope) {
                Ok(packet) => {
                    self.follow(&packet);
                    let cue = cue_of(&packet, output.depth());
                    output.message(&packet.into(), Role::Payload, data, tracer);
                    return cue;
                }
                Err(error) => error,
            }
        };
        output.error(&error, data, tracer);
        None
    }
}

/// Reports the envelope that fills `frame`, and what it holds as unread for this `reason`.
#[cold]
pub(crate) fn report_sealed(frame: &[u8], reason: &str, output: &mut Output<'_, Item>) {
    let (context, tracer) = (output.context(), frame_tracer(frame, output));
    if let Ok((envelope, inner)) =
        Wrapper::read(frame, LENGTH_BYTES, &Cipher::BUILD, tracer.scope(&context))
    {
        output.message(&envelope.into(), Role::Wrapper, frame, tracer);
        let sealed = &frame[frame.len() - inner.len()..];
        output
            .inside()
            .warning(format_args!("{} bytes are unread: {reason}", sealed.len()), sealed);
    }
}

#[inline]
fn frame_tracer(frame: &[u8], output: &Output<'_, Item>) -> Tracer {
    let tracer = output.tracer();
    tracer.span("length", 0..LENGTH_BYTES * 8, View::Unsigned(frame.len() as u64));
    tracer
}

#[inline]
fn cue_of(packet: &Packet, depth: usize) -> Option<Cue> {
    match packet {
        // A login server's greeting comes bare.
        Packet::ServerHello(_) if depth > 0 => Some(Cue::ChangeDue),
        Packet::WorldHello(_) => Some(Cue::Final),
        Packet::RealmHandoff(to) => {
            Some(Cue::Handoff((to.address, to.port).into(), to.session_key))
        }
        Packet::ServerNewRealm(to) => Some(change_of_realm(to)),
        // Keys are followed alike in every edition.
        Packet::Unknown(Unknown { opcode: ServerNewRealm::ID, body }) => {
            ServerNewRealm::decode(body, Direction::ToClient).ok().as_ref().map(change_of_realm)
        }
        _ => None,
    }
}

fn change_of_realm(to: &ServerNewRealm) -> Cue {
    Cue::Handoff((to.address, to.port).into(), to.session_key)
}

fn check_depth(depth: usize) -> Result<()> {
    if depth < limits::WRAPPER_DEPTH {
        return Ok(());
    }
    Err(Error::limit("the depth of wrappers", limits::WRAPPER_DEPTH).at(0).in_message("wrapper"))
}
