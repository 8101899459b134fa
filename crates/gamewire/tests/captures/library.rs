//! What a program does with findings: match on them, keep them, stop early, and use threads.

use std::error::Error;
use std::io::Read;
use std::ops::ControlFlow;

use gamewire::gamewire_core::protocol::{Flow, Protocol};
use gamewire::{
    Codec, Direction, Dissector, Edition, Game, Observer, OwnedFinding, gro, json, nexus, rf, samp,
    uo,
};
use gamewire_testkit::testdata;
use serde_json::Value;

const CAPTURES: [&str; 5] =
    ["rf-alpine-session", "samp-dl-lossy", "gro-lossy", "nexus-walk", "uo-session"];

fn capture(name: &str) -> Vec<u8> {
    std::fs::read(testdata(&format!("captures/{name}.pcap"))).unwrap()
}

fn findings(dissector: &Dissector, name: &str) -> Vec<OwnedFinding> {
    let mut kept = Vec::new();
    dissector.read(&capture(name)[..], |finding| kept.push(finding.into_owned())).unwrap();
    kept
}

#[test]
fn a_message_is_matched_as_its_protocols_own_item() {
    let kept = findings(&Dissector::new(), "samp-037");
    let health = kept.iter().find_map(|owned| match owned.as_finding().item_as()? {
        samp::Item::ServerRpc(samp::ServerRpc::SetHealth(call)) => Some(call.health),
        _ => None,
    });
    assert_eq!(health, Some(87.5));
    assert!(kept.iter().all(|owned| owned.as_finding().item_as::<uo::Item>().is_none()));
}

#[test]
fn findings_that_threads_have_kept_give_the_same_records() {
    let dissector = &Dissector::new().traced(true).with_edition(Edition::V2);
    let kept = std::thread::scope(|scope| {
        CAPTURES
            .map(|name| scope.spawn(move || findings(dissector, name)))
            .map(|it| it.join().unwrap())
    });
    for (name, kept) in CAPTURES.into_iter().zip(kept) {
        let (mut writer, mut direct, mut later) = (json::Writer::new(), Vec::new(), Vec::new());
        dissector.read(&capture(name)[..], |finding| writer.write(finding, &mut direct)).unwrap();
        kept.clone().iter().for_each(|owned| writer.write(&owned.as_finding(), &mut later));
        assert!(!direct.is_empty() && direct == later, "{name}");
    }
}

#[test]
fn threads_can_share_a_codec() {
    let codec = Codec::new("nexus", Direction::ToServer).unwrap().with_layer("message").unwrap();
    let mut names = Vec::new();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            codec.decode(&[0, 0, 5], |finding| names.push(finding.item().unwrap().name()))
        });
    });
    assert_eq!(names, ["ping"]);
}

#[test]
fn an_item_serialises_as_its_record() {
    for name in CAPTURES {
        for owned in findings(&Dissector::new(), name) {
            let (finding, mut line) = (owned.as_finding(), Vec::new());
            let serialised = (finding.item_as::<rf::Item>().map(serde_json::to_string))
                .or(finding.item_as::<samp::Item>().map(serde_json::to_string))
                .or(finding.item_as::<gro::Item>().map(serde_json::to_string))
                .or(finding.item_as::<nexus::Item>().map(serde_json::to_string))
                .or(finding.item_as::<uo::Item>().map(serde_json::to_string));
            assert_eq!(serialised.is_some(), finding.item().is_some());
            let Some(serialised) = serialised else { continue };
            json::Writer::new().write(&finding, &mut line);
            let mut record: Value = serde_json::from_slice(&line).unwrap();
            record
                .as_object_mut()
                .unwrap()
                .retain(|key, _| ["message", "fields", "raw"].contains(&key.as_str()));
            assert_eq!(serde_json::from_str::<Value>(&serialised.unwrap()).unwrap(), record);
        }
    }
}

