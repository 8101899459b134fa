//! What a client may send in place of a login, or before it: a query, or Kingdom Reborn's key.

use gamewire_core::__private::Secret;
use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::Output;
use gamewire_core::{Context, Error};

use super::events::Undecoded;
use super::state::{Cause, ClientStage, ServerStage, Session, Stream};
use crate::layers::key_exchange::{self, Start};
use crate::notice::Phase;
use crate::query::{AdminLogin, ShardStatus, ShardStatusRequest};
use crate::{Item, ShardQuery, limits};

impl Session {
    /// Reports the client's key if that follows its seed, and tells whether that is settled.
    pub(super) fn read_clients_key(&mut self, seed: u32, output: &mut Output<'_, Item>) -> bool {
        if seed != key_exchange::SEED || self.has_sent_key[ToServer.index()] {
            return true;
        }
        let Stream { received, progress, .. } = &mut self.streams[ToServer.index()];
        let length = match key_exchange::start(received.unread(), ToServer) {
            Start::Packet(length) => length,
            start => return start == Start::Absent,
        };
        let item = progress.report(received.advance(length), &Context::new(ToServer), output);
        if let Some(Item::ClientPacket(packet)) = item {
            self.version.learn(&packet);
        }
        self.has_sent_key[ToServer.index()] = true;
        true
    }

    /// Reports the server's key if its held bytes start with that, and tells whether that is settled.
    pub(super) fn read_servers_key(&mut self, output: &mut Output<'_, Item>) -> bool {
        let ServerStage::Early(Secret(held)) = &mut self.server else { return true };
        if self.has_sent_key[ToClient.index()] {
            return true;
        }
        let length = match key_exchange::start(held, ToClient) {
            Start::Packet(length) => length,
            Start::Absent => return true,
            Start::Undecided => return !self.has_sent_key[ToServer.index()] && held.is_empty(),
        };
        let progress = &mut self.streams[ToClient.index()].progress;
        progress.report(&held[..length], &Context::new(ToClient), &mut output.towards(ToClient));
        held.drain(..length);
        self.has_sent_key[ToClient.index()] = true;
        true
    }

    /// Reports the query after the seed, once it is all there.
    pub(super) fn read_query(&mut self, output: &mut Output<'_, Item>) {
        let Stream { received, progress, .. } = &mut self.streams[ToServer.index()];
        let Some(length) = ShardQuery::split(received.unread()).map(<[u8]>::len) else { return };
        let context = Context::new(ToServer).with_code_page(self.code_page);
        let subcommand = progress.report_query(received.advance(length), &context, output);
        if subcommand == Some(AdminLogin::ID) {
            return self.stop_decoding(Undecoded::Console, output);
        }
        (self.client, self.phase) = (ClientStage::Packets, Some(Phase::LOGIN));
        self.is_status_asked = subcommand == Some(ShardStatusRequest::ID);
        self.release_server(output);
        self.report_packets(output);
    }

    /// Reads the text that answers a request for the status.
    pub(super) fn read_status(&mut self, bytes: &[u8], output: &mut Output<'_, Item>) {
        let received = &mut self.streams[ToClient.index()].received;
        let room = limits::SHARD_STATUS_BYTES - received.unread().len();
        let end = bytes.iter().take(room).position(|&byte| byte == 0);
        let (text, rest) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
        received.push(text);
        if end.is_some() {
            let context = Context::new(ToClient).with_code_page(self.code_page);
            output.decode::<ShardStatus>(&received.take_unread(), &context);
            self.server = ServerStage::Packets;
            self.read(rest, output);
        } else if text.len() >= room {
            let error = Error::limit("the text, in bytes,", limits::SHARD_STATUS_BYTES);
            let error = error.at(0).in_message("shard_status");
            output.error(&error, &received.take_unread(), output.tracer());
            self.server = ServerStage::Packets;
            self.streams[ToClient.index()].lose(Cause::Malformed);
        }
    }

    /// Reports all further bytes of both sides as they are.
    pub(super) fn stop_decoding(&mut self, kind: Undecoded, output: &mut Output<'_, Item>) {
        self.client = ClientStage::Undecoded(kind);
        kind.announce(output);
        kind.report(&self.streams[ToServer.index()].received.take_unread(), output);
        if let ServerStage::Early(_) = self.server {
            return self.release_server(output);
        }
        // The server was being read by a guess, as when the capture lacks the TCP handshake.
        self.finish(&mut output.towards(ToClient));
        self.server = ServerStage::Undecoded(kind);
    }
}
