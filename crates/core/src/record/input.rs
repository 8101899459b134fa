use std::collections::HashMap;

use super::raw::join;
use super::{Value, suggestion};
use crate::codec::Field;
use crate::inspect::{ChoiceInfo, Shape, StructInfo};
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
    edition: Edition,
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
    edition: Edition,
) -> Result<T> {
    let raw_forms = raw.entries().iter().map(|(path, form)| (path.as_str(), form)).collect();
    let (path, keys) = (String::new(), Keys::All);
    T::from_input(&Input { value: fields, raw_forms: &raw_forms, path, kind, keys, edition })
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
        let Value::List(items) = self.value else { return Err(self.mismatch("a list")) };
        let parse = |(index, item): (usize, &'a Value)| {
            let input = self.child(item, format!("{}[{index}]", self.path));
            T::from_input(&input).map_err(|error| error.in_item(index))
        };
        items.iter().enumerate().map(parse).collect()
    }

    fn child(&self, value: &'a Value, path: String) -> Self {
        Self { value, path, kind: None, keys: Keys::All, ..*self }
    }
}

/// For structs and unions.
impl Input<'_> {
    /// Checks that the value is an object with no keys but those of `info`, and none twice.
    ///
    /// # Errors
    ///
    /// If it is not. A misspelt key gets a suggestion.
    pub fn check_keys(&self, info: &StructInfo) -> Result<()> {
        let Value::Map(entries) = self.value else { return Err(self.mismatch("an object")) };
        if self.keys == Keys::None {
            return Ok(());
        }
        let known = info.keys();
        for (index, (key, _)) in entries.iter().enumerate() {
            if !known.contains(&key.as_str()) && (self.keys == Keys::All || key != "kind") {
                let hint = suggestion(key, known);
                return Err(Error::invalid(format_args!("has no field {key:?}{hint}")));
            }
            if entries[..index].iter().any(|earlier| earlier.0 == *key) {
                return Err(Error::invalid("is given twice").in_field(key));
            }
        }
        Ok(())
    }

    /// A field of the object. One that is optional may be left out.
    ///
    /// # Errors
    ///
    /// If it is missing, or does not suit `T`.
    pub fn field<T: Field>(&self, name: &str) -> Result<T> {
        if self.value.get(name).is_none() && !matches!(T::SHAPE, Shape::Optional(_)) {
            return Err(Error::invalid("is missing").in_field(name));
        }
        self.field_or_initial(name)
    }

    /// A field of the object, which is blank if it is left out.
    ///
    /// # Errors
    ///
    /// If it does not suit `T`.
    pub fn field_or_initial<T: Field>(&self, name: &str) -> Result<T> {
        let Some(value) = self.value.get(name) else { return Ok(T::initial()) };
        T::from_input(&self.child(value, join(&self.path, name)))
            .map_err(|error| error.in_field(name))
    }

    /// A hidden field, from the raw forms.
    ///
    /// # Errors
    ///
    /// If it is there but does not suit `T`.
    pub fn hidden<T: Field>(&self, name: &str) -> Result<T> {
        let path = join(&self.path, name);
        let Some(value) = self.raw_forms.get(path.as_str()) else { return Ok(T::initial()) };
        let no_raw_forms = RawForms::new();
        let input = Input { raw_forms: &no_raw_forms, ..self.child(value, path) };
        T::from_input(&input).map_err(|error| error.in_field(name))
    }

    /// A group whose fields stand among the object's. An optional one is there if any of them is.
    ///
    /// # Errors
    ///
    /// If one of them is missing or does not suit its type.
    pub fn group<T: Field>(&self) -> Result<T> {
        if let (Shape::Optional(_), Some(info)) = (T::SHAPE, T::SHAPE.as_struct())
            && info.keys().iter().all(|key| self.value.get(key).is_none())
        {
            return Ok(T::initial());
        }
        T::from_input(&Self { keys: Keys::None, ..self.clone() })
    }

    /// The member of a union that the object names. `member` builds the one at an index.
    ///
    /// The catch-all is tried as well, under whatever name its id has. So a message that was stored
    /// without a layout is still accepted after it has been given one. Where members of several
    /// editions have the name, that of the record's edition goes first.
    ///
    /// # Errors
    ///
    /// If no member has that name, or the fields do not suit it.
    pub fn choice<T: Field>(
        &self,
        info: &ChoiceInfo,
        member: impl Fn(usize, &Input<'_>) -> Result<T>,
    ) -> Result<T> {
        let (kind, keys) = match self.kind {
            Some(kind) => (kind.to_owned(), Keys::All),
            None => (self.field::<String>("kind")?, Keys::AllButKind),
        };
        let (fields, members) = (Self { keys, kind: None, ..self.clone() }, info.members());
        let opaque = || {
            let index = members.iter().position(|member| member.id().is_none())?;
            Some(member(index, &fields))
        };
        let mut named: Vec<usize> =
            (0..members.len()).filter(|&it| members[it].name() == kind).collect();
        named.sort_by_key(|&index| !members[index].is_in(self.edition));
        if let Some((&first, others)) = named.split_first() {
            // The fields of another message must not be written under this one's name.
            let is_same_message = |value: &T| {
                let id = value.view().fields().and_then(|fields| fields.opaque_id());
                id.is_none_or(|id| Some(id) == members[first].id().map(u64::from))
                    || value.view().name() == Some(&kind)
            };
            return member(first, &fields).or_else(|error| {
                (others.iter().find_map(|&index| member(index, &fields).ok()))
                    .or_else(|| opaque()?.ok().filter(is_same_message))
                    .ok_or_else(|| error.in_message(members[first].name()))
            });
        }
        let hint = suggestion(&kind, members.iter().map(|member| member.name()));
        let unknown = format!("{kind:?} is no {} name{hint}", info.name());
        match opaque() {
            Some(Ok(value)) if value.view().name() == Some(&kind) => Ok(value),
            Some(Ok(value)) => {
                let name = value.view().name().unwrap_or_default();
                Err(Error::invalid(format_args!("the id is that of `{name}`, not of {kind:?}")))
            }
            Some(Err(error)) if hint.is_empty() => {
                Err(Error::invalid(format_args!("{unknown}; as one with no layout, {error}")))
            }
            _ => Err(Error::invalid(unknown)),
        }
    }
}
