//! Whether a path names a given message or field, for those who walk the fields themselves.

use super::Path;
use super::path::{Own, Part, Reading};

/// The names that lead to a value, each with the index of the list's element that follows it.
pub(crate) type Trail = [(&'static str, Option<usize>)];

impl Path {
    /// Whether it names the whole of such a message.
    pub(crate) fn covers_message(&self, game: &str, message: &str, is_malformed: bool) -> bool {
        self.readings_for(game, message).any(|reading| match &reading.part {
            Part::Field(steps) => steps.is_empty(),
            Part::Own(Own::Error) => is_malformed,
            Part::Own(_) | Part::AnyNumber(_) => false,
        })
    }

    /// Whether it names the value at the end of `trail` in such a message. The names of a record's
    /// own, such as `direction`, stand for the fields that have them.
    pub(crate) fn covers_field(
        &self,
        game: &str,
        message: &str,
        trail: &Trail,
        is_number: bool,
    ) -> bool {
        self.readings_for(game, message).any(|reading| match &reading.part {
            Part::Field(steps) => {
                steps.len() == trail.len()
                    && steps.iter().zip(trail).all(|((name, index), &(own, own_index))| {
                        name == own && (index.is_none() || *index == own_index)
                    })
            }
            Part::AnyNumber(name) => is_number && trail.last().is_some_and(|it| it.0 == name),
            Part::Own(own) => matches!(trail, [(name, _)] if own.is_spelt(name)),
        })
    }

    fn readings_for(&self, game: &str, message: &str) -> impl Iterator<Item = &Reading> {
        self.0.iter().filter(move |reading| {
            reading.game.is_none_or(|name| name == game)
                && reading.message.is_none_or(|name| name == message)
        })
    }
}

impl Own {
    fn is_spelt(self, name: &str) -> bool {
        super::resolve::OWN_PATHS.contains(&(name, self))
    }
}
