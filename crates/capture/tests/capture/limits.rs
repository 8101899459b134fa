//! Each limit, reached and passed.

use std::time::Duration;

use gamewire_capture::limits::*;
use gamewire_capture::{Closing, FlowInfo, Handler, Limit, Loss, Side, Stamp, read};

use crate::build::Order::Little;
use crate::build::*;
use crate::fragments::piece;
use crate::record::*;
use crate::tcp::{connected, up};

#[test]
fn record_bytes() {
    let padded = |length: usize| bytes![udp(b"x"), vec![0; length - 29]];
    assert_eq!(Pcap::of([padded(RECORD_BYTES - 16)]).events(), ["> x", END]);
    let too_long = Pcap::of([padded(RECORD_BYTES - 15)]).bytes;
    assert!(failure(&too_long[..40]).ends_with("claims 4194305 bytes, and the limit is 4194304"));

    let large = vec![0; RECORD_BYTES];
    let start = bytes![Little.section(), Little.interface(RAW, 0, &[])];
    assert!(failure(&bytes![start, Little.packet(0, 0, &large)]).contains("the limit is"));
    let skipped = bytes![start, Little.block(4, &large), Little.packet(0, 0, &udp(b"x"))];
    assert_eq!(record(&skipped).events, ["> x", END]);
}

#[test]
fn interfaces() {
    let interface = Little.interface(RAW, 0, &[]);
    let packet = Little.packet(SECTION_INTERFACES as u64 - 1, 0, &udp(b"x"));
    let file = bytes![Little.section(), interface.repeat(SECTION_INTERFACES), packet, interface];
    let (record, result) = try_record(&file[..]);
    assert_eq!(record.events, ["> x", END]);
    assert!(result.unwrap_err().to_string().ends_with("the limit of 65536 interfaces"));
}

#[test]
fn zstd_window() {
    let file = Pcap::of([udp(b"x")]).bytes;
    let last_raw_block = Little.put::<3>((file.len() as u64) << 3 | 1);
    let frame = |window: u8| bytes![[0x28, 0xb5, 0x2f, 0xfd, 0, window], last_raw_block, file];
    let largest = (ZSTD_WINDOW_BYTES.ilog2() as u8 - 10) << 3;
    assert_eq!(record(&frame(largest)).events, ["> x", END]);
    assert!(failure(&frame(largest + 1)).contains("damaged at byte 0"));
}

#[test]
fn bytes_held_for_a_stream() {
    let length = 4096 - HELD_SEGMENT_OVERHEAD;
    let first_event = |count| {
        let held = (0..count).map(|n| up((101 + n * length) as u32, &vec![b'x'; length]));
        connected().and(held).and([up(100, b"a")]).events().remove(0)
    };
    assert_eq!(first_event(STREAM_HELD_BYTES / 4096), "> a");
    assert_eq!(first_event(STREAM_HELD_BYTES / 4096 + 1), ">! 1 HoldLimit");
}

#[test]
fn partial_datagrams() {
    let pcap = |count| Pcap::of((0..count as u16).map(|id| piece(id, 0..8))).and([piece(0, 8..28)]);
    assert!(pcap(PARTIAL_DATAGRAMS).events()[0].starts_with("> 0123"));
    let record = pcap(PARTIAL_DATAGRAMS + 1).record();
    assert_eq!(record.events[0], "warning 1");
    assert!(record.messages[0].ends_with("too many datagrams were waiting for fragments"));
}

#[test]
fn timeouts() {
    let cases = [
        (Pcap::of([udp(b"a")]), UDP_IDLE_TIMEOUT, "Idle"),
        (connected(), TCP_IDLE_TIMEOUT, "Idle"),
        (connected().and([client(RST, 100, 0, b"")]), TCP_LINGER, "Finished"),
        (Pcap::of([piece(7, 0..8)]), FRAGMENT_TIMEOUT, "warning 1"),
    ];
    for (pcap, timeout, event) in cases {
        let before_next_packet = |silence| {
            let events = pcap.clone().wait(silence).and([udp_between([3, 4], b"next")]).events();
            events.iter().take_while(|it| *it != "> next").any(|it| it == event)
        };
        assert!(!before_next_packet(timeout), "{timeout:?}");
        assert!(before_next_packet(timeout + Duration::from_micros(1)), "{timeout:?}");
    }
}

