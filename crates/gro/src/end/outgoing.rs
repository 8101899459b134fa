//! What an application hands to an end.

use gamewire_core::{Context, Error, Message, Result};

use super::Service;
use crate::{DoMessage, Rmc, frame, limits};

/// A message to send. A `&DoMessage` or an `&Rmc` converts into one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Outgoing<'a> {
    /// A match's.
    Message(&'a DoMessage),
    /// A lobby's.
    Rmc(&'a Rmc),
}

/// What becomes of a message that the network loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reliability {
    /// It arrives once and in order, or the connection ends. This is the usual one for all messages.
    Reliable,
    /// It is sent once and waits for no other, so it may be lost, repeated or out of order. One that
    /// needs [several packets](crate::fragment) goes reliably all the same.
    Unreliable,
}

impl<'a> From<&'a DoMessage> for Outgoing<'a> {
    fn from(message: &'a DoMessage) -> Self {
        Self::Message(message)
    }
}

impl<'a> From<&'a Rmc> for Outgoing<'a> {
    fn from(message: &'a Rmc) -> Self {
        Self::Rmc(message)
    }
}

impl Outgoing<'_> {
    /// The bytes that are cut into pieces.
    pub(super) fn encode(self, service: Service, context: Context) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match (self, service) {
            (Self::Message(message), Service::Match) => {
                frame::write(&message.encode(context)?, &mut bytes)?;
            }
            (Self::Rmc(message), Service::Lobby(_)) => message.write_to(&context, &mut bytes)?,
            (Self::Message(_), _) => return Err(Error::invalid("a lobby takes no DO message")),
            (Self::Rmc(_), _) => return Err(Error::invalid("a match takes no call of a lobby")),
        }
        check_message_length(bytes.len())?;
        Ok(bytes)
    }
}

pub(super) fn check_message_length(length: usize) -> Result<()> {
    if length <= limits::MESSAGE_BYTES {
        return Ok(());
    }
    Err(Error::limit("a message's size in bytes", limits::MESSAGE_BYTES))
}
