//! What the plug-in is fed.
//!
//! A line with the stamp comes first. Each *chunk* then has a line with its frame's number and its own
//! length, a line about the frame, one for each tab, and its [items](super::lines). A frame can have several
//! chunks, in any order with those of others. One for frame 0 holds a note on the whole capture instead.
//! If the capture holds a game, a last line tells how many frames were read.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::ops::ControlFlow;

use gamewire::gamewire_core::__private::Escaped;
use gamewire::{Content, Dissector, Edition, Finding, InputError, Listener, Role, capture};

use super::fields::Fields;
use super::items::Items;
use super::places::Places;
use super::{open_files, script};
use crate::arguments::{Feed, key_and_value, server_and_protocol};
use crate::failure::Failure;
use crate::input::{dissector, with_servers};
use crate::output::Output;
use crate::text::summary_within;

/// The payloads that are kept for findings which come late. The bytes of an older one are shown in a tab.
const KEPT_BYTES: usize = 64 << 20;
/// What keeping one costs besides its bytes.
const KEEPING_BYTES: usize = 64;
/// The last bytes of a payload, by which the plug-in makes sure that a chunk is for its frame.
const PROOF_BYTES: usize = 8;
/// The columns for one message's fields in the packet list, and the bytes for all of a frame's messages.
const INFO_FIELDS_WIDTH: usize = 60;
const INFO_BYTES: usize = 512;

pub(super) fn feed(arguments: &Feed) -> Result<(), Failure> {
    if arguments.terminal {
        return Output::new().print(&format!("{}\n", io::stdin().is_terminal()));
    }
    let fields = Fields::new();
    let mut feeder = Feeder::new(&fields);
    writeln!(
        feeder.output.buffer,
        "gamewire {} {}",
        env!("CARGO_PKG_VERSION"),
        script::stamp(&fields)
    )?;
    if let Err(failure) = feeder.read_all(arguments) {
        feeder.note(failure);
    }
    feeder.output.finish()
}

fn dissector_for(Feed { options, ports, .. }: &Feed) -> Result<Dissector, Failure> {
    let wrong =
        |text: &str, reason: &str| Failure::Usage(format!("the preference {text:?}: {reason}"));
    let options =
        options.split_whitespace().map(|it| key_and_value(it).map_err(|why| wrong(it, why)));
    let servers =
        ports.split_whitespace().map(|it| server_and_protocol(it).map_err(|why| wrong(it, &why)));
    let dissector = dissector(Edition::LATEST, &options.collect::<Result<Vec<_>, _>>()?)?;
    let dissector = with_servers(dissector, &servers.collect::<Result<Vec<_>, _>>()?)?;
    Ok(dissector.traced(true).with_input_format("capture")?)
}

struct Feeder<'a> {
    fields: &'a Fields,
    output: Output,
    /// By frame, each with the count of the frame's bytes behind it.
    payloads: BTreeMap<u64, (Vec<u8>, usize)>,
    kept_bytes: usize,
    chunk: Option<Chunk<'a>>,
    /// Warnings that are of no game. They are dropped unless the capture turns out to hold one.
    held_back: Option<Vec<u8>>,
}

struct Chunk<'a> {
    frame: u64,
    bytes_after: usize,
    protocol: &'static str,
    has_expert_info: bool,
    /// What the packet list shows: the messages, or else the wrappers.
    info: [String; 2],
    items: Items<'a>,
}

impl<'a> Feeder<'a> {
    fn new(fields: &'a Fields) -> Self {
        let (output, payloads) = (Output::new(), BTreeMap::new());
        Self { fields, output, payloads, kept_bytes: 0, chunk: None, held_back: Some(Vec::new()) }
    }

