//! Listing, making and choosing characters.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::NetworkOrder;
use gamewire_core::{ByteArray, message};

use crate::field::{CharacterListFlags, ClientFlags, DeleteReason, Graphic, Padded, Recast, Str};
use crate::version;

/// Lists the account's characters, and the cities where a new one can start.
///
/// Edition 2 decodes it as [`RevisedCharacterList`](crate::packet::RevisedCharacterList).
#[message(big, trailing)]
pub struct CharacterList {
    /// Every slot, the empty ones too.
    #[wire(count = u8)]
    pub characters: Vec<CharacterSlot>,
    /// Where a new character can start.
    #[wire(count = u8)]
    pub cities: Vec<City>,
    /// What the client is to offer.
    #[wire(tail)]
    pub flags: Option<CharacterListFlags>,
    /// The slot that was played last, or -1.
    #[wire(tail)]
    pub last_slot: Option<i16>,
}

/// One of an account's character slots.
#[message(big)]
pub struct CharacterSlot {
    /// The character's name. It is empty in a free slot.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// Unused by the game. RunUO hides data for assistant programs after its NUL.
    #[wire(secret)]
    pub password: Str<30>,
}

/// A place where a new character can start.
#[message(big)]
pub struct City {
    /// What a new character's `city` answers with.
    pub index: u8,
    /// The city. Its field is a byte shorter before 7.0.13.0.
    #[wire(with = Recast::<Padded<31>>::when(!context.since(version::CITY_PLACES)))]
    pub name: Str<32>,
    /// The inn, with a field like that of the name.
    #[wire(with = Recast::<Padded<31>>::when(!context.since(version::CITY_PLACES)))]
    pub building: Str<32>,
    /// Where it is, from 7.0.13.0 on.
    #[br(if(context.since(version::CITY_PLACES)))]
    #[wire(flatten, default = Some(CityPlace::default()))]
    pub place: Option<CityPlace>,
}

/// Where a [`City`] is.
#[message(big)]
pub struct CityPlace {
    /// The tile from the west.
    pub x: u32,
    /// The tile from the north.
    pub y: u32,
    /// The height.
    pub z: i32,
    /// The facet, numbered as [`Map`](crate::field::Map) is.
    pub map: u32,
    /// Its description.
    pub cliloc: u32,
    /// Not known.
    pub unknown_1: u32,
}

/// Lists the characters again, after one was deleted.
#[message(big, trailing)]
pub struct CharacterListUpdate {
    /// Every slot, the empty ones too.
    #[wire(count = u8)]
    pub characters: Vec<CharacterSlot>,
}

/// Asks to delete a character.
#[message(big, trailing)]
pub struct DeleteCharacter {
    /// The password in clear, or nothing.
    #[wire(secret)]
    pub password: Str<30>,
    /// The place in the character list, from 0.
    pub slot: u32,
    /// The client's own address, as it sees it.
    #[wire(with = NetworkOrder, volatile, personal = Address)]
    pub client_address: Ipv4Addr,
}

/// Refuses to delete a character.
#[message(big, trailing)]
pub struct DeleteResult {
    /// Why.
    pub reason: DeleteReason,
}

/// Enters the world as a character of the list.
#[message(big, trailing)]
pub struct PlayCharacter {
    /// Always 0xedededed.
    #[wire(default = 0xeded_eded)]
    pub pattern: u32,
    /// The character's name.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// Not known.
    pub unknown_1: u16,
    /// The facets that the client has.
    pub client_flags: ClientFlags,
    /// Not known.
    pub unknown_2: ByteArray<24>,
    /// The place in the character list, from 0.
    pub slot: u32,
    /// The client's own address, as it sees it.
    #[wire(with = NetworkOrder, volatile, personal = Address)]
    pub client_address: Ipv4Addr,
}

/// Makes a character with three skills and enters the world, before 7.0.16.0.
#[message(big, trailing)]
pub struct CreateCharacter {
    /// Who the character is.
    #[wire(flatten)]
    pub traits: CharacterTraits,
    /// What it can do.
    pub skills: [StartingSkill; 3],
    /// How it looks and where it starts.
    #[wire(flatten)]
    pub outfit: CharacterOutfit,
}

/// Makes a character with four skills and enters the world, from 7.0.16.0 on.
#[message(big, trailing)]
#[doc(alias = "CreateCharacter70160")]
pub struct CreateCharacterV2 {
    /// Who the character is.
    #[wire(flatten)]
    pub traits: CharacterTraits,
    /// What it can do.
    pub skills: [StartingSkill; 4],
    /// How it looks and where it starts.
    #[wire(flatten)]
    pub outfit: CharacterOutfit,
}

/// Who a new character is.
#[message(big)]
pub struct CharacterTraits {
    /// Always 0xedededed.
    #[wire(default = 0xeded_eded)]
    pub pattern: u32,
    /// Not known.
    pub unknown_1: u32,
    /// Not known.
    pub unknown_2: u8,
    /// The character's name.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// Not known.
    pub unknown_3: u16,
    /// The facets that the client has.
    pub client_flags: ClientFlags,
    /// Not known.
    pub unknown_4: ByteArray<8>,
    /// The template that was picked, or 0 for the player's own choice of skills.
    pub profession: u8,
    /// Not known.
    pub unknown_5: ByteArray<15>,
    /// The low bit is set for a woman. The rest is a [`Race`](crate::field::Race), counted from 0 before 7.0.0.0.
    pub race_sex: u8,
    /// Gives hit points, and lets it carry more.
    pub strength: u8,
    /// Gives stamina.
    pub dexterity: u8,
    /// Gives mana.
    pub intelligence: u8,
}

/// A skill that a new character starts with.
#[message(big)]
pub struct StartingSkill {
    /// The skill, numbered as [`SkillId`](crate::field::SkillId) is.
    pub id: u8,
    /// Its level, in whole points.
    pub value: u8,
}

/// How a new character looks, and where it starts.
#[message(big)]
pub struct CharacterOutfit {
    /// The colour of its skin.
    pub skin_hue: u16,
    /// The hair style, or 0 for none.
    pub hair: Graphic,
    /// The colour of the hair.
    pub hair_hue: u16,
    /// The beard style, or 0 for none.
    pub beard: Graphic,
    /// The colour of the beard.
    pub beard_hue: u16,
    /// The `index` of a [`City`].
    pub city: u16,
    /// The place in the character list, from 0.
    pub slot: u32,
    /// The client's own address, as it sees it.
    #[wire(with = NetworkOrder, volatile, personal = Address)]
    pub client_address: Ipv4Addr,
    /// The colour of its first shirt.
    pub shirt_hue: u16,
    /// The colour of its first trousers.
    pub pants_hue: u16,
}
