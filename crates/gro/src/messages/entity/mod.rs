//! The first values of the entities that a [`NetObjectCreate`] makes. Only players' are known.
//!
//! Their numbers are big-endian, with few exceptions. One emulator fills them with little-endian
//! placeholders, which come out with their bytes swapped.
//!
//! ```
//! use gamewire_gro::Entity;
//! use gamewire_gro::body::NetObjectCreate;
//! use gamewire_gro::entity::AbstractPlayerEntity;
//!
//! let player = AbstractPlayerEntity { handle: 1, name: "Wren".into(), ..Default::default() };
//! let create = NetObjectCreate::default().with_entity(player)?;
//! assert_eq!((create.bank, create.element), (0x2c, 0x15));
//! assert!(matches!(create.entity()?, Some(Entity::AbstractPlayerEntity(it)) if it.name == "Wren"));
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod loadout;
mod mask;
mod player;

use gamewire_core::{Result, message};

pub use self::loadout::*;
pub use self::mask::Mask;
pub use self::player::*;
use super::held::{Held, Inner};
use crate::body::NetObjectCreate;

/// A new entity's values. The id is its bank, and in the low byte its element.
#[message(big, id_type = u16)]
pub enum Entity {
    PlayerEntity(Box<PlayerEntity>) = 0x2a05,
    AbstractPlayerEntity(Box<AbstractPlayerEntity>) = 0x2c15,
}

impl NetObjectCreate {
    /// The entity in `data`, if its bank and element have a layout.
    ///
    /// # Errors
    ///
    /// If the data does not fit that layout.
    pub fn entity(&self) -> Result<Option<Entity>> {
        self.held_entity().map(Held::decode).transpose()
    }

    /// The same message, with the bank, the element and the data of `entity`.
    ///
    /// # Errors
    ///
    /// If the entity does not encode.
    pub fn with_entity(self, entity: impl Into<Entity>) -> Result<Self> {
        let entity = entity.into();
        let [bank, element] = entity.id().to_be_bytes();
        Ok(Self { bank, element, data: entity.to_bytes()?, ..self })
    }

    pub(crate) fn held_entity(&self) -> Option<Held<'_, Entity>> {
        Held::new(u16::from_be_bytes([self.bank, self.element]).into(), self.data.as_slice())
    }
}
