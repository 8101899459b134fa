//! Each layer from bytes to records, and back.

use gamewire_core::bitvec::order::Msb0;
use gamewire_core::layout::Family;
use gamewire_core::protocol::{Layer, Output};
use gamewire_core::record::{Record, even_shares};
use gamewire_core::{BitMessage, Context, Direction, Error, Result};

use super::layouts::{self, PACKET, RPC};
use crate::connection::events;
use crate::datagram::{Datagram, Frame, FrameRecord, Joiner, Resends, Split};
use crate::offline::{self, ClientOffline, ServerOffline};
use crate::query::{ClientQuery, ServerQuery};
use crate::wrapper::{Envelope, Timestamp};
use crate::{Body, ClientPacket, ClientRpc, Item, Samp, ServerPacket, ServerRpc};

pub(crate) const LAYERS: &[Layer<Samp>] = &[
    Layer::new(
        "udp",
        "one UDP payload as it was captured",
        |samp, payload, output| samp.connection(None).read_lone(payload, output),
        encode_udp,
    ),
    Layer::new(
        "packet",
        "the body of one frame, from its id, filled up to whole bytes",
        decode_packet,
        |samp, direction, records, out| {
            let context = samp.connection(None).context(direction);
            out.extend_from_slice(encode_body(Record::only(records)?, &context)?.bytes());
            Ok(())
        },
    ),
    Layer::new(
        "rpc",
        "one RPC as a hook sees it: its id, then its payload filled up to whole bytes",
        decode_rpc,
        encode_rpc,
    ),
];

fn decode_packet(samp: &Samp, bytes: &[u8], output: &mut Output<'_, Item>) {
    let context = samp.connection(None).context_of(output);
    events::report(&Body::padded(bytes), &context, output);
}

fn decode_rpc(samp: &Samp, bytes: &[u8], output: &mut Output<'_, Item>) {
    let context = samp.connection(None).context_of(output);
    events::report_bare_call(bytes, &context, output);
}

fn encode_rpc(
    samp: &Samp,
    direction: Direction,
    records: &[Record],
    out: &mut Vec<u8>,
) -> Result<()> {
    let (record, context) = (Record::only(records)?, samp.connection(None).context(direction));
    match record.data() {
        Some(malformed) => out.extend(malformed),
        None => out.extend(encode_either::<ClientRpc, ServerRpc>(record, &RPC, &context)?.bytes()),
    }
    Ok(())
}

fn encode_udp(
    samp: &Samp,
    direction: Direction,
    records: &[Record],
    out: &mut Vec<u8>,
) -> Result<()> {
    let record = Record::only(records)?;
    let connection = samp.connection(record.server_port());
    let (context, mut plain) = (connection.context(direction), Vec::new());
    let is_bare =
        record.data().is_some() || record.is::<ClientQuery>() || record.is::<ServerQuery>();
    match direction {
        Direction::ToServer if is_bare => return record.write::<ClientQuery>(context, out),
        Direction::ToClient if is_bare => return record.write::<ServerQuery>(context, out),
        _ if record.is::<Datagram>() => encode_datagram(record, &context, &mut plain)?,
        Direction::ToServer => record.write::<ClientOffline>(context, &mut plain)?,
        Direction::ToClient => record.write::<ServerOffline>(context, &mut plain)?,
    }
    let is_key = record.is::<ServerOffline>() && offline::is_omp_key(&plain);
    match connection.obfuscation(direction) {
        Some(obfuscation) if !is_key => obfuscation.hide_into(&plain, out),
        _ => out.append(&mut plain),
    }
    Ok(())
}

fn encode_datagram(record: &Record, context: &Context, out: &mut Vec<u8>) -> Result<()> {
    let datagram: Datagram = record.parse()?;
    let (children, malformed) = match record.children() {
        [sound @ .., last] if last.data().is_some() => (sound, last.data()),
        all => (all, None),
    };
    let mut frames =
        children.iter().map(|it| parse_frame(it, context)).collect::<Result<Vec<_>>>()?;
    follow_split_packets(children, &mut frames, context)?;
    datagram.write_before(&frames, malformed, out).map_err(|error| record.locate(error))
}

fn parse_frame(record: &Record, context: &Context) -> Result<Frame<'static>> {
    let frame: FrameRecord = record.parse()?;
    let has_own_body =
        !frame.data.is_empty() && (frame.header.split.is_some() || record.children().is_empty());
    let body = if has_own_body { None } else { Some(encode_body(record.only_child()?, context)?) };
    Ok(frame.into_frame(body))
}

