//! The memory that a server takes, as the allocator sees it.

use std::time::Duration;

use gamewire_samp::end::{Endpoint, ServerEvent};
use gamewire_samp::packet::{client, server};
use gamewire_samp::{ClientPacket, ServerPacket};
use gamewire_testkit::{Faults, client_address};

use crate::world::{SERVER, World, probe, seconds};

#[test]
fn an_idle_peer_takes_under_16_kib_even_after_a_burst() {
    let mut world = World::connected(4, Faults::HARSH, 0);
    for (peer, client) in world.log.peers.iter().zip(&mut world.net.clients) {
        for number in 0..500 {
            world.net.server.send(*peer, &probe(number, 400)).unwrap();
            client.send(&probe(number, 400)).unwrap();
        }
    }
    world.run_for(seconds(40));
    assert_eq!((world.log.server_probes().len(), world.net.server.peers().count()), (2000, 4));
    let held = -allocation_counter::measure(|| drop(world.net.server)).bytes_current;
    assert!(held < 4 * (16 << 10), "{held}");
}

#[test]
fn a_sync_allocates_nothing_once_warm() {
    let World { net, .. } = World::connected(3, Faults::NONE, 0);
    let (mut now, mut server, mut clients) = (net.now(), net.server, net.clients);
    let sync = ClientPacket::from(client::OnfootSync::default());
    let relayed = ServerPacket::from(server::OnfootSync::default());
    let (mut datagram, mut syncs) = (Vec::new(), 0);
    let mut play = |ticks| {
        for _ in 0..ticks {
            now += Duration::from_millis(10);
            for (index, client) in clients.iter_mut().enumerate() {
                client.send(&sync).unwrap();
                while client.poll_transmit(now, &mut datagram).is_some() {
                    server.receive(now, client_address(index), &datagram);
                }
            }
            while let Some((peer, ServerEvent::Packet(_))) = server.next_event() {
                server.send(peer, &relayed).unwrap();
            }
            while let Some(to) = server.poll_transmit(now, &mut datagram) {
                clients.iter_mut().enumerate().filter(|it| client_address(it.0) == to).for_each(
                    |(_, client)| {
                        client.receive(now, SERVER, &datagram);
                        syncs += std::iter::from_fn(|| client.next_event()).count();
                    },
                );
            }
        }
    };
    // It stops short of the next keep-alive, which is kept for resending.
    play(650);
    assert_eq!(allocation_counter::measure(|| play(300)).count_total, 0);
    assert_eq!(syncs, 3 * 950);
}
