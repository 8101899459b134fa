//! Finding the key of a connection whose `world_hello` was not seen.
//!
//! The cipher has no checksum, so a key is judged by the messages that it gives.

use gamewire_core::inspect::Inspect;
use gamewire_core::protocol::Output;
use gamewire_core::{Context, Edition, Message};

use crate::field::SessionKey;
use crate::packet::ClientHelloAuth;
use crate::{Cipher, Item, Packet, Wrapper};

/// The game's opcodes are below this, with room for a server's own. So is 1 in 16 random ones.
const OPCODE_BOUND: u16 = 0x1000;

/// A key that opens this many envelopes in a row is the right one.
const ENOUGH_ENVELOPES: u8 = 3;

#[derive(Clone, Debug)]
pub(super) struct KeySearch {
    candidates: Vec<Candidate>,
    /// The candidate that opened the latest envelopes, and how many.
    run: Option<(usize, u8)>,
}

#[derive(Clone, Debug)]
struct Candidate {
    cipher: Cipher,
    source: Source,
    /// Whether it has given an opcode that cannot be.
    has_failed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Build,
    User,
    Handoff,
}

/// What deciphered bytes look like, from the least convincing on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Sense {
    None,
    Malformed,
    Opaque,
    Typed,
    /// One of the long messages that are sent before the key changes.
    Greeting,
}

impl KeySearch {
    pub(super) fn new(given: Option<&SessionKey>, handed_off: &[SessionKey]) -> Self {
        let given = given.map(|key| (Cipher::world(key), Source::User));
        let handed_off = handed_off.iter().map(|key| (Cipher::world(key), Source::Handoff));
        let candidates =
            [(Cipher::BUILD, Source::Build)].into_iter().chain(given).chain(handed_off);
        let candidates =
            candidates.map(|(cipher, source)| Candidate { cipher, source, has_failed: false });
        Self { candidates: candidates.collect(), run: None }
    }

    /// The cipher that makes sense of an envelope, if any does.
    pub(super) fn cipher_of(
        &mut self,
        envelope: &[u8],
        output: &mut Output<'_, Item>,
    ) -> Option<Cipher> {
        let Some(index) = self.candidates.iter_mut().position(|it| it.opens(envelope)) else {
            self.run = None;

            return None;
        };
        let earlier = self.run.filter(|run| run.0 == index).map_or(0, |run| run.1);
        self.run = Some((index, earlier + 1));
        let Candidate { cipher, source, .. } = &self.candidates[index];
        if *source == Source::Handoff && earlier == 0 {
            let assumed = "the key is the one that an earlier hand-off gave this client";
            output.guess(assumed, Some("session-key"));
        }
        Some(cipher.clone())
    }

    /// Whether the latest cipher has proved itself.
    pub(super) fn is_over(&self) -> bool {
        self.run.is_some_and(|(_, envelopes)| envelopes >= ENOUGH_ENVELOPES)
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.candidates.capacity() * size_of::<Candidate>()
    }

    /// Why an envelope is unread that no key opens.
    pub(super) fn failure(&self) -> &'static str {
        if self.candidates.iter().any(|it| it.source == Source::User) {
            "their key was not captured, and the option `session-key` does not fit them"
        } else {
            "their key was not captured, so they need the option `session-key`"
        }
    }
}

impl Candidate {
    fn opens(&mut self, envelope: &[u8]) -> bool {
        let Ok(Some((_, message))) = Wrapper::open(envelope, &self.cipher) else { return false };
        let sense = sense_of(&message);
        let needed = match (self.source, self.has_failed) {
            (Source::User, false) => Sense::Malformed,
            (Source::Handoff, false) => Sense::Opaque,
            (Source::User | Source::Handoff, true) | (Source::Build, false) => Sense::Typed,
            (Source::Build, true) => Sense::Greeting,
        };
        self.has_failed |= sense == Sense::None;
        sense >= needed
    }
}

/// Whether an envelope holds one of the messages that are sent before the key changes.
pub(super) fn holds_greeting(envelope: &[u8]) -> bool {
    matches!(Wrapper::open(envelope, &Cipher::BUILD), Ok(Some((_, message))) if sense_of(&message) == Sense::Greeting)
}

fn sense_of(message: &[u8]) -> Sense {
    let opcode = message.first_chunk().map_or(u16::MAX, |&opcode| u16::from_le_bytes(opcode));
    // Later editions type hundreds of opcodes, which random bytes would hit too often.
    let edition = if opcode == ClientHelloAuth::ID { Edition::V2 } else { Edition::V1 };
    let packet = match Wrapper::open(message, &Cipher::BUILD) {
        _ if opcode >= OPCODE_BOUND => return Sense::None,
        Ok(Some(_)) => return Sense::Typed,
        Ok(None) => Packet::decode(message, Context::ANY.with_edition(edition)),
        Err(error) => Err(error),
    };
    match packet {
        Err(_) => Sense::Malformed,
        Ok(Packet::ServerHello(_) | Packet::WorldHello(_) | Packet::ClientHelloAuth(_)) => {
            Sense::Greeting
        }
        Ok(packet) if packet.view().is_exact() => Sense::Typed,
        Ok(_) => Sense::Opaque,
    }
}
