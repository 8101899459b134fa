//! The state machine of a connection: seed, cipher, login, and the start of compression.

use gamewire_core::__private::Secret;
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::Version;
use gamewire_core::protocol::Output;

use super::state::{ClientStage, Lost, ServerStage, Session, Stream};
use crate::cipher::{Detected, Detector, may_precede_login};

use crate::connection::events::{Undecoded, report_cipher};

use crate::layers::known_version::{
    CHARACTER_LIST_ID, FEATURES_ID, KnownVersion, NEWEST, guess_from_features,
};
use crate::notice::Phase;
use crate::{ClientPacket, Item, Opening, ServerPacket, limits};

impl Session {
    pub(super) fn read(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        match (output.direction(), &self.client, &mut self.server) {
            (ToServer, ClientStage::Unknown(_), _) => self.read_first_segments(bytes, output),
            (ToServer, ClientStage::Opening | ClientStage::FirstPacket, _) => {
                let client = &mut self.streams[ToServer.index()];
                client.received.push(bytes);
                client.passed += bytes.len() as u64;
                self.read_opening(output);
            }
            (ToClient, _, ServerStage::Early(Secret(held))) => {
                held.extend_from_slice(bytes);
                self.read_early(output);
            }
            (ToServer, ClientStage::AfterRelay(_), _) => self.read_after_relay(bytes, output),
            (ToServer, &ClientStage::Undecoded(kind), _)
            | (ToClient, _, &mut ServerStage::Undecoded(kind)) => kind.report(bytes, output),
            (ToClient, _, ServerStage::Status) => self.read_status(bytes, output),
            (ToClient, _, ServerStage::Features(_)) => self.read_features(bytes, output),
            (ToServer, ClientStage::Packets, _) | (ToClient, _, ServerStage::Packets) => {
                self.read_packets(bytes, output);
            }
        }
    }

    pub(super) fn held_bytes(&self) -> usize {
        let held = |Stream { received, lost, .. }: &Stream| {
            received.held_bytes()
                + lost.as_ref().map_or(0, |lost| size_of::<Lost>() + lost.search.held_bytes())
        };
        let first = match &self.client {
            ClientStage::Unknown(held) => held.0.capacity(),
            ClientStage::AfterRelay(handover) => handover.held_bytes(),
            _ => 0,
        };
        let early = if let ServerStage::Early(held) = &self.server { held.0.capacity() } else { 0 };
        self.streams.iter().map(held).sum::<usize>() + first + early
    }

    /// Reads as much of the seed and of the login as has come.
    fn read_opening(&mut self, output: &mut Output<'_, Item>) {
        let Stream { received, progress, .. } = &mut self.streams[ToServer.index()];
        if let ClientStage::Opening = self.client
            && let Some((opening, length)) =
                Opening::read(received.unread(), |key| self.keys.get(key).is_some())
        {
            progress.report_opening(&opening, received.advance(length), output);
            self.version.learn_from_opening(&opening);
            (self.client, self.opening) =
                (ClientStage::FirstPacket, Some((Secret(opening.seed()), length)));
        }
        let Some((Secret(seed), _)) = self.opening else { return };
        if !self.read_clients_key(seed, output) {
            return;
        }
        match self.detector(seed).find_login(self.streams[ToServer.index()].received.unread()) {
            None => {}
            Some((Detected::PlainLogin, _)) => {
                self.start_packets(seed, Detected::PlainLogin, output)
            }
            Some(_) if self.has_sent_key[ToServer.index()] => {
                self.stop_decoding(Undecoded::Enciphered, output);
            }
            Some((Detected::Query, _)) => self.read_query(output),
            Some((Detected::Other, _)) => self.doubt_first_packet(output),
            Some((detected, _)) => self.start_packets(seed, detected, output),
        }
    }

    pub(super) fn detector(&self, seed: u32) -> Detector {
        Detector::new(seed, self.version.certain(), self.login_keys)
    }

    fn start_packets(&mut self, seed: u32, detected: Detected, output: &mut Output<'_, Item>) {
        report_cipher(detected, output);
        if let Some(scheme) = detected.scheme() {
            self.version.learn_from_cipher(scheme);
            let [client, server] = &mut self.streams;
            client.received.start_deciphering(scheme.cipher(seed, ToServer));
            server.received.cipher = scheme.cipher(seed, ToClient);
            server.received.cipher.iter_mut().for_each(|cipher| cipher.skip(server.passed));
        }
        self.client = ClientStage::Packets;
        self.report_packets(output);
    }

    /// Reads what can be read of the server's bytes that are being held back.
    fn read_early(&mut self, output: &mut Output<'_, Item>) {
        if !self.read_servers_key(output) {
            return;
        }
        self.release_server(output);
        if let ServerStage::Early(Secret(held)) = &self.server
            && let is_full = held.len() > limits::EARLY_BYTES
            && (is_full || self.is_client_missing)
        {
            self.read_server_alone(is_full, output);
        }
    }

