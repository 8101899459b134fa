//! TCP, case by case. The client's data starts at 100 and the server's at 500.

use std::time::Duration;

use gamewire_capture::limits::{REORDER_WINDOW, SWEEP_INTERVAL};
use gamewire_capture::read;

use crate::build::*;
use crate::record::*;

pub(crate) fn connected() -> Pcap {
    Pcap::of([client(SYN, 99, 0, b""), server(SYN | ACK, 499, 100, b""), up(100, b"")])
}

pub(crate) fn up(sequence: u32, data: &[u8]) -> Vec<u8> {
    client(ACK, sequence, 500, data)
}

fn ack(number: u32) -> Vec<u8> {
    server(ACK, 500, number, b"")
}

const TICK: Duration = Duration::from_micros(1);

#[test]
fn the_first_side_is_the_caller_however_the_handshake_was_captured() {
    let [syn, syn_ack] = [client(SYN, 99, 0, b""), server(SYN | ACK, 499, 100, b"")];
    let simultaneous = server(SYN, 499, 0, b"");
    let handshakes: [&[&Vec<u8>]; 5] = [
        &[&syn, &syn, &syn_ack, &syn_ack],
        &[&syn_ack, &syn],
        &[&syn_ack],
        &[&syn],
        &[&syn, &simultaneous, &syn_ack],
    ];
    for handshake in handshakes {
        let replies = [server(ACK, 501, 102, b"d"), server(ACK, 500, 102, b"c")];
        let pcap = Pcap::of(handshake.iter().copied().cloned());
        let record = pcap.and([up(101, b"b"), up(100, b"a")]).and(replies).record();
        assert_eq!(record.events, ["> a", "> b", "< c", "< d", END]);
        assert!(record.flows[0].from_start);
        assert_eq!(record.flows[0].endpoints[0].port(), 1001);
    }
}

#[test]
fn a_syn_may_carry_data() {
    assert_eq!(Pcap::of([client(SYN, 99, 0, b"a"), up(101, b"b")]).events(), ["> a", "> b", END]);
}

#[test]
fn without_a_syn_a_stream_starts_at_its_first_data() {
    let keep_alive = server(ACK, 499, 102, b"?");
    let packets =
        [ack(90), up(100, b"ab"), keep_alive, server(ACK, 500, 102, b"c"), up(97, b"xyzabd")];
    let record = Pcap::of(packets).record();
    assert_eq!(record.events, ["> ab", "< c", "warning 5", "> d", END]);
    assert!(record.messages[0].ends_with("before the start of its stream; bytes skipped: 3"));
    assert!(!record.flows[0].from_start);
}

#[test]
fn held_bytes_take_the_stamp_of_the_packet_that_frees_them() {
    let record = connected().and([up(101, b"b"), up(100, b"a")]).record();
    assert_eq!(record.stamps.iter().map(|at| at.frame).collect::<Vec<_>>(), [5, 5]);
}

#[test]
fn keep_alive_bytes_are_never_data() {
    let pcap = connected().and([up(99, b"?"), up(100, b"ab"), up(101, b"?"), up(101, b"")]);
    assert_eq!(pcap.events(), ["> ab", END]);
    let behind_a_hole = pcap.clone().and([ack(105), up(104, b"?"), up(105, b"f")]);
    assert_eq!(behind_a_hole.events(), ["> ab", ">! 3 NotCaptured", "> f", END]);
    assert_eq!(behind_a_hole.and([up(102, b"cde")]).events(), ["> ab", "> cde", "> f", END]);
    let after_fin = pcap.and([client(ACK | FIN, 102, 500, b""), up(102, b"?")]);
    assert_eq!(after_fin.events(), ["> ab", END]);
}

#[test]
fn an_acknowledged_hole_is_a_gap_once_reordering_cannot_explain_it() {
    let pcap = connected().and([up(103, b"d"), up(105, b"fg"), ack(107)]).wait(REORDER_WINDOW);
    let reply = || server(ACK, 500, 107, b"ok");
    let reordered = pcap.clone().and([reply(), up(100, b"abcde")]);
    assert_eq!(reordered.events(), ["< ok", "> abcde", "> fg", END]);

    let record = pcap.clone().wait(TICK).and([reply(), up(100, b"abcde")]).record();
    let gaps = [">! 3 NotCaptured", "> d", ">! 1 NotCaptured", "> fg"];
    assert_eq!(record.events, [&gaps[..], &["< ok", END]].concat());
    assert_eq!(record.messages[0], "3 bytes of the stream were not captured");

    let silent = pcap.wait(SWEEP_INTERVAL).and([udp(b"other")]);
    assert_eq!(silent.events(), [&gaps[..], &["> other", END, END]].concat());
}

