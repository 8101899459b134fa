//! Which unread flows are warned of, and which stay quiet.

use gamewire::Dissector;

use crate::packets::{load, moved, save, uo_enciphered};
use crate::traffic::{CLIENT, Traffic, lines, names, records};

const RF_CONNECT: &[u8] = b"\x01\x03\x00\x42\x01\x00\x00\x00\x00\x00\x00";
const HTTP: &[u8] = b"POST / HTTP/1.1\r\nHost: example.org\r\nUser-Agent: a browser of some kind, with a long name\r\n\r\n";

fn notices(file: &[u8]) -> Vec<(String, String)> {
    let found = records(&Dissector::new(), file);
    let notices = found.iter().filter(|it| it.get("protocol").is_none());
    notices
        .map(|it| {
            (it["dst"].as_str().unwrap().into(), it["warning"]["reason"].as_str().unwrap().into())
        })
        .collect()
}

#[test]
fn a_flow_on_a_usual_port_is_said_once_with_what_to_try() {
    let mut traffic = Traffic::new();
    for _ in 0..200 {
        traffic.udp(CLIENT, "192.0.2.1:7777", &[0xfe; 9]).udp(CLIENT, "192.0.2.1:2593", &[0xfe; 9]);
    }
    let reason = "this flow is unread, though it is on a usual port of San Andreas Multiplayer: its first datagrams \
        are of no known game, or tell too little. If it is a game's, try `--port 7777=samp`, and the options in `gamewire list`";
    assert_eq!(notices(&traffic.file), [("192.0.2.1:7777".into(), reason.into())]);
}

#[test]
fn a_flow_beside_a_game_is_said_whichever_comes_first() {
    for silence in [0, 3600] {
        let mut traffic = Traffic::new();
        for server in ["192.0.2.1:80", "192.0.2.2:80"] {
            traffic.tcp(CLIENT, server, 0, b"").tcp(CLIENT, server, 1, HTTP);
        }
        traffic.wait(silence).udp(CLIENT, "192.0.2.9:53", b"a").udp(CLIENT, "192.0.2.9:53", b"b");
        traffic.udp(CLIENT, "192.0.2.1:40000", RF_CONNECT).udp(CLIENT, "192.0.2.1:9", b"c");
        let found = notices(&traffic.file);
        assert_eq!(
            found.iter().map(|it| &it.0).collect::<Vec<_>>(),
            ["192.0.2.1:80", "192.0.2.1:9"]
        );
        assert!(found[0].1.contains("joins the same hosts as a flow of Red Faction"));
    }
}

#[test]
fn the_target_of_a_hand_off_is_said_on_any_host() {
    let mut packets = load("nexus-walk");
    for packet in &mut packets {
        if [packet.from.port(), packet.to.port()].contains(&gamewire::nexus::PORT) {
            let server = if packet.to.port() == gamewire::nexus::PORT {
                &mut packet.to
            } else {
                &mut packet.from
            };
            server.set_ip([192, 0, 2, 1].into());
            packet.payload.fill(0xfe);
        }
    }
    let found = notices(&save(&packets));
    assert!(
        matches!(&found[..], [(_, reason)] if reason.contains("where a login server of WildStar sent a client")),
        "{found:?}"
    );
}

#[test]
fn enciphered_play_without_its_start_gives_no_message() {
    let packets = uo_enciphered();
    let late = save(&packets[packets.len() / 3..]);
    assert!(notices(&late)[0].1.contains("its start was not captured"));
    let forced = records(&Dissector::new().with_port(2593, "uo").unwrap(), &late);
    assert!(forced.len() > 20 && forced.iter().all(|it| it.get("warning").is_some()), "{forced:?}");
}

#[test]
fn a_servers_blocks_are_recognised_in_mid_play_on_any_free_port() {
    let packets = moved(&load("uo-session"), |end| end.port() == gamewire::uo::PORT);
    let found = names(&Dissector::new(), &save(&packets[packets.len() / 2..]));
    assert!(
        found[0].contains("guess") && found.iter().filter(|it| !it.contains(' ')).count() > 100,
        "{found:?}"
    );
}

#[test]
fn random_streams_with_no_start_are_no_game() {
    let (mut traffic, mut random) = (Traffic::new(), fastrand::Rng::with_seed(22));
    for (stream, port) in (0..1500).zip([22, 2222].into_iter().cycle()) {
        let (client, server) =
            (format!("192.0.2.7:{}", 40_000 + stream), format!("192.0.2.1:{port}"));
        for segment in 0..if stream < 4 { 400 } else { 4 } {
            let payload: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(36).collect();
            traffic.tcp(&client, &server, segment * 36, &payload);
        }
    }
    let (text, summary) = lines(&Dissector::new(), &traffic.file);
    assert_eq!((text.as_str(), summary.game_flows), ("", 0));
}
