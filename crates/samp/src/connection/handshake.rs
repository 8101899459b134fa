//! Following the messages that open a connection, and telling a new one from a request that came twice.

use gamewire_core::__private::Secret;
use gamewire_core::Direction;
use gamewire_core::protocol::Output;

use super::guesses::Mask;
use super::{Connection, report_either};
use crate::Item;
use crate::datagram::Frame;
use crate::offline::{ClientOffline, ServerOffline};
use crate::packet::client::ConnectionRequest;

#[derive(Clone, Debug, Default)]
pub(super) struct Handshake {
    stage: Stage,
    /// The cookies of the latest two requests, which is as many as a connection takes.
    cookies: [Option<u16>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Unknown,
    Unconnected,
    Connected,
    /// One of the requests that opened it has come again. That is a late copy, unless the rest of a
    /// handshake follows.
    RequestedAgain,
}

impl Handshake {
    #[inline]
    pub(super) fn is_unconnected(&self) -> bool {
        self.stage == Stage::Unconnected
    }

    #[inline]
    pub(super) fn note_datagram(&mut self) {
        if self.stage != Stage::RequestedAgain {
            self.stage = Stage::Connected;
        }
    }

    /// Whether `frame` shows that a repeated request did open a new connection.
    #[inline]
    pub(super) fn is_confirmed_by(&self, frame: &Frame<'_>, direction: Direction) -> bool {
        self.stage == Stage::RequestedAgain && is_connection_request(frame, direction)
    }
}

#[inline]
pub(super) fn is_connection_request(frame: &Frame<'_>, direction: Direction) -> bool {
    direction == Direction::ToServer
        && frame.header.split.is_none()
        && frame.body.id() == Some(ConnectionRequest::ID)
}

impl Connection {
    pub(super) fn report_offline(&mut self, plain: &[u8], output: &mut Output<'_, Item>) {
        let stage = self.handshake.stage;
        match report_either::<ClientOffline, ServerOffline>(plain, self, output) {
            Some(Item::ClientOffline(ClientOffline::OpenConnectionRequest(request))) => {
                self.follow_request(request.cookie, output);
            }
            Some(Item::ServerOffline(ServerOffline::OmpKey(message))) => {
                self.omp_key = Some(Secret(message.key));
            }
            Some(Item::ServerOffline(ServerOffline::OpenConnectionReply(_))) => {
                if stage == Stage::RequestedAgain {
                    self.start_anew(output);
                }
                (self.handshake.stage, self.mask) = (Stage::Connected, Mask::Absent);
            }
            Some(Item::ClientOffline(_)) if stage == Stage::Unknown => {
                self.handshake.stage = Stage::Unconnected;
            }
            _ => {}
        }
    }

    fn follow_request(&mut self, cookie: u16, output: &mut Output<'_, Item>) {
        // Any request makes open.mp stop masking.
        (self.omp_key, self.mask) = (None, Mask::Unknown);
        let Handshake { stage, cookies } = &mut self.handshake;
        let is_repeated = cookies.contains(&Some(cookie));
        if is_repeated && *stage != Stage::Unconnected {
            return *stage = Stage::RequestedAgain;
        }
        if !is_repeated {
            *cookies = [Some(cookie), cookies[0]];
        }
        self.start_anew(output);
        self.handshake.stage = Stage::Unconnected;
    }

    /// Forgets the frames and the version of the connection so far.
    #[cold]
    pub(super) fn start_anew(&mut self, output: &mut Output<'_, Item>) {
        self.forget_frames(output);
        (self.joined_version, self.guessed_version) = (None, None);
    }

    pub(super) fn forget_frames(&mut self, output: &mut Output<'_, Item>) {
        for direction in Direction::BOTH {
            self.reset(format_args!("a new connection began"), &mut output.towards(direction));
        }
        self.handshake.stage = Stage::Connected;
    }
}
