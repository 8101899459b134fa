//! An input that is no capture, for the caller to read.

use std::fmt;
use std::io::{self, ErrorKind, Read};

use super::Input;
use crate::error::Halt;

/// All of an input from its first byte, decompressed if it was compressed.
///
/// A read returns what is at hand, without waiting to fill its buffer. Damage to the compressed
/// data is an error that names the cause, and that follows the sound bytes.
pub struct Decompressed<'a>(Input<'a>);

impl<'a> Decompressed<'a> {
    pub(crate) fn new(input: Input<'a>) -> Self {
        Self(input)
    }
}

impl Read for Decompressed<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let input = &mut self.0;
        if input.buffered().is_empty() && !out.is_empty() {
            input.read_towards(1).map_err(|halt| io_error(halt, input.offset()))?;
        }
        let count = input.buffered().read(out)?;
        input.consume(count);
        Ok(count)
    }
}

impl fmt::Debug for Decompressed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Decompressed").field("offset", &self.0.offset()).finish_non_exhaustive()
    }
}

fn io_error(halt: Halt, offset: u64) -> io::Error {
    match halt {
        Halt::Io(error) => error,
        Halt::Damaged(reason) => io::Error::new(
            ErrorKind::InvalidData,
            format!("the compressed data is damaged after {offset} bytes: {reason}"),
        ),
        // A decompressor has no other way to fail.
        _ => io::Error::new(
            ErrorKind::UnexpectedEof,
            format!("the compressed data is cut short after {offset} bytes"),
        ),
    }
}
