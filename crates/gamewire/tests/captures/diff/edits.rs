//! One edit is one difference.

use gamewire::diff::{Comparison, Recorder, Rules};
use gamewire::gamewire_core::__private::Assembled;
use gamewire::gamewire_core::Bytes;
use gamewire::limits::COMPARED_BYTES;
use gamewire::{Codec, Content, Direction, Dissector, Edition, Role};
use serde_json::{Value, json};

use super::{between, chat, conversation, differences, record, stats, text};
use crate::packets::{load, save};
use crate::traffic::records;

/// A run of one message with edits far apart, and the differences that those are.
fn planted(original: &[Value], random: &mut fastrand::Rng) -> (Vec<Value>, Vec<&'static str>) {
    let (mut edited, mut expected) = (Vec::new(), Vec::new());
    for (index, stretch) in original.chunks(25).enumerate() {
        let (mut stretch, at, new) = (stretch.to_vec(), random.usize(8..17), 1000 + index as u32);
        match random.u8(..4) {
            0 => {
                stretch.insert(at, chat("new"));
                expected.push("only_b chat");
            }
            1 => {
                stretch[at]["fields"]["money"] = json!(new);
                expected.push("changed stats_update money");
            }
            _ => {}
        }
        edited.extend(stretch);
    }
    (edited, expected)
}

#[test]
fn edits_in_a_run_of_one_message_are_one_difference_each() {
    let runs: [fn(u32) -> Value; 4] =
        [|_| stats(0, 0), |at| stats(at % 2, 0), |at| stats(at % 7, at % 3), |at| stats(5, at)];
    for (seed, run) in (0..12).zip(runs.iter().cycle()) {
        let original: Vec<Value> = (0..500).map(run).collect();
        let (edited, expected) = planted(&original, &mut fastrand::Rng::with_seed(seed));
        assert_eq!(between(&original, &edited), expected, "{seed}");
    }
}

#[test]
fn losses_additions_and_changes_are_found_at_their_frames() {
    let framed = |mut record: Value, frame: usize| {
        record["frame"] = json!(frame + 1);
        record
    };
    for seed in 0..10 {
        let mut random = fastrand::Rng::with_seed(seed);
        let a: Vec<Value> =
            (0..400).map(|at| framed(stats(at, random.u32(..3)), at as usize)).collect();
        let (mut b, mut expected) = (Vec::new(), Vec::new());
        for (at, original) in a.iter().enumerate() {
            let (own, other) = (Some(at as u64 + 1), Some(b.len() as u64 + 1));
            match (at % 4 == 0).then(|| random.u8(..8)) {
                Some(0) => {
                    expected.push([own, None]);
                    continue;
                }
                Some(1) => {
                    expected.push([None, other]);
                    b.push(framed(stats(9999, 9), b.len()));
                }
                Some(2) => {
                    expected.push([own, other]);
                    b.push(framed(stats(at as u32, 7), b.len()));
                    continue;
                }
                _ => {}
            }
            b.push(framed(original.clone(), b.len()));
        }
        let ([a, b], rules) =
            ([a, b].map(|it| conversation(&text(&it), Edition::V1)), Rules::new());
        let comparison = Comparison::new(&a, &b, &rules);
        let found =
            comparison.differences().map(|it| it.findings().map(|it| Some(it?.origin?.frame)));
        assert_eq!(found.collect::<Vec<_>>(), expected, "{seed}");
    }
}

