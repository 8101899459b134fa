//! The bounds on time and memory.

use std::time::Duration;

/// The longest frame, in bytes; a longer one is an error. Servers write some of over 64 KiB.
pub const FRAME_BYTES: usize = 1 << 20;

/// The most wrappers around one message. The client never stacks more than two.
pub const WRAPPER_DEPTH: usize = 8;

/// The longest frame that a [`ServerEnd`](crate::ServerEnd) takes, in bytes. A longer one breaks the
/// connection as soon as its length has come.
pub const CLIENT_FRAME_BYTES: usize = 64 << 10;

/// Bytes wait in an end while a [`Join`](crate::end::Join) is not answered, or events are not taken.
/// If more than this many do when further ones come, the connection is broken. An end whose limit
/// for a frame is higher goes by that.
pub const UNREAD_BYTES: usize = 64 << 10;

/// While this many of an end's own bytes wait to be polled, it leaves further pings unanswered.
pub const UNSENT_BYTES: usize = 4 << 10;

/// How long an end waits for `Connected`, from its first poll. Answering a
/// [`Join`](crate::end::Join) is part of that time.
pub const LOGIN_TIMEOUT: Duration = Duration::from_secs(30);

/// How long an end waits for the next byte, once it is connected.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(300);

/// How often a connected [`ClientEnd`](crate::ClientEnd) pings.
pub const PING_INTERVAL: Duration = Duration::from_secs(30);
