//! All that is laid out for one game.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Family, Layout, Member, Stream};
use crate::Direction;
use crate::protocol::{Event, Item};

/// The layouts that go before a game's own declarations.
#[derive(Clone, Debug)]
pub struct Overlay {
    /// The game's.
    pub stream: Stream,
    /// Whether a message's event has its body even if it has no layout.
    pub keeps_bodies: bool,
    all: Vec<Arc<Layout>>,
    /// Indices into `all`, by id, direction and family.
    by_id: BTreeMap<(u32, usize, &'static str), usize>,
    /// The same, by name and direction.
    by_name: [BTreeMap<String, usize>; 2],
    /// The lengths that replace those of the game's table.
    pub lengths: BTreeMap<u8, OwnLength>,
}

/// How long a server has the packets of one id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnLength {
    /// Always this many bytes, with the id.
    Fixed(u16),
    /// Each states it.
    Stated,
}

impl Overlay {
    /// One with no layouts.
    pub fn new(stream: Stream) -> Self {
        let (all, by_id, by_name, lengths) = Default::default();
        Self { stream, keeps_bodies: false, all, by_id, by_name, lengths }
    }

    /// Adds a layout, which hides an earlier one of its id or of its name.
    pub fn add(&mut self, layout: Layout) {
        for direction in Direction::BOTH.into_iter().filter(|&it| layout.travels(it)) {
            let (way, index) = (direction.index(), self.all.len());
            self.by_id.insert((layout.id, way, layout.family.name), index);
            self.by_name[way].insert(layout.body.name.clone(), index);
        }
        self.all.push(Arc::new(layout));
    }

    /// The layouts, in the order that they were added in.
    pub fn layouts(&self) -> &[Arc<Layout>] {
        &self.all
    }

    /// The layout of an id.
    pub fn of_id(&self, family: &Family, id: u32, direction: Direction) -> Option<&Arc<Layout>> {
        self.all.get(*self.by_id.get(&(id, direction.index(), family.name))?)
    }

    /// The layout of a record's name.
    pub fn of_name(&self, name: &str, direction: Direction) -> Option<&Arc<Layout>> {
        self.all.get(*self.by_name[direction.index()].get(name)?)
    }
}

impl Layout {
    /// Whether it is sent this way.
    pub fn travels(&self, direction: Direction) -> bool {
        self.direction.is_none_or(|own| own == direction)
    }
}

/// An overlay, and where its messages go. They are none of the game's `Item`s.
#[derive(Clone, Copy)]
#[expect(missing_debug_implementations, reason = "it holds a closure")]
pub struct Trial<'a> {
    /// The layouts.
    pub overlay: &'a Overlay,
    /// Is told of each message that could have one, just before it is reported.
    pub on_member: &'a dyn Fn(&Member<'_>),
    /// Takes each message that one of them has read.
    pub on_message: &'a dyn Fn(Event<'_, dyn Item>),
}
