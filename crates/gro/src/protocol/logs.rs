//! The log of the emulator `GROBackendWV`.

use std::time::Duration;

use gamewire_core::Observer;
use gamewire_core::protocol::{Dumps, LogEntry, LogFormat, LogReader, LogSyntax, Output, Rows};

use crate::prudp::{self, AccessKey};
use crate::{Connection, Gro, Item};

/// The `peer` is the part of the emulator that writes, each of which is a server of its own.
const HEADER: &str = r"(?<clock>[^\[]*)\[\d+\]\[(?<peer>[^\]]*)\] (?:(?<c2s>received)|(?<s2c>send)) : (?<hex>[[:xdigit:]]{2}) ";

pub(super) const FORMATS: &[LogFormat<Gro>] = &[LogFormat::new(
    "grobackend",
    LogSyntax::Dumps(Dumps::after(&[HEADER]).with_rows(Rows::None)),
    |gro| {
        let (key, connection) = (gro.access_key, Connection::with_access_key(gro.access_key));
        Box::new(Reader { key, connection, latest: Default::default() })
    },
)];

struct Reader {
    key: AccessKey,
    connection: Connection,
    /// Each direction's latest datagram, and how many more times it will be logged: the log has it once
    /// for each of its packets.
    latest: [(Vec<u8>, usize); 2],
}

impl LogReader<Item> for Reader {
    fn read(
        &mut self,
        entry: LogEntry<'_>,
        _: &mut dyn FnMut(Duration),
        output: &mut Output<'_, Item>,
    ) {
        let (datagram, repeats) = &mut self.latest[output.direction().index()];
        if *repeats > 0 && datagram == entry.bytes {
            return *repeats -= 1;
        }
        entry.bytes.clone_into(datagram);
        *repeats = prudp::read(datagram, self.key).skip(1).count();
        self.connection.read(datagram, output);
    }

    fn finish(&mut self, output: &mut Output<'_, Item>) {
        self.connection.finish(output);
    }
}
