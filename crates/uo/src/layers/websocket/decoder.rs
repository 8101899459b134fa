use std::fmt;

use gamewire_core::{Direction, Error, Result};

use super::Opcode;
use super::header::{self, Header};
use crate::limits::HTTP_HEAD_BYTES;

const HEAD_END: &[u8] = b"\r\n\r\n";

/// Masked payloads are given out in pieces of at most this size, which bounds the buffer.
const PIECE_BYTES: usize = 2048;

/// What a [`Decoder`] finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part<'a> {
    /// The HTTP request or answer, through the empty line that ends it.
    Upgrade(&'a [u8]),
    /// The next bytes of the stream. They are given as they come, wherever the frames end.
    Data(&'a [u8]),
    /// The opcode and the payload of a whole frame that carries none of the stream: a control frame,
    /// one of text, or one that continues a text.
    Control(Opcode, &'a [u8]),
}

/// Reads one direction of a WebSocket that arrives cut anywhere.
#[derive(Clone, Default)]
pub struct Decoder {
    state: State,
    /// The part that is being collected, or that was last given out.
    buffer: Vec<u8>,
    is_buffer_spent: bool,
    /// Whether a continuation frame would continue a text, and not the stream.
    is_in_text: bool,
    /// Whether the last frame of data was not its message's final one.
    is_in_message: bool,
    /// The way that the frames travel, if they are read for an end.
    strict: Option<Direction>,
}

// Shows no bytes, since they may be a login or hold cookies.
impl fmt::Debug for Decoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decoder").field("state", &self.state).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Upgrade,
    Header,
    /// In a frame that carries the stream.
    Data(Header),
    /// In any other frame.
    Control(Header),
}

impl Decoder {
    /// A decoder at the first byte of a connection, where HTTP comes first.
    pub fn new() -> Self {
        Self::default()
    }

    /// A decoder at the start of a frame.
    pub fn after_upgrade() -> Self {
        Self { state: State::Header, ..Self::default() }
    }

    /// A decoder for an end, which refuses text and whatever a sender in this direction must not do.
    pub(crate) fn strict(direction: Direction) -> Self {
        Self { strict: Some(direction), ..Self::default() }
    }

    /// Reads the next part off the front of `bytes`; `None` once they are used up.
    ///
    /// # Errors
    ///
    /// If the HTTP is no upgrade or passes [`HTTP_HEAD_BYTES`], or a frame is malformed, compressed, or
    /// text past [`TEXT_FRAME_BYTES`](crate::limits::TEXT_FRAME_BYTES). The decoder cannot go on
    /// then. What it could not read is [`unread`](Self::unread), followed by what is left of `bytes`.
    pub fn next_part<'a, 'b: 'a>(&'a mut self, bytes: &mut &'b [u8]) -> Result<Option<Part<'a>>> {
        if std::mem::take(&mut self.is_buffer_spent) {
            self.buffer.clear();
            self.buffer.shrink_to(2 * PIECE_BYTES);
        }
        loop {
            match self.state {
                State::Upgrade => return self.read_upgrade(bytes),
                State::Header => match self.read_header(bytes)? {
                    Some(header) => self.state = self.start_frame(header)?,
                    None => return Ok(None),
                },
                State::Control(header) => return Ok(self.read_control(header, bytes)),
                State::Data(Header { length: 0, .. }) => self.state = State::Header,
                State::Data(header) => return Ok(self.read_data(header, bytes)),
            }
        }
    }

    /// The bytes that it has taken, but that are in no part yet.
    pub fn unread(&self) -> &[u8] {
        if self.is_buffer_spent { &[] } else { &self.buffer }
    }

    /// Whether the bytes so far end with a whole frame that leaves no message unfinished, or with the
    /// upgrade.
    pub(crate) fn is_between_messages(&self) -> bool {
        self.unread().is_empty()
            && !self.is_in_message
            && self.missing_bytes() == 0
            && !matches!(self.state, State::Control(_))
    }

    /// How many bytes the current frame of data still lacks.
    pub(crate) fn missing_bytes(&self) -> u64 {
        match self.state {
            State::Data(header) => header.length,
            _ => 0,
        }
    }

    /// Steps past a gap, if that lies inside a frame of data.
    pub(crate) fn skip(&mut self, count: u64) -> bool {
        let is_inside = count <= self.missing_bytes();
        if let (true, State::Data(header)) = (is_inside, &mut self.state) {
            header.pass(count as usize);
        }
        is_inside
    }

    pub(crate) fn held_bytes(&self) -> usize {
        self.buffer.capacity()
    }

    fn read_upgrade(&mut self, bytes: &mut &[u8]) -> Result<Option<Part<'_>>> {
        let located = |error: Error| error.at(0).in_message("websocket_upgrade");
        while !self.buffer.ends_with(HEAD_END) {
            if self.buffer.len() == HTTP_HEAD_BYTES {
                return Err(located(Error::limit("the HTTP header's length", HTTP_HEAD_BYTES)));
            }
            let Some(&byte) = bytes.split_off_first() else { return Ok(None) };
            self.buffer.push(byte);
        }
        if !is_upgrade(&self.buffer) {
            return Err(located(Error::invalid("this HTTP is no upgrade to WebSocket")));
        }
        Ok(Some(Part::Upgrade(self.give_buffer())))
    }

    fn read_header(&mut self, bytes: &mut &[u8]) -> Result<Option<Header>> {
        let held = self.buffer.len();
        self.buffer.extend(bytes.iter().take(header::LONGEST));
        let found = Header::split(&self.buffer).map(|it| it.map(|(it, rest)| (it, rest.len())));
        let unused = found.as_ref().ok().copied().flatten().map_or(0, |(_, rest)| rest);
        *bytes = &bytes[self.buffer.len() - held - unused..];
        Ok(found?.map(|(header, _)| header))
    }

    fn start_frame(&mut self, header: Header) -> Result<State> {
        if let Some(direction) = self.strict {
            header.check_for_end(direction, self.is_in_message)?;
        }
        if !header.opcode.is_control() {
            self.is_in_message = !header.is_final;
        }
        if matches!(header.opcode, Opcode::TEXT | Opcode::BINARY) {
            self.is_in_text = header.opcode == Opcode::TEXT;
        }
        let state = match (header.opcode.is_control(), self.is_in_text) {
            (true, _) => State::Control(header),
            (false, true) => header.check_text().map(|()| State::Control(header))?,
            (false, false) => State::Data(header),
        };
        self.buffer.clear();
        Ok(state)
    }

    fn read_control(&mut self, mut header: Header, bytes: &mut &[u8]) -> Option<Part<'_>> {
        header.append_payload(take_payload(&header, usize::MAX, bytes), &mut self.buffer);
        self.state = State::Control(header);
        (header.length == 0).then(|| Part::Control(header.opcode, self.give_buffer()))
    }

    fn read_data<'a, 'b: 'a>(
        &'a mut self,
        mut header: Header,
        bytes: &mut &'b [u8],
    ) -> Option<Part<'a>> {
        let most = if header.mask.is_some() { PIECE_BYTES } else { usize::MAX };
        let mut data = Some(take_payload(&header, most, bytes)).filter(|data| !data.is_empty())?;
        if header.mask.is_some() {
            header.append_payload(data, &mut self.buffer);
            (data, self.is_buffer_spent) = (&self.buffer, true);
        } else {
            header.pass(data.len());
        }
        self.state = State::Data(header);
        Some(Part::Data(data))
    }

    /// Gives out a part that ends where a frame starts.
    fn give_buffer(&mut self) -> &[u8] {
        (self.state, self.is_buffer_spent) = (State::Header, true);
        &self.buffer
    }
}

fn take_payload<'b>(header: &Header, most: usize, bytes: &mut &'b [u8]) -> &'b [u8] {
    let most = most.min(bytes.len());
    bytes.split_off(..header.length.min(most as u64) as usize).unwrap_or_default()
}

/// Whether an HTTP header block asks for WebSocket, or grants it.
fn is_upgrade(head: &[u8]) -> bool {
    let head = String::from_utf8_lossy(head).to_ascii_lowercase();
    let is_granted = head.split(' ').nth(1).is_some_and(|status| status.starts_with("101"));
    let mut upgrades = head.lines().filter_map(|line| line.strip_prefix("upgrade:"));
    is_granted || head.starts_with("get ") && upgrades.any(|value| value.contains("websocket"))
}
