//! The lines `message` and `length`, and how they get on with the game's own messages.

use std::collections::BTreeMap;

use gamewire_core::inspect::Shape;
use gamewire_core::layout::{
    Family, FieldLayout, FieldType, Form, Group, Layout, Marks, Overlay, OwnLength,
};
use gamewire_core::protocol::Entry;

use super::fields::Place;
use super::types::{Size, Types};
use super::words::{Line, Parsed, Word};
use crate::{Direction, Edition, Game};

/// The last edition whose names a layout may not take. One of a later edition must not turn a text that
/// works into a mistake.
const RESERVING_EDITION: Edition = Edition::V2;

pub(super) struct Messages {
    game: &'static Game,
    /// The game's own messages, by name.
    declared: BTreeMap<&'static str, Vec<Entry>>,
    opaque: BTreeMap<&'static str, u32>,
    overlay: Overlay,
}

impl Messages {
    pub(super) fn new(game: &'static Game) -> Self {
        let mut declared: BTreeMap<&str, Vec<Entry>> = BTreeMap::new();
        for entry in game.with_edition(RESERVING_EDITION).messages() {
            declared.entry(entry.name).or_default().push(entry);
        }
        let opaque = game.opaque_messages().into_iter().map(|(id, name)| (name, id)).collect();
        Self { game, declared, opaque, overlay: Overlay::new(game.grammar.stream) }
    }

    pub(super) fn add_length(&mut self, line: &Line<'_>) -> Parsed<()> {
        let [keyword, id_word, length] = line.head.exactly("length ID BYTES")?;
        if self.game.grammar.lengths.is_none() {
            return Err(keyword.error("this game's messages have their lengths on the wire"));
        }
        let (id, family) = (id_word.number::<u8>()?, &self.game.grammar.families[0]);
        check_id(family, id.into(), id_word)?;
        let length = match (length.text, line.body) {
            (_, Some(body)) => return Err(body.error("`length ID BYTES` has no `:`")),
            ("var", _) => OwnLength::Stated,
            _ => match length.number() {
                Ok(bytes @ 1..) => OwnLength::Fixed(bytes),
                _ => return Err(length.error("a length is `var`, or 1 to 65535 bytes with the id")),
            },
        };
        match self.overlay.lengths.insert(id, length) {
            Some(_) => Err(id_word.error("this id has a length already")),
            None => Ok(()),
        }
    }

