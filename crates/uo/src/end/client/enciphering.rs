//! Which cipher a client starts with, and which it changes to.

use gamewire_core::{Direction, Error, Result, Version};

use super::ClientEnd;
use crate::cipher::{AnyCipher, Scheme, Stepping};
use crate::end::terms::Turn;
use crate::notice::Phase;

/// How the first cipher is chosen.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wish {
    /// The game's if the first packet is a game login, and else the login cipher.
    ByFirstPacket,
    /// The game's, as this version has it.
    Game(Version),
    Exact(Scheme),
}

impl ClientEnd {
    /// Starts or changes the cipher, if the packet that is about to be sent calls for it.
    pub(super) fn choose_cipher(&mut self, turn: Turn) -> Result<()> {
        let ciphers = match (self.wish, turn) {
            (Some(wish), _) => {
                let scheme = self.first_scheme(wish, matches!(turn, Turn::GameLogin(_)))?;
                Some(Direction::BOTH.map(|to| scheme.cipher(self.seed.0, to)))
            }
            (None, Turn::GameLogin(key)) if self.is_relayed => self.ciphers_after_relay(key),
            (None, _) => None,
        };
        if let Some([own, servers]) = ciphers {
            (self.wish, self.link.cipher, self.game_cipher) = (None, own, servers);
        }
        Ok(())
    }

    fn first_scheme(&self, wish: Wish, is_game_login: bool) -> Result<Scheme> {
        let (version, is_game) = match wish {
            Wish::Exact(scheme) => return Ok(scheme),
            Wish::Game(version) => (Some(version), true),
            Wish::ByFirstPacket => (self.link.terms.version.certain(), is_game_login),
        };
        let stepping = self.stepping.or(version.map(Stepping::of)).unwrap_or_default();
        match (self.link.terms.login_keys, version, Scheme::of_game(version)) {
            (None, _, game) if is_game => Ok(game),
            (_, _, game) if is_game && game.stepping().is_none() => Ok(game),
            (Some(keys), ..) => Ok(Scheme::Own(keys, stepping)),
            (None, Some(version), _) => Ok(Scheme::Stock(version, Phase::LOGIN)),
            (None, None, _) => Err(Error::invalid("the login cipher needs the client's version")),
        }
    }

    /// Those of a client that stays on its login connection. The oldest keep their cipher.
    fn ciphers_after_relay(&self, relay_key: u32) -> Option<[Option<AnyCipher>; 2]> {
        let scheme = Scheme::of_game(self.link.terms.version.certain());
        let login =
            self.link.cipher.as_ref()?.as_login().filter(|_| scheme.stepping().is_none())?;
        Some(Direction::BOTH.map(|to| scheme.cipher_after_relay(login, relay_key, to)))
    }
}
