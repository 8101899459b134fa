//! A conversation equals itself, however it was carried and stored.

use gamewire::anonymise::Anonymiser;
use gamewire::diff::Rules;
use gamewire::{Content, Dissector, Edition, Role, json};
use gamewire_testkit::testdata;
use serde_json::{Value, json};

use super::{NONE, between, conversation, described, differences, record, text};
use crate::packets::{Packet, bridged, load, save, shredded, uo_enciphered};
use crate::traffic::{lines, records};

fn files(folder: &str) -> impl Iterator<Item = (String, Vec<u8>)> {
    let paths = std::fs::read_dir(testdata(folder)).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.display().to_string(), std::fs::read(path).unwrap()))
}

fn stored(file: &[u8], edition: Edition, redacts: bool, anonymises: bool) -> Vec<u8> {
    let (mut writer, mut out) = (json::Writer::new().redacting(redacts), Vec::new());
    let mut anonymiser = Anonymiser::new();
    let read = Dissector::new().with_edition(edition).read(file, |finding| match anonymises {
        true => anonymiser.anonymise(finding, |safe| writer.write(safe, &mut out)),
        false => writer.write(finding, &mut out),
    });
    read.unwrap();
    out
}

#[test]
fn every_input_equals_its_records_be_they_plain_redacted_or_anonymised() {
    let mut compared = 0;
    for (name, file) in files("captures").chain(files("logs")) {
        for &edition in Edition::ALL {
            let live = conversation(&file, edition);
            compared += live.len();
            for (redacts, anonymises) in [(false, false), (true, false), (false, true)] {
                let stored = conversation(&stored(&file, edition, redacts, anonymises), edition);
                let found = described(&live, &stored, &Rules::new().with_volatile(true));
                assert_eq!(found, NONE, "{name} {edition} {redacts} {anonymises}");
            }
        }
    }
    assert!(compared > 2000, "{compared}");
}

#[test]
fn records_of_edition_2_are_read_as_edition_1_has_them() {
    for (name, file) in files("captures").chain(files("logs")) {
        let later = stored(&file, Edition::V2, false, false);
        assert_eq!(differences(&file, &later, Edition::V1), NONE, "{name}");
    }
    let file = save(&load("nexus-world"));
    assert_eq!(differences(&file, &stored(&file, Edition::V2, true, false), Edition::V1), NONE);
    let older = conversation(&stored(&file, Edition::V1, false, false), Edition::V2);
    assert_eq!(older.editions(), Some(Edition::V1..=Edition::V1));
    assert!(!described(&older, &conversation(&file, Edition::V2), &Rules::new()).is_empty());
}

/// Some of the datagrams that carry numbered messages come late, and some come twice.
fn lossy(packets: &[Packet], seed: u64) -> Vec<Packet> {
    let (mut random, mut carriers) = (fastrand::Rng::with_seed(seed), Vec::new());
    let mut never_resent = Vec::new();
    let read = Dissector::new().with_edition(Edition::V2).read(&save(packets)[..], |finding| {
        match finding.content {
            // Nothing overtakes the step that tells the client's version.
            Content::Message(item, _) if item.name() == "client_join" => carriers.clear(),
            Content::Message(_, Role::Wrapper) if finding.depth == 0 => {
                carriers.push(finding.origin.unwrap().frame as usize - 1);
            }
            Content::Message(item, _)
                if item.parts().1.view().to_string().contains("=unreliable") =>
            {
                never_resent.extend(carriers.last().copied());
            }
            _ => {}
        }
    });
    read.unwrap();
    let mut placed: Vec<(usize, &Packet)> = packets.iter().enumerate().collect();
    for &at in &carriers {
        let delay = random.usize(2..6);
        if !(at..=at + delay).all(|it| carriers.contains(&it)) {
            continue;
        }
        match random.u8(..4) {
            0 => placed[at].0 += delay,
            1 if !never_resent.contains(&at) => placed.push((at + delay, &packets[at])),
            _ => {}
        }
    }
    placed.sort_by_key(|&(place, _)| place);
    let timed = placed.into_iter().zip((packets[0].time..).step_by(20_000));
    timed.map(|((_, packet), time)| Packet { time, ..packet.clone() }).collect()
}

#[test]
fn what_is_lost_and_resent_is_no_difference() {
    for name in ["samp-037", "samp-omp", "gro-match", "gro-lobby", "rf-ctf-session"] {
        let packets = load(name);
        let whole = conversation(&save(&packets), Edition::V2);
        for seed in 0..4 {
            let lossy = lossy(&packets, seed);
            let is_spoilt = lossy.iter().zip(&packets).any(|(a, b)| a.payload != b.payload);
            assert!(is_spoilt, "{name} {seed}");
            let found = described(&whole, &conversation(&save(&lossy), Edition::V2), &Rules::new());
            assert_eq!(found, NONE, "{name} {seed}");
        }
    }
}

