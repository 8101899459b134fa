//! A record with all that its keys tell: its place, its protocol and its direction too.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gamewire_core::protocol::Item;
use gamewire_core::record::{Record, Value};
use gamewire_core::{Content, Direction, Edition, Error, Result, Role};

use super::masked::as_recorded;
use super::read::{
    check_keys, depth_of, edition_of, is_anonymised, is_redacted, no_data, redacted, take_message,
    wrong,
};
use super::write::{ROLES, states_role};
use crate::layouts::{Layouts, with_hint};
use crate::{Finding, Game, Origin, Source, decimal};

/// How many names of malformed or masked messages are kept, and how long one may be. The protocols have fewer.
const KEPT_NAMES: usize = 4096;
const NAME_BYTES: usize = 64;

/// The deepest record that is taken. Text output indents by the depth.
const DEEPEST: usize = 64;

pub(crate) struct Stored {
    pub(crate) origin: Option<Origin>,
    /// Only a warning may lack it.
    pub(super) route: Option<(&'static Game, Direction)>,
    pub(super) depth: usize,
    pub(super) line: usize,
    edition: Option<Edition>,
    is_redacted: bool,
    is_anonymised: bool,
    /// The role, if the record states it.
    role: Option<Role>,
    data: Option<Vec<u8>>,
    body: Body,
}

enum Body {
    Message(Record),
    Error(Error),
    Warning(String),
}

impl Stored {
    /// `time` is the text of that key, which has more digits than its value.
    pub(super) fn new(mut object: Value, time: Option<&str>, line: usize) -> Result<Self> {
        check_keys(&object)?;
        let edition = edition_of(&object)?;
        let (is_redacted, is_anonymised) = (is_redacted(&object), is_anonymised(&object));
        let body = match (object.get("warning"), object.get("error")) {
            (Some(warning), _) => Body::Warning(reason_of(warning, "warning")?.to_owned()),
            (None, Some(error)) => Body::Error(error_of(error)?),
            (None, None) => {
                let record = take_message(&mut object)?.on_line(line);
                let record = record.with_edition(edition.unwrap_or(Edition::V1));
                Body::Message(if is_redacted { record.redacted() } else { record })
            }
        };
        let depth = depth_of(&object)?;
        if depth > DEEPEST {
            return Err(Error::limit("the depth", DEEPEST));
        }
        let is_general = matches!(body, Body::Warning(_)) && object.get("protocol").is_none();
        Ok(Self {
            origin: origin_of(&object, time)?,
            route: (!is_general).then(|| route_of(&object)).transpose()?,
            depth,
            line,
            edition,
            is_redacted,
            is_anonymised,
            role: (is_redacted && states_role(edition.unwrap_or(Edition::V1), is_anonymised))
                .then(|| role_of(&object))
                .transpose()?,
            data: object.get("data").map(|data| data.as_bytes().ok_or_else(no_data)).transpose()?,
            body,
        })
    }

    /// Ties its message to the layout of that name.
    pub(crate) fn bind(&mut self, layouts: &Layouts) {
        if let (Body::Message(record), Some((game, direction))) = (&mut self.body, self.route) {
            layouts.bind(game, direction, record);
        }
    }

    pub(super) fn is_warning(&self) -> bool {
        matches!(self.body, Body::Warning(_))
    }

    /// The record to encode. One that states no edition is of this one.
    pub(super) fn into_record(self, edition: Edition) -> Result<Record> {
        let port = self
            .origin
            .zip(self.route)
            .and_then(|(origin, route)| origin.client_and_server(route.1));
        let record = match self.body {
            _ if self.is_redacted => Err(redacted()),
            Body::Message(record) => Ok(record),
            Body::Error(_) | Body::Warning(_) => {
                self.data.map(Record::malformed).ok_or_else(no_data)
            }
        };
        let record = record
            .map_err(|error| error.on_line(self.line))?
            .on_line(self.line)
            .at_depth(self.depth);
        Ok(record
            .with_edition(self.edition.unwrap_or(edition))
            .with_server_port(port.map(|(_, server)| server.port())))
    }

