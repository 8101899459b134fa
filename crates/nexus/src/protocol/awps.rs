//! `.awps` logs: the community's recordings of the live service, one deciphered message a line.
//!
//! ```
//! use gamewire_nexus::awps::Line;
//! use gamewire_nexus::{Message, Packet};
//!
//! let text = "Time: 81234;OpcodeType: ServerMessage;OpcodeValue: 112;Packet: 7D000000;";
//! let line: Line = text.parse()?;
//! let packet = Packet::decode(&line.message, line.direction)?;
//! assert!(matches!(packet, Packet::MovementInterval(it) if it.interval_ms == 125));
//! assert_eq!(line.to_string(), text);
//! # Ok::<(), gamewire_nexus::Error>(())
//! ```

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use gamewire_core::protocol::{LogEntry, LogFormat, LogReader, LogSyntax, Output};
use gamewire_core::{Direction, Error, Result};

use crate::connection::events::Opener;
use crate::{Item, Nexus};

const BYTE_ORDER_MARK: char = '\u{feff}';

pub(super) const FORMAT: LogFormat<Nexus> =
    LogFormat::new("awps", LogSyntax::Lines { sign: ".*Message;" }, |_| Box::new(Reader));

struct Reader;

impl LogReader<Item> for Reader {
    fn read(
        &mut self,
        entry: LogEntry<'_>,
        on_time: &mut dyn FnMut(Duration),
        output: &mut Output<'_, Item>,
    ) {
        read_line(entry.bytes, |line| on_time(line.time), output);
    }
}

/// One line of a log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// When the message was seen, on the recorder's clock.
    pub time: Duration,
    /// The way that it travelled.
    pub direction: Direction,
    /// Its opcode and body. Envelopes are gone, but a tagged message is still wrapped.
    pub message: Vec<u8>,
}

impl Line {
    /// The line for a message, opcode and body.
    pub fn new(time: Duration, direction: Direction, message: Vec<u8>) -> Self {
        Self { time, direction, message }
    }
}

/// Reports what one line of a log holds, in the line's own direction, after telling `on_line` of it.
/// A blank line holds nothing.
pub fn read_line(text: &[u8], on_line: impl FnOnce(&Line), output: &mut Output<'_, Item>) {
    let decoded = String::from_utf8_lossy(text);
    if decoded.trim_start_matches(BYTE_ORDER_MARK).trim().is_empty() {
        return;
    }
    match decoded.parse::<Line>() {
        Ok(line) => {
            on_line(&line);
            Opener::default().message(&line.message, &mut output.towards(line.direction));
        }
        Err(error) => {
            // Replacing what is not UTF-8 may have moved the offset past the end.
            let bit = error.bit().unwrap_or(0).min(text.len() * 8);
            let error = Error::invalid(error.kind()).in_field(error.path()).at(bit);
            let named = Direction::BOTH.into_iter().find(|&it| decoded.contains(sender(it)));
            let output = &mut output.towards(named.unwrap_or(output.direction()));
            output.error(&error.in_message("awps_line"), text, output.tracer());
        }
    }
}

/// The items of a line, each `label: value`. The labels are not checked, since the two known readers
/// go by position.
struct Items<'a> {
    rest: &'a str,
    offset: usize,
}

impl Items<'_> {
    fn next<T>(&mut self, name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let (item, rest) = self.rest.split_once(';').unwrap_or((self.rest, ""));
        let start = self.offset;
        (self.offset, self.rest) = (start + self.rest.len() - rest.len(), rest);
        let value = item.split_once(':').ok_or_else(|| Error::invalid("needs `label: value`"));
        value
            .and_then(|(_, value)| parse(value.trim()))
            .map_err(|error| error.at(start * 8).in_field(name).in_message("awps_line"))
    }
}

impl FromStr for Line {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut items = Items { rest: text, offset: 0 };
        let time = items.next("time", |value| {
            let milliseconds = value.replace(',', ".").parse::<f64>().ok();
            let time = milliseconds.and_then(|it| Duration::try_from_secs_f64(it / 1000.0).ok());
            time.ok_or_else(|| Error::invalid(format_args!("{value:?} is no time in milliseconds")))
        })?;
        let direction = items.next("direction", |value| {
            let direction = Direction::BOTH.into_iter().find(|&it| sender(it) == value);
            direction.ok_or_else(|| Error::invalid("needs `ClientMessage` or `ServerMessage`"))
        })?;
        let opcode: u16 = items.next("opcode", |value| {
            value
                .parse()
                .map_err(|_| Error::invalid(format_args!("{value:?} is no opcode in decimal")))
        })?;
        let body = items.next("body", |value| {
            hex::decode(value).map_err(|error| Error::invalid(format_args!("is not hex: {error}")))
        })?;
        Ok(Self { time, direction, message: [&opcode.to_le_bytes(), body.as_slice()].concat() })
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (opcode, body) = self.message.split_first_chunk().unwrap_or((&[0; 2], &[]));
        write!(
            f,
            "Time: {};OpcodeType: {};OpcodeValue: {};Packet: {};",
            self.time.as_nanos() as f64 / 1e6,
            sender(self.direction),
            u16::from_le_bytes(*opcode),
            hex::encode_upper(body),
        )
    }
}

fn sender(direction: Direction) -> &'static str {
    match direction {
        Direction::ToServer => "ClientMessage",
        Direction::ToClient => "ServerMessage",
    }
}
