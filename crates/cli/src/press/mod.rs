//! Turns findings into output on all cores, in their order.
//!
//! The reading thread gathers findings in batches, and hands them to a [`Crew`].

mod crew;

use std::mem;
use std::ops::ControlFlow;

use gamewire::{Finding, Findings};

use self::crew::Crew;
use crate::failure::Failure;

/// Fewer findings than this are not worth waking a thread for.
const SMALL_BATCH: usize = 64;
const FULL_BATCH: usize = 1024;

/// A batch is also full with this many bytes of traffic. A single finding with more is not copied.
const BATCH_BYTES: usize = 128 << 10;

/// How findings look.
pub(crate) trait Style: Clone + Send + 'static {
    fn write(&mut self, finding: &Finding<'_>, out: &mut Vec<u8>);

    /// Changes as [`write`](Self::write) would, where the look of a finding depends on those before it.
    fn pass(&mut self, _: &Finding<'_>) {}
}

/// Where the output goes.
pub(crate) trait Sink: Send + 'static {
    /// Writes and flushes.
    fn put(&mut self, bytes: &[u8]) -> Result<(), Failure>;
}

pub(crate) struct Press<S, K> {
    /// As it is after all findings so far.
    style: S,
    batch: Batch<S>,
    hands: Hands<S, K>,
}

/// Who formats and writes.
enum Hands<S, K> {
    /// The reading thread, with the sink or the first error that it gave.
    Own(Result<K, Failure>),
    Crew(Crew<S, K>),
}

/// A stretch of the output: `text`, and then what `findings` will add to it.
struct Batch<S> {
    /// As it was before the first of the findings.
    style: S,
    findings: Findings,
    text: Vec<u8>,
}

impl<S: Style, K: Sink> Press<S, K> {
    /// The output starts with `header`. Other threads help only if the findings `have_data`, since their
    /// bytes are what bounds the memory of a batch.
    pub(crate) fn new(style: S, sink: K, header: Vec<u8>, have_data: bool) -> Self {
        let crew = if have_data { Crew::hire(sink) } else { Err(sink) };
        let hands = crew.map_or_else(|sink| Hands::Own(Ok(sink)), Hands::Crew);
        Self { batch: Batch { text: header, ..Batch::new(&style) }, style, hands }
    }

    #[inline]
    pub(crate) fn print(&mut self, finding: &Finding<'_>) {
        if matches!(self.hands, Hands::Own(_)) || finding.data.len() > BATCH_BYTES {
            return self.print_here(finding);
        }
        self.style.pass(finding);
        self.batch.findings.push(finding);
        if self.batch.findings.len() >= FULL_BATCH
            || self.batch.findings.traffic_bytes() >= BATCH_BYTES
        {
            self.hand_out();
        }
    }

    fn print_here(&mut self, finding: &Finding<'_>) {
        self.batch.format();
        self.batch.findings.clear();
        self.style.write(finding, &mut self.batch.text);
        if self.batch.text.len() >= BATCH_BYTES {
            self.write_now();
        } else if matches!(self.hands, Hands::Crew(_)) {
            self.batch.style.clone_from(&self.style);
        }
    }

    /// Sees to it that all so far is written without another call. `Break` once the output has failed.
    pub(crate) fn flush(&mut self) -> ControlFlow<()> {
        match self.batch.findings.len() {
            0 if self.batch.text.is_empty() => {}
            ..SMALL_BATCH => self.write_now(),
            _ => self.hand_out(),
        }
        let has_failed = match &self.hands {
            Hands::Own(sink) => sink.is_err(),
            Hands::Crew(crew) => crew.has_failed(),
        };
        if has_failed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Waits until all is written, and gives the sink back.
    pub(crate) fn finish(mut self) -> Result<K, Failure> {
        let _ = self.flush();
        match self.hands {
            Hands::Own(sink) => sink,
            Hands::Crew(crew) => crew.dismiss(),
        }
    }

    /// Formats the batch in this thread and waits until it is written, so that a closed pipe is known
    /// before a live capture blocks the next read.
    fn write_now(&mut self) {
        match &mut self.hands {
            Hands::Own(outcome) => {
                if let Ok(sink) = outcome
                    && let Err(failure) = sink.put(&self.batch.text)
                {
                    *outcome = Err(failure);
                }
                self.batch.text.clear();
            }
            Hands::Crew(crew) => {
                let next = crew.empty_batch(&self.style);
                crew.write_now(mem::replace(&mut self.batch, next));
            }
        }
    }

    fn hand_out(&mut self) {
        let Hands::Crew(crew) = &mut self.hands else { return self.write_now() };
        let next = crew.empty_batch(&self.style);
        crew.write_soon(mem::replace(&mut self.batch, next));
    }
}

impl<S: Style> Batch<S> {
    fn new(style: &S) -> Self {
        Self { style: style.clone(), findings: Findings::new(), text: Vec::new() }
    }

    /// An empty batch that has the buffers of this one.
    fn reused(mut self, style: &S) -> Self {
        self.style.clone_from(style);
        self.findings.clear();
        self.text.clear();
        self
    }

    fn format(&mut self) {
        self.findings.iter().for_each(|finding| self.style.write(&finding, &mut self.text));
    }
}
