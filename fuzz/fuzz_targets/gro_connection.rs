#![no_main]

use gamewire::gamewire_core::protocol::Output;
use gamewire::gro::{Connection, Event, Gro, Item};
use gamewire::{Direction, Edition, Observer};
use gamewire_fuzz::{Chunk, Fuzzed, Setup};
use gamewire_testkit::Seen;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    gamewire_fuzz::connection::<Gro>(input);
    in_edition_2(input);
});

/// The same checks under the edition that joins a lobby's pieces.
fn in_edition_2(input: &[u8]) {
    let Some((_, chunks)) = Setup::split(input) else { return };
    let mut connection = Connection::new().with_edition(Edition::V2);
    let sink = &mut |event: Event<'_, Item>| drop(Seen::new(event));
    let mut output = Output::new(Direction::ToServer, sink).traced(true);
    for Chunk { direction, seals, bytes, .. } in Chunk::split_all(chunks) {
        let datagram = if seals { Gro::seal("datagram", direction, bytes) } else { bytes.to_vec() };
        connection.read(&datagram, &mut output.towards(direction));
    }
    for direction in Direction::BOTH {
        connection.finish(&mut output.towards(direction));
    }
}
