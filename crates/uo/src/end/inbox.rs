//! A peer's bytes, from where they leave TCP or the WebSocket until they are read.

use gamewire_core::{Error, Version};

use crate::cipher::{AnyCipher, Change, Cipher, Handover, Next};
use crate::layers::receive_buffer::ReceiveBuffer;

#[derive(Clone, Debug, Default)]
pub(super) struct Inbox {
    pub(super) buffer: ReceiveBuffer,
    /// Why nothing more can be framed.
    pub(super) lost: Option<Error>,
    /// A client's login cipher as it was at the first unread byte, while another may yet replace it.
    login_cipher: Option<Cipher>,
    /// Holds the bytes of an enciphered client that was sent a relay, and may stay.
    handover: Option<Box<Handover>>,
}

impl Inbox {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        match &mut self.handover {
            Some(handover) => handover.push(bytes),
            None => self.buffer.push(bytes),
        }
    }

    /// Reads `count` of the unread bytes.
    pub(super) fn advance(&mut self, count: usize) -> &[u8] {
        self.login_cipher.iter_mut().for_each(|cipher| cipher.skip(count as u64));
        self.buffer.advance(count)
    }

    /// Applies a client's cipher from the first unread byte on.
    pub(super) fn start_deciphering(&mut self, cipher: AnyCipher) {
        self.login_cipher = cipher.as_login().cloned();
        self.buffer.start_deciphering(Some(cipher));
    }

    /// Starts to watch for the game's cipher, if the client has the login cipher. What waits already is
    /// watched too, so it makes no difference how far reading had come when the relay was sent.
    pub(super) fn expect_game_cipher(&mut self, relay_key: u32, version: Option<Version>) {
        let (Some(login), None, None) = (&self.login_cipher, &self.handover, &self.lost) else {
            return;
        };
        let (mut handover, mut unread) =
            (Handover::new(login, relay_key, version), self.buffer.take_unread());
        login.clone().apply(&mut unread);
        handover.push(&unread);
        (self.buffer.cipher, self.handover) = (Some(login.clone().into()), Some(handover.into()));
    }

    pub(super) fn expect_no_other_cipher(&mut self) {
        self.login_cipher = None;
    }

    /// Hands on what it can of the bytes that were held back after the relay, under the right cipher. If
    /// the client has changed to the game's, it gives the one that the server has to change to.
    pub(super) fn follow_handover(&mut self) -> Option<AnyCipher> {
        let servers = loop {
            match self.handover.as_mut()?.next() {
                Next::Undecided => return None,
                Next::Packet(packet) => self.buffer.push(&packet),
                Next::Change(Change { client, server, .. }) => {
                    (self.buffer.cipher, self.login_cipher) = (client, None);
                    break server;
                }
                Next::NoChange => break None,
            }
        };
        self.end_handover();
        servers
    }

    /// Takes all that waits.
    pub(super) fn take_rest(&mut self) -> Vec<u8> {
        self.end_handover();
        self.buffer.take_unread()
    }

    pub(super) fn waiting_bytes(&self) -> usize {
        self.buffer.unread().len() + self.handover.as_ref().map_or(0, |it| it.waiting_bytes())
    }

    pub(super) fn held_bytes(&self) -> usize {
        self.buffer.held_bytes() + self.handover.as_ref().map_or(0, |it| it.held_bytes())
    }

    fn end_handover(&mut self) {
        if let Some(handover) = self.handover.take() {
            self.buffer.push(&handover.into_held());
        }
    }
}
