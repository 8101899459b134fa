//! One lz4 frame.

use std::io::Read;
use std::mem;

use lz4_flex::frame::{Error, FrameDecoder};

use super::parts::Decompressor;
use super::stored::Stored;
use crate::error::Halt;

/// The decoder must own its input, so it is lent the real one for each read.
pub(super) struct Lz4<'a>(FrameDecoder<Stored<'a>>);

impl Lz4<'_> {
    pub(super) fn new() -> Self {
        Self(FrameDecoder::new(Stored::default()))
    }
}

impl<'a> Decompressor<'a> for Lz4<'a> {
    fn pull(&mut self, input: &mut Stored<'a>, out: &mut [u8]) -> Result<usize, Halt> {
        mem::swap(input, self.0.get_mut());
        let result = self.0.read(out);
        mem::swap(input, self.0.get_mut());
        match result.map_err(Error::from) {
            // The decoder takes an input that ends between two blocks for a whole frame.
            Ok(0) => input.take_ending().map_or(Ok(0), Err),
            Ok(count) => Ok(count),
            Err(error) => Err(input.blame("lz4", reason(&error))),
        }
    }
}

fn reason(error: &Error) -> &'static str {
    match error {
        Error::HeaderChecksumError | Error::BlockChecksumError | Error::ContentChecksumError => {
            "the checksum does not match"
        }
        Error::DictionaryNotSupported => "the frame needs a dictionary",
        _ => "the data is corrupt",
    }
}
