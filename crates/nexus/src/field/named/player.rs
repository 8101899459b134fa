//! The named values of a player's character and its progress.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// A character's race.
    pub struct Race(u16) {
        NONE = 0,
        HUMAN = 1,
        ESHARA = 2,
        GRANOK = 3,
        AURIN = 4,
        DRAKEN = 5,
        MECHARI = 12,
        CHUA = 13,
        MORDESH = 16,
    }

    /// A character's class.
    pub struct Class(u32) {
        WARRIOR = 1,
        ENGINEER = 2,
        ESPER = 3,
        MEDIC = 4,
        STALKER = 5,
        SPELLSLINGER = 7,
        PVP_TEAM = 23,
    }

    /// A character's sex.
    pub struct Sex(u8) {
        MALE = 0,
        FEMALE = 1,
    }

    /// A character's second calling, beside its class.
    pub struct PlayerPath(u32) {
        SOLDIER = 0,
        SETTLER = 1,
        SCIENTIST = 2,
        EXPLORER = 3,
    }

    /// A side. These are a few of the client's table.
    pub struct Faction(u32) {
        DOMINION = 166,
        EXILE = 167,
        MATCHING_TEAM1 = 391,
        MATCHING_TEAM2 = 392,
    }

    /// A set of key bindings.
    pub struct InputSet(u32) {
        DEFAULT1 = 0,
        DEFAULT2 = 1,
        DEFAULT3 = 2,
        ACCOUNT = 3,
        CHARACTER = 4,
    }

    /// An option that the client tells the server of.
    pub struct OptionType(u32) {
        CASTING = 0,
        SHARED_CHALLENGE = 1,
    }

    /// What experience was earned for.
    pub struct ExperienceReason(u32) {
        LOAD = 0,
        CHEAT = 1,
        KILL_CREATURE = 2,
        QUEST = 3,
        CLUSTER_BONUS = 4,
        SPELL = 5,
        EXPLORATION = 6,
        QUEST_EPISODE_COMPLETION = 7,
        PATH_MISSION = 8,
        PATH_EPISODE = 9,
        KILL_PERFORMANCE = 10,
        MULTI_KILL = 11,
        KILLING_SPREE = 12,
        TELEGRAPH_INTERRUPT = 13,
        TELEGRAPH_EVADE = 14,
        MOMENTUM = 15,
        RESTED = 16,
        PUBLIC_EVENT = 17,
        PERIODIC_QUEST = 18,
    }

    /// A kind of lore.
    pub struct DatacubeType(u8) {
        DATACUBE = 0,
        CHRONICLE = 1,
        JOURNAL = 2,
    }

    /// How far a quest has come.
    pub struct QuestState(u32) {
        ACCEPTED = 1,
        ACHIEVED = 2,
        COMPLETED = 3,
        BOTCHED = 4,
        MENTIONED = 5,
        ABANDONED = 6,
        IGNORED = 7,
    }

    /// How hard an instance is.
    pub struct WorldDifficulty(u8) {
        NORMAL = 0,
        VETERAN = 1,
    }

    /// Why a player has to leave a world.
    pub struct WorldRemovalReason(u8) {
        GROUP_MEMBERSHIP = 0,
        KICKED_FROM_COMMUNITY = 1,
        COMMUNITY_DISBAND = 2,
        LEFT_COMMUNITY = 3,
    }
}

flags! {
    #![binrw]

    /// The paths that a character may follow.
    pub struct UnlockedPaths(u8) {
        SOLDIER = 0x1,
        SETTLER = 0x2,
        SCIENTIST = 0x4,
        EXPLORER = 0x8,
    }

    /// A character's options that the server keeps.
    pub struct CharacterFlags(u32) {
        FRIEND_BLOCK = 0x2,
        IGNORE_DUEL_REQUESTS = 0x8,
        HOLOMARK_HIDE_LEFT = 0x20,
        HOLOMARK_HIDE_RIGHT = 0x40,
        HOLOMARK_HIDE_BACK = 0x80,
        HOLOMARK_NEAR = 0x200,
    }

    /// Whether a quest is tracked, and which of its objectives are done.
    pub struct QuestStateFlags(u32) {
        TRACKED = 0x2,
        OBJECTIVE0_COMPLETE = 0x4,
        OBJECTIVE1_COMPLETE = 0x8,
        OBJECTIVE2_COMPLETE = 0x10,
        OBJECTIVE3_COMPLETE = 0x20,
        OBJECTIVE4_COMPLETE = 0x40,
        OBJECTIVE5_COMPLETE = 0x80,
    }

    /// The periods after which quests can be done again.
    pub struct QuestPeriods(u8) {
        DAILY = 0x1,
        WEEKLY = 0x2,
        MONTHLY = 0x4,
        YEARLY = 0x8,
    }

    /// What an instance enforces and allows.
    pub struct WorldSettings(u8) {
        WORLD_FORCES_LEVEL_SCALING = 0x1,
        TRANSMAT_TELEPORT = 0x4,
        HOLO_CRYPT_TELEPORT = 0x8,
    }
}
