//! The lines of a text that may be a pipe, in bounded memory.

use std::io::{self, BufRead};
use std::ops::ControlFlow;

use crate::limits::LOG_LINE_BYTES;

pub(crate) struct Lines<R> {
    input: R,
    line: Vec<u8>,
    number: u64,
    /// How many bytes can be had without waiting for the input.
    buffered: usize,
    /// From the first line feed on, a lone carriage return ends no line: some logs have one among the
    /// raw bytes beside a dump.
    has_line_feeds: bool,
    /// Whether the latest line was too long, so that the next one is more of it.
    is_split: bool,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
        Self {
            input,
            line: Vec::new(),
            number: 0,
            buffered: 0,
            has_line_feeds: false,
            is_split: false,
        }
    }

    /// The number of the latest line, from 1.
    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// The next line with its end, and its number. `before_read` is called before each wait for the input,
    /// which ends there if it breaks.
    #[inline]
    pub(crate) fn next(
        &mut self,
        mut before_read: impl FnMut() -> ControlFlow<()>,
    ) -> io::Result<Option<(&[u8], u64)>> {
        self.line.clear();
        let mut is_whole = false;
        while !is_whole && self.line.len() < LOG_LINE_BYTES {
            if self.buffered == 0 && before_read().is_break() {
                return Ok(None);
            }
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            let is_after_return = !self.has_line_feeds && self.line.last() == Some(&b'\r');
            if buffer.first().is_none_or(|&next| is_after_return && next != b'\n') {
                break;
            }
            let room = &buffer[..buffer.len().min(LOG_LINE_BYTES - self.line.len())];
            let end = if self.has_line_feeds {
                memchr::memchr(b'\n', room)
            } else {
                memchr::memchr2(b'\n', b'\r', room)
            };
            let taken = end.map_or(room, |end| &room[..=end]);
            self.line.extend_from_slice(taken);
            is_whole = taken.last() == Some(&b'\n');
            let count = taken.len();
            self.buffered = buffer.len() - count;
            self.input.consume(count);
        }
        if self.line.is_empty() {
            return Ok(None);
        }
        self.has_line_feeds |= is_whole;
        self.number += u64::from(!self.is_split);
        self.is_split = !is_whole && self.line.len() == LOG_LINE_BYTES;
        Ok(Some((&self.line, self.number)))
    }
}
