//! serde for every message, written once against views and values.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::value::non_finite_name;
use super::{Value, input, raw_forms};
use crate::codec::Field;
use crate::inspect::{Inspect, MASK, Struct, View};

/// Serializes as a record's `fields`.
#[derive(Debug)]
pub struct Fields<'a> {
    fields: &'a dyn Struct,
    pass: Pass,
}

#[derive(Debug, Default)]
struct Pass {
    redact: bool,
    met_raw: Cell<bool>,
}

impl<'a> Fields<'a> {
    /// With `redact`, secret fields and opaque bytes are masked.
    pub fn new(fields: &'a dyn Struct, redact: bool) -> Self {
        Self { fields, pass: Pass { redact, met_raw: Cell::new(fields.raw().is_some()) } }
    }

    /// Once serialized: whether [`raw_forms`] has anything to add. It saves a second walk through
    /// an ordinary message.
    pub fn lack_raw_forms(&self) -> bool {
        self.pass.met_raw.get()
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Viewed(View::Struct(self.fields), &self.pass).serialize(serializer)
    }
}

impl Pass {
    #[inline]
    fn view<'a>(&'a self, value: &'a dyn Inspect) -> Viewed<'a> {
        if value.raw().is_some() {
            self.met_raw.set(true);
        }
        Viewed(value.view(), self)
    }

    fn entries<M: SerializeMap>(&self, fields: &dyn Struct, map: &mut M) -> Result<(), M::Error> {
        for (info, field) in fields.declared() {
            match self.view(field) {
                Viewed(View::Struct(group), _) if info.is_flattened() => {
                    self.entries(group, map)?
                }
                Viewed(view, _) if !info.shows(view) => {
                    self.met_raw.set(self.met_raw.get() || !view.is_blank());
                }
                _ if self.redact && info.is_secret() => map.serialize_entry(info.name(), MASK)?,
                viewed => map.serialize_entry(info.name(), &viewed)?,
            }
        }
        Ok(())
    }
}

struct Viewed<'a>(View<'a>, &'a Pass);

impl Serialize for Viewed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(view, pass) = *self;
        match view {
            View::Absent => serializer.serialize_none(),
            View::Bool(value) => serializer.serialize_bool(value),
            View::Unsigned(value) => serializer.serialize_u64(value),
            View::Signed(value) | View::Named(value, _) => serializer.serialize_i64(value),
            View::Float(value) => match non_finite_name(value) {
                None => serializer.serialize_f32(value),
                Some(name) => serializer.serialize_str(name),
            },
            View::Vector(names, values) => serializer
                .collect_map(names.iter().zip(values.map(|part| Viewed(View::Float(part), pass)))),
            View::Text(text) => serializer.serialize_str(text),
            View::Bytes([_, ..]) if pass.redact => serializer.serialize_str(MASK),
            View::Bytes(bytes) => serializer.serialize_str(&hex::encode(bytes)),
            View::Address(address) => serializer.collect_str(&address),
            View::List(list) => serializer.collect_seq(list.items().map(|item| pass.view(item))),
            View::Struct(fields) | View::Choice(_, fields) => {
                open_object(view, fields, pass, serializer)?.end()
            }
        }
    }
}

fn open_object<S: Serializer>(
    view: View<'_>,
    fields: &dyn Struct,
    pass: &Pass,
    serializer: S,
) -> Result<S::SerializeMap, S::Error> {
    let mut map = serializer.serialize_map(None)?;
    if let View::Choice(kind, _) = view {
        map.serialize_entry("kind", kind)?;
    }
    pass.entries(fields, &mut map)?;
    Ok(map)
}

/// `Serialize` of a declared type. A struct's raw forms go in one more entry, `raw`.
pub fn serialize<S: Serializer>(value: &dyn Inspect, serializer: S) -> Result<S::Ok, S::Error> {
    let pass = Pass::default();
    let viewed = pass.view(value);
    let Some(fields) = viewed.0.fields() else { return viewed.serialize(serializer) };
    let mut map = open_object(viewed.0, fields, &pass, serializer)?;
    if pass.met_raw.get() {
        map.serialize_entry("raw", &Value::Map(raw_forms(value)))?;
    }
    map.end()
}

/// `Deserialize` of a declared type.
pub fn deserialize<'de, T: Field, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut fields = Value::deserialize(deserializer)?;
    let raw = fields.remove("raw").unwrap_or_default();
    input::parse(None, &fields, &raw).map_err(de::Error::custom)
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
