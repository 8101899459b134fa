//! The heap of one connection whose peer and application both do their worst.

use gamewire_rf::Direction::ToServer;
use gamewire_rf::end::Reliability;
use gamewire_rf::limits::{DATAGRAM_BYTES, RECEIVE_WINDOW};
use gamewire_rf::packet::{EndGame, Ping};
use gamewire_rf::{Batch, Datagram, Packet};

use crate::support::*;

/// The longest data with this number, of packets that are as short as can be.
fn crowded(number: u16) -> Vec<u8> {
    let empty = Packet::from(EndGame::default());
    let count = (DATAGRAM_BYTES - data(0, empty.clone()).len()) / 3 + 1;
    let batch = Batch { packets: vec![empty; count], ..Default::default() };
    Datagram::reliable(number, 0, batch).encode(ToServer).unwrap()
}

#[test]
fn an_end_with_every_queue_full_keeps_to_its_bound() {
    let held = allocation_counter::measure(|| {
        let mut server = Scripted::connected(&config());
        for channel in [Reliability::Reliable, Reliability::Unreliable] {
            // Short packets grow the bookkeeping, and long ones then grow the bytes.
            for packet in [Ping::default().into(), chat("x".repeat(506))] {
                for _ in 0..3 {
                    for datagram in server.transmit() {
                        if data_number(&datagram).is_some() {
                            server.receive(&ack(&datagram));
                        }
                    }
                    while server.end.send_with(&packet, channel).is_ok() {}
                }
            }
        }
        // The first datagram comes last, so the whole window is delivered at once.
        (0..RECEIVE_WINDOW).rev().for_each(|number| server.receive(&crowded(number)));
        (0..2000).for_each(|_| server.receive(&[9; 128]));
        assert!(server.end.is_connected());
    });
    assert!((1 << 20..5 << 20).contains(&held.bytes_max), "{held:?}");
}
