//! The vectors whose input is a capture.

use std::fs;

use gamewire::{Content, Direction, Dissector, GAMES};
use gamewire_testkit::{Seen, Vector, assert_in_order, testdata};

fn dissect(dissector: &Dissector, file: &[u8]) -> Vec<Seen> {
    let mut seen = Vec::new();
    dissector.read(file, |finding| seen.push(Seen::new(finding.event().unwrap()))).unwrap();
    seen
}

#[test]
fn every_capture_holds_what_its_vector_expects() {
    let vectors = GAMES.iter().flat_map(|game| Vector::all(game.name));
    let captures: Vec<_> = vectors.filter_map(|vector| Some((vector.capture()?, vector))).collect();
    assert!(!captures.is_empty());
    for (capture, vector) in captures {
        let set = |dissector: Dissector, (key, value)| dissector.with_option(key, value).unwrap();
        let dissector = vector.options().fold(Dissector::new().traced(true), set);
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
