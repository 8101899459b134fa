//! One gzip member.
//!
//! flate2's own readers wait for more input while they still hold output, and drop the output
//! that precedes an error, so its inflater is driven directly.

use std::io::{BufRead, Read};

use flate2::bufread::GzDecoder;
use flate2::{Crc, Decompress, FlushDecompress, Status};

use super::parts::Decompressor;
use super::stored::Stored;
use crate::error::Halt;

enum Expecting {
    Body,
    Trailer,
    /// The body is broken, and what came before the fault has been handed over.
    Nothing,
}

pub(super) struct Gzip {
    expecting: Expecting,
    inflater: Decompress,
    crc: Crc,
}

impl Gzip {
    /// Reads the member's header.
    pub(super) fn start(input: &mut Stored<'_>) -> Result<Self, Halt> {
        // Making a decoder reads the header and nothing more.
        if GzDecoder::new(&mut *input).header().is_none() {
            return Err(input.blame("gzip", "a member's header is not valid"));
        }
        Ok(Self { expecting: Expecting::Body, inflater: Decompress::new(false), crc: Crc::new() })
    }

    /// Inflates the input at hand, and waits for more only if that gives nothing.
    fn inflate(&mut self, input: &mut Stored<'_>, out: &mut [u8]) -> Result<usize, Halt> {
        let (read_before, written_before) = (self.inflater.total_in(), self.inflater.total_out());
        let status = self.inflater.decompress(input.buffered(), out, FlushDecompress::None);
        let read = (self.inflater.total_in() - read_before) as usize;
        let written = (self.inflater.total_out() - written_before) as usize;
        input.consume(read);
        self.crc.update(&out[..written]);
        match status {
            Ok(Status::StreamEnd) => self.expecting = Expecting::Trailer,
            Ok(_) if read > 0 || written > 0 => {}
            Ok(_) if input.buffered().is_empty() => {
                if !input.has(1)? {
                    return Err(Halt::CutShort);
                }
            }
            _ => self.expecting = Expecting::Nothing,
        }
        Ok(written)
    }

    fn read_trailer(&self, input: &mut Stored<'_>) -> Result<(), Halt> {
        let mut trailer = [0; 8];
        input.read_exact(&mut trailer).map_err(|error| input.blame("gzip", error))?;
        if trailer != [self.crc.sum(), self.crc.amount()].map(u32::to_le_bytes).as_flattened() {
            return Err(Halt::damaged("gzip: the checksum does not match"));
        }
        Ok(())
    }
}

impl Decompressor<'_> for Gzip {
    fn pull(&mut self, input: &mut Stored<'_>, out: &mut [u8]) -> Result<usize, Halt> {
        loop {
            match self.expecting {
                Expecting::Body => match self.inflate(input, out)? {
                    0 => {}
                    written => return Ok(written),
                },
                Expecting::Trailer => return self.read_trailer(input).map(|()| 0),
                Expecting::Nothing => return Err(Halt::damaged("gzip: the data is corrupt")),
            }
        }
    }
}
