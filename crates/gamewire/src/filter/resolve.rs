//! What a path's names mean in a schema.

use gamewire_core::record::suggestion;

use super::FilterError;
use super::grammar::PathSyntax;
use super::path::{Own, Part, Path, Reading};
use crate::schema::{Kind, Schema, SchemaField};
use crate::{Edition, GAMES};

/// What one of a path's values can be.
#[derive(Clone, Copy, Debug)]
pub(super) enum Type {
    Field(Kind),
    Own(Own),
}

pub(super) const OWN_PATHS: [(&str, Own); 9] = [
    ("message", Own::Message),
    ("protocol", Own::Protocol),
    ("direction", Own::Direction),
    ("frame", Own::Frame),
    ("time", Own::Time),
    ("src", Own::Source),
    ("dst", Own::Destination),
    ("gamewire.error", Own::Error),
    ("gamewire.warning", Own::Warning),
];

type Steps<'a> = &'a [(&'a str, Option<usize>)];

pub(super) fn resolve(
    syntax: &PathSyntax<'_>,
    schema: &Schema,
) -> Result<(Path, Vec<Type>), FilterError> {
    let PathSyntax { word, steps } = syntax;
    let Found { readings, types, .. } = Found::of(steps, schema);
    if !readings.is_empty() {
        return Ok((Path(readings), types));
    }
    let mut others = Edition::ALL.iter().filter(|&&edition| edition != schema.edition());
    let hint = match others.find(|&&it| !Found::of(steps, &Schema::new(it)).readings.is_empty()) {
        Some(other) => format!(" in edition {}; it needs edition {other}", schema.edition()),
        None => hint(&dotted(steps), schema),
    };
    Err(word.error(format_args!("no message has `{}`{hint}", word.text)))
}

struct Found<'a> {
    schema: &'a Schema,
    readings: Vec<Reading>,
    types: Vec<Type>,
}

impl<'a> Found<'a> {
    fn of(steps: Steps<'_>, schema: &'a Schema) -> Self {
        let mut found = Self { schema, readings: Vec::new(), types: Vec::new() };
        let game = GAMES.iter().find(|game| steps.first() == Some(&(game.name, None)));
        match (game, steps) {
            (Some(game), [_]) => found.add_whole(Some(game.name), None),
            (Some(game), [_, rest @ ..]) => found.add_all(Some(game.name), rest),
            _ => found.add_all(None, steps),
        }
        found
    }

    fn add_all(&mut self, game: Option<&'static str>, steps: Steps<'_>) {
        let (path, has_index) = (dotted(steps), steps.iter().any(|step| step.1.is_some()));
        if let Some(&(_, own)) = OWN_PATHS.iter().find(|own| own.0 == path && !has_index) {
            return self.add_own(game, own);
        }
        let [(first, None), rest @ ..] = steps else { return self.add_field(game, None, steps) };
        if let ("any", [(name, None)]) = (*first, rest) {
            let reading =
                Reading { game, message: None, part: Part::AnyNumber((*name).to_owned()) };
            return self.add(reading, |field| field.name() == *name && field.kind.is_number());
        }
        let mut messages = self.schema.messages().iter();
        let message =
            messages.find(|it| it.1 == *first && game.is_none_or(|name| name == it.0.name));
        let message = message.map(|it| it.1);
        // A lone name is a message's after a protocol, and a field's without one, if it could be both.
        if !(rest.is_empty() && message.is_some() && game.is_some()) {
            self.add_field(game, None, steps);
        }
        match (message, rest) {
            (Some(_), []) if self.readings.is_empty() => self.add_whole(game, message),
            (Some(_), [_, ..]) => self.add_field(game, message, rest),
            _ => {}
        }
    }

    fn add_whole(&mut self, game: Option<&'static str>, message: Option<&'static str>) {
        self.readings.push(Reading { game, message, part: Part::Field(Vec::new()) });
        self.types.push(Type::Field(Kind::Group));
    }

    fn add_own(&mut self, game: Option<&'static str>, own: Own) {
        self.readings.push(Reading { game, message: None, part: Part::Own(own) });
        self.types.push(Type::Own(own));
    }

    fn add_field(
        &mut self,
        game: Option<&'static str>,
        message: Option<&'static str>,
        steps: Steps<'_>,
    ) {
        let (path, steps) = (dotted(steps), steps.iter().map(|&(name, at)| (name.to_owned(), at)));
        let reading = Reading { game, message, part: Part::Field(steps.collect()) };
        self.add(reading, |field| field.path == path);
    }

    /// Adds the reading, if it leads to any of these fields.
    fn add(&mut self, reading: Reading, is_meant: impl Fn(&SchemaField) -> bool) {
        let fields = self.schema.fields().iter().filter(|field| {
            is_meant(field)
                && reading.game.is_none_or(|name| name == field.game.name)
                && reading.message.is_none_or(|name| name == field.message)
        });
        let known = self.types.len();
        self.types.extend(fields.map(|field| Type::Field(field.kind)));
        if self.types.len() > known {
            self.readings.push(reading);
        }
    }
}

fn dotted(steps: Steps<'_>) -> String {
    steps.iter().map(|step| step.0).collect::<Vec<_>>().join(".")
}

/// The end of the message about a path that is none.
fn hint(given: &str, schema: &Schema) -> String {
    // The names of Wireshark's own fields, which people type from habit.
    let from_habit = match given {
        "frame.number" => "; here that is `frame`",
        "frame.time" | "frame.time_epoch" | "frame.time_relative" => "; here that is `time`",
        _ if ["ip.", "ipv6.", "udp.", "tcp."].iter().any(|it| given.starts_with(it)) => {
            "; addresses and ports are in `src` and `dst`"
        }
        _ => "",
    };
    if !from_habit.is_empty() {
        return from_habit.to_owned();
    }
    let fields = schema.fields().iter();
    let ending = format!(".{given}");
    if let Some(deeper) =
        fields.clone().filter(|it| it.path.ends_with(&ending)).min_by_key(|it| it.path.len())
    {
        return format!("; did you mean `{}`?", deeper.path);
    }
    let of_fields = fields.flat_map(|field @ SchemaField { game, message, path, .. }| {
        let any = field.kind.is_number().then(|| format!("{}.any.{}", game.name, field.name()));
        let qualified = [format!("{message}.{path}"), format!("{}.{message}.{path}", game.name)];
        qualified.into_iter().chain([path.clone()]).chain(any)
    });
    let of_messages = schema.messages().iter().flat_map(|(game, message)| {
        [game.name.to_owned(), (*message).to_owned(), format!("{}.{message}", game.name)]
    });
    let dots = |path: &str| path.matches('.').count();
    let known = of_fields.chain(of_messages).chain(OWN_PATHS.map(|own| own.0.to_owned()));
    let mut known: Vec<String> = known.filter(|path| dots(path) == dots(given)).collect();
    known.sort_unstable();
    known.dedup();
    let hint = suggestion(given, known.iter().map(String::as_str));
    if hint.is_empty() { "; `gamewire list WORD` searches the fields".to_owned() } else { hint }
}
