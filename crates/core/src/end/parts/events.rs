use std::collections::VecDeque;

/// The events that the application has yet to take.
///
/// An event is never dropped, since its message may have been acknowledged. The queue is bounded
/// by asking [`admits`](Self::admits) before a datagram is read.
#[derive(Clone, Debug)]
pub struct Events<E> {
    /// An event that found none waiting. That is the usual case, which so touches no other memory.
    first: Option<E>,
    later: VecDeque<E>,
    /// The bytes of the datagrams that were admitted since the queue was last empty.
    admitted_bytes: usize,
}

impl<E> Default for Events<E> {
    fn default() -> Self {
        Self { first: None, later: VecDeque::new(), admitted_bytes: 0 }
    }
}

impl<E> Events<E> {
    const MOST_EVENTS: usize = 1024;
    const MOST_BYTES: usize = 128 << 10;
    /// Enough for a usual datagram, so that steady traffic allocates nothing.
    const KEPT_CAPACITY: usize = 16;

    /// Whether there is room for the events of a datagram of this length, which then counts.
    #[inline]
    pub fn admits(&mut self, length: usize) -> bool {
        let count = usize::from(self.first.is_some()) + self.later.len();
        if count == 0 {
            self.admitted_bytes = 0;
        } else if count >= Self::MOST_EVENTS || self.admitted_bytes >= Self::MOST_BYTES {
            return false;
        }
        self.admitted_bytes += length;
        true
    }

    /// Adds an event.
    #[inline]
    pub fn push(&mut self, event: E) {
        if self.is_empty() {
            self.first = Some(event);
        } else {
            self.later.push_back(event);
        }
    }

    /// Takes the oldest event.
    #[inline]
    pub fn pop(&mut self) -> Option<E> {
        self.first.take().or_else(|| self.later.pop_front())
    }

    /// Whether none waits.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.first.is_none() && self.later.is_empty()
    }

    /// Gives back the memory of a burst. Call it from a slow timer.
    pub fn trim(&mut self) {
        self.later.shrink_to(Self::KEPT_CAPACITY);
    }
}
