//! Long silences and stray timestamps, for a handler that wants flows to outlive them.

use std::time::Duration;

use gamewire_capture::limits::{RESTING_FLOWS, TCP_IDLE_TIMEOUT};
use gamewire_capture::read;

use crate::build::*;
use crate::record::*;

const HOURS: Duration = TCP_IDLE_TIMEOUT.saturating_mul(4);

fn patiently(bytes: &[u8]) -> Record {
    let mut record = Record { patient: true, ..Record::default() };
    read(bytes, &mut record).unwrap();
    record
}

fn other(data: &[u8]) -> Vec<u8> {
    udp_between([3, 4], data)
}

#[test]
fn a_stream_goes_on_in_its_place_after_a_rest() {
    let before = Pcap::of([client(ACK, 1, 1, b"ab"), client(ACK, 5, 1, b"ef")]);
    let pcap = before.wait(HOURS).and([other(b"1"), other(b"2"), client(ACK, 6, 1, b"fg")]);
    let record = patiently(&pcap.bytes);
    assert_eq!(
        record.events,
        ["> ab", "> 1", ">! 2 NotCaptured", "> ef", "rest", "> 2", "> g", END, END]
    );
}

#[test]
fn one_stray_time_moves_no_clock_and_leaves_it_running() {
    let stray = Pcap::of([udp(b"a")]).wait(HOURS * 100).and([other(b"stray")]);
    let after = Pcap::of([udp(b"b")]).wait(HOURS).and([other(b"1"), other(b"2")]);
    let record = patiently(&bytes![stray.bytes, after.bytes[24..]]);
    assert_eq!(record.events, ["> a", "> stray", "> b", "> 1", "rest", "> 2", END, END]);
}

#[test]
fn the_longest_silent_flows_are_closed_past_the_limit() {
    let flows = (0..RESTING_FLOWS as u32 + 2).map(|host| udp_between([host + 10, 1], b""));
    let record = patiently(&Pcap::of(flows).wait(HOURS).and([other(b"1"), other(b"2")]).bytes);
    assert_eq!(record.events.iter().filter(|it| *it == "Idle").count(), 2);
}
