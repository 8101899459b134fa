//! The threads that format batches, and the one that writes them in order.
//!
//! The reading thread formats a batch itself when the others are busy. So no core idles, and none has two
//! threads to run.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::{io, iter};

use super::{Batch, Sink, Style};
use crate::failure::Failure;

/// One reading thread cannot keep more busy.
const MOST_FORMATTERS: usize = 5;

/// Enough to last the formatters while the reading thread formats a batch.
const WAITING_JOBS: usize = 3;

pub(super) struct Crew<S, K> {
    jobs: SyncSender<Job<S>>,
    /// Where each batch will arrive once it is formatted, in the order of the output.
    turns: SyncSender<Receiver<Batch<S>>>,
    /// Batches come back for their buffers, and to be freed by the thread that filled them.
    written: Receiver<Batch<S>>,
    spare: Vec<Batch<S>>,
    unwritten: usize,
    has_failed: bool,
    writer: JoinHandle<Result<K, Failure>>,
}

struct Job<S> {
    batch: Batch<S>,
    done: Sender<Batch<S>>,
}

impl<S: Style> Job<S> {
    fn run(mut self) {
        self.batch.format();
        self.done.send(self.batch).ok();
    }
}

impl<S: Style, K: Sink> Crew<S, K> {
    /// Gives the sink back on a single core, or where no thread can be started.
    pub(super) fn hire(sink: K) -> Result<Self, K> {
        let other_cores = thread::available_parallelism().map_or(1, NonZero::get) - 1;
        let (jobs, queue) = mpsc::sync_channel(WAITING_JOBS);
        let formatters = start_formatters(other_cores.min(MOST_FORMATTERS), queue);
        if formatters == 0 {
            return Err(sink);
        }
        let (turns, in_order) = mpsc::sync_channel(2 * formatters + WAITING_JOBS);
        let (done, written) = mpsc::channel();
        // A thread that fails to start drops what it was given, so the sink follows later.
        let (hand_over, handed) = mpsc::channel();
        let write = move || write_in_order(handed.recv().map_err(lost_thread)?, &in_order, &done);
        let Ok(writer) = thread::Builder::new().spawn(write) else { return Err(sink) };
        hand_over.send(sink).map_err(|refused| refused.0)?;
        let spare = Vec::new();
        Ok(Self { jobs, turns, written, spare, unwritten: 0, has_failed: false, writer })
    }

    pub(super) fn empty_batch(&mut self, style: &S) -> Batch<S> {
        let returned = self.written.try_recv().inspect(|_| self.unwritten -= 1);
        let used = returned.ok().or_else(|| self.spare.pop());
        used.map_or_else(|| Batch::new(style), |used| used.reused(style))
    }

    pub(super) fn write_soon(&mut self, batch: Batch<S>) {
        let job = self.line_up(batch);
        if let Err(TrySendError::Full(job) | TrySendError::Disconnected(job)) =
            self.jobs.try_send(job)
        {
            job.run();
        }
    }

    /// Returns once this batch and all before it are written, or the output has failed.
    pub(super) fn write_now(&mut self, batch: Batch<S>) {
        self.line_up(batch).run();
        let (count, earlier) = (std::mem::take(&mut self.unwritten), self.spare.len());
        self.spare.extend(self.written.iter().take(count));
        self.has_failed |= self.spare.len() < earlier + count;
    }

    /// Gives a batch its turn. It waits while too many are unwritten, which bounds the memory.
    fn line_up(&mut self, batch: Batch<S>) -> Job<S> {
        let (done, formatted) = mpsc::channel();
        self.has_failed |= self.turns.send(formatted).is_err();
        self.unwritten += 1;
        Job { batch, done }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.has_failed || self.writer.is_finished()
    }

    /// Waits until all is written, and gives the sink back.
    pub(super) fn dismiss(self) -> Result<K, Failure> {
        drop(self.turns);
        self.writer.join().map_err(lost_thread)?
    }
}

/// Gives how many have started. They end when no more jobs can come.
fn start_formatters<S: Style>(count: usize, queue: Receiver<Job<S>>) -> usize {
    let queue = Arc::new(Mutex::new(queue));
    let start = |_: &usize| {
        let queue = Arc::clone(&queue);
        let next_job = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        thread::Builder::new().spawn(move || iter::from_fn(next_job).for_each(Job::run)).is_ok()
    };
    (0..count).filter(start).count()
}

fn write_in_order<S, K: Sink>(
    mut sink: K,
    turns: &Receiver<Receiver<Batch<S>>>,
    written: &Sender<Batch<S>>,
) -> Result<K, Failure> {
    for turn in turns {
        let batch = turn.recv().map_err(lost_thread)?;
        sink.put(&batch.text)?;
        written.send(batch).ok();
    }
    Ok(sink)
}

fn lost_thread<E>(_: E) -> Failure {
    io::Error::other("a thread that formats it has ended").into()
}
