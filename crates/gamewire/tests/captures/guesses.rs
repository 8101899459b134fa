//! Each assumption is said, with the option that settles it, and that option takes the warning away.

use gamewire::Dissector;
use gamewire_testkit::testdata;
use serde_json::Value;

use crate::packets::{Packet, load, moved, save};
use crate::traffic::{Traffic, records};

const WALK_KEY: &str = "7409aebaf0da7e209b3956a0d78bb815";
const RF_CHAT: &[u8] = b"\x00\x0c\x03\x00\x01\x00\x00";

fn warnings(found: &[Value]) -> Vec<&str> {
    found.iter().filter_map(|it| it["warning"]["reason"].as_str()).collect()
}

fn messages(found: &[Value]) -> Vec<&Value> {
    found.iter().filter(|it| it.get("message").is_some()).collect()
}

#[track_caller]
fn assert_settles(packets: &[Packet], key: &str, value: &str, guess: &str) {
    let guessed = records(&Dissector::new(), &save(packets));
    let option = key.rsplit('.').next().unwrap();
    let wanted = format!("it is a guess, which the option `{option}` settles, that {guess}");
    assert_eq!(
        warnings(&guessed).iter().filter(|it| it.starts_with(&wanted)).count(),
        1,
        "{:?}",
        warnings(&guessed)
    );
    let settled = records(&Dissector::new().with_option(key, value).unwrap(), &save(packets));
    assert!(warnings(&settled).iter().all(|it| !it.contains("guess")), "{:?}", warnings(&settled));
    assert_eq!(messages(&guessed), messages(&settled));
}

#[test]
fn samps_version_is_guessed_from_the_first_message_that_depends_on_it() {
    assert_settles(
        &load("samp-dl-lossy")[21..],
        "samp.client-version",
        "0.3.DL",
        "the client is 0.3.DL",
    );
    assert_settles(&load("samp-037")[30..], "samp.client-version", "0.3.7", "the client is 0.3.7");
}

#[test]
fn the_port_that_a_samp_client_dialled_is_found_from_its_checksums() {
    let packets = moved(&load("samp-037"), |end| end.port() == 7777);
    assert_settles(&packets, "server-port", "7777", "the client dialled port 7777");
    let sent: Vec<Packet> = packets.into_iter().filter(|it| it.to.port() == 8888).skip(4).collect();
    assert_settles(&sent, "server-port", "7777", "the client dialled port 7777");
}

#[test]
fn wildstars_key_is_taken_from_the_hand_off() {
    let is_from_server = |it: &Packet| [23115, 24000].contains(&it.from.port());
    let packets: Vec<Packet> = load("nexus-walk").into_iter().filter(is_from_server).collect();
    assert_settles(
        &packets,
        "session-key",
        WALK_KEY,
        "the key is the one that an earlier hand-off",
    );
}

#[test]
fn wildstar_without_its_key_or_with_a_wrong_one_gives_only_envelopes() {
    let late = save(&load("nexus-walk")[21..]);
    let wrong = Dissector::new().with_option("session-key", &"ab".repeat(16)).unwrap();
    for (dissector, remedy) in [(Dissector::new(), "need the option"), (wrong, "does not fit")] {
        let found = records(&dissector, &late);
        let inner: Vec<&Value> =
            found.iter().filter(|it| it["depth"].as_u64().is_none_or(|depth| depth > 0)).collect();
        assert!(inner.len() > 30);
        assert!(
            inner
                .iter()
                .all(|it| it["warning"]["reason"].as_str().is_some_and(|it| it.contains(remedy))),
            "{inner:?}"
        );
        assert!(inner.iter().all(|it| it["data"].is_string()));
    }
}

#[test]
fn red_factions_messages_count_before_its_ports() {
    let file = std::fs::read(testdata("faults/rf-late-swapped.pcap")).unwrap();
    let found = records(&Dissector::new(), &file);
    assert_eq!(warnings(&found), [""; 0]);
    assert!(found.iter().all(|it| (it["direction"] == "c2s") == (it["src"] == "192.0.2.22:7755")));
}

#[test]
fn a_server_that_only_the_ports_suggest_is_a_guess() {
    let (on_port, other) = ("192.0.2.7:7755", "192.0.2.1:9000");
    let mut traffic = Traffic::new();
    traffic.udp(on_port, other, RF_CHAT);
    let found = records(&Dissector::new(), &traffic.file);
    let guess =
        "it is a guess, which `--port ADDRESS:PORT=rf` settles, that 192.0.2.7:7755 is the server";
    assert!(warnings(&found)[0].starts_with(guess) && found[1]["direction"] == "s2c");

    let both_ports =
        || Dissector::new().with_port(7755, "rf").unwrap().with_port(9000, "rf").unwrap();
    assert!(warnings(&records(&both_ports(), &traffic.file))[0].contains("guess"));
    for (server, direction) in [(on_port, "s2c"), (other, "c2s")] {
        let found = records(
            &both_ports().with_server(server.parse().unwrap(), "rf").unwrap(),
            &traffic.file,
        );
        assert_eq!((found.len(), found[0]["direction"].as_str()), (1, Some(direction)));
    }
}

#[test]
fn a_query_that_reads_both_ways_waits_for_one_that_does_not() {
    let packets = moved(&load("samp-037"), |end| end.port() == 7777);
    let answers: Vec<&Packet> =
        packets.iter().filter(|it| it.from.port() == 8888).take(4).collect();
    let found = records(&Dissector::new(), &save(answers.iter().copied()));
    assert!(found.len() == 4 && found.iter().all(|it| it["direction"] == "s2c"), "{found:?}");
    assert!(warnings(&records(&Dissector::new(), &save([answers[0]])))[0].contains("guess"));
}
