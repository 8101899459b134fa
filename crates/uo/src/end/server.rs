use gamewire_core::__private::Secret;
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{CodePage, Context, Direction, Edition, Message, Result, Version};

use super::Receiver;
use crate::cipher::{Cipher, Detected, Detector};
use crate::layers::known_version::KnownVersion;
use crate::{ClientPacket, Opening, ServerPacket, huffman};

/// A server's end of one connection, be it for the login or for the game.
#[derive(Clone, Debug, Default)]
pub struct ServerEnd {
    version: KnownVersion,
    edition: Edition,
    code_page: CodePage,
    login_keys: Option<[u32; 2]>,
    opening: Option<Opening>,
    detected: Option<Detected>,
    cipher: Option<Cipher>,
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

    /// Whether the client's first packet was enciphered.
    pub fn is_enciphered(&self) -> bool {
        !matches!(self.detected, None | Some(Detected::PlainLogin | Detected::Other))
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
            return packet.encode_into(context, out);
        }
        self.plain.0.clear();
        packet.encode_into(context, &mut self.plain.0)?;
        huffman::encode(&self.plain.0, out);
        if let Some(cipher) = &mut self.cipher {
            cipher.apply(&mut out[start..]);
        }
        Ok(())
    }

    /// Takes bytes from the client, cut anywhere. They are held until
    /// [`next_packet`](Self::next_packet) reads them.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.receiver.receive(bytes);
    }

    /// The client's next packet after its [opening](Self::opening), or `None` if it is not all there
    /// yet.
    ///
    /// # Errors
    ///
    /// If the packet is malformed. The next call goes on after it, unless the framing
    /// [is lost](Self::is_lost).
    pub fn next_packet(&mut self) -> Result<Option<ClientPacket>> {
        if self.detected.is_none() && self.read_opening().is_none() {
            return Ok(None);
        }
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
        self.version.learn_from_cipher(detected);
        received.start_deciphering(detected.cipher(seed, ToServer));
        (self.detected, self.cipher) = (Some(detected), detected.cipher(seed, ToClient));
        Some(())
    }
}
