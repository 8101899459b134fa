use std::collections::VecDeque;
use std::fmt;
use std::time::Instant;

/// What was sent reliably and is not yet acknowledged, in the order of its 16-bit numbers.
///
/// It is searched from end to end, which suits a window of a few hundred at most.
#[derive(Clone)]
pub struct Unacked<T>(VecDeque<Sent<T>>);

/// One reliable send.
#[derive(Clone, Debug)]
pub struct Sent<T> {
    /// What acknowledges it.
    pub number: u16,
    /// When it was last sent.
    pub at: Instant,
    /// How often it was sent. Only an answer to a single send measures the round trip.
    pub count: u32,
    /// What it takes to send it again.
    pub content: T,
}

impl<T> Default for Unacked<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T> Unacked<T> {
    /// Takes note of a first send, whose number is the newest.
    pub fn push(&mut self, number: u16, now: Instant, content: T) {
        self.0.push_back(Sent { number, at: now, count: 1, content });
    }

    /// Takes out the send with this number.
    pub fn acknowledge(&mut self, number: u16) -> Option<Sent<T>> {
        self.0.remove(self.0.iter().position(|sent| sent.number == number)?)
    }

    /// Takes out each send that `is_acknowledged`.
    pub fn acknowledge_where(&mut self, mut is_acknowledged: impl FnMut(&Sent<T>) -> bool) {
        self.0.retain(|sent| !is_acknowledged(sent));
    }

    /// The send with the oldest number.
    #[inline]
    pub fn oldest(&self) -> Option<&Sent<T>> {
        self.0.front()
    }

    /// How far `number` is past the oldest unacknowledged one, through the wrap; 0 with none.
    #[inline]
    pub fn span_to(&self, number: u16) -> u16 {
        self.0.front().map_or(0, |oldest| number.wrapping_sub(oldest.number))
    }

    /// The time of the send that has waited longest since it was last sent.
    #[inline]
    pub fn waiting_since(&self) -> Option<Instant> {
        self.0.iter().map(|sent| sent.at).min()
    }

    /// All of them, the oldest number first.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Sent<T>> {
        self.0.iter_mut()
    }

    /// How many there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether all is acknowledged.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives back the memory of a burst. Call it from a slow timer.
    pub fn trim(&mut self) {
        self.0.shrink_to(4);
    }
}

impl<T> Sent<T> {
    /// Takes note that it is sent again.
    pub fn resend(&mut self, now: Instant) {
        (self.at, self.count) = (now, self.count.saturating_add(1));
    }
}

/// The contents are left out, as they may hold a password.
impl<T> fmt::Debug for Unacked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|sent| sent.number)).finish()
    }
}
