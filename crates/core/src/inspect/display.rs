use std::fmt;
use std::ops::ControlFlow;

use super::escape::Escaped;
use super::{FieldInfo, Struct, View};

/// What stands in place of a value that is withheld.
pub const MASK: &str = "<redacted>";

/// A value as one line for people: names for enumerations, and text quoted and escaped.
#[derive(Clone, Copy, Debug)]
pub struct Shown<'a> {
    view: View<'a>,
    redact: bool,
}

impl<'a> Shown<'a> {
    /// With `redact`, secret fields and opaque bytes are masked.
    pub fn new(view: View<'a>, redact: bool) -> Self {
        Self { view, redact }
    }

    /// The value of a field, which is masked as a whole if it is secret.
    pub fn field(info: &FieldInfo, view: View<'a>, redact: bool) -> Self {
        Self { view: if redact && info.is_secret() { View::Bytes(&[0]) } else { view }, redact }
    }

    fn write_fields(&self, fields: &dyn Struct, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_vector = fields.info().is_vector();
        let (open, between, close) = if is_vector { ("(", ", ", ")") } else { ("{", " ", "}") };
        f.write_str(open)?;
        let mut separator = "";
        let flow = fields.visit(&mut |info, view| {
            let (before, value) = (separator, Shown::field(info, view, self.redact));
            separator = between;
            let written = if is_vector {
                write!(f, "{before}{value}")
            } else {
                write!(f, "{before}{}={value}", info.name())
            };
            written.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or_else(|| f.write_str(close), Err)
    }
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.view {
            View::Absent => f.write_str("absent"),
            View::Bool(value) => write!(f, "{value}"),
            View::Unsigned(value) => write!(f, "{value}"),
            View::Signed(value) => write!(f, "{value}"),
            View::Named(value, names) => names.write(value, f),
            // `Debug` turns to an exponent where `Display` would print forty digits.
            View::Float(value) => write!(f, "{value:?}"),
            View::Double(value) => write!(f, "{value:?}"),
            View::Vector(names, values) => {
                let values = values.into_iter().take(names.len()).map(View::Float);
                write_sequence(("(", ")"), values, self.redact, f)
            }
            View::Text(MASK) if self.redact => f.write_str(MASK),
            View::Text(text) => write!(f, "\"{}\"", Escaped::in_quotes(text)),
            View::Bytes([]) => f.write_str("\"\""),
            View::Bytes(_) if self.redact => f.write_str(MASK),
            View::Bytes(bytes) => bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}")),
            View::Address(address) => write!(f, "{address}"),
            View::List(list) => {
                write_sequence(("[", "]"), list.items().map(|item| item.view()), self.redact, f)
            }
            View::Struct(fields) => self.write_fields(fields, f),
            View::Choice(name, fields) => {
                f.write_str(name)?;
                self.write_fields(fields, f)
            }
        }
    }
}

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shown::new(*self, false).fmt(f)
    }
}

fn write_sequence<'a>(
    (open, close): (&str, &str),
    views: impl Iterator<Item = View<'a>>,
    redact: bool,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    f.write_str(open)?;
    for (index, view) in views.enumerate() {
        write!(f, "{}{}", if index == 0 { "" } else { ", " }, Shown::new(view, redact))?;
    }
    f.write_str(close)
}
