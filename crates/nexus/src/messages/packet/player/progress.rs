//! Experience, reputation, achievements, titles, paths and lore.

use gamewire_core::message;

use crate::field::{ExperienceReason, Faction, GenericError, PlayerPath, UnlockedPaths};

/// The player has earned experience.
#[message(Lsb0)]
pub struct ServerExperienceGained {
    pub total_xp_gained: u32,
    pub rest_xp_amount: u32,
    pub signature_xp_amount: u32,
    pub reason: ExperienceReason,
    pub unit_target: u32,
}

/// A reward for a feat in combat.
///
/// NexusForever also sends amounts of currency in it.
#[message(Lsb0, fill)]
pub struct ServerCombatReward {
    #[wire(bits = 5)]
    pub stat: u8,
    pub new_value: u64,
    pub combat_reward_id: u32,
    pub target_unit_id: u32,
}

/// Changes the player's standing with a faction.
#[message(Lsb0, fill)]
pub struct ServerReputationUpdate {
    #[wire(bits = 14)]
    pub faction_id: Faction,
    pub value: f32,
}

/// Gives a unit a standing with a faction in place of its own.
#[message(Lsb0, fill)]
pub struct ServerReputationOverrideAdd {
    pub unit_id: u32,
    #[wire(bits = 14)]
    pub faction_id: Faction,
    pub value: f32,
}

/// Takes a [`ServerReputationOverrideAdd`] back.
#[message(Lsb0, fill)]
pub struct ServerReputationOverrideRemove {
    pub unit_id: u32,
    #[wire(bits = 14)]
    pub faction_id: Faction,
}

/// All of the character's achievements.
#[message(Lsb0, fill)]
pub struct ServerAchievementInit {
    #[wire(count = u32)]
    pub achievements: Vec<Achievement>,
}

/// The achievements that have changed.
#[message(Lsb0, fill)]
pub struct ServerAchievementUpdate {
    pub deleted: bool,
    #[wire(count = u32)]
    pub achievements: Vec<Achievement>,
}

/// Progress towards one achievement.
#[message(Lsb0)]
pub struct Achievement {
    #[wire(bits = 15)]
    pub achievement_id: u16,
    pub data_0: u32,
    pub data_1: u32,
    pub date_completed: u64,
}

/// All of the character's titles.
#[message(Lsb0)]
pub struct ServerTitles {
    #[wire(count = u32)]
    pub titles: Vec<TitleEntry>,
}

/// An entry of [`ServerTitles`].
#[message(Lsb0)]
pub struct TitleEntry {
    #[wire(bits = 14)]
    pub title_id: u16,
    pub revoked: bool,
    pub in_schedule: bool,
    pub time_remaining: u32,
}

/// Grants or revokes a title.
#[message(Lsb0)]
pub struct ServerTitleUpdate {
    #[wire(bits = 14)]
    pub title_id: u16,
    pub already_owned: bool,
    pub revoked: bool,
}

/// The player has chosen a title to show.
#[message(Lsb0, fill)]
pub struct ClientTitleSet {
    #[wire(bits = 14)]
    pub title_id: u16,
}

/// The character's progress on each [`PlayerPath`].
#[message(Lsb0, fill)]
pub struct ServerPathInitialise {
    #[wire(bits = 3)]
    pub active_path: PlayerPath,
    pub path_progress: [u32; 4],
    #[wire(bits = 4)]
    pub path_unlocked_mask: UnlockedPaths,
    pub time_since_last_activate_in_days: f32,
}

/// Changes the experience on the active path.
#[message(Lsb0)]
pub struct ServerPathUpdateXp {
    pub total_xp: u32,
}

/// Asks to follow another path.
#[message(Lsb0, fill)]
pub struct ClientPathChangeRequest {
    #[wire(bits = 3)]
    pub path: PlayerPath,
    pub on_cooldown: bool,
}

/// Answers a [`ClientPathChangeRequest`].
#[message(Lsb0)]
pub struct ServerPathChangeResult {
    #[wire(bits = 8)]
    pub result: GenericError,
}

/// All the lore that the character has found.
#[message(Lsb0, fill)]
pub struct ServerDatacubeUpdateList {
    #[wire(count = u32)]
    pub datacubes: Vec<Datacube>,
    #[wire(count = u32)]
    pub volumes: Vec<Datacube>,
}

/// A piece of lore in a [`ServerDatacubeUpdateList`].
#[message(Lsb0)]
pub struct Datacube {
    #[wire(bits = 14)]
    pub datacube_id: u16,
    pub progress: u32,
}

/// The character has found a datacube.
#[message(Lsb0, fill)]
pub struct ServerDatacubeUpdate {
    #[wire(bits = 14)]
    pub datacube_id: u16,
    pub progress: u32,
}

/// The character has found a part of a volume of lore.
#[message(Lsb0, fill)]
pub struct ServerDatacubeVolumeUpdate {
    #[wire(bits = 14)]
    pub datacube_id: u16,
    pub progress: u32,
}
