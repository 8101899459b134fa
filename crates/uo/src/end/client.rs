use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{CodePage, Context, Direction, Edition, Error, Message, Result, Version};

use super::Receiver;
use crate::cipher::Cipher;
use crate::layers::known_version::KnownVersion;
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
    cipher: Option<Cipher>,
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
            receiver,
        })
    }

    /// The same end, which enciphers as the stock client does. It must not have sent a packet yet.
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
        let is_game_login = matches!(packet, ClientPacket::GameLogin(_));
        let cipher = self.awaits_cipher.then(|| self.first_cipher(is_game_login)).transpose()?;
        let start = out.len();
        packet.encode_into(self.context(ToServer), out)?;
        self.version.learn(packet);
        if cipher.is_some() {
            (self.cipher, self.awaits_cipher) = (cipher, false);
            let for_server = is_game_login.then(|| Cipher::game(self.seed, ToClient));
            self.receiver.received.start_deciphering(for_server);
        }
        if is_game_login {
            self.receiver.received.start_decompressing();
        }
        if let Some(cipher) = &mut self.cipher {
            cipher.apply(&mut out[start..]);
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
        self.receiver.next_packet(&self.context(ToClient))
    }

    /// Whether a packet could not be framed. That error then repeats, and further bytes are dropped.
    pub fn is_lost(&self) -> bool {
        self.receiver.lost.is_some()
    }

    fn first_cipher(&self, is_game_login: bool) -> Result<Cipher> {
        match (self.login_keys, self.version.certain()) {
            _ if is_game_login => Ok(Cipher::game(self.seed, ToServer)),
            (Some(keys), _) => Ok(Cipher::login_with_keys(self.seed, keys)),
            (None, Some(version)) => Ok(Cipher::login(self.seed, version)),
            (None, None) => Err(Error::invalid("the login cipher needs the client's version")),
        }
    }
}
