//! From a record's values to a message that a [`Layout`](crate::layout::Layout) declares.

use std::sync::Arc;

use super::object::Slot;
use super::{Input, Keys};
use crate::codec::Field;
use crate::inspect::Shape;
use crate::inspect::assembled::{Assembled, AssembledList, AssembledMember, Part};
use crate::layout::{Form, Group, NamedValue, Union};
use crate::record::suggestion;
use crate::{Bytes, Error, Result};

impl Input<'_> {
    pub(in crate::record) fn assemble(&self, group: &Group) -> Result<Assembled> {
        let info = group.info();
        let fields = group.fields.iter().zip(info.fields());
        let mut slots: Vec<Assembling<'_>> = fields
            .map(|(field, declared)| Assembling(&field.form, declared.shape(), blank(&field.form)))
            .collect();
        let mut erased: Vec<&mut dyn Slot> = slots.iter_mut().map(|it| it as _).collect();
        self.set_fields(info, &mut erased)?;
        Ok(Assembled {
            name: info.name(),
            info,
            fields: slots.into_iter().map(|it| it.2).collect(),
        })
    }

    fn part(&self, form: &Form, shape: &Shape) -> Result<Part> {
        Ok(match (form, shape) {
            (Form::Unsigned(..), Shape::Named(names)) => {
                Arc::new(NamedValue(self.unnamed(names, u64::from_input)?, names))
            }
            (Form::Unsigned(..), _) => Arc::new(u64::from_input(self)?),
            (Form::Signed(_), _) => Arc::new(i64::from_input(self)?),
            (Form::Typed(ty) | Form::Padded(ty, _), _) => (ty.from_input)(self)?,
            (Form::Bytes(_), _) => Arc::new(Bytes::from_input(self)?),
            (Form::List(_, element), _) => {
                let mut items = Vec::new();
                self.for_each_item(&mut |item| {
                    let part = item.map(|item| item.part(element, shape.element())).transpose()?;
                    items.push(part.unwrap_or_else(|| blank(element)));
                    Ok(())
                })?;
                Arc::new(AssembledList(items))
            }
            (Form::Struct(group), _) => Arc::new(self.assemble(group)?),
            (Form::Union(union), _) => Arc::new(self.member(union)?),
        })
    }

    fn member(&self, union: &Union) -> Result<AssembledMember> {
        let (kind, members) = (self.field::<String>("kind")?, union.members.iter().map(|it| &it.1));
        let Some(group) = members.clone().find(|group| group.name == kind) else {
            let hint = suggestion(&kind, members.map(|group| group.name.as_str()));
            return Err(Error::invalid(format_args!("{kind:?} is no {} name{hint}", union.name)));
        };
        Self { keys: Keys::AllButKind, ..self.clone() }.assemble(group).map(AssembledMember)
    }
}

/// A field's form, its shape, and its value so far.
struct Assembling<'a>(&'a Form, &'a Shape, Part);

impl Slot for Assembling<'_> {
    fn set(&mut self, input: Option<&Input<'_>>) -> Result<()> {
        if let Some(input) = input {
            self.2 = input.part(self.0, self.1)?;
        }
        Ok(())
    }
}

/// The value of a hidden field that is left out, or of one that is masked.
fn blank(form: &Form) -> Part {
    if let Form::Typed(ty) = form { (ty.initial)() } else { Arc::new(0_u64) }
}
