//! The messages that a run of the command knows.

use gamewire::gamewire_core::protocol::Entry;
use gamewire::layouts::Layouts;
use gamewire::schema::Schema;
use gamewire::{Edition, Game};

use crate::arguments::{EditionChoice, Format, OwnLayouts};

/// Those of an edition, and those of `--layouts`.
#[derive(Clone, Debug)]
pub(crate) struct Catalog {
    pub(crate) edition: Edition,
    pub(crate) layouts: Layouts,
}

impl EditionChoice {
    pub(crate) fn catalog(&self, format: Format) -> Catalog {
        Catalog { edition: self.for_output(format), layouts: self.own.all() }
    }
}

impl OwnLayouts {
    pub(crate) fn all(&self) -> Layouts {
        self.layouts.clone().unwrap_or_default()
    }
}

impl Catalog {
    pub(crate) fn schema(&self) -> Schema {
        Schema::new(self.edition).with_layouts(&self.layouts)
    }

    /// The declarations of a game's messages, the user's first.
    pub(crate) fn messages(&self, game: &Game) -> Vec<Entry> {
        [self.layouts.messages(game), game.with_edition(self.edition).messages()].concat()
    }

    /// Every name that a game's records can have.
    pub(crate) fn names(&self, game: &Game) -> impl Iterator<Item = &'static str> + use<> {
        let own = self.layouts.messages(game).into_iter().map(|entry| entry.name);
        own.chain(game.with_edition(self.edition).message_names())
    }
}
