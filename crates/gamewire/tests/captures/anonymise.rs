//! Stand-ins, and records with masks as an input.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use gamewire::anonymise::{Anonymiser, mask_line};
use gamewire::samp::packet::server::OnfootSync;
use gamewire::{Content, Dissector, Edition, Finding, GAMES, Role, json, limits, samp};
use gamewire_testkit::{Vector, testdata};
use serde_json::{Value, json};

use crate::traffic::Transcript;

fn record(protocol: &str, message: &str, fields: Value) -> Value {
    let mut record =
        json!({"protocol": protocol, "direction": "s2c", "edition": 2, "message": message});
    record["fields"] = fields;
    record
}

fn join(name: &str) -> Value {
    record("samp", "set_player_name", json!({"player_id": 1, "name": name, "success": 1}))
}

fn notice(text: &str) -> Value {
    record("samp", "client_message", json!({"colour": 0, "text": text}))
}

fn read(records: &[Value], take: impl FnMut(&Finding<'_>)) {
    let text: String = records.iter().map(|record| format!("{record}\n")).collect();
    Dissector::new().read(text.as_bytes(), take).unwrap();
}

fn anonymised(records: &[Value]) -> Vec<Value> {
    let (mut anonymiser, mut writer, mut out) =
        (Anonymiser::new(), json::Writer::new(), Vec::new());
    read(records, |found| anonymiser.anonymise(found, |safe| writer.write(safe, &mut out)));
    serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap).collect()
}

#[test]
fn equal_values_and_no_others_share_a_stand_in() {
    let (early, late) =
        (notice("{FFFFFF}Wren Lark(3) joined"), notice("Wren Lark and Wrens met Wren."));
    let records = [
        early.clone(),
        join("Wren"),
        join("Wren Lark"),
        join("wren"),
        join("Wren"),
        join(""),
        late,
        early,
    ];
    let texts: Vec<Value> = (anonymised(&records).iter())
        .map(|record| record["fields"].get("name").unwrap_or(&record["fields"]["text"]).clone())
        .collect();
    let expected =
        ["text-1", "name-1", "name-2", "name-3", "name-1", "", "text-2 name-2 name-1", "text-1"];
    assert_eq!(texts, expected);
}

#[test]
fn an_address_has_one_stand_in_however_it_is_written() {
    let mut seed = record(
        "uo",
        "login_seed",
        json!({"seed": 0xc000_0207_u32, "major": 7, "minor": 0, "revision": 0, "patch": 0}),
    );
    seed["direction"] = "c2s".into();
    (seed["src"], seed["dst"]) = ("[::ffff:192.0.2.7]:1".into(), "[fe80::1%3]:2".into());
    let warning = |reason: &str| json!({"warning": {"reason": reason}});
    let mut guess = warning("7.0.50.0 at 192.0.2.7, or 192.0.2.8:1, said \"I'm \"Wren\"\" twice");
    (guess["protocol"], guess["direction"]) = ("uo".into(), "c2s".into());
    let records = anonymised(&[
        seed,
        record("uo", "server_relay", json!({"address": "192.0.2.7", "port": 1, "key": 5})),
        record("uo", "open_url", json!({"url": "192.0.2.7"})),
        record(
            "uo",
            "open_url",
            json!({"url": "http://wren.example/?at=192.0.2.7:80&[fe80::1]:9"}),
        ),
        guess,
        warning("from fe80::1: to 192.0.2.9."),
    ]);
    for (index, pointer, expected) in [
        (0, "/src", json!("[::ffff:240.0.0.1]:1")),
        (0, "/dst", json!("[2001:db8:ffff::2]:2")),
        (0, "/fields/seed", json!(0xf000_0001_u32)),
        (1, "/fields/address", json!("240.0.0.1")),
        (2, "/fields/url", json!("240.0.0.1")),
        (3, "/fields/url", json!("address-1 240.0.0.1:80 [2001:db8:ffff::2]:9")),
        (
            4,
            "/warning/reason",
            json!("7.0.50.0 at 240.0.0.1, or 240.0.0.3:1, said <redacted> twice"),
        ),
        (5, "/warning/reason", json!("from 2001:db8:ffff::2: to 240.0.0.4.")),
    ] {
        assert_eq!(records[index].pointer(pointer), Some(&expected));
    }
}

#[test]
fn any_text_can_be_searched() {
    const PIECES: [&str; 12] =
        ["Wren", "é", "語", ".", ":", "::", "1", "10.0.0.1", "]", "\"", "'", " "];
    let mut random = fastrand::Rng::with_seed(7);
    let mut records = vec![join("Wren"), join("é語")];
    for _ in 0..500 {
        let text: String = (0..random.usize(1..9)).map(|_| PIECES[random.usize(..12)]).collect();
        assert!(!mask_line(&format!("{text} 10.0.0.9")).contains("10.0.0.9"), "{text}");
        records.push(notice(&text));
    }
    let all = Value::from(anonymised(&records)).to_string();
    assert!(!all.contains("Wren") && !all.contains("10.0.0.1") && all.contains(" name-2"));
}