/// Knows flows by their first frame, and claims to hold a mebibyte for each byte it is given.
#[derive(Default)]
struct Hoarder {
    unwanted: u64,
    open: usize,
    most_open: usize,
    evicted: Vec<(u64, Limit)>,
}

impl Handler for Hoarder {
    type Flow = (u64, usize);

    fn open(&mut self, _: &FlowInfo, at: Stamp) -> Self::Flow {
        self.open += 1;
        self.most_open = self.most_open.max(self.open);
        (at.frame, 0)
    }

    fn data(&mut self, (_, held): &mut Self::Flow, _: Stamp, _: Side, bytes: &[u8]) {
        *held += bytes.len() << 20;
    }

    fn loss(&mut self, _: &mut Self::Flow, _: Stamp, _: Side, _: &Loss<'_>) {}

    fn close(&mut self, (frame, _): Self::Flow, _: Stamp, why: Closing) {
        self.open -= 1;
        if let Closing::Evicted(limit) = why {
            self.evicted.push((frame, limit));
        }
    }

    fn held_bytes(&self, &(_, held): &Self::Flow) -> usize {
        held
    }

    fn is_wanted(&self, &(frame, _): &Self::Flow) -> bool {
        frame != self.unwanted
    }
}

fn hoard(pcap: &Pcap, unwanted: u64) -> Hoarder {
    let mut hoarder = Hoarder { unwanted, ..Hoarder::default() };
    read(&pcap.bytes[..], &mut hoarder).unwrap();
    assert_eq!(hoarder.open, 0);
    hoarder
}

#[test]
fn bytes_held_in_all() {
    let mebibytes = HELD_BYTES >> 20;
    let shares = [(3, mebibytes / 4), (4, mebibytes / 2), (5, mebibytes / 4)];
    let full = connected().and(shares.map(|(host, share)| udp_between([host, 2], &vec![0; share])));
    assert_eq!(hoard(&full, 0).evicted, []);
    assert_eq!(hoard(&full.and([up(101, b"held")]), 0).evicted, [(5, Limit::HeldBytes)]);
    let message = "the flow was dropped at the limit of 256 MiB held for all flows";
    assert_eq!(Closing::Evicted(Limit::HeldBytes).to_string(), message);
}

#[test]
fn flows() {
    let count = TRACKED_FLOWS as u32;
    let full = Pcap::of((0..count).map(|number| udp_between([number + 3, 2], b"")));
    // The oldest flow speaks again, and the newest is unwanted.
    let hoarder = hoard(&full.and([udp_between([2, 3], b""), udp(b"")]), count.into());
    assert_eq!(hoarder.most_open, TRACKED_FLOWS);
    let expected = (2..=count / 8).chain([count]).map(|frame| (frame.into(), Limit::Flows));
    assert!(hoarder.evicted.into_iter().eq(expected));
}

#[test]
fn a_long_capture_gives_its_flows_and_their_bytes_back() {
    let pcap = (0..2000).fold(Pcap::new(RAW), |pcap, number| {
        pcap.wait(SWEEP_INTERVAL).and([udp_between([number + 3, 2], b"x")])
    });
    let hoarder = hoard(&pcap, 0);
    assert_eq!(hoarder.evicted, []);
    assert!(hoarder.most_open as u64 <= UDP_IDLE_TIMEOUT.as_secs() / SWEEP_INTERVAL.as_secs() + 2);
}

#[test]
fn timeouts_still_work_after_time_runs_backwards() {
    let future = Pcap::new(RAW).wait(TCP_IDLE_TIMEOUT * 100).and([udp(b"future")]);
    let past = Pcap::of(vec![udp(b"past"); 1000]).wait(UDP_IDLE_TIMEOUT * 2).and([udp(b"later")]);
    let joined = bytes![future.bytes, past.bytes[24..]];
    assert_eq!(record(&joined).events, ["> future", "> past", "Idle", "> later", END]);
}
