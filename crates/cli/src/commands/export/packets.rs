//! Findings as the packet blocks of a pcapng.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use gamewire::gamewire_core::protocol::Transport;
use gamewire::{Finding, json};
use pcap_file::pcapng::PcapNgWriter;
use pcap_file::pcapng::blocks::enhanced_packet::EnhancedPacketBlock;

use super::destination::start;
use crate::press::Style;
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

#[derive(Clone)]
pub(super) struct Packets {
    redact: bool,
    records: json::Writer,
    packet: Vec<u8>,
    blocks: Blocks,
    /// Clones share it.
    pub(super) cut_records: Arc<AtomicU64>,
}

/// A file in memory, whose blocks are taken out as they are written. Each clone starts its own.
#[derive(Default)]
struct Blocks(Option<PcapNgWriter<Vec<u8>>>);

impl Clone for Blocks {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Packets {
    pub(super) fn new(redact: bool, by_name: bool) -> Self {
        let records = json::Writer::new().redacting(redact).naming(by_name);
        let (packet, blocks, cut_records) = Default::default();
        Self { redact, records, packet, blocks, cut_records }
    }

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

impl Style for Packets {
    fn write(&mut self, finding: &Finding<'_>, out: &mut Vec<u8>) {
        self.compose(finding);
        if self.packet.len() > LONGEST_PACKET {
            self.cut_records.fetch_add(1, Ordering::Relaxed);
        }
        // pcapng counts nanoseconds in 64 bits, and a damaged capture may hold a time beyond that.
        let latest = Duration::from_nanos(u64::MAX);
        let packet = EnhancedPacketBlock {
            timestamp: finding.origin.map(|origin| origin.time.min(latest)).unwrap_or_default(),
            original_len: self.packet.len().try_into().unwrap_or(u32::MAX),
            data: self.packet[..self.packet.len().min(LONGEST_PACKET)].into(),
            ..EnhancedPacketBlock::default()
        };
        // Writing to a `Vec` cannot fail, and the packet is within the format's bounds.
        self.blocks.0 = self.blocks.0.take().or_else(|| start(Vec::new()).ok());
        if let Some(file) = &mut self.blocks.0 {
            file.get_mut().clear();
            file.write_pcapng_block(packet).ok();
            out.extend_from_slice(file.get_mut());
        }
    }
}
