//! Finding messages by name, by id or by a word.

use gamewire::gamewire_core::inspect::Shape;
use gamewire::gamewire_core::protocol::Entry;
use gamewire::layouts::Layouts;
use gamewire::{Edition, Game};

use crate::selection::parse_id;

pub(super) struct Listed {
    pub(super) game: Game,
    pub(super) declared: Declared,
}

pub(super) enum Declared {
    Typed(Entry),
    /// Only its id and its name are known.
    Opaque(u32, &'static str),
}

pub(super) struct Found<'a> {
    pub(super) listed: &'a Listed,
    /// The fields that have the word in their name.
    pub(super) fields: Vec<&'static str>,
}

impl Listed {
    pub(super) fn all_of(&game: &Game, layouts: &Layouts) -> impl Iterator<Item = Self> + use<> {
        let (mut typed, mut declared) = (layouts.messages(&game), game.messages());
        let is_replaced = |entry: &Entry, own: &Entry| {
            own.name == entry.name && own.direction.is_none_or(|it| entry.direction == Some(it))
        };
        declared.retain(|entry| !typed.iter().any(|own| is_replaced(entry, own)));
        typed.append(&mut declared);
        // An id that an edition types in part keeps its opaque name for the rest.
        let mut opaque = game.with_edition(Edition::V1).opaque_messages();
        opaque.retain(|(_, name)| typed.iter().all(|entry| entry.name != *name));
        let opaque = opaque.into_iter().map(|(id, name)| Declared::Opaque(id, name));
        typed
            .into_iter()
            .map(Declared::Typed)
            .chain(opaque)
            .map(move |declared| Self { game, declared })
    }

    pub(super) fn name(&self) -> &'static str {
        match self.declared {
            Declared::Typed(Entry { name, .. }) | Declared::Opaque(_, name) => name,
        }
    }

    pub(super) fn id(&self) -> Option<u32> {
        match self.declared {
            Declared::Typed(entry) => entry.id,
            Declared::Opaque(id, _) => Some(id),
        }
    }

    pub(super) fn is_called(&self, name_or_id: &str) -> bool {
        parse_id(name_or_id).map_or(self.name() == name_or_id, |id| self.id() == Some(id))
    }
}

/// The messages that have the word in their name, their description or their fields. An id is no word.
pub(super) fn search<'a>(all: &'a [Listed], word: &str) -> Vec<Found<'a>> {
    let word = word.to_lowercase();
    let in_name = word.replace([' ', '-'], "_");
    let search_one = |listed: &'a Listed| {
        let (mut fields, mut doc) = (Vec::new(), "");
        if let Declared::Typed(entry) = listed.declared {
            add_fields_with(&in_name, entry.shape, &mut fields);
            doc = entry.shape.as_struct().map_or("", |info| info.doc());
        }
        let doc = doc.to_lowercase();
        let starts_word = |(at, _): (usize, &str)| !doc[..at].ends_with(char::is_alphabetic);
        let is_found =
            listed.name().contains(&in_name) || doc.match_indices(&word).any(starts_word);
        (is_found || !fields.is_empty()).then_some(Found { listed, fields })
    };
    all.iter().filter(|_| parse_id(&word).is_none()).filter_map(search_one).collect()
}

fn add_fields_with(word: &str, shape: &Shape, found: &mut Vec<&'static str>) {
    match shape {
        Shape::Optional(inner) | Shape::List(inner) => add_fields_with(word, inner, found),
        Shape::Choice(union) => {
            union.members().iter().for_each(|member| add_fields_with(word, member.shape(), found));
        }
        Shape::Struct(info) => {
            for field in info.fields().iter().filter(|field| !field.is_hidden()) {
                let has_word = !field.is_flattened() && field.name().contains(word);
                if has_word && !found.contains(&field.name()) {
                    found.push(field.name());
                }
                add_fields_with(word, field.shape(), found);
            }
        }
        _ => {}
    }
}
