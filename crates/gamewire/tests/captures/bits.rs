//! What a study makes of samples.

use std::fs;
use std::ops::ControlFlow;

use gamewire::bits::{self, Kind, Report, Study};
use gamewire::json::{self, Encoded};
use gamewire::layouts::Layouts;
use gamewire::{Dissector, Edition, limits};
use gamewire_testkit::testdata;

use crate::traffic::{CLIENT, Traffic, lines};

/// The report on Red Faction packets of a type with no layout, after a player with a known id has left.
fn report_on(bodies: impl IntoIterator<Item = Vec<u8>>) -> Report {
    let mut traffic = Traffic::new();
    traffic.udp(
        "192.0.2.1:7755",
        CLIENT,
        &[&[0, 0x22, 4, 0][..], &0x0123_4567_u32.to_le_bytes()].concat(),
    );
    for body in bodies {
        let head = [&[0, 0x70][..], &(body.len() as u16).to_le_bytes()].concat();
        traffic.udp("192.0.2.1:7755", CLIENT, &[head, body].concat());
    }
    let mut study = Study::new();
    let known = "protocol rf\nmessage 0x22 s2c gone: entity_id:u32".parse().unwrap();
    let dissector =
        study.prepare(Dissector::new().with_port(7755, "rf").unwrap().with_layouts(known));
    let on_finding = |finding: &gamewire::Finding<'_>| match finding.item().unwrap().name() {
        "unknown_packet" => study.add(finding),
        _ => study.pass_over(finding),
    };
    dissector.read(traffic.file.as_slice(), on_finding).unwrap();
    study.finish().pop().unwrap()
}

#[test]
fn each_kind_of_field_is_found_and_the_draft_has_it() {
    let mut random = fastrand::Rng::with_seed(1);
    let report = report_on((0..40_u32).map(|index| {
        let (name, count) = (["wren", "lark", "heron"][random.usize(..3)], random.u8(..5));
        let elements: Vec<u8> = (0..count * 6).map(|_| random.u8(..)).collect();
        let parts: [&[u8]; 8] = [
            &0x0123_4567_u32.to_le_bytes(),
            &(70_000 + index).to_le_bytes(),
            &(random.f32() * 900.0 - 450.0).to_le_bytes(),
            &(5_000_000 + index * 10).to_le_bytes(),
            name.as_bytes(),
            &[0, count],
            &elements,
            &[7],
        ];
        parts.concat()
    }));
    let draft = bits::draft(std::slice::from_ref(&report));
    let wanted = "message 0x70 s2c packet_70: id_0:u32 counter_1:u32 float_2:f32 clock_3:u32:volatile \
        text_4:str list_5:u48[u8] unknown_6:u8\n";
    assert!(draft.starts_with("# A draft") && draft.ends_with(wanted), "{draft}");
    assert_eq!(report.guesses.iter().filter(|guess| guess.is_fixed).count(), 4);
}

#[test]
fn random_bytes_look_like_nothing() {
    let mut random = fastrand::Rng::with_seed(2);
    let report = report_on((0..50).map(|_| (0..48).map(|_| random.u8(..)).collect()));
    assert!(report.guesses.iter().all(|guess| guess.kind == Kind::Unknown), "{:?}", report.guesses);
}

#[test]
fn lengths_and_bits_count_every_sample_though_few_are_kept() {
    let count = 3 * limits::STUDIED_SAMPLES;
    let report =
        report_on((0..count).map(|index| if index == 1001 { vec![0x81] } else { vec![1, 2] }));
    assert_eq!(report.lengths, [(8, 1), (16, count as u64 - 1)]);
    assert_eq!([0, 1, 7].map(|at| report.bits[at].ones), [count as u64, 0, 1]);
    assert!(report.checked <= limits::STUDIED_SAMPLES + 2);
    assert_eq!(report.guesses.last().unwrap().kind, Kind::Rest);
}

/// This also shows that a layout can replace any message, the handshakes' too, at no cost to the bytes.
#[test]
fn the_drafts_of_all_messages_read_their_capture_and_encode_it_again() {
    let encoded = |dissector: &Dissector, records: &str| {
        let mut all = Vec::new();
        let on_step = |step: Encoded<'_>| {
            match step {
                Encoded::Bytes(bytes) => all.push(hex::encode(bytes)),
                Encoded::Error(error) => panic!("{error}"),
                _ => {}
            }
            ControlFlow::Continue(())
        };
        json::encode_flows(records.as_bytes(), dissector, on_step).unwrap();
        all
    };
    for name in ["rf-alpine-session", "samp-omp", "gro-match", "nexus-world", "uo-blowfish"] {
        let file = fs::read(testdata(&format!("captures/{name}.pcap"))).unwrap();
        let (mut study, plain) = (Study::new(), || Dissector::new().with_edition(Edition::LATEST));
        study.prepare(plain()).read(file.as_slice(), |finding| study.add(finding)).unwrap();
        let layouts: Layouts = bits::draft(&study.finish()).parse().unwrap();

        let drafted = || plain().with_layouts(layouts.clone());
        let (records, usual) = (lines(&drafted(), &file).0, lines(&plain(), &file).0);
        assert!(records.contains("\"unknown_0\"") && !records.contains("\"error\""), "{name}");
        assert_eq!(encoded(&drafted(), &records), encoded(&plain(), &usual), "{name}");
    }
}
