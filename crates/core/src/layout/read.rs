//! From bits to a message, by a layout.

use std::sync::Arc;

use super::{
    Count, Cursor, Ending, FieldType, Form, Group, Layout, Member, NamedValue, Stream, Union,
};
use crate::codec::{Integer, Scope, Source};
use crate::inspect::assembled::{Assembled, AssembledList, AssembledMember, Part};
use crate::inspect::{Shape, View};
use crate::{Bytes, Error, Result};

/// The most values in one message. Each is far larger in memory than its bit or two on the wire.
pub const MOST_VALUES: usize = 1 << 20;

impl Layout {
    /// Reads a member's body, and gives the bit where it ends.
    ///
    /// # Errors
    ///
    /// If the bits do not fit the layout.
    pub fn read(&self, member: &Member<'_>, scope: Scope<'_>) -> Result<(Assembled, usize)> {
        let &Member { bytes, ref bits, ending, .. } = member;
        let read = || {
            let stream = self.body.stream;
            let cursor = Cursor::new(stream, bytes, bits.clone(), ending == Ending::Padded, scope)?;
            let mut reader = Reader { cursor, stream, values: 0 };
            let body = reader.group(&self.body)?;
            reader.finish(ending).map(|end| (body, end))
        };
        read().map_err(|error| error.in_message(self.body.info().name()))
    }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    stream: Stream,
    values: usize,
}

