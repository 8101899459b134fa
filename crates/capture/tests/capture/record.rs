//! A handler that writes down what it is told, and inputs that misbehave.

use std::io::{self, Read};
use std::ops::ControlFlow;

use gamewire_capture::{
    Closing, Error, FlowInfo, Handler, Loss, Side, Skipped, Stamp, Warning, read,
};

use crate::build::Pcap;

#[derive(Default)]
pub(crate) struct Record {
    /// `> text` is data from the first side and `< text` from the second; a loss is `>! 3 Cause`.
    pub(crate) events: Vec<String>,
    pub(crate) flows: Vec<FlowInfo>,
    /// Of each piece of data.
    pub(crate) stamps: Vec<Stamp>,
    /// The text of each loss and warning.
    pub(crate) messages: Vec<String>,
    pub(crate) unwanted: bool,
    /// Whether it keeps silent flows, and doubts leaps in time.
    pub(crate) patient: bool,
    pub(crate) skipped: Vec<String>,
    pub(crate) stop_after_events: Option<usize>,
}

impl Handler for Record {
    type Flow = ();

    fn open(&mut self, info: &FlowInfo, _: Stamp) {
        self.flows.push(*info);
    }

    fn data(&mut self, (): &mut (), at: Stamp, from: Side, bytes: &[u8]) {
        self.events.push(format!("{} {}", arrow(from), String::from_utf8_lossy(bytes)));
        self.stamps.push(at);
    }

    fn loss(&mut self, (): &mut (), _: Stamp, from: Side, loss: &Loss<'_>) {
        let captured = String::from_utf8_lossy(loss.captured);
        self.events.push(format!("{}{captured}! {} {:?}", arrow(from), loss.missing, loss.cause));
        self.messages.push(loss.to_string());
    }

    fn close(&mut self, (): (), _: Stamp, why: Closing) {
        self.events.push(format!("{why:?}"));
    }

    fn warning(&mut self, at: Stamp, warning: &Warning) {
        self.events.push(format!("warning {}", at.frame));
        self.messages.push(warning.to_string());
    }

    fn skipped(&mut self, _: Stamp, kind: Skipped) {
        self.skipped.push(kind.to_string());
    }

    fn rest(&mut self, (): &mut ()) -> bool {
        self.events.extend(self.patient.then(|| "rest".to_owned()));
        self.patient
    }

    fn doubts_leaps(&self) -> bool {
        self.patient
    }

    fn is_wanted(&self, (): &()) -> bool {
        !self.unwanted
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        match self.stop_after_events {
            Some(count) if self.events.len() >= count => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }
}

fn arrow(from: Side) -> char {
    ['>', '<'][from.index()]
}

pub(crate) const END: &str = "EndOfCapture";

pub(crate) fn try_record(input: impl Read) -> (Record, Result<(), Error>) {
    let mut record = Record::default();
    let result = read(input, &mut record);
    (record, result)
}

#[track_caller]
pub(crate) fn record(bytes: &[u8]) -> Record {
    let (record, result) = try_record(bytes);
    result.unwrap();
    record
}

#[track_caller]
pub(crate) fn failure(bytes: &[u8]) -> String {
    try_record(bytes).1.unwrap_err().to_string()
}

impl Pcap {
    #[track_caller]
    pub(crate) fn record(&self) -> Record {
        record(&self.bytes)
    }

    #[track_caller]
    pub(crate) fn events(&self) -> Vec<String> {
        self.record().events
    }
}

/// Gives one byte at a time, with an interruption before each.
pub(crate) struct Trickle<'a> {
    bytes: &'a [u8],
    interrupted: bool,
}

impl<'a> Trickle<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, interrupted: false }
    }
}

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.interrupted = !self.interrupted;
        if self.interrupted {
            return Err(io::ErrorKind::Interrupted.into());
        }
        self.bytes.read(&mut out[..1])
    }
}

/// Fails where a live pipe would block.
pub(crate) struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is on fire"))
    }
}

/// Checks that `count` events come of `input` without a read past its end.
#[track_caller]
pub(crate) fn assert_prompt(input: impl Read, count: usize) {
    let mut record = Record { stop_after_events: Some(count), ..Record::default() };
    read(input.chain(Broken), &mut record).unwrap();
    assert_eq!(record.events.len(), count);
}
