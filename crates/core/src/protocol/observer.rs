use super::{Content, Event, Item, Output, Role};
use crate::{Direction, Result};

/// Follows both directions of one connection: each protocol's `Connection`. It does no I/O, and what it holds
/// back is bounded.
///
/// Over UDP it is fed one datagram at a time; over TCP, the stream cut anywhere.
pub trait Observer {
    /// Any message of the protocol.
    type Item: Item + Clone;

    /// Takes the next bytes, and gives the messages and errors that they complete.
    ///
    /// Wrappers and warnings are left out. [`feed`](Self::feed) has them, and copies nothing.
    fn receive(&mut self, direction: Direction, bytes: &[u8]) -> Vec<Result<Self::Item>> {
        let mut found = Vec::new();
        self.feed(direction, bytes, |event| match event.content {
            Content::Message(item, Role::Payload) => found.push(Ok(item.clone())),
            Content::Error(error) => found.push(Err(error.clone())),
            Content::Message(..) | Content::Warning(_) => {}
        });
        found
    }

    /// Takes the next bytes, and calls `on_event` with all that they complete.
    #[inline]
    fn feed(
        &mut self,
        direction: Direction,
        bytes: &[u8],
        mut on_event: impl FnMut(Event<'_, Self::Item>),
    ) {
        self.read(bytes, &mut Output::new(direction, &mut on_event));
    }

    /// Takes the next bytes of the output's direction.
    fn read(&mut self, bytes: &[u8], output: &mut Output<'_, Self::Item>);

    /// Learns that the next `missing` bytes of the output's direction are lost. The loss itself has
    /// been reported; this reports what follows from it.
    fn skip(&mut self, missing: u64, output: &mut Output<'_, Self::Item>) {
        let _ = (missing, output);
    }

    /// Looks at bytes that it will be given to read later, and tells whether it wants to see more
    /// before it starts. A reader that can hold a flow's first traffic back calls it, so that later
    /// bytes can make up for a start that is missing.
    fn preview(&mut self, direction: Direction, bytes: &[u8]) -> bool {
        let _ = (direction, bytes);
        false
    }

    /// Learns that both ends have been silent for minutes. It keeps its keys and versions, and forgets
    /// which packets it has seen, since none is sent again that late.
    fn rest(&mut self) {}

    /// Ends the output's direction, and reports what it still held.
    fn finish(&mut self, output: &mut Output<'_, Self::Item>);

    /// About how many bytes of memory it holds besides its own size.
    fn held_bytes(&self) -> usize;

    /// The client's version, once it is known.
    fn client_version(&self) -> Option<String> {
        None
    }
}
