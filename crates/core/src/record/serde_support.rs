//! serde for every message, written once against views and values.

use std::fmt;
use std::ops::ControlFlow;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::value::non_finite_name;
use super::{Value, input, raw_forms};
use crate::codec::Field;
use crate::inspect::{Inspect, Struct, View};
use crate::protocol::Item;

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Absent => serializer.serialize_none(),
            Self::Bool(value) => serializer.serialize_bool(value),
            Self::Unsigned(value) => serializer.serialize_u64(value),
            Self::Signed(value) | Self::Named(value, _) => serializer.serialize_i64(value),
            Self::Float(value) => match non_finite_name(value.into()) {
                None => serializer.serialize_f32(value),
                Some(name) => serializer.serialize_str(name),
            },
            Self::Double(value) => match non_finite_name(value) {
                None => serializer.serialize_f64(value),
                Some(name) => serializer.serialize_str(name),
            },
            Self::Vector(names, values) => {
                serializer.collect_map(names.iter().zip(values.map(Self::Float)))
            }
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.serialize_str(&hex::encode(bytes)),
            Self::Address(address) => serializer.collect_str(&address),
            Self::List(list) => serializer.collect_seq(list.items().map(Inspect::view)),
            Self::Struct(fields) | Self::Choice(_, fields) => {
                open_object(*self, fields, serializer)?.end()
            }
        }
    }
}

fn open_object<S: Serializer>(
    view: View<'_>,
    fields: &dyn Struct,
    serializer: S,
) -> Result<S::SerializeMap, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    if let View::Choice(kind, _) = view {
        map.serialize_entry("kind", kind)?;
    }
    let flow = fields.visit(&mut |info, view| {
        map.serialize_entry(info.name(), &view)
            .map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    flow.break_value().map_or(Ok(map), Err)
}

/// `Serialize` of a declared type. A struct's raw forms go in one more entry, `raw`.
pub fn serialize<S: Serializer>(value: &dyn Inspect, serializer: S) -> Result<S::Ok, S::Error> {
    let Some(fields) = value.view().fields() else { return value.view().serialize(serializer) };
    let (mut map, raw) = (open_object(value.view(), fields, serializer)?, raw_forms(value));
    if !raw.is_empty() {
        map.serialize_entry("raw", &Value::Map(raw))?;
    }
    map.end()
}

/// A message as a record has it: `message`, `fields`, and `raw` if it has raw forms.
impl Serialize for dyn Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, fields) = self.parts();
        let (mut map, raw) = (serializer.serialize_map(None)?, raw_forms(fields));
        map.serialize_entry("message", name)?;
        map.serialize_entry("fields", &View::Struct(fields))?;
        if !raw.is_empty() {
            map.serialize_entry("raw", &Value::Map(raw))?;
        }
        map.end()
    }
}

/// `Deserialize` of a declared type.
pub fn deserialize<'de, T: Field, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut fields = Value::deserialize(deserializer)?;
    let raw = fields.remove("raw").unwrap_or_default();
    input::parse(None, &fields, &raw, input::Reading::PLAIN).map_err(de::Error::custom)
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Integer(value) => match i64::try_from(*value) {
                Ok(value) => serializer.serialize_i64(value),
                Err(_) => serializer.serialize_i128(*value),
            },
            Self::Float(value) => serializer.serialize_f64(*value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Map(entries) => serializer.collect_map(entries.iter().map(|(key, v)| (key, v))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value of a record")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(Value::Integer(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(Value::Integer(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Float(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.collect::<Result<_, _>>().map(Value::Map)
    }
}
