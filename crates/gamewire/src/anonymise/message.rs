//! A message with stand-ins and masks.

use gamewire_core::__private::{Assembled, Part};
use gamewire_core::inspect::{FieldInfo, Inspect, MASK, Personal, View};
use gamewire_core::protocol::Item;

use super::stand_ins::StandIns;
use crate::copy;

/// The copy, unless the message can pass as it is.
pub(super) fn copy(
    item: &dyn Item,
    may_be_misframed: bool,
    stand_ins: &mut StandIns,
) -> Option<Assembled> {
    let (name, fields) = item.parts();
    if may_be_misframed {
        return Some(copy::fields(name, fields, all_masked));
    }
    (!is_harmless(fields))
        .then(|| copy::fields(name, fields, |info, view| field(info, view, None, stand_ins)))
}

/// Most traffic is, and so is spared the copy.
fn is_harmless(value: &dyn Inspect) -> bool {
    let has_harmless_view = match value.view() {
        View::Bytes(bytes) => bytes.is_empty(),
        View::Address(_) => false,
        View::List(list) => list.items().all(is_harmless),
        View::Struct(fields) | View::Choice(_, fields) => fields.declared().all(|(info, field)| {
            let is_withheld = info.is_hidden() || info.personal().is_some();
            !info.is_secret() && (!is_withheld || field.view().is_blank()) && is_harmless(field)
        }),
        _ => true,
    };
    has_harmless_view && !value.has_raw()
}

fn all_masked(info: &FieldInfo, view: View<'_>) -> Part {
    match view {
        _ if !info.shows(view) => copy::single(View::Absent),
        View::Struct(_) if info.is_flattened() => copy::group(view, all_masked),
        _ => copy::mask(),
    }
}

/// `around` is the kind of a group that holds it.
fn field(
    info: &FieldInfo,
    view: View<'_>,
    around: Option<Personal>,
    stand_ins: &mut StandIns,
) -> Part {
    if info.is_secret() {
        return all_masked(info, view);
    }
    value(info, view, info.personal().or(around), stand_ins)
}

fn value(
    info: &FieldInfo,
    view: View<'_>,
    kind: Option<Personal>,
    stand_ins: &mut StandIns,
) -> Part {
    match (view, kind) {
        (View::List(list), _) => {
            copy::list(list.items().map(|item| value(info, item.view(), kind, stand_ins)))
        }
        (View::Struct(_) | View::Choice(..), _) => {
            copy::group(view, |info, view| field(info, view, kind, stand_ins))
        }
        (View::Address(address), _) => copy::single(View::Address(stand_ins.ipv4(address))),
        (View::Bytes([_, ..]), _) => copy::mask(),
        (_, None) | (View::Text(MASK), _) => copy::single(view),
        _ if view.is_blank() => copy::single(view),
        (_, Some(kind)) => stand_in(info, view, kind, stand_ins).unwrap_or_else(copy::mask),
    }
}

/// There is none for a value whose type has no room for one.
fn stand_in(
    info: &FieldInfo,
    view: View<'_>,
    kind: Personal,
    stand_ins: &mut StandIns,
) -> Option<Part> {
    Some(match (view, info.shape().name()) {
        (View::Text(text), _) => copy::single(View::Text(&stand_ins.text(kind, text)?)),
        (View::Unsigned(value), "u32" | "u64") => {
            copy::single(View::Unsigned(stand_ins.number(kind, value)?.into()))
        }
        (View::Signed(value), "i32") => {
            let bits = (value as i32).cast_unsigned();
            copy::single(View::Signed(stand_ins.number(kind, bits.into())?.cast_signed().into()))
        }
        (View::Signed(value), "i64") => {
            copy::single(View::Signed(stand_ins.number(kind, value.cast_unsigned())?.into()))
        }
        _ => return None,
    })
}
