use crate::filter::{FilterError, Path, Trail};
use crate::schema::Schema;

/// What a [`Comparison`](super::Comparison) passes over.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    ignored: Vec<Path>,
    pub(super) compares_volatile: bool,
}

impl Rules {
    /// Rules that pass over the values of volatile fields, and nothing else.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same rules. With `compares`, seeds, cookies and clocks count too.
    #[must_use]
    pub fn with_volatile(self, compares: bool) -> Self {
        Self { compares_volatile: compares, ..self }
    }

    /// The same rules, which also pass over the fields, the messages or the protocol that a [`Path`]
    /// names. `gamewire.error` names all malformed messages.
    ///
    /// # Errors
    ///
    /// If it is no path, or no message has it.
    pub fn ignoring(mut self, path: &str, schema: &Schema) -> Result<Self, FilterError> {
        self.ignored.push(Path::new(path, schema)?);
        // A lone name is read as a field's if any game has one, which would spare another's message.
        for (game, name) in schema.messages().iter().filter(|(_, name)| *name == path) {
            let mut fields = schema.fields().iter();
            if !fields.any(|field| field.game.name == game.name && field.path == path) {
                self.ignored.push(Path::new(&format!("{}.{name}", game.name), schema)?);
            }
        }
        Ok(self)
    }

    pub(super) fn ignores_message(&self, game: &str, message: &str, is_malformed: bool) -> bool {
        self.ignored.iter().any(|path| path.covers_message(game, message, is_malformed))
    }

    pub(super) fn ignores_field(
        &self,
        game: &str,
        message: &str,
        trail: &Trail,
        is_number: bool,
    ) -> bool {
        self.ignored.iter().any(|path| path.covers_field(game, message, trail, is_number))
    }
}
