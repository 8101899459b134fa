//! Link layers, IP and UDP.

use gamewire_capture::{FlowInfo, Transport};

use crate::build::*;
use crate::record::*;

pub(crate) fn framings(ip: &[u8]) -> Vec<(u16, Vec<u8>)> {
    let (ether_type, ppp, family, raw) =
        if ip[0] >> 4 == 4 { (0x0800, 0x21, 2, 228) } else { (0x86dd, 0x57, 30, 229) };
    let kind = u16::to_be_bytes(ether_type);
    let pppoe = [0x11, 0, 0, 1, 0, ip.len() as u8 + 2];
    let labels = [0, 1, 0, 64, 0, 2, 1, 64];
    let pseudowire = |start: &[u8]| ethernet(0x8847, &bytes![labels, start, [2; 11], kind, ip]);
    let nflog = |order: Order, family: u8| {
        let attribute = |kind, value: &[u8]| {
            bytes![order.put::<2>(value.len() as u64 + 4), order.put::<2>(kind), value]
        };
        let hook = attribute(1, &bytes![kind, [1, 0]]);
        bytes![[family, 0, 0, 5], hook, attribute(10, b"log\0!"), [0; 3], attribute(9, ip)]
    };
    vec![
        (ETHERNET, ethernet(0x8847, &bytes![labels, ip])),
        (ETHERNET, ethernet(0x8848, &bytes![labels[4..], ip])),
        (ETHERNET, pseudowire(&[0, 0, 0, 7, 0x45])),
        (ETHERNET, pseudowire(&[0])),
        (ETHERNET, pseudowire(&[0x48])),
        (ETHERNET, pseudowire(&[0x60])),
        (9, bytes![[0xff, 3, 0, ppp], ip]),
        (9, bytes![[ppp], ip]),
        (9, bytes![[2, 0x81], labels, ip]),
        (50, bytes![[0xff, 3, 0, ppp], ip]),
        (50, bytes![[0x0f, 0], kind, ip]),
        (51, bytes![pppoe, [0, ppp], ip]),
        (204, bytes![[1, 0xff, 3, 0, ppp], ip]),
        (104, bytes![[0x8f, 0], kind, ip]),
        (239, nflog(Order::Little, if ppp == 0x21 { 2 } else { 10 })),
        (239, nflog(Order::Big, 7)),
        (0, bytes![[0x0f, 0], kind, ip]),
        (0, bytes![Order::Little.put::<4>(ether_type.into()), ip]),
        (ETHERNET, ethernet(ether_type, ip)),
        (ETHERNET, ethernet(ip.len() as u16 + 8, &bytes![[0xaa, 0xaa, 3, 0, 0, 0], kind, ip])),
        (ETHERNET, ethernet(0x8100, &bytes![[0, 10], kind, ip])),
        (ETHERNET, ethernet(0x88a8, &bytes![[0, 9, 0x81, 0, 0, 10], kind, ip])),
        (ETHERNET, ethernet(0x9100, &bytes![[0, 9, 0x88, 0x64], pppoe, [0, ppp], ip])),
        (ETHERNET, ethernet(0x8864, &bytes![pppoe, [ppp], ip])),
        (113, bytes![[0; 14], kind, ip]),
        (113, bytes![[0; 14], [0x81, 0, 0, 10], kind, ip]),
        (276, bytes![kind, [0; 18], ip]),
        (0, bytes![[family, 0, 0, 0], ip]),
        (0, bytes![[0, 0, 0, family], ip]),
        (108, bytes![[0, 0, 0, family], ip]),
        (RAW, ip.to_vec()),
        (12, ip.to_vec()),
        (14, ip.to_vec()),
        (raw, ip.to_vec()),
    ]
}

#[test]
fn every_link_carries_each_protocol_with_or_without_padding() {
    for ip in [udp(b"hi"), udp6(b"hi"), client(ACK, 1, 1, b"hi")] {
        for (link, frame) in framings(&ip) {
            for frame in [bytes![frame, [0xaa; 9]], frame] {
                assert_eq!(Pcap::new(link).and([frame]).events(), ["> hi", END], "link {link}");
            }
        }
    }
}

#[test]
fn a_flow_is_both_directions_of_one_transport() {
    let packets =
        [udp_between([2, 1], b"a"), udp(b""), udp6(b"c"), client(ACK, 1, 1, b"d"), udp(b"e")];
    let record = Pcap::of(packets).record();
    assert_eq!(record.events, ["> a", "< ", "> c", "> d", "< e", END, END, END]);
    let flows = [
        (Transport::Udp, ["10.0.0.2:1002", "10.0.0.1:1001"]),
        (Transport::Udp, ["[2001:db8::1]:1001", "[2001:db8::2]:1002"]),
        (Transport::Tcp, ["10.0.0.1:1001", "10.0.0.2:1002"]),
    ];
    let flows =
        flows.map(|(kind, ends)| FlowInfo::new(kind, ends.map(|e| e.parse().unwrap()), false));
    assert_eq!(record.flows, flows);
}

