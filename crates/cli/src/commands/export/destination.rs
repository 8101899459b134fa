//! The file that an export goes to.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pcap_file::DataLink;
use pcap_file::pcapng::blocks::interface_description::{
    InterfaceDescriptionBlock, InterfaceDescriptionOption, InterfaceTsResolution,
};
use pcap_file::pcapng::{Block, PcapNgReader, PcapNgWriter};

use crate::failure::Failure;
use crate::overwriting::{Product, refusal};
use crate::press::Sink;

const EXPORT: Product = Product { name: "export", is_at: is_export };

pub(super) struct Destination {
    path: PathBuf,
    /// A file is not touched until the input has proved to be a capture.
    stream: Option<Box<dyn Write + Send>>,
}

impl Destination {
    /// Refuses a `path` that is an input, or that holds anything but an earlier export and is not
    /// `forced`. An input of `None` is standard input.
    pub(super) fn check(
        path: &Path,
        inputs: &[Option<&Path>],
        forced: bool,
    ) -> Result<Self, Failure> {
        let mut destination = Self { path: path.to_owned(), stream: None };
        if path == "-" || path.metadata().is_ok_and(|it| !it.is_file()) {
            // Whoever reads a pipe waits for the header.
            destination.put(&[])?;
        } else {
            EXPORT.check(path, inputs, forced)?;
        }
        Ok(destination)
    }

    /// Ends an export that went well, which gives a file even if it has no record.
    pub(super) fn finish(mut self) -> Result<(), Failure> {
        self.put(&[])
    }

    fn open(&self) -> Result<Box<dyn Write + Send>, Failure> {
        let mut stream: Box<dyn Write + Send> = if self.path == Path::new("-") {
            Box::new(io::stdout())
        } else {
            Box::new(File::create(&self.path).map_err(|error| refusal(&self.path, error))?)
        };
        stream.write_all(&start(Vec::new())?.into_inner())?;
        Ok(stream)
    }
}

impl Sink for Destination {
    fn put(&mut self, blocks: &[u8]) -> Result<(), Failure> {
        let stream = self.stream.take().map_or_else(|| self.open(), Ok)?;
        let stream = self.stream.insert(stream);
        Ok(stream.write_all(blocks).and_then(|()| stream.flush())?)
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

/// A file in memory that has all which comes before the packets.
pub(super) fn start(memory: Vec<u8>) -> io::Result<PcapNgWriter<Vec<u8>>> {
    let mut file = PcapNgWriter::new(memory).map_err(io::Error::other)?;
    let mut interface = InterfaceDescriptionBlock::new(DataLink::WIRESHARK_UPPER_PDU, 0);
    interface.options.push(InterfaceDescriptionOption::IfTsResol(InterfaceTsResolution::NANO));
    file.write_pcapng_block(interface).map_err(io::Error::other)?;
    Ok(file)
}
