//! Records as a pcapng of exported PDUs, which Wireshark hands to its own JSON dissector.

mod destination;

use std::net::{IpAddr, SocketAddr};
use std::ops::ControlFlow;

use gamewire::gamewire_core::protocol::Transport;
use gamewire::{Finding, Listener, json};
use pcap_file::pcapng::blocks::enhanced_packet::EnhancedPacketBlock;

use self::destination::Destination;
use crate::arguments::{Export, Format};
use crate::edition::EditionHint;
use crate::failure::{Failure, tell};
use crate::privacy::Privacy;
use crate::selection::Selector;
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
    selector: Selector<'a>,
    hint: EditionHint,
    privacy: Privacy,
    packets: Packets<'a>,
}

struct Packets<'a> {
    redact: bool,
    records: json::Writer,
    destination: Destination<'a>,
    packet: Vec<u8>,
    cut_records: u64,
    failure: Option<Failure>,
}

pub(crate) fn export(
    Export { paths, capture, force, redact, anonymise, names, selection }: &Export,
) -> Result<(), Failure> {
    let (output, paths) =
        paths.split_last().ok_or_else(|| Failure::Usage("name the file to write".to_owned()))?;
    let catalog = capture.edition.catalog(Format::Json);
    let (selector, input) =
        (Selector::new(selection, &catalog, true)?, capture.open(paths, catalog.edition, false)?);
    let destination = Destination::check(output, &input.paths, *force)?;
    let records = json::Writer::new().redacting(*redact).naming(*names);
    let packets = Packets {
        redact: *redact,
        records,
        destination,
        packet: Vec::new(),
        cut_records: 0,
        failure: None,
    };
    let (hint, privacy) = (EditionHint::new(&capture.edition), Privacy::new(*anonymise));
    privacy.screen_errors();
    let mut exporter = Exporter { selector, hint, privacy, packets };
    let (_, outcome) = input.read(&mut exporter, output == "-");
    let Exporter { selector, hint, privacy, packets } = exporter;
    privacy.tell();
    hint.tell();
    selector.tell();
    if packets.cut_records > 0 {
        tell(format_args!(
            "records cut to the 256 KiB that Wireshark allows a packet: {}",
            packets.cut_records
        ));
    }
    packets.failure.map_or(outcome, Err)?;
    packets.destination.finish()
}

impl Packets<'_> {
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

    fn write(&mut self, finding: &Finding<'_>) {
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
        self.failure = self.destination.write(packet).err();
    }

    fn flush(&mut self) -> ControlFlow<()> {
        if self.failure.is_none() {
            self.failure = self.destination.flush().err();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl Listener for Exporter<'_> {
    fn finding(&mut self, finding: &Finding<'_>) {
        if self.packets.failure.is_none() && self.selector.takes(finding) {
            self.hint.watch(finding);
            self.privacy.show(finding, |finding| self.packets.write(finding));
        } else {
            self.privacy.pass_over(finding);
        }
    }

    fn before_read(&mut self) -> ControlFlow<()> {
        self.packets.flush()
    }
}
