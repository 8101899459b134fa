use gamewire_core::inspect::Struct;
use gamewire_core::layout::Grammar;
use gamewire_core::protocol::carriage::Carriage;
use gamewire_core::protocol::{
    BitOrder, Entry, Item, Layer, LogSyntax, Protocol, Setting, Transport,
};
use gamewire_core::record::{Record, suggestion};

use crate::engine::Engine;
use crate::players::{AnyWitness, witness_of};
use crate::{Direction, Edition, GAMES, Role};

/// A protocol, a layer or an option that does not exist, or an option's value that makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub(crate) String);

impl UsageError {
    /// The error for a name that is not among `known`.
    pub(crate) fn unknown(what: &str, given: &str, known: &[&str]) -> Self {
        let hint = match (suggestion(given, known.iter().copied()), known) {
            (hint, _) if !hint.is_empty() => hint,
            (_, []) => "; there are none".to_owned(),
            _ => format!("; the choices are {}", known.join(", ")),
        };
        Self(format!("{given:?} is no {what}{hint}"))
    }
}

/// A place in a protocol's stack where bytes can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayerInfo {
    /// Its name.
    pub name: &'static str,
    /// What its bytes are.
    pub summary: &'static str,
    /// The way that they travel, if they cannot travel both.
    pub direction: Option<Direction>,
}

impl LayerInfo {
    fn of<P: Protocol>(layer: &Layer<P>) -> Self {
        Self { name: layer.name(), summary: layer.summary(), direction: layer.direction() }
    }

    pub(crate) fn suits(&self, direction: Direction) -> bool {
        self.direction.is_none_or(|own| own == direction)
    }
}

/// An option of a protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionInfo {
    /// Its name.
    pub key: &'static str,
    /// Its values and its default.
    pub summary: &'static str,
}

impl OptionInfo {
    fn of<P>(setting: &Setting<P>) -> Self {
        Self { key: setting.key(), summary: setting.summary() }
    }
}

type ItemOf = fn(&Record, Direction) -> crate::Result<(Box<dyn Item>, Role)>;

/// One protocol, described without its types.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Game {
    /// The protocol's name, such as `samp`.
    pub name: &'static str,
    /// The game's name.
    pub title: &'static str,
    /// What carries it.
    pub transport: Transport,
    /// The ports that servers usually listen on.
    pub ports: &'static [u16],
    /// The order that bit offsets count in.
    pub bit_order: BitOrder,
    pub(crate) informs_later_flows: bool,
    pub(crate) grammar: &'static Grammar,
    layers: fn() -> Vec<LayerInfo>,
    options: fn() -> Vec<OptionInfo>,
    logs: fn() -> Vec<(&'static str, LogSyntax)>,
    item_of: ItemOf,
    witness: fn() -> Option<Box<dyn AnyWitness>>,
    carriage: fn(&str, &dyn Struct) -> Carriage,
    messages: fn(Edition) -> Vec<Entry>,
    opaque_messages: fn(Edition) -> Vec<(u32, &'static str)>,
    edition: Edition,
}

impl Game {
    /// The description of the protocol `P`, in edition 1. A [`Dissector`](crate::Dissector) and a
    /// [`Codec`](crate::Codec) run only those in [`GAMES`].
    pub const fn of<P: Protocol>() -> Self {
        Self {
            name: P::NAME,
            title: P::TITLE,
            transport: P::TRANSPORT,
            ports: P::PORTS,
            bit_order: P::BIT_ORDER,
            informs_later_flows: P::INFORMS_LATER_FLOWS,
            grammar: &P::GRAMMAR,
            layers: || P::LAYERS.iter().map(LayerInfo::of).collect(),
            options: || P::SETTINGS.iter().map(OptionInfo::of).collect(),
            logs: || P::LOGS.iter().map(|format| (format.name(), format.syntax())).collect(),
            item_of: |record, direction| {
                let item = P::Item::from_record(record, direction)?;
                let role = P::role(&item, record.edition());
                Ok((Box::new(item), role))
            },
            witness: witness_of::<P>,
            carriage: P::carriage,
            messages: P::Item::catalog_in,
            opaque_messages: P::opaque_messages_in,
            edition: Edition::V1,
        }
    }

    /// The protocol with this name.
    ///
    /// # Errors
    ///
    /// If this build has none.
    pub fn find(name: &str) -> Result<&'static Self, UsageError> {
        GAMES.iter().find(|game| game.name == name).ok_or_else(|| {
            let known: Vec<&str> = GAMES.iter().map(|game| game.name).collect();
            UsageError::unknown("protocol", name, &known)
        })
    }

    /// The same protocol, with the messages of this edition.
    #[must_use]
    pub const fn with_edition(self, edition: Edition) -> Self {
        Self { edition, ..self }
    }

    /// Its layers, the outermost first.
    pub fn layers(&self) -> Vec<LayerInfo> {
        (self.layers)()
    }

    /// Its options.
    pub fn options(&self) -> Vec<OptionInfo> {
        (self.options)()
    }

    /// The names of the packet logs that hold it.
    pub fn log_formats(&self) -> Vec<&'static str> {
        self.logs().into_iter().map(|(name, _)| name).collect()
    }

    /// The declaration of every message.
    pub fn messages(&self) -> Vec<Entry> {
        (self.messages)(self.edition)
    }

    /// The id and the name of each message that has no known layout.
    pub fn opaque_messages(&self) -> Vec<(u32, &'static str)> {
        (self.opaque_messages)(self.edition)
    }

    /// Every name that one of its records can have.
    pub fn message_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        let mut names: Vec<&str> = self.messages().iter().map(|entry| entry.name).collect();
        // An id that an edition types in one direction keeps its opaque name in the other.
        let mut opaque = (self.opaque_messages)(Edition::V1);
        opaque.retain(|(_, name)| self.edition == Edition::V1 || !names.contains(name));
        names.extend(opaque.into_iter().map(|(_, name)| name));
        names.into_iter()
    }

    pub(crate) fn logs(&self) -> Vec<(&'static str, LogSyntax)> {
        (self.logs)()
    }

    /// The message of a record, and the part that it plays.
    pub(crate) fn item_of(
        &self,
        record: &Record,
        direction: Direction,
    ) -> crate::Result<(Box<dyn Item>, Role)> {
        match record.layout() {
            Some(layout) => Ok((Box::new(record.assemble(layout)?), Role::Payload)),
            None => (self.item_of)(record, direction),
        }
    }

    /// Starts to follow the players of one connection.
    pub(crate) fn witness(&self) -> Option<Box<dyn AnyWitness>> {
        (self.witness)()
    }

    /// What timing, loss and batching do to one of its messages.
    pub(crate) fn carriage(&self, item: &dyn Item) -> Carriage {
        let (name, fields) = item.parts();
        (self.carriage)(name, fields)
    }

    pub(crate) fn option_keys(&self) -> Vec<&'static str> {
        self.options().into_iter().map(|option| option.key).collect()
    }

    /// Sets an option of one of this protocol's engines.
    pub(crate) fn set_option(
        &self,
        engine: &mut dyn Engine,
        key: &str,
        value: &str,
    ) -> Result<(), UsageError> {
        match engine.set_option(key, value) {
            Some(result) => result.map_err(|error| UsageError(format!("{key}={value:?}: {error}"))),
            None => Err(UsageError::unknown(
                &format!("option of {}", self.name),
                key,
                &self.option_keys(),
            )),
        }
    }
}
