//! One end of a WebSocket: the upgrade, masks, pings and the closing frames.

use gamewire_core::__private::Secret;
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::end::{AddressKey, CloseReason, Malformed};
use gamewire_core::{Context, Message, Result};

use super::carrier::{Ending, cut};
use super::event::Common;
use crate::notice::WebsocketUpgrade;
use crate::websocket::handshake::{self, Nonce};
use crate::websocket::{self, Decoder, Opcode, Part};

/// The status codes of a closing frame.
const NORMAL: u16 = 1000;
const GOING_AWAY: u16 = 1001;
const PROTOCOL_ERROR: u16 = 1002;

#[derive(Clone, Debug)]
pub(super) struct WebSocket {
    decoder: Decoder,
    /// What a client draws its nonce and masks from. A server has none.
    key: Option<AddressKey>,
    frames_sent: u64,
    is_open: bool,
    /// This side's request or answer, until it is sent.
    own_head: Secret<Vec<u8>>,
    /// The peer's, until it is reported.
    peers_head: Option<WebsocketUpgrade>,
    /// The payload of the last ping, until it is answered. RFC 6455 lets those before it go.
    pong: Option<Vec<u8>>,
    is_pinged: bool,
}

impl WebSocket {
    /// A server's end.
    pub(super) fn accept() -> Self {
        Self {
            decoder: Decoder::strict(ToServer),
            key: None,
            frames_sent: 0,
            is_open: false,
            own_head: Secret::default(),
            peers_head: None,
            pong: None,
            is_pinged: false,
        }
    }

    /// A client's end.
    pub(super) fn connect(host: &str, path: &str, key: AddressKey) -> Result<Self> {
        let own_head = Secret(handshake::request(host, path, nonce(key))?.into_bytes());
        Ok(Self { decoder: Decoder::strict(ToClient), key: Some(key), own_head, ..Self::accept() })
    }

    /// Whether it is past the upgrade, and has not sent its closing frame.
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    pub(super) fn receive(
        &mut self,
        mut bytes: &[u8],
        deliver: &mut dyn FnMut(&[u8]),
    ) -> Option<Ending> {
        let malformed = loop {
            match self.decoder.next_part(&mut bytes) {
                Ok(None) => return None,
                Ok(Some(Part::Data(data))) => deliver(data),
                Ok(Some(Part::Control(Opcode::CLOSE, _))) => {
                    return Some(CloseReason::Remote.into());
                }
                Ok(Some(Part::Control(Opcode::PING, payload))) => {
                    (self.pong, self.is_pinged) = (Some(payload.to_vec()), true);
                }
                Ok(Some(Part::Control(..))) => {}
                Ok(Some(Part::Upgrade(head))) => {
                    let head = head.to_vec();
                    if let Err(error) = self.upgrade(&head) {
                        break Malformed::new(error, [&head, bytes].concat());
                    }
                }
                Err(error) => break Malformed::new(error, [self.decoder.unread(), bytes].concat()),
            }
        };
        if !self.is_open && self.key.is_none() {
            self.own_head.0 = handshake::REFUSAL.to_vec();
        }
        Some(Ending {
            reason: CloseReason::Broken(malformed.error.clone()),
            stray: Some(malformed),
        })
    }

    /// TCP may end with no closing frame, as it does when a bridge loses its other side.
    pub(super) fn receive_end(&self) -> Ending {
        if self.decoder.is_between_messages() {
            return CloseReason::Remote.into();
        }
        let name = if self.is_open { "websocket_frame" } else { "websocket_upgrade" };
        Ending { reason: CloseReason::Cut, stray: Some(cut(name, self.decoder.unread().to_vec())) }
    }

    pub(super) fn next_event<P>(&mut self) -> Option<Common<P>> {
        let upgraded = self.peers_head.take().map(Common::Upgraded);
        upgraded.or_else(|| std::mem::take(&mut self.is_pinged).then_some(Common::Pinged))
    }

    /// Appends what it owes the peer.
    pub(super) fn flush(&mut self, out: &mut Vec<u8>) {
        out.extend(std::mem::take(&mut self.own_head.0));
        if let Some(payload) = self.pong.take() {
            self.write(Opcode::PONG, &payload, out);
        }
    }

    /// Makes a frame of the bytes that `out` has from `start` on.
    pub(super) fn wrap(&mut self, start: usize, out: &mut Vec<u8>) {
        let payload: Vec<u8> = out.drain(start..).collect();
        self.write(Opcode::BINARY, &payload, out);
    }

    /// Appends the closing frame, unless that has been done.
    pub(super) fn close(&mut self, reason: &CloseReason, out: &mut Vec<u8>) {
        let status = match reason {
            CloseReason::Broken(_) | CloseReason::Cut => PROTOCOL_ERROR,
            CloseReason::TimedOut => GOING_AWAY,
            _ => NORMAL,
        };
        if std::mem::take(&mut self.is_open) {
            self.write(Opcode::CLOSE, &status.to_be_bytes(), out);
        }
    }

    pub(super) fn held_bytes(&self) -> usize {
        let peers_head = self.peers_head.as_ref().map_or(0, |upgrade| upgrade.head.len());
        let owed = self.own_head.0.capacity() + self.pong.as_ref().map_or(0, Vec::capacity);
        size_of::<Self>() + self.decoder.held_bytes() + peers_head + owed
    }

    fn upgrade(&mut self, head: &[u8]) -> Result<()> {
        match self.key {
            Some(key) => handshake::check_answer(head, nonce(key))?,
            None => self.own_head.0 = handshake::answer(head)?.into_bytes(),
        }
        self.peers_head = Some(WebsocketUpgrade::decode(head, Context::ANY)?);
        self.is_open = true;
        Ok(())
    }

    fn write(&mut self, opcode: Opcode, payload: &[u8], out: &mut Vec<u8>) {
        self.frames_sent += 1;
        let mask = self.key.map(|key| (key.derive(self.frames_sent) as u32).to_be_bytes());
        websocket::write_unchecked(opcode, payload, mask, out);
    }
}

fn nonce(key: AddressKey) -> Nonce {
    let [high, low] = [0, 1].map(|half: u8| u128::from(key.derive(("nonce", half))));
    (high << 64 | low).to_be_bytes()
}
