//! The publisher's editing client, and its queue of calls for help.
//!
//! ServUO is the only source. It reads or writes these packets but does next to nothing with them, so
//! little is known of them beyond their fields' names.

use gamewire_core::{ByteArray, message};

use crate::field::{Bool, CountedStr, EditType, Graphic, Str};

/// Asks to begin or to end editing.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodModeRequest {
    pub enabled: Bool,
}

/// Answers a [`GodModeRequest`].
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodModeReply {
    pub enabled: Bool,
}

/// Places an item, a mobile or a fixed item.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodEdit {
    pub r#type: EditType,
    pub x: u16,
    pub y: u16,
    pub graphic: Graphic,
    pub z: i8,
    pub hue: u16,
}

/// Sets the height of a tile.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodChangeZ {
    pub x: u16,
    pub y: u16,
    pub z: i8,
}

/// Covers a rectangle with one kind of ground.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodNewTerrain {
    pub x: u16,
    pub y: u16,
    pub graphic: Graphic,
    pub width: u16,
    pub height: u16,
}

/// Makes a region.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodNewRegion {
    #[wire(personal = Name)]
    pub name: Str<40>,
    /// Not known.
    pub unknown_1: u32,
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
    pub z_min: i16,
    pub z_max: i16,
    #[wire(personal = Typed)]
    pub description: Str<40>,
    pub sound: u16,
    pub music: u16,
    pub night_sound: u16,
    pub dungeon: u8,
    pub light: u16,
}

/// Removes a fixed item.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodDeleteStatic {
    pub x: u16,
    pub y: u16,
    pub z: i16,
    pub graphic: Graphic,
}

/// Asks for an overview of the world.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodViewQuery {
    pub r#type: u8,
}

/// Asks for figures of the server.
#[message(big, trailing)]
#[doc(alias = "GameCentralMoniter")]
#[expect(missing_docs, reason = "the names say it")]
pub struct GodMonitor {
    pub r#type: u8,
    pub number: u32,
}

/// One number, whose use is not known.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Sequence {
    pub sequence: u8,
}

/// Its use is not known.
#[message(big, trailing)]
pub struct InvalidMapEnable {}

/// Says how many calls for help are waiting.
#[message(big, trailing)]
#[doc(alias = "GQCount")]
#[expect(missing_docs, reason = "the names say it")]
pub struct QueueCount {
    /// Not known.
    pub unknown_1: u16,
    pub count: u32,
}

/// Describes a call for help.
#[message(big, trailing)]
#[doc(alias = "GQRequest")]
#[expect(missing_docs, reason = "the names say it")]
pub struct QueueRequest {
    /// Not known.
    pub unknown_1: ByteArray<22>,
    pub region: CountedStr<16>,
    pub seconds: u32,
    pub map: u16,
    pub x: u32,
    pub y: u32,
    pub z: i32,
    pub volume: u32,
    pub rank: u32,
    /// Not known.
    pub unknown_2: u32,
    pub r#type: u32,
}
