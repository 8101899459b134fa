//! gzip, zstd and lz4.

use std::io::Write;

use gamewire_capture::Error;

use crate::build::*;
use crate::record::*;

fn capture(packets: usize) -> Vec<u8> {
    Pcap::of((0..packets).map(|number| udp(format!("{number:0500}").as_bytes()))).bytes
}

#[test]
fn members_and_frames_may_end_anywhere() {
    let file = capture(4);
    let skippable = bytes![[0x5a, 0x2a, 0x4d, 0x18, 2, 0, 0, 0], b"no"];
    let parts = [&file[..2], &[], &file[2..700], &file[700..]];
    let forms = [
        parts.map(gzip).concat(),
        parts.map(zstd).concat(),
        parts.map(lz4).concat(),
        parts.map(|part| bytes![skippable, lz4(part)]).concat(),
        parts.map(|part| bytes![gzip(part), [0; 513]]).concat(),
        bytes![lz4(parts[0]), gzip(parts[2]), zstd(parts[3]), [0]],
        parts.map(|part| bytes![skippable, zstd(part)]).concat(),
    ];
    for form in forms {
        assert_eq!(record(&form).events, record(&file).events);
        let (trickled, result) = try_record(Trickle::new(&form));
        result.unwrap();
        assert_eq!(trickled.events, record(&file).events);
    }
}

#[test]
fn flushed_gzip_is_handed_over_without_waiting() {
    for packets in [1, 125, 1000] {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(&capture(packets)).unwrap();
        encoder.flush().unwrap();
        assert_prompt(&encoder.get_ref()[..], packets);
        assert_prompt(Trickle::new(encoder.get_ref()), packets);
    }
}

#[test]
fn a_cut_stream_gives_what_came_before() {
    let file = capture(1000);
    let whole = record(&file).events;
    for form in [gzip(&file), zstd(&file), lz4(&file)] {
        for (length, least) in [(5, 0), (form.len() * 3 / 4, 400), (form.len() - 1, 1000)] {
            let (record, result) = try_record(&form[..length]);
            assert!(matches!(result, Err(Error::CutShort { .. })), "{result:?}");
            let packets = record.stamps.len();
            assert!(packets >= least, "{packets} packets from {length} bytes");
            assert_eq!(record.events[..packets], whole[..packets]);
        }
    }
}

#[test]
fn lz4_without_its_end_mark_is_cut_short() {
    let form = lz4(&capture(1));
    let (record, result) = try_record(&form[..form.len() - 8]);
    assert_eq!(record.stamps.len(), 1);
    assert!(matches!(result, Err(Error::CutShort { frame: 1, .. })), "{result:?}");
}

#[test]
fn corruption_is_damage() {
    let file = capture(1);
    for (mut form, checksum_from_end) in [(gzip(&file), 8), (zstd(&file), 4), (lz4(&file), 4)] {
        assert!(failure(&bytes![form, b"trailing garbage"]).contains("damaged at byte 568"));
        let at = form.len() - checksum_from_end;
        form[at] ^= 1;
        assert!(failure(&form).ends_with("the checksum does not match"));
    }
    let reserved_block_type = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0, 7, 0];
    assert!(failure(&reserved_block_type).ends_with("gzip: the data is corrupt"));
}
