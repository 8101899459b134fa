//! Reading a server's stream without the client's first packet, which tells how.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::Output;

use super::openings::{ServerStart, server_start};
use crate::Item;
use crate::cipher::Scheme;
use crate::connection::state::{Cause, ServerStage, Session};
use crate::layers::known_version::KnownVersion;
use crate::messages::opening::SEED_BYTES;
use crate::notice::Phase;

impl Session {
    /// Reads the server's bytes that are being held back, if they show what they are. With `is_final`
    /// it waits for no more of them.
    pub(in crate::connection) fn read_server_alone(
        &mut self,
        is_final: bool,
        output: &mut Output<'_, Item>,
    ) {
        let output = &mut output.towards(ToClient);
        self.is_client_missing = true;
        let ServerStage::Early(held) = &mut self.server else { return };
        let seeds = match self.opening {
            Some((seed, _)) => vec![seed.0],
            None => self.keys.given_to(self.client_address),
        };
        let start = server_start(&held.0, &seeds);
        if start == ServerStart::Undecided && !is_final {
            return;
        }
        let held = std::mem::take(&mut held.0);
        (self.server, self.is_resumed) = (ServerStage::Packets, true);
        match start {
            ServerStart::Login => {
                self.phase = Some(Phase::LOGIN);
                self.warn_of_guess("a login server", output);
            }
            ServerStart::Game(seed) => self.assume_game(seed, output),
            ServerStart::Undecided | ServerStart::Other => {
                self.streams[ToClient.index()].lose(Cause::NotCaptured);
            }
        }
        if !held.is_empty() {
            self.read(&held, output);
        }
    }

    fn assume_game(&mut self, seed: Option<u32>, output: &mut Output<'_, Item>) {
        let carried = seed.and_then(|key| self.keys.get(key)).and_then(KnownVersion::in_force);
        match (self.version.in_force(), carried) {
            (Some(_), _) => {}
            (None, Some(version)) => self.version = KnownVersion::Assumed(version),
            (None, None) => self.server = ServerStage::Features(0),
        }
        self.start_game();
        let Some(seed) = seed else { return self.warn_of_guess("a game server", output) };
        self.warn_of_guess("a game server under the game's cipher", output);
        self.streams[ToClient.index()].received.cipher = Scheme::Twofish.cipher(seed, ToClient);
        self.client_cipher = Scheme::Twofish.cipher(seed, ToServer);
        self.catch_up_client_cipher(output);
    }

    /// Applies the cipher that the server's bytes have shown to a client whose login was lost.
    pub(super) fn catch_up_client_cipher(&mut self, output: &mut Output<'_, Item>) {
        let opening_bytes = self.opening.map_or(SEED_BYTES, |(_, length)| length);
        let client = &self.streams[ToServer.index()];
        let Some(enciphered) = client.passed.checked_sub(opening_bytes as u64) else { return };
        let is_waiting = client.lost.is_some() && client.received.cipher.is_none();
        let Some(cipher) = self.client_cipher.take_if(|_| is_waiting) else { return };
        let output = &mut output.towards(ToServer);
        self.try_to_resume(true, output);
        let client = &mut self.streams[ToServer.index()];
        client.received.cipher = Some(cipher);
        client.lose(Cause::NotCaptured);
        client.step_cipher(enciphered, output);
    }

    fn warn_of_guess(&self, server: &str, output: &mut Output<'_, Item>) {
        let (why, version) = ("its client's login was not read", self.version.with_remedy());
        output.guess(format_args!("this is {server}, as {why} ({version})"), None);
    }
}
