//! Whatever the input, reading ends, and each flow that opened is closed.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::build::*;
use crate::files::varied_pcapng;
use crate::fragments::piece;
use crate::links::framings;
use crate::record::*;
use crate::tcp::{connected, up};
use crate::tunnels::tunnels;

fn samples() -> Vec<Vec<u8>> {
    let packets = [up(103, b"def"), up(100, b"abc"), piece(7, 8..28), piece(7, 0..8), udp6(b"x")];
    let pcap = connected().and(packets).bytes;
    vec![
        gzip(&pcap),
        zstd(&pcap),
        lz4(&pcap),
        bytes![pcap, gzip(&pcap), pcap],
        pcap,
        varied_pcapng(),
    ]
}

fn wrapped_frames() -> Vec<(u16, Vec<u8>)> {
    let tunnelled = tunnels(&udp(b"x")).into_iter().map(|packet| (RAW, packet));
    tunnelled.chain(framings(&udp(b"x"))).collect()
}

fn assert_balanced(record: &Record) {
    let closed = record.events.iter().filter(|event| event.starts_with(char::is_uppercase));
    assert_eq!(closed.count(), record.flows.len());
}

fn packet() -> impl Strategy<Value = Vec<u8>> {
    let number = || prop_oneof![8 => 90..130_u32, 1 => any::<u32>()];
    let flags = prop_oneof![4 => Just(ACK), 1 => 0..32_u8];
    let segment = (select(&[[1, 2], [2, 1]]), flags, number(), number(), 0..8_usize)
        .prop_map(|(hosts, flags, seq, ack, length)| tcp(hosts, flags, seq, ack, &vec![0; length]));
    let fragment = (0..2_u16, 0..4_u16, vec(0..2_u8, 0..20))
        .prop_map(|(more, offset, body)| ipv4([1, 2], 0, more << 13 | offset, UDP, &body));
    prop_oneof![3 => segment, 1 => fragment]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn files_with_changed_bytes(
        mut file in select(samples()),
        changes in vec(any::<(Index, u8)>(), 1..6),
    ) {
        for (at, byte) in changes {
            *at.get_mut(&mut file) = byte;
        }
        assert_balanced(&try_record(&file[..]).0);
    }

    #[test]
    fn a_wrapped_frame_with_changed_bytes_is_accounted_for(
        (link, mut frame) in select(wrapped_frames()),
        changes in vec(any::<(Index, u8)>(), 1..4),
        kept in any::<Index>(),
    ) {
        for (at, byte) in changes {
            *at.get_mut(&mut frame) = byte;
        }
        for kept in [frame.len(), kept.index(frame.len())] {
            let record = Pcap::new(link).snapped(&frame, kept).record();
            assert!(!record.events.is_empty() || !record.skipped.is_empty());
        }
    }

    #[test]
    fn senseless_packets(
        packets in vec((packet(), select(&[0, 0, 0, 1, 5]), select(&[0, 0, 60, 20_000])), 0..40),
    ) {
        let pcap = packets.iter().fold(Pcap::new(RAW), |pcap, (packet, cut, millis)| {
            pcap.wait(Duration::from_millis(*millis)).snapped(packet, packet.len() - cut)
        });
        assert_balanced(&pcap.record());
    }
}
