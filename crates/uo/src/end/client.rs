use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{CodePage, Context, Direction, Edition, Error, Message, Result, Version};

use super::Receiver;
use crate::cipher::{AnyCipher, Scheme, Stepping};
use crate::layers::known_version::KnownVersion;
use crate::notice::Phase;
use crate::{ClientPacket, Opening, ServerPacket};

/// A client's end of one connection.
#[derive(Clone, Debug)]
pub struct ClientEnd {
    version: KnownVersion,
    edition: Edition,
    code_page: CodePage,
    login_keys: Option<[u32; 2]>,
    seed: u32,
    /// Whether a cipher is wanted, and the first packet has yet to say which.
    awaits_cipher: bool,
    cipher: Option<AnyCipher>,
    /// Whether the server has sent a relay, after which a game login changes the cipher.
    is_relayed: bool,
    receiver: Receiver,
}

impl ClientEnd {
    /// Opens a connection, and appends its first bytes to `out`.
    ///
    /// # Errors
    ///
    /// If the opening does not encode.
    pub fn open(opening: impl Into<Opening>, out: &mut Vec<u8>) -> Result<Self> {
        let (opening, mut version) = (opening.into(), KnownVersion::Unknown);
        opening.write(out)?;
        version.learn_from_opening(&opening);
        let (seed, receiver) = (opening.seed(), Receiver::default());
        Ok(Self {
            version,
            edition: Edition::V1,
            code_page: CodePage::default(),
            login_keys: None,
            seed,
            awaits_cipher: false,
            cipher: None,
            is_relayed: false,
            receiver,
        })
    }

    /// The same end, which enciphers as the stock client of its version does. It must not have sent
    /// a packet yet.
    #[must_use]
    pub fn enciphered(self) -> Self {
        Self { awaits_cipher: true, ..self }
    }

    /// The same end, with 8-bit text in this code page and not Windows-1252.
    #[must_use]
    pub fn with_code_page(self, code_page: CodePage) -> Self {
        Self { code_page, ..self }
    }

    /// The same end, which has a shard's own login keys for when it is
    /// [enciphered](Self::enciphered).
    #[must_use]
    pub fn with_login_keys(self, keys: [u32; 2]) -> Self {
        Self { login_keys: Some(keys), ..self }
    }

    /// The same end, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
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

    /// Sets the version, until this end sends a packet that states one. A game connection needs that
    /// of its login connection.
    pub fn set_client_version(&mut self, version: Version) {
        self.version = KnownVersion::Stated(version);
    }

    /// Appends the bytes of a packet to `out`.
    ///
    /// # Errors
    ///
    /// If it does not encode, or the login cipher is wanted and no version is known to key it. Nothing
    /// has changed then.
    pub fn send(&mut self, packet: &ClientPacket, out: &mut Vec<u8>) -> Result<()> {
        let key = if let ClientPacket::GameLogin(login) = packet { Some(login.key) } else { None };
        let scheme = self.awaits_cipher.then(|| self.first_scheme(key.is_some())).transpose()?;
        let start = out.len();
        packet.encode_into(self.context(ToServer), out)?;
        self.version.learn(packet);
        match (scheme, key) {
            (Some(scheme), _) => {
                self.awaits_cipher = false;
                self.start_ciphers(Direction::BOTH.map(|to| scheme.cipher(self.seed, to)));
            }
            (None, Some(key)) if self.is_relayed => self.change_to_game_cipher(key),
            (None, _) => {}
        }
        if key.is_some() {
            self.receiver.received.start_decompressing();
        }
        if let Some(cipher) = &mut self.cipher {
            cipher.encipher(&mut out[start..]);
        }
        Ok(())
    }

    /// Takes bytes from the server, cut anywhere. They are held until
    /// [`next_packet`](Self::next_packet) reads them.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.receiver.receive(bytes);
    }

    /// The server's next packet, or `None` if it is not all there yet.
    ///
    /// # Errors
    ///
    /// If the packet is malformed. The next call goes on after it, unless the framing
    /// [is lost](Self::is_lost).
    pub fn next_packet(&mut self) -> Result<Option<ServerPacket>> {
        let packet = self.receiver.next_packet(&self.context(ToClient))?;
        self.is_relayed |= matches!(packet, Some(ServerPacket::ServerRelay(_)));
        Ok(packet)
    }

    /// Whether a packet could not be framed. That error then repeats, and further bytes are dropped.
    pub fn is_lost(&self) -> bool {
        self.receiver.lost.is_some()
    }

    fn first_scheme(&self, is_game_login: bool) -> Result<Scheme> {
        let version = self.version.certain();
        match (self.login_keys, version, Scheme::of_game(version)) {
            (None, _, game) if is_game_login => Ok(game),
            (_, _, game) if is_game_login && game.stepping().is_none() => Ok(game),
            (Some(keys), ..) => Ok(Scheme::Own(keys, version.map_or(Stepping::C, Stepping::of))),
            (None, Some(version), _) => Ok(Scheme::Stock(version, Phase::LOGIN)),
            (None, None, _) => Err(Error::invalid("the login cipher needs the client's version")),
        }
    }

    /// Does what a client does that stays on its login connection. The oldest keep their cipher.
    fn change_to_game_cipher(&mut self, relay_key: u32) {
        let scheme = Scheme::of_game(self.version.certain());
        if let Some(login) = self.cipher.as_ref().and_then(AnyCipher::as_login)
            && scheme.stepping().is_none()
        {
            let ciphers = Direction::BOTH.map(|to| scheme.cipher_after_relay(login, relay_key, to));
            self.start_ciphers(ciphers);
        }
    }

    fn start_ciphers(&mut self, [own, servers]: [Option<AnyCipher>; 2]) {
        self.cipher = own;
        self.receiver.received.start_deciphering(servers);
    }
}
