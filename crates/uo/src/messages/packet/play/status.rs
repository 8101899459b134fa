//! Attributes, and lasting effects.

use gamewire_core::{ByteArray, Bytes, message};

use crate::field::{BarColor, Bool, QueryType, Race, Serial, Str};
use crate::version;

/// Asks for a mobile's [`Status`] or [`Skills`](crate::packet::Skills).
#[message(big, trailing)]
pub struct MobileQuery {
    /// Always 0xedededed.
    #[wire(default = 0xeded_eded)]
    pub pattern: u32,
    /// Which of the two.
    pub r#type: QueryType,
    /// The mobile.
    pub serial: Serial,
}

/// Fills a mobile's status window.
///
/// Edition 2 decodes it as [`RevisedStatus`](crate::packet::RevisedStatus).
#[message(big, trailing)]
#[doc(alias = "MobileStatus")]
pub struct Status {
    /// The mobile.
    pub serial: Serial,
    /// Its name.
    #[wire(personal = Name)]
    pub name: Str<30>,
    /// The hit points that it has.
    pub hits: u16,
    /// The most hit points that it can have.
    pub hits_max: u16,
    /// Whether the player may rename it.
    pub can_rename: Bool,
    /// How much follows. It is 0 for others than the player, whose hit points are then scaled.
    pub level: u8,
    /// What every client shows of the player. Sphere ends the packet before it for any other object,
    /// whatever the level.
    #[br(if(level >= 1))]
    #[wire(flatten, tail)]
    pub basics: Option<StatusBasics>,
    /// The most stones that it can carry.
    #[br(if(basics.is_some() && level >= 5))]
    pub weight_max: Option<u16>,
    /// Its race.
    #[br(if(basics.is_some() && level >= 5))]
    pub race: Option<Race>,
    /// The most that strength, dexterity and intelligence may add up to.
    #[br(if(basics.is_some() && level >= 2))]
    pub stat_cap: Option<u16>,
    /// The control slots that its pets take.
    #[br(if(basics.is_some() && level >= 3))]
    pub followers: Option<u8>,
    /// The control slots that it has.
    #[br(if(basics.is_some() && level >= 3))]
    pub followers_max: Option<u8>,
    /// The figures that came with Age of Shadows.
    #[br(if(basics.is_some() && level >= 4))]
    #[wire(flatten)]
    pub combat: Option<StatusCombat>,
    /// Caps and bonuses, in the order of [`ExtendedStat`](crate::field::ExtendedStat).
    #[br(if(basics.is_some() && level >= 6))]
    #[wire(until_end)]
    pub extended: Option<Vec<i16>>,
}

/// The part of a [`Status`] from level 1.
#[message(big)]
pub struct StatusBasics {
    /// Whether it is a woman.
    pub female: Bool,
    /// Gives hit points, and lets it carry more.
    pub strength: u16,
    /// Gives stamina.
    pub dexterity: u16,
    /// Gives mana.
    pub intelligence: u16,
    /// The stamina that it has.
    pub stamina: u16,
    /// The most stamina that it can have.
    pub stamina_max: u16,
    /// The mana that it has.
    pub mana: u16,
    /// The most mana that it can have.
    pub mana_max: u16,
    /// The coins that it carries.
    pub gold: u32,
    /// Its armour rating or, from level 4, its physical resistance.
    pub armor: i16,
    /// The stones that it carries.
    pub weight: u16,
}

/// The part of a [`Status`] from level 4.
#[message(big)]
pub struct StatusCombat {
    /// The percentage of fire damage that it is spared.
    pub fire_resist: i16,
    /// The same for cold.
    pub cold_resist: i16,
    /// The same for poison.
    pub poison_resist: i16,
    /// The same for energy.
    pub energy_resist: i16,
    /// Improves its loot.
    pub luck: u16,
    /// The least that its weapon deals.
    pub damage_min: u16,
    /// The most.
    pub damage_max: u16,
    /// What it has left to pay for a paladin's spells.
    pub tithing_points: u32,
}

