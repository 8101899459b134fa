//! An input as a run of parts, each plain or compressed in its own way, as `cat` joins them.

use std::io::{self, BufRead, Read};

use super::gzip::Gzip;
use super::lz4::Lz4;
use super::stored::Stored;
use super::zstd::Zstd;
use crate::error::Halt;
use crate::magic::Magic;

/// The decompressor of one gzip member, or of one frame.
pub(super) trait Decompressor<'a> {
    /// Fills some of `out`, which is not empty. Returns 0 at the part's sound end.
    fn pull(&mut self, input: &mut Stored<'a>, out: &mut [u8]) -> Result<usize, Halt>;
}

pub(super) struct Parts<'a> {
    input: Stored<'a>,
    current: Part<'a>,
}

enum Part<'a> {
    /// Only the capture's own records show where this ends.
    Plain,
    Compressed(Box<dyn Decompressor<'a> + 'a>),
    Between,
}

impl<'a> Parts<'a> {
    pub(super) fn new(reader: impl Read + 'a) -> Self {
        Self { input: Stored::new(reader), current: Part::Plain }
    }

    pub(super) fn is_plain(&self) -> bool {
        matches!(self.current, Part::Plain)
    }

    /// Ends a plain part before the last bytes that were pulled, which start the `next`.
    pub(super) fn end_plain(&mut self, next: &[u8]) {
        self.input.put_back(next);
        self.current = Part::Between;
    }

    /// Fills some of `out`, which is not empty. Returns 0 at a clean end.
    pub(super) fn pull(&mut self, out: &mut [u8]) -> Result<usize, Halt> {
        loop {
            let next = match &mut self.current {
                Part::Plain => return self.input.pull(out),
                Part::Compressed(part) => match part.pull(&mut self.input, out) {
                    Ok(0) => Ok(Part::Between),
                    Ok(count) => return Ok(count),
                    Err(halt) => Err(halt),
                },
                Part::Between => self.next_part(),
            };
            // No decompressor is asked again after a fault.
            self.current = next.inspect_err(|_| *self = Self::new(io::empty()))?;
        }
    }

    fn next_part(&mut self) -> Result<Part<'a>, Halt> {
        let input = &mut self.input;
        // Tapes and some archivers pad a file with zeros to a whole block.
        while input.has(1)? && input.buffered().starts_with(&[0]) {
            input.consume(input.buffered().iter().take_while(|&&byte| byte == 0).count());
        }
        let has_magic = input.has(Magic::BYTES)?;
        Ok(match Magic::of(input.buffered()) {
            Some(Magic::Pcap(_) | Magic::Pcapng) => Part::Plain,
            Some(Magic::Gzip) => Part::Compressed(Box::new(Gzip::start(input)?)),
            Some(Magic::Zstd) => Part::Compressed(Box::new(Zstd::start(input)?)),
            Some(Magic::Lz4) => Part::Compressed(Box::new(Lz4::new())),
            Some(Magic::Skippable) => {
                skip_frame(input).map_err(|error| input.blame("a skippable frame", error))?;
                Part::Between
            }
            None if input.buffered().is_empty() => Part::Plain,
            None if !has_magic => return Err(Halt::CutShort),
            None => return Err(Halt::damaged("unknown bytes follow the compressed data")),
        })
    }
}

fn skip_frame(input: &mut impl Read) -> io::Result<()> {
    let mut header = [0; 8];
    input.read_exact(&mut header)?;
    let [_, _, _, _, length @ ..] = header;
    let mut content = input.take(u32::from_le_bytes(length).into());
    io::copy(&mut content, &mut io::sink())?;
    if content.limit() == 0 { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}
