//! pcap and pcapng.

use std::io::Read;
use std::time::Duration;

use gamewire_capture::{Error, Stamp};

use crate::build::Order::{Big, Little};
use crate::build::*;
use crate::record::*;

#[test]
fn pcap_in_each_byte_order_and_unit() {
    for order in [Little, Big] {
        for (magic, nanos) in [(0xa1b2_c3d4, 123_456_000), (0xa1b2_3c4d, 123_456)] {
            // The link field's upper half announces a frame check sequence.
            let header = order.pcap_header(magic, 0x2400_0000 | u64::from(RAW));
            let record = record(&bytes![header, order.words(&[7, 123_456, 30, 30]), udp(b"hi")]);
            assert_eq!(record.events, ["> hi", END]);
            assert_eq!(record.stamps, [Stamp::new(1, Duration::new(7, nanos))]);
        }
    }
}

#[test]
fn modified_pcap_in_each_byte_order() {
    for order in [Little, Big] {
        let packet = |text| bytes![order.words(&[7, 5, 29, 29]), [9; 8], udp(text)];
        let header = order.pcap_header(0xa1b2_cd34, RAW.into());
        let record = record(&bytes![header, packet(b"a"), packet(b"b")]);
        assert_eq!(record.events, ["> a", "> b", END]);
        assert_eq!(record.stamps[1], Stamp::new(2, Duration::new(7, 5000)));
    }
}

#[test]
fn pcapng_time_resolutions_and_offsets() {
    let cases: [(u8, i64, u64, Duration); 9] = [
        (6, 0, 1_700_000_000_000_001, Duration::new(1_700_000_000, 1000)),
        (9, 100, 5, Duration::new(100, 5)),
        (0, -2, 7, Duration::from_secs(5)),
        (12, 0, 1_500_000_000_999, Duration::from_millis(1500)),
        (0x80 | 10, 0, 1024 * 3 + 256, Duration::from_millis(3250)),
        (0x80 | 64, 0, 1 << 63, Duration::from_millis(500)),
        (127, 0, u64::MAX, Duration::ZERO),
        (3, i64::MIN, 1, Duration::ZERO),
        (0, i64::MAX, u64::MAX, Duration::MAX),
    ];
    for order in [Little, Big] {
        for (resolution, offset, ticks, time) in cases {
            let offset = order.option(14, &order.put::<8>(offset.cast_unsigned()));
            let interface =
                order.interface(RAW, 0, &bytes![order.option(9, &[resolution]), offset]);
            let file = bytes![order.section(), interface, order.packet(0, ticks, &udp(b"x"))];
            assert_eq!(record(&file).stamps, [Stamp::new(1, time)], "{resolution:#x}");
        }
    }
}

/// Every kind of block, in two sections.
pub(crate) fn varied_pcapng() -> Vec<u8> {
    let obsolete = bytes![[0, 1, 0, 9], Big.words(&[0, 4_000_000, 29, 29]), udp(b"d")];
    bytes![
        Little.section(),
        Little.interface(RAW, 0, &[]),
        Little.interface(ETHERNET, 0, &Little.option(9, &[3])),
        Little.packet(1, 1000, &ethernet(0x0800, &udp(b"a"))),
        Little.block(5, &[0; 12]),
        Little.packet(0, 2_000_000, &udp(b"b")),
        Little.block(0xbad, b"custom"),
        Little.block(3, &bytes![Little.words(&[29]), udp(b"c")]),
        Big.section(),
        Big.interface(ETHERNET, 0, &[]),
        Big.block(0x1234, &[]),
        Big.interface(RAW, 0, &[]),
        Big.block(2, &obsolete),
    ]
}

#[test]
fn pcapng_sections_interfaces_and_blocks() {
    let record = record(&varied_pcapng());
    assert_eq!(record.events, ["> a", "> b", "> c", "> d", END]);
    let stamps = [(1, 1), (2, 2), (4, 2), (5, 4)];
    assert_eq!(record.stamps, stamps.map(|(n, time)| Stamp::new(n, Duration::from_secs(time))));
}

#[test]
fn a_simple_packet_ends_at_the_snap_length_not_in_its_padding() {
    let packet = Little.block(3, &bytes![Little.words(&[34]), udp(b"abcdef")[..30]]);
    let file = bytes![Little.section(), Little.interface(RAW, 30, &[]), packet];
    assert_eq!(record(&file).events, [">ab! 4 SnapLength", END]);
}

