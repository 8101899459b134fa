//! One value of `--message`.

use gamewire::gamewire_core::record::suggestion;
use gamewire::{Content, Direction, Edition, Finding, GAMES, Game};
use wildmatch::WildMatch;

use super::wants;
use crate::catalog::Catalog;
use crate::failure::Failure;

#[derive(Debug)]
pub(super) enum MessagePattern {
    Name(WildMatch),
    /// An id, and the protocol, name and direction of each declaration that has it.
    Id(u32, Vec<(&'static str, &'static str, Option<Direction>)>),
}

/// The id that `0xcd` or `205` spells.
pub(crate) fn parse_id(text: &str) -> Option<u32> {
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => u32::from_str_radix(digits, 16).ok(),
        _ => text.parse().ok(),
    }
}

impl MessagePattern {
    pub(super) fn new(
        text: &str,
        protocols: &[String],
        catalog: &Catalog,
    ) -> Result<Self, Failure> {
        let games = || GAMES.iter().filter(|game| wants(protocols, |name| name == game.name));
        if let Some(id) = parse_id(text) {
            let declared = |game: &'static Game| {
                let entries = catalog.messages(game).into_iter().filter(|it| it.id == Some(id));
                entries.map(move |entry| (game.name, entry.name, entry.direction))
            };
            return Ok(Self::Id(id, games().flat_map(declared).collect()));
        }
        let edition = catalog.edition;
        let names_in = |edition: Edition| {
            let catalog = Catalog { edition, ..catalog.clone() };
            games().flat_map(move |game| catalog.names(game))
        };
        let pattern = WildMatch::new(text);
        let is_in = |edition: Edition| names_in(edition).any(|name| pattern.matches(name));
        if is_in(edition) {
            return Ok(Self::Name(pattern));
        }
        if let Some(other) = Edition::ALL.iter().find(|&&other| is_in(other)) {
            return Err(Failure::Usage(format!(
                "no message of edition {edition} matches {text:?}; it needs --edition {other}"
            )));
        }
        let hint = Some(suggestion(text, names_in(edition))).filter(|hint| !hint.is_empty());
        let hint = hint.as_deref().unwrap_or("; `gamewire list PROTOCOL` has their names");
        Err(Failure::Usage(format!("no message matches {text:?}{hint}")))
    }

    /// An error matches as the message that is malformed does.
    pub(super) fn matches(&self, finding: &Finding<'_>) -> bool {
        let (name, opaque_id) = match finding.content {
            Content::Message(item, _) => (item.name(), item.parts().1.opaque_id()),
            Content::Error(error) => (error.message().unwrap_or_default(), None),
            _ => return false,
        };
        match (self, opaque_id) {
            (Self::Name(pattern), _) => pattern.matches(name),
            (Self::Id(id, _), Some(own)) => own == u64::from(*id),
            (Self::Id(_, declared), None) => declared.iter().any(|&(game, own, direction)| {
                own == name
                    && finding.game.is_some_and(|it| it.name == game)
                    && direction.is_none_or(|it| Some(it) == finding.direction)
            }),
        }
    }
}
