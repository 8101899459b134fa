use std::ops::Range;

use crate::inspect::View;
use crate::trace::Tracer;
use crate::{Context, Direction};

/// What is handed down to every field: the [`Context`], and a [`Tracer`] if spans are wanted.
///
/// It is the binrw argument of every byte-aligned message. The default is a message to a client,
/// of unknown version and untraced.
#[derive(Clone, Copy, Debug)]
// A scope is mostly copied just after it is made. In this order the copy loads the two zeros as they
// were stored, and in another the CPU has to wait for those stores.
#[repr(C)]
pub struct Scope<'a> {
    tracer: Option<&'a Tracer>,
    argument: u64,
    context: &'a Context,
}

impl<'a> Scope<'a> {
    /// An untraced scope. [`Tracer::scope`] makes a traced one.
    #[inline(always)]
    pub const fn new(context: &'a Context) -> Self {
        Self::traced(context, None)
    }

    #[inline(always)]
    pub(crate) const fn traced(context: &'a Context, tracer: Option<&'a Tracer>) -> Self {
        Self { tracer, argument: 0, context }
    }

    /// The context.
    #[inline(always)]
    pub const fn context(&self) -> &'a Context {
        self.context
    }

    /// The tracer, if spans are wanted.
    #[inline(always)]
    pub const fn tracer(&self) -> Option<&'a Tracer> {
        self.tracer
    }

    /// Gives a span to bits that were read without a [`Source`](super::Source), if spans are wanted.
    #[inline(always)]
    pub fn span(&self, name: &'static str, bits: Range<usize>, value: View<'_>) {
        if let Some(tracer) = self.tracer {
            tracer.span(name, bits, value);
        }
    }

    /// The integer that an enclosing struct passed down with `args`.
    #[inline(always)]
    pub const fn argument(&self) -> u64 {
        self.argument
    }

    #[inline(always)]
    pub(crate) const fn with_argument(self, argument: u64) -> Self {
        Self { argument, ..self }
    }
}

impl Default for Scope<'_> {
    fn default() -> Self {
        Self::new(const { &Context::new(Direction::ToClient) })
    }
}
