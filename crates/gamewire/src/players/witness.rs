//! The games' witnesses, with the types erased.

use gamewire_core::Direction;
use gamewire_core::protocol::sightings::{Report, Terrain, Witness};
use gamewire_core::protocol::{Item, Protocol};

/// A [`Witness`] of any protocol.
pub(crate) trait AnyWitness: Send {
    fn terrain(&self) -> &'static Terrain;
    fn watch(&mut self, item: &dyn Item, direction: Direction, upgrades: bool, report: Report<'_>);
}

impl<I: Item> AnyWitness for Box<dyn Witness<I>> {
    fn terrain(&self) -> &'static Terrain {
        (**self).terrain()
    }

    fn watch(&mut self, item: &dyn Item, direction: Direction, upgrades: bool, report: Report<'_>) {
        let Some(item) = item.downcast_ref() else { return };
        (**self).watch(item, direction, report);
        if upgrades {
            self.watch_opaque(item, direction, report);
        }
    }
}

pub(crate) fn witness_of<P: Protocol>() -> Option<Box<dyn AnyWitness>> {
    Some(Box::new(P::witness()?))
}
