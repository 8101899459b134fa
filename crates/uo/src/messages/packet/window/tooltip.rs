//! What the client shows about an object under the cursor.

use gamewire_core::codec::form::EndMark;
use gamewire_core::message;

use crate::field::{
    ContextMenuEntry, CountedUtf16Le, EquipmentDetails, MenuEntries, MenuFormat, Serial, Tagged,
};

/// Asks for the [`Tooltip`] of several objects.
#[message(big)]
#[doc(alias = "BatchQueryProperties")]
pub struct TooltipRequest {
    /// The objects.
    #[wire(until_end)]
    pub serials: Vec<Serial>,
}

/// Asks for the [`Tooltip`] of one object.
#[message(big, trailing)]
#[doc(alias = "QueryProperties")]
pub struct PropertiesRequest {
    /// The object.
    pub serial: Serial,
}

/// Gives the lines of an object's tooltip.
#[message(big, trailing)]
#[doc(alias("ObjectPropertyList", "MegaCliloc"))]
pub struct Tooltip {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u16,
    /// The object.
    pub serial: Serial,
    /// Not known.
    pub unknown_2: u16,
    /// Changes with the lines.
    #[wire(personal = Typed)]
    pub revision: u32,
    /// The lines, the name first.
    #[wire(until = 0_u32)]
    pub properties: Vec<Property>,
}

/// One line of a [`Tooltip`].
#[message(big)]
pub struct Property {
    /// The number of a text in the client's files.
    pub cliloc: u32,
    /// What fills the gaps in that text, between tabs. `#123` stands for another cliloc.
    #[wire(personal = Typed)]
    pub arguments: CountedUtf16Le,
}

/// Says which tooltip an object has, so that the client can use its cache.
#[message(big, trailing)]
#[doc(alias = "OPLInfo")]
pub struct TooltipRevision {
    /// The object.
    pub serial: Serial,
    /// That of the [`Tooltip`]. RunUO adds 0x40000000 to it here.
    #[wire(personal = Typed)]
    pub revision: u32,
}

/// Says which tooltip an object has, to a client before 5.0.0.
///
/// It has the subcommand of [`EquipmentInfo`], and is told from that by its length of 13 bytes.
#[message(big)]
pub struct TooltipRevisionOld {
    /// The object.
    pub serial: Serial,
    /// That of the [`Tooltip`].
    #[wire(personal = Typed)]
    pub revision: u32,
}

/// Describes a weapon or armour to a client that has no tooltips.
#[message(big, trailing)]
#[doc(alias = "DisplayEquipmentInfo")]
pub struct EquipmentInfo {
    /// The item.
    pub serial: Serial,
    /// Its name.
    pub cliloc: u32,
    /// What else is known of it.
    #[wire(flatten, with = Tagged)]
    pub details: EquipmentDetails,
    /// Whether the details end with the packet in place of -1.
    #[wire(hidden, with = EndMark::<32>(Some(u32::MAX)))]
    pub unterminated: bool,
}

/// Asks for an object's [`ContextMenu`].
#[message(big, trailing)]
pub struct ContextMenuRequest {
    /// The object.
    pub serial: Serial,
}

/// Shows what can be done with an object.
#[message(big, trailing)]
#[doc(alias = "DisplayContextMenu")]
pub struct ContextMenu {
    /// The layout of the entries.
    #[wire(default = MenuFormat::LONG)]
    pub format: MenuFormat,
    /// The object.
    pub serial: Serial,
    /// The choices. The body of another format is `trailing`.
    #[br(if(format.has_layout()))]
    #[wire(means = "format in {short, long}")]
    #[wire(with = MenuEntries(format), default = Some(Vec::new()))]
    pub entries: Option<Vec<ContextMenuEntry>>,
}

/// Picks an entry of a [`ContextMenu`].
#[message(big, trailing)]
pub struct ContextMenuResponse {
    /// The object.
    pub serial: Serial,
    /// The entry's `index`.
    pub index: u16,
}