#[test]
fn an_unsupported_link_is_reported_once_for_each_interface() {
    let mut file = bytes![Little.section(), Little.interface(RAW, 0, &[])];
    file.extend([105, 127, 189].into_iter().flat_map(|link| Little.interface(link, 0, &[])));
    file.extend([1, 1, 0, 2, 1, 2].into_iter().flat_map(|id| Little.packet(id, 0, &udp(b"x"))));
    let record = record(&file);
    assert_eq!(record.events, ["warning 1", "> x", "warning 4", END]);
    let message = "interface 2 has Wi-Fi with a radiotap header (link type 127), which is not read, so its \
         packets are skipped: `tshark -r IN -U IP -w OUT` extracts the IP packets, if Wireshark has \
         the network's key or it is open";
    assert_eq!(record.messages[1], message);
}

#[test]
fn other_files_are_not_captures() {
    for file in [&b""[..], b"\xd4\xc3", b"GET / HTTP/1.1\r\n", &gzip(b"text"), &zstd(b"text")] {
        assert!(matches!(try_record(file).1, Err(Error::NotACapture)), "{file:?}");
    }
}

#[test]
fn a_file_cut_anywhere_gives_what_came_before() {
    let file = Pcap::of([udp(b"a"), udp(b"b")]).bytes;
    let ends = [24, 24 + 45];
    for length in 4..file.len() {
        let (record, result) = try_record(&file[..length]);
        let frames = usize::from(length >= ends[1]);
        assert_eq!(record.events, ["> a", END][..frames * 2]);
        match result {
            Ok(()) => assert!(ends.contains(&length)),
            Err(Error::CutShort { frame, offset, .. }) if !ends.contains(&length) => {
                assert_eq!((frame, offset), (frames as u64, length as u64));
            }
            Err(error) => panic!("{length}: {error}"),
        }
    }
    assert_eq!(failure(&file[..80]), "the capture is cut short at byte 80, after frame 1");

    let file = varied_pcapng();
    let whole = (4..=file.len()).filter(|&length| match try_record(&file[..length]).1 {
        Err(Error::CutShort { offset, .. }) if offset == length as u64 => false,
        other => other.map(|()| true).unwrap(),
    });
    assert_eq!(whole.count(), 13, "one for each block");
}

#[test]
fn damage_is_placed_and_named() {
    let start =
        bytes![Little.section(), Little.interface(RAW, 0, &[]), Little.packet(0, 0, &udp(b"a"))];
    let cases = [
        (Little.words(&[6, 8, 8]), "a block cannot be 8 bytes long"),
        (Little.words(&[6, 13, 0]), "a block cannot be 13 bytes long"),
        (Little.words(&[6, 12, 16]), "a block's length is 12 at its start and 16 at its end"),
        (Little.block(6, &[0; 16]), "a packet does not fit in its block"),
        (Little.block(6, &Little.words(&[0, 0, 0, 1, 1])), "a packet does not fit in its block"),
        (Little.packet(1, 0, &[]), "a packet is from the undescribed interface 1"),
        (Little.block(1, &[0; 4]), "an interface description is malformed"),
        (Little.block(0x0a0d_0d0a, &[0; 16]), "a section header has no byte-order mark"),
        (
            Little.block(0x0a0d_0d0a, &Little.words(&[0x1a2b_3c4d, 2, 0, 0])),
            "pcapng version 2 is unknown",
        ),
    ];
    for (block, reason) in cases {
        let (record, result) = try_record(&bytes![start, block][..]);
        assert_eq!(record.events, ["> a", END]);
        let message = format!("the capture is damaged at byte 128, after frame 1: {reason}");
        assert_eq!(result.unwrap_err().to_string(), message);
    }
}

#[test]
fn a_packet_is_handed_over_at_its_last_byte_and_a_stop_closes_nothing() {
    for (file, packets) in [(Pcap::of([udp(b"a"), udp(b"b")]).bytes, 2), (varied_pcapng(), 4)] {
        assert_prompt(&file[..], packets);
        assert_prompt(Trickle::new(&file), packets);
    }
}

#[test]
fn a_failing_input_is_not_blamed_on_the_file() {
    let file = Pcap::of([udp(b"a")]).bytes;
    for (form, dropped) in [(gzip(&file), 3), (zstd(&file), 3), (lz4(&file), 6), (file, 0)] {
        let (record, result) = try_record(form[..form.len() - dropped].chain(Broken));
        assert_eq!(record.events, ["> a", END]);
        assert_eq!(result.unwrap_err().to_string(), "cannot read the capture: the disk is on fire");
    }
}

#[test]
fn a_known_format_that_is_not_read_is_named_with_what_to_do() {
    for (start, said) in [
        (&b"GMBU\0\x02"[..], "(NetMon) capture; `editcap"),
        (b"snoop\0\0\0\0\0\0\x02", "snoop capture; `editcap"),
        (b"PK\x03\x04", "a zip archive; unpack"),
        (b"snoopy is a dog", "expected pcap"),
    ] {
        assert!(
            failure(start).contains(said) && failure(&gzip(start)).contains(said),
            "{}",
            failure(start)
        );
    }
}
