//! From a client's packets to its bytes.

use std::time::Instant;

use gamewire_core::Direction::ToServer;
use gamewire_core::end::parts::after;
use gamewire_core::{Error, Message, Result};

use super::{ClientEnd, Progress};
use crate::end::frame::{Frame, Kind};
use crate::end::terms::Turn;
use crate::packet::Ping;
use crate::query::{AdminLogin, ShardStatusRequest};
use crate::{ClientPacket, ShardQuery, huffman, limits};

impl ClientEnd {
    /// Appends the bytes of a packet to `out`.
    ///
    /// # Errors
    ///
    /// If it does not encode, the login cipher is wanted and no version is known to key it, the
    /// connection is closed, or its WebSocket has not been granted yet. Nothing has changed then.
    pub fn send(&mut self, packet: &ClientPacket, out: &mut Vec<u8>) -> Result<()> {
        let opaque = if let ClientPacket::Unknown(opaque) = packet { Some(opaque) } else { None };
        let plain = self.link.encode(packet, opaque, ToServer)?;
        self.write_packet(&plain, out)?;
        self.link.recycle(plain);
        Ok(())
    }

    /// As [`send`](Self::send), for bytes that go out as they are, whatever length their id has.
    ///
    /// # Errors
    ///
    /// As there, though nothing has to encode.
    pub fn send_frame(&mut self, frame: &Frame<ClientPacket>, out: &mut Vec<u8>) -> Result<()> {
        self.link.check_open()?;
        match &frame.kind {
            Kind::Packet(_) => self.write_packet(frame.bytes(), out),
            Kind::Query => self.write_query(frame.bytes(), out),
            Kind::Unframed(error) => {
                self.choose_cipher(Turn::Other)?;
                // A login may be among these bytes, so there is no telling what the server will send.
                if self.progress < Progress::GameLogin {
                    self.link.inbox.lost.get_or_insert_with(|| error.clone());
                }
                self.link.write(frame.bytes(), out);
                Ok(())
            }
        }
    }

    /// Appends a query in place of a login. It is never enciphered. The event `Status` has the answer to
    /// one for the shard's status.
    ///
    /// # Errors
    ///
    /// If a packet has been sent already, or as for [`send`](Self::send).
    pub fn send_query(&mut self, query: &ShardQuery, out: &mut Vec<u8>) -> Result<()> {
        self.link.check_open()?;
        self.write_query(&query.encode(self.context(ToServer))?, out)
    }

    /// Pings once the game server has answered. Before that, an echo could cross the start of
    /// compression.
    pub(super) fn ping_if_due(&mut self, now: Instant, out: &mut Vec<u8>) {
        let is_answered = self.progress == Progress::GameLogin && self.link.timers.is_logged_in;
        let is_playing = is_answered || self.is_in_world;
        let is_wanted = !self.link.leaves_pings && self.link.terms.has_usual_pings();
        if !is_playing || !is_wanted || self.link.is_closed() {
            return;
        }
        match self.next_ping {
            Some(due) if now < due => return,
            Some(_) => {
                self.link.write(&[Ping::ID as u8, self.pings_sent], out);
                self.pings_sent = self.pings_sent.wrapping_add(1);
            }
            None => {}
        }
        self.next_ping = Some(after(now, limits::PING_INTERVAL));
    }

    fn write_packet(&mut self, plain: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let turn = Turn::of(plain);
        self.choose_cipher(turn)?;
        self.link.terms.learn(plain);
        self.progress = self.progress.max(match turn {
            Turn::AccountLogin => Progress::AccountLogin,
            Turn::GameLogin(_) => Progress::GameLogin,
            Turn::Ping(_) | Turn::Other => Progress::Other,
        });
        if let Turn::GameLogin(_) = turn {
            self.expect_games_stream();
        }
        self.link.write(plain, out);
        Ok(())
    }

    /// What waits to be read came before the login, so it is plain. With `next_packet` alone it is the
    /// game's, so that a recording can be fed in ahead of time.
    fn expect_games_stream(&mut self) {
        let (buffer, cipher) = (&mut self.link.inbox.buffer, self.game_cipher.take());
        if self.link.is_driven {
            buffer.cipher = cipher.or(buffer.cipher.take());
            buffer.decoder.get_or_insert_with(huffman::Decoder::new);
        } else {
            buffer.start_deciphering(cipher);
            buffer.start_decompressing();
        }
    }

    fn write_query(&mut self, query: &[u8], out: &mut Vec<u8>) -> Result<()> {
        let error = |reason: &str| Error::invalid(reason).at(0).in_message("shard_query");
        if self.progress != Progress::Opening {
            return Err(error("it can only be the first thing after the seed"));
        }
        (self.wish, self.progress) = (None, Progress::Other);
        match ShardQuery::subcommand(query) {
            Some(ShardStatusRequest::ID) if !self.link.gives_frames => {
                self.progress = Progress::StatusQuery;
            }
            Some(ShardStatusRequest::ID | AdminLogin::ID) => {
                self.link.inbox.lost = Some(error("its answer is no packet of the game"));
            }
            _ => {}
        }
        self.link.write(query, out);
        Ok(())
    }
}
