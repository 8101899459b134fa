//! Packet logs, which stand in for a capture. Each game's crate describes its own formats.

mod binary;
mod clock;
mod copied;
mod dumps;
mod formats;
mod header;
mod peers;
mod row;

use std::io::BufRead;

use gamewire_core::Direction;
use gamewire_core::protocol::{LogEntry, LogSyntax};

pub(super) use self::copied::plain;
pub(super) use self::formats::Format;
pub(super) use self::peers::Peers;
use self::peers::Place;
pub(super) use self::row::is_first_row;
use super::{InputError, Listener};
use crate::lines::Lines;

/// The reading of one log.
pub(super) struct Log<'r, 'a> {
    pub(super) peers: &'r mut Peers<'a>,
    pub(super) listener: &'r mut dyn Listener,
    /// The frames of the inputs before it, and then of itself too.
    pub(super) frames: u64,
}

impl Log<'_, '_> {
    /// Reads a log that starts in this format. Unless that `is_fixed`, entries of others may follow.
    pub(super) fn read(
        &mut self,
        input: impl BufRead,
        format: &'static Format,
        is_fixed: bool,
    ) -> Result<(), InputError> {
        if let LogSyntax::Records { start, head_bytes, head } = format.syntax {
            return self.read_records(input, format, start, head_bytes, head);
        }
        let mut lines = Lines::new(input);
        let outcome = match format.syntax {
            LogSyntax::Dumps(_) => self.read_dumps(&mut lines, format, is_fixed),
            _ => self.read_lines(&mut lines, format),
        };
        self.frames += lines.number();
        Ok(outcome?)
    }

    fn read_lines(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        format: &'static Format,
    ) -> std::io::Result<()> {
        while let Some((line, number)) = lines.next(|| self.listener.before_read())? {
            let place =
                Place { format, frame: self.frames + number, direction: Direction::ToClient };
            self.peers.read(place, &[], LogEntry::new(line), self.listener);
        }
        Ok(())
    }
}
