use std::io::Read;
use std::net::SocketAddr;

use gamewire_core::record::{Record, Value, suggestion};
use gamewire_core::{Direction, Edition, Error, Result};

use super::objects::Objects;
use crate::Codec;

const KEYS: [&str; 18] = [
    "frame",
    "time",
    "src",
    "dst",
    "protocol",
    "direction",
    "edition",
    "depth",
    "role",
    "message",
    "fields",
    "raw",
    "error",
    "warning",
    "data",
    "spans",
    "redacted",
    "anonymised",
];

/// The [nested](Record::nest) records in `text`, for `codec` to encode. Warnings are left out.
///
/// The objects may stand one a line, be pretty-printed, or be in an array.
///
/// # Errors
///
/// If the text is not JSON, or an object is no record of the codec's protocol and direction. The error
/// names the line.
pub fn read_records(text: &str, codec: &Codec) -> Result<Vec<Record>> {
    let (mut objects, mut records) =
        (Objects::new(text.trim_start_matches('\u{feff}').as_bytes(), usize::MAX), Vec::new());
    while let Some(record) = next_record(&mut objects, codec)? {
        records.push(record);
    }
    Record::nest(records)
}

/// The next record that is no warning.
pub(super) fn next_record(
    objects: &mut Objects<impl Read>,
    codec: &Codec,
) -> Result<Option<Record>> {
    while let Some((object, line)) = objects.next()? {
        if let Some(record) = read_record(object, codec).map_err(|error| error.on_line(line))? {
            return Ok(Some(record.on_line(line)));
        }
    }
    Ok(None)
}

fn read_record(mut object: Value, codec: &Codec) -> Result<Option<Record>> {
    if object.get("warning").is_some() {
        return Ok(None);
    }
    let edition = edition_of(&object)?.unwrap_or(codec.edition());
    check_keys(&object)?;
    if is_redacted(&object) {
        return Err(redacted());
    }
    for (key, wanted) in [("protocol", codec.game().name), ("direction", codec.direction().name())]
    {
        if object.get(key).is_some_and(|given| given.as_str() != Some(wanted)) {
            return Err(wrong(key, &format!("is not `{wanted}`, which is being encoded")));
        }
    }
    let depth = depth_of(&object)?;
    let record = if object.get("error").is_some() {
        Record::malformed(object.get("data").and_then(Value::as_bytes).ok_or_else(no_data)?)
    } else {
        take_message(&mut object)?
    };
    let server = object.get(if codec.direction() == Direction::ToServer { "dst" } else { "src" });
    let server = server.and_then(|end| end.as_str()?.parse::<SocketAddr>().ok());
    Ok(Some(
        record.at_depth(depth).with_edition(edition).with_server_port(server.map(|end| end.port())),
    ))
}

pub(super) fn take_message(object: &mut Value) -> Result<Record> {
    let fields = object.remove("fields").unwrap_or(Value::Map(Vec::new()));
    let raw = object.remove("raw").unwrap_or_default();
    let name = object.get("message").and_then(Value::as_str);
    Ok(Record::new(name.ok_or_else(|| wrong("message", "needs the message's name"))?, fields, raw))
}

pub(super) fn depth_of(object: &Value) -> Result<usize> {
    let depth = object.get("depth").map_or(Some(0), Value::as_integer);
    depth.ok_or_else(|| wrong("depth", "needs a whole number from 0"))
}

pub(super) fn edition_of(object: &Value) -> Result<Option<Edition>> {
    let Some(value) = object.get("edition") else { return Ok(None) };
    value.as_integer().and_then(Edition::from_number).map(Some).ok_or_else(|| {
        wrong(
            "edition",
            &format!("needs 1 to {}; a later one needs a newer gamewire", Edition::LATEST),
        )
    })
}

pub(super) fn check_keys(object: &Value) -> Result<()> {
    let Value::Map(entries) = object else { return Err(Error::invalid("a record is an object")) };
    if let Some((key, _)) = entries.iter().find(|(key, _)| !KEYS.contains(&key.as_str())) {
        return Err(Error::invalid(format_args!(
            "a record has no key {key:?}{}",
            suggestion(key, KEYS)
        )));
    }
    Ok(())
}

pub(super) fn is_redacted(object: &Value) -> bool {
    object.get("redacted") == Some(&Value::Bool(true)) || is_anonymised(object)
}

pub(super) fn is_anonymised(object: &Value) -> bool {
    object.get("anonymised") == Some(&Value::Bool(true))
}

pub(super) fn redacted() -> Error {
    Error::invalid("the record is redacted, so its bytes are not known")
}

pub(super) fn no_data() -> Error {
    wrong("data", "needs the bytes, in hex")
}

pub(super) fn wrong(key: &str, reason: &str) -> Error {
    Error::invalid(reason).in_field(key)
}
