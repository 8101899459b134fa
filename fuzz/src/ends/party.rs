//! An end of any game, with as little of an application as gets it connected.

use std::collections::HashSet;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Instant;

use gamewire::gamewire_core::end::{Endpoint, Peer, StreamEnd};

pub const SERVER: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1)), 7777);
pub const CLIENT: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::new(192, 0, 2, 2)), 50_000);

/// What an event means to the checks. A *note* is the body of a reliable message.
pub enum Heard {
    Connected,
    Note(Vec<u8>),
    Closed,
    Other,
}

pub trait Party {
    fn receive(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]);
    fn receive_end(&mut self) {}
    fn next_event(&mut self) -> Option<Heard>;
    fn poll_transmit(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)>;
    fn poll_timeout(&self) -> Option<Instant>;
    /// Tells whether the note was taken.
    fn send(&mut self, note: &[u8]) -> bool;
    fn close(&mut self);
}

pub trait UdpServer: Endpoint<Event = (Peer, Self::PeerEvent)> {
    type PeerEvent;
    fn hear(&mut self, peer: Peer, event: Self::PeerEvent) -> Heard;
    fn send_note(&mut self, peer: Peer, note: &[u8]) -> bool;
    fn leave(&mut self, peer: Peer);
}

pub trait UdpClient: Endpoint {
    fn hear(&mut self, event: Self::Event) -> Heard;
    fn send_note(&mut self, note: &[u8]) -> bool;
    fn leave(&mut self);
}

pub trait TcpEnd: StreamEnd {
    fn hear(&mut self, event: Self::Event, out: &mut Vec<u8>) -> Heard;
    fn wrap(note: &[u8]) -> Self::Outgoing;
}

/// It lets everybody in, and talks to the first connection from the client's address.
pub struct Serving<S> {
    server: S,
    client: Option<Peer>,
    closed: HashSet<Peer>,
}

impl<S> Serving<S> {
    pub fn new(server: S) -> Box<Self> {
        Box::new(Self { server, client: None, closed: HashSet::new() })
    }
}

impl<S: UdpServer> Party for Serving<S> {
    fn receive(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        self.server.receive(now, from, bytes);
    }

    fn next_event(&mut self) -> Option<Heard> {
        let (peer, event) = self.server.next_event()?;
        assert!(!self.closed.contains(&peer), "an event follows `Closed`");
        let heard = self.server.hear(peer, event);
        if matches!(heard, Heard::Closed) {
            self.closed.insert(peer);
        }
        if peer.address() == CLIENT && peer.index().is_some() {
            self.client.get_or_insert(peer);
        }
        Some(if self.client == Some(peer) { heard } else { Heard::Other })
    }

    fn poll_transmit(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        let mut datagram = Vec::new();
        self.server.poll_transmit(now, &mut datagram).map(|to| (to, datagram))
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.server.poll_timeout()
    }

    fn send(&mut self, note: &[u8]) -> bool {
        self.client.is_some_and(|peer| self.server.send_note(peer, note))
    }

    fn close(&mut self) {
        if let Some(peer) = self.client {
            self.server.leave(peer);
        }
    }
}

pub struct Dialling<C>(pub C);

impl<C: UdpClient> Party for Dialling<C> {
    fn receive(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        self.0.receive(now, from, bytes);
    }

    fn next_event(&mut self) -> Option<Heard> {
        self.0.next_event().map(|event| self.0.hear(event))
    }

    fn poll_transmit(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        let mut datagram = Vec::new();
        self.0.poll_transmit(now, &mut datagram).map(|to| (to, datagram))
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.0.poll_timeout()
    }

    fn send(&mut self, note: &[u8]) -> bool {
        self.0.send_note(note)
    }

    fn close(&mut self) {
        self.0.leave();
    }
}

pub struct Streaming<E> {
    end: E,
    peer: SocketAddr,
    out: Vec<u8>,
}

impl<E: StreamEnd> Streaming<E> {
    pub fn new(end: E, peer: SocketAddr) -> Box<Self> {
        Box::new(Self { end, peer, out: Vec::new() })
    }

    pub fn saying(mut self: Box<Self>, first: &E::Outgoing) -> Box<Self> {
        self.end.send(first, &mut self.out).unwrap();
        self
    }
}

impl<E: TcpEnd> Party for Streaming<E> {
    fn receive(&mut self, _: Instant, from: SocketAddr, bytes: &[u8]) {
        if from == self.peer {
            // The bounds on memory are stated for reads of this size.
            bytes.chunks(4 << 10).for_each(|read| self.end.receive(read));
        }
    }

    fn receive_end(&mut self) {
        self.end.receive_end();
    }

    fn next_event(&mut self) -> Option<Heard> {
        self.end.next_event().map(|event| self.end.hear(event, &mut self.out))
    }

    fn poll_transmit(&mut self, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.end.poll_transmit(now, &mut self.out);
        (!self.out.is_empty()).then(|| (self.peer, std::mem::take(&mut self.out)))
    }

    fn poll_timeout(&self) -> Option<Instant> {
        self.end.poll_timeout()
    }

    fn send(&mut self, note: &[u8]) -> bool {
        self.end.send(&E::wrap(note), &mut self.out).is_ok()
    }

    fn close(&mut self) {
        self.end.close();
    }
}
