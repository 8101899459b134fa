//! zstd, of any number of frames.

use std::io::{self, Read};

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::compressed::Compressed;
use super::source::Source;
use crate::error::Halt;
use crate::limits::ZSTD_WINDOW_BYTES;

/// An empty last block, and room for a checksum.
const END_OF_FRAME: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

pub(super) struct Zstd<'a> {
    input: Compressed<'a>,
    decoder: FrameDecoder,
    /// A fault to report once the bytes before it have been handed over.
    fault: Option<Halt>,
}

impl<'a> Zstd<'a> {
    pub(super) fn new(input: Compressed<'a>) -> Self {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(ZSTD_WINDOW_BYTES);
        Self { input, decoder, fault: None }
    }

    fn start_frame(&mut self) -> Result<(), Halt> {
        match self.decoder.reset(&mut self.input) {
            Ok(()) => Ok(()),
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => match io::copy(&mut (&mut self.input).take(length.into()), &mut io::sink()) {
                Ok(skipped) if skipped == u64::from(length) => Ok(()),
                _ => Err(self.input.blame("zstd", "a skippable frame is incomplete")),
            },
            Err(error) => Err(self.input.blame("zstd", error)),
        }
    }

    fn decode_block(&mut self) -> Result<(), Halt> {
        let one_block = || BlockDecodingStrategy::UptoBlocks(1);
        if let Err(error) = self.decoder.decode_blocks(&mut self.input, one_block()) {
            let fault = self.input.blame("zstd", error);
            // The decoder holds output back until its frame ends, so a made-up ending gets it out
            // of a broken one.
            if self.decoder.decode_blocks(&END_OF_FRAME[..], one_block()).is_err() {
                return Err(fault);
            }
            self.fault = Some(fault);
        }
        Ok(())
    }

    fn checksum_differs(&self) -> bool {
        let stored = self.decoder.get_checksum_from_data();
        stored.is_some() && stored != self.decoder.get_calculated_checksum()
    }
}

impl Source for Zstd<'_> {
    fn pull(&mut self, out: &mut [u8]) -> Result<usize, Halt> {
        while self.decoder.can_collect() == 0 {
            if let Some(fault) = self.fault.take() {
                return Err(fault);
            } else if !self.decoder.is_finished() {
                self.decode_block()?;
            } else if self.checksum_differs() {
                return Err(Halt::damaged("zstd: the checksum does not match"));
            } else if self.input.has_more()? {
                self.start_frame()?;
            } else {
                return Ok(0);
            }
        }
        self.decoder.read(out).map_err(|error| self.input.blame("zstd", error))
    }
}