#[test]
fn an_unacknowledged_hole_waits_for_its_retransmission() {
    let pcap = connected().and([up(101, b"b"), ack(100)]).wait(SWEEP_INTERVAL * 2).and([ack(100)]);
    assert_eq!(pcap.clone().and([up(100, b"a")]).events(), ["> a", "> b", END]);
    assert_eq!(pcap.events(), [">! 1 NotCaptured", "> b", END]);
    let (record, result) = try_record(&pcap.bytes[..pcap.bytes.len() - 1]);
    assert!(result.is_err());
    assert_eq!(record.events, pcap.events());
}

#[test]
fn a_missing_end_is_a_gap_but_a_missing_fin_is_not() {
    for evidence in [ack(105), up(105, b""), client(ACK | FIN, 105, 500, b"")] {
        let pcap = connected().and([up(100, b"a"), evidence]);
        assert_eq!(pcap.events(), ["> a", ">! 4 NotCaptured", END]);
    }
    assert_eq!(connected().and([up(100, b"a"), ack(102)]).events(), ["> a", END]);
}

#[test]
fn snapped_bytes_are_lost_at_once() {
    let pcap = connected().snapped(&up(104, b"efg"), 41).snapped(&up(100, b"abcd"), 42);
    let events = ["> ab", ">! 2 SnapLength", "> e", ">! 2 SnapLength", "> h", END];
    assert_eq!(pcap.and([up(107, b"h")]).events(), events);

    let mut with_options = up(100, b"\x01\x01\x01\x01abc");
    with_options[32] = 0x60;
    assert_eq!(connected().snapped(&with_options, 42).events(), [">! 3 SnapLength", END]);
}

#[test]
fn data_may_follow_a_fin() {
    let fin = |sequence| client(ACK | FIN, sequence, 500, b"");
    let late =
        [fin(101), server(ACK | FIN, 500, 100, b"b"), up(100, b"a"), up(100, b"a"), udp(b"c")];
    assert_eq!(connected().and(late).events(), ["< b", "> a", "Finished", "> c", END]);
    for first in [100, 101] {
        let beyond = [fin(100), up(first, b"ab"), up(first + 2, b"cd")];
        assert_eq!(connected().and(beyond).events(), ["> ab", "> cd", END]);
    }
}

#[test]
fn data_in_flight_survives_a_reset() {
    let pcap = connected().and([server(RST, 500, 0, b"go away"), up(100, b"a")]);
    assert_eq!(pcap.events(), ["> a", "Finished"]);
}

#[test]
fn ports_may_be_used_again() {
    let fins = vec![client(ACK | FIN, 101, 500, b""), server(ACK | FIN, 500, 102, b"")];
    let endings = [fins, vec![client(RST, 101, 0, b"")], vec![]];
    for ending in endings {
        let old = connected().and([up(100, b"a")]).and(ending.clone()).wait(Duration::from_secs(1));
        let far = 0xc000_0000;
        let mut openings = vec![
            (vec![client(SYN, 49, 0, b"")], 50),
            (vec![server(SYN | ACK, 7, 2000, b"")], 2000),
            (vec![], far),
        ];
        if !ending.is_empty() {
            openings.push((vec![client(SYN, 99, 0, b"")], 100));
        }
        for (opening, start) in openings {
            let record = old.clone().and(opening).and([client(ACK, start, far, b"b")]).record();
            assert_eq!(record.events, ["> a", "Finished", "> b", END], "{start}");
            assert_eq!(record.flows[1].from_start, start != far);
        }
    }
}

#[test]
fn a_stray_sequence_number_does_not_derail_the_stream() {
    let ahead = connected().and([up(2_000_000_100, b"z"), up(100, b"a")]);
    assert_eq!(ahead.events(), ["> a", ">! 1999999999 NotCaptured", "> z", END]);
    let behind = connected().and([up(3_000_000_000, b"z"), up(100, b"a")]);
    assert_eq!(behind.events(), ["warning 4", "> a", END]);
}

#[test]
fn a_stream_may_pass_four_gibibytes() {
    let step = 1_500_000_000_u32;
    let pcap = (1..=4).fold(connected(), |pcap, number| {
        let start = step.wrapping_mul(number).wrapping_add(98);
        let acknowledged = pcap.and([up(start, b"ab"), ack(start + 2)]);
        acknowledged.wait(REORDER_WINDOW + TICK).and([ack(start + 2)])
    });
    assert_eq!(
        pcap.events(),
        [[">! 1499999998 NotCaptured", "> ab"].repeat(4), vec![END]].concat()
    );
}

#[test]
fn an_unwanted_flow_is_neither_held_nor_mourned() {
    let pcap = connected().and([up(105, b"f"), up(109, b"j"), ack(120)]).snapped(&udp(b"abc"), 29);
    let mut record = Record { unwanted: true, ..Record::default() };
    read(&pcap.bytes[..], &mut record).unwrap();
    assert_eq!(record.events, ["> f", "> j", "> a", END, END]);
}
