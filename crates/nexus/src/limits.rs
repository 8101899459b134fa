//! The bounds on time and memory. Passing one is an error.

/// The longest frame, in bytes. Servers write some of over 64 KiB.
pub const FRAME_BYTES: usize = 1 << 20;

/// The most wrappers around one message. The client never stacks more than two.
pub const WRAPPER_DEPTH: usize = 8;
