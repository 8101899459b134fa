//! Captures spoilt as real ones are, against what the whole ones hold.
//!
//! `cargo test -p gamewire spoilt -- --nocapture` prints the shares that are recovered.

use std::collections::{HashMap, HashSet};
use std::net::{SocketAddr, SocketAddrV4};

use gamewire::gamewire_core::inspect::View;
use gamewire::{Content, Direction, Dissector, Role};

use crate::packets::{Packet, SECOND, bridged, load, moved, save, shredded, uo_enciphered};

const KINDS: [&str; 7] = ["late", "lose-one", "c2s-only", "s2c-only", "idle", "wild-stamp", "nat"];

/// How many places a capture is started at, and how many packets are lost one by one.
const PLACES: usize = 10;

/// A flow, by its client's port. That stays the same behind the NAT of these tests.
type Flow = u16;

#[derive(Default)]
struct Reading {
    /// Each message's frame, its flow, and its direction, name and fields.
    messages: Vec<(usize, Flow, String)>,
    /// The ports of the flows that have a warning or an error, and of those that have a guess.
    told: HashSet<u16>,
    guessed: HashSet<u16>,
    servers: HashSet<SocketAddr>,
}

fn read(packets: &[Packet]) -> Reading {
    let mut reading = Reading::default();
    let on_finding = |finding: &gamewire::Finding<'_>| {
        let origin = finding.origin.unwrap();
        let (from, to) = origin.endpoints.unwrap();
        match finding.content {
            // The record of a cipher says how the messages were read, and is none itself.
            Content::Message(item, Role::Payload) if item.name() != "cipher" => {
                let (client, server) = if finding.direction == Some(Direction::ToServer) {
                    (from, to)
                } else {
                    (to, from)
                };
                let content = format!(
                    "{:?} {} {}",
                    finding.direction,
                    item.name(),
                    View::Struct(item.parts().1)
                );
                reading.messages.push((origin.frame as usize - 1, client.port(), content));
                reading.servers.insert(server);
            }
            Content::Message(..) => {}
            Content::Warning(reason) if reason.contains("guess") => {
                reading.guessed.extend([from.port(), to.port()]);
                reading.told.extend([from.port(), to.port()]);
            }
            _ => reading.told.extend([from.port(), to.port()]),
        }
    };
    Dissector::new().read(save(packets).as_slice(), on_finding).unwrap();
    reading
}

/// The ways to spoil `packets` of this kind: the packets to write, and which of the original ones
/// they stand for.
fn spoil(
    kind: &str,
    packets: &[Packet],
    servers: &HashSet<SocketAddr>,
) -> Vec<(Vec<Packet>, Vec<bool>)> {
    let (count, mut random) = (packets.len(), fastrand::Rng::with_seed(12));
    let keeping = |is_kept: &dyn Fn(usize) -> bool| {
        let kept: Vec<bool> = (0..count).map(is_kept).collect();
        (packets.iter().zip(&kept).filter(|it| *it.1).map(|it| it.0.clone()).collect(), kept)
    };
    let is_server = |end: SocketAddrV4| servers.contains(&end.into());
    // One place in each stretch of the capture.
    let places = (0..PLACES).map(|stretch| (stretch * count + random.usize(..count)) / PLACES);
    let mut changed = packets.to_vec();
    match kind {
        "late" => return places.map(|first| keeping(&|at| at >= first)).collect(),
        "lose-one" => {
            let openings = (0..count).filter(|&at| !packets[at].payload.is_empty()).take(PLACES);
            return openings.chain(places).map(|lost| keeping(&|at| at != lost)).collect();
        }
        "c2s-only" => return vec![keeping(&|at| is_server(packets[at].to))],
        "s2c-only" => return vec![keeping(&|at| is_server(packets[at].from))],
        "idle" => changed[count / 2..].iter_mut().for_each(|packet| packet.time += 3600 * SECOND),
        "wild-stamp" => changed[count / 2].time += 3600 * SECOND,
        _ => changed = moved(packets, is_server),
    }
    vec![(changed, vec![true; count])]
}

/// Checks that nothing is missed or misread in silence, and that each kind reaches its floor in percent.
fn check(name: &str, packets: &[Packet], floors: [usize; 7]) {
    let whole = read(packets);
    assert!(whole.guessed.is_empty() && whole.messages.len() > 40, "{name} is not clean");
    let known: HashSet<&String> = whole.messages.iter().map(|it| &it.2).collect();
    let shares = KINDS.map(|kind| {
        let (mut present, mut recovered) = (0, 0);
        for (run, (written, kept)) in spoil(kind, packets, &whole.servers).into_iter().enumerate() {
            let found = read(&written);
            let mut unclaimed: HashMap<(&Flow, &String), usize> = HashMap::new();
            for (_, flow, content) in &found.messages {
                assert!(
                    known.contains(content) || found.guessed.contains(flow),
                    "{name}, {kind} {run}: shows {content}"
                );
                *unclaimed.entry((flow, content)).or_default() += 1;
            }
            for (_, flow, content) in whole.messages.iter().filter(|it| kept[it.0]) {
                let claim = unclaimed
                    .get_mut(&(flow, content))
                    .filter(|left| **left > 0)
                    .map(|left| *left -= 1);
                // Where no game is found at all, the summary says what the capture holds.
                let is_said = found.told.contains(flow) || found.messages.is_empty();
                assert!(claim.is_some() || is_said, "{name}, {kind} {run}: misses {content}");
                (present, recovered) = (present + 1, recovered + usize::from(claim.is_some()));
            }
        }
        100 * recovered / present
    });
    println!("| {name} | {} |", shares.map(|share| share.to_string()).join(" | "));
    assert!(shares.iter().zip(floors).all(|(&share, floor)| share >= floor), "{name}: {shares:?}");
}

const USUAL: [usize; 7] = [85, 90, 100, 95, 100, 100, 100];

/// The floors where a late capture lacks a key, or the start of long frames.
fn with_late(late: usize) -> [usize; 7] {
    let mut floors = USUAL;
    floors[0] = late;
    floors
}

#[test]
fn red_faction() {
    for name in ["rf-ctf-session", "rf-alpine-session"] {
        check(name, &load(name), USUAL);
        let elsewhere = moved(&load(name), |end| end.port() == gamewire::rf::PORT);
        check(&format!("{name}, on other ports"), &elsewhere, USUAL);
    }
}

#[test]
fn samp() {
    check("samp-037", &load("samp-037"), USUAL);
    check("samp-dl-lossy", &load("samp-dl-lossy"), USUAL);
    check("samp-omp", &load("samp-omp"), with_late(20));
}

#[test]
fn ghost_recon() {
    check("gro-match", &load("gro-match"), USUAL);
    check("gro-lossy", &load("gro-lossy"), with_late(70));
}

#[test]
fn wildstar() {
    check("nexus-walk", &load("nexus-walk"), with_late(20));
}

#[test]
fn ultima_online() {
    check("uo-session", &load("uo-session"), USUAL);
    check("uo-session, through a WebSocket", &bridged(&load("uo-session")), USUAL);
}

#[test]
fn ultima_online_in_shreds() {
    check("uo-session, in segments of 1 to 47 bytes", &shredded(&load("uo-session"), 1), USUAL);
}

#[test]
fn ultima_online_enciphered() {
    check("uo-session, enciphered", &uo_enciphered(), with_late(10));
}
