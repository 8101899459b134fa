use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::end::parts::{NoRoom, Peers};
use gamewire_core::end::{Config, Endpoint, Malformed, Peer, SendError};
use gamewire_core::{Context, Direction};

use super::server_end::deny;
use super::{Reliability, ServerEnd, ServerEvent, wire};
use crate::field::{DenyReason, LeaveReason};
use crate::layers::channel;
use crate::layers::datagram::Opened;
use crate::packet::{GameInfoRequest, JoinAccept, PfPlayersRequest};
use crate::{Batch, Packet, batch};

/// Every client of one socket, and the server browsers that query it.
///
/// A `join_request` takes a place among [`Config::peers`]. If none is free, the client is told that
/// the server is full, and the application hears nothing. The game has room for 32 players.
#[derive(Debug)]
pub struct Server {
    peers: Peers<ServerEnd>,
}

impl Server {
    /// A server with no clients yet.
    pub fn new(config: Config) -> Self {
        Self { peers: Peers::new(config) }
    }

    /// Answers a [`Query`](ServerEvent::Query) with one datagram. `packet.into()` makes a batch of
    /// one packet, and Pure Faction's signature goes in its `signature`.
    ///
    /// # Errors
    ///
    /// If `reply` does not encode or fit a datagram, or too much was sent to that host in this
    /// second. No `Drained` follows that.
    pub fn answer(&mut self, peer: Peer, reply: &Batch) -> Result<(), SendError> {
        self.reply(peer.address(), reply)
    }

    /// Lets a client in, as the player that `accept` names.
    ///
    /// # Errors
    ///
    /// As for [`ServerEnd::accept`].
    pub fn accept(&mut self, peer: Peer, accept: &JoinAccept) -> Result<(), SendError> {
        self.peers.update(peer, |end| end.accept(accept)).ok_or(SendError::NotConnected)?
    }

    /// Turns a client away.
    ///
    /// # Errors
    ///
    /// As for [`ServerEnd::refuse`].
    pub fn refuse(&mut self, peer: Peer, reason: DenyReason) -> Result<(), SendError> {
        self.peers.update(peer, |end| end.refuse(reason)).ok_or(SendError::NotConnected)?
    }

    /// Queues a packet on its [usual](Reliability::usual) channel.
    ///
    /// # Errors
    ///
    /// As for [`ServerEnd::send_with`].
    pub fn send(&mut self, peer: Peer, packet: &Packet) -> Result<(), SendError> {
        self.send_with(peer, packet, Reliability::usual(packet))
    }

    /// Queues a packet on this channel.
    ///
    /// # Errors
    ///
    /// As for [`ServerEnd::send_with`].
    pub fn send_with(
        &mut self,
        peer: Peer,
        packet: &Packet,
        channel: Reliability,
    ) -> Result<(), SendError> {
        self.peers
            .update(peer, |end| end.send_with(packet, channel))
            .ok_or(SendError::NotConnected)?
    }

    /// Kicks a client, as [`ServerEnd::close`] does. Telling the other players is up to the caller.
    pub fn close(&mut self, peer: Peer) {
        self.peers.update(peer, ServerEnd::close);
    }

    /// Closes as [`close`](Self::close) does, with this reason in the `left_game`.
    pub fn close_with(&mut self, peer: Peer, reason: LeaveReason) {
        self.peers.update(peer, |end| end.close_with(reason));
    }

    /// Closes every present connection, and tells the players that the server shuts down.
    pub fn end_game(&mut self) {
        for peer in self.peers.iter().map(|(peer, _)| peer).collect::<Vec<_>>() {
            self.peers.update(peer, ServerEnd::end_game);
        }
    }

    /// The clients that are [connected](ServerEnd::is_connected).
    pub fn peers(&self) -> impl Iterator<Item = Peer> {
        self.peers.iter().filter(|(_, end)| end.is_connected()).map(|(peer, _)| peer)
    }

    /// The smoothed time to a client and back, once it has been measured.
    pub fn round_trip(&self, peer: Peer) -> Option<Duration> {
        self.peers.get(peer)?.round_trip()
    }

    /// The end of a connection, until its last event is taken.
    pub fn end(&self, peer: Peer) -> Option<&ServerEnd> {
        self.peers.get(peer)
    }

    fn context(&self, direction: Direction) -> Context {
        self.peers.config().context(direction)
    }

    fn reply(&mut self, to: SocketAddr, reply: &Batch) -> Result<(), SendError> {
        let datagram = wire::unreliable(reply, self.context(Direction::ToClient))?;
        self.peers.strangers().reply(to, &datagram)
    }

    /// Only the first packet counts, so that one datagram cannot draw many answers.
    fn read_stranger(
        &mut self,
        now: Instant,
        from: SocketAddr,
        datagram: &[u8],
    ) -> Result<Option<ServerEvent>, Malformed> {
        let context = self.context(Direction::ToServer);
        let first = match wire::open(datagram, context)? {
            Opened::Unreliable(packets) => batch::split(packets).next(),
            Opened::Reliable(..) => None,
            Opened::Tracker(message) => return Ok(Some(ServerEvent::Tracker(message))),
        };
        Ok(match first.map(|it| wire::decode(it.bytes(), context)).transpose()? {
            Some(query @ (Packet::GameInfoRequest(_) | Packet::PfPlayersRequest(_))) => {
                Some(ServerEvent::Query(query))
            }
            Some(Packet::JoinRequest(_)) => {
                self.admit(now, from, datagram);
                None
            }
            _ => None,
        })
    }

    fn admit(&mut self, now: Instant, from: SocketAddr, request: &[u8]) {
        match self.peers.admit(from, |_, config| ServerEnd::new(now, from, config)) {
            Ok(peer) => {
                self.peers.update(peer, |end| end.receive(now, from, request));
            }
            // A host that has had its bytes for this second gets no answer.
            Err(NoRoom::Full) => {
                self.reply(from, &deny(DenyReason::SERVER_FULL).into()).ok();
            }
            Err(NoRoom::Busy) => {}
        }
    }
}

/// Whether a datagram has nothing to do with its address's connection. The game's own server
/// browser shares the player's socket.
fn needs_no_connection(datagram: &[u8]) -> bool {
    match datagram {
        [channel::UNRELIABLE, packets @ ..] => batch::split(packets).next().is_some_and(|first| {
            first.bytes().len() == packets.len()
                && (wire::has_type(first, GameInfoRequest::ID)
                    || wire::has_type(first, PfPlayersRequest::ID))
        }),
        [channel::TRACKER, ..] => true,
        _ => false,
    }
}

impl Endpoint for Server {
    type Event = (Peer, ServerEvent);

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        if let Some(peer) = self.peers.find(from).filter(|_| !needs_no_connection(datagram)) {
            self.peers.update(peer, |end| end.receive(now, from, datagram));
        } else if let Some(read) = self.read_stranger(now, from, datagram).transpose() {
            let event = read.unwrap_or_else(ServerEvent::Malformed);
            self.peers.strangers().report(from, datagram.len(), event);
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
