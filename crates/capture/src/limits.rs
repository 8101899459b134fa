//! Limits.

/// Flows.
pub const MAX_FLOWS: usize = 1 << 18;
/// Bytes.
pub const MAX_HELD_BYTES: usize = 256 << 20;
