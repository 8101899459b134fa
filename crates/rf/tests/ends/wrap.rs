//! The window and the wrap of the numbers, against our receiver and against the game's rules.

use std::collections::BTreeMap;

use gamewire_rf::Direction::{ToClient, ToServer};
use gamewire_rf::end::{Endpoint, ServerEvent};
use gamewire_rf::limits::{RECEIVE_WINDOW, SEND_WINDOW};
use gamewire_rf::reliable::ReliableHeartbeat;
use gamewire_rf::{Packet, Reliable};
use gamewire_testkit::{Captured, Faults, client_address};

use crate::support::*;

/// A receiver with the game's rules. It measures distance without regard to the wrap, and does not
/// acknowledge what is 74 or more away in either direction.
struct GameReceiver {
    next: u16,
    held: BTreeMap<u16, Vec<Packet>>,
    delivered: Vec<Packet>,
}

impl GameReceiver {
    fn expecting(next: u16) -> Self {
        Self { next, held: BTreeMap::new(), delivered: Vec::new() }
    }

    /// Its acknowledgement, if it gives one.
    fn receive(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        let number = data_number(datagram).filter(|number| number.abs_diff(self.next) < 74)?;
        if number >= self.next {
            self.held.insert(number, packets_in(datagram, ToClient));
        }
        while let Some(packets) = self.held.remove(&self.next) {
            self.delivered.extend(packets);
            self.next = self.next.wrapping_add(1);
        }
        Some(ack(datagram))
    }

    /// Takes the server's datagrams for a minute, which is longer than its time-out. The first
    /// acknowledgement of each of `unlucky` is lost.
    fn follow(&mut self, server: &mut Scripted, mut unlucky: Vec<u16>) {
        let (end, mut datagrams) = (server.now + seconds(60), server.transmit());
        while server.now < end {
            for datagram in &datagrams {
                let lost = unlucky.iter().position(|it| Some(*it) == data_number(datagram));
                match (self.receive(datagram), lost) {
                    (Some(_), Some(index)) => _ = unlucky.remove(index),
                    (Some(ack), None) => server.receive(&ack),
                    (None, _) => server.receive(&control(ReliableHeartbeat::default())),
                }
            }
            datagrams = Some(server.transmit())
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| server.wait());
            assert!(server.end.is_connected(), "stuck before {}", self.next);
        }
        assert!(unlucky.is_empty(), "{unlucky:?} were never acknowledged");
    }
}

#[test]
fn the_game_can_still_acknowledge_the_oldest_datagram_of_a_full_window() {
    let mut server = Scripted::connected(&config());
    let packets: Vec<_> = (0..200).map(lone).collect();
    packets.iter().for_each(|packet| server.end.send(packet).unwrap());
    let mut game = GameReceiver::expecting(1);
    game.follow(&mut server, vec![1, 100]);
    assert_eq!(game.delivered, packets);
}

#[test]
fn a_window_is_sent_and_the_rest_waits() {
    let mut server = Scripted::connected(&config());
    (0..200).for_each(|number| server.end.send(&lone(number)).unwrap());
    let window = server.transmit();
    assert_eq!(window.len(), usize::from(SEND_WINDOW));
    assert!(server.exchange(&ack(&window[1])).is_empty());
    assert_eq!(server.exchange(&ack(&window[0])).len(), 2);
}

#[test]
fn data_beyond_the_window_is_neither_held_nor_acknowledged() {
    let mut server = Scripted::connected(&config());
    assert!(server.exchange(&data(RECEIVE_WINDOW, chat("too far"))).is_empty());
    for number in (0..RECEIVE_WINDOW).rev() {
        assert_eq!(server.exchange(&data(number, chat(number))).len(), 1);
    }
    let expected: Vec<_> = (0..RECEIVE_WINDOW).map(|it| ServerEvent::Packet(chat(it))).collect();
    assert_eq!(events(&mut server.end), expected);
    assert_eq!(server.exchange(&data(0, chat(0))).len(), 1, "the game would not answer this");
}

#[test]
fn the_game_gets_past_the_wrap_though_the_acks_before_it_are_lost() {
    let mut server = Scripted::connected(&config());
    let (filler, mut datagram, first) = (lone(0), Vec::new(), u16::MAX - 9);
    for _ in 1..first {
        server.end.send(&filler).unwrap();
        server.end.poll_transmit(server.now, &mut datagram).unwrap();
        server.receive(&ack(&datagram));
    }
    // The last of these is 65535, so nothing of the application's follows it.
    let mut game = GameReceiver::expecting(first);
    (0..10).for_each(|number| server.end.send(&lone(number)).unwrap());
    game.follow(&mut server, vec![first, u16::MAX - 1, u16::MAX, 0]);
    (10..200).for_each(|number| server.end.send(&lone(number)).unwrap());
    game.follow(&mut server, vec![]);
    assert_eq!(game.delivered, (0..200).map(lone).collect::<Vec<_>>());
}

#[test]
fn our_ends_get_past_the_wrap_through_a_harsh_network() {
    let mut game = Game::connected(1, Faults::NONE, 3);
    let (peer, now, filler, datagram) = (game.peer(0), game.net.now(), lone(0), &mut Vec::new());
    let (server, client) = (&mut game.net.server, &mut game.net.clients[0]);
    for _ in 0..u16::MAX - 200 {
        client.send(&filler).unwrap();
        client.poll_transmit(now, datagram).unwrap();
        server.receive(now, client_address(0), datagram);
        server.next_event().unwrap();
        server.poll_transmit(now, datagram).unwrap();
        client.receive(now, SERVER, datagram);
    }

    game.net.faults = Faults::HARSH;
    (0..400).for_each(|number| game.net.clients[0].send(&lone(number)).unwrap());
    game.run_until(|_, log| log.server.len() >= 400);
    game.run_for(seconds(60));
    let expected: Vec<_> = (0..400).map(|number| ServerEvent::Packet(lone(number))).collect();
    assert_eq!(game.server_events(peer), expected);

    let seen = game.observe();
    let count = |name: &str| seen.iter().filter(|it| it.name == name).count();
    assert_eq!((count("error"), count("warning"), count("unknown_packet")), (0, 0, 400));

    let first = |direction, number_of: fn(&[u8]) -> Option<u16>, number| {
        let is_it =
            |it: &Captured| it.direction == direction && number_of(&it.bytes) == Some(number);
        game.net.capture.iter().position(is_it).unwrap()
    };
    let last_number_arrived = first(ToServer, data_number, u16::MAX);
    assert!(
        first(ToServer, data_number, 0) < last_number_arrived,
        "0 should overtake in this seed"
    );
    assert!(first(ToClient, acked_number, 0) > last_number_arrived);
}

fn acked_number(datagram: &[u8]) -> Option<u16> {
    let Ok((Reliable::ReliableAck(ack), _)) = Reliable::open(datagram) else { return None };
    ack.acked_sequence.try_into().ok()
}
