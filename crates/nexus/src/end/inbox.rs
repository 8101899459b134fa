//! The bytes that have been received and not yet read.

use gamewire_core::__private::Secret;
use gamewire_core::{Error, Result};

use crate::frame::{self, LENGTH_BYTES};
use crate::limits;

/// Enough for one read of a socket, so that steady traffic allocates nothing.
const KEPT_CAPACITY: usize = 4096;

#[derive(Clone, Debug)]
pub(super) struct Inbox {
    bytes: Secret<Vec<u8>>,
    /// Where in `bytes` the next frame starts.
    start: usize,
    frame_limit: usize,
}

impl Inbox {
    pub(super) fn new(frame_limit: usize) -> Self {
        Self { bytes: Secret(Vec::new()), start: 0, frame_limit }
    }

    pub(super) fn set_frame_limit(&mut self, bytes: usize) {
        self.frame_limit = bytes.min(limits::FRAME_BYTES);
    }

    /// Adds bytes, unless too many wait already. Those of one call are not held against it, since
    /// the caller has had no chance to read them.
    pub(super) fn push(&mut self, bytes: &[u8]) -> Result<()> {
        let limit = self.frame_limit.max(limits::UNREAD_BYTES);
        if self.unread().len() > limit {
            return Err(Error::limit("the number of bytes that wait to be read", limit));
        }
        self.drop_read();
        self.bytes.0.extend_from_slice(bytes);
        Ok(())
    }

    /// The message of the next frame, if all of it has come. A bad length is an error at once.
    pub(super) fn peek(&self) -> Result<Option<&[u8]>> {
        Ok(frame::split_within(self.unread(), self.frame_limit)?.map(|(message, _)| message))
    }

    /// Takes the next frame, whose message [`peek`](Self::peek) has shown to be of this length.
    pub(super) fn take(&mut self, length: usize) -> &mut [u8] {
        self.start += LENGTH_BYTES + length;
        &mut self.bytes.0[self.start - length..self.start]
    }

    pub(super) fn unread(&self) -> &[u8] {
        &self.bytes.0[self.start..]
    }

    /// Gives back the memory of a long frame or a burst, once all has been read.
    pub(super) fn trim(&mut self) {
        if self.unread().is_empty() {
            self.drop_read();
            self.bytes.0.shrink_to(KEPT_CAPACITY);
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.frame_limit);
    }

    fn drop_read(&mut self) {
        self.bytes.0.drain(..std::mem::take(&mut self.start));
    }
}
