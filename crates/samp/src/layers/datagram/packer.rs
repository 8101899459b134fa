use gamewire_core::bitvec::order::Msb0;
use gamewire_core::codec::{BitWriter, Sink};
use gamewire_core::{Context, Result};

use super::{Datagram, Frame, Header};

/// An MTU of 576, which suits every client, less the IP and UDP headers.
const PACKED_BYTES: usize = 576 - 28;
const HEADER_BYTES: usize = 8;
const FRAGMENT_HEADER_BYTES: usize = 15;

/// Fills one datagram frame by frame, with no list of them.
pub(crate) struct Packer<'a> {
    writer: BitWriter<'a, Msb0>,
    is_empty: bool,
}

impl<'a> Packer<'a> {
    /// Starts the datagram in `out` with these acknowledgements.
    pub(crate) fn new(start: &Datagram, out: &'a mut Vec<u8>) -> Result<Self> {
        out.clear();
        let mut writer = BitWriter::new(out, &Context::ANY);
        start.write_acks(true, &mut writer)?;
        Ok(Self { writer, is_empty: start.acks.is_empty() })
    }

    /// Whether there is room for a frame with this header and a body of this many bytes.
    pub(crate) fn fits(&mut self, header: &Header, length: usize) -> bool {
        let header = if header.split.is_some() { FRAGMENT_HEADER_BYTES } else { HEADER_BYTES };
        self.writer.position().div_ceil(8) + header + length <= PACKED_BYTES
    }

    pub(crate) fn push(&mut self, frame: &Frame<'_>) -> Result<()> {
        self.is_empty = false;
        frame.write(false, &mut self.writer)
    }

    /// Ends the datagram, and tells whether it has anything in it.
    pub(crate) fn finish(self) -> bool {
        self.writer.finish();
        !self.is_empty
    }
}