#[test]
fn a_reliable_datagram_that_unreliable_ones_overtake_is_no_difference() {
    let reliable = [
        record("rf", "s2c", "reliable_data", json!({"unused": 0, "sequence": 4, "send_time": 1})),
        json!({"protocol": "rf", "direction": "s2c", "depth": 1, "message": "state_info_done", "fields": {}}),
    ];
    let unreliable = [record("rf", "s2c", "ping", json!({}))];
    assert_eq!(
        between(&[&reliable[..], &unreliable].concat(), &[&unreliable[..], &reliable].concat()),
        NONE
    );
}

#[test]
fn the_retries_of_a_handshake_are_no_difference() {
    for (name, steps) in [("samp-omp", 4), ("gro-lobby", 4), ("gro-lossy", 4)] {
        let packets = load(name);
        let mut retried = packets.clone();
        for at in (0..steps).rev() {
            retried.insert(at, packets[at].clone());
        }
        retried
            .iter_mut()
            .zip((0..).step_by(500_000))
            .for_each(|(packet, time)| packet.time = time);
        let (a, b) = (save(&packets), save(&retried));
        assert!(
            lines(&Dissector::new(), &b).0.lines().count()
                > lines(&Dissector::new(), &a).0.lines().count()
        );
        assert_eq!(differences(&a, &b, Edition::V2), NONE, "{name}");
    }
    let request =
        |cookie: u16| record("samp", "c2s", "open_connection_request", json!({"cookie": cookie}));
    assert_eq!(
        between(&[request(0), request(9)], &[request(0)]),
        ["only_a open_connection_request"]
    );
}

#[test]
fn segmentation_is_no_difference() {
    for name in ["uo-session", "uo-kingdom-reborn", "nexus-world"] {
        let packets = load(name);
        assert_eq!(
            differences(&save(&packets), &save(&shredded(&packets, 1)), Edition::V2),
            NONE,
            "{name}"
        );
    }
    let piece = |data: &str| record("uo", "s2c", "console_data", json!({"data": data}));
    assert_eq!(between(&[piece("01"), piece("0203")], &[piece("0102"), piece("03")]), NONE);
    assert_eq!(
        between(&[piece("01"), piece("0203")], &[piece("0102"), piece("04")]),
        ["changed console_data data"]
    );
}

#[test]
fn neither_a_cipher_nor_a_websocket_is_a_difference() {
    let plain = load("uo-session");
    for carried in [uo_enciphered(), bridged(&plain)] {
        assert_eq!(differences(&save(&plain), &save(&carried), Edition::V2), NONE);
    }
}

#[test]
fn keep_alives_and_notices_are_no_difference() {
    let (ping, header) = (
        record("rf", "s2c", "ping", json!({})),
        json!({"unused": 0, "sequence": 0, "send_time": 1}),
    );
    let noise = [
        record("rf", "s2c", "reliable_heartbeat", header),
        record("uo", "c2s", "cipher", json!({"phase": 1})),
        record("samp", "c2s", "detect_lost_connections", json!({})),
        ping.clone(),
    ];
    assert_eq!(between(&[ping], &noise), NONE);
}

#[test]
fn neither_the_order_between_directions_and_connections_counts_nor_the_addresses() {
    for name in ["samp-037", "gro-match", "rf-ctf-session", "uo-session", "nexus-world"] {
        let file = save(&load(name));
        let mut regrouped = records(&Dissector::new(), &file);
        regrouped.sort_by_key(|it| std::cmp::Reverse(format!("{}{}", it["src"], it["dst"])));
        let moved =
            String::from_utf8(text(&regrouped)).unwrap().replace("\"127.0.0.1:", "\"10.0.0.9:");
        assert_eq!(differences(&file, moved.as_bytes(), Edition::V1), NONE, "{name}");
    }
}

#[test]
fn records_with_no_endpoints_stand_for_all_connections_or_for_one() {
    let file = save(&load("uo-session"));
    let (all, game) = (records(&Dissector::new(), &file), json!("192.0.2.7:50301"));
    let as_log = |keeps: &dyn Fn(&Value) -> bool| {
        let mut kept: Vec<Value> = all.iter().filter(|it| keeps(it)).cloned().collect();
        kept.iter_mut().for_each(|it| {
            it.as_object_mut().unwrap().retain(|key, _| key != "src" && key != "dst")
        });
        kept
    };
    assert_eq!(between(&all, &as_log(&|_| true)), NONE);
    let login = ["login_seed", "account_login", "server_list", "select_server", "server_relay"];
    let found = between(&all, &as_log(&|it| it["src"] == game || it["dst"] == game));
    assert_eq!(found, login.map(|name| format!("only_a {name}")));
}

#[test]
fn how_commands_are_batched_is_no_difference_but_whom_they_are_for_is() {
    let head = |handle: u32| record("gro", "s2c", "entity_commands", json!({"handle": handle}));
    let hurt = |health: f32| {
        let mut command =
            record("gro", "s2c", "update_health", json!({"target": 1, "health": health}));
        command["depth"] = json!(1);
        command
    };
    let together = [head(2), hurt(1.0), hurt(2.0)];
    assert_eq!(between(&together, &[head(2), hurt(1.0), head(2), hurt(2.0)]), NONE);
    let found = between(&together, &[head(2), hurt(1.0), head(3), hurt(2.0)]);
    assert_eq!(found, ["changed update_health entity_commands.handle"]);
}