#[test]
fn a_length_of_zero_means_the_rest_of_the_frame() {
    for (mut ip, at) in [(client(ACK, 1, 1, b"hi"), 2), (udp6(b"hi"), 4), (udp(b"hi"), 24)] {
        ip[at..at + 2].fill(0);
        assert_eq!(Pcap::of([ip]).events(), ["> hi", END]);
    }
}

#[test]
fn options_and_extension_headers_are_skipped() {
    let body = udp_header([1, 2], b"hi");
    let mut with_options = ipv4([1, 2], 0, 0, UDP, &bytes![[1; 4], body]);
    with_options[0] = 0x46;
    let hop_by_hop = bytes![[43, 0], [0; 6]];
    let routing = bytes![[44, 1], [0; 14]];
    let atomic_fragment = bytes![[51], [0; 7]];
    let authentication = bytes![[60, 2], [0; 14]];
    let destination = bytes![[UDP, 0], [0; 6]];
    let chain = bytes![hop_by_hop, routing, atomic_fragment, authentication, destination, body];
    assert_eq!(Pcap::of([with_options, ipv6(0, &chain)]).events(), ["> hi", "> hi", END, END]);
}

#[test]
fn other_protocols_only_take_a_frame_number() {
    let icmp = [0, 0x2000].map(|place| ethernet(0x0800, &ipv4([1, 2], 0, place, 1, &[8; 8])));
    let others = [ethernet(0x0806, &[0; 28]), ethernet(0x86dd, &ipv6(58, &[0; 8]))];
    let pcap = Pcap::new(ETHERNET).and(icmp).and(others).and([ethernet(0x0800, &udp(b"hi"))]);
    assert_eq!(pcap.events(), ["> hi", END]);
    assert_eq!(pcap.record().stamps[0].frame, 5);
}

#[test]
fn a_cut_datagram_is_a_loss_with_its_cause() {
    let packet = udp(b"abcde");
    let record = Pcap::of([packet[..32].to_vec()]).snapped(&packet, 30).record();
    assert_eq!(record.events, [">abcd! 1 ShortPacket", ">ab! 3 SnapLength", END]);
    let messages = [
        "the packet is 1 byte shorter than its headers say",
        "3 bytes were cut off by the capture's snap length",
    ];
    assert_eq!(record.messages, messages);
    // Cut padding is no loss.
    assert_eq!(Pcap::of([]).snapped(&bytes![packet, [0; 9]], 34).events(), ["> abcde", END]);
}

#[test]
fn cut_headers_are_reported_once() {
    for ip in [udp(b""), udp6(b""), client(SYN, 0, 0, b"")] {
        for (link, frame) in framings(&ip) {
            for kept in 0..frame.len() {
                let record = Pcap::new(link).snapped(&frame, kept).snapped(&frame, kept).record();
                assert_eq!(record.events, ["warning 1"]);
                assert!(record.messages[0].contains("snap length"), "{:?}", record.messages);
            }
        }
    }
}

#[test]
fn a_malformed_header_is_named() {
    let segment = || client(ACK, 1, 1, b"");
    let cases = [
        (udp(b""), 0, 0x55, "IP"),
        (udp(b""), 0, 0x44, "IPv4"),
        (udp(b""), 3, 19, "IPv4"),
        (udp(b""), 25, 7, "UDP"),
        (segment(), 32, 0x40, "TCP"),
        (segment(), 32, 0x60, "TCP"),
        (udp6(b""), 6, 60, "IP extension"),
    ];
    for (mut packet, at, byte, layer) in cases {
        packet[at] = byte;
        let record = Pcap::of([packet, udp(b"next")]).record();
        assert_eq!(record.events, ["warning 1", "> next", END]);
        assert_eq!(
            record.messages,
            [format!("a packet with a malformed {layer} header is skipped")]
        );
    }
}

#[test]
fn a_frame_that_gives_nothing_is_named() {
    let wifi = bytes![[0x88, 1], [0; 24], [0xaa, 0xaa, 3, 0, 0, 0, 8, 0], udp(b"hi")];
    let frames = [
        (ethernet(0x0806, &[0; 28]), "ARP"),
        (ethernet(0x1234, &[0; 28]), "Ethernet type 0x1234"),
        (ethernet(3, &[0x42, 0x42, 3]), "not IP"),
        (ethernet(0x0800, &ipv4([1, 2], 1, 0, 50, &[0; 4])), "ESP (IP protocol 50)"),
        (udp(b"hi"), "raw IP labelled as Ethernet"),
        (udp6(b"hi"), "raw IP labelled as Ethernet"),
        (wifi, "Wi-Fi labelled as Ethernet"),
    ];
    let record = Pcap::new(ETHERNET).and(frames.iter().map(|it| it.0.clone())).record();
    assert_eq!(record.skipped, frames.map(|it| it.1));
    assert_eq!(record.events, ["warning 5"]);
}
