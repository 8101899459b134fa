//! From a message to bits, by a layout.

use super::read::length_of;
use super::{Count, FieldType, Form, Group, Layout, Member, Pen, Stream};
use crate::codec::{Integer, Scope, Sink};
use crate::inspect::assembled::Assembled;
use crate::inspect::{Inspect, Struct, View, first_difference};
use crate::{Context, Error, Result};

impl Layout {
    /// The bytes of a body, and how many of their bits it takes.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field, or the bits would be read as other values.
    pub fn write(&self, body: &Assembled, context: &Context) -> Result<(Vec<u8>, usize)> {
        let write = || {
            let (stream, mut bytes) = (self.body.stream, Vec::new());
            let mut writer = Writer { pen: Pen::new(stream, &mut bytes, context), stream };
            writer.group(&self.body, body)?;
            let bits = writer.pen.finish();
            let member = Member::after_head(self.family, self.id, &bytes, 0);
            match self.read(&Member { bits: 0..bits, ..member }, Scope::new(context)) {
                Ok((read, _)) => first_difference(body.view(), read.view()).map_or(Ok(()), Err)?,
                Err(error) => return Err(Error::ambiguous(error.kind()).in_field(error.path())),
            }
            Ok((bytes, bits))
        };
        write().map_err(|error| error.in_message(body.name))
    }
}

struct Writer<'a> {
    pen: Pen<'a>,
    stream: Stream,
}

impl Writer<'_> {
    fn group(&mut self, group: &Group, values: &dyn Struct) -> Result<()> {
        let length = |index: usize| values.field(index).map_or(0, |list| length_of(list.view()));
        for (index, (field, (_, value))) in group.fields.iter().zip(values.declared()).enumerate() {
            for count in group.counts.iter().filter(|count| count.before == index) {
                let written = self.pen.write_count(length(count.list), count.bits);
                written.map_err(|error| error.in_field(&group.fields[count.list].name))?;
            }
            let counted = match field.form {
                Form::List(count, _) | Form::Bytes(count) => match count {
                    Count::Bits(bits) => self.pen.write_count(length(index), bits),
                    Count::Fixed(wanted) => check_length(length(index), wanted),
                    Count::Like(other) => check_length(length(index), length(other)),
                    Count::Apart | Count::UntilEnd => Ok(()),
                },
                _ => Ok(()),
            };
            let written = counted.and_then(|()| self.value(&field.form, value));
            written.map_err(|error| error.in_field(&field.name))?;
        }
        Ok(())
    }

    /// Writes a value without its count.
    fn value(&mut self, form: &Form, value: &dyn Inspect) -> Result<()> {
        match (form, value.view()) {
            (Form::Typed(ty), _) => (ty.write)(value, &mut self.pen),
            (&Form::Padded(ty, units), _) => self.padded_text(ty, units, value),
            (&Form::Unsigned(bits, _), View::Unsigned(word)) => self.pen.write_uint(word, bits),
            (&Form::Unsigned(bits, _), View::Named(word, _)) => {
                self.pen.write_uint(word.cast_unsigned(), bits)
            }
            (&Form::Signed(bits), View::Signed(number)) => number.write_bits(&mut self.pen, bits),
            (Form::Bytes(count), View::Bytes(bytes)) => {
                if let Count::Fixed(wanted) = *count {
                    check_length(bytes.len(), wanted)?;
                }
                self.pen.write_bytes(bytes)
            }
            (Form::List(_, element), View::List(list)) => {
                list.items().enumerate().try_for_each(|(index, item)| {
                    self.value(element, item).map_err(|error| error.in_item(index))
                })
            }
            (Form::Struct(group), View::Struct(fields)) => self.group(group, fields),
            (Form::Union(union), View::Choice(name, fields)) => {
                let member = union.members.iter().find(|member| member.1.name == name);
                let (kind, group) = member.ok_or_else(other_type)?;
                self.pen.write_uint((*kind).into(), union.bits)?;
                self.group(group, fields)
            }
            _ => Err(other_type()),
        }
    }

    fn padded_text(&mut self, ty: &FieldType, units: usize, text: &dyn Inspect) -> Result<()> {
        let (mut field, context, size) = (Vec::new(), *self.pen.context(), units * ty.unit_bytes());
        let mut pen = Pen::new(self.stream, &mut field, &context);
        (ty.write)(text, &mut pen)?;
        pen.finish();
        if field.len() > size {
            let length = format_args!("a text of {} bytes", field.len());
            return Err(Error::out_of_range(length, format_args!("at most {size}")));
        }
        field.resize(size, 0);
        self.pen.write_bytes(&field)
    }
}

fn check_length(length: usize, wanted: usize) -> Result<()> {
    if length == wanted {
        return Ok(());
    }
    Err(Error::invalid(format_args!("has a length of {length}, but needs {wanted}")))
}

pub(super) fn other_type() -> Error {
    Error::invalid("is not of its layout's type")
}
