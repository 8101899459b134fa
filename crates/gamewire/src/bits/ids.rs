//! The ids that known messages hold.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use gamewire_core::__private::Detail;
use gamewire_core::inspect::{FieldInfo, View};

use crate::limits::KNOWN_IDS;
use crate::{Content, Finding, Role};

/// The last words in the names of fields that stand for someone or something.
const ID_WORDS: [&str; 4] = ["id", "serial", "handle", "guid"];

#[derive(Debug, Default)]
pub(super) struct KnownIds {
    /// By protocol, width and the field's name.
    sets: BTreeMap<(&'static str, usize, &'static str), IdSet>,
    count: usize,
}

#[derive(Debug)]
pub(super) struct IdSet {
    /// The first message that has the field, and the field.
    pub(super) source: (&'static str, &'static str),
    pub(super) values: HashSet<u64>,
}

impl KnownIds {
    pub(super) fn learn(&mut self, finding: &Finding<'_>) {
        if let (Some(game), Content::Message(item, Role::Payload)) = (finding.game, finding.content)
            && item.parts().1.opaque_id().is_none()
        {
            self.learn_from(game.name, item.name(), None, View::Struct(item.parts().1));
        }
    }

    fn learn_from(
        &mut self,
        protocol: &'static str,
        message: &'static str,
        field: Option<&'static FieldInfo>,
        view: View<'_>,
    ) {
        if let View::List(list) = view {
            list.items().for_each(|item| self.learn_from(protocol, message, field, item.view()));
        } else if let Some(fields) = view.fields() {
            let _: ControlFlow<()> = fields.visit(&mut |info, view| {
                self.learn_from(protocol, message, Some(info), view);
                ControlFlow::Continue(())
            });
        } else if let (Some(field), Some(value @ 1..)) = (field, view.as_u64())
            && self.count < KNOWN_IDS
            && let Some(width) = width_of_id(field)
        {
            let new = || IdSet { source: (message, field.name()), values: HashSet::new() };
            let set = self.sets.entry((protocol, width, field.name())).or_insert_with(new);
            self.count += usize::from(set.values.insert(value));
        }
    }

    /// The ids of one protocol that have this many bits.
    pub(super) fn of_width(
        &self,
        protocol: &'static str,
        width: usize,
    ) -> impl Iterator<Item = &IdSet> {
        self.sets.range((protocol, width, "")..(protocol, width + 1, "")).map(|(_, set)| set)
    }
}

fn width_of_id(field: &FieldInfo) -> Option<usize> {
    let last_word = field.name().rsplit('_').next()?;
    if field.is_secret() || !ID_WORDS.contains(&last_word) {
        return None;
    }
    field.details().into_iter().flatten().rev().find_map(|detail| match *detail {
        Detail::Bits(bits) => Some(bits),
        _ => None,
    })
}