    fn read_all(&mut self, arguments: &Feed) -> Result<(), Failure> {
        let dissector = dissector_for(arguments)?;
        let files: Vec<Box<dyn Read>> = match &arguments.file {
            Some(path) => vec![Box::new(
                File::open(path)
                    .map_err(|it| Failure::input(format_args!("cannot open {path}: {it}")))?,
            )],
            None => open_files::inherited(),
        };
        let mut frames = 0;
        for file in files {
            let mut fault = None;
            frames =
                frames.max(dissector.read_all([file], self, |_, error| fault = Some(error)).frames);
            self.end_chunk();
            (self.payloads, self.kept_bytes) = (BTreeMap::new(), 0);
            let is_other_file =
                matches!(fault, Some(InputError::Capture(capture::Error::NotACapture)));
            if let Some(fault) = fault.filter(|_| !is_other_file && self.held_back.is_none()) {
                self.note(fault);
            }
        }
        if self.held_back.is_none() {
            writeln!(self.output.buffer, "end {frames}")?;
        }
        Ok(())
    }

    fn note(&mut self, text: impl Display) {
        write_chunk(
            0,
            Escaped::bare(&text.to_string()).to_string().as_bytes(),
            &mut self.output.buffer,
        );
    }

    fn end_chunk(&mut self) {
        let Some(chunk) = self.chunk.take() else { return };
        match &mut self.held_back {
            Some(held) if chunk.protocol.is_empty() => {
                if held.len() < KEPT_BYTES {
                    write_chunk(chunk.frame, &chunk.text(), held);
                }
            }
            held => {
                self.output.buffer.extend(held.take().unwrap_or_default());
                write_chunk(chunk.frame, &chunk.text(), &mut self.output.buffer);
                self.output.flush_if_full();
            }
        }
    }
}

fn write_chunk(frame: u64, text: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(format!("{frame} {}\n", text.len()).as_bytes());
    out.extend_from_slice(text);
}

impl Listener for Feeder<'_> {
    fn payload(&mut self, frame: u64, bytes: &[u8], bytes_after: usize) {
        self.payloads.insert(frame, (bytes.to_vec(), bytes_after));
        self.kept_bytes += bytes.len() + KEEPING_BYTES;
        while self.kept_bytes > KEPT_BYTES
            && let Some((_, (oldest, _))) = self.payloads.pop_first()
        {
            self.kept_bytes -= oldest.len() + KEEPING_BYTES;
        }
    }

    fn finding(&mut self, finding: &Finding<'_>) {
        let frame = finding.origin.map_or(1, |origin| origin.frame.max(1));
        if self.chunk.as_ref().is_some_and(|chunk| chunk.frame != frame) {
            self.end_chunk();
        }
        let chunk = self.chunk.get_or_insert_with(|| {
            let (payload, bytes_after) = self.payloads.get(&frame).cloned().unwrap_or_default();
            let items = Items::new(self.fields, Places::new(payload));
            Chunk {
                frame,
                bytes_after,
                protocol: "",
                has_expert_info: false,
                info: Default::default(),
                items,
            }
        });
        chunk.add(finding);
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.output.state()
    }
}

impl Chunk<'_> {
    fn add(&mut self, finding: &Finding<'_>) {
        self.items.add(finding);
        self.protocol = finding.game.map_or(self.protocol, |game| game.name);
        self.has_expert_info |= finding.item().is_none();
        let is_wrapper =
            matches!(finding.content, Content::Message(_, role) if role != Role::Payload);
        let info = &mut self.info[usize::from(is_wrapper)];
        if info.len() < INFO_BYTES {
            let separator = if info.is_empty() { "" } else { ", " };
            info.extend([separator, summary_within(finding, false, INFO_FIELDS_WIDTH).trim_end()]);
        }
    }

    fn text(&self) -> Vec<u8> {
        let Self {
            bytes_after, protocol, has_expert_info, info: [messages, wrappers], items, ..
        } = self;
        let (payload, tabs) = (&items.places.sources[0].1, &items.places.sources[1..]);
        let proof = hex::encode_upper(&payload[payload.len().saturating_sub(PROOF_BYTES)..]);
        let info = if messages.is_empty() { wrappers } else { messages };
        let (length, has_expert_info) = (payload.len(), u8::from(*has_expert_info));
        let head = format!(
            "{protocol}\t{length}\t{bytes_after}\t{proof}\t{has_expert_info}\t{}\t{info}\n",
            tabs.len()
        );
        let tabs = tabs.iter().map(|(title, bytes)| format!("{title}\t{}\n", hex::encode(bytes)));
        [std::iter::once(head).chain(tabs).collect::<String>().as_bytes(), &items.lines.text]
            .concat()
    }
}
