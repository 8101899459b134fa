//! Each layer from bytes to records, and back.
//!
//! A wrapper's field repeats what the records inside it hold. Where it has any, they win.

mod datagram;
mod inner;

use gamewire_core::codec::{Choice, Field, all_or_nothing};
use gamewire_core::protocol::Layer;
use gamewire_core::record::Record;
use gamewire_core::{Context, Edition, Fill, Message, Observer, Result};

pub(super) use self::datagram::Encoder;
use self::inner::{bytes_in, datasets_in, encode_rmc, with_body};
use super::layouts;
use crate::bit_buffer::{EntityCommands, TrailingBits};
use crate::broadcast::Buffer;
use crate::connection::events;
use crate::do_message::{check_bundle_depth, write_entry};
use crate::field::BroadcastId;
use crate::{BitBuffer, Broadcast, Command, Connection, DoMessage, Gro, frame};

pub(crate) const LAYERS: &[Layer<Gro>] = &[
    Layer::new(
        "datagram",
        "one UDP payload, with no earlier state",
        |gro, bytes, output| {
            let mut connection = Connection::with_access_key(gro.access_key);
            connection.read(bytes, output);
            connection.finish(output);
        },
        |gro, direction, records, out| Encoder::new(gro.access_key).write(records, direction, out),
    ),
    Layer::new(
        "do_frame",
        "one whole frame: a size, a DO message and a checksum",
        |_, bytes, output| events::frame(bytes, output),
        |_, _, records, out| append(encode_frame(Record::only(records)?), out),
    ),
    Layer::new(
        "do_message",
        "one DO message, from its type byte",
        |_, bytes, output| events::do_message(bytes, 0..bytes.len(), 0, output),
        |_, _, records, out| append(encode_do_message(Record::only(records)?, 0), out),
    ),
    Layer::new(
        "bm",
        "a broadcast message: the arguments of process_message, from the outer length",
        |_, bytes, output| events::broadcast(bytes, output),
        |_, _, records, out| append(encode_broadcast(Record::only(records)?), out),
    ),
    Layer::new(
        "bit_buffer",
        "the data of a buffer parameter, from the pad count",
        |_, bytes, output| events::bit_buffer(bytes, output),
        |_, _, records, out| append(encode_bit_buffer(Record::only(records)?), out),
    ),
    Layer::new(
        "rmc",
        "one whole message of a lobby, from its size; it is read in edition 2 or later",
        |_, bytes, output| events::rmc(bytes, &mut output.in_edition(Edition::V2)),
        |_, _, records, out| append(encode_rmc(Record::only(records)?), out),
    ),
];

fn append(bytes: Result<Vec<u8>>, out: &mut Vec<u8>) -> Result<()> {
    bytes.map(|bytes| out.extend(bytes))
}

/// Whether the record is a `T`'s, or an error's that may take its place.
fn stands_for<T: Field>(record: &Record) -> bool {
    record.is::<T>() || record.data().is_some()
}

fn encode_frame(record: &Record) -> Result<Vec<u8>> {
    record.bytes_or(|out| frame::write(&encode_do_message(record, 0)?, out))
}

/// The message of a record that stands inside so many `bundles`.
fn encode_do_message(record: &Record, bundles: usize) -> Result<Vec<u8>> {
    record.bytes_or(|out| {
        let (mut message, wraps) = (record.parse::<DoMessage>()?, !record.children().is_empty());
        match &mut message {
            DoMessage::DoBundle(bundle) => {
                check_bundle_depth(bundles)?;
                if wraps {
                    *bundle.entries = encode_entries(record.children(), bundles + 1)?;
                }
            }
            DoMessage::DoRmcCall(call) if wraps => {
                let child = record.only_child()?;
                call.arguments = if call.carries_broadcast() || stands_for::<Broadcast>(child) {
                    encode_broadcast(child)?.into()
                } else {
                    bytes_in(record, call.held_arguments())?
                };
            }
            DoMessage::DoUpdate(update) if wraps => {
                update.data = bytes_in(record, update.held_dataset())?;
            }
            DoMessage::DoCreateDuplica(create) if wraps => {
                create.data = datasets_in(record, create.object)?;
            }
            DoMessage::DoCreateAndPromoteDuplica(create) if wraps => {
                create.data = datasets_in(record, create.object)?;
            }
            _ => record.check_leaf()?,
        }
        record.write_parsed(&message, Context::ANY, out)
    })
}

fn encode_entries(records: &[Record], bundles: usize) -> Result<Vec<u8>> {
    let mut entries = Vec::new();
    for record in records {
        match record.data() {
            Some(data) => entries.extend_from_slice(data),
            None => write_entry(&encode_do_message(record, bundles)?, &mut entries)?,
        }
    }
    Ok(entries)
}

fn encode_broadcast(record: &Record) -> Result<Vec<u8>> {
    record.bytes_or(|out| {
        let mut broadcast = record.parse::<Broadcast>()?;
        match &mut broadcast {
            Broadcast::BmMessage(message) if !record.children().is_empty() => {
                let child = record.only_child()?;
                if message.id == BroadcastId::ENTITY_COMMAND || stands_for::<EntityCommands>(child)
                {
                    let buffer = Buffer { data: encode_bit_buffer(child)?.into() };
                    message.params.splice(..message.params.len().min(1), [buffer.into()]);
                } else {
                    *message = with_body(std::mem::take(message), child)?;
                }
            }
            _ => record.check_leaf()?,
        }
        record.write_parsed(&broadcast, Context::ANY, out)
    })
}

fn encode_bit_buffer(record: &Record) -> Result<Vec<u8>> {
    record.bytes_or(|out| {
        let (EntityCommands { handle, fill }, mut commands) = (record.parse()?, record.children());
        let first_laid_out = commands.iter().position(|command| command.layout().is_some());
        let joined = first_laid_out.and_then(|first| commands.split_off(first..));
        let joined = joined.map(layouts::as_one_command);
        let trailing = commands.last().filter(|last| last.is::<TrailingBits>());
        let trailing =
            trailing.and_then(|_| commands.split_off_last()).map(Record::parse_leaf).transpose()?;
        let commands = commands.iter().map(parse_command).chain(joined).collect::<Result<_>>()?;
        let buffer = BitBuffer { handle, commands, trailing, fill };
        // An edit may leave fewer pad bits than the kept ones need.
        write_commands(&buffer, out)
            .or_else(|_| write_commands(&BitBuffer { fill: Fill::default(), ..buffer }, out))
    })
}

/// Tries the command alone, so that a value that does not fit is reported on its own line.
fn parse_command(record: &Record) -> Result<Command> {
    let command = record.parse_leaf::<Command>()?;
    command.write_to(&Context::ANY, &mut Vec::new()).map_err(|error| record.locate(error))?;
    Ok(command)
}

/// Unlike [`Message::encode`], it accepts the opaque form of a command that has a layout.
fn write_commands(buffer: &BitBuffer, out: &mut Vec<u8>) -> Result<()> {
    match (buffer.commands.last(), &buffer.trailing) {
        (Some(Command::Unknown(last)), None) if Command::has_layout(last.id.0.into()) => {
            all_or_nothing(out, |out| buffer.write_to(&Context::ANY, out))
        }
        _ => buffer.encode_into(Context::ANY, out),
    }
}
