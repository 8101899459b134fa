use std::fmt::{self, Write};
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

    /// Writes it as `Display` does, without the cost of a formatter.
    #[doc(hidden)]
    pub fn write_to(self, out: &mut impl Write) -> fmt::Result {
        match self.view {
            View::Absent => out.write_str("absent"),
            View::Bool(value) => out.write_str(if value { "true" } else { "false" }),
            View::Unsigned(value) => out.write_str(itoa::Buffer::new().format(value)),
            View::Signed(value) => out.write_str(itoa::Buffer::new().format(value)),
            View::Named(value, names) => names.write_to(value, out),
            View::Float(value) => write_float(value, out),
            View::Double(value) => write!(out, "{value:?}"),
            View::Vector(names, values) => {
                let mut values = values.into_iter().take(names.len()).map(View::Float);
                self.write_sequence(("(", ")"), &mut values, out)
            }
            View::Text(MASK) if self.redact => out.write_str(MASK),
            View::Text(text) => write!(out, "\"{}\"", Escaped::in_quotes(text)),
            View::Bytes([]) => out.write_str("\"\""),
            View::Bytes(_) if self.redact => out.write_str(MASK),
            View::Bytes(bytes) => write_hex(bytes, out),
            View::Address(address) => write!(out, "{address}"),
            View::List(list) => {
                self.write_sequence(("[", "]"), &mut list.items().map(|item| item.view()), out)
            }
            View::Struct(fields) => self.write_fields(fields, out),
            View::Choice(name, fields) => {
                out.write_str(name).and_then(|()| self.write_fields(fields, out))
            }
        }
    }

    fn write_fields(self, fields: &dyn Struct, out: &mut impl Write) -> fmt::Result {
        let is_vector = fields.info().is_vector();
        let (open, between, close) = if is_vector { ("(", ", ", ")") } else { ("{", " ", "}") };
        out.write_str(open)?;
        let mut separator = "";
        let mut write = |info: &FieldInfo, view: View<'_>| {
            out.write_str(std::mem::replace(&mut separator, between))?;
            if !is_vector {
                out.write_str(info.name())?;
                out.write_str("=")?;
            }
            Shown::field(info, view, self.redact).write_to(out)
        };
        let flow = fields.visit(&mut |info, view| {
            write(info, view).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.break_value().map_or_else(|| out.write_str(close), Err)
    }

    fn write_sequence(
        self,
        (open, close): (&str, &str),
        views: &mut dyn Iterator<Item = View<'a>>,
        out: &mut impl Write,
    ) -> fmt::Result {
        out.write_str(open)?;
        for (index, view) in views.enumerate() {
            out.write_str(if index == 0 { "" } else { ", " })?;
            Self { view, ..self }.write_to(out)?;
        }
        out.write_str(close)
    }
}

/// Writes as `Debug` does, which turns to an exponent where `Display` would print forty digits.
///
/// The faster formatter gives the same text for ordinary values, unless one lies just between two
/// shortest texts. Then its exact digits are one more than those, and each binary place is one of them.
fn write_float(value: f32, out: &mut impl Write) -> fmt::Result {
    let (mut buffer, bits) = (zmij::Buffer::new(), value.abs().to_bits());
    if value == 0.0 || (1e-4..1e7).contains(&value.abs()) {
        let text = buffer.format_finite(value);
        let binary_places = 150_u32.saturating_sub((bits >> 23) + bits.trailing_zeros().min(23));
        if text.bytes().rev().nth((binary_places as usize).wrapping_sub(1)) != Some(b'.') {
            return out.write_str(text);
        }
    }
    write!(out, "{value:?}")
}

fn write_hex(bytes: &[u8], out: &mut impl Write) -> fmt::Result {
    const PIECE: usize = 32;
    let mut room = [0; 2 * PIECE];
    bytes.chunks(PIECE).try_for_each(|piece| {
        let digits = &mut room[..2 * piece.len()];
        hex::encode_to_slice(piece, digits).map_err(|_| fmt::Error)?;
        out.write_str(str::from_utf8(digits).map_err(|_| fmt::Error)?)
    })
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_to(f)
    }
}

impl fmt::Display for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shown::new(*self, false).fmt(f)
    }
}
