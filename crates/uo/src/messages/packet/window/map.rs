//! Maps that are items, and marks on the player's own map.

use gamewire_core::message;

use crate::field::{Graphic, Map, PinAction, Serial, Utf16LeZ, WaypointType};

/// Opens a map, before 7.0.13.0.
#[message(big, trailing)]
pub struct MapDetails {
    /// What it shows.
    #[wire(flatten)]
    pub view: MapView,
}

/// Opens a map, from 7.0.13.0 on.
#[message(big, trailing)]
#[doc(alias = "NewMapDetails")]
pub struct MapDetailsV2 {
    /// What it shows. Sphere alone swaps the width and the height here.
    #[wire(flatten)]
    pub view: MapView,
    /// The facet, numbered as [`Map`](crate::field::Map) is.
    pub map: u16,
}

/// The part of the world that a map shows, and the size of its picture.
#[message(big)]
pub struct MapView {
    /// The map.
    pub serial: Serial,
    /// The window's art.
    #[wire(default = Graphic(0x139d))]
    pub gump: Graphic,
    /// The tile at its west edge.
    pub left: u16,
    /// The tile at its north edge.
    pub top: u16,
    /// The tile at its east edge.
    pub right: u16,
    /// The tile at its south edge.
    pub bottom: u16,
    /// In pixels.
    pub width: u16,
    /// In pixels.
    pub height: u16,
}

/// Changes the pins of a map, or whether they may be changed.
#[message(big, trailing)]
#[doc(alias = "MapCommand")]
#[expect(missing_docs, reason = "the names say it")]
pub struct MapPin {
    /// The map.
    pub serial: Serial,
    pub action: PinAction,
    /// The pin's place among the others. With [`PinAction::EDITING_STATE`], whether the map may be
    /// edited.
    pub pin: u8,
    /// Pixels from the left of the picture.
    pub x: u16,
    /// Pixels from its top.
    pub y: u16,
}

/// Marks a place on the player's map.
#[message(big, trailing)]
#[doc(alias = "DisplayWaypoint")]
#[expect(missing_docs, reason = "the names say it")]
pub struct AddWaypoint {
    /// The object that it stands for.
    pub serial: Serial,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i8,
    pub map: Map,
    pub r#type: WaypointType,
    /// 1 or 0.
    pub ignore_object: u16,
    /// Its label.
    pub cliloc: u32,
    /// What fills the gaps in that text. ServUO adds a second NUL.
    #[wire(personal = Typed)]
    pub arguments: Utf16LeZ,
}

/// Takes an [`AddWaypoint`] back.
#[message(big, trailing)]
pub struct RemoveWaypoint {
    /// The object that it stood for.
    pub serial: Serial,
}