#[test]
fn values_past_the_limit_share_an_address_and_earlier_ones_keep_theirs() {
    let mut warning = json!({"warning": {"reason": ""}});
    (warning["src"], warning["dst"]) = ("10.0.0.1:1".into(), "10.0.0.1:1".into());
    read(&[warning], |finding| {
        let mut anonymiser = Anonymiser::new();
        let between = |anonymiser: &mut Anonymiser, hosts: [u32; 2]| {
            let mut finding = *finding;
            let ends = hosts.map(|host| SocketAddr::new(Ipv4Addr::from_bits(host).into(), 1));
            finding.origin.as_mut().unwrap().endpoints = Some(ends.into());
            let ends =
                anonymiser.anonymise(&finding, |safe| safe.origin.unwrap().endpoints.unwrap());
            [ends.0.ip(), ends.1.ip()]
        };
        for host in (1..limits::STAND_INS as u32).step_by(2) {
            between(&mut anonymiser, [host, host + 1]);
        }
        assert!(!anonymiser.has_passed_limit());
        let expected = [[240, 0, 0, 0], [240, 0, 0, 9]].map(IpAddr::from);
        assert_eq!(between(&mut anonymiser, [1 << 30, 9]), expected);
        assert!(anonymiser.has_passed_limit());
    });
}

#[test]
fn the_masked_records_of_every_capture_and_log_read_back_with_their_roles() {
    let vectors = GAMES.iter().map(|game| game.name).chain(["logs"]).flat_map(Vector::all);
    let paths: std::collections::BTreeSet<_> = vectors.filter_map(|it| it.capture()).collect();
    for path in paths {
        let (mut anonymiser, mut writer) = (Anonymiser::new(), json::Writer::new().redacting(true));
        let (mut outputs, mut roles) = ([Vec::new(), Vec::new()], Vec::<Role>::new());
        let take = |finding: &Finding<'_>| {
            writer.write(finding, &mut outputs[0]);
            anonymiser.anonymise(finding, |safe| writer.write(safe, &mut outputs[1]));
            if let Content::Message(_, role) = finding.content {
                roles.push(role);
            }
        };
        let file = std::fs::File::open(&path).unwrap();
        Dissector::new().with_edition(Edition::V2).read(file, take).unwrap();
        for output in outputs {
            let stored = Transcript::of(&Dissector::new(), &[&output]);
            assert!(stored.json == output && stored.errors.is_empty(), "{path:?}");
            assert_eq!(stored.roles, roles, "{path:?}");
        }
    }
}

#[test]
fn a_message_that_may_be_misframed_keeps_only_its_name() {
    let mut opaque = record("uo", "book_header", json!({"id": 0x93, "data": "00"}));
    opaque["edition"] = 1.into();
    for record in [opaque, record("uo", "global_light", json!({"level": 6}))] {
        let (mut writer, mut out) = (json::Writer::new(), Vec::new());
        read(std::slice::from_ref(&record), |finding| {
            let mut finding = *finding;
            finding.may_be_misframed = true;
            Anonymiser::new().anonymise(&finding, |safe| writer.write(safe, &mut out));
        });
        let masked: Value = serde_json::from_slice(&out).unwrap();
        assert_eq!(masked["message"], record["message"]);
        assert!(masked["fields"].as_object().unwrap().values().all(|it| it == "<redacted>"));
        assert_eq!(Transcript::of(&Dissector::new(), &[&out]).json, out);
    }
}

#[test]
fn a_message_is_of_its_own_type_unless_a_placeholder_would_show() {
    let (mut anonymiser, mut writer, mut out) =
        (Anonymiser::new(), json::Writer::new(), Vec::new());
    let file = std::fs::File::open(testdata("captures/samp-037.pcap")).unwrap();
    let take = |found: &Finding<'_>| anonymiser.anonymise(found, |it| writer.write(it, &mut out));
    Dissector::new().read(file, take).unwrap();
    let records = serde_json::Deserializer::from_slice(&out).into_iter().map(Result::unwrap);
    let mut sync: Value = { records }
        .find(|it: &Value| it["message"] == "onfoot_sync" && it["direction"] == "s2c")
        .unwrap();
    // No packed vector has this value, as none need have the value of one with an odd raw form.
    sync["fields"]["velocity"] = json!({"x": 0.123, "y": 0.456, "z": 0.789});
    let mut masked = sync.clone();
    masked["fields"]["player_id"] = "<redacted>".into();
    for (record, is_typed) in [(sync, true), (masked, false)] {
        let mut seen = Vec::new();
        read(std::slice::from_ref(&record), |finding| {
            let kept = finding.into_owned();
            let finding = kept.as_finding();
            assert_eq!(finding.get::<OnfootSync>().is_some(), is_typed);
            assert_eq!(finding.item_as::<samp::Item>().is_some(), is_typed);
            writer.write(&finding, &mut seen);
        });
        assert_eq!(serde_json::from_slice::<Value>(&seen).unwrap(), record);
    }
}
