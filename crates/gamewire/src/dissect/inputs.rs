//! Reads inputs in turn as one, each as the capture, the log or the JSON that it turns out to be.

use std::io::{BufRead, BufReader, Read};
use std::ops::ControlFlow;

use gamewire_capture::{self as capture, Contents, Reader};
use gamewire_core::protocol::LogSyntax;

use super::flows::Flows;
use super::log::{self, Format, Log, Peers};
use super::stored::StoredFlows;
use super::{Dissector, InputError, Listener, Summary};
use crate::limits::LOG_OPENING_BYTES;
use crate::lines::Lines;
use crate::{json, paste};

const BUFFER_BYTES: usize = 64 << 10;

/// What an input is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Capture,
    Json,
    Log(&'static Format),
}

impl Kind {
    pub(super) const OWN_NAMES: [&str; 2] = ["capture", "json"];

    pub(super) fn named(name: &str) -> Option<Self> {
        let own =
            Self::OWN_NAMES.into_iter().zip([Self::Capture, Self::Json]).find(|it| it.0 == name);
        own.map(|it| it.1).or_else(|| Format::named(name).map(Self::Log))
    }
}

/// What the inputs that are no captures have held so far.
struct Others<'a> {
    dissector: &'a Dissector,
    given: Option<Kind>,
    peers: Peers<'a>,
    stored: StoredFlows,
    /// The frames of all inputs so far, captures too.
    frames: u64,
    logs: u64,
}

pub(super) fn read<'i>(
    dissector: &Dissector,
    inputs: &mut dyn Iterator<Item = Box<dyn Read + 'i>>,
    listener: &mut dyn Listener,
    on_error: &mut dyn FnMut(usize, InputError),
) -> Summary {
    let mut flows = Flows::new(dissector, listener);
    let mut reader = Reader::new(&mut flows);
    let (given, peers) = (dissector.input_kind, Peers::new(dissector));
    let mut others =
        Others { dissector, given, peers, stored: StoredFlows::default(), frames: 0, logs: 0 };
    let mut is_stopped = false;
    for (index, input) in inputs.enumerate() {
        let on_error = &mut |error: InputError| on_error(index, error);
        match reader.read(input) {
            Ok(Contents::Other(_)) if matches!(given, Some(Kind::Capture)) => {
                on_error(capture::Error::NotACapture.into())
            }
            Ok(Contents::Other(input)) => {
                others.frames = reader.frames();
                others.read(input, reader.handler().listener(), on_error).unwrap_or_else(on_error);
                reader.skip_frames(others.frames - reader.frames());
            }

            Ok(contents) => is_stopped = matches!(contents, Contents::Stopped),
            Err(error) => on_error(error.into()),
        }
        is_stopped = is_stopped || reader.handler().listener().before_read().is_break();
        if is_stopped {
            break;
        }
    }
    let Others { peers, mut stored, logs, .. } = others;
    let frames = reader.frames();
    if is_stopped {
        drop(reader);
    } else {
        peers.finish(reader.handler().listener());
        stored.close_all(reader.handler().listener());
        reader.finish();
    }
    let summary = flows.finish();
    Summary {
        game_flows: summary.game_flows + logs + stored.inputs,
        stored_records: stored.records,
        frames,
        ..summary
    }
}

impl Others<'_> {
    fn read(
        &mut self,
        mut input: impl Read,
        listener: &mut dyn Listener,
        on_error: &mut dyn FnMut(InputError),
    ) -> Result<(), InputError> {
        let mut start = Vec::new();
        input.by_ref().take(LogSyntax::SIGN_BYTES as u64).read_to_end(&mut start)?;
        let binary = match self.given {
            Some(Kind::Log(format)) => Some(format).filter(|format| format.is_binary()),
            Some(_) => None,
            None => Format::of_start(&start),
        };
        let input = start.as_slice().chain(input);
        if let Some(format) = binary {
            return self.read_log(
                &mut BufReader::with_capacity(BUFFER_BYTES, input),
                format,
                listener,
            );
        }
        let (mut text, mut opening) =
            (BufReader::with_capacity(BUFFER_BYTES, paste::as_utf8(input)), Vec::new());
        let kind = kind_of_text(&mut text, &mut opening, self.given)?;
        let text = &mut opening.as_slice().chain(text);
        match kind {
            Kind::Log(format) => self.read_log(text, format, listener),
            Kind::Json | Kind::Capture => {
                self.stored.read(self.dissector, text, listener, on_error)
            }
        }
    }

    fn read_log(
        &mut self,
        input: &mut dyn BufRead,
        format: &'static Format,
        listener: &mut dyn Listener,
    ) -> Result<(), InputError> {
        let mut log = Log { peers: &mut self.peers, listener, frames: self.frames };
        let outcome = log.read(input, format, self.given.is_some());
        (self.frames, self.logs) = (log.frames, self.logs + 1);
        outcome
    }
}

/// Reads a text until a line tells what it is, and keeps what it has read in `opening`.
fn kind_of_text(
    text: impl BufRead,
    opening: &mut Vec<u8>,
    given: Option<Kind>,
) -> Result<Kind, InputError> {
    let (mut lines, mut first_dump, mut is_blank) = (Lines::new(text), None, true);
    while opening.len() < LOG_OPENING_BYTES
        && let Some((line, number)) = lines.next(|| ControlFlow::Continue(()))?
    {
        opening.extend_from_slice(line);
        let line = &*log::plain(line);
        let kind = match given {
            Some(Kind::Log(format)) => given.filter(|_| format.has_entry_at(line)),
            Some(_) => given,
            None if (is_blank && json::may_start_records(line)) || json::is_record(line) => {
                Some(Kind::Json)
            }
            None => Format::of_line(line, number).map(Kind::Log),
        };
        if let Some(kind) = kind {
            return Ok(kind);
        }
        is_blank &= line.trim_ascii().is_empty();
        first_dump = first_dump.or_else(|| log::is_first_row(line).then_some(number));
    }
    match (given, first_dump) {
        (Some(Kind::Log(format)), _) => Err(InputError::NoEntries { format: format.name }),
        (Some(kind), _) => Ok(kind),
        (None, Some(line)) => Err(InputError::BareDump { line }),
        (None, None) if is_blank => Err(InputError::Empty),
        (None, None) => Err(InputError::Unknown),
    }
}
