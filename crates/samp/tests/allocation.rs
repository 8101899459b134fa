//! A server reads on-foot sync many times a second from each player, so that must not allocate.

use gamewire_samp::Direction::ToServer;
use gamewire_samp::datagram::{Framer, Reliability};
use gamewire_samp::packet::client::OnfootSync;
use gamewire_samp::{Body, ClientPacket, Connection, Message, Obfuscation, Observer};

const PORT: u16 = 7777;

#[test]
fn reading_onfoot_datagrams_allocates_nothing_once_warm() {
    let sync = ClientPacket::from(OnfootSync::default()).encode(ToServer).unwrap();
    let (body, mut framer) = (Body::padded(sync.as_slice()), Framer::default());
    let payloads: Vec<_> = (0..1000)
        .flat_map(|_| framer.datagrams(&body, Reliability::UNRELIABLE_SEQUENCED, 0).unwrap())
        .map(|datagram| Obfuscation::Client { server_port: PORT }.hide(&datagram))
        .collect();

    let (mut connection, mut syncs) = (Connection::new(PORT), 0);
    let mut read = |payloads: &[Vec<u8>]| {
        for payload in payloads {
            connection.feed(ToServer, payload, |event| {
                syncs += usize::from(event.get::<OnfootSync>().is_some());
            });
        }
    };
    read(&payloads[..1]);
    let allocations = allocation_counter::measure(|| read(&payloads[1..]));
    assert_eq!((allocations.count_total, syncs), (0, 1000));
}
