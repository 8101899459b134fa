use gamewire_core::__private::Secret;
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{CodePage, Context, Direction, Edition, Error, Message, Result, Version};

use super::Receiver;
use crate::cipher::{AnyCipher, Detected, Detector, Handover, Next};
use crate::layers::known_version::KnownVersion;
use crate::query::AdminLogin;
use crate::{ClientPacket, Opening, ServerPacket, ShardQuery, huffman};

/// A server's end of one connection, be it for the login or for the game.
#[derive(Clone, Debug, Default)]
pub struct ServerEnd {
    version: KnownVersion,
    edition: Edition,
    code_page: CodePage,
    login_keys: Option<[u32; 2]>,
    opening: Option<Opening>,
    detected: Option<Detected>,
    query: Option<ShardQuery>,
    cipher: Option<AnyCipher>,
    /// Holds the bytes of an enciphered client that was sent a relay, and may stay.
    handover: Option<Box<Handover>>,
    compresses: bool,
    /// A packet on its way to being compressed.
    plain: Secret<Vec<u8>>,
    receiver: Receiver,
}

impl ServerEnd {
    /// The end of a connection that has just been accepted.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same end, with 8-bit text in this code page and not Windows-1252.
    #[must_use]
    pub fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page, ..self }
    }

    /// The same end, which tries a shard's own login keys before the stock client's.
    #[must_use]
    pub fn with_login_keys(self, keys: [u32; 2]) -> Self {
        Self { login_keys: Some(keys), ..self }
    }

    /// The same end, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// What the client sent first, once [`next_packet`](Self::next_packet) has read past it.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    /// What the client sent in place of a login, once [`next_packet`](Self::next_packet) has read past
    /// it. The answer to a request for the status is no packet, but an encoded
    /// [`ShardStatus`](crate::query::ShardStatus).
    pub fn query(&self) -> Option<&ShardQuery> {
        self.query.as_ref()
    }

    /// Whether the client's first packet was enciphered.
    pub fn is_enciphered(&self) -> bool {
        self.detected.and_then(Detected::scheme).is_some()
    }

    /// The version whose layouts are in force; `None` stands for the newest.
    pub fn client_version(&self) -> Option<Version> {
        self.version.in_force()
    }

    /// What packets that travel this way are read and written under at the moment. To send one
    /// that was built for another version, [fit](Message::fitted_to) it to this.
    pub fn context(&self, direction: Direction) -> Context {
        self.version.context(direction).with_edition(self.edition).with_code_page(self.code_page)
    }

    /// Sets the version, until the client states one. A game connection needs that of the login
    /// connection that was given its key.
    pub fn set_client_version(&mut self, version: Version) {
        self.version = KnownVersion::Stated(version);
    }

    /// Appends the bytes of a packet to `out`. After a game login, they are one Huffman block.
    ///
    /// # Errors
    ///
    /// If it does not encode. Nothing has changed then.
    pub fn send(&mut self, packet: &ServerPacket, out: &mut Vec<u8>) -> Result<()> {
        let (context, start) = (self.context(ToClient), out.len());
        if !self.compresses {
            packet.encode_into(context, out)?;
            if let (ServerPacket::ServerRelay(relay), None) = (packet, &self.handover) {
                self.handover = self.receiver.received.handover(relay.key, self.version.in_force());
            }
            return Ok(());
        }
        self.plain.0.clear();
        packet.encode_into(context, &mut self.plain.0)?;
        huffman::encode(&self.plain.0, out);
        if let Some(cipher) = &mut self.cipher {
            cipher.encipher(&mut out[start..]);
        }
        Ok(())
    }

    /// Takes bytes from the client, cut anywhere. They are held until
    /// [`next_packet`](Self::next_packet) reads them.
    pub fn receive(&mut self, bytes: &[u8]) {
        match &mut self.handover {
            Some(handover) => handover.push(bytes),
            None => self.receiver.receive(bytes),
        }
    }

    /// The client's next packet after its [opening](Self::opening), or `None` if it is not all there
    /// yet.
    ///
    /// # Errors
    ///
    /// If the packet is malformed. The next call goes on after it, unless the framing
    /// [is lost](Self::is_lost), as it is when bytes follow a remote console's login.
    pub fn next_packet(&mut self) -> Result<Option<ClientPacket>> {
        if self.detected.is_none() && self.read_opening().is_none() {
            return Ok(None);
        }
        if self.detected == Some(Detected::Query) && !self.read_query()? {
            return Ok(None);
        }
        self.follow_handover();
        let packet = self.receiver.next_packet(&self.context(ToServer))?;
        if let Some(packet) = &packet {
            self.version.learn(packet);
            self.compresses |= matches!(packet, ClientPacket::GameLogin(_));
        }
        Ok(packet)
    }

    /// Whether a packet could not be framed. That error then repeats, and further bytes are dropped.
    pub fn is_lost(&self) -> bool {
        self.receiver.lost.is_some()
    }

    /// Reads the seed and detects the cipher, or as much of that as the bytes so far allow.
    fn read_opening(&mut self) -> Option<()> {
        let received = &mut self.receiver.received;
        if self.opening.is_none() {
            let (opening, length) = Opening::read(received.unread(), |_| false)?;
            received.advance(length);
            self.version.learn_from_opening(&opening);
            self.opening = Some(opening);
        }
        let seed = self.opening.as_ref()?.seed();
        let detector = Detector::new(seed, self.version.certain(), self.login_keys);
        let detected = detector.first_packet(received.unread())?;
        if let Some(scheme) = detected.scheme() {
            self.version.learn_from_cipher(scheme);
            received.start_deciphering(scheme.cipher(seed, ToServer));
            self.cipher = scheme.cipher(seed, ToClient);
        }
        self.detected = Some(detected);
        Some(())
    }

    /// Reads the query that follows the seed, and tells whether packets can be read after it.
    fn read_query(&mut self) -> Result<bool> {
        let context = self.context(ToServer);
        let Receiver { received, lost } = &mut self.receiver;
        if self.query.is_none() && lost.is_none() {
            let Some(query) = ShardQuery::split(received.unread()) else { return Ok(false) };
            let (length, query) = (query.len(), ShardQuery::decode(query, context));
            received.advance(length);
            self.query = Some(query.map_err(|error| lost.insert(error).clone())?);
        }
        let is_console = self.query.as_ref().is_some_and(|query| query.id() == AdminLogin::ID);
        if is_console && !received.unread().is_empty() {
            let error = Error::invalid("a remote console's packets are not the game's");
            *lost = Some(error.at(0).in_message("packet"));
        }
        Ok(true)
    }

    /// Hands on the next of the bytes that were held back after the relay, under the right cipher.
    fn follow_handover(&mut self) {
        let Some(mut handover) = self.handover.take() else { return };
        match handover.next() {
            Next::Undecided => return self.handover = Some(handover),
            Next::Packet(packet) => {
                self.receiver.receive(&packet);
                return self.handover = Some(handover);
            }
            Next::Change(change) => {
                (self.receiver.received.cipher, self.cipher) = (change.client, change.server);
            }
            Next::NoChange => {}
        }
        self.receiver.receive(&handover.into_held());
    }
}
