//! One zstd frame.

use std::io::Read;

use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::parts::Decompressor;
use super::stored::Stored;
use crate::error::Halt;
use crate::limits::ZSTD_WINDOW_BYTES;

/// An empty last block, and room for a checksum.
const END_OF_FRAME: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

pub(super) struct Zstd {
    decoder: FrameDecoder,
    /// A fault to report once the bytes before it have been handed over.
    fault: Option<Halt>,
}

impl Zstd {
    /// Reads the frame's header.
    pub(super) fn start(input: &mut Stored<'_>) -> Result<Self, Halt> {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(ZSTD_WINDOW_BYTES);
        decoder.reset(&mut *input).map_err(|error| input.blame("zstd", error))?;
        Ok(Self { decoder, fault: None })
    }

    fn decode_block(&mut self, input: &mut Stored<'_>) -> Result<(), Halt> {
        let one_block = || BlockDecodingStrategy::UptoBlocks(1);
        if let Err(error) = self.decoder.decode_blocks(&mut *input, one_block()) {
            let fault = input.blame("zstd", error);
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

impl Decompressor<'_> for Zstd {
    fn pull(&mut self, input: &mut Stored<'_>, out: &mut [u8]) -> Result<usize, Halt> {
        while self.decoder.can_collect() == 0 {
            if let Some(fault) = self.fault.take() {
                return Err(fault);
            } else if !self.decoder.is_finished() {
                self.decode_block(input)?;
            } else if self.checksum_differs() {
                return Err(Halt::damaged("zstd: the checksum does not match"));
            } else {
                return Ok(0);
            }
        }
        self.decoder.read(out).map_err(|error| input.blame("zstd", error))
    }
}
