//! The logs of `RakLogger`, which runs inside a client, and of the query tool `gamedig`.

use std::time::Duration;

use gamewire_core::protocol::{Dumps, LogEntry, LogFormat, LogReader, LogSyntax, Output, Rows};
use gamewire_core::{Error, Observer};

use crate::wrapper::Envelope;
use crate::{Body, Connection, Item, Samp, query};

/// An RPC's dump lacks its id, and a packet's starts with it.
const RAKLOGGER: &[&str] = &[
    r"(?:\[(?<clock>[\d:.]+)\] )?[<>] \[Packet (?:(?<c2s>Send)|(?<s2c>Recv))\] [^(]*\(length: (?<length>\d+) bytes, (?<bits>\d+) bits",
    r"(?:\[(?<clock>[\d:.]+)\] )?[<>] \[RPC (?:(?<c2s>Send)|(?<s2c>Recv))\] (?:[^\[(]*\[)?(?<id>\d+)\]? ?\(length: (?<length>\d+) bytes, (?<bits>\d+) bits",
];

const GAMEDIG: &str = r"(?<peer>\S+:\d+) (?:(?<c2s>UDP)(?:\(\d+\))?-->|<--(?<s2c>UDP))";

pub(super) const FORMATS: &[LogFormat<Samp>] = &[
    LogFormat::new("raklogger", LogSyntax::Dumps(Dumps::after(RAKLOGGER)), |samp| {
        Box::new(Bodies(samp.connection(None)))
    }),
    LogFormat::new(
        "gamedig",
        LogSyntax::Dumps(
            Dumps::after(&[GAMEDIG])
                .with_rows(Rows::Bare)
                .with_length_line(r"Buffer length: (?<length>\d+) bytes"),
        ),
        |samp| Box::new(Queries(samp.connection(None))),
    ),
];

/// Reads packets and RPCs that are out of their frames.
struct Bodies(Connection);

impl LogReader<Item> for Bodies {
    fn read(
        &mut self,
        entry: LogEntry<'_>,
        _: &mut dyn FnMut(Duration),
        output: &mut Output<'_, Item>,
    ) {
        let body = match entry.bits {
            Some(bits) if bits.div_ceil(8) == entry.bytes.len() => Body::new(entry.bytes, bits),
            _ => Body::padded(entry.bytes),
        };
        match entry.id.map(|id| in_envelope(id, &body)) {
            None => self.0.report_body(&body, output),
            Some(Ok(call)) => self.0.report_body(&call, output),
            Some(Err(error)) => output.error(&error, entry.bytes, output.tracer()),
        }
    }
}

/// The call as it travelled, so that it gives the records that a capture would.
fn in_envelope(id: u32, payload: &Body<'_>) -> Result<Body<'static>, Error> {
    let too_large =
        || Error::out_of_range(id, "an id has 8 bits").at(0).in_field("id").in_message("rpc");
    let id = u8::try_from(id).map_err(|_| too_large())?;
    Envelope::default().wrap(&payload.prefixed(&[id]))
}

/// Reads whole UDP payloads of a tool that speaks to hundreds of games.
struct Queries(Connection);

impl LogReader<Item> for Queries {
    fn read(
        &mut self,
        entry: LogEntry<'_>,
        _: &mut dyn FnMut(Duration),
        output: &mut Output<'_, Item>,
    ) {
        if query::matches(entry.bytes) {
            self.0.read(entry.bytes, output);
        } else {
            output.warning(
                "the datagram is unread: it is another game's query, and not SA-MP's",
                entry.bytes,
            );
        }
    }
}
