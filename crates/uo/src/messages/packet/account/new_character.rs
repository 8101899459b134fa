//! Making and changing characters, beyond what the classic client does.

use gamewire_core::{ByteArray, message};

use crate::field::{AsManyAsFit, Bool, Graphic, Race, Str};
use crate::packet::{CharacterSlot, StartingSkill};

/// Makes a character and enters the world, from the Kingdom Reborn and Enhanced clients.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct CreateCharacterV3 {
    /// Always 0xedededed.
    #[wire(default = 0xeded_eded)]
    pub pattern: u32,
    /// The place in the character list, from 0.
    pub slot: u32,
    #[wire(personal = Name)]
    pub name: Str<30>,
    #[wire(secret)]
    pub password: Str<30>,
    /// The template that was picked, or 0 for the player's own choice of skills.
    pub profession: u8,
    /// The `index` of a [`City`](crate::packet::City). POL takes it for flags.
    pub city: u8,
    pub female: Bool,
    /// Sphere expects other numbers from Kingdom Reborn.
    pub race: Race,
    pub strength: u8,
    pub dexterity: u8,
    pub intelligence: u8,
    pub skin_hue: u16,
    /// Not known.
    pub unknown_1: ByteArray<8>,
    pub skills: [StartingSkill; 4],
    /// Not known.
    pub unknown_2: ByteArray<26>,
    pub hair_hue: u16,
    pub hair: Graphic,
    /// Not known.
    pub unknown_3: ByteArray<6>,
    pub shirt_hue: u16,
    /// POL takes it for the colour of the trousers.
    pub shirt: Graphic,
    /// Not known.
    pub unknown_4: u8,
    pub face_hue: u16,
    pub face: Graphic,
    /// Not known.
    pub unknown_5: u8,
    pub beard_hue: u16,
    pub beard: Graphic,
}

/// Lists the account's characters during play, so that the player can pick another.
#[message(big, trailing)]
pub struct ChangeCharacter {
    /// How many have a character.
    pub used_slots: u8,
    /// Not known.
    pub unknown_1: u8,
    /// Every slot, the empty ones too.
    #[wire(with = AsManyAsFit(60))]
    pub characters: Vec<CharacterSlot>,
}