#[test]
fn a_callback_can_stop_a_read_or_fail_it() {
    let (file, mut calls) = (capture("samp-037"), 0);
    // Reading on to the end of this would never finish.
    let endless = file.as_slice().chain(std::io::repeat(0));
    let stopped = Dissector::new().try_read(endless, |_| {
        calls += 1;
        Ok::<_, Box<dyn Error>>(if calls == 3 {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    });
    assert_eq!((stopped.is_ok(), calls), (true, 3));

    let failed = Dissector::new().try_read(&file[..], |_| Err(Box::<dyn Error>::from("disk full")));
    assert_eq!(failed.unwrap_err().to_string(), "disk full");
    let cut = Dissector::new()
        .try_read(&file[..100], |_| Ok::<_, Box<dyn Error>>(ControlFlow::Continue(())));
    assert!(cut.unwrap_err().to_string().contains("cut short"));
}

#[test]
fn every_connection_reads_under_the_edition_that_it_is_given() {
    fn editions(mut connection: impl Observer) -> Vec<Edition> {
        let mut editions = Vec::new();
        connection.feed(Direction::ToServer, &[9; 5000], |event| editions.push(event.edition));
        editions.dedup();
        editions
    }

    let flow = Flow::new(1, false);
    macro_rules! check {
        ($($protocol:ty),*) => {$(
            let connection = <$protocol>::default().connect(&flow);
            assert_eq!(editions(connection.clone()), [Edition::V1]);
            assert_eq!(editions(connection.with_edition(Edition::V2)), [Edition::V2]);
        )*};
    }
    check!(rf::Rf, samp::Samp, gro::Gro, nexus::Nexus, uo::Uo);
    let end = uo::ServerEnd::new().with_edition(Edition::V2);
    assert_eq!(end.context(Direction::ToServer).edition(), Edition::V2);
}

#[test]
fn a_game_lists_a_message_as_opaque_or_as_typed_by_its_edition() {
    let places = |game: Game| {
        let is_typed = game.messages().iter().any(|entry| entry.name == "client_hello_auth");
        (is_typed, game.opaque_messages().contains(&(0x592, "client_hello_auth")))
    };
    let game = *Game::find("nexus").unwrap();
    assert_eq!([game, game.with_edition(Edition::V2)].map(places), [(false, true), (true, false)]);
}

#[test]
fn typed_options_do_what_those_by_name_do() {
    fn assert_same<P: Protocol>(typed: &P, options: &[(&str, &str)]) {
        let mut by_name = P::default();
        for (key, value) in options {
            let setting = P::SETTINGS.iter().find(|setting| setting.key() == *key).unwrap();
            setting.set(&mut by_name, value).unwrap();
        }
        assert_eq!(format!("{typed:?}"), format!("{by_name:?}"));
    }

    let typed = (samp::Samp::default().with_server_port(5).with_omp_key(6))
        .with_client_version(samp::ClientVersion::V03Dl)
        .with_code_page(samp::code_page("koi8-r").unwrap());
    assert_same(
        &typed,
        &[
            ("server-port", "5"),
            ("omp-key", "6"),
            ("client-version", "0.3.DL"),
            ("encoding", "koi8-r"),
        ],
    );
    assert_same(
        &gro::Gro::default().with_access_key(gro::prudp::AccessKey::new("a")),
        &[("access-key", "a")],
    );
    assert_same(
        &nexus::Nexus::default().with_session_key([0x11; 16].into()),
        &[("session-key", &"1".repeat(32))],
    );
}

#[test]
fn findings_that_are_kept_together_come_back_as_they_were() {
    let dissector = Dissector::new().with_edition(gamewire::Edition::LATEST).traced(true);
    let (mut kept, mut writer) = (gamewire::Findings::new(), gamewire::json::Writer::new());
    for name in ["nexus-walk", "gro-lossy", "samp-037"] {
        let file = std::fs::File::open(testdata(&format!("captures/{name}.pcap"))).unwrap();
        let (mut wanted, mut copied) = (Vec::new(), Vec::new());
        kept.clear();
        let keep = |finding: &gamewire::Finding<'_>| {
            writer.write(finding, &mut wanted);
            kept.push(finding);
        };
        dissector.read(file, keep).unwrap();
        kept.iter().for_each(|finding| writer.write(&finding, &mut copied));
        assert!(!kept.is_empty() && copied == wanted, "{name}");
    }
}
