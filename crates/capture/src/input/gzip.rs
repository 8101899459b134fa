//! gzip, of any number of members.
//!
//! flate2's own readers wait for more input while they still hold output, and drop the output
//! that precedes an error, so its inflater is driven directly.

use std::io::{BufRead, Read};

use flate2::bufread::GzDecoder;
use flate2::{Crc, Decompress, FlushDecompress, Status};

use super::compressed::Compressed;
use super::source::Source;
use crate::error::Halt;

enum Expecting {
    Header,
    Body,
    Trailer,
    /// The body is broken, and what came before the fault has been handed over.
    Nothing,
}

pub(super) struct Gzip<'a> {
    input: Compressed<'a>,
    expecting: Expecting,
    inflater: Decompress,
    crc: Crc,
}

impl<'a> Gzip<'a> {
    pub(super) fn new(input: Compressed<'a>) -> Self {
        let inflater = Decompress::new(false);
        Self { input, expecting: Expecting::Header, inflater, crc: Crc::new() }
    }

    fn read_header(&mut self) -> Result<(), Halt> {
        // Making a decoder reads the header and nothing more.
        if GzDecoder::new(&mut self.input).header().is_none() {
            return Err(self.input.blame("gzip", "a member's header is not valid"));
        }
        self.inflater.reset(false);
        self.crc.reset();
        self.expecting = Expecting::Body;
        Ok(())
    }

    /// Inflates the input at hand, and waits for more only if that gives nothing.
    fn inflate(&mut self, out: &mut [u8]) -> Result<usize, Halt> {
        let (read_before, written_before) = (self.inflater.total_in(), self.inflater.total_out());
        let status = self.inflater.decompress(self.input.buffered(), out, FlushDecompress::None);
        let read = (self.inflater.total_in() - read_before) as usize;
        let written = (self.inflater.total_out() - written_before) as usize;
        self.input.consume(read);
        self.crc.update(&out[..written]);
        match status {
            Ok(Status::StreamEnd) => self.expecting = Expecting::Trailer,
            Ok(_) if read > 0 || written > 0 => {}
            Ok(_) if self.input.buffered().is_empty() => {
                if !self.input.has_more()? {
                    return Err(Halt::CutShort);
                }
            }
            _ => self.expecting = Expecting::Nothing,
        }
        Ok(written)
    }

    fn read_trailer(&mut self) -> Result<(), Halt> {
        let mut trailer = [0; 8];
        self.input.read_exact(&mut trailer).map_err(|error| self.input.blame("gzip", error))?;
        if trailer != [self.crc.sum(), self.crc.amount()].map(u32::to_le_bytes).as_flattened() {
            return Err(Halt::damaged("gzip: the checksum does not match"));
        }
        self.expecting = Expecting::Header;
        Ok(())
    }
}

impl Source for Gzip<'_> {
    fn pull(&mut self, out: &mut [u8]) -> Result<usize, Halt> {
        loop {
            match self.expecting {
                Expecting::Header if !self.input.has_more()? => return Ok(0),
                Expecting::Header => self.read_header()?,
                Expecting::Body => match self.inflate(out)? {
                    0 => {}
                    written => return Ok(written),
                },
                Expecting::Trailer => self.read_trailer()?,
                Expecting::Nothing => return Err(Halt::damaged("gzip: the data is corrupt")),
            }
        }
    }
}
