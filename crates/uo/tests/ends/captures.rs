//! The test captures, read by the ends and by the observer.

use std::fs::File;

use gamewire_capture::{Closing, FlowInfo, Handler, Loss, Side, Stamp};
use gamewire_core::protocol::Flow;
use gamewire_testkit::{check_connection_in, testdata};
use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::end::RelayKeys;
use gamewire_uo::{Edition, ServerEnd, Uo};

use crate::proxy::Proxy;

/// Each connection's segments, in the order in which the connections start.
#[derive(Default)]
struct Connections(Vec<Vec<(Direction, Vec<u8>)>>);

impl Handler for Connections {
    type Flow = usize;

    fn open(&mut self, info: &FlowInfo, _: Stamp) -> usize {
        assert!(info.from_start);
        self.0.push(Vec::new());
        self.0.len() - 1
    }

    fn data(&mut self, flow: &mut usize, _: Stamp, from: Side, bytes: &[u8]) {
        let direction = if from == Side::First { ToServer } else { ToClient };
        self.0[*flow].push((direction, bytes.to_vec()));
    }

    fn loss(&mut self, _: &mut usize, _: Stamp, _: Side, loss: &Loss<'_>) {
        panic!("{loss:?}");
    }

    fn close(&mut self, _: usize, _: Stamp, _: Closing) {}
}

#[test]
fn the_ends_find_the_observers_packets_and_send_the_clients_bytes_again() {
    for name in ["session", "blowfish", "kingdom-reborn", "shard-poll"] {
        let mut connections = Connections::default();
        let file = File::open(testdata(&format!("captures/uo-{name}.pcap"))).unwrap();
        gamewire_capture::read(file, &mut connections).unwrap();
        assert!(!connections.0.is_empty());
        let (uo, keys) = (Uo::default(), RelayKeys::default());
        for segments in connections.0 {
            let chunks = segments.iter().map(|(to, bytes)| (*to, Some(&bytes[..])));
            let seen = check_connection_in(Edition::V2, &uo, &Flow::new(2593, true), chunks);

            let mut proxy = Proxy::new(ServerEnd::new().with_relay_keys(&keys), 1);
            let (mut captured, mut passed) = (Vec::<u8>::new(), Vec::new());
            for (direction, bytes) in &segments {
                let out = proxy.pass(*direction, bytes);
                if *direction == ToServer {
                    captured.extend(bytes);
                    passed.extend(out);
                }
            }
            assert_eq!(passed, captured, "{name}");

            for direction in Direction::BOTH {
                let mut frames = proxy.frames[direction.index()].iter();
                let messages = seen.iter().filter(|it| {
                    it.direction == direction && it.role.is_some() && !it.data.is_empty()
                });
                let opening = usize::from(direction == ToServer);
                for message in messages.skip(opening) {
                    let mut bytes = frames.next().unwrap().clone();
                    // What is no packet comes in the pieces that it was fed in.
                    while ["shard_status", "enciphered_data"].contains(&message.name.as_str())
                        && bytes.len() < message.data.len()
                    {
                        bytes.extend(frames.next().unwrap());
                    }
                    assert_eq!(bytes, message.data, "{name}: {}", message.name);
                }
                assert_eq!(frames.next(), None, "{name}");
            }
        }
    }
}
