//! Messages that a text declares, so that a layout can be tried without compiling.
//!
//! ```
//! # #[cfg(feature = "nexus")] {
//! use gamewire::layouts::Layouts;
//! use gamewire::{Codec, Direction, json};
//!
//! let layouts: Layouts = "
//!     protocol nexus
//!     message 0x7ffe s2c guild_ping: rank:u5 online:flag scores:u16[u2]
//! ".parse()?;
//!
//! let codec = Codec::new("nexus", Direction::ToClient)?.with_layer("message")?.with_layouts(layouts);
//! let mut record = Vec::new();
//! codec.decode(&[0xfe, 0x7f, 0x63, 0x07, 0x00], |it| json::Writer::new().write(it, &mut record));
//! assert!(record.ends_with(b"\"fields\":{\"rank\":3,\"online\":true,\"scores\":[7]}}\n"));
//! assert_eq!(json::encode(&record[..], &codec)?, [0xfe, 0x7f, 0x63, 0x07, 0x00]);
//!
//! let error = "protocol nexus\nmessage 1 s2c ping: at:f16".parse::<Layouts>().unwrap_err();
//! assert_eq!((error.line, error.column), (2, 24));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/layouts.md` in the repository has the notation.

mod definitions;
mod fields;
mod messages;
mod rust;
mod stored;
mod types;
mod words;

use std::io::Read;
use std::str::FromStr;
use std::sync::Arc;

use gamewire_core::layout::Overlay;
use gamewire_core::protocol::Entry;
use gamewire_core::record::Record;

pub(crate) use self::stored::{read_again, with_hint};
pub use self::words::LayoutsError;
use crate::limits::LAYOUTS_BYTES;
use crate::{Direction, GAMES, Game, paste};

/// Layouts for any of the games, which go before those that are compiled in.
///
/// A [`Dissector`](crate::Dissector), a [`Codec`](crate::Codec) and a [`Schema`](crate::schema::Schema)
/// take them with `with_layouts`. Clones share them.
///
/// The names and types of a message that has been used stay in memory until the program ends, as those
/// of a compiled one do. So parse a text once, and not for each capture.
#[derive(Clone, Debug, Default)]
pub struct Layouts(Arc<[(&'static Game, Overlay)]>);

impl Layouts {
    /// Parses a file in UTF-8, or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    ///
    /// At its first mistake, or if it cannot be read.
    pub fn read(input: impl Read) -> Result<Self, LayoutsError> {
        let mut bytes = Vec::new();
        let read = paste::as_utf8(input).take(LAYOUTS_BYTES as u64 + 1).read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        read.map_err(|error| LayoutsError::at_end(&text, error))?;
        text.parse()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|(_, overlay)| overlay.layouts().is_empty())
    }

    /// The declarations of those of one game.
    pub fn messages(&self, game: &Game) -> Vec<Entry> {
        let layouts = self.of(game).into_iter().flat_map(Overlay::layouts);
        layouts.map(|layout| layout.entry()).collect()
    }

    /// Rust source that declares the messages which `is_wanted` picks by their game and their name, and
    /// the types of their fields. It needs only the crates of those games.
    pub fn to_rust(&self, mut is_wanted: impl FnMut(&Game, &str) -> bool) -> String {
        let games = self.0.iter().map(|(game, overlay)| {
            let layouts = overlay.layouts().iter().filter(|it| is_wanted(game, &it.body.name));
            (*game, layouts.map(|layout| &**layout).collect())
        });
        rust::source(games)
    }

    #[inline]
    pub(crate) fn of(&self, game: &Game) -> Option<&Overlay> {
        self.0.iter().find(|own| own.0.name == game.name).map(|own| &own.1)
    }

    /// The same layouts, under which each finding of a message that could have one keeps its body.
    pub(crate) fn keeping_bodies(&self) -> Self {
        let with_bodies = |game: &'static Game| {
            let mut overlay = self.of(game).cloned().unwrap_or(Overlay::new(game.grammar.stream));
            overlay.keeps_bodies = true;
            (game, overlay)
        };
        Self(GAMES.iter().map(with_bodies).collect())
    }

    /// Ties a record and those in it to the layouts of their names. One that only fits the game's own
    /// message of that name stays as it is, as a stored opaque one has to.
    pub(crate) fn bind(&self, game: &Game, direction: Direction, record: &mut Record) {
        let Some(overlay) = self.of(game) else { return };
        record.bind(&|record| {
            let layout = overlay.of_name(record.name(), direction)?;
            let is_games_own =
                record.assemble(layout).is_err() && game.item_of(record, direction).is_ok();
            (!is_games_own).then(|| Arc::clone(layout))
        });
    }
}

impl FromStr for Layouts {
    type Err = LayoutsError;

    fn from_str(text: &str) -> Result<Self, LayoutsError> {
        definitions::parse(text).map(|overlays| Self(overlays.into()))
    }
}
