//! Tunnels.

use gamewire_capture::limits::{DUPLICATE_WINDOW, TUNNEL_DEPTH};

use crate::build::*;
use crate::fragments::piece;
use crate::record::*;

const GRE: u8 = 47;
const VXLAN: [u8; 8] = [8, 0, 0, 0, 0, 0, 1, 0];

fn outer(protocol: u8, body: &[u8]) -> Vec<u8> {
    ipv4([8, 9], 0, 0, protocol, body)
}

fn gre(flags: u16, ether_type: u16, rest: &[u8]) -> Vec<u8> {
    outer(GRE, &bytes![flags.to_be_bytes(), ether_type.to_be_bytes(), rest])
}

fn to_port(port: u32, data: &[u8]) -> Vec<u8> {
    outer(UDP, &udp_header([8, port - 1000], data))
}

/// An IP packet in each kind of tunnel.
pub(crate) fn tunnels(ip: &[u8]) -> Vec<Vec<u8>> {
    let (ether_type, ppp, protocol) =
        if ip[0] >> 4 == 4 { (0x0800, 0x21, 4) } else { (0x86dd, 0x57, 41) };
    let frame = ethernet(ether_type, ip);
    vec![
        outer(protocol, ip),
        ipv6(protocol, ip),
        gre(0, ether_type, ip),
        gre(0x2000, ether_type, &bytes![[7; 4], ip]),
        gre(0xb000, ether_type, &bytes![[7; 12], ip]),
        gre(0, 0x6558, &frame),
        gre(0, 0x8847, &bytes![[0, 1, 1, 64], ip]),
        gre(0, 0x88be, &frame),
        gre(0x1000, 0x88be, &bytes![[7; 4], [0x10; 8], frame]),
        gre(0x1000, 0x22eb, &bytes![[7; 4], [0x20; 10], [0, 0], frame]),
        gre(0, 0x22eb, &bytes![[0x20; 10], [8, 1], [7; 8], ip]),
        gre(0x3001, 0x880b, &bytes![[7; 8], [0xff, 3, 0, ppp], ip]),
        gre(0x3081, 0x880b, &bytes![[7; 12], [ppp], ip]),
        to_port(4789, &bytes![VXLAN, frame]),
        to_port(8472, &bytes![[0x88, 0, 7, 7, 0, 0, 1, 0], frame]),
        to_port(37008, &bytes![[1, 0, 0, 1, 1], frame]),
        to_port(37008, &bytes![[1, 0, 0, 1], [0, 10, 2, 1, 1, 1], frame]),
    ]
}

#[test]
fn every_tunnel_carries_each_protocol_and_each_tunnel() {
    for ip in [udp(b"hi"), udp6(b"hi"), client(ACK, 1, 1, b"hi")] {
        let plain = Pcap::of([ip.clone()]).record();
        let nested = tunnels(&ip).into_iter().flat_map(|packet| tunnels(&packet));
        for packet in nested.chain(tunnels(&ip)) {
            let record = Pcap::of([packet.clone()]).record();
            assert_eq!(record.events, ["> hi", END], "{packet:02x?}");
            assert_eq!(record.flows, plain.flows);
        }
    }
}

#[test]
fn nesting_stops_at_the_limit_with_one_warning() {
    let nested = |depth| (0..depth).fold(udp(b"hi"), |it, _| ipv4([8, 9], depth as u16, 0, 4, &it));
    let record = Pcap::of([TUNNEL_DEPTH + 1, 100, TUNNEL_DEPTH].map(nested)).record();
    assert_eq!(record.events, ["warning 1", "> hi", END]);
    assert!(record.messages[0].contains("the limit of 8 nested tunnels"));
    assert_eq!(record.skipped, ["tunnels nested too deep"; 2]);
}

#[test]
fn fragments_join_outside_and_inside() {
    let whole = Pcap::of([piece(7, 0..28)]).events();
    let halves = |packet: &[u8], id| {
        let (protocol, body) = (packet[9], &packet[20..]);
        [
            ipv4([8, 9], id, 2, protocol, &body[16..]),
            ipv4([8, 9], id, 0x2000, protocol, &body[..16]),
        ]
    };
    for (head, tail) in tunnels(&piece(7, 0..8)).into_iter().zip(tunnels(&piece(7, 8..28))) {
        if head[0] >> 4 == 4 {
            assert_eq!(Pcap::of(halves(&head, 1)).and(halves(&tail, 2)).events(), whole);
        }
        assert_eq!(Pcap::of([tail, head]).events(), whole);
    }
}

#[test]
fn the_snap_length_cuts_the_inner_packet() {
    for packet in tunnels(&udp(b"abcde")) {
        let events = Pcap::of([]).snapped(&packet, packet.len() - 3).events();
        assert_eq!(events, [">ab! 3 SnapLength", END]);
    }
}

#[test]
fn other_datagrams_to_a_tunnels_port_stay_datagrams() {
    let cases = [
        (4789, b"a datagram that is long enough for a frame".to_vec()),
        (8472, bytes![VXLAN, b"short"]),
        (4790, bytes![VXLAN, ethernet(0x0800, &udp(b"hi"))]),
        (37008, bytes![[1, 0, 0, 1, 1], b"not an Ethernet frame"]),
        (37008, vec![1, 0, 0, 1, 10, 200, 1]),
        (37008, vec![]),
    ];
    for (port, data) in cases {
        let expected = format!("> {}", String::from_utf8_lossy(&data));
        assert_eq!(Pcap::of([to_port(port, &data)]).events(), [&expected, END]);
    }
}

#[test]
fn what_is_not_read_in_a_tunnel_is_counted() {
    let arp = ethernet(0x0806, &[0; 28]);
    let packets = [
        (to_port(4789, &bytes![VXLAN, arp]), "ARP"),
        (to_port(37008, &bytes![[1, 0, 0, 1, 1], arp]), "ARP"),
        (to_port(37008, &bytes![[1, 0, 0, 18, 1], [8; 24]]), "Wi-Fi in TZSP"),
        (outer(4, &ipv4([1, 2], 1, 0, 1, &[8; 8])), "ICMP (IP protocol 1)"),
        (gre(0, 0, &[]), "not IP"),
        (gre(0, 0x883e, &[0; 4]), "Ethernet type 0x883e"),
        (gre(0, 0x8847, &[0, 1, 1, 64, 0x10]), "MPLS that holds neither IP nor Ethernet"),
        (gre(0x4000, 0x0800, &[0; 8]), "GRE (IP protocol 47)"),
        (gre(0x2081, 0x880b, &[0; 8]), "not IP"),
        (gre(0x3001, 0x880b, &bytes![[0; 8], [0xfd, 9]]), "compressed or enciphered PPP"),
        (gre(0xb000, 0x0800, &[0; 8]), "a malformed or cut header"),
    ];
    let record = Pcap::of(packets.iter().map(|it| it.0.clone())).record();
    assert_eq!(record.skipped, packets.map(|it| it.1));
    assert_eq!(record.messages, ["a packet with a malformed GRE header is skipped"]);
}

#[test]
fn a_packet_seen_in_and_out_of_a_tunnel_is_a_copy_and_a_resend_is_not() {
    let numbered = |sequence| gre(0x1000, 0x0800, &bytes![[0, 0, 0, sequence], udp(b"a")]);
    let first = || Pcap::of([numbered(1)]).wait(DUPLICATE_WINDOW / 2);
    assert_eq!(first().and([udp(b"a")]).events(), ["> a", END]);
    assert_eq!(first().and([numbered(2)]).events(), ["> a", "> a", END]);
}
