//! The vectors whose input is a file, and those of faults.

use std::fs;

use gamewire::{Codec, Content, Direction, Dissector, GAMES, json, paste};
use gamewire_testkit::{Seen, Vector, assert_in_order, testdata};

fn dissect(dissector: &Dissector, file: &[u8]) -> Vec<Seen> {
    let mut seen = Vec::new();
    dissector.read(file, |finding| seen.push(Seen::new(finding.event().unwrap()))).unwrap();
    seen
}

#[test]
fn every_capture_holds_what_its_vector_expects() {
    let vectors =
        GAMES.iter().map(|game| game.name).chain(["logs", "faults"]).flat_map(Vector::all);
    let captures: Vec<_> = vectors.filter_map(|vector| Some((vector.capture()?, vector))).collect();
    assert!(!captures.is_empty());
    for (capture, vector) in captures {
        let set = |dissector: Dissector, (key, value)| dissector.with_option(key, value).unwrap();
        let dissector = Dissector::new().traced(true).with_edition(vector.edition());
        let dissector = vector.options().fold(dissector, set);
        let seen = dissect(&dissector, &fs::read(capture).unwrap());
        assert_eq!(seen.iter().find(|seen| seen.is_error()), None, "{}", vector.id());
        for direction in Direction::BOTH {
            let expected =
                vector.expected().iter().filter(|it| it["direction"] == direction.name());
            let found = seen.iter().filter(|it| it.direction == direction);
            assert_in_order(vector.id(), expected, found, vector.tolerance());
        }
        for (name, count) in vector.0["counts"].as_object().into_iter().flatten() {
            assert_eq!(
                seen.iter().filter(|it| it.name == *name).count(),
                *count,
                "{}: {name}",
                vector.id()
            );
        }
    }
}

#[test]
fn every_fault_of_bytes_is_gone() {
    let vectors = Vector::of_bytes("faults");
    assert!(!vectors.is_empty());
    for vector in vectors {
        let (id, bytes) = (vector.id(), vector.bytes());
        let codec = Codec::new(vector.0["protocol"].as_str().unwrap(), vector.direction()).unwrap();
        let set = |codec: Codec, (key, value)| codec.with_option(key, value).unwrap();
        let codec =
            vector.options().fold(codec.with_layer(vector.layer()).unwrap().traced(true), set);
        if let Some(path) = vector.0["paste"].as_str() {
            let text =
                paste::read_text(fs::File::open(testdata("vectors").join(path)).unwrap()).unwrap();
            assert_eq!(paste::parse_hex(&text).unwrap(), bytes, "{id}");
        }
        let (mut seen, mut writer, mut records) = (Vec::new(), json::Writer::new(), Vec::new());
        codec.decode(&bytes, |finding| {
            seen.push(Seen::new(finding.event().unwrap()));
            writer.write(finding, &mut records);
        });
        assert_eq!(seen.iter().find(|seen| seen.is_error()), None, "{id}");
        assert_in_order(id, vector.expected(), &seen, vector.tolerance());
        let given = vector.0.get("records").map(|records| records.to_string().into_bytes());
        for records in given.into_iter().chain([records]) {
            assert_eq!(json::encode(records.as_slice(), &codec).unwrap(), bytes, "{id}");
        }
    }
}

#[test]
fn several_games_in_one_file_give_what_each_gives_alone() {
    let names = ["rf-ctf-session", "samp-037", "gro-match", "nexus-walk", "uo-session"];
    let files = names.map(|name| fs::read(testdata(&format!("captures/{name}.pcap"))).unwrap());
    let messages = |file: &[u8]| {
        let mut found = Vec::new();
        let on_finding = |finding: &gamewire::Finding<'_>| {
            if let Content::Message(item, _) = finding.content {
                found.push((finding.game.unwrap().name, item.name()));
            }
        };
        Dissector::new().read(file, on_finding).unwrap();
        found
    };
    // All five are Ethernet captures in microseconds, so they can share a header.
    let joined = [&files[0][..24]].into_iter().chain(files.iter().map(|file| &file[24..]));
    let alone: Vec<_> = files.iter().flat_map(|file| messages(file)).collect();
    assert_eq!(messages(&joined.collect::<Vec<_>>().concat()), alone);
    assert!(GAMES.iter().all(|game| alone.iter().any(|(name, _)| *name == game.name)));
}
