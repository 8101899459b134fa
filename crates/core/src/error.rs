//! The one error type of decoding and encoding.

use std::fmt;

use crate::inspect::{Inspect, MASK};

/// The result of decoding or encoding.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a message could not be decoded or encoded, and where.
///
/// It displays as `stats_update.drunk_level at bit 40: needs 32 bits, 8 left`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(Box<Details>);

// Boxed, so that a `Result` of a small value travels in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Option<&'static str>,
    path: String,
    bit: Option<usize>,
    line: Option<usize>,
    /// Whether a record has a name or a key that no declaration has.
    is_undeclared: bool,
}

/// What was wanted, and what was there.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends inside a field.
    #[error("needs {needed} bits, {left} left")]
    #[non_exhaustive]
    Truncated {
        /// The bits that the field takes, or takes at least.
        needed: u64,
        /// The bits that were left.
        left: u64,
    },
    /// The input goes on after a message that allows nothing more.
    #[error("{bits} bits are left after the last field")]
    #[non_exhaustive]
    Leftover {
        /// How many bits are left.
        bits: usize,
    },
    /// An id selects no layout, and nothing tells how long the unknown part is.
    #[error("{id} ({id:#x}) is not a known id")]
    #[non_exhaustive]
    UnknownId {
        /// The id.
        id: u32,
    },
    /// A value does not fit its field.
    #[error("{value} is out of range: {allowed}")]
    #[non_exhaustive]
    OutOfRange {
        /// The value.
        value: String,
        /// What the field can hold.
        allowed: String,
    },
    /// The input passes a limit that bounds time or memory.
    #[error("{what} passes the limit of {limit}")]
    #[non_exhaustive]
    Limit {
        /// What grew too large.
        what: String,
        /// The limit.
        limit: usize,
    },
    /// The value can be written, but its bytes would decode as something else.
    #[error("would not decode as the same value: {reason}")]
    #[non_exhaustive]
    Ambiguous {
        /// What decoding would give.
        reason: String,
    },
    /// Any other breach of the protocol or of the record format.
    #[error("{reason}")]
    #[non_exhaustive]
    Invalid {
        /// What is wrong.
        reason: String,
    },
}

/// What an error says.
impl Error {
    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The name of the game's message, if it was known by then.
    pub fn message_name(&self) -> Option<&'static str> {
        self.0.message
    }

    /// The same as [`message_name`](Self::message_name). The error's own text is its `Display`.
    pub fn message(&self) -> Option<&'static str> {
        self.message_name()
    }

    /// The field, such as `players[5].ping`. It is empty if the message as a whole is at fault.
    pub fn path(&self) -> &str {
        &self.0.path
    }

    /// The offset in the message's bytes, in bits. An error in a record has none.
    pub fn bit(&self) -> Option<usize> {
        self.0.bit
    }

    /// The line of the [`Record`](crate::record::Record) at fault.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The same error, with the numbers and the quoted text in its reason masked, since they may come
    /// from the input. The place, a limit and how many bits are missing stay.
    #[must_use]
    pub fn redacted(&self) -> Self {
        let kind = match self.kind() {
            kind @ (ErrorKind::Truncated { .. } | ErrorKind::Leftover { .. }) => kind.clone(),
            ErrorKind::UnknownId { .. } => {
                ErrorKind::Invalid { reason: format!("{MASK} is not a known id") }
            }
            ErrorKind::OutOfRange { allowed, .. } => {
                ErrorKind::OutOfRange { value: MASK.to_owned(), allowed: masked(allowed) }
            }
            ErrorKind::Limit { what, limit } => {
                ErrorKind::Limit { what: masked(what), limit: *limit }
            }
            ErrorKind::Ambiguous { .. } => ErrorKind::Ambiguous { reason: MASK.to_owned() },
            ErrorKind::Invalid { reason } => ErrorKind::Invalid { reason: masked(reason) },
        };
        Self(Box::new(Details { kind, ..Details::clone(&self.0) }))
    }
}

/// How a codec makes an error, and says where it is on the way out.
impl Error {
    #[cold]
    fn new(kind: ErrorKind) -> Self {
        let path = String::new();
        Self(Box::new(Details {
            kind,
            message: None,
            path,
            bit: None,
            line: None,
            is_undeclared: false,
        }))
    }

    /// An [`ErrorKind::Truncated`], with both amounts in bits.
    #[cold]
    #[inline(never)]
    pub fn truncated(needed: u64, left: usize) -> Self {
        Self::new(ErrorKind::Truncated { needed, left: left as u64 })
    }

    /// An [`ErrorKind::Leftover`].
    #[cold]
    pub fn leftover(bits: usize) -> Self {
        Self::new(ErrorKind::Leftover { bits })
    }

    /// An [`ErrorKind::UnknownId`].
    #[cold]
    pub fn unknown_id(id: u32) -> Self {
        Self::new(ErrorKind::UnknownId { id })
    }