/// Closes a mobile's status window, or says that the player has.
#[message(big, trailing)]
pub struct CloseStatus {
    /// The mobile.
    pub serial: Serial,
}

/// Updates a mobile's hit points.
#[message(big, trailing)]
#[doc(alias = "MobileHits")]
pub struct Hits {
    /// The mobile.
    pub serial: Serial,
    /// The most that it can have.
    pub max: u16,
    /// What it has now.
    pub current: u16,
}

/// Updates a mobile's mana.
#[message(big, trailing)]
#[doc(alias = "MobileMana")]
pub struct Mana {
    /// The mobile.
    pub serial: Serial,
    /// The most that it can have.
    pub max: u16,
    /// What it has now.
    pub current: u16,
}

/// Updates a mobile's stamina.
#[message(big, trailing)]
#[doc(alias = "MobileStam")]
pub struct Stamina {
    /// The mobile.
    pub serial: Serial,
    /// The most that it can have.
    pub max: u16,
    /// What it has now.
    pub current: u16,
}

/// Updates a mobile's hit points, mana and stamina at once.
#[message(big, trailing)]
#[doc(alias = "MobileAttributes")]
pub struct Attributes {
    /// The mobile.
    pub serial: Serial,
    /// The most hit points that it can have.
    pub hits_max: u16,
    /// The hit points that it has.
    pub hits: u16,
    /// The most mana that it can have.
    pub mana_max: u16,
    /// The mana that it has.
    pub mana: u16,
    /// The most stamina that it can have.
    pub stamina_max: u16,
    /// The stamina that it has.
    pub stamina: u16,
}

/// Colours a mobile's health bar.
#[message(big, trailing)]
#[doc(alias = "HealthbarPoison")]
pub struct HealthBar {
    /// The mobile.
    pub serial: Serial,
    /// The colours that change.
    #[wire(count = u16)]
    pub bars: Vec<BarState>,
}

/// The same as [`HealthBar`] for the Enhanced client. Before 5.0.0a its id has no body.
#[message(big, trailing)]
pub struct HealthBarV2 {
    /// The mobile.
    #[br(if(context.since(version::COMPRESSED_GUMPS)))]
    #[wire(default = Some(Serial::NONE))]
    pub serial: Option<Serial>,
    /// The colours that change.
    #[br(if(context.since(version::COMPRESSED_GUMPS)))]
    #[wire(count = u16, default = Some(Vec::new()))]
    pub bars: Option<Vec<BarState>>,
}

/// One colour of a [`HealthBar`].
#[message(big)]
pub struct BarState {
    /// Which colour.
    pub color: BarColor,
    /// 0 for off. For green, the poison's level plus 1.
    pub level: u8,
}

/// Shows or removes the icon of a lasting effect.
///
/// Edition 2 decodes it as [`RevisedBuff`](crate::packet::RevisedBuff).
#[message(big, trailing)]
#[doc(alias = "AddBuffPacket")]
pub struct Buff {
    /// The mobile.
    pub serial: Serial,
    /// The effect.
    pub icon: u16,
    /// How many descriptions follow. 0 removes the icon.
    pub entries: u16,
    /// The first description.
    #[br(if(entries >= 1))]
    #[wire(flatten)]
    pub entry: Option<BuffEntry>,
}

/// What a [`Buff`] says of its effect.
#[message(big)]
pub struct BuffEntry {
    /// What caused it. RunUO sends 0.
    pub source_type: u16,
    /// Not known.
    pub unknown_1: u16,
    /// The icon again.
    pub entry_icon: u16,
    /// Its place among effects with that icon.
    pub queue_index: u16,
    /// Not known.
    pub unknown_2: u32,
    /// How long it lasts, or 0 for no countdown.
    pub seconds: u16,
    /// Not known.
    pub unknown_3: ByteArray<3>,
    /// The tooltip's title.
    pub title_cliloc: u32,
    /// The tooltip's text.
    pub text_cliloc: u32,
    /// A further text, or 0.
    pub extra_cliloc: u32,
    /// The texts' arguments, and any further entries. Edition 2 has them as text.
    pub arguments: Bytes,
}
