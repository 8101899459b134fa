//! Applying again the ciphers that records name.

use gamewire_core::Direction::ToServer;
use gamewire_core::record::Record;
use gamewire_core::{Direction, Result};

use crate::cipher::{AnyCipher, Cipher, Scheme};

/// The ciphers of one connection's two directions.
#[derive(Default)]
pub(super) struct Enciphering {
    ciphers: [Option<AnyCipher>; 2],
    /// The game's cipher of a client that stays on its login connection, with the login cipher. It
    /// waits for the game login, which has the key.
    after_relay: Option<(Scheme, Cipher)>,
}

impl Enciphering {
    /// Follows a record `cipher` of the connection with this seed.
    pub(super) fn start(&mut self, scheme: Scheme, seed: u32) {
        match self.login_cipher().filter(|_| scheme.is_of_game()) {
            Some(login) => self.after_relay = Some((scheme, login.clone())),
            None => self.ciphers = Direction::BOTH.map(|direction| scheme.cipher(seed, direction)),
        }
    }

    pub(super) fn login_cipher(&self) -> Option<&Cipher> {
        self.ciphers[ToServer.index()].as_ref()?.as_login()
    }

    /// Enciphers the bytes of one record.
    pub(super) fn apply(&mut self, direction: Direction, bytes: &mut [u8]) {
        if let (ToServer, &mut [_, a, b, c, d, ..]) = (direction, &mut *bytes)
            && let Some((scheme, login)) = self.after_relay.take()
        {
            let key = u32::from_be_bytes([a, b, c, d]);
            self.ciphers = Direction::BOTH.map(|to| scheme.cipher_after_relay(&login, key, to));
        }
        self.ciphers[direction.index()].iter_mut().for_each(|cipher| cipher.encipher(bytes));
    }
}

pub(super) fn parse_cipher(record: &Record, login_keys: Option<[u32; 2]>) -> Result<Scheme> {
    Scheme::from_notice(&record.parse_leaf()?, login_keys)
        .map_err(|error| record.locate(error.in_message("cipher")))
}
