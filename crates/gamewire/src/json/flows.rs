//! The records of a whole capture back to bytes, each under what its flow has told.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::io::{BufReader, Read};
use std::net::SocketAddr;
use std::ops::ControlFlow;

use gamewire_core::protocol::{Flow, FlowEncoder};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Error, Result};

use super::{Stored, Texts};
use crate::games::index_of;
use crate::layouts::with_hint;
use crate::limits::{HELD_JSON_BYTES, PREVIEWED_RECORDS, STORED_FLOWS};
use crate::{Dissector, GAMES, paste};

/// One step of [`encode_flows`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Encoded<'a> {
    /// The bytes of the next outermost record. There are none for one that only says how others are
    /// read, or that has failed.
    Bytes(&'a [u8]),
    /// What the next bytes rest on.
    #[non_exhaustive]
    Note {
        /// The line of their record.
        line: usize,
        /// What was assumed.
        text: &'a str,
    },
    /// What is wrong with a line.
    Error(&'a Error),
}

/// Encodes each outermost record in `input`, of any protocols and directions, as it travelled: with its
/// framing, its compression and its cipher. Versions and keys are learnt from the records of its flow,
/// and the other options are those of `dissector`. Warnings are left out.
///
/// A record that fails does not stop the others. `on_step` does, if it breaks.
///
/// # Errors
///
/// If the input cannot be read.
pub fn encode_flows(
    input: impl Read,
    dissector: &Dissector,
    mut on_step: impl FnMut(Encoded<'_>) -> ControlFlow<()>,
) -> std::io::Result<()> {
    let mut texts = Texts::new(BufReader::new(paste::as_utf8(input)));
    let mut flows = Flows::new(dissector, &mut on_step);
    while flows.may_go_on
        && let Some(text) = texts.next(|| ControlFlow::Continue(()))?
    {
        let mut json_bytes = text.len();
        text.for_each_record(&mut |record| flows.take(record, std::mem::take(&mut json_bytes)));
    }
    flows.close_group();
    while flows.encode_next() {}
    Ok(())
}

/// A game's index, and the client and the server unless the records are a log's.
type FlowKey = (usize, Option<(SocketAddr, SocketAddr)>);

/// An outermost record with all that it wraps.
struct Group {
    flow: FlowKey,
    direction: Direction,
    frame: Option<u64>,
    depth: usize,
    line: usize,
    json_bytes: usize,
    records: Result<Vec<Record>>,
}

struct Flows<'a> {
    dissector: &'a Dissector,
    on_step: &'a mut dyn FnMut(Encoded<'_>) -> ControlFlow<()>,
    may_go_on: bool,
    /// Each with the latest line that it has seen.
    encoders: HashMap<FlowKey, (Box<dyn FlowEncoder + 'a>, usize)>,
    open: Option<Group>,
    previewed: VecDeque<Group>,
    previewed_bytes: usize,
    /// The inner layers that a note has named.
    noted_layers: BTreeSet<(usize, &'static str)>,
}

impl<'a> Flows<'a> {
    fn new(
        dissector: &'a Dissector,
        on_step: &'a mut dyn FnMut(Encoded<'_>) -> ControlFlow<()>,
    ) -> Self {
        Self {
            dissector,
            on_step,
            may_go_on: true,
            encoders: HashMap::new(),
            open: None,
            previewed: VecDeque::new(),
            previewed_bytes: 0,
            noted_layers: BTreeSet::new(),
        }
    }

    fn step(&mut self, step: Encoded<'_>) {
        self.may_go_on = self.may_go_on && (self.on_step)(step).is_continue();
    }

    fn take(&mut self, stored: Result<Stored>, json_bytes: usize) {
        let mut stored = match stored {
            Ok(stored) => stored,
            Err(error) => return self.step(Encoded::Error(&error)),
        };
        stored.bind(&self.dissector.layouts);
        let Some((game, direction)) = stored.route.filter(|_| !stored.is_warning()) else { return };
        let flow =
            (index_of(game), stored.origin.and_then(|origin| origin.client_and_server(direction)));
        let (frame, depth, line) =
            (stored.origin.map(|origin| origin.frame), stored.depth, stored.line);
        let wraps = |open: &Group| {
            (open.flow, open.direction, open.frame) == (flow, direction, frame)
                && open.depth < depth
        };
        if !self.open.as_ref().is_some_and(wraps) {
            self.close_group();
        }
        let group = self.open.get_or_insert(Group {
            flow,
            direction,
            frame,
            depth,
            line,
            json_bytes: 0,
            records: Ok(Vec::new()),
        });
        let Ok(records) = &mut group.records else { return };
        group.json_bytes += json_bytes;
        match stored.into_record(self.dissector.edition) {
            Ok(record) if group.json_bytes <= HELD_JSON_BYTES => records.push(record),
            Ok(_) => {
                group.records = Err(Error::limit(
                    "the JSON of one outermost record, in bytes,",
                    HELD_JSON_BYTES,
                )
                .on_line(line))
            }
            Err(error) => group.records = Err(error),
        }
    }

    fn close_group(&mut self) {
        let Some(group) = self.open.take() else { return };
        let group = Group { records: group.records.and_then(Record::nest), ..group };
        if let Ok([record]) = group.records.as_deref() {
            self.encoder(&group).preview(group.direction, record);
        }
        self.previewed_bytes += group.json_bytes;
        self.previewed.push_back(group);
        while (self.previewed.len() > PREVIEWED_RECORDS || self.previewed_bytes > HELD_JSON_BYTES)
            && self.encode_next()
        {}
    }

    fn encoder(&mut self, group: &Group) -> &mut dyn FlowEncoder {
        if self.encoders.len() >= STORED_FLOWS {
            let mut lines: Vec<usize> = self.encoders.values().map(|(_, line)| *line).collect();
            let median = *lines.select_nth_unstable(STORED_FLOWS / 2).1;
            self.encoders.retain(|_, (_, line)| *line > median);
        }
        let (game, ends) = group.flow;
        let (encoder, line) = self.encoders.entry(group.flow).or_insert_with(|| {
            let flow = ends
                .map(|(client, server)| Flow::new(server.port(), true).with_client(client.ip()));
            (self.dissector.engines[game].flow_encoder(flow.as_ref()), 0)
        });
        *line = group.line.max(*line);
        &mut **encoder
    }

    /// Encodes the oldest of the previewed records, and tells whether there was one.
    fn encode_next(&mut self) -> bool {
        let Some(group) = self.previewed.pop_front() else { return false };
        self.previewed_bytes -= group.json_bytes;
        let mut note = None;
        let record = group.records.as_deref().map_err(Error::clone).and_then(Record::only);
        let outcome = record.and_then(|record| match group.depth {
            0 => self
                .encoder(&group)
                .encode(group.direction, record, &mut |guess| note = Some(guess.to_owned())),
            _ => self.encode_unwrapped(&group, record, &mut note),
        });
        note.into_iter()
            .for_each(|text| self.step(Encoded::Note { line: group.line, text: &text }));
        let bytes = outcome.unwrap_or_else(|error| {
            self.step(Encoded::Error(&with_hint(error).on_line(group.line)));
            Vec::new()
        });
        self.step(Encoded::Bytes(&bytes));
        true
    }

    /// Encodes a record whose wrappers a filter has taken away, at the first inner layer that takes it.
    fn encode_unwrapped(
        &mut self,
        group: &Group,
        record: &Record,
        note: &mut Option<String>,
    ) -> Result<Vec<u8>> {
        let (game, direction) = (group.flow.0, group.direction);
        // A record that is wrong in itself gets the error of its own message, and not that of a layer.
        if record.data().is_none() {
            GAMES[game].item_of(record, direction)?;
        }
        let layers =
            GAMES[game].layers().into_iter().skip(1).filter(|layer| layer.suits(direction));
        for layer in layers.map(|layer| layer.name) {
            let Ok(bytes) =
                self.dissector.engines[game].encode(layer, direction, std::slice::from_ref(record))
            else {
                continue;
            };
            *note = self.noted_layers.insert((game, layer)).then(|| {
                format!("the wrappers of this record and its like are missing, so they are encoded at the layer `{layer}`")
            });
            return Ok(bytes);
        }
        Err(record
            .error("the records that wrap it are missing, and no layer takes it without them"))
    }
}
