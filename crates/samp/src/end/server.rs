use std::collections::HashSet;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant};

use gamewire_core::end::parts::{NoRoom, Peers};
use gamewire_core::{Direction, Error, Message};

use super::cookie::Cookies;
use super::link::check_length;
use super::{
    Config, Delivery, Denial, Endpoint, Malformed, Peer, SendError, ServerEnd, ServerEvent,
    ServerSendable,
};
use crate::Obfuscation;
use crate::datagram::Datagram;
use crate::offline::{
    ClientOffline, ConnectionBanned, NoFreeIncomingConnections, OpenConnectionCookie, Ping,
    PingOpenConnections, Pong, ServerOffline,
};
use crate::packet::server::AuthKey;
use crate::query::{self, ClientQuery, ServerQuery};

/// Every client of one socket, and the server browsers that ask there.
///
/// It keeps nothing for an address until that has echoed a cookie. A method that takes a [`Peer`]
/// is that of its [`ServerEnd`], and gives [`SendError::NotConnected`] once the connection is gone.
#[derive(Debug)]
pub struct Server {
    peers: Peers<ServerEnd>,
    cookies: Cookies,
    port: u16,
    banned: HashSet<IpAddr>,
}

impl Server {
    /// A server whose clients dial `port`, which keys their scrambling. Behind a router that
    /// forwards another port, it is the outer one.
    pub fn new(port: u16, config: Config) -> Self {
        let cookies = Cookies::new(config.key);
        Self { peers: Peers::new(config), cookies, port, banned: HashSet::new() }
    }

    /// Answers a [query](ServerEvent::Query) with one datagram.
    ///
    /// # Errors
    ///
    /// If it does not encode, or the host has had its 64 KiB of answers in this second.
    pub fn answer(&mut self, peer: Peer, answer: &ServerQuery) -> Result<(), SendError> {
        let payload = answer.encode(self.peers.config().context(Direction::ToClient))?;
        self.peers.strangers().reply(peer.address(), &payload)
    }

    /// As [`ServerEnd::challenge`].
    pub fn challenge(&mut self, peer: Peer, challenge: AuthKey) -> Result<(), SendError> {
        self.with_end(peer, |end| end.challenge(challenge))
    }

    /// As [`ServerEnd::accept`]. The client is told the peer's [index](Peer::index) as its slot.
    pub fn accept(&mut self, peer: Peer) -> Result<(), SendError> {
        self.with_end(peer, ServerEnd::accept)
    }

    /// As [`ServerEnd::refuse`].
    pub fn refuse(&mut self, peer: Peer, denial: Denial) -> Result<(), SendError> {
        self.with_end(peer, |end| end.refuse(denial))
    }

    /// As [`ServerEnd::send`].
    pub fn send(&mut self, peer: Peer, message: &impl ServerSendable) -> Result<(), SendError> {
        self.with_end(peer, |end| end.send(message))
    }

    /// As [`ServerEnd::send_with`].
    pub fn send_with(
        &mut self,
        peer: Peer,
        message: &impl ServerSendable,
        delivery: Delivery,
    ) -> Result<(), SendError> {
        self.with_end(peer, |end| end.send_with(message, delivery))
    }

    /// As [`ServerEnd::close`].
    pub fn close(&mut self, peer: Peer) {
        self.peers.update(peer, ServerEnd::close);
    }

    /// As [`ServerEnd::round_trip`].
    pub fn round_trip(&self, peer: Peer) -> Option<Duration> {
        self.end(peer)?.round_trip()
    }

    /// The end of a connection, which knows the client's version and challenge.
    pub fn end(&self, peer: Peer) -> Option<&ServerEnd> {
        self.peers.get(peer)
    }

    /// The clients that are connected.
    pub fn peers(&self) -> impl Iterator<Item = Peer> {
        self.peers.iter().filter(|(_, end)| end.is_connected()).map(|(peer, _)| peer)
    }

    /// Answers this host's requests to connect with `connection_banned`, which takes no slot. Its
    /// open connections stay until they are closed.
    pub fn ban(&mut self, host: IpAddr) {
        self.banned.insert(host.to_canonical());
    }

    /// Lifts a [ban](Self::ban).
    pub fn unban(&mut self, host: IpAddr) {
        self.banned.remove(&host.to_canonical());
    }

