//! Packets that were captured twice.

use std::time::Duration;

use gamewire_capture::limits::DUPLICATE_WINDOW;

use crate::build::Order::Little;
use crate::build::*;
use crate::record::*;

#[test]
fn a_copy_is_dropped_within_the_window_only() {
    let udp = |data| ipv4([1, 2], 7, 0, UDP, &udp_header([1, 2], data));
    let mut routed = udp(b"a");
    routed[8] -= 1;
    let pcap = Pcap::of([udp(b"a"), udp(b"b")]).wait(DUPLICATE_WINDOW).and([routed]);
    assert_eq!(pcap.events(), ["> a", "> b", END]);
    let pcap = pcap.wait(Duration::from_micros(1)).and([udp(b"a"), udp(b"a")]);
    assert_eq!(pcap.events(), ["> a", "> b", "> a", END]);
}

#[test]
fn an_id_of_zero_is_no_id() {
    let mut routed = udp(b"a");
    routed[8] -= 1;
    let first = || Pcap::of([udp(b"a")]).wait(DUPLICATE_WINDOW / 2);
    assert_eq!(first().and([udp(b"a")]).events(), ["> a", "> a", END]);
    assert_eq!(first().and([routed]).events(), ["> a", END]);
}

#[test]
fn another_id_or_host_is_no_copy() {
    let body = udp_header([1, 2], b"a");
    let packets = [([1, 2], 1), ([1, 2], 2), ([3, 2], 1)];
    let pcap = Pcap::of(packets.map(|(hosts, id)| ipv4(hosts, id, 0, UDP, &body)));
    assert_eq!(pcap.events(), ["> a", "> a", "> a", END, END]);
}

#[test]
fn copies_may_come_in_a_batch() {
    let batch = || (0..500).map(|number: u32| udp(&number.to_be_bytes()));
    assert_eq!(Pcap::of(batch().chain(batch())).record().stamps.len(), 500);
}

#[test]
fn ipv6_is_a_copy_unless_it_passes_the_same_place_again() {
    let frames = |link, frame: &[u8], sightings: &[(u64, u64)]| -> Vec<u64> {
        let mut file = bytes![Little.section(), Little.interface(link, 0, &[]).repeat(2)];
        file.extend(sightings.iter().flat_map(|&(id, micros)| Little.packet(id, micros, frame)));
        record(&file).stamps.iter().map(|at| at.frame).collect()
    };
    assert_eq!(frames(RAW, &udp6(b"a"), &[(0, 10), (1, 20), (0, 30), (1, 40)]), [1, 3]);
    assert_eq!(frames(RAW, &udp6(b"a"), &[(0, 10), (0, 10)]), [1]);
    let cooked = bytes![[0; 14], [0x86, 0xdd], udp6(b"a")];
    assert_eq!(frames(113, &cooked, &[(0, 10), (0, 20)]), [1]);

    let cooked_v2 = |index| bytes![[0x86, 0xdd, 0, 0, 0, 0, 0, index], [0; 12], udp6(b"a")];
    let pcap = Pcap::new(276).and([cooked_v2(1)]).wait(DUPLICATE_WINDOW / 2).and([cooked_v2(2)]);
    assert_eq!(pcap.events(), ["> a", END]);
}

#[test]
fn packets_without_a_time_are_never_copies() {
    let packet = Little.block(3, &bytes![Little.words(&[29]), udp(b"a")]);
    let file = bytes![Little.section(), Little.interface(RAW, 0, &[]), packet, packet];
    assert_eq!(record(&file).events, ["> a", "> a", END]);
}

#[test]
fn a_whole_connection_may_be_copied() {
    let connection = [
        client(SYN, 99, 0, b""),
        server(SYN | ACK, 499, 100, b""),
        client(ACK | FIN, 100, 500, b"a"),
        server(ACK | FIN, 500, 102, b"b"),
    ];
    let doubled = Pcap::of(connection.iter().flat_map(|packet| [packet.clone(), packet.clone()]));
    assert_eq!(doubled.and(connection).events(), ["> a", "< b", "Finished"]);
}
