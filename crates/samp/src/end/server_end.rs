use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use gamewire_core::end::parts::PeerEnd;
use gamewire_core::{Context, Direction, Error};

use super::link::Link;
use super::sendable::sealed::Sendable;
use super::{Config, Delivery, Endpoint, SendError, ServerEvent, ServerSendable};
use crate::offline::{self, ClientOffline};
use crate::packet::server::{
    AuthKey, ConnectionRequestAccepted, InvalidPassword, NoFreeIncomingConnections,
};
use crate::{Body, ClientPacket, Item, Obfuscation, ServerPacket};

/// The reasons that a server can give a client which has asked to join. A client understands a
/// [ban](super::Server::ban) only before that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Denial {
    /// The password is wrong or missing.
    InvalidPassword,
    /// There is no free slot.
    Full,
}

/// A server's end of one connection, from `open_connection_reply` on. A
/// [`Server`](super::Server) has one for each client, and does the cookie and the queries.
#[derive(Clone, Debug)]
pub struct ServerEnd {
    link: Link<ServerEvent>,
    obfuscation: Obfuscation,
    stage: Stage,
    slot: u16,
    join_challenge: u32,
    /// The id of an offline message that is due.
    offline: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    AwaitsRequest,
    AwaitsVerdict,
    AwaitsAuthKey,
    Accepted,
    Connected,
}

impl ServerEnd {
    /// The end for a client whose `open_connection_request` is granted. `port` is the one that the
    /// client dialled, and `slot` the number that it is told when it is accepted.
    pub fn new(now: Instant, client: SocketAddr, port: u16, slot: u16, config: &Config) -> Self {
        Self {
            link: Link::new(now, client, Direction::ToClient, config),
            obfuscation: Obfuscation::Client { server_port: port },
            stage: Stage::AwaitsRequest,
            slot,
            join_challenge: config.key.derive(("challenge", client)) as u32,
            offline: Some(offline::OpenConnectionReply::ID),
        }
    }

    /// Sends a challenge to a client that has asked to join. Its answer comes as
    /// [`ServerEvent::AuthKey`].
    ///
    /// # Errors
    ///
    /// If no verdict is awaited, or the challenge does not encode.
    pub fn challenge(&mut self, challenge: AuthKey) -> Result<(), SendError> {
        self.give_verdict(&challenge.into(), Stage::AwaitsAuthKey)
    }

    /// Lets in a client that has asked to join. [`ServerEvent::Connected`] follows.
    ///
    /// # Errors
    ///
    /// If no verdict is awaited.
    pub fn accept(&mut self) -> Result<(), SendError> {
        let accepted = ConnectionRequestAccepted {
            address: ipv4(self.link.peer),
            port: self.link.peer.port(),
            player_id: self.slot,
            challenge: self.join_challenge,
            ..Default::default()
        };
        self.give_verdict(&accepted.into(), Stage::Accepted)
    }

    /// Turns away a client that has asked to join, and closes. To give no reason,
    /// [`close`](Self::close) instead.
    ///
    /// # Errors
    ///
    /// If no verdict is awaited.
    pub fn refuse(&mut self, denial: Denial) -> Result<(), SendError> {
        let verdict = match denial {
            Denial::InvalidPassword => InvalidPassword::default().into(),
            Denial::Full => NoFreeIncomingConnections::default().into(),
        };
        self.give_verdict(&verdict, self.stage)?;
        self.link.close(false);
        Ok(())
    }

    /// Queues a message: a sync unreliably and in sequence, and all else reliably and in order.
    ///
    /// # Errors
    ///
    /// If the client is not connected, too much waits, or the message does not encode for the
    /// client's version.
    pub fn send(&mut self, message: &impl ServerSendable) -> Result<(), SendError> {
        self.link.send(message, None)
    }

    /// Queues a message to travel in another way than its usual one.
    ///
    /// # Errors
    ///
    /// As for [`send`](Self::send), and if there is no such reliability or channel.
    pub fn send_with(
        &mut self,
        message: &impl ServerSendable,
        delivery: Delivery,
    ) -> Result<(), SendError> {
        self.link.send(message, Some(delivery))
    }

    /// Delivers what is queued, tells the client and closes. No further message is reported.
    pub fn close(&mut self) {
        self.link.close(matches!(self.stage, Stage::Accepted | Stage::Connected));
    }

    /// Whether messages can be sent.
    pub fn is_connected(&self) -> bool {
        self.link.is_connected()
    }

    /// The smoothed round trip, once a ping has been answered.
    pub fn round_trip(&self) -> Option<Duration> {
        self.link.round_trip()
    }

