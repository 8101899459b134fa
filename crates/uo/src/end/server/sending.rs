//! From a server's packets to its bytes.

use gamewire_core::Direction::ToClient;
use gamewire_core::{Error, Message, Result};

use super::ServerEnd;
use crate::end::Frame;
use crate::end::terms::relay_in;
use crate::packet::Ping;
use crate::query::{ShardStatus, ShardStatusRequest};
use crate::{ServerPacket, limits};

impl ServerEnd {
    /// Appends the bytes of a packet to `out`. After a game login, they are one Huffman block.
    ///
    /// # Errors
    ///
    /// If it does not encode, the connection is closed, or a WebSocket may yet have to be granted.
    /// Nothing has changed then.
    pub fn send(&mut self, packet: &ServerPacket, out: &mut Vec<u8>) -> Result<()> {
        let opaque = if let ServerPacket::Unknown(opaque) = packet { Some(opaque) } else { None };
        let plain = self.link.encode(packet, opaque, ToClient)?;
        self.follow_relay(&plain);
        self.write(&plain, out);
        self.link.recycle(plain);
        Ok(())
    }

    /// As [`send`](Self::send), for bytes that go out as they are, whatever length their id has.
    ///
    /// # Errors
    ///
    /// If the connection is closed, or a WebSocket may yet have to be granted.
    pub fn send_frame(&mut self, frame: &Frame<ServerPacket>, out: &mut Vec<u8>) -> Result<()> {
        self.link.check_open()?;
        if frame.id().is_some() {
            self.follow_relay(frame.bytes());
        }
        self.write(frame.bytes(), out);
        Ok(())
    }

    /// Appends the answer to a [query](Self::query) for the shard's status, which is no packet. That
    /// to a query for its statistics is the packet `shard_stats`, so [send](Self::send) it.
    ///
    /// # Errors
    ///
    /// If the client has not asked for the status, the connection is closed, or the text does not encode
    /// or passes [`SHARD_STATUS_BYTES`](limits::SHARD_STATUS_BYTES).
    pub fn answer(&mut self, status: &ShardStatus, out: &mut Vec<u8>) -> Result<()> {
        self.link.check_open()?;
        let text = status.encode(self.context(ToClient))?;
        let error = if self.query.as_ref().is_none_or(|it| it.id() != ShardStatusRequest::ID) {
            Error::invalid("the client has not asked for it")
        } else if text.len() > limits::SHARD_STATUS_BYTES {
            Error::limit("the text, in bytes,", limits::SHARD_STATUS_BYTES)
        } else {
            self.write(&text, out);
            return Ok(());
        };
        Err(error.in_message("shard_status"))
    }

    pub(super) fn echo_pings(&mut self, out: &mut Vec<u8>) {
        for sequence in self.owed_echoes.drain(..) {
            self.link.write(&[Ping::ID as u8, sequence], out);
        }
    }

    fn write(&mut self, plain: &[u8], out: &mut Vec<u8>) {
        self.echo_pings(out);
        self.link.write(plain, out);
    }

    fn follow_relay(&mut self, packet: &[u8]) {
        let Some(relay) = relay_in(packet) else { return };
        let terms = &self.link.terms;
        terms.relay_keys.iter().for_each(|keys| keys.insert(&relay, None, terms.version));
        self.link.inbox.expect_game_cipher(relay.key, terms.version.in_force());
        self.is_relayed = true;
    }
}
