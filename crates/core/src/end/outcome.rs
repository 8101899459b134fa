//! What goes wrong on a connection, and why one ends.

use std::fmt;

use crate::Error;
use crate::inspect::MASK;

/// Bytes from a peer that could not be read. The connection goes on, unless `Closed` follows.
#[derive(Clone, PartialEq, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Malformed {
    /// What is wrong, and where in `bytes`.
    pub error: Error,
    /// The message, or all of the datagram if no message could be told apart. `Debug` leaves them
    /// out, as they may hold a password.
    pub bytes: Vec<u8>,
}

impl Malformed {
    /// The error that these bytes gave.
    pub fn new(error: Error, bytes: impl Into<Vec<u8>>) -> Self {
        Self { error, bytes: bytes.into() }
    }
}

impl fmt::Debug for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = format_args!("{MASK} ({} bytes)", self.bytes.len());
        f.debug_struct("Malformed").field("error", &self.error).field("bytes", &bytes).finish()
    }
}

/// Why a connection is over.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CloseReason {
    /// This side has closed it.
    #[error("this side closed the connection")]
    Local,
    /// The peer has said so, or has ended its stream between two messages.
    #[error("the peer closed the connection")]
    Remote,
    /// The server did not let the client in.
    #[error("the server refused the client")]
    Refused,
    /// The peer has not answered, or the handshake has taken too long.
    #[error("the connection timed out")]
    TimedOut,
    /// The stream ended inside a message. A [`Malformed`] before this had its bytes.
    #[error("the stream ended inside a message")]
    Cut,
    /// The peer has broken the protocol or passed a limit, and nothing more can be understood.
    #[error("the connection is broken: {0}")]
    Broken(Error),
}

/// Why a message was not taken. Nothing has changed then.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// Too much waits to be sent. On a connection, the event `Drained` tells when to try again.
    #[error("too much waits to be sent")]
    Full,
    /// The connection is over, or its handshake is not at the step that the call is for.
    #[error("the connection is not in a state for this")]
    NotConnected,
    /// The message does not encode, or is longer than the game can carry.
    #[error(transparent)]
    Invalid(#[from] Error),
}
