//! Each layer from bytes to records, and back.

use std::time::Duration;

use gamewire_core::protocol::{Layer, Output};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Edition, Event, Message, Result};

use super::layouts;
use crate::connection::events::Opener;
use crate::{Connection, Item, Nexus, Packet, Wrapper, awps, frame};

pub(crate) const LAYERS: &[Layer<Nexus>] = &[
    Layer::of_stream(
        "stream",
        "one direction of a TCP connection, from the start of a frame",
        |nexus, bytes, output| Connection::read_whole(nexus.opener(), bytes, output),
        |nexus, direction| {
            let mut opener = nexus.opener();
            Box::new(move |record: &Record, out: &mut Vec<u8>| {
                encode_frame(&mut opener, direction, record, out)
            })
        },
    ),
    Layer::new(
        "message",
        "one plain message: two bytes of opcode, and the body",
        |nexus, bytes, output| nexus.opener().message(bytes, output),
        |nexus, direction, records, out| {
            out.extend(encode_message(&mut nexus.opener(), direction, Record::only(records)?)?);
            Ok(())
        },
    ),
    Layer::of_stream("awps", "the text of an .awps log", decode_log, |_, direction| {
        Box::new(move |record: &Record, out: &mut Vec<u8>| encode_line(direction, record, out))
    }),
];

pub(super) fn encode_message(
    opener: &mut Opener,
    direction: Direction,
    record: &Record,
) -> Result<Vec<u8>> {
    if let Some(data) = record.data() {
        return Ok(data.to_vec());
    }
    if let Some(layout) = record.layout() {
        let message = layouts::encode(record, layout, direction)?;
        Packet::decode(&message, direction).iter().for_each(|packet| opener.follow(packet));
        return Ok(message);
    }
    if record.is::<Wrapper>() {
        // The message that switches the key is itself still under the old one.
        let (wrapper, cipher) = (record.parse::<Wrapper>()?, opener.cipher.clone());
        let inner = encode_message(opener, direction, record.only_child()?)?;
        return wrapper.wrap(&inner, &cipher).map_err(|error| record.locate(error));
    }
    let (packet, mut message) = (record.parse_leaf::<Packet>()?, Vec::new());
    record.write_parsed(&packet, direction, &mut message)?;
    opener.follow(&packet);
    Ok(message)
}

pub(super) fn encode_frame(
    opener: &mut Opener,
    direction: Direction,
    record: &Record,
    out: &mut Vec<u8>,
) -> Result<()> {
    match record.data() {
        Some(data) => out.extend_from_slice(data),
        None => frame::write(&encode_message(opener, direction, record)?, out)
            .map_err(|error| record.locate(error))?,
    }
    Ok(())
}

fn decode_log(_: &Nexus, text: &[u8], output: &mut Output<'_, Item>) {
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        awps::read_line(line, |_| {}, output);
    }
}

fn encode_line(direction: Direction, record: &Record, out: &mut Vec<u8>) -> Result<()> {
    // A malformed line is written back as it was, and may lack its line feed.
    if out.last().is_some_and(|&byte| byte != b'\n') {
        out.push(b'\n');
    }
    let message = encode_message(&mut Opener::default(), direction, record)?;
    if record.data().is_some() && !is_malformed_message(&message, direction, record.edition()) {
        out.extend(message);
    } else {
        let line = awps::Line::new(Duration::ZERO, direction, message);
        out.extend(format!("{line}\n").bytes());
    }
    Ok(())
}

/// Tells the bytes of a malformed message, which need a line around them, from those of a malformed line.
fn is_malformed_message(data: &[u8], direction: Direction, edition: Edition) -> bool {
    let mut is_malformed = false;
    let sink = &mut |event: Event<'_, Item>| {
        is_malformed |= event.depth == 0 && event.error().is_some();
    };
    Opener::default().message(data, &mut Output::new(direction, sink).in_edition(edition));
    let has_opcode = data.len() >= size_of::<u16>();
    has_opcode && is_malformed
}
