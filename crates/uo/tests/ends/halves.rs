//! A proxy whose two directions run on two threads.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Instant;

use gamewire_uo::end::{ClientEvent, CloseReason, ServerEvent, StreamEnd};
use gamewire_uo::packet::*;
use gamewire_uo::{ClientEnd, ServerEnd, Version};

use crate::pair::*;

/// One side of a stream between threads.
type Socket = (Sender<Vec<u8>>, Receiver<Vec<u8>>);

/// Starts the proxy, and gives where the client's bytes go in and come out, and then the server's.
fn start_proxy<'a>(scope: &'a thread::Scope<'a, '_>, far: ClientEnd, seed: u64) -> [Socket; 2] {
    let (mut from_client, mut to_client) = ServerEnd::new().with_frames().split();
    let (mut from_server, mut to_server) = far.with_frames().split();
    let [(up_in, up_read), (up_write, up_out), (down_in, down_read), (down_write, down_out)] =
        [(); 4].map(|()| channel::<Vec<u8>>());
    scope.spawn(move || {
        let mut random = fastrand::Rng::with_seed(seed);
        for bytes in up_read {
            let mut out = Vec::new();
            for piece in pieces(&bytes, &mut random) {
                from_client.receive(piece);
                while let Some(event) = from_client.next_event() {
                    if let ServerEvent::Frame(frame) = event {
                        to_server.send_frame(&frame, &mut out).unwrap();
                    }
                }
            }
            up_write.send(out).unwrap();
        }
    });
    scope.spawn(move || {
        for bytes in down_read {
            let mut out = Vec::new();
            from_server.receive(&bytes);
            while let Some(ClientEvent::Frame(frame)) = from_server.next_event() {
                to_client.send_frame(&frame, &mut out).unwrap();
            }
            down_write.send(out).unwrap();
        }
    });
    [(up_in, up_out), (down_in, down_out)]
}

/// A client that stays, so that cipher and compression change, and that later states another version.
fn conversation(client: ClientEnd, version: Version, seed: u64) -> Pair {
    let mut pair = Pair::new(client, ServerEnd::new(), seed);
    pair.log_in();
    pair.play();
    let is_old = version == NEW;
    let stated = if is_old { OLD } else { NEW };
    pair.up(packet!(ClientVersion { version: stated.to_string().into() }));
    pair.down(SupportedFeatures::default().into());
    pair.up(packet!(DropRequest { grid: Some(1).filter(|_| !is_old) }));
    pair
}

#[test]
fn the_halves_follow_each_others_version_cipher_and_compression() {
    for (seed, version) in (0..).zip(VERSIONS) {
        let client = client_of(login_opening(9, version), version).enciphered();
        let mut pair = conversation(client.clone(), version, seed);
        thread::scope(|scope| {
            let ways = start_proxy(scope, client, seed);
            for (direction, bytes) in &pair.capture {
                let (into, out_of) = &ways[direction.index()];
                into.send(bytes.clone()).unwrap();
                assert_eq!(out_of.recv().unwrap(), *bytes, "{version}");
            }
            // From here on, both threads run at once.
            let mut expected = [Vec::new(), Vec::new()];
            for sequence in 0..200 {
                let up = sent(&mut pair.client, &packet!(Ping { sequence }));
                let down = sent(&mut pair.server, &packet!(Ping { sequence }));
                for (index, bytes) in [up, down].into_iter().enumerate() {
                    ways[index].0.send(bytes.clone()).unwrap();
                    expected[index].push(bytes);
                }
            }
            assert_eq!(
                ways.map(|(_, out_of)| out_of.iter().take(200).collect::<Vec<_>>()),
                expected
            );
        });
    }
}

#[test]
fn the_writing_half_answers_and_keeps_the_time_for_the_reading_half() {
    let Pair { mut client, server, .. } = Pair::playing(ClientEnd::enciphered, ServerEnd::new());
    let ((mut reading, mut writing), mut out) = (server.split(), Vec::new());
    reading.receive(&sent(&mut client, &Ping::default().into()));
    assert!(reading.next_event().is_some() && reading.with_end(|end| end.is_enciphered()));
    writing.poll_transmit(Instant::now(), &mut out);
    client.receive(&out);
    assert_eq!(client.next_event(), Some(ClientEvent::Packet(Ping::default().into())));

    writing.poll_transmit(writing.poll_timeout().unwrap(), &mut out);
    assert!(writing.is_closed() && writing.send(&Ping::default().into(), &mut out).is_err());
    assert_eq!(reading.next_event(), Some(ServerEvent::Closed(CloseReason::TimedOut)));
}
