//! The message of a redacted record.
//!
//! It is parsed as any other, with placeholders where a mask does not fit a field's type. Those must
//! never be seen, so the record's own values are then laid over it.

use std::any::Any;

use gamewire_core::__private::{Assembled, Part};
use gamewire_core::inspect::{FieldInfo, MASK, Struct, View};
use gamewire_core::protocol::{Entry, Item};
use gamewire_core::record::Value;

use crate::copy;

/// The message that shows just what `fields` say. `parsed` was made from them.
pub(super) fn as_recorded(
    parsed: Box<dyn Item>,
    name: &'static str,
    fields: &Value,
) -> Box<dyn Item> {
    let mut overlay = Overlay::default();
    let shown =
        copy::fields(name, parsed.parts().1, |info, view| overlay.field(info, view, fields));
    match overlay {
        Overlay { lacks_value: true, .. } => Box::new(shown),
        Overlay { lacks_bytes: true, .. } => Box::new(WithoutBytes { shown, typed: parsed }),
        Overlay { is_repacked: true, .. } => Box::new(Repacked { shown, typed: parsed }),
        _ => parsed,
    }
}

#[derive(Default)]
struct Overlay {
    /// Whether a placeholder stands for opaque bytes, and whether one stands for anything else.
    lacks_bytes: bool,
    lacks_value: bool,
    /// Whether a packed number has moved to a step nearby, for lack of its raw form.
    is_repacked: bool,
}

impl Overlay {
    fn field(&mut self, info: &FieldInfo, parsed: View<'_>, object: &Value) -> Part {
        let recorded = if info.is_flattened() { Some(object) } else { object.get(info.name()) };
        self.value(parsed, recorded.unwrap_or(&Value::Null))
    }

    fn value(&mut self, parsed: View<'_>, recorded: &Value) -> Part {
        match (parsed, recorded) {
            (View::Text(MASK), _) => copy::mask(),
            (_, Value::Text(text)) if text == MASK => {
                match parsed {
                    View::Bytes(_) => self.lacks_bytes = true,
                    _ => self.lacks_value = true,
                }
                copy::mask()
            }
            (View::List(list), Value::List(items)) => {
                let pairs = list.items().zip(items);
                copy::list(pairs.map(|(item, recorded)| self.value(item.view(), recorded)))
            }
            (View::Struct(_) | View::Choice(..), _) => {
                copy::group(parsed, |info, view| self.field(info, view, recorded))
            }
            (View::Float(value), _) => copy::single(View::Float(self.float(value, Some(recorded)))),
            (View::Vector(names, mut values), _) => {
                for (name, value) in names.iter().zip(&mut values) {
                    *value = self.float(*value, recorded.get(name));
                }
                copy::single(View::Vector(names, values))
            }
            _ => copy::single(parsed),
        }
    }

    fn float(&mut self, parsed: f32, recorded: Option<&Value>) -> f32 {
        let recorded = recorded.and_then(Value::as_float).map_or(parsed, |value| value as f32);
        self.is_repacked |= recorded.to_bits() != parsed.to_bits();
        recorded
    }
}

/// The message in its own type, even if opaque bytes in it are masked. Those hold placeholders.
pub(crate) fn typed_but_for_bytes(item: &dyn Item) -> &dyn Item {
    item.downcast_ref::<WithoutBytes>().map_or(item, |masked| &*masked.typed)
}

/// A message whose opaque bytes are masked, and nothing else.
#[derive(Debug)]
struct WithoutBytes {
    shown: Assembled,
    typed: Box<dyn Item>,
}

impl Item for WithoutBytes {
    fn parts(&self) -> (&'static str, &dyn Struct) {
        self.shown.parts()
    }

    fn catalog() -> Vec<Entry> {
        Vec::new()
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }

    fn boxed(&self) -> Option<Box<dyn Item>> {
        Some(Box::new(Self { shown: self.shown.clone(), typed: self.typed.boxed()? }))
    }
}

/// A message with nothing masked, which is printed with the numbers of its record.
#[derive(Debug)]
struct Repacked {
    shown: Assembled,
    typed: Box<dyn Item>,
}

impl Item for Repacked {
    fn parts(&self) -> (&'static str, &dyn Struct) {
        self.shown.parts()
    }

    fn catalog() -> Vec<Entry> {
        Vec::new()
    }

    fn as_any(&self) -> Option<&dyn Any> {
        self.typed.as_any()
    }

    fn typed_fields(&self) -> &dyn Struct {
        self.typed.typed_fields()
    }

    fn boxed(&self) -> Option<Box<dyn Item>> {
        Some(Box::new(Self { shown: self.shown.clone(), typed: self.typed.boxed()? }))
    }
}
