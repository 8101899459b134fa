//! From an object to the member of a union.

use super::{Input, Keys};
use crate::codec::Field;
use crate::inspect::{ChoiceInfo, View};
use crate::record::suggestion;
use crate::{Error, Result};

/// What a member that has been built calls itself.
struct Built {
    name: Option<&'static str>,
    opaque_id: Option<u64>,
}

impl Built {
    fn of(view: View<'_>) -> Self {
        Self { name: view.name(), opaque_id: view.fields().and_then(|fields| fields.opaque_id()) }
    }
}

/// For unions.
impl Input<'_> {
    /// The member of a union that the object names. `member` builds the one at an index.
    ///
    /// The catch-all is tried as well, under whatever name its id has. So a message that was stored
    /// without a layout is still accepted after it has been given one. Where members of several
    /// editions have the name, that of the record's edition goes first.
    ///
    /// # Errors
    ///
    /// If no member has that name, or the fields do not suit it.
    pub fn choice<T: Field>(
        &self,
        info: &ChoiceInfo,
        member: impl Fn(usize, &Input<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut latest = T::initial();
        self.choose(info, &mut |index, fields| {
            latest = member(index, fields)?;
            Ok(Built::of(latest.view()))
        })?;
        Ok(latest)
    }

    /// Has members built until one is right. This is compiled once, and not for each union.
    fn choose(
        &self,
        info: &ChoiceInfo,
        build: &mut dyn FnMut(usize, &Input<'_>) -> Result<Built>,
    ) -> Result<()> {
        let (kind, keys) = match self.kind {
            Some(kind) => (kind.to_owned(), Keys::All),
            None => (self.field::<String>("kind")?, Keys::AllButKind),
        };
        let (fields, members) = (Self { keys, kind: None, ..self.clone() }, info.members());
        let catch_all = members.iter().position(|member| member.id().is_none());
        let mut named: Vec<usize> =
            (0..members.len()).filter(|&it| members[it].name() == kind).collect();
        named.sort_by_key(|&index| !members[index].is_in(self.reading.edition));
        if let Some((&first, others)) = named.split_first() {
            let Err(error) = build(first, &fields) else { return Ok(()) };
            // The fields of another message must not be written under this one's name.
            let is_same_message = |built: Built| {
                built.opaque_id.is_none_or(|id| Some(id) == members[first].id().map(u64::from))
                    || built.name == Some(&kind)
                    || self.is_all_masked()
            };
            let is_built = others.iter().any(|&index| build(index, &fields).is_ok())
                || catch_all.is_some_and(|index| build(index, &fields).is_ok_and(is_same_message));
            return if is_built { Ok(()) } else { Err(error.in_message(members[first].name())) };
        }
        let opaque_error = match catch_all.map(|index| build(index, &fields)) {
            Some(Ok(built)) if built.name == Some(&kind) || self.is_all_masked() => return Ok(()),
            Some(Ok(built)) => {
                let name = built.name.unwrap_or_default();
                return Err(Error::invalid(format_args!(
                    "the id is that of `{name}`, not of {kind:?}"
                )));
            }
            other => other.and_then(Result::err),
        };
        let hint = suggestion(&kind, members.iter().map(|member| member.name()));
        let unknown = format!("{kind:?} is no {} name{hint}", info.name());
        Err(match opaque_error.filter(|_| hint.is_empty()) {
            Some(error) => {
                Error::undeclared(format_args!("{unknown}; as one with no layout, {error}"))
            }
            None => Error::undeclared(unknown),
        })
    }
}
