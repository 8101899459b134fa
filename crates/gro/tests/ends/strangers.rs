//! Addresses that have no connection, and may be forged.

use gamewire_gro::end::{ClientEvent, CloseReason, Endpoint, SendError, ServerEvent, Service};
use gamewire_gro::field::PacketType;
use gamewire_gro::prudp::Header;
use gamewire_gro::{ClientEnd, Server};
use gamewire_testkit::{Faults, client_address};

use crate::network::*;
use crate::script::*;

#[test]
fn a_syn_gets_one_answer_that_is_no_longer_and_leaves_nothing() {
    let mut script = Script::against(Server::new(config()));
    let syn = packet(script.header(PacketType::SYN, 0), &[]);
    for index in 0..2000 {
        script.address = client_address(index);
        let answers = script.give_bytes(&datagram(&[syn.clone(), syn.clone()]));
        assert!(
            (1..=datagram(std::slice::from_ref(&syn)).len()).contains(&datagram(&answers).len())
        );
    }
    assert_eq!(script.end.poll_timeout(), None);
    assert_eq!((script.wait(MINUTE), script.events()), (vec![], vec![]));
}

#[test]
fn a_signature_holds_only_for_its_address_and_for_a_while() {
    for (index, wait, joins) in [(0, MINUTE, 1), (1, SECOND, 0), (0, 2 * MINUTE, 0)] {
        let mut script = Script::against(Server::new(config()));
        script.synchronise();
        script.wait(wait);
        script.address = client_address(index);
        assert_eq!((script.connect(), script.events().len()), (vec![], joins));
    }
}

#[test]
fn a_forger_of_a_peers_address_gets_nowhere() {
    let (mut script, peer) = Script::in_server();
    script.synchronise();
    script.usual.signature ^= 1;
    for packet_type in [PacketType::CONNECT, PacketType::DATA, PacketType::DISCONNECT] {
        assert_eq!(script.give(script.header(packet_type, 2), &framed(&message(1, 0))), []);
    }
    assert_eq!((script.events(), script.end.peers().next()), (vec![], Some(peer)));
}

#[test]
fn nothing_is_inflated_without_the_signature() {
    let (mut script, _) = Script::in_server();
    let header = Header { signature: 1, ..script.usual };
    let mut bytes = datagram(&[packet(header, &[0; 8])]);
    // A ratio of 1 calls the zeros a zlib stream, and adds 1 to the checksum.
    let end = bytes.len() - 1;
    (bytes[end - 9], bytes[end]) = (1, bytes[end].wrapping_add(1));
    let read = gamewire_gro::prudp::read(&bytes, Default::default()).next().unwrap();
    assert_eq!(read.unwrap_err().path(), "payload");
    for index in 0..2 {
        script.address = client_address(index);
        assert_eq!((script.give_bytes(&bytes), script.events()), (vec![], vec![]));
    }
}

#[test]
fn a_full_server_refuses_and_a_busy_one_lets_clients_wait() {
    let mut config = config();
    (config.peers, config.half_open) = (2, 1);
    let mut net = start(Service::Match, &config, Faults::NONE, 0);
    for _ in 0..2 {
        net.clients.push(ClientEnd::connect(net.now(), SERVER, Service::Match, &config));
    }
    for _ in 0..2 {
        net.run_for(2 * SECOND, |_| {});
        let mut events = events(&mut net.server);
        events.retain(|(_, event)| *event != ServerEvent::Connected);
        let [(peer, ServerEvent::Join(_))] = events[..] else { panic!("{events:?}") };
        net.server.accept(peer).unwrap();
    }
    assert_eq!(events(&mut net.clients[2]), [ClientEvent::Closed(CloseReason::Refused)]);
    assert_eq!(net.server.peers().count(), 2);
}

#[test]
fn probes_go_both_ways_with_or_without_a_connection() {
    let mut net = start(lobby(), &config(), Faults::NONE, 0);
    for is_connected in [false, true] {
        if is_connected {
            net = Pair::new(lobby(), Faults::NONE, 0).net;
        }
        net.clients[0].send_probe(&probe()).unwrap();
        net.run_for(SECOND / 100, |_| {});
        let (peer, event) = net.server.next_event().unwrap();
        assert_eq!((peer.index().is_some(), event), (is_connected, ServerEvent::Probe(probe())));
        net.server.answer(peer, &probe()).unwrap();
        net.run_for(SECOND, |_| {});
        assert_eq!(events(&mut net.clients[0]), [ClientEvent::Probe(probe())]);
    }
}

#[test]
fn a_host_gets_only_its_share_of_answers() {
    let mut script = Script::against(Server::new(config()));
    script.give_bytes(&datagram(&[probe()]));
    let (stranger, _) = script.end.next_event().unwrap();
    let answers = (0..).take_while(|_| script.end.answer(stranger, &probe()).is_ok()).count();
    assert_eq!(answers, (64_usize << 10).div_ceil(datagram(&[probe()]).len()));
    assert_eq!(script.end.send(stranger, &message(1, 0)), Err(SendError::NotConnected));
}
