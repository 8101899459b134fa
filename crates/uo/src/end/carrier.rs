//! What an end's stream travels in: TCP itself, or a WebSocket.

use gamewire_core::Error;
use gamewire_core::end::{CloseReason, Malformed};

use super::websocket::WebSocket;

/// How a request for a WebSocket starts. The slash tells it from the seed of a client at 71.69.84.32.
const REQUEST_START: &[u8] = b"GET /";

#[derive(Clone, Debug, Default)]
pub(super) enum Carrier {
    #[default]
    Tcp,
    /// Either, at a server. All bytes so far, of which there are this many, are how a request starts.
    Undecided(usize),
    WebSocket(Box<WebSocket>),
}

/// Why no more bytes will come. It takes effect once those before it have been read.
#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub(super) reason: CloseReason,
    /// What the carrier could not read.
    pub(super) stray: Option<Malformed>,
}

impl From<CloseReason> for Ending {
    fn from(reason: CloseReason) -> Self {
        Self { reason, stray: None }
    }
}

/// The first bytes of a message of this name, after which the stream has ended.
pub(super) fn cut(name: &'static str, bytes: Vec<u8>) -> Malformed {
    let error = Error::invalid("the stream ends inside it").at(bytes.len() * 8).in_message(name);
    Malformed::new(error, bytes)
}

impl Carrier {
    /// Hands the stream that `bytes` carry to `deliver`, and tells if they end it.
    pub(super) fn receive(
        &mut self,
        bytes: &[u8],
        deliver: &mut dyn FnMut(&[u8]),
    ) -> Option<Ending> {
        match self {
            Self::Tcp => deliver(bytes),
            Self::WebSocket(socket) => return socket.receive(bytes, deliver),
            Self::Undecided(matched) => {
                let so_far = [&REQUEST_START[..*matched], bytes].concat();
                *self = if so_far.starts_with(REQUEST_START) {
                    Self::WebSocket(WebSocket::accept().into())
                } else if REQUEST_START.starts_with(&so_far) {
                    *matched = so_far.len();
                    return None;
                } else {
                    Self::Tcp
                };
                return self.receive(&so_far, deliver);
            }
        }
        None
    }

    /// Takes note of the end of the TCP stream.
    pub(super) fn receive_end(&mut self, deliver: &mut dyn FnMut(&[u8])) -> Ending {
        match *self {
            Self::Tcp => {}
            Self::WebSocket(ref socket) => return socket.receive_end(),
            Self::Undecided(matched) => {
                *self = Self::Tcp;
                deliver(&REQUEST_START[..matched]);
            }
        }
        CloseReason::Remote.into()
    }

    /// Whether the stream can be written to.
    pub(super) fn is_open(&self) -> bool {
        match self {
            Self::Tcp => true,
            Self::Undecided(_) => false,
            Self::WebSocket(socket) => socket.is_open(),
        }
    }

    pub(super) fn websocket(&mut self) -> Option<&mut WebSocket> {
        if let Self::WebSocket(socket) = self { Some(socket) } else { None }
    }

    pub(super) fn held_bytes(&self) -> usize {
        if let Self::WebSocket(socket) = self { socket.held_bytes() } else { 0 }
    }
}
