use std::collections::VecDeque;
use std::fmt;

use crate::end::SendError;

/// Encoded messages that wait for their turn to be sent, each with a note `N` of how to send it.
///
/// They lie end to end in one buffer, so that a steady flow allocates nothing.
#[derive(Clone)]
pub struct Backlog<N> {
    /// Each message's note and length, the oldest first.
    entries: VecDeque<(N, usize)>,
    bytes: Vec<u8>,
    /// Where in `bytes` the oldest message starts.
    start: usize,
    limit: usize,
    has_refused: bool,
    /// The most entries and bytes since the last trim.
    peak: (usize, usize),
}

impl<N> Backlog<N> {
    /// An empty backlog, which is full once it holds `limit` bytes, bookkeeping included.
    pub fn new(limit: usize) -> Self {
        let (entries, bytes) = (VecDeque::new(), Vec::new());
        Self { entries, bytes, start: 0, limit, has_refused: false, peak: (0, 0) }
    }

    /// Asks for room for one message of any length, so that a long one cannot be starved.
    ///
    /// # Errors
    ///
    /// If the backlog is full. [`take_drained`](Self::take_drained) tells when that is over.
    #[inline]
    pub fn check_room(&mut self) -> Result<(), SendError> {
        if self.is_empty() || self.weight() < self.limit {
            return Ok(());
        }
        self.has_refused = true;
        Err(SendError::Full)
    }

    /// Adds a message, or a piece of one, whether or not there is [room](Self::check_room).
    #[inline]
    pub fn push(&mut self, note: N, message: &[u8]) {
        if self.start >= self.bytes.len() - self.start {
            self.bytes.drain(..std::mem::take(&mut self.start));
        }
        self.bytes.extend_from_slice(message);
        self.entries.push_back((note, message.len()));
        self.peak = (self.peak.0.max(self.entries.len()), self.peak.1.max(self.bytes.len()));
    }

    /// The oldest message.
    #[inline]
    pub fn front(&self) -> Option<(&N, &[u8])> {
        let (note, length) = self.entries.front()?;
        Some((note, &self.bytes[self.start..][..*length]))
    }

    /// Takes the oldest message.
    #[inline]
    pub fn pop(&mut self) -> Option<(N, &[u8])> {
        let (note, length) = self.entries.pop_front()?;
        self.start += length;
        Some((note, &self.bytes[self.start - length..self.start]))
    }

    /// Whether nothing waits.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Whether a message was refused and the backlog has since fallen to half. It says so once.
    #[inline]
    pub fn take_drained(&mut self) -> bool {
        let is_drained = self.has_refused && self.weight() <= self.limit / 2;
        self.has_refused &= !is_drained;
        is_drained
    }

    /// Drops all that waits, and its memory.
    pub fn clear(&mut self) {
        *self = Self::new(self.limit);
    }

    /// Gives back the memory that was not needed since the last call. Call it from a slow timer.
    pub fn trim(&mut self) {
        self.bytes.drain(..std::mem::take(&mut self.start));
        let (entries, bytes) = std::mem::take(&mut self.peak);
        self.entries.shrink_to(2 * entries);
        self.bytes.shrink_to(2 * bytes);
    }

    fn weight(&self) -> usize {
        self.bytes.len() - self.start + self.entries.len() * size_of::<(N, usize)>()
    }
}

/// The bytes are left out, as they may hold a password.
impl<N> fmt::Debug for Backlog<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backlog").field("messages", &self.entries.len()).finish_non_exhaustive()
    }
}
