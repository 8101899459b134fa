use std::net::SocketAddr;
use std::time::{Duration, Instant};

use gamewire_core::__private::Secret;
use gamewire_core::end::parts::earliest;
use gamewire_core::{Context, Direction, Message, Result};

use super::cookie::GAME_MASK;
use super::link::Link;
use super::server_end::ipv4;
use super::{
    ClientEvent, ClientSendable, CloseReason, Config, Delivery, Endpoint, Refusal, SendError,
};
use crate::datagram::Datagram;
use crate::offline::{ClientOffline, OpenConnectionRequest, ServerOffline};
use crate::packet::client::{AuthKey, ConnectionRequest, NewIncomingConnection};
use crate::{Body, ClientPacket, Item, Obfuscation, ServerPacket};

const REQUEST_INTERVAL: Duration = Duration::from_millis(500);

/// A client's end of one connection. It is no imitation of the game's own client.
#[derive(Clone, Debug)]
pub struct ClientEnd {
    link: Link<ClientEvent>,
    stage: Stage,
    /// A datagram on its way to being scrambled.
    plain: Secret<Vec<u8>>,
}

#[derive(Clone, Debug)]
enum Stage {
    /// `cookie` is the server's latest, and 0 before the first.
    Opening {
        cookie: u16,
        next_request: Instant,
    },
    Requested,
    Challenged,
    Connected,
}

impl ClientEnd {
    /// Starts to connect, with the server's password if it has one.
    ///
    /// # Errors
    ///
    /// If the password does not encode, or is too long for a datagram.
    pub fn connect(
        now: Instant,
        server: SocketAddr,
        password: Option<&str>,
        config: &Config,
    ) -> Result<Self> {
        let mut link = Link::new(now, server, Direction::ToServer, config);
        let request =
            ConnectionRequest { password: password.map(Into::into), ..Default::default() };
        // It waits in the link, which is not polled before the server's reply.
        link.send_handshake(&ClientPacket::from(request))?;
        Ok(Self {
            link,
            stage: Stage::Opening { cookie: 0, next_request: now },
            plain: Secret::default(),
        })
    }

    /// Answers the server's [challenge](ClientEvent::AuthKey).
    ///
    /// # Errors
    ///
    /// If there is none to answer, or the answer does not encode.
    pub fn answer(&mut self, answer: AuthKey) -> Result<(), SendError> {
        if !self.link.is_in_handshake() || !matches!(self.stage, Stage::Challenged) {
            return Err(SendError::NotConnected);
        }
        self.link.send_handshake(&ClientPacket::from(answer))?;
        self.stage = Stage::Requested;
        Ok(())
    }

    /// Queues a message: a sync unreliably and in sequence, and all else reliably and in order.
    ///
    /// # Errors
    ///
    /// If the end is not connected, too much waits, or the message does not encode or is
    /// [too long](crate::limits::UNSPLIT_BYTES).
    pub fn send(&mut self, message: &impl ClientSendable) -> Result<(), SendError> {
        self.queue(message, None)
    }

    /// Queues a message to travel in another way than its usual one.
    ///
    /// # Errors
    ///
    /// As for [`send`](Self::send), and if there is no such reliability or channel.
    pub fn send_with(
        &mut self,
        message: &impl ClientSendable,
        delivery: Delivery,
    ) -> Result<(), SendError> {
        self.queue(message, Some(delivery))
    }

    /// Delivers what is queued, tells the server and closes. No further message is reported.
    pub fn close(&mut self) {
        match self.stage {
            Stage::Connected => self.link.close(true),
            // open.mp bans a client that sends anything but the handshake before it is accepted.
            _ => self.link.end(CloseReason::Local),
        }
    }

    /// Whether messages can be sent.
    pub fn is_connected(&self) -> bool {
        self.link.is_connected()
    }

    /// The smoothed round trip, once a ping has been answered.
    pub fn round_trip(&self) -> Option<Duration> {
        self.link.round_trip()
    }

    /// What messages that travel this way are read and written under. It has the version that
    /// this end's `client_join` stated.
    pub fn context(&self, direction: Direction) -> Context {
        self.link.context(direction)
    }

    fn queue(
        &mut self,
        message: &dyn ClientSendable,
        delivery: Option<Delivery>,
    ) -> Result<(), SendError> {
        self.link.send(message, delivery)?;
        if let Some(version) = message.stated_version() {
            self.link.set_version(version);
        }
        Ok(())
    }

