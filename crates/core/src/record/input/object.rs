//! From an object to a struct.
//!
//! Fields are set through `dyn`, so that this is compiled once, and not for each struct and type.

use super::{Input, Keys, RawForms};
use crate::codec::Field;
use crate::inspect::{Shape, StructInfo};
use crate::record::raw::join;
use crate::record::{Value, suggestion};
use crate::{Error, Result};

/// A field that is to be set from a record.
pub trait Slot {
    /// Sets it to what `input` spells, or else to the type's blank value.
    fn set(&mut self, input: Option<&Input<'_>>) -> Result<()>;
}

impl<T: Field> Slot for T {
    fn set(&mut self, input: Option<&Input<'_>>) -> Result<()> {
        *self = match input {
            Some(input) => T::from_input(input)?,
            None => T::initial(),
        };
        Ok(())
    }
}

/// For structs.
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
                return Err(Error::undeclared(format_args!("has no field {key:?}{hint}")));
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
        filled(|slot| self.set_required(name, &T::SHAPE, slot))
    }

    /// A field of the object, which is blank if it is left out.
    ///
    /// # Errors
    ///
    /// If it does not suit `T`.
    pub fn field_or_initial<T: Field>(&self, name: &str) -> Result<T> {
        filled(|slot| self.set_shown(name, slot))
    }

    /// A hidden field, from the raw forms.
    ///
    /// # Errors
    ///
    /// If it is there but does not suit `T`.
    pub fn hidden<T: Field>(&self, name: &str) -> Result<T> {
        filled(|slot| self.set_hidden(name, slot))
    }

    /// A group whose fields stand among the object's. An optional one is there if any of them is.
    ///
    /// # Errors
    ///
    /// If one of them is missing or does not suit its type.
    pub fn group<T: Field>(&self) -> Result<T> {
        filled(|slot| self.set_group(&T::SHAPE, slot))
    }

    /// Sets all the fields of a declared struct, which `slots` has in the order of `info`.
    #[doc(hidden)]
    pub fn set_fields(&self, info: &StructInfo, slots: &mut [&mut dyn Slot]) -> Result<()> {
        self.check_keys(info)?;
        info.fields().iter().zip(slots).try_for_each(|(field, slot)| match field {
            _ if field.is_hidden() => self.set_hidden(field.name(), *slot),
            _ if field.is_flattened() => self.set_group(field.shape(), *slot),
            _ if field.omits_blank() => self.set_shown(field.name(), *slot),
            _ => self.set_required(field.name(), field.shape(), *slot),
        })
    }

    fn set_required(&self, name: &str, shape: &Shape, slot: &mut dyn Slot) -> Result<()> {
        if self.value.get(name).is_none() && !matches!(shape, Shape::Optional(_)) {
            return Err(Error::invalid("is missing").in_field(name));
        }
        self.set_shown(name, slot)
    }

    fn set_shown(&self, name: &str, slot: &mut dyn Slot) -> Result<()> {
        let input = self.value.get(name).map(|value| self.child(value, join(&self.path, name)));
        match (slot.set(input.as_ref()), input) {
            (Err(_), Some(input)) if input.is_masked() => input.set_placeholder(slot),
            (outcome, _) => outcome.map_err(|error| error.in_field(name)),
        }
    }

    /// Bytes are masked only if there are any, and a wrapper's role may depend on that.
    fn set_placeholder(&self, slot: &mut dyn Slot) -> Result<()> {
        slot.set(Some(&Input { value: &Value::hex([0]), ..self.clone() }))
            .or_else(|_| slot.set(None))
    }

    fn set_hidden(&self, name: &str, slot: &mut dyn Slot) -> Result<()> {
        let (path, no_raw_forms) = (join(&self.path, name), RawForms::new());
        let value = self.raw_forms.get(path.as_str());
        let input =
            value.map(|value| Input { raw_forms: &no_raw_forms, ..self.child(value, path) });
        slot.set(input.as_ref()).map_err(|error| error.in_field(name))
    }

    fn set_group(&self, shape: &Shape, slot: &mut dyn Slot) -> Result<()> {
        if let (Shape::Optional(_), Some(info)) = (shape, shape.as_struct())
            && info.keys().iter().all(|key| self.value.get(key).is_none())
        {
            return slot.set(None);
        }
        slot.set(Some(&Self { keys: Keys::None, ..self.clone() }))
    }
}

fn filled<T: Field>(set: impl FnOnce(&mut dyn Slot) -> Result<()>) -> Result<T> {
    let mut value = T::initial();
    set(&mut value)?;
    Ok(value)
}
