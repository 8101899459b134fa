//! What the file formats hand to the pipeline.

use std::time::Duration;

/// A packet as the file has it.
pub(crate) struct Frame<'a> {
    pub(crate) time: Option<Duration>,
    pub(crate) bytes: &'a [u8],
    /// Its length on the wire.
    pub(crate) original_length: u32,
}

/// Where frames were captured.
pub(crate) struct Interface {
    pub(crate) number: u32,
    pub(crate) link_type: u16,
    /// Whether a warning has said that its link type or snap length makes packets unreadable.
    pub(crate) warned: bool,
    /// Whether a warning has said that its tunnels nest too deep.
    pub(crate) warned_of_depth: bool,
}

impl Interface {
    pub(crate) fn new(number: u32, link_type: u16) -> Self {
        Self { number, link_type, warned: false, warned_of_depth: false }
    }
}