/// Where the record of a joined packet no longer agrees with its fragments, cuts them anew.
fn follow_split_packets(
    records: &[Record],
    frames: &mut [Frame<'static>],
    context: &Context,
) -> Result<()> {
    let (mut resends, mut joiner) = (Resends::default(), Joiner::default());
    for (index, record) in records.iter().enumerate() {
        let frame = &frames[index];
        let is_resend = resends.is_resend(&frame.header);
        let Some(split) = frame.header.split.filter(|_| !is_resend) else { continue };
        let joined = joiner.join(frame).unwrap_or_default();
        if record.children().is_empty() {
            continue;
        }
        let packet = encode_body(record.only_child()?, context)?;
        match joined {
            Some(joined) if packet.clone().or_of_length(joined.bits()) == joined => {}
            Some(_) => cut_anew(&packet, split, frames).map_err(|error| record.locate(error))?,
            None if holds(&packet, &frame.body) => {}
            None => {
                let reason =
                    "the packet has changed, but its other fragments are not in this datagram";
                return Err(record.error(reason));
            }
        }
    }
    Ok(())
}

fn holds(packet: &Body<'_>, fragment: &Body<'_>) -> bool {
    let whole = &fragment.bytes()[..fragment.bits() / 8];
    whole.is_empty() || packet.bytes().windows(whole.len()).any(|window| window == whole)
}

/// Shares `packet` out evenly among the fragments that belong with `like`.
fn cut_anew(packet: &Body<'_>, like: Split, frames: &mut [Frame<'static>]) -> Result<()> {
    let (length, count) = (packet.bytes().len(), like.split_count.get() as usize);
    let Some(share) = even_shares(length, count) else {
        let reason = format_args!("a packet of {length} bytes cannot fill {count} fragments");
        return Err(Error::invalid(reason).in_message("frame"));
    };
    let belongs =
        |it: &Split| it.split_id == like.split_id && it.split_count.get() as usize == count;
    for frame in frames {
        let Some(split) = frame.header.split.filter(belongs) else { continue };
        let share = share(split.split_index.get() as usize);
        frame.body =
            Body::new(packet.bytes()[share.clone()].to_vec(), packet.bits() - share.start * 8);
    }
    Ok(())
}

fn encode_body(record: &Record, context: &Context) -> Result<Body<'static>> {
    if !record.is::<Timestamp>() {
        return encode_untimed(record, context);
    }
    Ok(record.parse::<Timestamp>()?.wrap(&encode_untimed(record.only_child()?, context)?))
}

fn encode_untimed(record: &Record, context: &Context) -> Result<Body<'static>> {
    if let Some(data) = record.data() {
        return Ok(Body::padded(data.to_vec()));
    }
    if !record.is::<Envelope>() {
        return encode_either::<ClientPacket, ServerPacket>(record, &PACKET, context);
    }
    let (envelope, inner) = (record.parse::<Envelope>()?, record.only_child()?);
    let call = match inner.data() {
        Some(data) => {
            Body::padded(data).or_of_length(envelope.bits as usize).prefixed(&[envelope.id])
        }
        None => encode_either::<ClientRpc, ServerRpc>(inner, &RPC, context)?,
    };
    envelope.wrap(&call).map_err(|error| record.locate(error))
}

/// Encodes the record as a `C` from a client, or as an `S` from a server.
fn encode_either<C: BitMessage<Msb0>, S: BitMessage<Msb0>>(
    record: &Record,
    family: &Family,
    context: &Context,
) -> Result<Body<'static>> {
    if let Some(layout) = record.layout() {
        return layouts::encode(record, layout, family, context);
    }
    match context.direction() {
        Direction::ToServer => encode_member(&record.parse_leaf::<C>()?, context),
        Direction::ToClient => encode_member(&record.parse_leaf::<S>()?, context),
    }
    .map_err(|error| record.locate(error))
}

fn encode_member(message: &impl BitMessage<Msb0>, context: &Context) -> Result<Body<'static>> {
    // A record with no layout stays good after its id has been given one.
    match message.view().fields().and_then(|fields| fields.opaque_id()) {
        Some(_) => Body::written(context, |writer| message.write(writer)),
        None => Body::of(message, context),
    }
}
