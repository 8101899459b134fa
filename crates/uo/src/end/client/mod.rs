//! A client's end: its settings and its state.

mod enciphering;
mod receiving;
mod sending;

use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::earliest;
use gamewire_core::end::{AddressKey, CloseReason, StreamEnd};
use gamewire_core::{CodePage, Context, Direction, Edition, Error, Result, Version};

use self::enciphering::Wish;
use super::carrier::Carrier;
use super::link::Link;
use super::websocket::WebSocket;
use super::{ClientEvent, ReadHalf, ServerEnd, WriteHalf, halves};
use crate::cipher::{AnyCipher, Scheme, Stepping};
use crate::frame::Length;
use crate::layers::known_version::KnownVersion;
use crate::{ClientPacket, Opening};

/// A client's end of one connection.
#[derive(Clone, Debug)]
pub struct ClientEnd {
    link: Link,
    seed: Secret<u32>,
    /// The cipher that is wanted, until the first packet starts it.
    wish: Option<Wish>,
    stepping: Option<Stepping>,
    /// The cipher of the server's bytes from the game login on.
    game_cipher: Option<AnyCipher>,
    progress: Progress,
    /// Whether the server has sent a relay, after which a game login changes the cipher.
    is_relayed: bool,
    /// Whether the server has put a character into the world. A proxy that follows the relay itself
    /// does that with no game login.
    is_in_world: bool,
    next_ping: Option<Instant>,
    pings_sent: u8,
}

/// The furthest that the client has come by what it has sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Opening,
    /// A query for the status, whose answer is still to come.
    StatusQuery,
    /// Anything but a login.
    Other,
    AccountLogin,
    GameLogin,
}

impl ClientEnd {
    /// Opens a connection, and appends its first bytes to `out`.
    ///
    /// # Errors
    ///
    /// If the opening does not encode.
    pub fn open(opening: impl Into<Opening>, out: &mut Vec<u8>) -> Result<Self> {
        let mut end = Self::connect(opening)?;
        out.append(&mut end.link.opening.0);
        Ok(end)
    }

    /// Opens a connection, whose first bytes go out when it first sends or is polled.
    ///
    /// # Errors
    ///
    /// If the opening does not encode.
    pub fn connect(opening: impl Into<Opening>) -> Result<Self> {
        let (opening, mut link) = (opening.into(), Link::default());
        opening.write(&mut link.opening.0)?;
        link.terms.version.learn_from_opening(&opening);
        Ok(Self {
            link,
            seed: Secret(opening.seed()),
            wish: None,
            stepping: None,
            game_cipher: None,
            progress: Progress::Opening,
            is_relayed: false,
            is_in_world: false,
            next_ping: None,
            pings_sent: 0,
        })
    }

    /// As [`connect`](Self::connect), inside a WebSocket at `ws://HOST/PATH`, such as `"localhost:2593"`
    /// and `"/"`. Poll it for the request, and send nothing before the event `Upgraded`.
    ///
    /// The request's nonce and the frames' masks come from `key`, so give each connection a new
    /// [random](AddressKey::random) one.
    ///
    /// # Errors
    ///
    /// If the opening does not encode, or the host or the path cannot stand in a request.
    pub fn connect_websocket(
        opening: impl Into<Opening>,
        host: &str,
        path: &str,
        key: AddressKey,
    ) -> Result<Self> {
        let mut end = Self::connect(opening)?;
        end.link.carrier = Carrier::WebSocket(WebSocket::connect(host, path, key)?.into());
        Ok(end)
    }

    /// The other end of a proxy, which [connects](Self::connect) as the client of `server` has: with its
    /// opening, version and cipher, over plain TCP. It also has that end's edition, code page, keys and
    /// lengths, and treats frames and pings as that does. Call it on the event `Opening`.
    ///
    /// # Errors
    ///
    /// If `server` has not read an opening.
    pub fn mirroring(server: &ServerEnd) -> Result<Self> {
        let opening = server.opening().ok_or_else(|| Error::invalid("the client has sent no seed"));
        let mut end = Self::connect(opening?.clone())?;
        end.link.terms = server.link.terms.clone();
        (end.link.gives_frames, end.link.leaves_pings) =
            (server.link.gives_frames, server.link.leaves_pings);
        end.wish = server.scheme().map(Wish::Exact);
        // If the client stays, the version that keys its login cipher also picks that of the game.
        if let (Some(Scheme::Stock(version, _)), None) =
            (server.scheme(), end.link.terms.version.certain())
        {
            end.set_client_version(version);
        }
        Ok(end)
    }

    /// The same end, which enciphers as the stock client of its version does. It must not have sent
    /// a packet yet. It takes the connection for a game connection if its first packet is `game_login`.
    #[must_use]
    pub fn enciphered(self) -> Self {
        Self { wish: Some(Wish::ByFirstPacket), ..self }
    }

