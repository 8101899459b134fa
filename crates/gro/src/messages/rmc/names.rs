//! The names of a lobby's protocols and methods.

use std::fmt;

use gamewire_core::codec::{Field, Generator};
use gamewire_core::inspect::{Inspect, Shape, View};
use gamewire_core::record::Input;
use gamewire_core::{Result, impl_serde};

use super::table::{PROTOCOLS, Protocol};

/// The name of the protocol with this id, if it is known.
pub fn protocol_name(protocol_id: u16) -> Option<&'static str> {
    Some(protocol(protocol_id)?.name)
}

/// The name of a protocol's method, if it is known.
///
/// Most names are the emulators', and may not be the game's own.
pub fn method_name(protocol_id: u16, method_id: u32) -> Option<&'static str> {
    protocol(protocol_id)?.methods.iter().find(|(id, _)| *id == method_id).map(|(_, name)| *name)
}

fn protocol(id: u16) -> Option<&'static Protocol> {
    PROTOCOLS.iter().find(|protocol| protocol.id == id)
}

/// The name that goes with an id beside it, for people to read. It is not on the wire, so any two are
/// equal.
#[derive(Clone, Copy, Default)]
pub struct Name(Option<&'static str>);

impl Name {
    /// The name, if the id had one when the message was decoded.
    pub const fn get(self) -> Option<&'static str> {
        self.0
    }

    pub(crate) fn of_protocol(protocol_id: u16) -> Self {
        Self(protocol_name(protocol_id))
    }

    pub(crate) fn of_method(protocol_id: u16, method_id: u32) -> Self {
        Self(method_name(protocol_id, method_id))
    }
}

impl PartialEq for Name {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Name {}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Inspect for Name {
    fn view(&self) -> View<'_> {
        self.0.map_or(View::Absent, View::Text)
    }
}

impl Field for Name {
    const SHAPE: Shape = <Option<String>>::SHAPE;

    fn initial() -> Self {
        Self::default()
    }

    fn generate(_: &mut Generator<'_>) -> Self {
        Self::default()
    }

    // A name that this release lacks is dropped and not refused, since encoding ignores it.
    fn from_input(input: &Input<'_>) -> Result<Self> {
        let given = input.value().as_str();
        let mut known = PROTOCOLS.iter().flat_map(|protocol| {
            protocol.methods.iter().map(|(_, name)| *name).chain([protocol.name])
        });
        Ok(Self(known.find(|name| Some(*name) == given)))
    }
}

impl_serde!([] Name);
