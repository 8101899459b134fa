use crate::inspect::View;

/// A value of a record, as JSON spells it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing.
    #[default]
    Null,
    /// A flag.
    Bool(bool),
    /// A whole number.
    Integer(i128),
    /// A number with a fraction or an exponent.
    Float(f64),
    /// Text, hex, an address, or the name of a float that is not finite.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// Named values, in their order.
    Map(Vec<(String, Value)>),
}

impl Value {
    /// Bytes, as hex.
    pub fn hex(bytes: impl AsRef<[u8]>) -> Self {
        Self::Text(hex::encode(bytes))
    }

    /// The entry of a map.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// The entries of a map. Any other value has none.
    pub fn entries(&self) -> &[(String, Self)] {
        match self {
            Self::Map(entries) => entries,
            _ => &[],
        }
    }

    /// Takes an entry out of a map.
    pub fn remove(&mut self, key: &str) -> Option<Self> {
        let Self::Map(entries) = self else { return None };
        let index = entries.iter().position(|entry| entry.0 == key)?;
        Some(entries.remove(index).1)
    }

    /// The text.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The bytes that hex spells.
    pub fn as_bytes(&self) -> Option<Vec<u8>> {
        hex::decode(self.as_str()?).ok()
    }

    /// A whole number, however it is written, if it fits `T`.
    pub fn as_integer<T: TryFrom<i128>>(&self) -> Option<T> {
        match *self {
            Self::Integer(value) => value.try_into().ok(),
            Self::Float(value) if value.fract() == 0.0 => (value as i128).try_into().ok(),
            _ => None,
        }
    }

    /// Any number, those that are not finite included.
    pub fn as_float(&self) -> Option<f64> {
        match self {
            Self::Integer(value) => Some(*value as f64),
            Self::Float(value) => Some(*value),
            Self::Text(name) if name == "NaN" => Some(f64::NAN),
            Self::Text(name) if name == "Infinity" => Some(f64::INFINITY),
            Self::Text(name) if name == "-Infinity" => Some(f64::NEG_INFINITY),
            _ => None,
        }
    }

    /// Whether this is what a record shows for `view`.
    pub fn spells(&self, view: View<'_>) -> bool {
        let is_float = |value: &Self, wanted: f32| {
            let given = value.as_float().map(|given| given as f32);
            given.is_some_and(|given| given == wanted || given.is_nan() && wanted.is_nan())
        };
        match view {
            View::Float(wanted) => is_float(self, wanted),
            View::Double(wanted) => self
                .as_float()
                .is_some_and(|given| given == wanted || given.is_nan() && wanted.is_nan()),
            View::Vector(names, values) => (names.iter().zip(values))
                .all(|(name, wanted)| self.get(name).is_some_and(|part| is_float(part, wanted))),
            View::Bytes(wanted) => self.as_bytes().is_some_and(|given| given == wanted),
            other => *self == Self::from(other),
        }
    }

    /// A word for the kind of value, for error messages.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "a boolean",
            Self::Integer(_) => "an integer",
            Self::Float(_) => "a fraction",
            Self::Text(_) => "a string",
            Self::List(_) => "a list",
            Self::Map(_) => "an object",
        }
    }
}

/// The name of a float that JSON has no number for.
#[inline]
pub(super) fn non_finite_name(value: f64) -> Option<&'static str> {
    match value {
        _ if value.is_finite() => None,
        f64::INFINITY => Some("Infinity"),
        f64::NEG_INFINITY => Some("-Infinity"),
        _ => Some("NaN"),
    }
}

impl From<View<'_>> for Value {
    fn from(view: View<'_>) -> Self {
        match view {
            View::Absent => Self::Null,
            View::Bool(value) => Self::Bool(value),
            View::Unsigned(value) => Self::Integer(value.into()),
            View::Signed(value) | View::Named(value, _) => Self::Integer(value.into()),
            View::Float(value) => View::Double(value.into()).into(),
            View::Double(value) => non_finite_name(value)
                .map_or(Self::Float(value), |name| Self::Text(name.to_owned())),
            View::Vector(names, values) => {
                let parts = names.iter().zip(values);
                Self::Map(
                    parts.map(|(&name, part)| (name.into(), View::Float(part).into())).collect(),
                )
            }
            View::Text(text) => Self::Text(text.to_owned()),
            View::Bytes(bytes) => Self::hex(bytes),
            View::Address(address) => Self::Text(address.to_string()),
            View::List(list) => Self::List(list.items().map(|item| item.view().into()).collect()),
            View::Struct(fields) | View::Choice(_, fields) => {
                let mut entries = Vec::new();
                if let View::Choice(kind, _) = view {
                    entries.push(("kind".to_owned(), Self::Text(kind.to_owned())));
                }
                let _: std::ops::ControlFlow<()> = fields.visit(&mut |info, view| {
                    entries.push((info.name().to_owned(), view.into()));
                    std::ops::ControlFlow::Continue(())
                });
                Self::Map(entries)
            }
        }
    }
}
