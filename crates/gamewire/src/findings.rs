use std::ops::Range;

use gamewire_core::protocol::{Item, Protocol};
use gamewire_core::trace::Tree;
use gamewire_core::{Content, Direction, Edition, Role};

use crate::owned::OwnedContent;
use crate::{Finding, GAMES, Game, Origin, Source, games};

/// Copies of many findings, to be handed to another thread.
///
/// It takes far fewer allocations than an [`OwnedFinding`](crate::OwnedFinding) for each, and none for
/// most once it has been [cleared](Self::clear).
///
/// ```no_run
/// let mut kept = gamewire::Findings::new();
/// gamewire::Dissector::new().read(std::io::stdin(), |finding| kept.push(finding))?;
/// let counting = std::thread::spawn(move || kept.iter().filter_map(|it| it.item()).count());
/// # Ok::<(), gamewire::capture::Error>(())
/// ```
#[derive(Debug)]
pub struct Findings {
    entries: Vec<Entry>,
    /// The findings of one packet share one.
    origins: Vec<Origin>,
    data: Vec<u8>,
    /// Those from `tree_count` on are kept for their buffers.
    trees: Vec<Tree>,
    tree_count: usize,
    /// The messages of each of [`GAMES`].
    stores: Vec<Box<dyn Store>>,
    /// Errors, warnings and messages that are of no game's own type.
    others: Vec<OwnedContent>,
    inflated_bytes: usize,
}

/// A finding, with indices in place of what it borrows.
#[derive(Debug)]
struct Entry {
    game: Option<&'static Game>,
    content: Place,
    data: Range<usize>,
    depth: usize,
    has_origin: bool,
    has_new_origin: bool,
    has_tree: bool,
    direction: Option<Direction>,
    edition: Edition,
    may_be_misframed: bool,
    source: Source,
    is_anonymised: bool,
}

#[derive(Clone, Copy, Debug)]
enum Place {
    Stored { store: u8, index: usize, role: Role },
    Other(usize),
}

/// A list of one game's messages.
pub(crate) trait Store: std::fmt::Debug + Send + Sync {
    /// Adds a clone unless the message is of another type. Gives its index, and the bytes that it holds
    /// inflated.
    fn add(&mut self, item: &dyn Item) -> Option<(usize, usize)>;
    fn item(&self, index: usize) -> &dyn Item;
    fn clear(&mut self);
}

#[derive(Debug)]
pub(crate) struct StoreOf<P: Protocol>(pub(crate) Vec<P::Item>);

impl<P: Protocol<Item: Clone>> Store for StoreOf<P> {
    fn add(&mut self, item: &dyn Item) -> Option<(usize, usize)> {
        // A message that shows other values than its typed self lends that out too.
        let typed =
            item.downcast_ref::<P::Item>().filter(|typed| std::ptr::addr_eq(*typed, item))?;
        self.0.push(typed.clone());
        Some((self.0.len() - 1, P::inflated_bytes(typed)))
    }

    fn item(&self, index: usize) -> &dyn Item {
        &self.0[index]
    }

    fn clear(&mut self) {
        self.0.clear();
    }
}

impl Findings {
    /// None.
    pub fn new() -> Self {
        let (entries, origins, data, trees, others) = Default::default();
        let stores = games::stores();
        Self { entries, origins, data, trees, tree_count: 0, stores, others, inflated_bytes: 0 }
    }

    /// Adds a copy.
    pub fn push(&mut self, finding: &Finding<'_>) {
        let &Finding { game, depth, direction, edition, may_be_misframed, source, .. } = finding;
        let new_origin = finding.origin.as_ref().filter(|&it| self.origins.last() != Some(it));
        self.origins.extend(new_origin);
        finding.tree.into_iter().for_each(|tree| self.keep_tree(tree));
        let (start, content) = (self.data.len(), self.keep_content(finding));
        self.data.extend_from_slice(finding.data);
        self.entries.push(Entry {
            game,
            content,
            data: start..self.data.len(),
            depth,
            has_origin: finding.origin.is_some(),
            has_new_origin: new_origin.is_some(),
            has_tree: finding.tree.is_some(),
            direction,
            edition,
            may_be_misframed,
            source,
            is_anonymised: finding.is_anonymised,
        });
    }

    fn keep_tree(&mut self, tree: &Tree) {
        match self.trees.get_mut(self.tree_count) {
            Some(spare) => spare.clone_from(tree),
            None => self.trees.push(tree.clone()),
        }
        self.tree_count += 1;
    }

    fn keep_content(&mut self, finding: &Finding<'_>) -> Place {
        if let (Content::Message(item, role), Some(game)) = (finding.content, finding.game)
            && let Some(store) = GAMES.iter().position(|own| std::ptr::eq(own, game))
            && let Some((index, inflated)) = self.stores[store].add(item)
        {
            self.inflated_bytes += inflated;
            return Place::Stored { store: store as u8, index, role };
        }
        self.others.push(OwnedContent::of(finding.content));
        Place::Other(self.others.len() - 1)
    }

    /// The findings, in the order that they were added in.
    pub fn iter(&self) -> impl Iterator<Item = Finding<'_>> {
        let (mut origins, mut trees, mut origin) = (self.origins.iter(), self.trees.iter(), None);
        self.entries.iter().map(move |entry| {
            origin = if entry.has_new_origin { origins.next() } else { origin };
            Finding {
                origin: origin.filter(|_| entry.has_origin).copied(),
                game: entry.game,
                direction: entry.direction,
                depth: entry.depth,
                content: match entry.content {
                    Place::Stored { store, index, role } => {
                        Content::Message(self.stores[usize::from(store)].item(index), role)
                    }
                    Place::Other(index) => self.others[index].as_content(),
                },
                data: &self.data[entry.data.clone()],
                tree: entry.has_tree.then(|| trees.next()).flatten(),
                edition: entry.edition,
                may_be_misframed: entry.may_be_misframed,
                source: entry.source,
                is_anonymised: entry.is_anonymised,
                body: None,
            }
        })
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The length of all their `data`, and of what that inflates to. Their memory grows with it.
    pub fn traffic_bytes(&self) -> usize {
        self.data.len() + self.inflated_bytes
    }

    /// Drops them all, and keeps the room.
    pub fn clear(&mut self) {
        let Self { entries, origins, data, trees, tree_count, stores, others, inflated_bytes } =
            self;
        *inflated_bytes = 0;
        entries.clear();
        origins.clear();
        data.clear();
        trees.truncate(std::mem::take(tree_count));
        stores.iter_mut().for_each(|store| store.clear());
        others.clear();
    }
}

impl Default for Findings {
    fn default() -> Self {
        Self::new()
    }
}
