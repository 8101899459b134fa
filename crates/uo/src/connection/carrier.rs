//! What one direction travels in: TCP itself, or a WebSocket.

use gamewire_core::protocol::Output;
use gamewire_core::{Context, Direction, Message, Role};

use super::state::Session;
use crate::Item;
use crate::notice::{WebsocketControl, WebsocketUpgrade};

use crate::websocket::{self, Decoder, HTTP_STARTS, Opcode, Part};

#[derive(Clone, Debug)]
pub(super) enum Carrier {
    /// All bytes so far, of which there are this many, are how HTTP starts.
    Undecided(usize),
    Tcp,
    WebSocket(Box<Decoder>),
    /// A WebSocket whose next frame has to be guessed.
    LostWebSocket,
}

impl Default for Carrier {
    fn default() -> Self {
        Self::Undecided(0)
    }
}

impl Carrier {
    pub(super) fn read(
        &mut self,
        bytes: &[u8],
        session: &mut Session,
        output: &mut Output<'_, Item>,
    ) {
        match self {
            _ if bytes.is_empty() => {}
            Self::Tcp => session.read(bytes, output),
            Self::WebSocket(decoder) => {
                if !read_frames(decoder, bytes, session, output) {
                    *self = Self::LostWebSocket;
                    session.skip(0, output);
                }
            }
            Self::Undecided(matched) => {
                let http = HTTP_STARTS[output.direction().index()];
                let so_far = [&http[..*matched], bytes].concat();
                *self = match (so_far.starts_with(http), http.starts_with(&so_far)) {
                    (true, _) => Self::WebSocket(Box::default()),
                    (false, true) => return *matched = so_far.len(),
                    (false, false) => Self::Tcp,
                };
                self.read(&so_far, session, output);
            }
            Self::LostWebSocket => {
                if websocket::is_whole_frames(bytes, output.direction() == Direction::ToServer) {
                    *self = Self::WebSocket(Box::new(Decoder::after_upgrade()));
                    return self.read(bytes, session, output);
                }
                report_stray(bytes, output);
            }
        }
    }

    pub(super) fn skip(
        &mut self,
        missing: u64,
        is_peer_bridged: bool,
        session: &mut Session,
        output: &mut Output<'_, Item>,
    ) {
        if is_peer_bridged && matches!(self, Self::Undecided(_)) {
            // The HTTP is lost, and perhaps nothing of the game.
            *self = Self::LostWebSocket;
            return match output.direction() {
                Direction::ToServer => session.doubt_client_start(),
                Direction::ToClient => session.skip(0, output),
            };
        }
        self.settle(session, output);
        let mut payload = missing;
        if let Self::WebSocket(decoder) = self
            && !decoder.skip(missing)
        {
            // The cipher has to be stepped across the payload alone. Most gaps end after one frame.
            let (inside, is_masked) =
                (decoder.missing_bytes(), output.direction() == Direction::ToServer);
            payload = inside + websocket::payload_bytes(missing - inside, is_masked);
            report_stray(decoder.unread(), output);
            *self = Self::LostWebSocket;
        }
        session.skip(payload, output);
    }

    pub(super) fn is_websocket(&self) -> bool {
        matches!(self, Self::WebSocket(_) | Self::LostWebSocket)
    }

    /// Decides for a WebSocket whose upgrade was missed, if the first segment or the peer suggests one.
    pub(super) fn suspect_websocket(
        &mut self,
        segment: &[u8],
        direction: Direction,
        is_peer_bridged: bool,
    ) {
        let http = HTTP_STARTS[direction.index()];
        if matches!(self, Self::Undecided(0))
            && !(segment.starts_with(http) || http.starts_with(segment))
            && (is_peer_bridged || websocket::is_game_frames(segment, direction))
        {
            *self = Self::LostWebSocket;
        }
    }

    pub(super) fn finish(&mut self, session: &mut Session, output: &mut Output<'_, Item>) {
        self.settle(session, output);
        session.finish(output);
        if let Self::WebSocket(decoder) = self {
            report_stray(decoder.unread(), output);
            if let missing @ 1.. = decoder.missing_bytes() {
                output.warning(format_args!("the last WebSocket frame lacks {missing} bytes"), &[]);
            }
            *self = Self::LostWebSocket;
        }
    }

    pub(super) fn held_bytes(&self) -> usize {
        match self {
            Self::WebSocket(decoder) => size_of::<Decoder>() + decoder.held_bytes(),
            _ => 0,
        }
    }

    /// Decides for TCP, when the bytes that would tell are not going to come.
    fn settle(&mut self, session: &mut Session, output: &mut Output<'_, Item>) {
        if let Self::Undecided(matched) = *self {
            *self = Self::Tcp;
            self.read(&HTTP_STARTS[output.direction().index()][..matched], session, output);
        }
    }
}

/// Hands on all that `bytes` hold, and tells whether the frames are sound.
fn read_frames(
    decoder: &mut Decoder,
    mut bytes: &[u8],
    session: &mut Session,
    output: &mut Output<'_, Item>,
) -> bool {
    let context = Context::new(output.direction());
    loop {
        match decoder.next_part(&mut bytes) {
            Ok(None) => return true,
            Ok(Some(Part::Data(data))) => session.read(data, output),
            Ok(Some(Part::Upgrade(head))) => {
                drop(output.decode::<WebsocketUpgrade>(head, &context))
            }
            Ok(Some(Part::Control(opcode, payload))) => {
                let is_keepalive = matches!(opcode, Opcode::PING | Opcode::PONG);
                let role = if is_keepalive { Role::Wrapper } else { Role::Payload };
                let data = [&[opcode.0], payload].concat();
                output.read_with(&data, &context, role, |scope| {
                    WebsocketControl::read_from(&data, scope).map(Item::from)
                });
            }
            Err(error) => {
                output.error(&error, &[decoder.unread(), bytes].concat(), output.tracer());
                return false;
            }
        }
    }
}

fn report_stray(bytes: &[u8], output: &mut Output<'_, Item>) {
    if let count @ 1.. = bytes.len() {
        output.warning(format_args!("{count} bytes are of no whole WebSocket frame"), bytes);
    }
}
