//! From a server's bytes to its packets.

use gamewire_core::Direction::ToClient;
use gamewire_core::end::{CloseReason, Malformed};
use gamewire_core::{Error, Message, Result};

use super::{ClientEnd, Progress};
use crate::end::ClientEvent;
use crate::end::frame::Layout;
use crate::end::terms::relay_in;
use crate::packet::LoginConfirm;
use crate::query::ShardStatus;
use crate::{ServerPacket, limits};

impl ClientEnd {
    /// Takes bytes from the server, cut anywhere. They are held until
    /// [`next_packet`](Self::next_packet) or an event reads them.
    pub fn receive(&mut self, bytes: &[u8]) {
        self.link.receive(bytes);
    }

    /// The server's next packet, or `None` if it is not all there yet. Use either this or
    /// [events](crate::end::StreamEnd::next_event).
    ///
    /// # Errors
    ///
    /// If the packet is malformed. The next call goes on after it, unless the framing
    /// [is lost](Self::is_lost).
    pub fn next_packet(&mut self) -> Result<Option<ServerPacket>> {
        let Some((length, layout)) = self.follow_next_packet()? else { return Ok(None) };
        layout.decode(self.link.inbox.advance(length)).map(Some)
    }

    /// The event of the next bytes, if they make one.
    pub(super) fn read_event(&mut self) -> Option<ClientEvent> {
        if self.progress == Progress::StatusQuery {
            return self.read_status();
        }
        let next = self.follow_next_packet().ok()??;
        Some(match self.link.packet_event(next).at_client() {
            ClientEvent::Packet(ServerPacket::LoginDenied(denial)) => {
                self.link.close(CloseReason::Refused);
                ClientEvent::Refused(denial)
            }
            event => event,
        })
    }

    /// Measures the next packet and does what it calls for, but leaves it unread.
    fn follow_next_packet(&mut self) -> Result<Option<(usize, Layout)>> {
        let next = self.link.measure(ToClient)?;
        if let Some((length, _)) = next {
            let packet = &self.link.inbox.buffer.unread()[..length];
            self.is_relayed |= relay_in(packet).is_some();
            self.is_in_world |= u32::from(packet[0]) == LoginConfirm::ID;
            self.link.timers.is_logged_in |= self.progress >= Progress::AccountLogin;
        }
        Ok(next)
    }

    fn read_status(&mut self) -> Option<ClientEvent> {
        let (context, inbox) = (self.context(ToClient), &mut self.link.inbox);
        let mut within_limit = inbox.buffer.unread().iter().take(limits::SHARD_STATUS_BYTES);
        let Some(end) = within_limit.position(|&byte| byte == 0) else {
            if inbox.waiting_bytes() >= limits::SHARD_STATUS_BYTES {
                let error = Error::limit("the text, in bytes,", limits::SHARD_STATUS_BYTES);
                inbox.lost = Some(error.at(0).in_message("shard_status"));
            }
            return None;
        };
        self.progress = Progress::Other;
        let text = inbox.advance(end + 1);
        Some(match ShardStatus::decode(text, context) {
            Ok(status) => ClientEvent::Status(status),
            Err(error) => ClientEvent::Malformed(Malformed::new(error, text)),
        })
    }
}