    fn read_offline(&mut self, now: Instant, message: &ServerOffline) {
        // Later on, such a message only answers a request that came twice.
        let Stage::Opening { cookie, next_request } = &mut self.stage else { return };
        match message {
            _ if !self.link.is_in_handshake() => {}
            ServerOffline::OpenConnectionCookie(new) if new.cookie != *cookie => {
                (*cookie, *next_request) = (new.cookie, now);
            }
            ServerOffline::OpenConnectionReply(_) => {
                self.stage = Stage::Requested;
                self.link.restart_deadline();
            }
            ServerOffline::ConnectionAttemptFailed(_) => {
                refuse(&mut self.link, Refusal::AlreadyConnected)
            }
            ServerOffline::NoFreeIncomingConnections(_) => refuse(&mut self.link, Refusal::Full),
            ServerOffline::ConnectionBanned(_) => refuse(&mut self.link, Refusal::Banned),
            _ => {}
        }
    }

    /// Writes the next plain payload, and tells whether there is one.
    fn poll_plain(&mut self, now: Instant) -> bool {
        let plain = &mut self.plain.0;
        let Stage::Opening { cookie, next_request } = &mut self.stage else {
            return self.link.poll_transmit(now, plain);
        };
        if self.link.next_timer().is_none_or(|end| end <= now) {
            return self.link.poll_transmit(now, plain);
        }
        if now < *next_request {
            return false;
        }
        *next_request = now + REQUEST_INTERVAL;
        plain.clear();
        let request = ClientOffline::from(OpenConnectionRequest { cookie: *cookie ^ GAME_MASK });
        request.encode_into(Direction::ToServer, plain).is_ok()
    }
}

impl Stage {
    fn follow(&mut self, link: &mut Link<ClientEvent>, item: Item, body: &Body<'_>) {
        match (&*self, item) {
            (Self::Connected, Item::ServerPacket(packet)) => {
                link.report(ClientEvent::Packet(packet))
            }
            (Self::Connected, Item::ServerRpc(rpc)) => link.report(ClientEvent::Rpc(rpc)),
            (_, Item::ServerPacket(ServerPacket::AuthKey(challenge))) => {
                *self = Self::Challenged;
                link.report(ClientEvent::AuthKey(challenge));
            }
            (_, Item::ServerPacket(ServerPacket::ConnectionRequestAccepted(accepted))) => {
                let (address, port) = (ipv4(link.peer), link.peer.port());
                let confirmation = NewIncomingConnection { address, port, ..Default::default() };
                if let Err(error) = link.send_handshake(&ClientPacket::from(confirmation)) {
                    return link.end(CloseReason::Broken(error));
                }
                *self = Self::Connected;
                link.connect();
                link.report(ClientEvent::Connected(accepted));
            }
            (_, Item::ServerPacket(ServerPacket::InvalidPassword(_))) => {
                refuse(link, Refusal::InvalidPassword);
            }
            (_, Item::ServerPacket(ServerPacket::NoFreeIncomingConnections(_))) => {
                refuse(link, Refusal::Full);
            }
            (_, item) => link.report_premature(&item, body),
        }
    }
}

fn refuse(link: &mut Link<ClientEvent>, refusal: Refusal) {
    link.report(ClientEvent::Refused(refusal));
    link.end(CloseReason::Refused);
}

impl Endpoint for ClientEnd {
    type Event = ClientEvent;

    fn receive(&mut self, now: Instant, from: SocketAddr, datagram: &[u8]) {
        if !self.link.admits(now, from, datagram) {
            return;
        }
        if ServerOffline::matches(datagram) {
            match ServerOffline::decode(datagram, Direction::ToClient) {
                Ok(message) => self.read_offline(now, &message),
                Err(error) => self.link.report_malformed(error, datagram),
            }
        } else if !matches!(self.stage, Stage::Opening { .. }) {
            let stage = &mut self.stage;
            self.link.receive(datagram, |link, item, body| stage.follow(link, item, body));
        } else if let Err(error) = Datagram::check(datagram) {
            self.link.report_malformed(error, datagram);
        }
    }

    fn next_event(&mut self) -> Option<ClientEvent> {
        self.link.next_event()
    }

    fn poll_transmit(&mut self, now: Instant, datagram: &mut Vec<u8>) -> Option<SocketAddr> {
        self.poll_plain(now).then(|| {
            datagram.clear();
            let obfuscation = Obfuscation::Client { server_port: self.link.peer.port() };
            obfuscation.hide_into(&self.plain.0, datagram);
            self.link.peer
        })
    }

    fn poll_timeout(&self) -> Option<Instant> {
        let request = match self.stage {
            Stage::Opening { next_request, .. } if self.link.is_in_handshake() => {
                Some(next_request)
            }
            _ => None,
        };
        earliest([request, self.link.poll_timeout()])
    }
}
