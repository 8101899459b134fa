//! From a frame, anything inside one, or a lobby's message to its records. None of this needs state.
//!
//! A frame and a bundle's entry have no record, so their sizes and checksums are in the bytes of
//! their message's record, or of its error. That is what lets an error be written back as it is.

use std::ops::Range;

use gamewire_core::__private::spare;
use gamewire_core::binrw::Endian;
use gamewire_core::codec::{Scope, Source, read_slice};
use gamewire_core::inspect::View;
use gamewire_core::protocol::Output;
use gamewire_core::{Message, Result, Role};

pub(crate) use super::commands::bit_buffer;
use super::inner::holder;
use super::recycling::recycle;
use crate::do_message::{check_bundle_depth, entries};
use crate::field::BroadcastId;
use crate::frame::{self, SIZE_BYTES};
use crate::{Broadcast, DoMessage, Item, Rmc};

pub(crate) fn frame(data: &[u8], output: &mut Output<'_, Item>) {
    match frame::open(data) {
        Ok(message) => do_message(data, SIZE_BYTES..SIZE_BYTES + message.len(), 0, output),
        Err(error) => output.error(&error, data, output.tracer()),
    }
}

/// Reports the message that is this `body` of `data`, and stands inside so many `bundles`.
pub(crate) fn do_message(
    data: &[u8],
    body: Range<usize>,
    bundles: usize,
    output: &mut Output<'_, Item>,
) {
    let tracer = output.tracer();
    tracer.span("size", 0..body.start * 8, View::Unsigned(body.len() as u64));
    let mut message =
        match read_do_message(data, body.clone(), bundles, tracer.scope(&output.context())) {
            Ok(message) => message,
            Err(error) => return output.error(&error, data, tracer),
        };
    if let Some(&checksum) = data.get(body.end) {
        tracer.span("checksum", body.end * 8..data.len() * 8, View::Unsigned(checksum.into()));
    }
    match &mut message {
        DoMessage::DoBundle(bundle) => {
            let held = std::mem::take(&mut bundle.entries);
            output.message(&message.into(), Role::Wrapper, data, tracer);
            bundle_entries(&held, bundles + 1, &mut output.inside());
            spare::give_back(held.0);
        }
        DoMessage::DoRmcCall(call) if call.carries_broadcast() => {
            let arguments = &data[body.end - call.arguments.len()..body.end];
            let item = message.into();
            output.message(&item, Role::Wrapper, data, tracer);
            recycle(item);
            broadcast(arguments, &mut output.inside());
        }
        _ => holder(message.into(), data, tracer, output),
    }
}

fn read_do_message(
    data: &[u8],
    body: Range<usize>,
    bundles: usize,
    scope: Scope<'_>,
) -> Result<DoMessage> {
    let message = spare::lend(|| {
        read_slice(&data[..body.end], body.start, Endian::Little, scope, |source| source.read())
    });
    let message = message.map_err(|error| error.or_in_message("do_message"))?;
    if let DoMessage::DoBundle(_) = message {
        check_bundle_depth(bundles)?;
    }
    Ok(message)
}

fn bundle_entries(held: &[u8], bundles: usize, output: &mut Output<'_, Item>) {
    for (entry, message) in entries(held) {
        match message {
            Ok(_) => do_message(entry, SIZE_BYTES..entry.len(), bundles, output),
            Err(error) => output.error(&error, entry, output.tracer()),
        }
    }
}

pub(crate) fn broadcast(data: &[u8], output: &mut Output<'_, Item>) {
    let tracer = output.tracer();
    let item = match spare::lend(|| Broadcast::read_from(data, tracer.scope(&output.context()))) {
        Ok(message) => Item::from(message),
        Err(error) => return output.error(&error, data, tracer),
    };
    let Item::Broadcast(Broadcast::BmMessage(message)) = &item else {
        output.message(&item, Role::Payload, data, tracer);
        return recycle(item);
    };
    match message.command_data() {
        Err(error) => output.error(&error, data, tracer),
        Ok(None) => return holder(item, data, tracer, output),
        Ok(Some(commands)) if message.id == BroadcastId::ENTITY_COMMAND => {
            output.message(&item, Role::Wrapper, data, tracer);
            bit_buffer(commands, &mut output.inside());
        }
        Ok(Some(commands)) => {
            output.message(&item, Role::Payload, data, tracer);
            let reason = format_args!("that `{}` holds the commands below is a guess", message.id);
            output.inside().warning(reason, &[]);
            bit_buffer(commands, &mut output.inside());
        }
    }
    recycle(item);
}

pub(crate) fn rmc(data: &[u8], output: &mut Output<'_, Item>) {
    let tracer = output.tracer();
    match spare::lend(|| Rmc::read_from(data, tracer.scope(&output.context()))) {
        Ok(message) => holder(message.into(), data, tracer, output),
        Err(error) => output.error(&error, data, tracer),
    }
}
