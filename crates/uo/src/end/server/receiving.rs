//! From a client's bytes to its seed, its cipher and its packets.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::{Error, Message, Result};

use super::ServerEnd;
use crate::cipher::{Detected, Detector};
use crate::end::ServerEvent;
use crate::end::frame::{Frame, Kind, Layout};
use crate::end::terms::Turn;
use crate::layers::key_exchange;
use crate::query::AdminLogin;
use crate::{ClientPacket, Opening, ShardQuery, limits};

impl ServerEnd {
    /// Takes bytes from the client, cut anywhere. They are held until
    /// [`next_packet`](Self::next_packet) or an event reads them.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.link.receive(bytes);
    }

    /// The client's next packet after its [opening](Self::opening), or `None` if it is not all there
    /// yet. Use either this or [events](crate::end::StreamEnd::next_event).
    ///
    /// Unlike those, it holds no packet back. So it finds the cipher of packets that come before the
    /// login only if the login is there too.
    ///
    /// # Errors
    ///
    /// If the packet is malformed. The next call goes on after it, unless the framing
    /// [is lost](Self::is_lost), as it is when bytes follow a remote console's login.
    pub fn next_packet(&mut self) -> Result<Option<ClientPacket>> {
        self.read_opening();
        self.read_query();
        let Some((length, layout)) = self.follow_next_packet()? else { return Ok(None) };
        layout.decode(self.link.inbox.advance(length)).map(Some)
    }

    /// The event of the next bytes, if they make one.
    pub(super) fn read_event(&mut self) -> Option<ServerEvent> {
        self.read_opening();
        if let (Some(opening), false) = (&self.opening, self.is_opening_reported) {
            self.is_opening_reported = self.detected.is_some()
                || opening.seed() == key_exchange::SEED
                || self.link.has_ended();
            return self.is_opening_reported.then(|| ServerEvent::Opening(opening.clone()));
        }
        match self.read_query() {
            Some(bytes) if self.link.gives_frames => {
                return Some(ServerEvent::Frame(Frame::of(bytes, Kind::Query)));
            }
            Some(_) => return self.query.clone().map(ServerEvent::Query),
            None => {}
        }
        let next = self.follow_next_packet().ok()??;
        self.owe_echo(next.0);
        Some(self.link.packet_event(next).at_server())
    }

    /// Reads the seed and detects the cipher, or as much of that as the bytes so far allow.
    fn read_opening(&mut self) {
        let (terms, inbox) = (&mut self.link.terms, &mut self.link.inbox);
        if self.opening.is_none()
            && let Some((opening, length)) =
                Opening::read(inbox.buffer.unread(), |key| terms.relayed_version(key).is_some())
        {
            inbox.advance(length);
            terms.version.learn_from_opening(&opening);
            self.opening = Some(opening);
        }
        let (Some(opening), None) = (&self.opening, self.detected) else { return };
        let seed = opening.seed();
        self.detected = self.detect(seed);
        if self.has_read_key && self.detected.is_some_and(|it| it != Detected::PlainLogin) {
            self.detected = Some(Detected::Other);
            self.lose("no plain login follows the key exchange, and its cipher is not known");
        } else if let Some(scheme) = self.scheme() {
            self.link.terms.version.learn_from_cipher(scheme);
            self.link.inbox.start_deciphering(scheme.client_cipher(seed));
            self.game_cipher = scheme.cipher(seed, ToClient);
        }
    }

    fn detect(&self, seed: u32) -> Option<Detected> {
        let (terms, bytes) = (&self.link.terms, self.link.inbox.buffer.unread());
        let relayed = || terms.relayed_version(seed)?.in_force();
        let version = terms.version.certain().or_else(relayed);
        let detector = Detector::new(seed, version, terms.login_keys);
        let first = detector.first_packet(bytes)?;
        // What no cipher makes an early packet of is in clear, and need not wait for the login.
        let is_clear = || !self.has_read_key && detector.early_ciphers(bytes[0]).next().is_none();
        if first != Detected::Other || is_clear() {
            return Some(first);
        }
        match detector.find_login(bytes) {
            Some((detected, _)) => Some(detected),
            None if self.link.is_driven || terms.measure(bytes, ToServer) == Ok(None) => None,
            None => Some(Detected::Other),
        }
    }

    /// Reads the query that follows the seed, if that is due and all there, and gives its bytes.
    fn read_query(&mut self) -> Option<Vec<u8>> {
        if !self.awaits_query() || self.is_lost() {
            return None;
        }
        let bytes = ShardQuery::split(self.link.inbox.buffer.unread())?.to_vec();
        let query = ShardQuery::decode(&bytes, self.context(ToServer));
        self.query = Some(query.map_err(|error| self.link.inbox.lost = Some(error)).ok()?);
        self.link.inbox.advance(bytes.len());
        Some(bytes)
    }

    fn awaits_query(&self) -> bool {
        self.detected == Some(Detected::Query) && self.query.is_none()
    }

    /// Measures the next packet and does what it calls for, but leaves it unread.
    fn follow_next_packet(&mut self) -> Result<Option<(usize, Layout)>> {
        if self.detected.is_none() || self.awaits_query() && !self.is_lost() {
            return Ok(None);
        }
        let is_console = self.query.as_ref().is_some_and(|query| query.id() == AdminLogin::ID);
        if is_console && self.link.inbox.waiting_bytes() > 0 {
            self.lose("a remote console's packets are not the game's");
        }
        if let Some(cipher) = self.link.inbox.follow_handover() {
            self.game_cipher = Some(cipher);
        }
        let next = self.link.measure(ToServer)?;
        Ok(next.inspect(|&(length, _)| self.follow(length)))
    }

    fn follow(&mut self, length: usize) {
        let link = &mut self.link;
        let packet = &link.inbox.buffer.unread()[..length];
        link.terms.learn(packet);
        match Turn::of(packet) {
            Turn::AccountLogin => link.timers.is_logged_in = true,
            Turn::GameLogin(_) if !link.compresses => {
                (link.timers.is_logged_in, link.compresses) = (true, true);
                link.cipher = self.game_cipher.take();
                link.inbox.expect_no_other_cipher();
            }
            Turn::Other if packet[0] == key_exchange::CLIENTS_ID && self.may_read_key() => {
                (self.has_read_key, self.detected) = (true, None);
            }
            _ => {}
        }
    }

    /// Whether Kingdom Reborn's key can come now, after which the cipher is in question again.
    fn may_read_key(&self) -> bool {
        self.link.is_driven
            && !self.link.timers.is_logged_in
            && self.detected == Some(Detected::Other)
            && self.opening.as_ref().is_some_and(|opening| opening.seed() == key_exchange::SEED)
    }

    /// Notes the echo of the next packet, if that is a ping.
    fn owe_echo(&mut self, length: usize) {
        if let Turn::Ping(sequence) = Turn::of(&self.link.inbox.buffer.unread()[..length])
            && !self.link.leaves_pings
            && self.can_echo()
            && self.owed_echoes.len() < limits::OWED_ECHOES
        {
            self.owed_echoes.push(sequence);
        }
    }

    /// Before a login and after the relay, the client may start to decompress at any moment, and would
    /// misread an echo that is on its way.
    fn can_echo(&self) -> bool {
        self.link.compresses || self.link.timers.is_logged_in && !self.is_relayed
    }

    fn lose(&mut self, reason: &str) {
        self.link.inbox.lost = Some(Error::invalid(reason).at(0).in_message("packet"));
    }
}
