//! From the body of a frame to its records: timestamps and envelopes are opened.

use std::ops::Range;

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::bitvec::view::BitView;
use gamewire_core::codec::Scope;
use gamewire_core::protocol::Output;
use gamewire_core::{Bits, Context, Direction, Message, Role};

use crate::protocol::layouts;
use crate::wrapper::{Envelope, RPC_ID, TIMESTAMP_ID, Timestamp};
use crate::{Body, ClientRpc, ClientVersion, Item, ServerRpc};

/// Reports all that `body` holds. Gives the client's version, if this is where it joins.
#[inline]
pub(crate) fn report(
    body: &Body<'_>,
    context: &Context,
    output: &mut Output<'_, Item>,
) -> Option<ClientVersion> {
    if body.id() != Some(TIMESTAMP_ID) {
        return report_untimed(body, context, output);
    }
    let tracer = output.tracer();
    match Timestamp::read(body, tracer.scope(context)) {
        Ok((timestamp, inner)) => {
            let item = timestamp.into();
            output.message_within(&item, Role::Wrapper, body.bytes(), 0..body.bits(), tracer);
            report_untimed(&inner, context, &mut output.inside())
        }
        Err(error) => {
            output.error(&error, body.bytes(), tracer);
            None
        }
    }
}

fn report_untimed(
    body: &Body<'_>,
    context: &Context,
    output: &mut Output<'_, Item>,
) -> Option<ClientVersion> {
    let (tracer, bytes, bits) = (output.tracer(), body.bytes(), 0..body.bits());
    if body.id() != Some(RPC_ID) {
        if output.overlay().is_some() && layouts::report(&layouts::PACKET, body, context, output) {
            return None;
        }
        match &body.read_packet(tracer.scope(context)) {
            Ok(packet) => output.message_within(packet, Role::Payload, bytes, bits, tracer),
            Err(error) => output.error(error, bytes, tracer),
        }
        return None;
    }
    match Envelope::read(body, tracer.scope(context)) {
        Ok((envelope, payload)) => {
            let id = envelope.id;
            output.message_within(&envelope.into(), Role::Wrapper, bytes, bits, tracer);
            report_call(id, bytes, payload, context, &mut output.inside())
        }
        Err(error) => {
            output.error(&error, bytes, tracer);
            None
        }
    }
}

fn report_call(
    id: u8,
    bytes: &[u8],
    payload: Range<usize>,
    context: &Context,
    output: &mut Output<'_, Item>,
) -> Option<ClientVersion> {
    if output.overlay().is_some()
        && layouts::report_call(id, bytes, payload.clone(), context, output)
    {
        return joined_version(
            &Envelope::read_payload(id, bytes, payload, Scope::new(context)).ok()?,
        );
    }
    let tracer = output.tracer();
    let Ok(call) = &Envelope::read_payload(id, bytes, payload.clone(), tracer.scope(context))
    else {
        report_malformed_call(id, &bytes.view_bits()[payload].into(), context, output);
        return None;
    };
    output.message_within(call, Role::Payload, bytes, payload, tracer);
    joined_version(call)
}

/// Reports an RPC with no envelope: its id, then its payload. Zero bits that fill up the last byte
/// are no part of it. Gives the client's version, if this is where it joins.
pub(crate) fn report_bare_call(
    bytes: &[u8],
    context: &Context,
    output: &mut Output<'_, Item>,
) -> Option<ClientVersion> {
    if layouts::report(&layouts::RPC, &Body::padded(bytes), context, output) {
        let call = ClientRpc::decode(bytes, context).ok().filter(|_| context.is_to_server());
        return joined_version(&call?.into());
    }
    let call = match context.direction() {
        Direction::ToServer => output.decode::<ClientRpc>(bytes, context),
        Direction::ToClient => output.decode::<ServerRpc>(bytes, context),
    };
    joined_version(&call?)
}

#[inline]
fn joined_version(call: &Item) -> Option<ClientVersion> {
    match call {
        Item::ClientRpc(ClientRpc::ClientJoin(join)) => Some(join.version),
        Item::ClientRpc(ClientRpc::NpcJoin(join)) => Some(join.version),
        _ => None,
    }
    .map(ClientVersion::from_network_version)
}

/// Reads the payload once more by itself, so that the error's bytes have no bits of the envelope.
#[cold]
fn report_malformed_call(
    id: u8,
    payload: &Bits<Msb0>,
    context: &Context,
    output: &mut Output<'_, Item>,
) {
    let (tracer, bytes) = (output.tracer(), payload.as_bytes());
    if let Err(error) = Envelope::read_payload(id, bytes, 0..payload.len(), tracer.scope(context)) {
        output.error(&error, bytes, tracer);
    }
}
