//! The types of the packets' fields.

mod boolean;
mod context_menu;
mod deflated;
mod enhanced;
mod enumerations;
mod equipment;
mod equipment_details;
mod flags;
mod form;
mod packed_list;
mod skills;
mod text;
pub mod version;

pub use self::boolean::Bool;
pub use self::context_menu::ContextMenuEntry;
pub(crate) use self::context_menu::EntryLayout;
pub(crate) use self::deflated::DeflatedLines;
pub use self::deflated::{Deflated, DeflatedStr};
pub use self::enhanced::*;
pub use self::enumerations::*;
pub use self::equipment::Equipment;
pub(crate) use self::equipment::EquipmentLayout;
pub(crate) use self::equipment_details::Tagged;
pub use self::equipment_details::{EquipmentAttribute, EquipmentDetails};
pub use self::flags::*;
pub(crate) use self::form::TwelveBits;

pub use self::packed_list::PackedList;
pub(crate) use self::skills::SkillList;
pub use self::skills::{SkillId, SkillsType};
pub use self::text::*;
