use std::collections::VecDeque;

/// The events that the application has yet to take.
///
/// An event is never dropped, since its message may have been acknowledged. The queue is bounded
/// by asking [`admits`](Self::admits) before a datagram is read.
#[derive(Clone, Debug)]
pub struct Events<E> {
    queue: VecDeque<E>,
    /// The bytes of the datagrams that were admitted since the queue was last empty.
    admitted_bytes: usize,
}

impl<E> Default for Events<E> {
    fn default() -> Self {
        Self { queue: VecDeque::new(), admitted_bytes: 0 }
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
        if self.queue.is_empty() {
            self.admitted_bytes = 0;
        } else if self.queue.len() >= Self::MOST_EVENTS || self.admitted_bytes >= Self::MOST_BYTES {
            return false;
        }
        self.admitted_bytes += length;
        true
    }

    /// Adds an event.
    #[inline]
    pub fn push(&mut self, event: E) {
        self.queue.push_back(event);
    }

    /// Takes the oldest event.
    #[inline]
    pub fn pop(&mut self) -> Option<E> {
        self.queue.pop_front()
    }

    /// Whether none waits.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Gives back the memory of a burst. Call it from a slow timer.
    pub fn trim(&mut self) {
        self.queue.shrink_to(Self::KEPT_CAPACITY);
    }
}