    /// Lends out the finding that it was written from.
    pub(crate) fn with_finding(&self, take: impl FnOnce(&Finding<'_>)) -> Result<()> {
        let item;
        let content = match (&self.body, self.route) {
            (Body::Message(record), Some((game, direction))) => {
                let (parsed, role) = game.item_of(record, direction).map_err(with_hint)?;
                item = if self.is_redacted { with_masks(parsed, record) } else { parsed };
                Content::Message(&*item, self.role.unwrap_or(role))
            }
            (Body::Message(record), None) => return Err(record.error("a message needs a protocol")),
            (Body::Error(error), _) => Content::Error(error),
            (Body::Warning(reason), _) => Content::Warning(reason),
        };
        take(&Finding {
            origin: self.origin,
            game: self.route.map(|(game, _)| game),
            direction: self.route.map(|(_, direction)| direction),
            depth: self.depth,
            content,
            data: self.data.as_deref().unwrap_or_default(),
            tree: None,
            edition: self.edition.unwrap_or(Edition::V1),
            may_be_misframed: false,
            body: None,
            source: if self.is_redacted { Source::RedactedRecord } else { Source::Record },
            is_anonymised: self.is_anonymised,
        });
        Ok(())
    }
}

fn with_masks(parsed: Box<dyn Item>, record: &Record) -> Box<dyn Item> {
    // A message with no layout is named by its id, which may be a placeholder.
    let name = Some(parsed.name()).filter(|&name| name == record.name());
    let name = name.or_else(|| keep_name(record.name())).unwrap_or("unknown");
    as_recorded(parsed, name, record.fields().unwrap_or(&Value::Null))
}

fn role_of(object: &Value) -> Result<Role> {
    let Some(given) = object.get("role") else { return Ok(Role::Payload) };
    let known = ROLES.iter().find(|(_, name)| given.as_str() == Some(name));
    known.map(|(role, _)| *role).ok_or_else(|| wrong("role", "needs wrapper or resend"))
}

fn route_of(object: &Value) -> Result<(&'static Game, Direction)> {
    let text = |key: &str| {
        let missing = || {
            wrong(
                key,
                "is missing; for records without it, `encode` takes --protocol and --direction",
            )
        };
        object.get(key).and_then(Value::as_str).ok_or_else(missing)
    };
    let game =
        Game::find(text("protocol")?).map_err(|error| wrong("protocol", &error.to_string()))?;
    Ok((game, text("direction")?.parse().map_err(|_| wrong("direction", "needs c2s or s2c"))?))
}

fn origin_of(object: &Value, time: Option<&str>) -> Result<Option<Origin>> {
    let end = |key: &str| {
        let parse = |end: &Value| end.as_str()?.parse().ok();
        object
            .get(key)
            .map(|end| parse(end).ok_or_else(|| wrong(key, "needs an address and a port")))
            .transpose()
    };
    let endpoints = end("src")?.zip(end("dst")?);
    let time = time
        .map(|time| {
            decimal::seconds(time).ok_or_else(|| wrong("time", "needs a number of seconds"))
        })
        .transpose()?;
    let frame = object
        .get("frame")
        .map(|frame| {
            frame.as_integer().ok_or_else(|| wrong("frame", "needs a whole number from 0"))
        })
        .transpose()?;
    Ok((frame.is_some() || time.is_some() || endpoints.is_some()).then(|| Origin {
        frame: frame.unwrap_or(0),
        time: time.unwrap_or_default(),
        elapsed: Duration::ZERO,
        endpoints,
        is_timed: time.is_some(),
    }))
}

fn reason_of<'a>(object: &'a Value, key: &str) -> Result<&'a str> {
    object.get("reason").and_then(Value::as_str).ok_or_else(|| wrong(key, "needs a `reason`"))
}

fn error_of(object: &Value) -> Result<Error> {
    let text = |key: &str| object.get(key).and_then(Value::as_str);
    let error =
        Error::invalid(reason_of(object, "error")?).in_field(text("path").unwrap_or_default());
    let error = object.get("bit").and_then(Value::as_integer).into_iter().fold(error, Error::at);
    Ok(text("message").and_then(keep_name).into_iter().fold(error, Error::in_message))
}

/// A message's name is a `&'static str`, so each is leaked once.
fn keep_name(name: &str) -> Option<&'static str> {
    static KEPT: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    // Names are printed and put into JSON as they are.
    let is_plain =
        name.len() <= NAME_BYTES && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
    if is_plain && kept.len() < KEPT_NAMES && !kept.contains(name) {
        kept.insert(name.to_owned().leak());
    }
    kept.get(name).copied()
}
