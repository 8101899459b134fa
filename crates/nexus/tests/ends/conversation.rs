//! Whole connections over streams that are cut at random places, with the observer listening.

use gamewire_core::protocol::Flow;
use gamewire_nexus::Direction::{self, ToClient, ToServer};
use gamewire_nexus::end::{ClientEvent, CloseReason, Grant, ServerEvent, StreamEnd};
use gamewire_nexus::packet::{ClientCharacterCreate, ClientCharacterList};
use gamewire_nexus::{ClientEnd, Edition, Nexus, PORT, Packet, Role, ServerEnd};
use gamewire_testkit::check_connection_in;

use crate::support::*;

/// One direction: what is still to be sent, what is under way, and what has arrived.
#[derive(Default)]
struct Way {
    script: Vec<Packet>,
    sent_count: usize,
    under_way: Vec<u8>,
    arrived: Vec<Packet>,
}

impl Way {
    fn new(direction: Direction, random: &mut fastrand::Rng) -> Self {
        let line = if direction == ToServer { say } else { tell };
        let script = (0..30).map(|index| match random.u8(..8) {
            0 if direction == ToServer => ClientCharacterCreate::default().into(),
            1 if direction == ToServer => ClientCharacterList {}.into(),
            2 => opaque(random.usize(..6000)),
            _ => line(&format!("line {index}")),
        });
        Self { script: script.collect(), ..Self::default() }
    }

    fn send_next(&mut self, end: &mut impl StreamEnd<Outgoing = Packet>) {
        if let Some(packet) = self.script.get(self.sent_count) {
            // It is refused until the end is connected.
            self.sent_count += usize::from(end.send(packet, &mut self.under_way).is_ok());
        }
        self.under_way.extend(poll(end));
    }

    fn cut(&mut self, random: &mut fastrand::Rng) -> Vec<u8> {
        let most = if random.bool() { self.under_way.len() } else { self.under_way.len().min(9) };
        self.under_way.drain(..random.usize(..=most)).collect()
    }

    fn is_done(&self) -> bool {
        self.sent_count == self.script.len() && self.under_way.is_empty()
    }
}

fn converse(mut server: ServerEnd, mut client: ClientEnd, grant: &Grant, seed: u64) {
    let random = &mut fastrand::Rng::with_seed(seed);
    let (mut up, mut down) = (Way::new(ToServer, random), Way::new(ToClient, random));
    let (mut capture, mut is_join_waiting) = (Vec::new(), false);
    while !(up.is_done() && down.is_done()) {
        if is_join_waiting && random.u8(..10) == 0 {
            server.accept(grant.clone()).unwrap();
            is_join_waiting = false;
        }
        up.send_next(&mut client);
        down.send_next(&mut server);
        let (to_server, to_client) = (up.cut(random), down.cut(random));
        for event in feed(&mut server, &to_server) {
            match event {
                ServerEvent::Join(_) => is_join_waiting = true,
                ServerEvent::Packet(packet) => up.arrived.push(packet),
                other => assert_eq!(other, ServerEvent::Connected, "seed {seed}"),
            }
        }
        for event in feed(&mut client, &to_client) {
            match event {
                ClientEvent::Packet(packet) => down.arrived.push(packet),
                ClientEvent::Connected => down.arrived.clear(),
                other => panic!("seed {seed}: {other:?}"),
            }
        }
        capture.extend([(ToServer, to_server), (ToClient, to_client)]);
    }
    assert!(up.arrived == up.script && down.arrived == down.script, "seed {seed}");
    server.receive_end();
    assert_eq!(events(&mut server), [ServerEvent::Closed(CloseReason::Remote)]);

    let chunks = capture.iter().map(|(direction, bytes)| (*direction, Some(&bytes[..])));
    let seen = check_connection_in(Edition::V2, &Nexus::default(), &Flow::new(PORT, true), chunks);
    assert_eq!(seen.iter().find(|it| it.role.is_none()), None, "seed {seed}");
    for (direction, way) in [(ToServer, up), (ToClient, down)] {
        let payloads = seen.iter().filter(|it| it.role == Some(Role::Payload));
        let observed: Vec<_> =
            payloads.filter(|it| it.direction == direction).map(|it| it.data.clone()).collect();
        assert!(observed.ends_with(&Vec::from_iter(way.script.iter().map(plain))), "seed {seed}");
    }
}

#[test]
fn every_message_of_a_world_connection_arrives_once_and_in_order() {
    for seed in 0..40 {
        converse(world_server(), world_client(), &Grant::World(KEY), seed);
    }
}

#[test]
fn every_message_of_a_login_connection_arrives_once_and_in_order() {
    for seed in 0..20 {
        converse(login_server(), login_client(), &Grant::Login(Default::default()), seed);
    }
}
