//! JSON records as an input, and back to the bytes of a whole capture.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use gamewire::capture::{self, Closing, FlowInfo, Handler, Loss, Side, Stamp};
use gamewire::json::{self, Encoded};
use gamewire::{Codec, Dissector, GAMES, Role};
use gamewire_testkit::{Vector, testdata};
use serde_json::Value;

use crate::traffic::{Transcript, lines};

const PING: &str = r#"{"frame":1,"time":1735100000.123456789,"protocol":"uo","direction":"c2s","depth":0,"message":"ping","fields":{"sequence":1}}"#;

fn file(path: &str) -> Vec<u8> {
    std::fs::read(testdata(path)).unwrap()
}

/// Each line of hex, note and error.
fn encode(dissector: &Dissector, records: &str) -> [Vec<String>; 3] {
    let mut steps: [Vec<String>; 3] = Default::default();
    let on_step = |step: Encoded<'_>| {
        match step {
            Encoded::Bytes(bytes) => steps[0].push(hex::encode(bytes)),
            Encoded::Note { text, .. } => steps[1].push(text.to_owned()),
            Encoded::Error(error) => steps[2].push(error.to_string()),
            other => panic!("{other:?}"),
        }
        ControlFlow::Continue(())
    };
    json::encode_flows(records.as_bytes(), dissector, on_step).unwrap();
    steps
}

#[test]
fn the_records_of_every_capture_and_log_read_back_as_they_were_written() {
    let vectors = GAMES.iter().map(|game| game.name).chain(["logs"]).flat_map(Vector::all);
    for path in vectors.filter_map(|vector| vector.capture()) {
        let live = Transcript::of(&Dissector::new(), &[&std::fs::read(&path).unwrap()]);
        let stored = Transcript::of(&Dissector::new(), &[&live.json]);
        assert_eq!((stored.text(), &stored.errors[..]), (live.text(), &[][..]), "{path:?}");
        // The record of a fragment does not tell whether it was resent.
        let payloads = |it: &Transcript| {
            it.roles.iter().map(|&role| role == Role::Payload).collect::<Vec<_>>()
        };
        assert_eq!(payloads(&stored), payloads(&live), "{path:?}");
        assert_eq!(stored.flows.len(), live.flows.len(), "{path:?}");
    }
}

#[test]
fn the_records_of_every_vector_read_back_as_they_were_written() {
    for (game, vector) in GAMES
        .iter()
        .flat_map(|game| Vector::of_bytes(game.name).into_iter().map(move |it| (game, it)))
    {
        let codec =
            Codec::new(game.name, vector.direction()).unwrap().with_edition(vector.edition());
        let codec = vector
            .options()
            .fold(codec, |codec, (key, value)| codec.with_option(key, value).unwrap());
        let (mut writer, mut records) = (json::Writer::new(), Vec::new());
        codec
            .with_layer(vector.layer())
            .unwrap()
            .decode(&vector.bytes(), |it| writer.write(it, &mut records));
        let stored =
            Transcript::of(&Dissector::new().with_input_format("json").unwrap(), &[&records]);
        assert_eq!(
            (stored.text(), &stored.errors[..]),
            (str::from_utf8(&records).unwrap(), &[][..]),
            "{}",
            vector.id()
        );
    }
}

#[test]
fn records_may_be_pretty_printed_in_an_array_or_saved_on_windows() {
    let pretty = PING.replace(',', ",\n  ").replacen('{', "{\n  ", 1).replace("}}", "}\n}");
    for text in [
        format!("\u{feff}\r\n{PING}\r\n\r\n{PING}"),
        format!("{PING}\r{PING}\r"),
        format!("{pretty}\n{pretty}\n"),
        format!("[{PING},{PING}]"),
        format!("[\n{PING},\n{PING}\n]\n"),
        format!("[{PING},\n {PING}]\n"),
    ] {
        assert_eq!(
            lines(&Dissector::new(), text.as_bytes()).0,
            format!("{PING}\n{PING}\n"),
            "{text}"
        );
    }
}

#[test]
fn a_wrong_record_is_named_by_its_line_and_the_rest_is_read() {
    for (wrong, reason) in [
        (PING[..60].to_owned(), "not JSON"),
        (PING[..11].to_owned(), "not JSON"),
        (PING.replace("depth\":0", "depth\":99999"), "the depth"),
        (PING.replace("ping", "pingg"), "did you mean `ping`?"),
        (PING.replace("sequence\":1", "sequence\":256"), "ping.sequence"),
        (PING.replace("\"protocol\":\"uo\",", ""), "protocol: is missing"),
    ] {
        let text = format!("{PING}\n{wrong}\n{PING}\n");
        let read = Transcript::of(&Dissector::new(), &[text.as_bytes()]);
        let [lines, _, errors] = encode(&Dissector::new(), &text);
        assert_eq!(
            (read.roles.len(), lines.iter().filter(|it| *it == "7301").count()),
            (2, 2),
            "{wrong}"
        );
        for error in [&read.errors[0].1, &errors[0]] {
            assert!(error.starts_with("line 2: ") && error.contains(reason), "{error}");
        }
    }
}

#[test]
fn records_are_found_behind_other_text() {
    let read =
        Transcript::of(&Dissector::new(), &[format!("# from the bug report\n{PING}\n").as_bytes()]);
    assert_eq!(
        (read.text().trim_end(), &read.errors[..]),
        (PING, &[(0, "line 1: not JSON: expected value".to_owned())][..])
    );
}

