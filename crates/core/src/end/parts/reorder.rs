use std::collections::VecDeque;
use std::fmt;

/// Puts what arrives in the order of its 16-bit numbers, through their wrap.
///
/// Its user bounds it, by [placing](Self::place) a number before it is inserted.
#[derive(Clone)]
pub struct Reorder<T> {
    next: u16,
    /// What has come and was not yet taken, in order.
    held: VecDeque<(u16, T)>,
}

/// Where a number stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// It is held, or is up to half of all numbers behind the next.
    Repeated,
    /// It is new, and this far past the next in order, which itself is 0.
    Ahead(u16),
}

impl<T> Reorder<T> {
    /// An empty one that starts with the number `first`.
    pub fn new(first: u16) -> Self {
        Self { next: first, held: VecDeque::new() }
    }

    /// Where `number` stands.
    pub fn place(&self, number: u16) -> Place {
        self.vacancy(number).map_or(Place::Repeated, |_| Place::Ahead(self.distance(number)))
    }

    /// Holds `item` until its turn, unless its number is [repeated](Place::Repeated).
    pub fn insert(&mut self, number: u16, item: T) {
        if let Some(index) = self.vacancy(number) {
            self.held.insert(index, (number, item));
        }
    }

    /// Takes the next in order, if it has come.
    pub fn pop(&mut self) -> Option<T> {
        let (_, item) = self.held.pop_front_if(|(number, _)| *number == self.next)?;
        self.next = self.next.wrapping_add(1);
        Some(item)
    }

    /// How many are held.
    pub fn len(&self) -> usize {
        self.held.len()
    }

    /// Whether none is held.
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    /// Gives back the memory of a burst. Call it from a slow timer.
    pub fn trim(&mut self) {
        self.held.shrink_to_fit();
    }

    fn distance(&self, number: u16) -> u16 {
        number.wrapping_sub(self.next)
    }

    fn vacancy(&self, number: u16) -> Option<usize> {
        let distance = Some(self.distance(number)).filter(|distance| *distance < 1 << 15)?;
        self.held.binary_search_by_key(&distance, |(held, _)| self.distance(*held)).err()
    }
}

/// The items are left out, as they may hold a password.
impl<T> fmt::Debug for Reorder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reorder").field("next", &self.next).field("held", &self.len()).finish()
    }
}
