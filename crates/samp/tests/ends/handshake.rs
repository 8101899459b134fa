use gamewire_samp::end::{
    ClientEvent, CloseReason, Denial, Endpoint, Refusal, SendError, ServerEvent,
};
use gamewire_samp::rpc::client::ClientJoin;
use gamewire_samp::rpc::server::SetPlayerSkin;
use gamewire_samp::{ClientEnd, ClientRpc, ClientVersion, Server, ServerEnd, ServerRpc};
use gamewire_testkit::{Faults, Simulation, client_address};

use crate::world::{SERVER, World, config, probe, seconds};

fn refused(refusal: Refusal) -> [ClientEvent; 2] {
    [ClientEvent::Refused(refusal), ClientEvent::Closed(CloseReason::Refused)]
}

#[test]
fn both_sides_see_each_step_once() {
    for seed in 0..100 {
        let mut world = World::new(config(), Faults::HARSH, seed);
        world.add_client(Some("sesame"));
        world.run_for(seconds(20));
        let [ServerEvent::Join(join), ServerEvent::AuthKey(answer), ServerEvent::Connected] =
            &world.log.server_events()[..]
        else {
            panic!("seed {seed}: {:?}", world.log.server);
        };
        let [ClientEvent::AuthKey(challenge), ClientEvent::Connected(accepted)] =
            &world.log.client_events()[..]
        else {
            panic!("seed {seed}: {:?}", world.log.clients);
        };
        assert_eq!(join.password, Some("sesame".into()));
        assert_eq!((&*challenge.key, &*answer.key), ("AB", "CD"));
        assert_eq!(client_address(0), (accepted.address, accepted.port).into());
        let end = world.net.server.end(world.log.peers[0]).unwrap();
        assert_eq!(accepted.challenge, end.join_challenge());
    }
}

#[test]
fn both_sides_measure_the_round_trip() {
    let mut world = World::connected(1, Faults::NONE, 0);
    world.run_for(seconds(1));
    assert_eq!(world.net.server.round_trip(world.log.peers[0]).unwrap().as_millis(), 20);
    assert_eq!(world.net.clients[0].round_trip().unwrap().as_millis(), 20);
}

#[test]
fn a_client_learns_why_the_application_refuses_it() {
    for (denial, refusal) in
        [(Denial::InvalidPassword, Refusal::InvalidPassword), (Denial::Full, Refusal::Full)]
    {
        let mut world = World::new(config(), Faults::HARSH, 1);
        world.log.is_manual = true;
        world.add_client(None);
        assert!(world.run_until(seconds(10), |_, log| !log.server.is_empty()));
        let (peer, server) = (world.log.server[0].0, &mut world.net.server);
        assert_eq!(server.send(peer, &probe(0, 5)), Err(SendError::NotConnected));
        server.refuse(peer, denial).unwrap();
        assert_eq!(server.accept(peer), Err(SendError::NotConnected));
        world.run_for(seconds(15));
        assert_eq!(world.log.client_events(), refused(refusal));
        assert_eq!(world.log.server_close(), Some(&CloseReason::Local));
    }
}

#[test]
fn a_banned_host_is_told_so_until_the_ban_is_lifted() {
    let mut world = World::new(config(), Faults::NONE, 0);
    world.net.server.ban(client_address(0).ip());
    world.add_client(None);
    world.run_for(seconds(1));
    assert_eq!(world.log.client_events(), refused(Refusal::Banned));
    assert_eq!(world.log.server, []);

    world.net.server.unban(client_address(0).ip());
    world.net.clients.clear();
    world.add_client(None);
    assert!(world.run_until(seconds(1), |net, _| net.clients[0].is_connected()));
}

#[test]
fn a_full_server_says_so() {
    let mut config = config();
    config.peers = 1;
    let mut world = World::new(config, Faults::NONE, 0);
    world.add_client(None);
    world.run_for(seconds(1));
    world.log.clients.clear();
    world.add_client(None);
    world.run_for(seconds(1));
    assert_eq!(world.log.client_events(), refused(Refusal::Full));
}