impl Reader<'_> {
    fn finish(mut self, ending: Ending) -> Result<usize> {
        let (end, left) = (self.cursor.position(), self.cursor.remaining());
        match ending {
            Ending::Open => Ok(end),
            _ if left == 0 => Ok(end),
            Ending::Padded if left < 8 && self.cursor.read_uint(left as u32)? == 0 => {
                self.cursor.mark("fill", end, View::Unsigned(0));
                Ok(end + left)
            }
            _ => Err(Error::leftover(left).at(end)),
        }
    }

    fn group(&mut self, group: &Group) -> Result<Assembled> {
        let (info, mut fields) = (group.info(), Vec::with_capacity(group.fields.len()));
        let (mut counts, mut apart) = (group.counts.iter().peekable(), Vec::new());
        for (index, (field, declared)) in group.fields.iter().zip(info.fields()).enumerate() {
            while let Some(count) = counts.next_if(|count| count.before == index) {
                let list = info.fields()[count.list].name();
                apart.push((count.list, self.apart_count(list, count.bits)?));
            }
            let given = match field.form {
                Form::List(Count::Like(other), _) | Form::Bytes(Count::Like(other)) => {
                    fields.get(other).map(|it: &Part| length_of(it.view()) as u64)
                }
                _ => apart.iter().find(|count| count.0 == index).map(|count| count.1),
            };
            let read = |it: &mut Self| it.value(&field.form, declared.shape(), given);
            let is_absent = field.marks.is_hidden && self.cursor.remaining() == 0;
            fields.push(if is_absent {
                read(self)?
            } else {
                self.field(declared.name(), field.marks.is_secret, read)?
            });
        }
        Ok(Assembled { name: info.name(), info, fields })
    }

    fn apart_count(&mut self, list: &'static str, bits: u32) -> Result<u64> {
        let start = self.cursor.position();
        let count =
            self.cursor.read_uint(bits).map_err(|it| it.in_field("count").in_field(list))?;
        if let Some(tracer) = self.cursor.scope().tracer() {
            tracer.count_of(list, start..start + bits as usize, count);
        }
        Ok(count)
    }

    fn field(
        &mut self,
        name: &'static str,
        is_secret: bool,
        read: impl FnOnce(&mut Self) -> Result<Part>,
    ) -> Result<Part> {
        let start = self.cursor.position();
        if let Some(tracer) = self.cursor.scope().tracer() {
            tracer.enter_field(name, is_secret, false, start);
        }
        let value = read(self).map_err(|error| error.at(start).in_field(name))?;
        Ok(self.leave(value))
    }

    fn leave(&mut self, value: Part) -> Part {
        let end = self.cursor.position();
        if let Some(tracer) = self.cursor.scope().tracer() {
            tracer.leave(end, &*value);
        }
        value
    }

    /// `given` is the count that earlier fields give a list.
    fn value(&mut self, form: &Form, shape: &Shape, given: Option<u64>) -> Result<Part> {
        self.values += 1;
        if self.values > MOST_VALUES {
            return Err(Error::limit("the number of values", MOST_VALUES));
        }
        Ok(match (form, shape) {
            (&Form::Unsigned(bits, _), Shape::Named(names)) => {
                Arc::new(NamedValue(self.cursor.read_uint(bits)?, names))
            }
            (&Form::Unsigned(bits, _), _) => Arc::new(self.cursor.read_uint(bits)?),
            (&Form::Signed(bits), _) => Arc::new(i64::read_bits(&mut self.cursor, bits)?),
            (Form::Typed(ty), _) => (ty.read)(&mut self.cursor)?,
            (&Form::Padded(ty, units), _) => self.padded_text(ty, units)?,
            (&Form::Bytes(count), _) => {
                let count = self.count(count, given)?.unwrap_or(self.cursor.remaining() as u64 / 8);
                Arc::new(Bytes(self.cursor.read_vec(count)?))
            }
            (Form::List(count, element), _) => {
                let count = self.count(*count, given)?;
                Arc::new(self.list(element, shape.element(), count)?)
            }
            (Form::Struct(group), _) => Arc::new(self.group(group)?),
            (Form::Union(union), _) => Arc::new(self.member(union)?),
        })
    }

    /// `None` for a list that goes on to the end.
    fn count(&mut self, count: Count, given: Option<u64>) -> Result<Option<u64>> {
        Ok(match count {
            Count::Bits(bits) => {
                let count = self.cursor.read_uint(bits)?;
                self.cursor.mark_prefix("count", View::Unsigned(count));
                Some(count)
            }
            Count::Fixed(count) => Some(count as u64),
            Count::Like(_) | Count::Apart => given,
            Count::UntilEnd => None,
        })
    }

    fn list(&mut self, element: &Form, shape: &Shape, count: Option<u64>) -> Result<AssembledList> {
        let least_bits = element.least_bits().max(1);
        let count = count.map(|count| self.cursor.require(count, least_bits)).transpose()?;
        let mut items = Vec::new();
        while count.map_or(self.cursor.remaining() >= 8, |count| items.len() < count) {
            let (index, start) = (items.len(), self.cursor.position());
            if let Some(tracer) = self.cursor.scope().tracer() {
                tracer.enter_item(index, start);
            }
            let item =
                self.value(element, shape, None).map_err(|it| it.at(start).in_item(index))?;
            items.push(self.leave(item));
        }
        Ok(AssembledList(items))
    }

    fn member(&mut self, union: &Union) -> Result<AssembledMember> {
        let start = self.cursor.position();
        let kind = self.cursor.read_uint(union.bits).map_err(|error| error.in_field("kind"))?;
        let member = union.members.iter().find(|member| u64::from(member.0) == kind);
        let unknown = || Error::unknown_id(kind as u32).at(start).in_field("kind");
        let (_, fields) = member.ok_or_else(unknown)?;
        self.cursor.mark("kind", start, View::Unsigned(kind));
        self.group(fields).map(AssembledMember)
    }

    /// The type reads to the end of its input, so it is given the field without the zeros.
    fn padded_text(&mut self, ty: &FieldType, units: usize) -> Result<Part> {
        let field = self.cursor.read_vec((units * ty.unit_bytes()) as u64)?;
        let used = field.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let (bits, context) = (used.next_multiple_of(ty.unit_bytes()) * 8, *self.cursor.context());
        (ty.read)(&mut Cursor::new(self.stream, &field, 0..bits, false, Scope::new(&context))?)
    }
}

/// The number of elements or of bytes.
pub(super) fn length_of(view: View<'_>) -> usize {
    match view {
        View::List(list) => list.count(),
        View::Bytes(bytes) => bytes.len(),
        _ => 0,
    }
}
