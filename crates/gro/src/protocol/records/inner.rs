//! From the records of edition 2 to the fields of bytes that hold them.

use gamewire_core::codec::Choice;
use gamewire_core::record::Record;
use gamewire_core::{Bytes, Result};

use crate::dataset::join;
use crate::field::Handle;
use crate::messages::held::{CONTEXT, Held, Inner};
use crate::{BmMessage, BroadcastBody, Dataset, Rmc};

/// The bytes of the one record inside `holder`, in place of those that it has `held`.
pub(super) fn bytes_in<U: Inner>(holder: &Record, held: Option<Held<'_, U>>) -> Result<Bytes> {
    let record = holder.only_child()?;
    let inner: U = record.parse_leaf()?;
    check_selected(record, &inner, held.map(|held| held.id))?;
    inner.to_bytes().map_err(|error| record.locate(error))
}

/// Refuses a record whose bytes would be read as another message, or as none.
fn check_selected(record: &Record, inner: &impl Choice, selected: Option<u32>) -> Result<()> {
    if inner.member_id() == selected {
        return Ok(());
    }
    let name = record.name();
    Err(record.error(format_args!("the fields of the record around it do not select `{name}`")))
}

/// The data of a duplica of `object` that has the datasets inside `holder`.
pub(super) fn datasets_in(holder: &Record, object: Handle) -> Result<Bytes> {
    let mut datasets: Vec<Dataset> = Vec::new();
    let mut data = Bytes::default();
    // They are added one by one, so that a fault is reported on its own line.
    for record in holder.children() {
        datasets.push(record.parse_leaf()?);
        data = join(object, &datasets).map_err(|error| record.locate(error))?;
    }
    Ok(data)
}

/// The broadcast message with the body of this record.
pub(super) fn with_body(message: BmMessage, record: &Record) -> Result<BmMessage> {
    let mut body: BroadcastBody = record.parse()?;
    check_selected(record, &body, Some(message.id.0.into()))?;
    match &mut body {
        BroadcastBody::NetObjectCreate(create) if !record.children().is_empty() => {
            create.data = bytes_in(record, create.held_entity())?;
        }
        _ => record.check_leaf()?,
    }
    message.with_body(body).map_err(|error| record.locate(error))
}

pub(super) fn encode_rmc(record: &Record) -> Result<Vec<u8>> {
    record.bytes_or(|out| {
        let (mut message, wraps) = (record.parse::<Rmc>()?, !record.children().is_empty());
        match &mut message {
            Rmc::RmcRequest(request) if wraps => {
                request.arguments = bytes_in(record, request.held_arguments())?;
            }
            Rmc::RmcResponse(response) if wraps => {
                response.data = bytes_in(record, response.held_data())?;
            }
            _ => record.check_leaf()?,
        }
        message.drop_stale_form();
        record.write_parsed(&message, CONTEXT, out)
    })
}