    pub(super) fn add<'a>(&mut self, line: &Line<'a>, types: &Types<'a>) -> Parsed<Size> {
        let families = self.game.grammar.families;
        let second = line.head.words().nth(1).filter(|it| it.text.starts_with(char::is_alphabetic));
        let (family, [id_word, direction, name]) = match second {
            Some(word) if line.head.words().count() > 4 => {
                let unknown = || word.unknown("kind of message", families.iter().map(|it| it.name));
                let [_, _, rest @ ..] =
                    line.head.exactly::<5>("message KIND ID DIRECTION NAME:")?;
                (families.iter().find(|it| it.name == word.text).ok_or_else(unknown)?, rest)
            }
            _ => {
                let [keyword, rest @ ..] = line.head.exactly::<4>("message ID DIRECTION NAME:")?;
                (families.first().ok_or_else(|| keyword.error("this game takes none"))?, rest)
            }
        };
        let id = id_word.number()?;
        check_id(family, id, id_word)?;
        let length = self.length_of(id, id_word)?;
        let direction = match direction.text {
            "both" => None,
            way => Some(
                way.parse().map_err(|_| direction.unknown("direction", ["c2s", "s2c", "both"]))?,
            ),
        };
        let (body, size) = types.group(name.name()?, line, Place::Message(family))?;
        let mut layout = Layout { family, id, direction, length, body };
        self.check_new(&layout, id_word, name)?;
        self.keep_secrets(&mut layout);
        self.overlay.add(layout);
        Ok(size)
    }

    fn length_of(&self, id: u32, word: Word<'_>) -> Parsed<Option<OwnLength>> {
        let Some(table) = &self.game.grammar.lengths else { return Ok(None) };
        let id = (table.framing_id)(id);
        let own = self.overlay.lengths.get(&id).copied();
        if own.is_none() && !(table.knows)(id) {
            let lines = format_args!("`length {id:#04x} var` or `length {id:#04x} BYTES`");
            return Err(word.error(format_args!("this id has no known length: add a line {lines}")));
        }
        Ok(own)
    }

    /// Records go by their names, so one name cannot stand for two ids.
    fn check_new(&self, layout: &Layout, id: Word<'_>, name: Word<'_>) -> Parsed<()> {
        for direction in Direction::BOTH.into_iter().filter(|&it| layout.travels(it)) {
            if let Some(other) = self.overlay.of_id(layout.family, layout.id, direction) {
                return Err(id.error(format_args!("`{}` has this id already", other.body.name)));
            }
            if self.overlay.of_name(name.text, direction).is_some() {
                return Err(name.error("another message has this name already"));
            }
        }
        let mut namesakes = self
            .declared
            .get(name.text)
            .into_iter()
            .flatten()
            .filter(|entry| entry.direction.is_none_or(|direction| layout.travels(direction)));
        let is_free = namesakes.clone().next().is_none()
            && self.opaque.get(name.text).is_none_or(|&id| id == layout.id);
        if is_free || namesakes.any(|entry| replaces(layout, entry)) {
            return Ok(());
        }
        let (game, name_text) = (self.game.name, name.text);
        Err(name.error(format_args!(
            "another message has this name: see `gamewire list {game} {name_text}`"
        )))
    }

    /// If the message that a layout replaces has a secret, and the layout marks none, then any of its
    /// fields could hold that.
    fn keep_secrets(&self, layout: &mut Layout) {
        let mut all = self.declared.values().flatten();
        if !layout.body.fields.iter().any(|field| field.marks.is_secret)
            && all.any(|entry| replaces(layout, entry) && has_secret(entry.shape))
        {
            let shown = layout.body.fields.iter_mut().filter(|field| !field.marks.is_hidden);
            shown.for_each(|field| field.marks.is_secret = true);
        }
    }

    /// The game cannot read a packet whose length is not its own, so one that has no layout gets that
    /// of plain bytes.
    pub(super) fn finish(mut self) -> Overlay {
        let grammar = self.game.grammar;
        let (Some(table), [family, ..]) = (&grammar.lengths, grammar.families) else {
            return self.overlay;
        };
        for (id, length) in self.overlay.lengths.clone() {
            for direction in Direction::BOTH {
                if self.overlay.of_id(family, id.into(), direction).is_some() {
                    continue;
                }
                let (form, marks) = (Form::Typed(&FieldType::REST), Marks::default());
                let fields = vec![FieldLayout { name: "data".to_owned(), form, marks }];
                let name = (table.name)(id, direction).to_owned();
                let doc = "A packet of which only the length is known.".to_owned();
                let body = Group::new(name, doc, grammar.stream, fields, Vec::new());
                let (direction, length) = (Some(direction), Some(length));
                self.overlay.add(Layout { family, id: id.into(), direction, length, body });
            }
        }
        self.overlay
    }
}

fn check_id(family: &Family, id: u32, word: Word<'_>) -> Parsed<()> {
    let refusal = |reason: &str| word.error(format_args!("this id cannot be laid out: {reason}"));
    (family.refusal)(id).map(refusal).map_or(Ok(()), Err)
}

fn replaces(layout: &Layout, entry: &Entry) -> bool {
    entry.id == Some(layout.id)
        && entry.family.is_some_and(|union| layout.family.unions.contains(&union))
        && entry.direction.is_none_or(|direction| layout.travels(direction))
}

fn has_secret(shape: &Shape) -> bool {
    match shape {
        Shape::Optional(inner) | Shape::List(inner) => has_secret(inner),
        Shape::Struct(info) => {
            info.fields().iter().any(|it| it.is_secret() || has_secret(it.shape()))
        }
        Shape::Choice(union) => union.members().iter().any(|member| has_secret(member.shape())),
        _ => false,
    }
}