    /// The same end, which enciphers as a stock client of this version does on a game connection,
    /// whatever its own version and its first packet. `1.26.0` gives an older client Blowfish, as POL
    /// expects.
    #[must_use]
    pub fn enciphered_for_game(self, version: Version) -> Self {
        Self { wish: Some(Wish::Game(version)), ..self }
    }

    /// The same end, with 8-bit text in this code page and not Windows-1252.
    #[must_use]
    pub fn with_code_page(mut self, code_page: CodePage) -> Self {
        self.link.terms.code_page = code_page;
        self
    }

    /// The same end, which has a shard's own login keys for when it is
    /// [enciphered](Self::enciphered).
    #[must_use]
    pub fn with_login_keys(mut self, keys: [u32; 2]) -> Self {
        self.link.terms.login_keys = Some(keys);
        self
    }

    /// The same end, which steps a shard's [own keys](Self::with_login_keys) in this way, and not as its
    /// version does.
    #[must_use]
    pub fn with_stepping(self, stepping: Stepping) -> Self {
        Self { stepping: Some(stepping), ..self }
    }

    /// The same end, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(mut self, edition: Edition) -> Self {
        self.link.terms.edition = edition;
        self
    }

    /// The same end, for which packets of this id have this length in both directions. Unless that is
    /// their usual length, they come and go as [`Unknown`](crate::packet::Unknown).
    #[must_use]
    pub fn with_length(mut self, id: u8, length: Length) -> Self {
        self.link.terms.set_length(id, length);
        self
    }

    /// The same end, for a proxy. It gives a [`Frame`](super::Frame) in place of each packet, malformed
    /// packet, status and refusal, goes on when the framing is lost, and
    /// [sends no pings](Self::without_pings).
    #[must_use]
    pub fn with_frames(mut self) -> Self {
        self.link.gives_frames = true;
        self.without_pings()
    }

    /// The same end, which leaves it to the application to ping. Servers drop a silent client.
    #[must_use]
    pub fn without_pings(mut self) -> Self {
        self.link.leaves_pings = true;
        self
    }

    /// The same end, which waits this long from its first poll for the answer to its login, and not
    /// [`LOGIN_TIMEOUT`](crate::limits::LOGIN_TIMEOUT).
    #[must_use]
    pub fn with_login_timeout(mut self, timeout: Duration) -> Self {
        self.link.timers.login_timeout = timeout;
        self
    }

    /// The same end, which lets the server be silent for this long, and not
    /// [`IDLE_TIMEOUT`](crate::limits::IDLE_TIMEOUT).
    #[must_use]
    pub fn with_idle_timeout(mut self, timeout: Duration) -> Self {
        self.link.timers.idle_timeout = timeout;
        self
    }

    /// Splits it into a half that receives and one that sends.
    pub fn split(mut self) -> (ReadHalf<Self>, WriteHalf<Self>) {
        self.link.is_driven = true;
        halves::split(self)
    }

    /// The version whose layouts are in force; `None` stands for the newest.
    pub fn client_version(&self) -> Option<Version> {
        self.link.terms.version.in_force()
    }

    /// What packets that travel this way are read and written under at the moment. To send one
    /// that was built for another version, [fit](crate::Message::fitted_to) it to this.
    pub fn context(&self, direction: Direction) -> Context {
        self.link.terms.context(direction)
    }

    /// Sets the version, until this end sends a packet that states one. A game connection needs that
    /// of its login connection.
    pub fn set_client_version(&mut self, version: Version) {
        self.link.terms.version = KnownVersion::Stated(version);
    }

    /// Whether a packet could not be framed. That error then repeats, and further bytes are dropped
    /// unless the end gives [frames](Self::with_frames).
    pub fn is_lost(&self) -> bool {
        self.link.inbox.lost.is_some()
    }

    /// The memory of its buffers and ciphers, in bytes.
    pub fn held_bytes(&self) -> usize {
        self.link.held_bytes() + self.game_cipher.as_ref().map_or(0, AnyCipher::held_bytes)
    }
}

impl StreamEnd for ClientEnd {
    type Event = ClientEvent;
    type Outgoing = ClientPacket;

    fn receive(&mut self, bytes: &[u8]) {
        self.link.receive(bytes);
    }

    fn receive_end(&mut self) {
        self.link.receive_end();
    }

    fn next_event(&mut self) -> Option<ClientEvent> {
        match self.link.first_event() {
            Some(event) => Some(event.at_client()),
            None if self.link.is_closed() => None,
            None => self.read_event().or_else(|| Some(self.link.last_event()?.at_client())),
        }
    }

    fn send(&mut self, packet: &ClientPacket, out: &mut Vec<u8>) -> Result<()> {
        Self::send(self, packet, out)
    }

    fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>) {
        self.link.poll_transmit(now, out);
        self.ping_if_due(now, out);
    }

    fn poll_timeout(&self) -> Option<Instant> {
        earliest([self.link.poll_timeout(), self.next_ping]).filter(|_| !self.link.is_closed())
    }

    fn close(&mut self) {
        self.link.close(CloseReason::Local);
    }

    fn is_closed(&self) -> bool {
        self.link.is_closed()
    }
}
