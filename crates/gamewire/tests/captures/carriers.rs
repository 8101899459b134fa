//! Games behind a PROXY header or a SOCKS5 handshake.

use std::net::SocketAddrV4;

use gamewire::{Dissector, limits};
use serde_json::Value;

use crate::packets::{Packet, load, rewritten, save, uo_enciphered};
use crate::traffic::{CLIENT, Traffic, lines, names, records};

const PROXY: &str = "192.0.2.9:1080";
const LOGIN: &[u8] = b"\x01\x04wren\x0aopensesame";
const REQUEST: &[u8] = b"\x05\x01\x00\x01\xc0\x00\x02\x01\x0a\x21";
const GRANTED: &[u8] = b"\x05\x00\x00\x01\0\0\0\0\0\0";

/// What the client and the server say in turn.
type Turns = Vec<Vec<u8>>;

fn binary_header(content: &[u8]) -> Vec<u8> {
    [b"\r\n\r\n\0\r\nQUIT\n\x21\x11", &(content.len() as u16).to_be_bytes()[..], content].concat()
}

fn turns(all: &[&[u8]]) -> Turns {
    all.iter().map(|turn| turn.to_vec()).collect()
}

fn with_login() -> Turns {
    turns(&[b"\x05\x02\x00\x02", b"\x05\x02", LOGIN, b"\x01\x00", REQUEST, GRANTED])
}

fn carriers(server: SocketAddrV4) -> Vec<Turns> {
    let port = server.port().to_be_bytes();
    let request = |address: &[u8]| [b"\x05\x01\x00", address, &port].concat();
    let [v4, v6, named] = [
        request(&[&[1], &server.ip().octets()[..]].concat()),
        request(&[&[4], &[7; 16][..]].concat()),
        request(b"\x03\x0bexample.org"),
    ];
    let values = [&[7; 12][..], b"\x05\x00\x40", &[9; 64]].concat();
    vec![
        turns(&[b"PROXY TCP4 203.0.113.9 192.0.2.1 50123 2593\r\n"]),
        turns(&[b"PROXY UNKNOWN\r\n"]),
        turns(&[&binary_header(&[7; 12])]),
        turns(&[&binary_header(&values)]),
        turns(&[b"\x05\x01\x00", b"\x05\x00", &v4, GRANTED]),
        turns(&[b"\x05\x01\x00", b"\x05\x00", &v6, b"\x05\x00\x00\x03\x01a\0\0"]),
        turns(&[b"\x05\x02\x00\x02", b"\x05\x02", LOGIN, b"\x01\x00", &named, GRANTED]),
        turns(&[
            &[b"PROXY UNKNOWN\r\n\x05\x01\x02", LOGIN, &v4].concat(),
            b"\x05\x02\x01\x00",
            b"",
            GRANTED,
        ]),
    ]
}

/// Every connection with a carrier in front. Its bytes go in segments of `size`, or with `None`
/// share the segments of the game's first bytes.
fn carried(packets: &[Packet], carrier: usize, size: Option<usize>) -> Vec<Packet> {
    let is_answer = |it: &Packet| it.tcp.as_ref().is_some_and(|tcp| tcp.syn && tcp.ack);
    let (mut all, mut waiting) = (Vec::new(), Vec::new());
    for packet in packets {
        let mut packet = packet.clone();
        if !packet.payload.is_empty() {
            let due =
                waiting.extract_if(.., |(from, to, _)| (*from, *to) == (packet.from, packet.to));
            packet.payload.splice(..0, due.flat_map(|it| it.2).collect::<Vec<u8>>());
        }
        all.push(packet.clone());
        if is_answer(&packet) {
            let ends = [(packet.to, packet.from), (packet.from, packet.to)];
            let turns = carriers(packet.from).swap_remove(carrier);
            packet.tcp.as_mut().unwrap().syn = false;
            for (turn, (from, to)) in turns.into_iter().zip(ends.into_iter().cycle()) {
                match size {
                    None => waiting.push((from, to, turn)),
                    Some(size) => all.extend(turn.chunks(size).map(|piece| Packet {
                        from,
                        to,
                        payload: piece.to_vec(),
                        ..packet.clone()
                    })),
                }
            }
        }
    }
    rewritten(&all, |packet| vec![packet.payload.clone()])
}

fn forcing(port: u16, protocol: &str) -> Dissector {
    Dissector::new().with_port(port, protocol).unwrap()
}

fn without_frames(dissector: &Dissector, packets: &[Packet]) -> Vec<Value> {
    let mut found = records(dissector, &save(packets));
    found.iter_mut().for_each(|record| record["frame"] = Value::Null);
    found
}

/// A connection to the proxy, with the turns whose numbers are in `lost` not captured.
fn conversation(turns: &[Vec<u8>], lost: &[usize]) -> Vec<u8> {
    let (mut traffic, mut sent) = (Traffic::new(), [1, 1]);
    traffic.tcp(CLIENT, PROXY, 0, b"");
    for (number, turn) in turns.iter().enumerate() {
        let [from, to] = [[CLIENT, PROXY], [PROXY, CLIENT]][number % 2];
        if !turn.is_empty() && !lost.contains(&number) {
            traffic.tcp(from, to, sent[number % 2], turn);
        }
        sent[number % 2] += turn.len();
    }
    traffic.file
}