#[test]
fn messages_taken_out_of_a_capture_are_one_difference_each() {
    let edition = Edition::V2;
    for (seed, name) in
        (0..).zip(["samp-037", "gro-match", "rf-ctf-session", "uo-session", "nexus-world"])
    {
        let (file, dissector) = (save(&load(name)), Dissector::new().with_edition(edition));
        let (mut roles, mut all) = (Vec::new(), records(&dissector, &file));
        let is_payload =
            |it: &gamewire::Finding<'_>| matches!(it.content, Content::Message(_, Role::Payload));
        dissector.read(&file[..], |it| roles.push(is_payload(it))).unwrap();
        let is_leaf = |at: usize| all[at + 1]["depth"].as_u64() <= all[at]["depth"].as_u64();
        let is_noise = |at: usize| all[at]["message"] == "reliable_heartbeat";
        let candidates = (1..all.len() - 1).filter(|&at| roles[at] && is_leaf(at) && !is_noise(at));
        // The bytes of a holder that has lost its contents would be a difference too.
        let candidates = candidates
            .filter(|&at| name != "gro-match" || all[at - 1]["message"] == "entity_commands");
        let mut taken = fastrand::Rng::with_seed(seed).choose_multiple(candidates, 7);
        taken.sort_unstable();
        let names =
            taken.iter().rev().map(|&at| all.remove(at)["message"].as_str().unwrap().to_owned());
        let mut expected: Vec<String> = names.map(|name| format!("only_a {name}")).collect();
        let mut found = differences(&file, &text(&all), edition);
        found.sort();
        expected.sort();
        assert_eq!((found.len(), found), (7, expected), "{name}");
    }
}

#[test]
fn an_addition_is_found_where_every_message_has_changed() {
    let a: Vec<Value> = (0..300).map(|at| stats(at, 1)).collect();
    let mut b: Vec<Value> = (0..300).map(|at| stats(at, 2)).collect();
    b.insert(120, stats(7777, 2));
    // A chance match that lies far off must not pull the rest apart.
    b[299] = a[0].clone();
    let found = between(&a, &b);
    assert_eq!((found.len(), found[120].as_str()), (301, "only_b stats_update"));
    assert_eq!(found.iter().filter(|it| *it == "changed stats_update drunk_level").count(), 299);
}

#[test]
fn two_messages_in_the_other_order_differ() {
    assert_eq!(between(&[chat("a"), stats(1, 1)], &[stats(1, 1), chat("a")]).len(), 2);
}

#[test]
fn clients_are_paired_by_what_they_say() {
    let traffic = |ports: [u16; 6], seed: u64, edit: &dyn Fn(u32, u32) -> u32| {
        let (mut random, mut sent) = (fastrand::Rng::with_seed(seed), [0; 6]);
        let mut turns: Vec<usize> = (0..240).map(|turn| turn % 6).collect();
        random.shuffle(&mut turns);
        let send = |client: usize| {
            sent[client] += 1;
            let (own, step) = (client as u32, sent[client]);
            let mut record = stats(if step % 10 == 0 { own } else { 99 }, edit(own, step));
            (record["src"], record["dst"]) =
                (json!(format!("10.0.0.2:{}", ports[client])), json!("10.0.0.1:7777"));
            record
        };
        turns.into_iter().map(send).collect::<Vec<Value>>()
    };
    let a = traffic([1, 2, 3, 4, 5, 6], 1, &|_, step| step);
    let b = traffic([6, 5, 4, 3, 2, 1], 2, &|client, step| {
        if client < 4 && step == 5 { 0 } else { step }
    });
    assert_eq!(between(&a, &b), ["changed stats_update drunk_level"; 4]);
}

#[test]
fn the_first_difference_is_the_earliest_in_either_direction() {
    let health = |health: f32| record("samp", "s2c", "set_health", json!({"health": health}));
    let found = between(
        &[chat("hi"), health(1.0), stats(1, 1)],
        &[chat("hi"), health(2.0), chat("bye"), stats(1, 2)],
    );
    assert_eq!(
        found,
        ["changed set_health health", "only_b chat", "changed stats_update drunk_level"]
    );
}

#[test]
fn a_conversation_past_the_limit_is_refused() {
    let dissector = Dissector::new();
    let mut recorder = Recorder::new(&dissector);
    let codec = Codec::new("samp", Direction::ToServer).unwrap().with_layer("packet").unwrap();
    codec.decode(&[0xcd, 0, 0, 0, 0, 0, 0, 0, 0], |finding| {
        // Its copies share their bytes, so the test takes no such memory.
        let (name, fields) = finding.item().unwrap().parts();
        let large = Assembled {
            name,
            info: fields.info(),
            fields: vec![std::sync::Arc::new(Bytes(vec![0; COMPARED_BYTES / 64]))],
        };
        let mut finding = *finding;
        finding.content = Content::Message(&large, Role::Payload);
        (0..100).for_each(|_| recorder.add(&finding));
    });
    assert_eq!(recorder.finish().unwrap_err().messages, 64);
}
