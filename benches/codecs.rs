//! The throughput of each protocol's decoder and encoder.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use gamewire::samp::datagram::{Framer, Reliability};
use gamewire::{Direction, Message, Observer, gro, nexus, rf, samp, uo};
use gamewire_benches::inputs::{self, Sent};

fn main() {
    let criterion = &mut Criterion::default().configure_from_args();
    let every = |_: &str| true;
    let travelling = |mix: Vec<Sent>, direction| {
        mix.into_iter().filter(|it| it.0 == direction).collect::<Vec<_>>()
    };

    let mix = inputs::captured::<rf::Packet>(&["rf-ctf-session", "rf-alpine-session"], every);
    codec::<rf::Packet>(criterion, "rf", &mix);

    let captures = ["samp-037", "samp-omp"];
    let mix =
        travelling(inputs::captured::<samp::ClientPacket>(&captures, every), Direction::ToServer);
    codec::<samp::ClientPacket>(criterion, "samp-client", &mix);
    let mix =
        travelling(inputs::captured::<samp::ServerPacket>(&captures, every), Direction::ToClient);
    codec::<samp::ServerPacket>(criterion, "samp-server", &mix);
    onfoot_datagram(criterion);

    codec::<gro::BitBuffer>(criterion, "gro", &inputs::vectors("gro", "bit_buffer"));
    codec::<nexus::Packet>(criterion, "nexus", &inputs::movement_batches());

    let mix = travelling(
        inputs::captured::<uo::ServerPacket>(&["uo-session"], every),
        Direction::ToClient,
    );
    codec::<uo::ServerPacket>(criterion, "uo", &mix);
    criterion.final_summary();
}

fn codec<T: Message>(criterion: &mut Criterion, name: &str, mix: &[Sent]) {
    let decode = |(direction, bytes): &Sent| T::decode(black_box(bytes), *direction).unwrap();
    let messages: Vec<(Direction, T)> = mix.iter().map(|sent| (sent.0, decode(sent))).collect();
    let (mut group, mut out) = (criterion.benchmark_group(name), Vec::new());
    let bytes = mix.iter().map(|(_, bytes)| bytes.len() as u64).sum();
    group.throughput(Throughput::ElementsAndBytes { elements: mix.len() as u64, bytes });
    group.bench_function("decode", |bencher| {
        bencher.iter(|| {
            for sent in mix {
                black_box(&decode(sent));
            }
        });
    });
    group.bench_function("encode", |bencher| {
        bencher.iter(|| {
            out.clear();
            for (direction, message) in &messages {
                black_box(message).encode_into(*direction, &mut out).unwrap();
            }
            black_box(out.len())
        });
    });
    group.finish();
}

/// What a server does most: unscramble, unframe and read one client's on-foot sync.
fn onfoot_datagram(criterion: &mut Criterion) {
    let syncs = inputs::captured::<samp::ClientPacket>(&["samp-037"], |name| name == "onfoot_sync");
    let sync = syncs.iter().find(|(direction, _)| *direction == Direction::ToServer).unwrap();
    let body = samp::Body::padded(sync.1.as_slice());
    let datagrams =
        Framer::default().datagrams(&body, Reliability::UNRELIABLE_SEQUENCED, 0).unwrap();
    let payload = samp::Obfuscation::Client { server_port: 7777 }.hide(&datagrams[0]);
    let mut connection = samp::Connection::new(7777);
    assert!(matches!(connection.receive(Direction::ToServer, &payload)[..], [Ok(_)]));
    criterion.bench_function("samp-onfoot-datagram", |bencher| {
        bencher.iter(|| {
            connection.feed(Direction::ToServer, black_box(&payload), |event| {
                black_box(&event);
            });
        });
    });
}
