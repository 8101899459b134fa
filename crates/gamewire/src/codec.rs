use std::borrow::Cow;

use gamewire_core::protocol::StreamEncoder;
use gamewire_core::record::Record;
use gamewire_core::{Direction, Edition, Result};

use crate::engine::{Engine, Outlet};
use crate::layouts::{Layouts, with_hint};
use crate::{Finding, Game, UsageError, games};

/// One layer of a protocol that is chosen at run time, in one direction.
#[derive(Debug)]
pub struct Codec {
    game: &'static Game,
    engine: Box<dyn Engine>,
    layer: &'static str,
    direction: Direction,
    traced: bool,
    edition: Edition,
    layouts: Layouts,
}

impl Codec {
    /// The outermost layer of the protocol with this name.
    ///
    /// # Errors
    ///
    /// If there is no such protocol.
    pub fn new(protocol: &str, direction: Direction) -> Result<Self, UsageError> {
        let game = Game::find(protocol)?;
        let layer = game.layers().iter().find(|it| it.suits(direction)).map_or("", |it| it.name);
        let engine = games::engines().swap_remove(games::index_of(game));
        let (edition, layouts) = (Edition::V1, Layouts::default());
        Ok(Self { game, engine, layer, direction, traced: false, edition, layouts })
    }

    /// The same codec, for bytes that start at this layer.
    ///
    /// # Errors
    ///
    /// If the protocol has no such layer in this direction.
    pub fn with_layer(self, name: &str) -> Result<Self, UsageError> {
        let layers = self.game.layers();
        match layers.iter().find(|layer| layer.name == name) {
            Some(layer) if layer.suits(self.direction) => Ok(Self { layer: layer.name, ..self }),
            Some(_) => Err(UsageError(format!(
                "the layer {name} is for {} only",
                self.direction.reversed()
            ))),
            None => {
                let known: Vec<&str> = layers.iter().map(|layer| layer.name).collect();
                Err(UsageError::unknown(&format!("layer of {}", self.game.name), name, &known))
            }
        }
    }

    /// The same codec, with an option set. The key may start with the protocol's name and a dot.
    ///
    /// # Errors
    ///
    /// If the protocol has no such option, or it cannot take this value.
    pub fn with_option(mut self, key: &str, value: &str) -> Result<Self, UsageError> {
        let bare = key.strip_prefix(self.game.name).and_then(|key| key.strip_prefix('.'));
        self.game.set_option(&mut *self.engine, bare.unwrap_or(key), value)?;
        Ok(self)
    }

    /// The same codec, with or without a field tree in each finding.
    #[must_use]
    pub fn traced(self, traced: bool) -> Self {
        Self { traced, ..self }
    }

    /// The same codec, which decodes with the layouts of this edition. It takes a record that states
    /// no edition to be of this one too.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// The same codec, which decodes and encodes the messages of these layouts in every edition.
    #[must_use]
    pub fn with_layouts(self, layouts: Layouts) -> Self {
        Self { layouts, ..self }
    }

    /// Its edition, which is 1 unless it is set.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Its protocol.
    pub fn game(&self) -> &'static Game {
        self.game
    }

    /// The name of the layer that its bytes start at.
    pub fn layer(&self) -> &'static str {
        self.layer
    }

    /// The way that its bytes travel.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Calls `on_finding` with all that `bytes` hold.
    pub fn decode(&self, bytes: &[u8], mut on_finding: impl FnMut(&Finding<'_>)) {
        let outlet = Outlet {
            direction: self.direction,
            traced: self.traced,
            traces_values: true,
            edition: self.edition,
            overlay: self.layouts.of(self.game),
            sink: &mut |event| on_finding(&Finding::new(None, self.game, event)),
        };
        self.engine.decode(self.layer, bytes, outlet);
    }

    /// The bytes of [nested](Record::nest) records.
    ///
    /// # Errors
    ///
    /// If a record does not belong where it stands, or does not encode.
    pub fn encode(&self, records: &[Record]) -> Result<Vec<u8>> {
        let mut records = Cow::from(records);
        if self.layouts.of(self.game).is_some() {
            records.to_mut().iter_mut().for_each(|record| self.bind(record));
        }
        self.engine.encode(self.layer, self.direction, &records).map_err(with_hint)
    }

    pub(crate) fn bind(&self, record: &mut Record) {
        self.layouts.bind(self.game, self.direction, record);
    }

    pub(crate) fn stream_encoder(&self) -> Option<Box<dyn StreamEncoder + '_>> {
        self.engine.stream_encoder(self.layer, self.direction)
    }
}