fn uo_login(seed: [u8; 4]) -> Turns {
    let mut login = [&seed[..], b"\x80lark"].concat();
    login.resize(4 + 62, 0);
    vec![login, vec![0x82, 3]]
}

#[test]
fn a_game_reads_as_it_does_without_its_carrier() {
    let games = [
        (load("uo-session"), forcing(gamewire::uo::PORT, "uo")),
        (uo_enciphered(), Dissector::new()),
        (load("nexus-walk"), Dissector::new()),
    ];
    for (packets, dissector) in games {
        let direct = without_frames(&dissector, &packets);
        assert!(direct.len() > 10);
        for carrier in 0..carriers(packets[0].to).len() {
            // A SOCKS server cannot answer, and so share a segment, before its client has spoken.
            let can_share = carrier < 4 || packets[0].to.port() == gamewire::uo::PORT;
            for size in [Some(1), Some(7), Some(999)].into_iter().chain(can_share.then_some(None)) {
                let found = without_frames(&dissector, &carried(&packets, carrier, size));
                assert!(found == direct, "carrier {carrier} in segments of {size:?}");
            }
        }
    }
}

#[test]
fn the_port_of_the_proxy_or_of_the_target_may_be_given() {
    let file = conversation(&[with_login(), turns(&[b"\0\0\0\0no login"])].concat(), &[]);
    assert_eq!(lines(&Dissector::new(), &file).1.game_flows, 0);
    for port in [1080, 2593] {
        assert_eq!(lines(&forcing(port, "uo"), &file).1.game_flows, 1);
    }
}

#[test]
fn a_seed_that_starts_as_a_carrier_does_is_a_seed() {
    let seeds = [[5, 1, 0, 5], [5, 2, 0, 2], [5, 200, 1, 1], *b"PROX", *b"\r\n\r\n"];
    let expected = names(&Dissector::new(), &conversation(&uo_login([1, 2, 3, 4]), &[]));
    assert!(expected.contains(&"account_login".into()));
    for seed in seeds {
        assert_eq!(names(&Dissector::new(), &conversation(&uo_login(seed), &[])), expected);
    }
}

#[test]
fn other_traffic_behind_a_carrier_is_no_game() {
    let web = turns(&[b"GET / HTTP/1.1\r\nHost: example.org\r\n\r\n", b"HTTP/1.1 200 OK\r\n\r\n"]);
    for mut carrier in carriers("192.0.2.1:2593".parse().unwrap()) {
        carrier.resize(carrier.len().next_multiple_of(2), Vec::new());
        let file = conversation(&[carrier, web.clone()].concat(), &[]);
        let (text, summary) = lines(&Dissector::new(), &file);
        assert_eq!((text.as_str(), summary.game_flows), ("", 0));
    }
}

#[test]
fn no_password_shows_whatever_is_missing() {
    let whole = [with_login(), uo_login([1, 2, 3, 4])].concat();
    let mut files: Vec<_> = (0..whole.len()).map(|lost| conversation(&whole, &[lost])).collect();
    files.extend((1..=whole.len()).map(|count| conversation(&whole[..count], &[])));
    files.push(conversation(&whole, &[1, 3, 5, 7]));
    files.push(conversation(&turns(&[&whole[0], b"", &LOGIN[..LOGIN.len() - 1]]), &[]));
    let mut late = Traffic::new();
    late.tcp(CLIENT, PROXY, 5, LOGIN).tcp(CLIENT, PROXY, 5 + LOGIN.len(), REQUEST);
    files.push(late.file);
    for file in files {
        for dissector in [Dissector::new(), forcing(1080, "uo")] {
            let text = lines(&dissector, &file).0;
            assert!(!text.contains("sesam") && !text.contains(&hex::encode("sesam")), "{text}");
        }
    }
    let client_alone = names(&Dissector::new(), &conversation(&whole, &[1, 3, 5, 7]));
    assert!(client_alone.contains(&"account_login".into()));
}

#[test]
fn a_refused_handshake_is_said_where_a_game_is_expected() {
    let file = conversation(&turns(&[b"\x05\x01\x02", b"\x05\x02", LOGIN, b"\x01\x01"]), &[]);
    assert_eq!(names(&Dissector::new(), &file), [""; 0]);
    let reason = "this flow is unread: its SOCKS5 handshake failed, or was not captured whole";
    assert_eq!(names(&forcing(1080, "uo"), &file), [reason]);
}

#[test]
fn a_header_is_held_up_to_the_limit() {
    let games_after = |segments: usize| {
        let header = binary_header(&vec![0; segments - 16]);
        let bytes = header.into_iter().flat_map(|byte| [vec![byte], Vec::new()]);
        let turns: Turns = bytes.chain(uo_login([1, 2, 3, 4])).collect();
        lines(&Dissector::new(), &conversation(&turns, &[])).1.game_flows
    };
    assert_eq!([0, 1].map(|more| games_after(limits::PROBED_SEGMENTS + more)), [1, 0]);
}
