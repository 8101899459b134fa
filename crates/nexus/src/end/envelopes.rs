//! From a message to its frame and back, under the key that is in force.

use std::fmt::Display;

use gamewire_core::{Context, Direction, Error, Message, Result};

use super::wrapping::is_transport;
use super::{Malformed, Wrapping};
use crate::field::SessionKey;
use crate::frame::{self, LENGTH_BYTES};
use crate::packet::ServerHello;
use crate::wrapper::{ClientEnvelope, LoginEnvelope, NestedMessage, TaggedMessage, WorldEnvelope};
use crate::{Cipher, Packet, Wrapper, opcode_name};

/// Which server a connection is to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Service {
    Login,
    World,
}

#[derive(Clone, Debug)]
pub(super) struct Envelopes {
    service: Service,
    outgoing: Direction,
    cipher: Cipher,
}

impl Envelopes {
    pub(super) fn new(service: Service, outgoing: Direction) -> Self {
        Self { service, outgoing, cipher: Cipher::BUILD }
    }

    pub(super) fn incoming(&self) -> Direction {
        self.outgoing.reversed()
    }

    pub(super) fn switch_key(&mut self, session_key: &SessionKey) {
        self.cipher = Cipher::world(session_key);
    }

    pub(super) fn usual_wrapping(&self, opcode: u16) -> Wrapping {
        match self.outgoing {
            direction if self.goes_bare(opcode, direction) => Wrapping::Bare,
            Direction::ToClient => Wrapping::Envelope,
            Direction::ToServer => Wrapping::of_request(opcode),
        }
    }

    /// Appends a message's frame to `out`, which is left as it was after an error.
    pub(super) fn seal(
        &self,
        packet: &Packet,
        wrapping: Wrapping,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let (envelope, start) = (self.envelope(self.outgoing), out.len());
        let wrappers: &[Wrapper] = match wrapping {
            Wrapping::Bare => &[],
            Wrapping::Envelope => &[envelope],
            Wrapping::Nested => &[envelope, NestedMessage {}.into()],
            Wrapping::Tagged(tag) => {
                &[envelope, TaggedMessage { tag, ..Default::default() }.into()]
            }
        };
        self.write_frame(wrappers, packet, out).inspect_err(|_| out.truncate(start))
    }

    /// The plain message in the message of a frame, which is deciphered where it lies.
    pub(super) fn open<'a>(&self, outer: &'a mut [u8]) -> Result<(&'a [u8], Wrapping), Malformed> {
        let (opcode, envelope) = (opcode_of(outer), self.envelope(self.incoming()));
        if self.goes_bare(opcode, self.incoming()) {
            return Ok((outer, Wrapping::Bare));
        }
        if opcode != envelope.id() {
            return Err(out_of_place(outer, format_args!("a {}", envelope.name())));
        }
        let (_, message) = self.peel(outer)?;
        if !Wrapper::starts(message) {
            return Ok((message, Wrapping::Envelope));
        }
        if !matches!(opcode_of(message), NestedMessage::ID | TaggedMessage::ID) {
            return Err(out_of_place(message, "a message that is no envelope"));
        }
        match self.peel(message)? {
            (_, inner) if Wrapper::starts(inner) => {
                Err(out_of_place(inner, "a message that is no wrapper"))
            }
            (Wrapper::TaggedMessage(tagged), inner) => Ok((inner, Wrapping::Tagged(tagged.tag))),
            (_, inner) => Ok((inner, Wrapping::Nested)),
        }
    }

    fn goes_bare(&self, opcode: u16, direction: Direction) -> bool {
        let is_from_login = (self.service, direction) == (Service::Login, Direction::ToClient);
        is_transport(opcode) || (is_from_login && opcode == ServerHello::ID)
    }

    fn envelope(&self, direction: Direction) -> Wrapper {
        match (direction, self.service) {
            (Direction::ToServer, _) => ClientEnvelope {}.into(),
            (Direction::ToClient, Service::Login) => LoginEnvelope {}.into(),
            (Direction::ToClient, Service::World) => WorldEnvelope {}.into(),
        }
    }

    /// `wrappers` has the outermost first.
    fn write_frame(&self, wrappers: &[Wrapper], packet: &Packet, out: &mut Vec<u8>) -> Result<()> {
        frame::write_with(out, |out| {
            let Some((wrapper, inner_wrappers)) = wrappers.split_first() else {
                return packet.encode_into(Context::new(self.outgoing), out);
            };
            wrapper.encode_into(Context::ANY, out)?;
            let inner_start = out.len() + LENGTH_BYTES;
            self.write_frame(inner_wrappers, packet, out)?;
            if let Some(cipher) = wrapper.cipher(&self.cipher) {
                cipher.encipher(&mut out[inner_start..]);
            }
            Ok(())
        })
    }

    /// The wrapper that `message` is, and the plain message inside it.
    fn peel<'a>(&self, message: &'a mut [u8]) -> Result<(Wrapper, &'a mut [u8]), Malformed> {
        match Wrapper::open_in_place(message, &self.cipher) {
            Ok((wrapper, inner_start)) => Ok((wrapper, &mut message[inner_start..])),
            Err(error) => Err(Malformed::new(error, message)),
        }
    }
}

/// The opcode of a frame's message, which always has one.
pub(super) fn opcode_of(message: &[u8]) -> u16 {
    message.first_chunk().map_or(0, |&opcode| u16::from_le_bytes(opcode))
}

/// A message that has come where `expected` belongs.
#[cold]
pub(super) fn out_of_place(message: &[u8], expected: impl Display) -> Malformed {
    let opcode = opcode_of(message);
    let error = Error::invalid(format_args!("{opcode:#06x} has come in place of {expected}"));
    let name = opcode_name(opcode).unwrap_or("unknown");
    Malformed::new(error.at(0).in_field("opcode").in_message(name), message)
}
