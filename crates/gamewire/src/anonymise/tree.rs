//! A field tree with stand-ins and masks.
//!
//! A node has only a name and a printed value, and need not be a field. So a value stays only where its
//! name is known to be harmless.

use std::collections::HashMap;
use std::ops::ControlFlow;

use gamewire_core::inspect::{MASK, Shape, StructInfo, View};
use gamewire_core::trace::{Node, Tree};

use crate::{Content, Finding};

/// The last words in the names of nodes that only frame a message, or stand in front of a field. A
/// checksum is none of them, as it could confirm a guess.
const FRAMING: [&str; 11] = [
    "id",
    "kind",
    "type",
    "opcode",
    "subcommand",
    "channel",
    "length",
    "size",
    "count",
    "present",
    "end",
];

/// The tree of a finding whose content has been anonymised.
pub(super) fn copy(finding: &Finding<'_>) -> Option<Tree> {
    let (mut tree, mut names) = (finding.tree?.clone(), Harmless::default());
    let message = finding.item().map(|item| item.parts().1);
    match (message, finding.content, finding.game) {
        _ if finding.may_be_misframed => {}
        (Some(fields), ..) => names.add_message(fields.info()),
        (_, Content::Error(error), Some(game)) => {
            let entries = game.with_edition(finding.edition).messages().into_iter();
            let meant = entries.filter(|entry| Some(entry.name) == error.message_name());
            meant.filter_map(|entry| entry.shape.as_struct()).for_each(|it| names.add_message(it));
        }
        _ => {}
    }
    replace_values(tree.nodes_mut(), message.map(View::Struct), false, &names);
    Some(tree)
}

/// For the name of each field in a message, whether all of that name hold nothing personal.
#[derive(Default)]
struct Harmless {
    fields: HashMap<&'static str, bool>,
    has_declaration: bool,
}

impl Harmless {
    fn add_message(&mut self, info: &StructInfo) {
        self.has_declaration = true;
        self.add_fields(info, false);
    }

    /// Tells whether they all are.
    fn add_fields(&mut self, info: &StructInfo, is_in_personal: bool) -> bool {
        info.fields().iter().fold(true, |are_all, field| {
            let is_personal = is_in_personal || field.personal().is_some() || field.is_secret();
            let is_harmless = self.add_shape(field.shape(), is_personal) && !is_personal;
            *self.fields.entry(field.name()).or_insert(true) &= is_harmless;
            are_all && is_harmless
        })
    }

    fn add_shape(&mut self, shape: &Shape, is_personal: bool) -> bool {
        match shape {
            Shape::Optional(inner) | Shape::List(inner) => self.add_shape(inner, is_personal),
            Shape::Struct(info) => self.add_fields(info, is_personal),
            Shape::Choice(union) => (union.members().iter())
                .fold(true, |are_all, it| are_all & self.add_shape(it.shape(), is_personal)),
            single => single.name() != "ipv4",
        }
    }

    fn has(&self, name: &str) -> bool {
        let is_framing =
            || name.rsplit(['.', '_']).next().is_some_and(|last| FRAMING.contains(&last));
        self.has_declaration && self.fields.get(name).copied().unwrap_or_else(is_framing)
    }
}

/// `safe` is what the anonymised message has in place of the nodes' parent.
fn replace_values(
    nodes: &mut [Node],
    safe: Option<View<'_>>,
    is_parent_harmless: bool,
    names: &Harmless,
) {
    for node in nodes {
        let safe = safe.and_then(|safe| part(safe, &node.name));
        let is_harmless =
            if node.name.ends_with(']') { is_parent_harmless } else { names.has(&node.name) };
        // The value of a node with children is the name of a union's member.
        let stays = !node.sensitive && (is_harmless || !node.children.is_empty());
        if let (Some(value), false) = (&mut node.value, stays) {
            let safe = safe.filter(|safe| !node.sensitive && !matches!(safe, View::Text(MASK)));
            *value = safe.map_or_else(|| MASK.to_owned(), |safe| safe.to_string());
        }
        replace_values(&mut node.children, safe, is_harmless, names);
    }
}

/// The field or the element that a node of this name stands for.
fn part<'a>(whole: View<'a>, name: &str) -> Option<View<'a>> {
    if let View::List(list) = whole {
        let index = name.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?;
        return Some(list.item(index)?.view());
    }
    let found = whole.fields()?.visit(&mut |info, view| {
        if info.name() == name { ControlFlow::Break(view) } else { ControlFlow::Continue(()) }
    });
    found.break_value()
}