    fn with_end(
        &mut self,
        peer: Peer,
        act: impl FnOnce(&mut ServerEnd) -> Result<(), SendError>,
    ) -> Result<(), SendError> {
        self.peers.update(peer, act).unwrap_or(Err(SendError::NotConnected))
    }

    fn read_query(&mut self, from: SocketAddr, payload: &[u8]) -> Result<(), Error> {
        match ClientQuery::decode(payload, self.peers.config().context(Direction::ToServer))? {
            ClientQuery::QueryPing(_) => self.reply(from, payload),
            query => self.peers.strangers().report(from, payload.len(), ServerEvent::Query(query)),
        }
        Ok(())
    }

    fn read_plain(&mut self, now: Instant, from: SocketAddr, plain: &[u8]) {
        if ClientOffline::matches(plain) {
            return self.read_offline(now, from, plain);
        }
        match self.peers.find(from) {
            Some(peer) => {
                self.peers.update(peer, |end| end.receive_plain(now, plain));
            }
            // A sound datagram from a stranger is a late one of a connection that is over.
            None => {
                if let Err(error) = Datagram::check(plain) {
                    self.report_malformed(now, from, error, plain);
                }
            }
        }
    }

    fn read_offline(&mut self, now: Instant, from: SocketAddr, plain: &[u8]) {
        let answer = match ClientOffline::decode(plain, Direction::ToServer) {
            Ok(ClientOffline::OpenConnectionRequest(request)) => {
                self.open(now, from, request.cookie)
            }
            Ok(ClientOffline::PingOpenConnections(_)) if self.peers.is_full() => None,
            Ok(
                ClientOffline::Ping(Ping { time })
                | ClientOffline::PingOpenConnections(PingOpenConnections { time }),
            ) => Some(Pong { time, ..Default::default() }.into()),
            Err(error) => return self.report_malformed(now, from, error, plain),
        };
        if let Some(Ok(answer)) = answer.map(|answer| answer.encode(Direction::ToClient)) {
            self.reply(from, &answer);
        }
    }

    /// Opens a connection, or gives the answer that is sent instead.
    fn open(&mut self, now: Instant, from: SocketAddr, cookie: u16) -> Option<ServerOffline> {
        if self.banned.contains(&from.ip().to_canonical()) {
            return Some(ConnectionBanned::default().into());
        }
        if let Err(cookie) = self.cookies.check(now, from, cookie) {
            return Some(OpenConnectionCookie { cookie }.into());
        }
        if let Some(peer) = self.peers.find(from) {
            self.peers.update(peer, ServerEnd::answer_request);
            return None;
        }
        let port = self.port;
        let open = |slot, config: &Config| ServerEnd::new(now, from, port, slot as u16, config);
        let is_full = self.peers.admit(from, open) == Err(NoRoom::Full);
        is_full.then(|| NoFreeIncomingConnections::default().into())
    }

    /// A reply that there is no room for counts as lost.
    fn reply(&mut self, to: SocketAddr, payload: &[u8]) {
        self.peers.strangers().reply(to, payload).ok();
    }

    fn report_malformed(&mut self, now: Instant, from: SocketAddr, error: Error, bytes: &[u8]) {
        match self.peers.find(from) {
            Some(peer) => {
                self.peers.update(peer, |end| end.receive_malformed(now, error, bytes));
            }
            None => {
                let event = ServerEvent::Malformed(Malformed::new(error, bytes));
                self.peers.strangers().report(from, bytes.len(), event);
            }
        }
    }
}

impl Endpoint for Server {
    type Event = (Peer, ServerEvent);

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        let obfuscation = Obfuscation::Client { server_port: self.port };
        let read = check_length(datagram).and_then(|()| {
            if query::matches(datagram) {
                return self.read_query(from, datagram);
            }
            obfuscation.with_revealed(datagram, |plain| self.read_plain(now, from, plain))
        });
        if let Err(error) = read {
            self.report_malformed(now, from, error, datagram);
        }
    }

    fn next_event(&mut self) -> Option<(Peer, ServerEvent)> {
        self.peers.next_event()
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        self.peers.poll_transmit(now, datagram)
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.peers.poll_timeout()
    }
}
