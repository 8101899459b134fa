//! Records as a pcapng of exported PDUs, which Wireshark hands to its own JSON dissector.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::net::{IpAddr, SocketAddr};
use std::ops::ControlFlow;
use std::path::Path;

use gamewire::gamewire_core::protocol::Transport;
use gamewire::{Finding, Listener, json};
use pcap_file::DataLink;
use pcap_file::pcapng::PcapNgWriter;
use pcap_file::pcapng::blocks::enhanced_packet::EnhancedPacketBlock;
use pcap_file::pcapng::blocks::interface_description::{
    InterfaceDescriptionBlock, InterfaceDescriptionOption, InterfaceTsResolution,
};

use crate::arguments::{Export, Format};
use crate::edition::EditionHint;
use crate::failure::{Failure, tell};
use crate::filter::Filter;
use crate::text::summary;

/// Wireshark takes a file with a longer packet of this link type for damaged.
const LONGEST_PACKET: usize = 256 << 10;

/// The tags in front of an exported PDU.
#[derive(Clone, Copy)]
enum Tag {
    End = 0,
    Dissector = 12,
    Ipv4Source = 20,
    Ipv4Destination = 21,
    Ipv6Source = 22,
    Ipv6Destination = 23,
    PortType = 24,
    SourcePort = 25,
    DestinationPort = 26,
    ProtocolColumn = 33,
    InfoColumn = 36,
}

struct Exporter<'a> {
    filter: Filter<'a>,
    hint: EditionHint,
    redact: bool,
    records: json::Writer,
    file: PcapNgWriter<BufWriter<Box<dyn Write>>>,
    packet: Vec<u8>,
    cut_records: u64,
    error: Option<io::Error>,
}

pub(crate) fn export(
    Export { capture, output, redact, selection }: &Export,
) -> Result<(), Failure> {
    let edition = capture.edition.for_output(Format::Json);
    let (filter, input) = (Filter::new(selection, edition, true)?, capture.open(edition, false)?);
    let file = start_file(create(output, capture.path())?)?;
    let records = json::Writer::new().redacting(*redact);
    let mut exporter = Exporter {
        filter,
        hint: EditionHint::new(&capture.edition),
        redact: *redact,
        records,
        file,
        packet: Vec::new(),
        cut_records: 0,
        error: None,
    };
    let outcome = input.read(&mut exporter, output == "-");
    exporter.hint.tell();
    if exporter.cut_records > 0 {
        tell(format_args!(
            "records cut to the 256 KiB that Wireshark allows a packet: {}",
            exporter.cut_records
        ));
    }
    exporter.error.map_or(outcome, |error| Err(error.into()))
}

fn create(path: &Path, input: Option<&Path>) -> Result<Box<dyn Write>, Failure> {
    if path == "-" {
        return Ok(Box::new(io::stdout().lock()));
    }
    let refuse = |reason: &dyn std::fmt::Display| {
        Failure::Usage(format!("cannot write {}: {reason}", path.display()))
    };
    match (input, fs::canonicalize(path)) {
        (Some(input), Ok(output)) if fs::canonicalize(input).is_ok_and(|input| input == output) => {
            Err(refuse(&"it is the capture that is being read"))
        }
        _ => Ok(Box::new(File::create(path).map_err(|error| refuse(&error))?)),
    }
}

fn start_file<W: Write>(stream: W) -> io::Result<PcapNgWriter<BufWriter<W>>> {
    let mut file = PcapNgWriter::new(BufWriter::new(stream)).map_err(io::Error::other)?;
    let mut interface = InterfaceDescriptionBlock::new(DataLink::WIRESHARK_UPPER_PDU, 0);
    interface.options.push(InterfaceDescriptionOption::IfTsResol(InterfaceTsResolution::NANO));
    file.write_pcapng_block(interface).map_err(io::Error::other)?;
    Ok(file)
}

impl Exporter<'_> {
    fn tag(&mut self, tag: Tag, value: &[u8]) {
        let padded = value.len().next_multiple_of(4);
        self.packet.extend([tag as u16, padded as u16].map(u16::to_be_bytes).as_flattened());
        self.packet.extend(value);
        self.packet.resize(self.packet.len() + padded - value.len(), 0);
    }

    fn endpoint(&mut self, endpoint: SocketAddr, [ipv4, ipv6, port]: [Tag; 3]) {
        match endpoint.ip() {
            IpAddr::V4(address) => self.tag(ipv4, &address.octets()),
            IpAddr::V6(address) => self.tag(ipv6, &address.octets()),
        }
        self.tag(port, &u32::from(endpoint.port()).to_be_bytes());
    }

    fn compose(&mut self, finding: &Finding<'_>) {
        self.packet.clear();
        self.tag(Tag::Dissector, b"json");
        if let (Some((source, destination)), Some(game)) =
            (finding.origin.and_then(|it| it.endpoints), finding.game)
        {
            let port_type: u32 = if game.transport == Transport::Tcp { 2 } else { 3 };
            self.tag(Tag::PortType, &port_type.to_be_bytes());
            self.endpoint(source, [Tag::Ipv4Source, Tag::Ipv6Source, Tag::SourcePort]);
            self.endpoint(
                destination,
                [Tag::Ipv4Destination, Tag::Ipv6Destination, Tag::DestinationPort],
            );
        }
        self.tag(Tag::ProtocolColumn, finding.game.map_or("gamewire", |game| game.name).as_bytes());
        let info = summary(finding, self.redact);
        self.tag(Tag::InfoColumn, &info.as_bytes()[..info.floor_char_boundary(1024)]);
        self.tag(Tag::End, &[]);
        self.records.write(finding, &mut self.packet);
        self.packet.pop_if(|last| *last == b'\n');
    }
}

impl Listener for Exporter<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        if self.error.is_some() || !self.filter.passes(finding) {
            return;
        }
        self.hint.watch(finding);
        self.compose(finding);
        self.cut_records += u64::from(self.packet.len() > LONGEST_PACKET);
        // pcapng counts nanoseconds in 64 bits, and a damaged capture may hold a time beyond that.
        let latest = std::time::Duration::from_nanos(u64::MAX);
        let packet = EnhancedPacketBlock {
            timestamp: finding.origin.map(|origin| origin.time.min(latest)).unwrap_or_default(),
            original_len: self.packet.len().try_into().unwrap_or(u32::MAX),
            data: self.packet[..self.packet.len().min(LONGEST_PACKET)].into(),
            ..EnhancedPacketBlock::default()
        };
        let written = self.file.write_pcapng_block(packet);
        // The writer hides the kind of I/O error, and a closed pipe is no failure. Flushing gets it
        // back.
        self.error = written.err().map(|error| {
            self.file.get_mut().flush().err().unwrap_or_else(|| io::Error::other(error))
        });
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        if self.error.is_none() {
            self.error = self.file.get_mut().flush().err();
        }
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
