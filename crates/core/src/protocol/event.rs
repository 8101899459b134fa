use super::Item;
use crate::inspect::Struct;
use crate::layout::Body;
use crate::record::Record;
use crate::trace::Tree;
use crate::{Direction, Edition, Error};

/// One thing that a connection found in its bytes.
#[derive(Debug)]
#[non_exhaustive]
pub struct Event<'a, I: ?Sized> {
    /// The way that the bytes travel.
    pub direction: Direction,
    /// How many wrappers it is inside.
    pub depth: usize,
    /// What was found.
    pub content: Content<'a, I>,
    /// The smallest run of plain bytes that holds it.
    pub data: &'a [u8],
    /// Its fields with their bits in `data`, if tracing was asked for.
    pub tree: Option<&'a Tree>,
    /// The edition that it was read under.
    pub edition: Edition,
    /// Whether its bytes may be cut at the wrong place, so that any field could hold part of a secret.
    pub may_be_misframed: bool,
    /// What follows its id, if that was asked for.
    #[doc(hidden)]
    pub body: Option<&'a Body>,
}

/// What an [`Event`] reports.
#[derive(Debug)]
#[non_exhaustive]
pub enum Content<'a, I: ?Sized> {
    /// A message, and the part that it plays.
    Message(&'a I, Role),
    /// Bytes that are malformed.
    Error(&'a Error),
    /// Something that the input lacks, or a guess.
    Warning(&'a str),
}

/// The part that a message plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It says something itself.
    Payload,
    /// It only carries or acknowledges others. Those that it carries follow it, one deeper.
    Wrapper,
    /// It is a wrapper that was sent before, so what it carries is not reported again.
    Resend,
}

impl<'a, I: Item + ?Sized> Event<'a, I> {
    /// An event of edition 1, from its parts.
    pub fn new(
        direction: Direction,
        depth: usize,
        content: Content<'a, I>,
        data: &'a [u8],
        tree: Option<&'a Tree>,
    ) -> Self {
        Self {
            direction,
            depth,
            content,
            data,
            tree,
            edition: Edition::V1,
            may_be_misframed: false,
            body: None,
        }
    }

    /// The message, unless this is an error or a warning.
    pub fn item(&self) -> Option<&'a I> {
        match self.content {
            Content::Message(item, _) => Some(item),
            Content::Error(_) | Content::Warning(_) => None,
        }
    }

    /// The message, if it is a `T`.
    pub fn get<T: Struct>(&self) -> Option<&'a T> {
        self.item()?.typed_fields().downcast_ref()
    }

    /// The error, if the bytes are malformed.
    pub fn error(&self) -> Option<&'a Error> {
        match self.content {
            Content::Error(error) => Some(error),
            Content::Message(..) | Content::Warning(_) => None,
        }
    }

    /// The record that encodes to the same bytes. A warning has none.
    pub fn to_record(&self) -> Option<Record> {
        let record = match self.content {
            Content::Message(item, _) => Record::of(item.name(), item.parts().1),
            Content::Error(_) => Record::malformed(self.data),
            Content::Warning(_) => return None,
        };
        Some(record.at_depth(self.depth).with_edition(self.edition))
    }
}

impl<'a, I: Item> Event<'a, I> {
    /// The same event, without the type of its protocol.
    #[inline]
    pub fn erase(self) -> Event<'a, dyn Item> {
        let Self { direction, depth, content, data, tree, edition, may_be_misframed, body } = self;
        let content: Content<'a, dyn Item> = match content {
            Content::Message(item, role) => Content::Message(item, role),
            Content::Error(error) => Content::Error(error),
            Content::Warning(reason) => Content::Warning(reason),
        };
        Event { direction, depth, content, data, tree, edition, may_be_misframed, body }
    }
}

impl<'a> Event<'a, dyn Item> {
    /// A warning that comes from outside any protocol.
    pub fn warning(direction: Direction, reason: &'a str, data: &'a [u8]) -> Self {
        Self::new(direction, 0, Content::Warning(reason), data, None)
    }
}

impl<I: ?Sized> Clone for Content<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: ?Sized> Copy for Content<'_, I> {}

impl<I: ?Sized> Clone for Event<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I: ?Sized> Copy for Event<'_, I> {}
