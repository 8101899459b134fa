//! Text logs, which stand in for a capture. Each game's crate knows its own formats.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Read};
use std::time::Duration;

use gamewire_capture::Error;
use gamewire_core::Direction;

use super::{Dissector, Listener, Summary};
use crate::engine::Outlet;
use crate::{Finding, GAMES, Origin, limits, paste};

/// Text is taken for a log if one of this many lines at its start is a log's.
const LINES_TO_TELL: usize = 16;

/// Whether a file that starts with these bytes is text. Of the captures' magic numbers, only
/// pcapng's would pass for that.
pub(super) fn may_start_one(start: &[u8]) -> bool {
    let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let Some(start) = start.first_chunk::<4>() else { return false };
    match start {
        b"\n\r\r\n" => false,
        [0xef, 0xbb, 0xbf, _] | [0xff, 0xfe, _, _] | [0xfe, 0xff, _, _] => true,
        _ => start.iter().all(is_text),
    }
}

pub(super) fn read(
    input: impl Read,
    dissector: &Dissector,
    listener: &mut dyn Listener,
) -> Result<Summary, Error> {
    let mut text = BufReader::new(paste::as_utf8(input));
    let mut opening = Vec::new();
    let (game, format) = loop {
        let line = next_line(&mut text)?.ok_or(Error::NotACapture)?;
        let mut engines = dissector.engines.iter().enumerate();
        let found = engines.find_map(|(game, engine)| Some((game, engine.log_format_of(&line)?)));
        opening.push(line);
        match found {
            Some(found) => break found,
            None if opening.len() == LINES_TO_TELL => return Err(Error::NotACapture),
            None => {}
        }
    };
    let (mut opening, clock) = (opening.into_iter(), Clock::default());
    for frame in 1.. {
        if !text.buffer().contains(&b'\n') && listener.before_read().is_break() {
            break;
        }
        let Some(line) =
            opening.next().map_or_else(|| next_line(&mut text), |line| Ok(Some(line)))?
        else {
            break;
        };
        let outlet = Outlet {
            direction: Direction::ToClient,
            traced: dissector.traced,
            edition: dissector.edition,
            sink: &mut |event| {
                listener.finding(&Finding::new(Some(clock.origin(frame)), &GAMES[game], event))
            },
        };
        dissector.engines[game].read_log_line(format, &line, &mut |time| clock.set(time), outlet);
    }
    Ok(Summary { game_flows: 1, ..Summary::default() })
}

fn next_line(text: &mut impl BufRead) -> Result<Option<Vec<u8>>, Error> {
    let mut line = Vec::new();
    text.take(limits::LOG_LINE_BYTES as u64).read_until(b'\n', &mut line)?;
    Ok(Some(line).filter(|line| !line.is_empty()))
}

/// The time of the first line that had one, and of the latest.
#[derive(Default)]
struct Clock(Cell<Option<(Duration, Duration)>>);

impl Clock {
    fn set(&self, time: Duration) {
        self.0.set(Some((self.0.get().map_or(time, |(first, _)| first), time)));
    }

    fn origin(&self, frame: u64) -> Origin {
        let (first, time) = self.0.get().unwrap_or_default();
        Origin { frame, time, elapsed: time.saturating_sub(first), endpoints: None }
    }
}