#[test]
fn a_late_wildstar_flow_encodes_under_its_key_or_asks_for_it() {
    let keyed =
        Dissector::new().with_option("session-key", "d16fc9598b45a491b2bb8b9e38f7ebd0").unwrap();
    let capture = file("captures/nexus-midstream.pcap");
    let [hex, _, errors] = encode(&keyed, &lines(&keyed, &capture).0);
    assert!(
        errors.is_empty() && hex::encode(&capture).contains(&hex[0]) && !hex[0].is_empty(),
        "{errors:?}"
    );
    let [.., errors] = encode(&Dissector::new(), &lines(&Dissector::new(), &capture).0);
    assert!(errors[0].contains("`session-key`"), "{errors:?}");
}

#[test]
fn a_redacted_record_stays_redacted() {
    let (mut writer, mut redacted) = (json::Writer::new().redacting(true), Vec::new());
    Dissector::new()
        .read(&file("captures/uo-session.pcap")[..], |it| writer.write(it, &mut redacted))
        .unwrap();
    let (again, _) = lines(&Dissector::new(), &redacted);
    assert_eq!(again.lines().count(), redacted.iter().filter(|&&byte| byte == b'\n').count());
    assert!(again.lines().all(|line| line.ends_with(",\"redacted\":true}")));
}

/// The payloads of a capture in hex, by their sender and receiver.
#[derive(Default)]
struct Payloads(BTreeMap<[String; 2], Vec<String>>);

impl Handler for Payloads {
    type Flow = FlowInfo;

    fn open(&mut self, info: &FlowInfo, _: Stamp) -> FlowInfo {
        *info
    }

    fn data(&mut self, flow: &mut FlowInfo, _: Stamp, from: Side, bytes: &[u8]) {
        let ends = [from, from.other()].map(|side| flow.endpoints[side.index()].to_string());
        self.0.entry(ends).or_default().push(hex::encode(bytes));
    }

    fn loss(&mut self, _: &mut FlowInfo, _: Stamp, _: Side, _: &Loss<'_>) {}

    fn close(&mut self, _: FlowInfo, _: Stamp, _: Closing) {}
}

#[test]
fn a_whole_capture_encodes_to_the_bytes_that_it_had() {
    for name in [
        "samp-037",
        "samp-dl-lossy",
        "samp-omp",
        "gro-match",
        "gro-lobby",
        "nexus-walk",
        "uo-session",
        "rf-ctf-session",
    ] {
        let (capture, mut payloads, mut encoded) =
            (file(&format!("captures/{name}.pcap")), Payloads::default(), Payloads::default());
        capture::read(capture.as_slice(), &mut payloads).unwrap();
        let (records, _) = lines(&Dissector::new(), &capture);
        let [hex, notes, errors] = encode(&Dissector::new(), &records);
        assert_eq!((notes, errors), (vec![], vec![]), "{name}");

        let records = records.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let outermost: Vec<Value> = records.filter(|record| record["depth"] == 0).collect();
        assert_eq!(hex.len(), outermost.len(), "{name}");
        for (index, (record, hex)) in outermost.iter().zip(hex).enumerate() {
            // Each packet of one Red Faction datagram gets a channel byte of its own.
            let shares_channel = name.starts_with("rf")
                && index > 0
                && outermost[index - 1]["frame"] == record["frame"];
            let ends = ["src", "dst"].map(|key| record[key].as_str().unwrap().to_owned());
            encoded
                .0
                .entry(ends)
                .or_default()
                .push(hex[if shares_channel { 2 } else { 0 }..].to_owned());
        }
        for (ends, pieces) in encoded.0 {
            assert!(pieces.concat() == payloads.0[&ends].concat(), "{name}: {ends:?}");
        }
    }
}

#[test]
fn the_records_of_a_log_encode_to_its_plain_packets() {
    for (name, index, expected) in [
        ("razor-1.log", 1, "228801"),
        ("raklogger-1.log", 0, "cd7d725c78334240de"),
        ("gamedig-1.log", 0, "53414d50c000023a611e69"),
    ] {
        let [hex, _, errors] =
            encode(&Dissector::new(), &lines(&Dissector::new(), &file(&format!("logs/{name}"))).0);
        assert_eq!((hex[index].as_str(), errors), (expected, vec![]));
    }
}

#[test]
fn a_version_that_is_told_late_counts_and_one_that_is_not_is_a_guess() {
    let features = r#"{"protocol":"uo","direction":"s2c","message":"supported_features","fields":{"flags":31}}"#;
    let version = r#"{"protocol":"uo","direction":"c2s","message":"client_version","fields":{"version":"5.0.9.1"}}"#;
    let [hex, notes, _] = encode(&Dissector::new(), &format!("{features}\n{version}"));
    assert_eq!((hex[0].as_str(), notes.len()), ("b9001f", 0));
    let [hex, notes, _] = encode(&Dissector::new(), features);
    assert!(hex == ["b90000001f"] && notes[0].contains("guess"), "{hex:?} {notes:?}");
}

#[test]
fn a_record_without_its_wrappers_is_encoded_at_an_inner_layer() {
    let chat = r#"{"protocol":"samp","direction":"c2s","depth":3,"message":"chat","fields":{"text":"hi"}}"#;
    let [hex, notes, _] = encode(&Dissector::new(), &format!("{chat}\n{chat}"));
    assert_eq!(hex, ["65026869"; 2]);
    assert!(notes.len() == 1 && notes[0].contains("`rpc`"), "{notes:?}");
}
