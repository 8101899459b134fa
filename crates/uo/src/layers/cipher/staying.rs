//! Noticing the change of cipher when a client stays on its login connection after the relay.

use gamewire_core::__private::Secret;
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{Context, Version};

use super::detection::GAME_LOGIN;
use super::{AnyCipher, Cipher, Scheme, may_precede_login};
use crate::frame;
use crate::limits::BEFORE_LOGIN_BYTES;

/// The id and the key that a game login starts with, which show its cipher.
type Head = [u8; 5];

/// Holds back a client's bytes after the relay until it is known which cipher they are under. Some
/// packets may still come under the login cipher, and most clients then just leave.
#[derive(Clone, Debug)]
pub(crate) struct Handover {
    /// The login cipher, at the first held byte.
    login: Cipher,
    relay_key: Secret<u32>,
    /// The ciphers that start afresh at the game login, each with what it makes of the head.
    fresh: Secret<Vec<(Scheme, Head)>>,
    /// The game's Twofish on the head, without the login cipher that runs on beneath it.
    twofish_head: Secret<Head>,
    held: Secret<Vec<u8>>,
    passed_bytes: usize,
}

/// What the next held bytes are.
pub(crate) enum Next {
    Undecided,
    /// This packet, still enciphered, under the login cipher.
    Packet(Vec<u8>),
    /// The game login under a cipher of the game.
    Change(Change),
    /// Anything else, so the login cipher goes on for good.
    NoChange,
}

/// The ciphers from the game login on.
pub(crate) struct Change {
    pub(crate) scheme: Scheme,
    pub(crate) client: Option<AnyCipher>,
    pub(crate) server: Option<AnyCipher>,
}

impl Handover {
    /// `login` is the client's cipher, which has to stand between two packets.
    pub(crate) fn new(login: &Cipher, relay_key: u32, version: Option<Version>) -> Self {
        let head_under = |scheme: Scheme| {
            let [a, b, c, d] = relay_key.to_be_bytes();
            let mut head = [GAME_LOGIN, a, b, c, d];
            let cipher = scheme.cipher_after_relay(login, relay_key, ToServer);
            cipher.into_iter().for_each(|mut cipher| cipher.encipher(&mut head));
            head
        };
        let stepped = Some(Scheme::of_game(version)).filter(|it| it.stepping().is_some());
        let fresh = [Scheme::Blowfish, Scheme::BlowfishUnderTwofish].into_iter().chain(stepped);
        let mut twofish_head = head_under(Scheme::Twofish);
        login.clone().apply(&mut twofish_head);
        Self {
            login: login.clone(),
            relay_key: Secret(relay_key),
            fresh: Secret(fresh.map(|scheme| (scheme, head_under(scheme))).collect()),
            twofish_head: Secret(twofish_head),
            held: Secret::default(),
            passed_bytes: 0,
        }
    }

    pub(crate) fn push(&mut self, bytes: &[u8]) {
        self.held.0.extend_from_slice(bytes);
    }

    /// After a [`Next::Change`] or [`Next::NoChange`], all that is left is
    /// [`into_held`](Self::into_held).
    pub(crate) fn next(&mut self) -> Next {
        let head = &self.held.0[..self.held.0.len().min(size_of::<Head>())];
        let mut without_login = head.to_vec();
        self.login.clone().apply(&mut without_login);
        let fresh = self.fresh.0.iter().find(|(_, known)| known.starts_with(head));
        let is_twofish = self.twofish_head.0.starts_with(&without_login);
        match fresh.map(|&(scheme, _)| scheme).or(is_twofish.then_some(Scheme::Twofish)) {
            Some(_) if head.len() < size_of::<Head>() => Next::Undecided,
            Some(scheme) => {
                let [client, server] = [ToServer, ToClient]
                    .map(|to| scheme.cipher_after_relay(&self.login, self.relay_key.0, to));
                Next::Change(Change { scheme, client, server })
            }
            None => self.next_packet(&without_login),
        }
    }

    pub(crate) fn into_held(self) -> Vec<u8> {
        self.held.0
    }

    pub(crate) fn waiting_bytes(&self) -> usize {
        self.held.0.len()
    }

    pub(crate) fn held_bytes(&self) -> usize {
        size_of::<Self>() + self.held.0.capacity() + size_of_val(self.fresh.0.as_slice())
    }

    fn next_packet(&mut self, plain_head: &[u8]) -> Next {
        let length = match frame::measure(plain_head, &Context::ANY) {
            _ if !plain_head.first().is_some_and(|&id| may_precede_login(id)) => {
                return Next::NoChange;
            }
            Ok(Some((_, length))) if self.passed_bytes + length <= BEFORE_LOGIN_BYTES => length,
            Ok(None) => return Next::Undecided,
            _ => return Next::NoChange,
        };
        if self.held.0.len() < length {
            return Next::Undecided;
        }
        self.passed_bytes += length;
        self.login.skip(length as u64);
        Next::Packet(self.held.0.drain(..length).collect())
    }
}
