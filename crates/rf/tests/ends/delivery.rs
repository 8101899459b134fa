//! Packets between connected ends.

use std::time::Duration;

use gamewire_rf::Direction::ToClient;
use gamewire_rf::end::{ClientEvent, Reliability, ServerEvent};
use gamewire_rf::limits::BATCH_BYTES;
use gamewire_rf::packet::{GameInfo, PfPlayerStats, Ping};
use gamewire_rf::signature::PfServerSignature;
use gamewire_rf::{Batch, Datagram, Packet};
use gamewire_testkit::Faults;

use crate::support::*;

/// Packets of many lengths, up to the longest that a datagram holds.
fn lines(count: usize) -> Vec<Packet> {
    let longest_text = BATCH_BYTES - 6;
    (0..count).map(|it| chat(format!("{it:0width$}", width = longest_text >> (it % 5)))).collect()
}

fn exchange(faults: Faults, seed: u64, packets: &[Packet]) -> Game {
    let mut game = Game::connected(1, faults, seed);
    let peer = game.peer(0);
    for packet in packets {
        game.net.server.send(peer, packet).unwrap();
        game.net.clients[0].send(packet).unwrap();
    }
    game.run_until(|_, log| log.server.len().min(log.clients[0].len()) >= packets.len());
    game.run_for(seconds(3));
    let (to_server, to_client): (Vec<_>, Vec<_>) = packets
        .iter()
        .map(|it| (ServerEvent::Packet(it.clone()), ClientEvent::Packet(it.clone())))
        .unzip();
    assert!(game.server_events(peer) == to_server, "seed {seed}");
    assert!(game.log.clients[0] == to_client, "seed {seed}");
    game
}

#[test]
fn reliable_packets_arrive_once_and_in_order_through_a_harsh_network() {
    let packets = lines(250);
    for seed in 0..20 {
        exchange(Faults::HARSH, seed, &packets);
    }
}

#[test]
fn the_observer_reads_the_conversation_with_no_error() {
    for seed in 0..3 {
        let seen = exchange(Faults::HARSH, seed, &lines(50)).observe();
        let count = |name: &str| seen.iter().filter(|it| it.name == name).count();
        assert_eq!((count("error"), count("warning"), count("chat_line")), (0, 0, 100));
    }
}

#[test]
fn an_idle_connection_outlives_a_harsh_network() {
    let mut game = Game::connected(2, Faults::HARSH, 1);
    game.run_for(seconds(1800));
    assert_eq!(game.net.server.peers().count(), 2);
    assert!(game.log.clients.iter().all(Vec::is_empty));
}

#[test]
fn packets_take_their_usual_channel_unless_another_is_named() {
    let mut server = Scripted::connected(&config());
    let ping = Packet::from(Ping::default());
    let mut channel_of = |packet: &Packet, channel: Option<Reliability>| {
        match channel {
            Some(channel) => server.end.send_with(packet, channel).unwrap(),
            None => server.end.send(packet).unwrap(),
        }
        server.transmit()[0][0]
    };
    assert_eq!((channel_of(&ping, None), channel_of(&chat(""), None)), (0, 1));
    assert_eq!(channel_of(&ping, Some(Reliability::Reliable)), 1);
    assert_eq!(channel_of(&chat(""), Some(Reliability::Unreliable)), 0);
}

#[test]
fn batches_are_full_but_a_patchs_packet_travels_alone() {
    let (half, stats) = (chat("x".repeat(BATCH_BYTES / 2 - 6)), PfPlayerStats::default().into());
    let packets = [half.clone(), half, chat(1), chat(2), lone(3), stats, chat(4), chat(5)];
    for channel in [Reliability::Reliable, Reliability::Unreliable] {
        let mut server = Scripted::connected(&config());
        packets.iter().for_each(|packet| server.end.send_with(packet, channel).unwrap());
        let batches: Vec<_> = server.transmit().iter().map(|it| packets_in(it, ToClient)).collect();
        assert_eq!(batches.iter().map(Vec::len).collect::<Vec<_>>(), [2, 2, 1, 1, 2]);
        assert_eq!(batches.concat(), packets);
    }
}

#[test]
fn every_copy_of_a_datagram_is_acknowledged_with_its_own_time() {
    let mut server = Scripted::connected(&config());
    for send_time in [5, u32::MAX, 0] {
        let copy = Datagram::reliable(0, send_time, chat("hi")).encode(ToClient).unwrap();
        assert_eq!(server.exchange(&copy), [ack(&copy)]);
    }
    assert_eq!(events(&mut server.end), [ServerEvent::Packet(chat("hi"))]);
}

#[test]
fn resends_follow_the_round_trip_within_the_games_bounds() {
    for (round_trip_ms, wait_ms) in [(20, 333), (600, 600), (5000, 3000)] {
        let mut server = Scripted::connected(&config());
        for _ in 0..100 {
            server.end.send(&chat("answered")).unwrap();
            let sent = server.transmit().remove(0);
            server.now += Duration::from_millis(round_trip_ms);
            server.receive(&ack(&sent));
        }
        let measured = server.end.round_trip().unwrap();
        assert_eq!((measured.as_secs_f64() * 1e3).round(), round_trip_ms as f64);

        server.end.send(&chat("lost")).unwrap();
        let (number, start) = (data_number(&server.transmit()[0]), server.now);
        while data_number(&server.wait()[0]) != number {}
        assert_eq!(((server.now - start).as_secs_f64() * 1e3).round(), f64::from(wait_ms));
    }
}

#[test]
fn a_signature_follows_its_packet() {
    let mut game = Game::connected(1, Faults::NONE, 0);
    let (info, signature) = (Packet::from(GameInfo::default()), PfServerSignature::default());
    let reply = Batch { signature: Some(signature.clone().into()), ..info.clone().into() };
    game.net.server.answer(game.peer(0), &reply).unwrap();
    game.run_for(seconds(1));
    let expected = [ClientEvent::Packet(info), ClientEvent::Signature(signature.into())];
    assert_eq!(game.log.clients[0], expected);
}