    /// Reads the server's bytes that were held back, if the client's have shown how.
    pub(super) fn release_server(&mut self, output: &mut Output<'_, Item>) {
        // A key that has yet to come must not be read as what follows it.
        if self.has_sent_key[ToServer.index()] && !self.read_servers_key(output) {
            return;
        }
        let ServerStage::Early(Secret(held)) = &mut self.server else { return };
        let stage = match (&self.client, self.phase, self.version.in_force()) {
            (&ClientStage::Undecoded(kind), ..) => ServerStage::Undecoded(kind),
            (_, None, _) => return,
            _ if self.is_status_asked => ServerStage::Status,
            (_, Some(Phase::GAME), None) => ServerStage::Features(0),
            _ => ServerStage::Packets,
        };
        let held = std::mem::take(held);
        self.server = stage;
        self.read(&held, &mut output.towards(ToClient));
    }

    /// Reads the start of a game server's stream to a client of unknown version. It goes a byte at a
    /// time, so that the guess rests on the same bytes however they are cut.
    fn read_features(&mut self, mut bytes: &[u8], output: &mut Output<'_, Item>) {
        while let ServerStage::Features(block_ends) = &mut self.server
            && let Some(byte) = bytes.split_off(..1)
        {
            let Stream { received, passed, .. } = &mut self.streams[ToClient.index()];
            received.push(byte);
            *passed += 1;
            if received.is_between_blocks() {
                *block_ends |= 1_u8.unbounded_shl(received.unread().len() as u32);
            }
            let guess = match received.unread() {
                [] => None,
                plain @ [FEATURES_ID, ..] => {
                    guess_from_features(plain, |length| *block_ends >> length & 1 == 1)
                }
                _ => Some(NEWEST),
            };
            if let Some(guess) = guess {
                self.assume_for_features(guess, output);
            }
        }
        if !bytes.is_empty() {
            self.read_packets(bytes, output);
        }
    }

    pub(super) fn assume_for_features(&mut self, guess: Version, output: &mut Output<'_, Item>) {
        if self.version.in_force().is_none() {
            self.version = KnownVersion::Assumed(guess);
        }
        self.server = ServerStage::Packets;
        self.report_packets(output);
    }

    pub(super) fn read_packets(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let stream = &mut self.streams[output.direction().index()];
        stream.passed = stream.passed.wrapping_add(bytes.len() as u64);
        stream.cipher_debt =
            stream.cipher_debt.saturating_sub(bytes.len() as u64 * limits::CIPHER_GAP_RATIO);
        if stream.lost.is_some() {
            return self.search_in(bytes, output);
        }
        let held =
            if stream.received.is_between_blocks() { stream.received.unread().len() } else { 0 };
        stream.received.push(bytes);
        if held > 0 {
            self.doubt_length(held, output);
        }
        if self.is_resumed {
            self.reconsider_version(output);
        }
        self.report_packets(output);
        let Stream { received, ragged_ends, .. } = &mut self.streams[output.direction().index()];
        *ragged_ends = *ragged_ends << 1 | u8::from(!received.unread().is_empty());
    }

    /// Reports every whole packet that is waiting.
    pub(super) fn report_packets(&mut self, output: &mut Output<'_, Item>) {
        let direction = output.direction();
        loop {
            let Stream { received, progress, swallowed, .. } = &mut self.streams[direction.index()];
            let packet =
                match received.next_packet(&self.version.context(direction), output.overlay()) {
                    Ok(Some(packet)) => packet,
                    Ok(None) => return,
                    Err(error) => return self.lose_framing(&error, output),
                };
            *swallowed = None;
            let id = packet[0];
            if direction == ToClient && id == CHARACTER_LIST_ID {
                self.version.learn_from_character_list(packet);
            }
            let context = self.version.context(direction).with_code_page(self.code_page);
            match &progress.report(packet, &context, output) {
                Some(Item::ClientPacket(packet)) => self.follow_client(id, packet, output),
                Some(Item::ServerPacket(ServerPacket::ServerRelay(relay))) => {
                    self.keys.insert(relay, self.client_address, self.version);
                    // A client usually reconnects after a relay. If it stays, what follows is the
                    // game's stream.
                    if self.phase != Some(Phase::GAME) {
                        self.expect_game_cipher(relay.key);
                    }
                    self.start_game();
                }
                _ => {}
            }
        }
    }

    fn follow_client(&mut self, id: u8, packet: &ClientPacket, output: &mut Output<'_, Item>) {
        self.version.learn(packet);
        match packet {
            ClientPacket::GameLogin(login) => {
                if let (None, Some(carried)) = (self.version.in_force(), self.keys.get(login.key)) {
                    self.version = carried;
                }
                self.start_game();
            }
            _ if self.phase.is_some() || self.is_resumed || may_precede_login(id) => return,
            _ => self.phase = Some(Phase::LOGIN),
        }
        self.release_server(output);
    }

    pub(super) fn start_game(&mut self) {
        self.phase = Some(Phase::GAME);
        self.streams[ToClient.index()].received.start_decompressing();
    }
}
