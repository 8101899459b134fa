//! A mobile's figures and lasting effects.

use gamewire_core::{ByteArray, message};

use crate::field::{Bool, BuffArguments, ExtendedStat, Race, Serial, Str};
use crate::packet::StatusBasics;

/// Fills a mobile's status window.
///
/// Unlike [`Status`](crate::packet::Status), it also holds the 84 bytes that one shard sends under
/// a level of 5 or more: those of level 4, without `tithing_points`.
#[message(big, trailing, name = "status")]
pub struct RevisedStatus {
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
    /// What every client shows of the player. Sphere ends the packet before it for any other
    /// object, whatever the level.
    #[br(if(level >= 1))]
    #[wire(flatten, tail)]
    pub basics: Option<StatusBasics>,
    /// The most stones that it can carry. The packet of 84 bytes lacks it.
    #[br(if(basics.is_some() && level >= 5))]
    #[wire(tail = 19)]
    pub weight_max: Option<u16>,
    /// Its race.
    #[br(if(weight_max.is_some()))]
    pub race: Option<Race>,
    /// The most that strength, dexterity and intelligence may add up to.
    #[br(if(basics.is_some() && level >= 2))]
    pub stat_cap: Option<u16>,
    /// The control slots that its pets take.
    #[br(if(basics.is_some() && level >= 3))]
    pub followers: Option<u8>,
    /// The control slots that it has.
    #[br(if(followers.is_some()))]
    pub followers_max: Option<u8>,
    /// The figures that came with Age of Shadows.
    #[br(if(basics.is_some() && level >= 4))]
    #[wire(flatten)]
    pub combat: Option<CombatFigures>,
    /// What it has left to pay for a paladin's spells.
    #[br(if(basics.is_some() && level == 4 || weight_max.is_some()))]
    pub tithing_points: Option<u32>,
    /// Caps and bonuses, in the order of [`ExtendedStat`].
    #[br(if(weight_max.is_some() && level >= 6))]
    #[wire(until_end)]
    pub extended: Option<Vec<i16>>,
}

impl RevisedStatus {
    /// One of the values in `extended`, if the server has sent it.
    pub fn extended_stat(&self, stat: ExtendedStat) -> Option<i16> {
        self.extended.as_ref()?.get(usize::from(stat.0)).copied()
    }
}

/// The part of a [`RevisedStatus`] from level 4.
#[message(big)]
pub struct CombatFigures {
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
}

/// Shows or removes the icon of a lasting effect.
///
/// Unlike [`Buff`](crate::packet::Buff), it has the arguments as text.
#[message(big, trailing, name = "buff")]
pub struct RevisedBuff {
    /// The mobile.
    pub serial: Serial,
    /// The effect.
    pub icon: u16,
    /// How many descriptions follow. 0 removes the icon.
    pub entries: u16,
    /// The first description. Any others are `trailing`.
    #[br(if(entries >= 1))]
    #[wire(flatten)]
    pub entry: Option<BuffDescription>,
}

/// What a [`RevisedBuff`] says of its effect.
#[message(big)]
pub struct BuffDescription {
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
    /// What fills the gaps in the title, between tabs.
    #[wire(tail, default = Some("".into()), personal = Typed)]
    pub title_arguments: Option<BuffArguments>,
    /// The same for the text.
    #[wire(tail, default = Some("".into()), personal = Typed)]
    pub text_arguments: Option<BuffArguments>,
    /// The same for the further text. Sphere may leave it out.
    #[wire(tail, default = Some("".into()), personal = Typed)]
    pub extra_arguments: Option<BuffArguments>,
}
