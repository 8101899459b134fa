//! The records of what holders have in their fields of bytes. Edition 1 has none of them.
//!
//! Bytes that do not fit their layout give a warning and no error, since their holder is sound and
//! keeps them.

use std::borrow::Cow;

use gamewire_core::protocol::Output;
use gamewire_core::trace::Tracer;
use gamewire_core::{Edition, Error, ErrorKind, Result, Role};

use super::recycling::recycle;
use crate::dataset::split;
use crate::messages::held::{Held, Inner};
use crate::{Broadcast, BroadcastBody, DoMessage, Item, Rmc};

/// One message in a holder, which has been read and is yet to be reported.
pub(crate) struct Found<'a> {
    item: Item,
    bytes: Cow<'a, [u8]>,
    tracer: Tracer,
}

/// All that an item holds itself, which is nothing if no layout is known for that.
pub(crate) type Contents<'a> = Result<AllFound<'a>>;

/// Most holders have one message, which then needs no allocation.
#[derive(Default)]
pub(crate) struct AllFound<'a> {
    first: Option<Found<'a>>,
    others: Vec<Found<'a>>,
}

impl AllFound<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        self.first.is_none()
    }
}

/// Reports a message, and after it what it holds.
#[inline]
pub(super) fn holder(item: Item, data: &[u8], tracer: Tracer, output: &mut Output<'_, Item>) {
    if output.edition() < Edition::V2 {
        output.message(&item, Role::Payload, data, tracer);
    } else {
        let contents = contents(&item, output);
        output.message(&item, role_of_holder(&item, &contents), data, tracer);
        report(contents, &mut output.inside());
    }
    recycle(item);
}

/// Most holders say which object or call the bytes are for. A broadcast message adds nothing to a
/// body that is known.
pub(crate) fn role_of_holder(item: &Item, contents: &Contents<'_>) -> Role {
    match (item, contents) {
        (Item::Broadcast(_), Ok(AllFound { first: Some(found), others }))
            if others.is_empty() && !is_guess(&found.item) =>
        {
            Role::Wrapper
        }
        _ => Role::Payload,
    }
}

/// Reads what an item holds, with the tracers and the context of `output`.
pub(crate) fn contents<'a>(item: &'a Item, output: &Output<'_, Item>) -> Contents<'a> {
    match item {
        Item::PrudpPacket(packet) if packet.payload.is_empty() => Ok(AllFound::default()),
        Item::PrudpPacket(packet) => read(packet.held_handshake(), output),
        Item::DoMessage(DoMessage::DoRmcCall(call)) => read(call.held_arguments(), output),
        Item::DoMessage(DoMessage::DoUpdate(update)) => read(update.held_dataset(), output),
        Item::DoMessage(DoMessage::DoCreateDuplica(create)) => {
            read(split(create.object, &create.data)?.unwrap_or_default(), output)
        }
        Item::DoMessage(DoMessage::DoCreateAndPromoteDuplica(create)) => {
            read(split(create.object, &create.data)?.unwrap_or_default(), output)
        }
        Item::Broadcast(Broadcast::BmMessage(message)) => read(message.held_body()?, output),
        Item::BroadcastBody(BroadcastBody::NetObjectCreate(create)) => {
            read(create.held_entity(), output)
        }
        Item::Rmc(Rmc::RmcRequest(request)) => read(request.held_arguments(), output),
        Item::Rmc(Rmc::RmcResponse(response)) => read(response.held_data(), output),
        _ => Ok(AllFound::default()),
    }
}

fn read<'a, U: Inner + Into<Item>>(
    all: impl IntoIterator<Item = Held<'a, U>>,
    output: &Output<'_, Item>,
) -> Contents<'a> {
    let read = |held: Held<'a, U>| {
        let tracer = output.tracer();
        let item = held.read(tracer.scope(&output.context()))?.into();
        Ok(Found { item, bytes: held.bytes, tracer })
    };
    let mut all = all.into_iter().map(read);
    Ok(AllFound { first: all.next().transpose()?, others: all.collect::<Result<_>>()? })
}

fn report(contents: Contents<'_>, output: &mut Output<'_, Item>) {
    let AllFound { first, others } = match contents {
        Ok(all) => all,
        Err(error) => return output.warning(misfit(&error), &[]),
    };
    for Found { item, bytes, tracer } in first.into_iter().chain(others) {
        if is_guess(&item) {
            output.guess("the parameters have the layout below", None);
        }
        holder(item, &bytes, tracer, output);
    }
}

fn is_guess(item: &Item) -> bool {
    matches!(item, Item::BroadcastBody(BroadcastBody::Connection(_)))
}

/// Says where bytes depart from their layout. A warning is never redacted, so it quotes no value and
/// no length: either may be a password's letters.
fn misfit(error: &Error) -> String {
    let reason = match error.kind() {
        ErrorKind::Truncated { .. } => Error::invalid("too few bytes are left"),
        ErrorKind::OutOfRange { allowed, .. } => Error::out_of_range("its value", allowed),
        other => Error::invalid(other),
    };
    let placed = error.bit().into_iter().fold(reason.in_field(error.path()), Error::at);
    let placed = error.message_name().into_iter().fold(placed, Error::in_message);
    format!("the bytes inside the message before stay opaque, as they do not fit: {placed}")
}
