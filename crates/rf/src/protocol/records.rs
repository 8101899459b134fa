//! Each layer from bytes to records, and back.

use gamewire_core::protocol::Layer;
use gamewire_core::record::Record;
use gamewire_core::{Context, Observer, Result};

use super::layouts;
use crate::batch::{Joints, Piece};
use crate::layers::channel;
use crate::tracker::TrackerUnknown;
use crate::{Packet, Reliable, Rf, Signature, Tracker};

pub(crate) const LAYERS: &[Layer<Rf>] = &[
    Layer::new(
        "datagram",
        "a UDP payload, from its channel byte",
        |rf, bytes, output| rf.connection().read(bytes, output),
        |rf, direction, records, out| encode_datagram(records, rf.context(direction), out),
    ),
    Layer::new(
        "packets",
        "game packets back to back, each from its type",
        |rf, bytes, output| rf.connection().read_batch(bytes, 0, output),
        |rf, direction, records, out| {
            encode_batch(records, Joints::default(), rf.context(direction), out)
        },
    ),
];

fn encode_datagram(records: &[Record], context: Context, out: &mut Vec<u8>) -> Result<()> {
    let Some((first, others)) = records.split_first() else {
        out.push(channel::UNRELIABLE);
        return Ok(());
    };
    match first.data() {
        Some(data @ [channel::UNRELIABLE, packet @ ..]) => {
            out.extend_from_slice(data);
            encode_batch(others, Joints::after_malformed(packet), context, out)
        }
        Some(data) => Record::only(records).map(|_| out.extend_from_slice(data)),
        None if first.is::<Reliable>() => encode_reliable(Record::only(records)?, context, out),
        None if first.is::<Tracker>() || first.is::<TrackerUnknown>() => {
            Record::only(records)?.write::<Tracker>(context, out)
        }
        None => {
            out.push(channel::UNRELIABLE);
            encode_batch(records, Joints::default(), context, out)
        }
    }
}

fn encode_reliable(record: &Record, context: Context, out: &mut Vec<u8>) -> Result<()> {
    let packets = |out: &mut _| encode_batch(record.children(), Joints::default(), context, out);
    record.parse::<Reliable>()?.write_around(out, packets).map_err(|error| record.locate(error))
}

fn encode_batch(
    records: &[Record],
    mut joints: Joints,
    context: Context,
    out: &mut Vec<u8>,
) -> Result<()> {
    for record in records {
        let start = out.len();
        let joined = if let Some(data) = record.data() {
            out.extend_from_slice(data);
            joints = Joints::after_malformed(data);
            continue;
        } else if let Some(layout) = record.layout() {
            let written = layouts::write(record, layout, &context, out);
            let name = layout.entry().name;
            written.and_then(|()| {
                joints.join(Piece::Packet(&out[start..])).map_err(|error| error.in_message(name))
            })
        } else if record.is::<Signature>() {
            let signature: Signature = record.parse_leaf()?;
            record.write_parsed(&signature, context, out)?;
            joints.check(&signature, Piece::Signature(&out[start..]))
        } else {
            let packet: Packet = record.parse_leaf()?;
            record.write_parsed(&packet, context, out)?;
            joints.check(&packet, Piece::Packet(&out[start..]))
        };
        joined.map_err(|error| record.locate(error))?;
    }
    Ok(())
}
