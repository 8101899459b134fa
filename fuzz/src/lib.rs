//! The fuzz targets' checks, and the form of their inputs.

mod ends;
mod filter;
mod input;
mod layouts;
mod protocols;

use gamewire::gamewire_core::protocol::Flow;
use gamewire::{Codec, Direction, Dissector, Edition, Finding, GAMES, Source, json, paste};
use gamewire_testkit::{Seen, check_connection_in, check_layer};

pub use self::ends::ends;
pub use self::filter::filter;
pub use self::input::{Chunk, Setup};
pub use self::layouts::layouts;
pub use self::protocols::Fuzzed;

/// Any bytes at any layer: spans tile, and the records encode to the same bytes.
pub fn messages<P: Fuzzed>(input: &[u8]) {
    let Some((setup, bytes)) = Setup::split(input) else { return };
    let layer = P::LAYERS[setup.layer % P::LAYERS.len()].name();
    let bytes = if setup.seals { P::seal(layer, setup.direction, bytes) } else { bytes.to_vec() };
    check_layer(&P::with_options(setup.options), layer, setup.direction, &bytes);
}

/// Any sequence of directions, chunks and losses, in each edition: spans tile, and errors say where.
pub fn connection<P: Fuzzed>(input: &[u8]) {
    let Some((setup, chunks)) = Setup::split(input) else { return };
    let chunks: Vec<(Direction, Option<Vec<u8>>)> = Chunk::split_all(chunks)
        .map(|Chunk { direction, is_lost, seals, bytes }| {
            let bytes = if seals {
                P::seal(P::WIRE_LAYER[direction.index()], direction, bytes)
            } else {
                bytes.to_vec()
            };
            (direction, (!is_lost).then_some(bytes))
        })
        .collect();
    let flow = Flow::new(P::PORTS[0], setup.from_start);
    for &edition in Edition::ALL {
        let chunks = chunks.iter().map(|(direction, bytes)| (*direction, bytes.as_deref()));
        check_connection_in(edition, &P::with_options(setup.options), &flow, chunks);
    }
}

/// Any file: every finding is sound, and is written as one line of JSON.
pub fn capture(input: &[u8]) {
    dissect(Dissector::new(), input);
}

/// The same for any file that is said to be a log of some format.
pub fn log(input: &[u8]) {
    let (Some((&choice, file)), formats) = (input.split_first(), Dissector::input_formats()) else {
        return;
    };
    dissect(
        Dissector::new().with_input_format(formats[usize::from(choice) % formats.len()]).unwrap(),
        file,
    );
}

/// Any text as the records of a whole capture: they are read, and every error in encoding them names a line.
pub fn stored(input: &[u8]) {
    let dissector = Dissector::new().with_input_format("json").unwrap();
    let (mut writer, mut line) = (json::Writer::new(), Vec::new());
    dissector.read(input, |finding| check_json(&mut writer, finding, &mut line)).ok();
    let on_step = |step: json::Encoded<'_>| {
        if let json::Encoded::Error(error) = step {
            assert!(error.line().is_some(), "{error}");
        }
        std::ops::ControlFlow::Continue(())
    };
    json::encode_flows(input, &dissector, on_step).unwrap();
}

fn check_json(writer: &mut json::Writer, finding: &Finding<'_>, line: &mut Vec<u8>) {
    line.clear();
    writer.write(finding, line);
    assert!(serde_json::from_slice::<serde_json::Value>(line).unwrap().is_object());
}

fn dissect(dissector: Dissector, input: &[u8]) {
    let dissector = dissector.traced(true).with_edition(Edition::LATEST);
    let (mut writer, mut line) = (json::Writer::new(), Vec::new());
    let on_finding = |finding: &Finding<'_>| {
        finding.event().filter(|_| finding.source == Source::Bytes).map(Seen::new);
        check_json(&mut writer, finding, &mut line);
    };
    // Most inputs are damaged files, and the error that says so is right.
    dissector.read(input, on_finding).ok();
}

/// Any text: the bytes that it spells read back from plain hex, and an error lies inside it.
pub fn hex(input: &[u8]) {
    let Ok(text) = paste::read_text(input) else { return };
    match paste::parse_hex(&text) {
        Ok(bytes) => {
            let start = &bytes[..bytes.len().min(256)];
            let plain: String = start.iter().map(|byte| format!("{byte:02x} ")).collect();
            assert_eq!(paste::parse_hex(&plain).unwrap(), start);
        }
        Err(error) => {
            let line = text.split('\n').nth(error.line - 1).unwrap();
            assert!(error.column <= line.chars().count() + 1, "{error}");
        }
    }
}

/// Any text as records: what encodes decodes to records that encode again.
pub fn records(input: &[u8]) {
    let Some((setup, text)) = Setup::split(input) else { return };
    let Ok(text) = paste::read_text(text) else { return };
    let game = &GAMES[setup.options % GAMES.len()];
    let layers = game.layers();
    let layer = layers[setup.layer % layers.len()].name;
    let Ok(codec) = Codec::new(game.name, setup.direction).unwrap().with_layer(layer) else {
        return;
    };
    let Ok(bytes) = json::read_records(&text, &codec).and_then(|records| codec.encode(&records))
    else {
        return;
    };

    let (mut writer, mut lines, mut is_one_way) = (json::Writer::new(), Vec::new(), true);
    codec.decode(&bytes, |finding| {
        is_one_way &= finding.direction == Some(setup.direction);
        writer.write(finding, &mut lines);
    });
    // A log's lines may travel either way, and one call encodes one direction.
    if is_one_way {
        let again = json::read_records(str::from_utf8(&lines).unwrap(), &codec).unwrap();
        codec.encode(&again).unwrap();
    }
}
