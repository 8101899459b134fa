//! Who was there, and where they went.

mod gro;
mod map;
mod nexus;
mod rf;
mod samp;
mod uo;

use std::io::Write;

use gamewire::gamewire_core::protocol::Item;
use gamewire::gamewire_core::record::json::write_fields;
use gamewire::players::{Map, Player, Tracker};
use gamewire::{Direction, Dissector, Edition};
use gamewire_testkit::testdata;

use crate::traffic::lines;

/// Stored records of one game, 50 ms apart.
struct Script {
    protocol: &'static str,
    server: &'static str,
    millis: u64,
    records: Vec<u8>,
}

#[expect(clippy::needless_pass_by_value, reason = "a script reads better without references")]
impl Script {
    fn new(protocol: &'static str) -> Self {
        Self { protocol, server: "192.0.2.1:7000", millis: 0, records: Vec::new() }
    }

    fn from(&mut self, client: u16, item: impl Item) -> &mut Self {
        self.record("c2s", [&format!("192.0.2.7:{client}"), self.server], &item)
    }

    fn to(&mut self, client: u16, item: impl Item) -> &mut Self {
        self.record("s2c", [self.server, &format!("192.0.2.7:{client}")], &item)
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        self.millis += seconds * 1000;
        self
    }

    fn record(&mut self, direction: &str, [src, dst]: [&str; 2], item: &dyn Item) -> &mut Self {
        self.millis += 50;
        let (protocol, time, (name, fields)) =
            (self.protocol, self.millis as f64 / 1e3, item.parts());
        let place =
            format!(r#""time":{time},"src":"{src}","dst":"{dst}","direction":"{direction}""#);
        let message = format!(r#""protocol":"{protocol}","edition":2,"message":"{name}""#);
        write!(self.records, r#"{{{place},{message},"fields":"#).unwrap();
        write_fields(fields, false, &mut self.records);
        self.records.extend(b"}\n");
        self
    }

    fn players(&self) -> Vec<Player> {
        read(Tracker::new(), &self.records).finish()
    }

    fn tracks(&self) -> Vec<String> {
        self.players().iter().map(track).collect()
    }
}

fn read(mut tracker: Tracker, input: &[u8]) -> Tracker {
    let dissector = Dissector::new().with_edition(Edition::V2);
    dissector.read_all([input], &mut tracker, |_, error| panic!("{error}"));
    tracker
}

fn in_file(path: &str) -> Vec<Player> {
    read(Tracker::new(), &std::fs::read(testdata(path)).unwrap()).finish()
}

/// The id, the name and each x, with `^` before a jump, `~` after one that is worked out, and `[map]`
/// where that changes.
fn track(player: &Player) -> String {
    let id = player.id().map_or("?".to_owned(), |id| id.to_string());
    let (mut text, mut map) = (format!("{id} {}:", player.name().unwrap_or("?")), None);
    for position in player.positions() {
        if std::mem::replace(&mut map, position.map) != position.map {
            text += &format!(" [{}]", position.map.unwrap_or_default());
        }
        let mark = |is_due, mark| if is_due { mark } else { "" };
        let (jump, worked_out) = (mark(position.is_jump, "^"), mark(position.is_worked_out, "~"));
        text += &format!(" {jump}{}{worked_out}", position.x);
    }
    assert_eq!(player.position_count(), player.positions().len() as u64);
    assert_eq!(player.jump_count(), text.matches('^').count() as u64);
    text
}

#[test]
fn records_of_either_edition_tell_what_their_capture_does() {
    for name in ["rf-ctf-session", "samp-037", "gro-match", "nexus-world", "uo-session"] {
        let path = format!("captures/{name}.pcap");
        let expected: Vec<String> = in_file(&path).iter().map(track).collect();
        assert!(expected.len() > 1 && !expected[0].contains('?'), "{name}: {expected:?}");
        for &edition in Edition::ALL {
            let capture = std::fs::read(testdata(&path)).unwrap();
            let (records, _) = lines(&Dissector::new().with_edition(edition), &capture);
            let players = read(Tracker::new(), records.as_bytes()).finish();
            assert_eq!(players.iter().map(track).collect::<Vec<_>>(), expected, "{name} {edition}");
        }
    }
}

#[test]
fn records_in_any_order_and_on_any_connection_give_a_sound_result() {
    let mut random = fastrand::Rng::with_seed(7);
    for name in ["rf-ctf-session", "samp-omp", "gro-match", "nexus-world", "uo-session"] {
        let capture = std::fs::read(testdata(&format!("captures/{name}.pcap"))).unwrap();
        let mut findings = Vec::new();
        let dissector = Dissector::new().with_edition(Edition::V2);
        dissector.read(&capture[..], |finding| findings.push(finding.into_owned())).unwrap();
        for _ in 0..10 {
            let mut tracker = Tracker::new().with_position_limit(random.usize(..100));
            for _ in 0..1000 {
                let mut finding = random.choice(&findings).unwrap().as_finding();
                let origin = finding.origin.as_mut().unwrap();
                let (from, to) = origin.endpoints.as_mut().unwrap();
                let client = if finding.direction == Some(Direction::ToServer) { from } else { to };
                client.set_port(random.u16(1..4));
                tracker.add(&finding);
            }
            let players = tracker.finish();
            assert!(!players.is_empty(), "{name}");
            for player in &players {
                assert!(player.positions().map(|it| it.time).is_sorted(), "{name}");
                assert!(player.positions().len() as u64 <= player.position_count(), "{name}");
            }
            roxmltree::Document::parse(&Map::new(&players).to_string()).unwrap();
        }
    }
}
