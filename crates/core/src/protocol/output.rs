use std::fmt;
use std::ops::Range;

use super::{Content, Event, Role};
use crate::codec::Scope;
use crate::layout::Trial;
use crate::trace::{Tracer, Tree};
use crate::{Context, Direction, Edition, Error, Message, Result};

/// Where a protocol reports what it finds.
///
/// Each record gets a fresh [`tracer`](Self::tracer), which is handed back with it.
pub struct Output<'a, I> {
    sink: &'a mut dyn FnMut(Event<'_, I>),
    direction: Direction,
    depth: usize,
    traced: bool,
    traces_values: bool,
    edition: Edition,
    pub(super) may_be_misframed: bool,
    pub(super) trial: Option<&'a Trial<'a>>,
}

impl<'a, I> Output<'a, I> {
    /// An output for bytes that travel this way, which hands each event to `sink`.
    #[inline]
    pub fn new(direction: Direction, sink: &'a mut dyn FnMut(Event<'_, I>)) -> Self {
        Self {
            sink,
            direction,
            depth: 0,
            traced: false,
            traces_values: true,
            edition: Edition::V1,
            may_be_misframed: false,
            trial: None,
        }
    }

    /// The same output, with or without a field tree in each event.
    #[inline]
    #[must_use]
    pub fn traced(self, traced: bool) -> Self {
        Self { traced, ..self }
    }

    /// The same output, whose trees have values or only places.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn tracing_values(self, traces_values: bool) -> Self {
        Self { traces_values, ..self }
    }

    /// The output for what is read under this edition, or under its own if that is later.
    #[inline]
    pub fn in_edition(&mut self, edition: Edition) -> Output<'_, I> {
        Output { sink: self.sink, edition: self.edition.max(edition), ..*self }
    }

    /// The edition that its messages are to be read under.
    #[inline]
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// A context with its direction and its edition.
    #[inline]
    pub fn context(&self) -> Context {
        Context::new(self.direction).with_edition(self.edition)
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

    /// The output for bytes that [may be misframed](Event::may_be_misframed), or are known not to be.
    #[inline]
    pub fn doubting(&mut self, may_be_misframed: bool) -> Output<'_, I> {
        Output { sink: self.sink, may_be_misframed, ..*self }
    }

    /// A tracer for one record. It is switched off unless trees are wanted.
    #[inline]
    pub fn tracer(&self) -> Tracer {
        if self.traced { Tracer::switched_on(self.traces_values) } else { Tracer::default() }
    }

    /// Decodes all of `data` as an `M`, and reports it as a payload or as an error. The later of
    /// the output's edition and the context's counts.
    #[inline]
    pub fn decode<M: Message + Into<I>>(&mut self, data: &[u8], context: &Context) -> Option<I> {
        self.read_with(data, context, Role::Payload, |scope| M::read_from(data, scope).map(M::into))
    }

    /// Reports what `read` makes of all of `data`: a message in this role, or an error. The edition
    /// is chosen as for [`decode`](Self::decode).
    #[inline]
    pub fn read_with(
        &mut self,
        data: &[u8],
        context: &Context,
        role: Role,
        read: impl FnOnce(Scope<'_>) -> Result<I>,
    ) -> Option<I> {
        let mut output = self.in_edition(context.edition());
        let (context, tracer) = (context.with_edition(output.edition), output.tracer());
        let outcome = read(tracer.scope(&context));
        match &outcome {
            Ok(item) => output.message(item, role, data, tracer),
            Err(error) => output.error(error, data, tracer),
        }
        outcome.ok()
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

    /// Warns that the messages which follow rest on an assumption. `assumed` completes "it is a guess
    /// that", and `option` is the key of the option that would settle it.
    #[cold]
    pub fn guess(&mut self, assumed: impl fmt::Display, option: Option<&str>) {
        let remedy = option.map(|key| format!(", which the option `{key}` settles,"));
        self.warning(
            format_args!("it is a guess{} that {assumed}", remedy.unwrap_or_default()),
            &[],
        );
    }

    #[inline]
    fn emit(&mut self, content: Content<'_, I>, data: &[u8], tree: Option<&Tree>) {
        let Self { direction, depth, edition, may_be_misframed, .. } = *self;
        (self.sink)(Event {
            direction,
            depth,
            content,
            data,
            tree,
            edition,
            may_be_misframed,
            body: None,
        });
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