#[test]
fn a_second_client_at_one_address_leaves_the_first_connection_alone() {
    let mut world = World::connected(1, Faults::NONE, 0);
    world.run_for(seconds(1));
    world.net.clients.clear();
    world.add_client(None);
    world.run_for(seconds(1));
    assert_eq!(world.log.client_events(), refused(Refusal::AlreadyConnected));
    assert_eq!(world.net.server.peers().count(), 1);
}

#[test]
fn a_verdict_that_never_comes_times_out_on_both_sides() {
    let mut world = World::new(config(), Faults::NONE, 0);
    world.log.is_manual = true;
    world.add_client(None);
    world.run_for(seconds(11));
    assert_eq!(world.log.server_close(), Some(&CloseReason::TimedOut));
    assert_eq!(world.log.client_events(), [ClientEvent::Closed(CloseReason::TimedOut)]);
}

#[test]
fn a_client_gives_up_a_server_that_is_not_there() {
    let mut world = World::new(config(), Faults::CUT, 0);
    world.add_client(None);
    world.run_for(seconds(11));
    assert_eq!(world.log.client_events(), [ClientEvent::Closed(CloseReason::TimedOut)]);
    assert_eq!(world.net.clients[0].poll_timeout(), None);
}

#[test]
fn both_ends_follow_the_version_that_the_client_joins_with() {
    let mut world = World::connected(1, Faults::NONE, 0);
    let skin = ServerRpc::from(SetPlayerSkin { custom_skin: Some(20001), ..Default::default() });
    let peer = world.log.peers[0];
    assert!(matches!(world.net.server.send(peer, &skin), Err(SendError::Invalid(_))));

    let join = ClientJoin { version: ClientVersion::V03Dl.network_version(), ..Default::default() };
    world.net.clients[0].send(&ClientRpc::from(join)).unwrap();
    world.run_for(seconds(1));
    world.net.server.send(peer, &skin).unwrap();
    world.run_for(seconds(1));
    assert_eq!(world.log.client_events(), [ClientEvent::Rpc(skin)]);
}

#[test]
fn a_server_end_works_without_a_server() {
    let now = std::time::Instant::now();
    let end = ServerEnd::new(now, client_address(0), SERVER.port(), 3, &config());
    let mut net = Simulation::new(end, SERVER, Faults::HARSH, 2);
    net.clients.push(ClientEnd::connect(now, SERVER, None, &config()).unwrap());
    let mut slot = None;
    assert!(net.run_until(seconds(10), |net| {
        if let Some(ServerEvent::Join(_)) = net.server.next_event() {
            net.server.accept().unwrap();
        }
        if let Some(ClientEvent::Connected(accepted)) = net.clients[0].next_event() {
            slot = Some(accepted.player_id);
        }
        net.server.is_connected()
    }));
    assert_eq!(slot, Some(3));
}

#[test]
fn debug_shows_no_password() {
    let client = ClientEnd::connect(std::time::Instant::now(), SERVER, Some("sesame"), &config());
    let shown = format!("{client:?}");
    assert!(!shown.contains("sesame") && !shown.contains("115, 101, 115"), "{shown}");
}

#[test]
fn an_address_of_either_family_joins_leaves_and_joins_again() {
    let (now, mut datagram) = (std::time::Instant::now(), Vec::new());
    let mut server = Server::new(SERVER.port(), config());
    for address in ["192.0.2.7:50000", "[2001:db8::7]:50000"].repeat(2) {
        let address = address.parse().unwrap();
        let mut client = ClientEnd::connect(now, SERVER, None, &config()).unwrap();
        let mut events = Vec::new();
        for _ in 0..20 {
            while client.poll_transmit(now, &mut datagram).is_some() {
                server.receive(now, address, &datagram);
            }
            while let Some((peer, event)) = server.next_event() {
                assert_eq!(peer.address(), address);
                match event {
                    ServerEvent::Join(_) => server.accept(peer).unwrap(),
                    ServerEvent::Connected => client.close(),
                    event => events.push(event),
                }
            }
            while server.poll_transmit(now, &mut datagram).is_some() {
                client.receive(now, SERVER, &datagram);
            }
        }
        assert_eq!(events, [ServerEvent::Closed(CloseReason::Remote)], "{address}");
    }
}
