use gamewire_core::protocol::{Flow, Item, Output, Protocol};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Edition, Observer, Result};

use crate::Seen;

/// The layers that have several right encodings. Theirs must decode to the same records again; every
/// other layer must give the same bytes.
const SAME_MEANING: [(&str, &str); 2] = [("nexus", "awps"), ("uo", "compressed")];

/// What a layer finds in `bytes` under edition 1. It has to find the same with and without tracing.
pub fn decode_layer<P: Protocol>(
    protocol: &P,
    layer: &str,
    direction: Direction,
    bytes: &[u8],
) -> Vec<Seen> {
    decode_in(Edition::V1, protocol, layer, direction, bytes)
}

fn decode_in<P: Protocol>(
    edition: Edition,
    protocol: &P,
    layer: &str,
    direction: Direction,
    bytes: &[u8],
) -> Vec<Seen> {
    let layer = P::layer(layer).expect("the protocol has this layer");
    let [plain, traced] = [false, true].map(|traced| {
        let mut seen = Vec::new();
        let sink = &mut |event: gamewire_core::Event<'_, P::Item>| seen.push(Seen::new(event));
        layer.decode(
            protocol,
            bytes,
            &mut Output::new(direction, sink).traced(traced).in_edition(edition),
        );
        seen
    });
    assert_eq!(plain, traced, "tracing changes what {} holds", hex::encode(bytes));
    plain
}

/// The bytes that a layer makes of records of edition 1.
///
/// # Errors
///
/// If the layer refuses them.
pub fn encode_layer<P: Protocol>(
    protocol: &P,
    layer: &str,
    direction: Direction,
    seen: &[Seen],
) -> Result<Vec<u8>> {
    encode_in(Edition::V1, protocol, layer, direction, seen)
}

fn encode_in<P: Protocol>(
    edition: Edition,
    protocol: &P,
    layer: &str,
    direction: Direction,
    seen: &[Seen],
) -> Result<Vec<u8>> {
    let records = seen.iter().filter_map(Seen::to_record).map(|it| it.with_edition(edition));
    let records = Record::nest(records)?;
    P::layer(layer).expect("the protocol has this layer").encode(protocol, direction, &records)
}

/// Checks what must hold for any bytes at all: spans tile, and the records, errors among them, encode
/// to the same bytes again, in each edition that adds to the protocol. Gives the records of edition 1.
pub fn check_layer<P: Protocol>(
    protocol: &P,
    layer: &str,
    direction: Direction,
    bytes: &[u8],
) -> Vec<Seen> {
    for &edition in &Edition::ALL[1..] {
        if P::Item::catalog_in(edition).iter().any(|entry| entry.since == edition) {
            check_layer_in(edition, protocol, layer, direction, bytes);
        }
    }
    check_layer_in(Edition::V1, protocol, layer, direction, bytes)
}

pub(crate) fn check_layer_in<P: Protocol>(
    edition: Edition,
    protocol: &P,
    layer: &str,
    direction: Direction,
    bytes: &[u8],
) -> Vec<Seen> {
    let seen = decode_in(edition, protocol, layer, direction, bytes);
    let input = || format!("{} {layer} {direction} {}", P::NAME, hex::encode(bytes));
    let again = encode_in(edition, protocol, layer, direction, &seen)
        .unwrap_or_else(|error| panic!("{}: {error}\n{seen:#?}", input()));
    if !SAME_MEANING.contains(&(P::NAME, layer)) {
        assert_eq!(hex::encode(again), hex::encode(bytes), "{}\n{seen:#?}", input());
        return seen;
    }
    let messages = |seen: &[Seen]| -> Vec<_> {
        seen.iter().filter(|it| it.role.is_some()).filter_map(Seen::to_record).collect()
    };
    let second = decode_in(edition, protocol, layer, direction, &again);
    assert_eq!(messages(&second), messages(&seen), "{}", input());
    seen
}

/// Feeds a connection with tracing on, where `None` stands for a loss, and then ends it. Gives all that
/// it reported under edition 1.
pub fn check_connection<'a, P: Protocol>(
    protocol: &P,
    flow: &Flow,
    chunks: impl IntoIterator<Item = (Direction, Option<&'a [u8]>)>,
) -> Vec<Seen> {
    check_connection_in(Edition::V1, protocol, flow, chunks)
}

/// The same under another edition.
pub fn check_connection_in<'a, P: Protocol>(
    edition: Edition,
    protocol: &P,
    flow: &Flow,
    chunks: impl IntoIterator<Item = (Direction, Option<&'a [u8]>)>,
) -> Vec<Seen> {
    let (mut connection, mut seen) = (protocol.connect(flow), Vec::new());
    let sink = &mut |event: gamewire_core::Event<'_, P::Item>| seen.push(Seen::new(event));
    let mut output = Output::new(Direction::ToServer, sink).traced(true);
    let mut output = output.in_edition(edition);
    for (direction, bytes) in chunks {
        match bytes {
            Some(bytes) => connection.read(bytes, &mut output.towards(direction)),
            None => connection.skip(100, &mut output.towards(direction)),
        }
    }
    for direction in Direction::BOTH {
        connection.finish(&mut output.towards(direction));
    }
    seen
}
