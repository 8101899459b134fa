//! The file that an export goes to.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use pcap_file::DataLink;
use pcap_file::pcapng::blocks::enhanced_packet::EnhancedPacketBlock;
use pcap_file::pcapng::blocks::interface_description::{
    InterfaceDescriptionBlock, InterfaceDescriptionOption, InterfaceTsResolution,
};
use pcap_file::pcapng::{Block, PcapNgReader, PcapNgWriter};

use crate::failure::Failure;
use crate::overwriting::{Product, refusal};

const EXPORT: Product = Product { name: "export", is_at: is_export };

type Writer = PcapNgWriter<BufWriter<Box<dyn Write>>>;

pub(super) struct Destination<'a> {
    path: &'a Path,
    /// A file is not touched until the input has proved to be a capture.
    writer: Option<Writer>,
}

impl<'a> Destination<'a> {
    /// Refuses a `path` that is an input, or that holds anything but an earlier export and is not
    /// `forced`. An input of `None` is standard input.
    pub(super) fn check(
        path: &'a Path,
        inputs: &[Option<&Path>],
        forced: bool,
    ) -> Result<Self, Failure> {
        let mut destination = Self { path, writer: None };
        if path == "-" || path.metadata().is_ok_and(|it| !it.is_file()) {
            // Whoever reads a pipe waits for the header.
            destination.writer()?;
        } else {
            EXPORT.check(path, inputs, forced)?;
        }
        Ok(destination)
    }

    pub(super) fn write(&mut self, packet: EnhancedPacketBlock<'_>) -> Result<(), Failure> {
        let Err(error) = self.writer()?.write_pcapng_block(packet) else { return Ok(()) };
        // The writer hides the kind of I/O error, and a closed pipe is no failure. Flushing gets it
        // back.
        self.flush()?;
        Err(io::Error::other(error).into())
    }

    pub(super) fn flush(&mut self) -> Result<(), Failure> {
        Ok(self.writer.as_mut().map_or(Ok(()), |writer| writer.get_mut().flush())?)
    }

    /// Ends an export that went well, which gives a file even if it has no record.
    pub(super) fn finish(mut self) -> Result<(), Failure> {
        self.writer()?;
        self.flush()
    }

    fn writer(&mut self) -> Result<&mut Writer, Failure> {
        let writer = match self.writer.take() {
            Some(writer) => writer,
            None if self.path == "-" => start(Box::new(io::stdout().lock()))?,
            None => start(Box::new(
                File::create(self.path).map_err(|error| refusal(self.path, error))?,
            ))?,
        };
        Ok(self.writer.insert(writer))
    }
}

/// Whether a file starts as an export does. No capture has that link type.
fn is_export(path: &Path) -> bool {
    let Some(mut file) = File::open(path).ok().and_then(|it| PcapNgReader::new(it).ok()) else {
        return false;
    };
    matches!(
        file.next_block(),
        Some(Ok((Block::InterfaceDescription(interface), _))) if interface.linktype == DataLink::WIRESHARK_UPPER_PDU
    )
}

fn start(stream: Box<dyn Write>) -> io::Result<Writer> {
    let mut file = PcapNgWriter::new(BufWriter::new(stream)).map_err(io::Error::other)?;
    let mut interface = InterfaceDescriptionBlock::new(DataLink::WIRESHARK_UPPER_PDU, 0);
    interface.options.push(InterfaceDescriptionOption::IfTsResol(InterfaceTsResolution::NANO));
    file.write_pcapng_block(interface).map_err(io::Error::other)?;
    Ok(file)
}
