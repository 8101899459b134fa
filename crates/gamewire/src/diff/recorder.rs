//! From an input's findings to the conversation that they stand for.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::HashMap;
use gamewire_core::__private::Assembled;
use gamewire_core::Bytes;
use gamewire_core::inspect::{Inspect, View};
use gamewire_core::protocol::carriage::Carriage;

use super::conversation::{Body, Connection, Conversation, Ends, Entry, Malformed, Warning};
use super::older::{Older, Outcome};
use super::sequence::{Outer, Sequence};
use crate::limits::{COMPARED_BYTES, COMPARED_WARNINGS};
use crate::{Content, Direction, Dissector, Finding, Game, Listener, Role};

/// A conversation that would take more memory than [`COMPARED_BYTES`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its first {messages} messages fill the {} MiB that one side of a comparison may take", COMPARED_BYTES >> 20)]
#[non_exhaustive]
pub struct TooLong {
    /// How many messages there were by then.
    pub messages: usize,
}

/// Keeps the messages of one input that count in a comparison.
#[derive(Debug)]
pub struct Recorder<'a> {
    conversation: Conversation,
    older: Older<'a>,
    keeps_wrappers: bool,
    connections: HashMap<(&'static str, Ends), usize>,
    /// By connection, and then by direction.
    sequences: Vec<[Sequence; 2]>,
    held_bytes: usize,
}

/// One direction of one connection.
#[derive(Clone, Copy)]
struct Lane {
    game: &'static Game,
    connection: usize,
    direction: Direction,
}

impl<'a> Recorder<'a> {
    /// A recorder for what this dissector finds. Stored records of a later edition are read anew
    /// under its edition and its options.
    pub fn new(dissector: &'a Dissector) -> Self {
        Self {
            conversation: Conversation::default(),
            older: Older::new(dissector),
            keeps_wrappers: false,
            connections: HashMap::default(),
            sequences: Vec::new(),
            held_bytes: 0,
        }
    }

    /// The same recorder. With `keeps`, wrappers and keep-alives count as messages too.
    #[must_use]
    pub fn with_wrappers(self, keeps: bool) -> Self {
        Self { keeps_wrappers: keeps, ..self }
    }

    /// Takes the input's next finding.
    pub fn add(&mut self, finding: &Finding<'_>) {
        self.add_if(finding, |_| true);
    }

