//! What the name of a type stands for.

use std::collections::BTreeMap;
use std::sync::Arc;

use gamewire_core::layout::{Count, FieldType, Form, Grammar, Group, Union, Values};

use super::words::{Parsed, Word};
use crate::limits::{LAYOUT_DEPTH, LAYOUT_FIELDS, LAYOUT_LENGTH};

/// The types of one game, with those that the text has defined so far.
pub(super) struct Types<'a> {
    pub(super) grammar: &'static Grammar,
    pub(super) defined: BTreeMap<&'a str, (Defined, Size)>,
    pub(super) values: BTreeMap<&'a str, Arc<Values>>,
}

pub(super) enum Defined {
    Struct(Arc<Group>),
    Union(Arc<Union>),
}

/// How much a type holds once the structs in it are written out. A few lines that each use the one
/// before twice would otherwise stand for billions of fields.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub(super) fields: usize,
    pub(super) depth: usize,
}

impl Size {
    /// That of both together, unless `other`, which `word` stands for, brings it past a limit.
    pub(super) fn beside(self, other: Self, word: Word<'_>) -> Parsed<Self> {
        let both = Self { fields: self.fields + other.fields, depth: self.depth.max(other.depth) };
        match both {
            Self { fields, .. } if fields > LAYOUT_FIELDS => {
                Err(word.past_limit(LAYOUT_FIELDS, "fields in a message"))
            }
            Self { depth, .. } if depth > LAYOUT_DEPTH => {
                Err(word.past_limit(LAYOUT_DEPTH, "types inside each other"))
            }
            _ => Ok(both),
        }
    }
}

/// The letters of a name such as `u12` or `bytes16`, and its digits.
fn with_digits(name: &str) -> Option<(&str, &str)> {
    let letters = name.trim_end_matches(|it: char| it.is_ascii_digit());
    Some(name.split_at(letters.len())).filter(|(_, digits)| !digits.is_empty())
}

fn compiled(grammar: &'static Grammar) -> impl Iterator<Item = &'static FieldType> + Clone {
    FieldType::COMMON.iter().chain(grammar.types)
}

pub(super) fn is_built_in(name: &str, grammar: &'static Grammar) -> bool {
    let is_sized = |(letters, _): (&str, &str)| {
        matches!(letters, "u" | "i" | "bytes")
            || grammar.padded_texts.iter().any(|text| text.name == letters)
    };
    name == "bytes"
        || compiled(grammar).any(|it| it.name == name)
        || with_digits(name).is_some_and(is_sized)
}

impl Types<'_> {
    pub(super) fn new(grammar: &'static Grammar) -> Self {
        Self { grammar, defined: BTreeMap::new(), values: BTreeMap::new() }
    }

    /// The form of a type without any brackets: `u5/race`, `wstr`, `bytes16`, `identity`.
    pub(super) fn form(&self, word: Word<'_>) -> Parsed<(Form, Size)> {
        let (name, values) = word.split_at('/');
        let (form, size) = match self.defined.get(name.text) {
            Some((Defined::Struct(group), size)) => (Form::Struct(Arc::clone(group)), *size),
            Some((Defined::Union(union), size)) => (Form::Union(Arc::clone(union)), *size),
            None => (self.built_in(name)?, Size::default()),
        };
        let form = match (form, values) {
            (form, None) => form,
            (Form::Unsigned(bits, _), Some(values)) => {
                let known = || values.unknown("`enum` or `flags`", self.values.keys().copied());
                Form::Unsigned(
                    bits,
                    Some(Arc::clone(self.values.get(values.text).ok_or_else(known)?)),
                )
            }
            (_, Some(values)) => return Err(values.error("only a `uN` has named values")),
        };
        Ok((form, Size { fields: size.fields + 1, depth: size.depth + 1 }))
    }

    fn built_in(&self, name: Word<'_>) -> Parsed<Form> {
        if let Some(ty) = compiled(self.grammar).find(|ty| ty.name == name.text) {
            return Ok(Form::Typed(ty));
        }
        let (letters, digits) = with_digits(name.text).unwrap_or_default();
        let padded = self.grammar.padded_texts.iter().find(|text| text.name == letters);
        match (letters, padded) {
            ("u", _) => Ok(Form::Unsigned(self.width(name, digits)?, None)),
            ("i", _) => Ok(Form::Signed(self.width(name, digits)?)),
            ("bytes", _) => Ok(Form::Bytes(Count::Fixed(length(name.part(digits))?))),
            (_, Some(text)) => Ok(Form::Padded(text, length(name.part(digits))?)),
            _ => Err(self.no_such_type(name)),
        }
    }

    fn no_such_type(&self, name: Word<'_>) -> super::LayoutsError {
        if name.text == "bytes" {
            return name
                .error("`bytes` needs a length, as in `bytes16` or `bytes[u8]`; `rest` has none");
        }
        if self.values.contains_key(name.text) {
            return name.error(format_args!("named values need a width, as in `u8/{}`", name.text));
        }
        let padded: Vec<String> =
            self.grammar.padded_texts.iter().map(|text| format!("{}N", text.name)).collect();
        let known =
            ["uN", "iN", "bytesN"].into_iter().chain(compiled(self.grammar).map(|it| it.name));
        let known =
            known.chain(padded.iter().map(String::as_str)).chain(self.defined.keys().copied());
        name.unknown("type of this game, nor defined above", known)
    }

    /// The width of a count or a kind, which is written `uN`.
    pub(super) fn width_of_count(&self, word: Word<'_>) -> Parsed<u32> {
        match with_digits(word.text) {
            Some(("u", digits)) => self.width(word, digits),
            _ => Err(word.error("a width belongs here, such as `u8`")),
        }
    }

    fn width(&self, word: Word<'_>, digits: &str) -> Parsed<u32> {
        match digits.parse::<u32>() {
            Ok(bits @ 1..=64) if bits.is_multiple_of(8) || !self.grammar.stream.is_bytes() => {
                Ok(bits)
            }
            Ok(1..=64) => {
                Err(word.error("this game's fields have whole bytes: 8, 16, 24 bits and so on"))
            }
            _ => Err(word.error("an integer has 1 to 64 bits")),
        }
    }
}

/// A length that is always the same.
pub(super) fn length(word: Word<'_>) -> Parsed<usize> {
    match word.number()? {
        0 => Err(word.error("a length is 1 or more")),
        length if length > LAYOUT_LENGTH => Err(word.past_limit(LAYOUT_LENGTH, "for a length")),
        length => Ok(length),
    }
}
