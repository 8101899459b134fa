use std::net::SocketAddr;
use std::time::Duration;

use gamewire_core::inspect::{MASK, Struct};
use gamewire_core::layout::Body;
use gamewire_core::protocol::Item;
use gamewire_core::trace::Tree;
use gamewire_core::{Content, Direction, Edition, Error, Event};

use crate::Game;

/// A message, an error or a warning, with where it was found: what one record holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Finding<'a> {
    /// Its place in a capture or a log. Bytes that were decoded by themselves have none.
    pub origin: Option<Origin>,
    /// Its protocol. A warning about the capture as a whole, or about an unread flow, has none.
    pub game: Option<&'static Game>,
    /// The way that it travels, if it has a protocol.
    pub direction: Option<Direction>,
    /// How many wrappers it is inside.
    pub depth: usize,
    /// What was found.
    pub content: Content<'a, dyn Item>,
    /// The smallest run of plain bytes that holds it.
    pub data: &'a [u8],
    /// Its fields with their bits in `data`, if tracing was asked for.
    pub tree: Option<&'a Tree>,
    /// The edition that it was read under.
    pub edition: Edition,
    /// Whether its bytes may be cut at the wrong place, so that any field could hold part of a secret.
    pub may_be_misframed: bool,
    /// What it was read from.
    pub source: Source,
    /// Whether it has [stand-ins](crate::anonymise) for what is personal.
    pub is_anonymised: bool,
    /// What follows its message's id, if that has a layout or bodies were asked for.
    pub(crate) body: Option<&'a Body>,
}

/// What a [`Finding`] was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Source {
    /// Its bytes.
    Bytes,
    /// A stored record. It has no tree, and has `data` only if the record does.
    Record,
    /// A stored record whose secrets were masked. A mask is the text [`MASK`], whatever the field's type.
    /// Where that is not text, the message is not of its own type, and has to be read by its views.
    RedactedRecord,
}

/// A place in a capture or a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin {
    /// The packet's number as Wireshark shows it, or the line's in a log.
    pub frame: u64,
    /// The packet's time since 1970, or the line's on the log's own clock.
    pub time: Duration,
    /// The time since the first UDP or TCP packet, or since the first line.
    pub elapsed: Duration,
    /// The sender and the receiver. A log has none.
    pub endpoints: Option<(SocketAddr, SocketAddr)>,
    /// Whether the input tells the time. If it does not, `time` and `elapsed` are zero.
    pub is_timed: bool,
}

impl Origin {
    /// Stands in for that of bytes which were decoded by themselves.
    pub(crate) const NOWHERE: Self = Self {
        frame: 0,
        time: Duration::ZERO,
        elapsed: Duration::ZERO,
        endpoints: None,
        is_timed: false,
    };

    /// The ends of a packet that travels this way.
    pub(crate) fn client_and_server(
        &self,
        direction: Direction,
    ) -> Option<(SocketAddr, SocketAddr)> {
        let (sender, receiver) = self.endpoints?;
        Some(if direction == Direction::ToServer { (sender, receiver) } else { (receiver, sender) })
    }
}

impl<'a> Finding<'a> {
    #[inline]
    pub(crate) fn new(
        origin: Option<Origin>,
        game: &'static Game,
        event: Event<'a, dyn Item>,
    ) -> Self {
        let Event {
            direction, depth, content, data, tree, edition, may_be_misframed, body, ..
        } = event;
        Self {
            origin,
            game: Some(game),
            direction: Some(direction),
            depth,
            content,
            data,
            tree,
            edition,
            may_be_misframed,
            source: Source::Bytes,
            is_anonymised: false,
            body,
        }
    }

    pub(crate) fn capture_warning(origin: Origin, reason: &'a str, edition: Edition) -> Self {
        let (origin, content) = (Some(origin), Content::Warning(reason));
        Self {
            origin,
            game: None,
            direction: None,
            depth: 0,
            content,
            data: &[],
            tree: None,
            edition,
            may_be_misframed: false,
            source: Source::Bytes,
            is_anonymised: false,
            body: None,
        }
    }

    /// The event that its protocol reported. A warning about the capture as a whole has none.
    pub fn event(&self) -> Option<Event<'a, dyn Item>> {
        let mut event = Event::new(self.direction?, self.depth, self.content, self.data, self.tree);
        (event.edition, event.may_be_misframed) = (self.edition, self.may_be_misframed);
        Some(event)
    }

    /// The message, unless this is an error or a warning.
    pub fn item(&self) -> Option<&'a dyn Item> {
        match self.content {
            Content::Message(item, _) => Some(item),
            _ => None,
        }
    }

    /// Whether its secrets and its bytes have been withheld already.
    #[inline]
    pub fn is_redacted(&self) -> bool {
        self.is_anonymised || self.source == Source::RedactedRecord
    }

    /// The error, if this is one, with a reason that gives none of the input away.
    pub fn redacted_error(&self) -> Option<Error> {
        let Content::Error(error) = self.content else { return None };
        if self.is_redacted() {
            return Some(error.clone());
        }
        if !self.may_be_misframed {
            return Some(error.redacted());
        }
        // Here even a length that is wanted may be two letters of a password.
        let masked = Error::invalid(MASK).in_field(error.path()).at(error.bit().unwrap_or(0));
        Some(error.message_name().into_iter().fold(masked, Error::in_message))
    }

    /// The message as its protocol's own `Item`, if that is `I`, so that it can be matched on.
    ///
    /// ```no_run
    /// # #[cfg(feature = "samp")] {
    /// use gamewire::samp::{ClientRpc, Item};
    ///
    /// gamewire::Dissector::new().read(std::io::stdin(), |finding| match finding.item_as() {
    ///     Some(Item::ClientRpc(ClientRpc::Chat(chat))) => println!("{:?}", chat.text),
    ///     Some(Item::ClientRpc(other)) => println!("RPC {}", other.id()),
    ///     _ => {}
    /// })?;
    /// # }
    /// # Ok::<(), gamewire::capture::Error>(())
    /// ```
    pub fn item_as<I: Item>(&self) -> Option<&'a I> {
        self.item()?.downcast_ref()
    }

    /// The message, if it is a `T`.
    pub fn get<T: Struct>(&self) -> Option<&'a T> {
        self.item()?.typed_fields().downcast_ref()
    }
}
