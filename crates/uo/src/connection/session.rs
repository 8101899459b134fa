//! The state machine of a connection: seed, cipher, login, and the start of compression.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::Version;
use gamewire_core::protocol::Output;

use super::guessing::Swallowed;
use super::recovery::Lost;
use crate::cipher::{Detected, detect};
use crate::inbox::Inbox;
use crate::known_version::{
    CHARACTER_LIST_ID, FEATURES_ID, KnownVersion, NEWEST, guess_from_features,
};
use crate::notice::Phase;
use crate::progress::{Progress, report_cipher};
use crate::relay_keys::RelayKeys;
use crate::{ClientPacket, Item, Opening, ServerPacket, limits};

#[derive(Clone, Debug, Default)]
pub(super) struct Session {
    pub(super) version: KnownVersion,
    pub(super) keys: RelayKeys,
    pub(super) client: ClientStage,
    pub(super) server: ServerStage,
    /// Whether the server is known to compress, or known not to.
    pub(super) phase: Option<Phase>,
    /// Whether the start was missed, so that any version may turn out to suit better.
    pub(super) is_resumed: bool,
    pub(super) streams: [Stream; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stream {
    pub(super) inbox: Inbox,
    pub(super) progress: Progress,
    pub(super) lost: Option<Lost>,
    pub(super) swallowed: Option<Swallowed>,
    /// The bytes that have gone by, lost ones too: where a cipher that is found late has to start.
    pub(super) passed: u64,
}

/// What the client's next bytes are.
#[derive(Clone, Debug, Default)]
pub(super) enum ClientStage {
    /// Anything, as the capture lacks the TCP handshake. It holds a first segment that could be a seed.
    Unknown(Vec<u8>),
    #[default]
    Opening,
    /// The packet that shows the cipher, after this seed.
    FirstPacket(u32),
    Packets,
}

/// What the server's next bytes are.
#[derive(Clone, Debug)]
pub(super) enum ServerStage {
    /// Not readable until the client's first packet has come. It holds them.
    Early(Vec<u8>),
    /// The features, which show the version. Bit n is set if a block has ended after n bytes.
    Features(u8),
    Packets,
}

impl Default for ServerStage {
    fn default() -> Self {
        Self::Early(Vec::new())
    }
}

impl Session {
    pub(super) fn new(keys: RelayKeys, version: KnownVersion) -> Self {
        let (client, server, streams) = Default::default();
        Self { version, keys, client, server, phase: None, is_resumed: false, streams }
    }

    pub(super) fn read(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        match (output.direction(), &self.client, &mut self.server) {
            (ToServer, ClientStage::Unknown(_), _) => self.read_first_segments(bytes, output),
            (ToServer, ClientStage::Opening | ClientStage::FirstPacket(_), _) => {
                self.streams[ToServer.index()].inbox.push(bytes);
                self.read_opening(output);
            }
            (ToClient, _, ServerStage::Early(held)) => {
                held.extend_from_slice(bytes);
                if held.len() > limits::EARLY_BYTES {
                    self.stop_waiting_for_client(output);
                }
            }
            (ToClient, _, ServerStage::Features(_)) => self.read_features(bytes, output),
            (ToServer, ClientStage::Packets, _) | (ToClient, _, ServerStage::Packets) => {
                self.read_packets(bytes, output);
            }
        }
    }

    pub(super) fn held_bytes(&self) -> usize {
        let inboxes: usize = self.streams.iter().map(|stream| stream.inbox.held_bytes()).sum();
        let first = if let ClientStage::Unknown(held) = &self.client { held.capacity() } else { 0 };
        let early = if let ServerStage::Early(held) = &self.server { held.capacity() } else { 0 };
        inboxes + first + early
    }

    /// Reads as much of the seed and of the first packet as has come.
    fn read_opening(&mut self, output: &mut Output<'_, Item>) {
        let Stream { inbox, progress, .. } = &mut self.streams[ToServer.index()];
        if let ClientStage::Opening = self.client
            && let Some((opening, length)) =
                Opening::read(inbox.unread(), |key| self.keys.get(key).is_some())
        {
            progress.report_opening(&opening, inbox.advance(length), output);
            self.version.learn_from_opening(&opening);
            self.client = ClientStage::FirstPacket(opening.seed());
        }
        if let ClientStage::FirstPacket(seed) = self.client
            && let Some(detected) = detect(seed, self.version.certain(), inbox.unread())
        {
            self.start_packets(seed, detected, output);
        }
    }

    pub(super) fn start_packets(
        &mut self,
        seed: u32,
        detected: Detected,
        output: &mut Output<'_, Item>,
    ) {
        report_cipher(detected, output);
        let [client, server] = &mut self.streams;
        client.inbox.start_deciphering(detected.cipher(seed, ToServer));
        server.inbox.cipher = detected.cipher(seed, ToClient);
        server.inbox.cipher.iter_mut().for_each(|cipher| cipher.skip(server.passed));
        self.client = ClientStage::Packets;
        self.report_packets(output);
    }

    /// Reads the start of a game server's stream to a client of unknown version. It goes a byte at a
    /// time, so that the guess rests on the same bytes however they are cut.
    fn read_features(&mut self, mut bytes: &[u8], output: &mut Output<'_, Item>) {
        while let ServerStage::Features(block_ends) = &mut self.server
            && let Some(byte) = bytes.split_off(..1)
        {
            let Stream { inbox, passed, .. } = &mut self.streams[ToClient.index()];
            inbox.push(byte);
            *passed += 1;
            if inbox.is_between_blocks() {
                *block_ends |= 1_u8.unbounded_shl(inbox.unread().len() as u32);
            }
            let guess = match inbox.unread() {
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

    fn read_packets(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let stream = &mut self.streams[output.direction().index()];
        stream.passed = stream.passed.wrapping_add(bytes.len() as u64);
        if stream.lost.is_some() {
            self.try_to_resume(bytes, output);
        } else {
            let held =
                if stream.inbox.is_between_blocks() { stream.inbox.unread().len() } else { 0 };
            stream.inbox.push(bytes);
            if held > 0 {
                self.doubt_length(held, output);
            }
            if self.is_resumed {
                self.reconsider_version(output);
            }
        }
        self.report_packets(output);
    }

    /// Reports every whole packet that is waiting.
    fn report_packets(&mut self, output: &mut Output<'_, Item>) {
        let direction = output.direction();
        loop {
            let Stream { inbox, progress, swallowed, .. } = &mut self.streams[direction.index()];
            let packet = match inbox.next_packet(&self.version.context(direction)) {
                Ok(Some(packet)) => packet,
                Ok(None) => return,
                Err(error) => return self.lose_framing(&error, output),
            };
            *swallowed = None;
            if direction == ToClient && packet[0] == CHARACTER_LIST_ID {
                self.version.learn_from_character_list(packet);
            }
            match &progress.report(packet, &self.version.context(direction), output) {
                Some(Item::ClientPacket(packet)) => self.follow_client(packet, output),
                Some(Item::ServerPacket(ServerPacket::ServerRelay(relay))) => {
                    self.keys.insert(relay.key, self.version);
                    // Nothing more comes, unless the client goes on here without reconnecting.
                    self.start_game();
                }
                _ => {}
            }
        }
    }

    fn follow_client(&mut self, packet: &ClientPacket, output: &mut Output<'_, Item>) {
        self.version.learn(packet);
        match packet {
            ClientPacket::GameLogin(login) => {
                if let (None, Some(carried)) = (self.version.in_force(), self.keys.get(login.key)) {
                    self.version = carried;
                }
                self.start_game();
            }
            _ if self.phase.is_some() || self.is_resumed => return,
            _ => self.phase = Some(Phase::LOGIN),
        }
        if let ServerStage::Early(held) = &mut self.server {
            let held = std::mem::take(held);
            self.server = match (self.phase, self.version.in_force()) {
                (Some(Phase::GAME), None) => ServerStage::Features(0),
                _ => ServerStage::Packets,
            };
            self.read(&held, &mut output.towards(ToClient));
        }
    }

    fn start_game(&mut self) {
        self.phase = Some(Phase::GAME);
        self.streams[ToClient.index()].inbox.start_decompressing();
    }
}
