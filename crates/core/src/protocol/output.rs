use std::fmt;
use std::ops::Range;

use super::{Content, Event, Role};
use crate::trace::{Tracer, Tree};
use crate::{Context, Direction, Error, Message};

/// Where a protocol reports what it finds.
///
/// Each record gets a fresh [`tracer`](Self::tracer), which is handed back with it.
pub struct Output<'a, I> {
    sink: &'a mut dyn FnMut(Event<'_, I>),
    direction: Direction,
    depth: usize,
    traced: bool,
}

impl<'a, I> Output<'a, I> {
    /// An output for bytes that travel this way, which hands each event to `sink`.
    #[inline]
    pub fn new(direction: Direction, sink: &'a mut dyn FnMut(Event<'_, I>)) -> Self {
        Self { sink, direction, depth: 0, traced: false }
    }

    /// The same output, with or without a field tree in each event.
    #[inline]
    #[must_use]
    pub fn traced(self, traced: bool) -> Self {
        Self { traced, ..self }
    }

    /// The way that the bytes travel.
    #[inline]
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// How many wrappers its records are inside.
    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The output for what a wrapper carries.
    #[inline]
    pub fn inside(&mut self) -> Output<'_, I> {
        Output { sink: self.sink, depth: self.depth + 1, ..*self }
    }

    /// The output for bytes that travel this way.
    #[inline]
    pub fn towards(&mut self, direction: Direction) -> Output<'_, I> {
        Output { sink: self.sink, direction, ..*self }
    }

    /// A tracer for one record. It is switched off unless trees are wanted.
    #[inline]
    pub fn tracer(&self) -> Tracer {
        Tracer::new(self.traced)
    }

    /// Decodes all of `data` as an `M`, and reports it as a payload or as an error.
    #[inline]
    pub fn decode<M: Message + Into<I>>(&mut self, data: &[u8], context: &Context) -> Option<I> {
        let tracer = self.tracer();
        match M::read_from(data, tracer.scope(context)) {
            Ok(message) => {
                let item = message.into();
                self.message(&item, Role::Payload, data, tracer);
                Some(item)
            }
            Err(error) => {
                self.error(&error, data, tracer);
                None
            }
        }
    }

    /// Reports a message that fills `data`.
    #[inline]
    pub fn message(&mut self, item: &I, role: Role, data: &[u8], tracer: Tracer) {
        self.emit(Content::Message(item, role), data, tracer.finish().as_ref());
    }

    /// Reports a message that takes these bits of `bytes`, from whose start it was traced.
    #[inline]
    pub fn message_within(
        &mut self,
        item: &I,
        role: Role,
        bytes: &[u8],
        bits: Range<usize>,
        tracer: Tracer,
    ) {
        let data = bytes.get(bits.start / 8..bits.end.div_ceil(8)).unwrap_or_default();
        let mut tree = tracer.finish();
        if let Some(tree) = &mut tree {
            tree.crop(bits);
        }
        self.emit(Content::Message(item, role), data, tree.as_ref());
    }

    /// Reports malformed bytes. The error's bit and the trace count from the start of `data`.
    #[cold]
    pub fn error(&mut self, error: &Error, data: &[u8], tracer: Tracer) {
        let mut tree = tracer.finish();
        if let Some(tree) = &mut tree {
            tree.mark_unread(data.len() * 8);
        }
        self.emit(Content::Error(error), data, tree.as_ref());
    }

    /// Reports something that the input lacks, or a guess, with any bytes that go unread for it.
    #[cold]
    pub fn warning(&mut self, reason: impl fmt::Display, data: &[u8]) {
        self.emit(Content::Warning(&reason.to_string()), data, None);
    }

    #[inline]
    fn emit(&mut self, content: Content<'_, I>, data: &[u8], tree: Option<&Tree>) {
        (self.sink)(Event { direction: self.direction, depth: self.depth, content, data, tree });
    }
}

impl<I> fmt::Debug for Output<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Output")
            .field("direction", &self.direction)
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}
