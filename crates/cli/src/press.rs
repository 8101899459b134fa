//! Turns findings into output on all cores, in their order.
//!
//! The reading thread gathers findings in batches, and any free thread formats a batch. The sink is
//! passed from each batch to the next like a baton, so a batch is written as soon as all before it are.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::{mem, thread};

use gamewire::{Finding, Findings};

use crate::failure::Failure;

/// Fewer findings than this are not worth waking a thread for.
const SMALL_BATCH: usize = 64;
const FULL_BATCH: usize = 1024;

/// A batch is also full with this many bytes of traffic. A single finding with more is not copied.
const BATCH_BYTES: usize = 128 << 10;

/// One reading thread cannot keep more busy.
const MOST_THREADS: usize = 6;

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
    /// Yields the sink once all batches that have been handed out are written.
    baton: Receiver<Baton<K>>,
    crew: Option<Crew<S, K>>,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    has_failed: AtomicBool,
    unfinished_jobs: AtomicUsize,
}

struct Batch<S> {
    /// As it was before the first of the findings.
    style: S,
    findings: Findings,
    text: Vec<u8>,
}

/// The sink, or the first error that it gave.
type Baton<K> = Result<K, Failure>;

struct Job<S, K> {
    batch: Batch<S>,
    baton: Receiver<Baton<K>>,
    next: Sender<Baton<K>>,
    state: Arc<State>,
}

struct Crew<S, K> {
    jobs: SyncSender<Job<S, K>>,
    /// Batches come back for their buffers, and to be freed by the thread that filled them.
    used: Receiver<Batch<S>>,
}

impl<S: Style, K: Sink> Press<S, K> {
    /// The output starts with `header`.
    pub(crate) fn new(style: S, sink: K, header: Vec<u8>) -> Self {
        let (first, baton) = mpsc::channel();
        first.send(Ok(sink)).ok();
        let batch = Batch { style: style.clone(), findings: Findings::new(), text: header };
        Self { style, batch, baton, crew: Crew::hire(), state: Arc::default() }
    }

    /// The same press, with no other thread unless they `have_data`. Findings without their bytes give no
    /// measure of a batch's size.
    pub(crate) fn for_findings(self, have_data: bool) -> Self {
        Self { crew: self.crew.filter(|_| have_data), ..self }
    }

    #[inline]
    pub(crate) fn print(&mut self, finding: &Finding<'_>) {
        if self.crew.is_none() || finding.data.len() > BATCH_BYTES {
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
            self.write_here();
        } else if self.crew.is_some() {
            self.batch.style = self.style.clone();
        }
    }

    /// Sees to it that all so far is written without another call. `Break` once the output has failed.
    pub(crate) fn flush(&mut self) -> ControlFlow<()> {
        match self.batch.findings.len() {
            0 if self.batch.text.is_empty() => {}
            ..SMALL_BATCH if self.state.unfinished_jobs.load(Ordering::Relaxed) == 0 => {
                self.write_here()
            }
            _ => self.hand_out(),
        }
        if self.state.has_failed.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Waits until all is written, and gives the sink back.
    pub(crate) fn finish(mut self) -> Result<K, Failure> {
        let _ = self.flush();
        self.baton.recv().unwrap_or_else(|_| Err(lost_thread()))
    }

    fn write_here(&mut self) {
        self.batch = self.next_job().run();
        self.batch.start(&self.style);
    }

    fn hand_out(&mut self) {
        let job = self.next_job();
        let refused = match &self.crew {
            Some(crew) => crew.jobs.send(job).err().map(|error| error.0),
            None => Some(job),
        };
        refused.map(Job::run);
    }

    /// Takes the batch, and starts a new one.
    fn next_job(&mut self) -> Job<S, K> {
        let used = self.crew.as_ref().and_then(|crew| crew.used.try_recv().ok());
        let mut fresh = used.unwrap_or_else(|| Batch {
            style: self.style.clone(),
            findings: Findings::new(),
            text: Vec::new(),
        });
        fresh.start(&self.style);
        let (next, after) = mpsc::channel();
        let (batch, baton) =
            (mem::replace(&mut self.batch, fresh), mem::replace(&mut self.baton, after));
        self.state.unfinished_jobs.fetch_add(1, Ordering::Relaxed);
        Job { batch, baton, next, state: Arc::clone(&self.state) }
    }
}

impl<S: Style> Batch<S> {
    fn start(&mut self, style: &S) {
        self.style.clone_from(style);
        self.findings.clear();
        self.text.clear();
    }

    fn format(&mut self) {
        self.findings.iter().for_each(|finding| self.style.write(&finding, &mut self.text));
    }
}

impl<S: Style, K: Sink> Job<S, K> {
    fn run(mut self) -> Batch<S> {
        self.batch.format();
        let sink = self.baton.recv().unwrap_or_else(|_| Err(lost_thread()));
        let sink = sink.and_then(|mut sink| sink.put(&self.batch.text).map(|()| sink));
        self.state.has_failed.fetch_or(sink.is_err(), Ordering::Relaxed);
        self.state.unfinished_jobs.fetch_sub(1, Ordering::Relaxed);
        self.next.send(sink).ok();
        self.batch
    }
}

impl<S: Style, K: Sink> Crew<S, K> {
    /// There is none on a single core, or where no thread can be started. The threads end with the crew.
    fn hire() -> Option<Self> {
        let count = thread::available_parallelism().map_or(1, NonZero::get).min(MOST_THREADS);
        let ((jobs, queue), (done, used)) =
            (mpsc::sync_channel::<Job<S, K>>(count), mpsc::channel());
        let queue = Arc::new(Mutex::new(queue));
        let start = |_: &usize| {
            let (queue, done) = (Arc::clone(&queue), done.clone());
            let next_job = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            let work =
                move || std::iter::from_fn(next_job).try_for_each(|job| done.send(job.run()).ok());
            thread::Builder::new().spawn(work).is_ok()
        };
        (count > 1 && (0..count).filter(start).count() > 0).then_some(Self { jobs, used })
    }
}

fn lost_thread() -> Failure {
    std::io::Error::other("a thread that formats it has ended").into()
}