    /// An [`ErrorKind::OutOfRange`].
    #[cold]
    #[inline(never)]
    pub fn out_of_range(value: impl fmt::Display, allowed: impl fmt::Display) -> Self {
        Self::new(ErrorKind::OutOfRange { value: value.to_string(), allowed: allowed.to_string() })
    }

    /// An [`ErrorKind::Limit`].
    #[cold]
    #[inline(never)]
    pub fn limit(what: impl fmt::Display, limit: usize) -> Self {
        Self::new(ErrorKind::Limit { what: what.to_string(), limit })
    }

    /// An [`ErrorKind::Ambiguous`].
    #[cold]
    #[inline(never)]
    pub fn ambiguous(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Ambiguous { reason: reason.to_string() })
    }

    /// An [`ErrorKind::Invalid`].
    #[cold]
    #[inline(never)]
    pub fn invalid(reason: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Invalid { reason: reason.to_string() })
    }

    /// An [`ErrorKind::Invalid`] about a record's name or key that no declaration has.
    #[cold]
    pub(crate) fn undeclared(reason: impl fmt::Display) -> Self {
        let mut error = Self::invalid(reason);
        error.0.is_undeclared = true;
        error
    }

    /// Ends the reason with `hint`, if a record's message or one of its outermost fields is not
    /// declared.
    #[doc(hidden)]
    #[must_use]
    pub fn hinting_if_undeclared(mut self, hint: &str) -> Self {
        let Details { kind, path, is_undeclared, .. } = &mut *self.0;
        if let ErrorKind::Invalid { reason } = kind
            && path.is_empty()
            && std::mem::take(is_undeclared)
        {
            reason.push_str(hint);
        }
        self
    }

    /// Sets the bit offset, unless a more exact one is set already.
    #[cold]
    #[must_use]
    pub fn at(mut self, bit: usize) -> Self {
        self.0.bit.get_or_insert(bit);
        self
    }

    /// Moves the bit offset on by `bits`, for a part that was read apart from what holds it.
    #[cold]
    #[must_use]
    pub fn after(mut self, bits: usize) -> Self {
        self.0.bit = self.0.bit.map(|bit| bit.saturating_add(bits));
        self
    }

    /// Puts a field's name, or a whole path, in front of the path.
    #[cold]
    #[must_use]
    pub fn in_field(mut self, name: &str) -> Self {
        let path = &mut self.0.path;
        if !name.is_empty() && !path.is_empty() && !path.starts_with('[') {
            path.insert(0, '.');
        }
        path.insert_str(0, name);
        self
    }

    /// Puts a list index in front of the path.
    #[cold]
    #[must_use]
    pub fn in_item(self, index: usize) -> Self {
        self.in_field(&format!("[{index}]"))
    }

    /// Names the message, in place of any inner name.
    #[cold]
    #[must_use]
    pub fn in_message(mut self, name: &'static str) -> Self {
        self.0.message = Some(name);
        self
    }

    /// Names the message, unless it has a name.
    #[cold]
    #[must_use]
    pub fn or_in_message(mut self, name: &'static str) -> Self {
        self.0.message.get_or_insert(name);
        self
    }

    /// Gives it the name that `message` has in records, unless it has a name.
    #[cold]
    #[must_use]
    pub fn within(self, message: &dyn Inspect) -> Self {
        match message.view().name() {
            Some(name) => self.or_in_message(name),
            None => self,
        }
    }

    /// Sets the line of the record, unless that of an inner one is set already.
    #[cold]
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }
}

impl fmt::Display for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        let message = self.message.unwrap_or_default();
        let dot = if message.is_empty() || self.path.is_empty() { "" } else { "." };
        write!(f, "{message}{dot}{}", self.path)?;
        match (message.is_empty() && self.path.is_empty(), self.bit) {
            (true, None) => {}
            (true, Some(bit)) => write!(f, "at bit {bit}: ")?,
            (false, None) => write!(f, ": ")?,
            (false, Some(bit)) => write!(f, " at bit {bit}: ")?,
        }
        self.kind.fmt(f)
    }
}

/// Masks each word that has a digit, and all from the first opening quote to the last quote.
fn masked(reason: &str) -> String {
    let words: Vec<&str> = reason.split(' ').collect();
    let first = words.iter().position(|word| word.starts_with('\'') || word.contains('"'));
    let last = words.iter().rposition(|word| word.contains(['\'', '"']));
    let shown = words.iter().enumerate().filter_map(|(at, &word)| match first.zip(last) {
        Some((first, last)) if (first..=last).contains(&at) => (at == first).then_some(MASK),
        _ if word.contains(|letter: char| letter.is_ascii_digit()) => Some(MASK),
        _ => Some(word),
    });
    shown.collect::<Vec<_>>().join(" ")
}
