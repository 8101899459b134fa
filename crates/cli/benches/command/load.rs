//! Large captures, made by giving a small one's client many addresses.

use std::fs::File;
use std::io::BufWriter;
use std::net::Ipv4Addr;
use std::path::Path;

use etherparse::{Ethernet2Header, Ipv4Header};
use pcap_file::pcap::{PcapPacket, PcapReader, PcapWriter};

use crate::Result;

/// The start of the range that carriers have for their customers.
const FIRST_CLIENT: Ipv4Addr = Ipv4Addr::new(100, 64, 0, 1);

/// Writes each packet of a pcap of Ethernet and IPv4 once for each client, so that all are connected
/// at once.
pub(crate) fn write(sample: &Path, server_port: u16, clients: u32, out: &Path) -> Result<()> {
    let mut reader = PcapReader::new(File::open(sample)?)?;
    let mut writer = PcapWriter::with_header(BufWriter::new(File::create(out)?), reader.header())?;
    while let Some(packet) = reader.next_packet().transpose()? {
        let (link, network) = packet.data().split_at(Ethernet2Header::LEN);
        let (mut ip, transport) = Ipv4Header::from_slice(network)?;
        // UDP and TCP both start with the source's port.
        let is_from_server = transport.starts_with(&server_port.to_be_bytes());
        for client in (FIRST_CLIENT.to_bits()..).take(clients as usize) {
            *if is_from_server { &mut ip.destination } else { &mut ip.source } =
                client.to_be_bytes();
            ip.header_checksum = ip.calc_header_checksum();
            let data = [link, &ip.to_bytes(), transport].concat();
            writer.write_packet(&PcapPacket::new(packet.timestamp(), data.len() as u32, data)?)?;
        }
    }
    Ok(())
}
