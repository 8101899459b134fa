//! Several captures as one: joined end to end, or given to a `Reader` in turn.

use std::io::{ErrorKind, Read};

use gamewire_capture::{Contents, Error, Reader};

use crate::build::Order::{Big, Little};
use crate::build::*;
use crate::fragments::piece;
use crate::record::*;

/// A capture of one packet, in every format and compression.
fn forms(ip: &[u8]) -> Vec<Vec<u8>> {
    let (frame, length) = (ethernet(0x0800, ip), ip.len() as u64);
    let raw = |order: Order, magic, extra: &[u8]| {
        bytes![
            order.pcap_header(magic, RAW.into()),
            order.words(&[7, 0, length, length]),
            extra,
            ip
        ]
    };
    let pcapng =
        |it: Order| bytes![it.section(), it.interface(ETHERNET, 0, &[]), it.packet(0, 0, &frame)];
    let files = [
        bytes![
            Little.pcap_header(0xa1b2_c3d4, 1),
            Little.words(&[7, 0, length + 14, length + 14]),
            frame
        ],
        raw(Big, 0xa1b2_3c4d, &[]),
        raw(Little, 0xa1b2_cd34, &[0; 8]),
        pcapng(Little),
        pcapng(Big),
    ];
    files.into_iter().flat_map(|file| [gzip(&file), zstd(&file), lz4(&file), file]).collect()
}

#[test]
fn any_form_may_follow_any_other() {
    let seconds = forms(&udp(b"b"));
    for (first, last) in forms(&udp(b"a")).into_iter().zip(forms(&udp(b"c"))) {
        for second in &seconds {
            let file = bytes![first, second, last];
            for (record, result) in [try_record(&file[..]), try_record(Trickle::new(&file))] {
                result.unwrap();
                assert_eq!(record.events, ["> a", "> b", "> c", END]);
                assert_eq!(record.stamps[2].frame, 3);
            }
        }
    }
}

#[test]
fn a_time_that_looks_like_a_magic_number_is_a_time() {
    for seconds in [0x4d3c_b2a1, 0xa1b2_c3d4, 0x0a0d_0d0a, 0x0008_8b1f, 0x184d_2204] {
        let packet = bytes![Little.words(&[seconds, 0x0004_0002, 29, 29]), udp(b"a")];
        assert_eq!(record(&bytes![Pcap::of([]).bytes, packet]).events, ["> a", END]);
    }
}

#[test]
fn what_is_joined_on_must_be_a_capture_or_empty() {
    let file = Pcap::of([udp(b"a")]).bytes;
    assert_eq!(record(&bytes![file, gzip(b"")]).events, ["> a", END]);
    assert_eq!(
        failure(&bytes![file, gzip(b"some text")]),
        "the capture is damaged at byte 69, after frame 1: what is joined to it is not a capture"
    );
}

#[test]
fn flows_fragments_and_numbers_carry_on_from_input_to_input() {
    let first = Pcap::of([udp(b"a"), piece(7, 0..8)]).bytes;
    let cut = Pcap::of([udp(b"b"), udp(b"lost")]).bytes;
    let mut record = Record::default();
    let mut reader = Reader::new(&mut record);
    assert!(matches!(reader.read(&first[..]), Ok(Contents::Capture)));
    assert!(matches!(reader.read(&cut[..80]), Err(Error::CutShort { frame: 1, offset: 80, .. })));
    reader.skip_frames(10);
    assert!(matches!(reader.read(&Pcap::of([piece(7, 8..28)]).bytes[..]), Ok(Contents::Capture)));
    assert_eq!(reader.frames(), 14);
    reader.handler().stop_after_events = Some(0);
    assert!(matches!(reader.read(&first[..]), Ok(Contents::Stopped)));
    reader.finish();
    assert_eq!(record.events, ["> a", "> b", "> 0123456789abcdefghij", END]);
}

#[test]
fn another_input_is_handed_back_whole_and_its_damage_is_named() {
    let mut record = Record::default();
    let mut reader = Reader::new(&mut record);
    let mut other = |input: &[u8]| {
        let Ok(Contents::Other(mut rest)) = reader.read(Trickle::new(input)) else { panic!() };
        let mut text = Vec::new();
        let result = rest.read_to_end(&mut text);
        (text, result)
    };
    let long = b"a line of text\n".repeat(20);
    for text in [&b""[..], b"ab", &long] {
        for form in [text.to_vec(), gzip(text), zstd(text), lz4(text)] {
            let (read, result) = other(&form);
            assert_eq!((&read[..], result.unwrap()), (text, text.len()));
        }
    }
    let mut form = gzip(&long);
    assert_eq!(other(&form[..form.len() - 1]).1.unwrap_err().kind(), ErrorKind::UnexpectedEof);
    *form.last_mut().unwrap() ^= 1;
    let (read, result) = other(&form);
    assert_eq!(read, long);
    assert!(result.unwrap_err().to_string().ends_with("gzip: the checksum does not match"));
}

#[test]
fn another_input_is_handed_back_without_waiting() {
    let mut record = Record::default();
    let contents = Reader::new(&mut record).read(b"one line\n".chain(Broken));
    let Ok(Contents::Other(mut rest)) = contents else { panic!() };
    assert_eq!(rest.read(&mut [0; 100]).unwrap(), 9);
}