    /// The same, but a message is kept only if `is_wanted`. Filter here and not beforehand: the
    /// other findings tell of order, resends and loss.
    pub fn add_if(&mut self, finding: &Finding<'_>, is_wanted: impl FnOnce(&Finding<'_>) -> bool) {
        if self.is_full() {
            return;
        }
        if let Content::Warning(reason) = finding.content {
            if let Some(lane) = self.lane_of(finding) {
                self.sequence(lane).add_unread(finding.data);
            }
            return self.warn(finding, reason);
        }
        let Some(lane) = self.lane_of(finding) else { return };
        self.sequence(lane).step_to(finding);
        if self.sequence(lane).dropped.is_some() {
            return;
        }
        match self.older.read(finding) {
            Outcome::Unchanged => self.follow(lane, finding, is_wanted),
            Outcome::Replaced(older) => self.follow(lane, &older.as_finding(), is_wanted),
            Outcome::Closed(older) => {
                self.follow(lane, &older.as_finding(), is_wanted);
                self.sequence(lane).dropped = Some(Outer::of(finding));
            }
            Outcome::Failed(reason) => {
                self.warn(finding, &reason);
                self.follow(lane, finding, is_wanted);
            }
        }
    }

    /// The conversation.
    ///
    /// # Errors
    ///
    /// If it has passed the limit.
    pub fn finish(mut self) -> Result<Conversation, TooLong> {
        if self.is_full() {
            return Err(TooLong { messages: self.conversation.len() });
        }
        for Sequence { stream, unread, .. } in self.sequences.into_iter().flatten() {
            self.conversation.unread = self.conversation.unread.wrapping_add(unread);
            stream.into_iter().for_each(|stream| self.conversation.join(stream));
        }
        Ok(self.conversation)
    }

    fn is_full(&self) -> bool {
        self.held_bytes > COMPARED_BYTES
    }

    fn warn(&mut self, finding: &Finding<'_>, reason: &str) {
        let Conversation { warnings, warning_count, .. } = &mut self.conversation;
        *warning_count += 1;
        if warnings.len() < COMPARED_WARNINGS {
            warnings.push(Warning {
                frame: frame_of(finding).map(u64::from),
                reason: reason.to_owned(),
            });
        }
    }

    fn lane_of(&mut self, finding: &Finding<'_>) -> Option<Lane> {
        let (game, direction) = finding.game.zip(finding.direction)?;
        let ends = finding.origin.and_then(|origin| origin.client_and_server(direction));
        let connection = *self.connections.entry((game.name, ends)).or_insert_with(|| {
            self.held_bytes += 2 * size_of::<(Connection, Sequence)>();
            self.conversation.connections.push(Connection { game, ends });
            self.sequences.push(Default::default());
            self.sequences.len() - 1
        });
        Some(Lane { game, connection, direction })
    }

    fn sequence(&mut self, lane: Lane) -> &mut Sequence {
        &mut self.sequences[lane.connection][lane.direction.index()]
    }

    fn follow(
        &mut self,
        lane: Lane,
        finding: &Finding<'_>,
        is_wanted: impl FnOnce(&Finding<'_>) -> bool,
    ) {
        let edition = self.older.edition_of(finding);
        let (oldest, newest) =
            self.conversation.editions.take().unwrap_or(edition..=edition).into_inner();
        self.conversation.editions = Some(oldest.min(edition)..=newest.max(edition));

        let carriage = finding.item().map_or(Carriage::Plain, |item| lane.game.carriage(item));
        if self.sequence(lane).is_resent(finding, carriage) {
            return;
        }
        let is_transport = is_wrapper(finding) || carriage == Carriage::Upkeep;
        if carriage == Carriage::Heading && !self.keeps_wrappers {
            self.keep_heading(lane, finding);
        } else if (self.keeps_wrappers || !is_transport) && is_wanted(finding) {
            self.keep(lane, finding, carriage);
        }
    }

    fn keep_heading(&mut self, lane: Lane, finding: &Finding<'_>) {
        let Some(entry) = self.entry(lane, finding) else { return };
        let index = self.conversation.headings.len() as u32;
        self.sequence(lane).heading = Some((Outer::of(finding), index));
        self.conversation.headings.push(entry);
    }

    fn keep(&mut self, lane: Lane, finding: &Finding<'_>, carriage: Carriage) {
        let index = self.conversation.len();
        if let Some((_, holder)) = self.sequence(lane).latest {
            let holder = &mut self.conversation.entries[holder];
            let contents_since = holder.item().and_then(|item| item.typed_since());
            holder.is_opened |= contents_since.is_some_and(|since| since <= holder.edition);
        }
        let piece = piece_of(finding, carriage);
        if let Some((first, mut bytes)) = self.sequence(lane).stream.take() {
            let name = self.conversation.entries[first].name();
            if let Some(piece) =
                piece.filter(|_| finding.item().is_some_and(|it| it.name() == name))
            {
                self.held_bytes += piece.len();
                bytes.extend_from_slice(piece);
                self.sequence(lane).stream = Some((first, bytes));
                return;
            }
            self.conversation.join((first, bytes));
        }
        let Some(entry) = self.entry(lane, finding) else { return };
        self.conversation.entries.push(entry);
        let sequence = self.sequence(lane);
        sequence.latest = Some((Outer::of(finding), index));
        sequence.stream = piece.map(|piece| (index, piece.to_vec()));
    }

    fn entry(&mut self, lane: Lane, finding: &Finding<'_>) -> Option<Entry> {
        let (body, bytes) = match finding.content {
            Content::Message(item, role) => {
                let Some(copy) = item.boxed() else {
                    self.warn(finding, "a message cannot be copied");
                    return None;
                };
                (Body::Message(copy, role), size_of_val(item) + heap_bytes(item.parts().1))
            }
            Content::Error(error) => {
                let (reason, data) = (error.to_string(), finding.data.to_vec());
                let bytes = size_of::<Malformed>() + 2 * reason.len() + data.len();
                (Body::Malformed(Box::new(Malformed { error: error.clone(), reason, data })), bytes)
            }
            _ => return None,
        };
        self.held_bytes += size_of::<Entry>() + bytes;
        let sequence = self.sequence(lane);
        Some(Entry {
            body,
            frame: frame_of(finding),
            place: sequence.place_of(finding),
            connection: lane.connection as u32,
            heading: sequence.heading.map(|(_, index)| index),
            direction: lane.direction,
            depth: finding.depth.try_into().unwrap_or(u8::MAX),
            edition: finding.edition,
            source: finding.source,
            may_be_misframed: finding.may_be_misframed,
            is_anonymised: finding.is_anonymised,
            is_opened: is_wrapper(finding),
        })
    }
}

impl Listener for Recorder<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        self.add(finding);
    }

    /// `Break` once the limit is passed.
    fn before_read(&mut self) -> ControlFlow<()> {
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Conversation {
    /// Gives the first piece of a stream all of the stream's bytes, unless those are masked.
    fn join(&mut self, (first, bytes): (usize, Vec<u8>)) {
        if let Body::Message(item, _) = &mut self.entries[first].body
            && !bytes.is_empty()
        {
            let (name, info) = (item.name(), item.parts().1.info());
            *item = Box::new(Assembled { name, info, fields: vec![Arc::new(Bytes(bytes))] });
        }
    }
}

fn frame_of(finding: &Finding<'_>) -> Option<NonZeroU64> {
    NonZeroU64::new(finding.origin?.frame)
}

fn is_wrapper(finding: &Finding<'_>) -> bool {
    matches!(finding.content, Content::Message(_, role) if role != Role::Payload)
}

/// The bytes of a piece of a stream. One that is masked has none.
fn piece_of<'a>(finding: &Finding<'a>, carriage: Carriage) -> Option<&'a [u8]> {
    let item = finding.item().filter(|_| carriage == Carriage::Piece)?;
    Some(if let View::Bytes(bytes) = item.parts().1.field(0)?.view() { bytes } else { &[] })
}

/// About how many bytes a value holds besides its own.
fn heap_bytes(value: &dyn Inspect) -> usize {
    match value.view() {
        View::Text(text) => text.len(),
        View::Bytes(bytes) => bytes.len(),
        View::List(list) => list.items().map(|item| size_of_val(item) + heap_bytes(item)).sum(),
        View::Struct(fields) | View::Choice(_, fields) => {
            let parts = fields.declared().map(|(_, field)| field);
            let (own, held) = parts
                .fold((0, 0), |(own, held), it| (own + size_of_val(it), held + heap_bytes(it)));
            // Fields that have no room in the value itself are in a box.
            held + own.saturating_sub(size_of_val(value))
        }
        _ => 0,
    }
}
