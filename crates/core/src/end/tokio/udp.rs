use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::ops::{Deref, DerefMut};

use tokio::net::{ToSocketAddrs, UdpSocket};

use super::{now, until};
use crate::__private::Secret;
use crate::end::Endpoint;

/// A UDP game's server or end on a socket. It dereferences to that, for sending and closing.
///
/// It works only while [`next_event`](Self::next_event) is awaited.
#[derive(Debug)]
pub struct UdpDriver<E> {
    endpoint: E,
    socket: UdpSocket,
    incoming: Secret<Vec<u8>>,
    outgoing: Secret<Vec<u8>>,
    /// Where `outgoing` has yet to go, if the wait for the socket was cancelled.
    unsent_to: Option<SocketAddr>,
}

impl<E: Endpoint> UdpDriver<E> {
    /// Runs `endpoint` on this socket.
    pub fn new(socket: UdpSocket, endpoint: E) -> Self {
        let (incoming, outgoing) = (Secret(vec![0; 1 << 16]), Secret(Vec::new()));
        Self { endpoint, socket, incoming, outgoing, unsent_to: None }
    }

    /// Runs `endpoint` on a new socket with this local address.
    ///
    /// # Errors
    ///
    /// If the address cannot be bound.
    pub async fn bind(address: impl ToSocketAddrs, endpoint: E) -> io::Result<Self> {
        Ok(Self::new(UdpSocket::bind(address).await?, endpoint))
    }

    /// The socket, which tells its address.
    pub fn socket(&self) -> &UdpSocket {
        &self.socket
    }

    /// Sends, receives and keeps the timers until something happens. Cancelling it loses nothing,
    /// so it may be a branch of `select!`.
    ///
    /// # Errors
    ///
    /// If the socket can no longer receive.
    pub async fn next_event(&mut self) -> io::Result<E::Event> {
        loop {
            if let Some(event) = self.endpoint.next_event() {
                return Ok(event);
            }
            self.flush().await;
            if let Some(event) = self.endpoint.next_event() {
                return Ok(event);
            }
            let receiving = self.socket.recv_from(&mut self.incoming.0);
            match until(self.endpoint.poll_timeout(), receiving).await {
                Some(Ok((length, from))) => {
                    self.endpoint.receive(now(), from, &self.incoming.0[..length]);
                }
                Some(Err(error)) if !is_about_one_peer(&error) => return Err(error),
                _ => {}
            }
        }
    }

    /// Sends all that is due. A datagram that the system refuses counts as lost, since one address
    /// that cannot be reached must not stop the others.
    pub async fn flush(&mut self) {
        let datagram = &mut self.outgoing.0;
        while let Some(to) = self.unsent_to.or_else(|| self.endpoint.poll_transmit(now(), datagram))
        {
            self.unsent_to = Some(to);
            self.socket.send_to(datagram, to).await.ok();
            self.unsent_to = None;
        }
    }
}

/// Some systems report on a later receive that a datagram did not arrive.
fn is_about_one_peer(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::ConnectionReset
            | ErrorKind::ConnectionRefused
            | ErrorKind::HostUnreachable
            | ErrorKind::NetworkUnreachable
    )
}

impl<E> Deref for UdpDriver<E> {
    type Target = E;

    fn deref(&self) -> &E {
        &self.endpoint
    }
}

impl<E> DerefMut for UdpDriver<E> {
    fn deref_mut(&mut self) -> &mut E {
        &mut self.endpoint
    }
}
