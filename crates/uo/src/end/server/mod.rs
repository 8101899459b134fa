//! A server's end: its settings and its state.

mod receiving;
mod sending;

use std::time::{Duration, Instant};

use gamewire_core::end::{CloseReason, StreamEnd};
use gamewire_core::{CodePage, Context, Direction, Edition, Result, Version};

use super::carrier::Carrier;
use super::link::Link;
use super::websocket::WebSocket;
use super::{ReadHalf, RelayKeys, ServerEvent, WriteHalf, halves};
use crate::cipher::{AnyCipher, Detected, Scheme};
use crate::frame::Length;
use crate::layers::known_version::KnownVersion;
use crate::{Opening, ServerPacket, ShardQuery};

/// A server's end of one connection, be it for the login or for the game.
#[derive(Clone, Debug, Default)]
pub struct ServerEnd {
    pub(super) link: Link,
    opening: Option<Opening>,
    is_opening_reported: bool,
    /// What follows the opening. After Kingdom Reborn's key, it is found anew.
    detected: Option<Detected>,
    has_read_key: bool,
    query: Option<ShardQuery>,
    /// The cipher of this end's own bytes from the game login on.
    game_cipher: Option<AnyCipher>,
    is_relayed: bool,
    /// The sequence numbers of the pings that have yet to be echoed.
    owed_echoes: Vec<u8>,
}

impl ServerEnd {
    /// The end of a connection that has just been accepted.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same end, with 8-bit text in this code page and not Windows-1252.
    #[must_use]
    pub fn with_code_page(mut self, code_page: CodePage) -> Self {
        self.link.terms.code_page = code_page;
        self
    }

    /// The same end, which tries a shard's own login keys before the stock client's.
    #[must_use]
    pub fn with_login_keys(mut self, keys: [u32; 2]) -> Self {
        self.link.terms.login_keys = Some(keys);
        self
    }

    /// The same end, which gives the messages of this edition.
    #[must_use]
    pub fn with_edition(mut self, edition: Edition) -> Self {
        self.link.terms.edition = edition;
        self
    }

    /// The same end, which notes the client's version in `keys` when it sends a relay, and looks it up
    /// there when it reads a game login. Give the same keys to all ends of a server.
    #[must_use]
    pub fn with_relay_keys(mut self, keys: &RelayKeys) -> Self {
        self.link.terms.relay_keys = Some(keys.clone());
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
    /// packet and query, goes on when the framing is lost, and [echoes no pings](Self::without_pings).
    #[must_use]
    pub fn with_frames(mut self) -> Self {
        self.link.gives_frames = true;
        self.without_pings()
    }

    /// The same end, which leaves it to the application to echo a client's pings.
    #[must_use]
    pub fn without_pings(mut self) -> Self {
        self.link.leaves_pings = true;
        self
    }

    /// The same end, whose client has to ask for a WebSocket first. Any path and origin are granted;
    /// the event `Upgraded` has them, for an application that wants to close on some.
    #[must_use]
    pub fn with_websocket(mut self) -> Self {
        self.link.carrier = Carrier::WebSocket(WebSocket::accept().into());
        self
    }

    /// The same end, whose client may ask for a [WebSocket](Self::with_websocket) or do without, so that
    /// one port serves both kinds. It cannot send before the client's first bytes have told which.
    #[must_use]
    pub fn with_optional_websocket(mut self) -> Self {
        self.link.carrier = Carrier::Undecided(0);
        self
    }

    /// The same end, which gives a client this long to send its login, and not
    /// [`LOGIN_TIMEOUT`](crate::limits::LOGIN_TIMEOUT).
    #[must_use]
    pub fn with_login_timeout(mut self, timeout: Duration) -> Self {
        self.link.timers.login_timeout = timeout;
        self
    }

    /// The same end, which lets a client be silent for this long, and not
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

    /// What the client sent first, once [`next_packet`](Self::next_packet) or an event has read past it.
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref()
    }

    /// What the client sent in place of a login, once [`next_packet`](Self::next_packet) or an event has
    /// read past it. See [`answer`](Self::answer).
    pub fn query(&self) -> Option<&ShardQuery> {
        self.query.as_ref()
    }

    /// Whether the client's first packet was enciphered.
    pub fn is_enciphered(&self) -> bool {
        self.scheme().is_some()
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

    /// Sets the version, until the client states one. A game connection needs that of the login
    /// connection that was given its key, unless they share [`RelayKeys`].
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
        let game_cipher = self.game_cipher.as_ref().map_or(0, AnyCipher::held_bytes);
        self.link.held_bytes() + game_cipher + self.owed_echoes.capacity()
    }

    /// The cipher that the client started with.
    pub(super) fn scheme(&self) -> Option<Scheme> {
        self.detected.and_then(Detected::scheme)
    }
}

impl StreamEnd for ServerEnd {
    type Event = ServerEvent;
    type Outgoing = ServerPacket;

    fn receive(&mut self, bytes: &[u8]) {
        self.link.receive(bytes);
    }

    fn receive_end(&mut self) {
        self.link.receive_end();
    }

    fn next_event(&mut self) -> Option<ServerEvent> {
        match self.link.first_event() {
            Some(event) => Some(event.at_server()),
            None if self.link.is_closed() => None,
            None => self.read_event().or_else(|| Some(self.link.last_event()?.at_server())),
        }
    }

    fn send(&mut self, packet: &ServerPacket, out: &mut Vec<u8>) -> Result<()> {
        Self::send(self, packet, out)
    }

    fn poll_transmit(&mut self, now: Instant, out: &mut Vec<u8>) {
        self.echo_pings(out);
        self.link.poll_transmit(now, out);
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.link.poll_timeout()
    }

    fn close(&mut self) {
        self.link.close(CloseReason::Local);
    }

    fn is_closed(&self) -> bool {
        self.link.is_closed()
    }
}
