//! Characters and creatures.

use gamewire_core::message;

use crate::field::{
    Bool, CountedUtf16Be, Equipment, EquipmentLayout, Facing, Graphic, MobileFlags, Notoriety,
    PaperdollFlags, Serial, Str, StrZ, Utf16BeZ,
};

/// Sets the place and the look of the player's own character.
#[message(big, trailing)]
pub struct MobileUpdate {
    /// The player's character.
    pub serial: Serial,
    /// Its shape, from the client's animations.
    pub body: Graphic,
    /// Added to the body.
    pub body_offset: u8,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// Its state.
    pub flags: MobileFlags,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The part of the world. Emulators send 0.
    pub server_id: u16,
    /// The way that it faces.
    pub direction: Facing,
    /// The height.
    pub z: i8,
}

/// Moves or turns a mobile that is in view.
#[message(big, trailing)]
pub struct MobileMoving {
    /// The mobile.
    pub serial: Serial,
    /// Its shape, from the client's animations.
    pub body: Graphic,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i8,
    /// The way that it faces.
    pub direction: Facing,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// Its state.
    pub flags: MobileFlags,
    /// How the player stands to it, which colours its name.
    pub notoriety: Notoriety,
}

/// Brings a mobile into view, with all that it wears.
#[message(big, trailing)]
pub struct MobileIncoming {
    /// The mobile.
    pub serial: Serial,
    /// Its shape, from the client's animations.
    pub body: Graphic,
    /// The tile from the west.
    pub x: u16,
    /// The tile from the north.
    pub y: u16,
    /// The height.
    pub z: i8,
    /// The way that it faces.
    pub direction: Facing,
    /// Its colour, or 0 for that of the art.
    pub hue: u16,
    /// Its state.
    pub flags: MobileFlags,
    /// How the player stands to it, which colours its name.
    pub notoriety: Notoriety,
    /// What it wears, with its hair and its mount.
    #[wire(until = 0_u32, with = EquipmentLayout)]
    pub equipment: Vec<Equipment>,
}

/// Takes a mobile or an item out of view.
#[message(big, trailing)]
#[doc(alias = "RemoveItem")]
pub struct RemoveObject {
    /// The object.
    pub serial: Serial,
}

/// Plays one of a body's animations.
#[message(big, trailing)]
#[doc(alias = "MobileAnimation")]
pub struct Animation {
    /// The mobile.
    pub serial: Serial,
    /// The animation, whose meaning depends on the body.
    pub action: u16,
    /// How many of its frames to play.
    pub frame_count: u16,
    /// How often to play it.
    pub repeat_count: u16,
    /// Whether it plays backwards.
    pub reverse: Bool,
    /// Whether it plays more than once.
    pub repeat: Bool,
    /// The pause between frames.
    pub delay: u8,
}

/// Plays an animation by its meaning, whatever the body.
#[message(big, trailing)]
#[doc(alias = "NewMobileAnimation")]
pub struct AnimationV2 {
    /// The mobile.
    pub serial: Serial,
    /// The kind, such as an attack or a death.
    pub r#type: u16,
    /// Which one of that kind.
    pub action: u16,
    /// The variation.
    pub mode: u8,
}

/// Asks for a mobile's name, or gives it.
#[message(big, trailing)]
pub struct MobileName {
    /// The mobile.
    pub serial: Serial,
    /// The name, in the server's answer.
    #[wire(tail, personal = Name)]
    pub name: Option<Str<30>>,
}

/// Renames a pet.
#[message(big, trailing)]
pub struct RenameRequest {
    /// The mobile.
    pub serial: Serial,
    /// The new name.
    #[wire(personal = Name)]
    pub name: Str<30>,
}

/// Opens the window that shows what a mobile wears.
#[message(big, trailing)]
#[doc(alias = "DisplayPaperdoll")]
pub struct Paperdoll {
    /// The mobile.
    pub serial: Serial,
    /// Its name and titles.
    #[wire(personal = Typed)]
    pub title: Str<60>,
    /// What the window shows and allows.
    pub flags: PaperdollFlags,
}

/// Asks for a character's profile, or changes it.
#[message(big, trailing)]
#[doc(alias = "ProfileReq")]
pub struct ProfileRequest {
    /// 0 to read, 1 to change.
    pub mode: u8,
    /// The mobile.
    pub serial: Serial,
    /// Not known.
    #[br(if(mode == 1))]
    pub unknown_1: Option<u16>,
    /// The new profile.
    #[br(if(mode == 1))]
    #[wire(personal = Typed)]
    pub text: Option<CountedUtf16Be>,
}

/// Shows a character's profile.
#[message(big, trailing)]
#[doc(alias = "DisplayProfile")]
pub struct Profile {
    /// The mobile.
    pub serial: Serial,
    /// The name and titles above it.
    #[wire(personal = Typed)]
    pub header: StrZ,
    /// What the player cannot edit, such as the account's age.
    #[wire(personal = Typed)]
    pub footer: Utf16BeZ,
    /// The player's own text.
    #[wire(personal = Typed)]
    pub body: Utf16BeZ,
}

/// Says whether a bonded pet is a ghost.
#[message(big, trailing)]
pub struct BondedStatus {
    /// The pet.
    pub serial: Serial,
    /// Whether the pet is dead.
    pub dead: Bool,
}