    /// What `client_join` has to answer: its `challenge_response` is this XOR its `version`.
    pub fn join_challenge(&self) -> u32 {
        self.join_challenge
    }

    /// What messages that travel this way are read and written under. It has the client's version
    /// from `client_join` on. To send a message that was built for another version,
    /// [fit](crate::Message::fitted_to) it to this.
    pub fn context(&self, direction: Direction) -> Context {
        self.link.context(direction)
    }

    /// Answers a further `open_connection_request`.
    pub(super) fn answer_request(&mut self) {
        self.offline.get_or_insert(match self.stage {
            _ if self.link.is_closed() => return,
            // Unlike open.mp, it repeats a reply that may have been lost.
            Stage::AwaitsRequest => offline::OpenConnectionReply::ID,
            _ => offline::ConnectionAttemptFailed::ID,
        });
    }

    /// Takes a payload that its server has unscrambled.
    pub(super) fn receive_plain(&mut self, now: Instant, plain: &[u8]) {
        if self.link.admits(now, self.link.peer, plain) {
            self.read(plain);
        }
    }

    /// Takes a payload that its server could not unscramble.
    pub(super) fn receive_malformed(&mut self, now: Instant, error: Error, payload: &[u8]) {
        if self.link.admits(now, self.link.peer, payload) {
            self.link.report_malformed(error, payload);
        }
    }

    fn read(&mut self, plain: &[u8]) {
        let stage = &mut self.stage;
        self.link.receive(plain, |link, item, body| stage.follow(link, item, body));
    }

    fn give_verdict(&mut self, verdict: &ServerPacket, next: Stage) -> Result<(), SendError> {
        if !self.link.is_in_handshake() || self.stage != Stage::AwaitsVerdict {
            return Err(SendError::NotConnected);
        }
        self.link.send_handshake(verdict)?;
        self.stage = next;
        Ok(())
    }
}

impl Stage {
    fn follow(&mut self, link: &mut Link<ServerEvent>, item: Item, body: &Body<'_>) {
        // The client's confirmation is not ordered, so what it sends next can overtake it.
        if *self == Self::Accepted {
            *self = Self::Connected;
            link.connect();
            link.report(ServerEvent::Connected);
        }
        match (*self, item) {
            (Self::Connected, Item::ClientPacket(ClientPacket::NewIncomingConnection(_))) => {}
            (Self::Connected, Item::ClientPacket(packet)) => {
                link.report(ServerEvent::Packet(packet))
            }
            (Self::Connected, Item::ClientRpc(rpc)) => {
                if let Some(version) = rpc.stated_version() {
                    link.set_version(version);
                }
                link.report(ServerEvent::Rpc(rpc));
            }
            (Self::AwaitsRequest, Item::ClientPacket(ClientPacket::ConnectionRequest(request))) => {
                *self = Self::AwaitsVerdict;
                link.report(ServerEvent::Join(request));
            }
            (Self::AwaitsAuthKey, Item::ClientPacket(ClientPacket::AuthKey(answer))) => {
                *self = Self::AwaitsVerdict;
                link.report(ServerEvent::AuthKey(answer));
            }
            (_, item) => link.report_premature(&item, body),
        }
    }
}

impl Endpoint for ServerEnd {
    type Event = ServerEvent;

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        if !self.link.admits(now, from, datagram) {
            return;
        }
        let revealed = self.obfuscation.with_revealed(datagram, |plain| match plain {
            _ if !ClientOffline::matches(plain) => self.read(plain),
            [offline::OpenConnectionRequest::ID, ..] => self.answer_request(),
            _ => {}
        });
        if let Err(error) = revealed {
            self.link.report_malformed(error, datagram);
        }
    }

    fn next_event(&mut self) -> Option<ServerEvent> {
        self.link.next_event()
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        if let Some(id) = self.offline.take() {
            [id, 0][..].clone_into(datagram);
            return Some(self.link.peer);
        }
        self.link.poll_transmit(now, datagram).then_some(self.link.peer)
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.link.poll_timeout()
    }
}

#[doc(hidden)]
impl PeerEnd for ServerEnd {
    fn is_half_open(&self) -> bool {
        self.link.round_trip().is_none()
    }

    fn has_event(&self) -> bool {
        self.link.has_event()
    }

    fn next_timer(&self) -> Option<Instant> {
        self.link.next_timer()
    }

    fn is_closed(&self) -> bool {
        self.link.is_closed()
    }
}

/// An address as the handshake states it. The game knows no IPv6.
pub(super) fn ipv4(address: SocketAddr) -> Ipv4Addr {
    match address.ip().to_canonical() {
        IpAddr::V4(ip) => ip,
        IpAddr::V6(_) => Ipv4Addr::UNSPECIFIED,
    }
}
