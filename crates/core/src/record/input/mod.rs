//! A record's values on their way to becoming fields.

mod choice;
mod laid_out;
mod object;

use std::collections::HashMap;

use super::Value;
use crate::codec::Field;
use crate::inspect::{MASK, Names};
use crate::{Edition, Error, Result};

pub(super) type RawForms<'a> = HashMap<&'a str, &'a Value>;

/// One value of a record on its way to becoming a field, with the raw form that goes with it.
#[derive(Clone, Debug)]
pub struct Input<'a> {
    value: &'a Value,
    raw_forms: &'a RawForms<'a>,
    path: String,
    /// The member that a union is to become, where the record's name gives it.
    kind: Option<&'a str>,
    keys: Keys,
    reading: Reading,
}

/// How a whole record is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Reading {
    pub(super) edition: Edition,
    /// Whether a mask may stand for any value, and raw forms are missing.
    pub(super) is_redacted: bool,
}

impl Reading {
    pub(super) const PLAIN: Self = Self { edition: Edition::V1, is_redacted: false };
}

/// Which keys of an object have to be among a struct's fields.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Keys {
    All,
    AllButKind,
    /// None: it is a flattened group, and the struct around it checks the keys.
    None,
}

/// Builds a `T` from a record's fields and raw forms.
pub(super) fn parse<T: Field>(
    kind: Option<&str>,
    fields: &Value,
    raw: &Value,
    reading: Reading,
) -> Result<T> {
    with_input(kind, fields, raw, reading, T::from_input)
}

pub(super) fn with_input<T>(
    kind: Option<&str>,
    fields: &Value,
    raw: &Value,
    reading: Reading,
    build: impl FnOnce(&Input<'_>) -> Result<T>,
) -> Result<T> {
    let raw_forms = raw.entries().iter().map(|(path, form)| (path.as_str(), form)).collect();
    let (path, keys) = (String::new(), Keys::All);
    build(&Input { value: fields, raw_forms: &raw_forms, path, kind, keys, reading })
}

/// For the types of single values.
impl<'a> Input<'a> {
    /// The value.
    pub fn value(&self) -> &'a Value {
        self.value
    }

    /// What [`Inspect::raw`](crate::inspect::Inspect::raw) gave when the record was written. The
    /// value may have been edited since.
    pub fn raw(&self) -> Option<&'a Value> {
        self.raw_forms.get(self.path.as_str()).copied()
    }

    /// What `restore` makes of the raw form, if there is one and it still agrees with the value.
    pub fn restored<T: Field>(&self, restore: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        restore(self.raw()?).filter(|restored| self.value.spells(restored.view()))
    }

    /// The error for a value that is not `wanted`, such as "a number".
    pub fn mismatch(&self, wanted: &str) -> Error {
        Error::invalid(format_args!("needs {wanted}, not {}", self.value.kind()))
    }

    /// The value as text.
    ///
    /// # Errors
    ///
    /// If it is something else.
    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.mismatch("a string"))
    }

    /// The value as a number.
    ///
    /// # Errors
    ///
    /// If it is something else.
    pub fn number(&self) -> Result<f64> {
        self.value.as_float().ok_or_else(|| self.mismatch("a number"))
    }

    /// The bytes that the value spells in hex.
    ///
    /// # Errors
    ///
    /// If it is something else.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        let text = self.value.as_str().ok_or_else(|| self.mismatch("a string of hex digits"))?;
        hex::decode(text).map_err(|error| Error::invalid(format_args!("is not hex: {error}")))
    }

    /// The value as a list.
    ///
    /// # Errors
    ///
    /// If it is something else, or an element does not suit `T`.
    pub fn list<T: Field>(&self) -> Result<Vec<T>> {
        let mut list = Vec::new();
        self.for_each_item(&mut |item| {
            list.push(item.map_or_else(|| Ok(T::initial()), T::from_input)?);
            Ok(())
        })?;
        Ok(list)
    }

    /// Calls `take` with the number that the value names, or else with the value itself.
    pub(crate) fn unnamed<T>(&self, names: &Names, take: fn(&Input<'_>) -> Result<T>) -> Result<T> {
        let Some(text) = self.value.as_str() else { return take(self) };
        let unknown =
            || Error::invalid(format_args!("{text:?} names no value{}", names.suggestion(text)));
        let bits = names.parse(text).ok_or_else(unknown)?;
        let number =
            if names.integer() == "u64" { bits.cast_unsigned().into() } else { bits.into() };
        take(&Input { value: &Value::Integer(number), ..self.clone() })
    }

    /// The part of [`list`](Self::list) that is compiled once for all types. `take` gets `None`
    /// for a mask that it has refused.
    fn for_each_item(&self, take: &mut dyn FnMut(Option<&Self>) -> Result<()>) -> Result<()> {
        let Value::List(items) = self.value else { return Err(self.mismatch("a list")) };
        items.iter().enumerate().try_for_each(|(index, item)| {
            let item = self.child(item, format!("{}[{index}]", self.path));
            take(Some(&item))
                .or_else(|error| if item.is_masked() { take(None) } else { Err(error) })
                .map_err(|error| error.in_item(index))
        })
    }

    pub(crate) fn is_redacted(&self) -> bool {
        self.reading.is_redacted
    }

    fn is_masked(&self) -> bool {
        self.is_redacted() && self.value.as_str() == Some(MASK)
    }

    /// Whether it is the object of a message that may be misframed, of which even the id is masked.
    fn is_all_masked(&self) -> bool {
        let entries = self.value.entries();
        self.is_redacted()
            && !entries.is_empty()
            && entries.iter().all(|(_, value)| value.as_str() == Some(MASK))
    }

    fn child(&self, value: &'a Value, path: String) -> Self {
        Self { value, path, kind: None, keys: Keys::All, ..*self }
    }
}
