//! The types of the packets' fields.

mod arguments;
mod boolean;
mod chat;
mod context_menu;
mod deflated;
mod enhanced;
mod enumerations;
mod equipment;
mod equipment_details;
mod flags;
mod footprint;
mod form;
mod height;
mod house;
mod packed_list;
mod skills;
mod text;
mod tool;
pub mod version;
mod window;

pub(crate) use self::arguments::EitherOrder;
pub use self::arguments::{Announced, BuffArguments};
pub use self::boolean::Bool;
pub use self::chat::*;
pub use self::context_menu::ContextMenuEntry;
pub(crate) use self::context_menu::MenuEntries;
pub(crate) use self::deflated::DeflatedLines;
pub use self::deflated::{Deflated, DeflatedStr};
pub use self::enhanced::*;
pub use self::enumerations::*;
pub use self::equipment::Equipment;
pub(crate) use self::equipment::EquipmentLayout;
pub(crate) use self::equipment_details::Tagged;
pub use self::equipment_details::{EquipmentAttribute, EquipmentDetails};
pub use self::flags::*;
pub use self::footprint::{Footprint, PlacedTile};
pub(crate) use self::form::{
    AsManyAsFit, CharacterSlots, ContainedItems, NoCount, TaggedInteger, TwelveBits, UnlessText,
};
pub use self::height::Height;
pub(crate) use self::house::DeflatedPlanes;
pub use self::house::{CustomizationAction, HousePlane, HouseTile, PlaneMode};
pub use self::packed_list::PackedList;
pub(crate) use self::skills::SkillList;
pub use self::skills::{SkillId, SkillsType};
pub use self::text::*;
pub use self::tool::*;
pub use self::window::*;
