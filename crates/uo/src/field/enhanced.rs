//! Named values that the Kingdom Reborn and Enhanced clients have brought.

use gamewire_core::enumeration;

enumeration! {
    #![binrw]

    /// Which of the publisher's clients it is.
    pub struct ClientKind(u32) {
        CLASSIC = 0,
        THIRD_DAWN = 1,
        KINGDOM_REBORN = 2,
        ENHANCED = 3,
    }

    /// What a slot of the hotbar holds.
    pub struct HotbarSlot(u8) {
        SPELL = 1,
        WEAPON_ABILITY = 2,
        SKILL = 3,
        ITEM = 4,
        VIRTUE = 5,
    }

    /// What a tool is to gather.
    pub struct Resource(u16) {
        ORE = 0,
        SAND = 1,
        WOOD = 2,
        GRAVE = 3,
        RED_MUSHROOMS = 4,
    }

    /// What a mark on the player's map stands for.
    pub struct WaypointType(u16) {
        CORPSE = 1,
        PARTY_MEMBER = 2,
        RALLY_POINT = 3,
        QUEST_GIVER = 4,
        QUEST_DESTINATION = 5,
        HEALER = 6,
        POINT_OF_INTEREST = 7,
        LANDMARK = 8,
        TOWN = 9,
        DUNGEON = 10,
        /// Sphere takes it for a shrine.
        MOONGATE = 11,
        /// Sphere takes it for a moongate.
        SHOP = 12,
        PLAYER = 13,
    }

    /// How fast a step of a [`MoveRequestV2`](crate::packet::MoveRequestV2) is.
    pub struct Gait(u32) {
        WALK = 1,
        RUN = 2,
    }

    /// A place in `extended` of a [`RevisedStatus`](crate::packet::RevisedStatus). Those from 15 on go
    /// to the Enhanced client alone, and 23 to 25 are unused.
    pub struct ExtendedStat(u8) {
        PHYSICAL_RESIST_CAP = 0,
        FIRE_RESIST_CAP = 1,
        COLD_RESIST_CAP = 2,
        POISON_RESIST_CAP = 3,
        ENERGY_RESIST_CAP = 4,
        DEFENSE_CHANCE = 5,
        DEFENSE_CHANCE_CAP = 6,
        HIT_CHANCE = 7,
        SWING_SPEED = 8,
        DAMAGE_INCREASE = 9,
        LOWER_REAGENT_COST = 10,
        SPELL_DAMAGE = 11,
        CAST_RECOVERY = 12,
        CAST_SPEED = 13,
        LOWER_MANA_COST = 14,
        HITS_REGENERATION = 15,
        STAMINA_REGENERATION = 16,
        MANA_REGENERATION = 17,
        REFLECT_PHYSICAL = 18,
        ENHANCE_POTIONS = 19,
        STRENGTH_BONUS = 20,
        DEXTERITY_BONUS = 21,
        INTELLIGENCE_BONUS = 22,
        HITS_BONUS = 26,
        STAMINA_BONUS = 27,
        MANA_BONUS = 28,
    }

    /// What a player's report is about.
    pub struct BugCategory(u16) {
        ENVIRONMENT = 1,
        WEARABLES = 2,
        COMBAT = 3,
        INTERFACE = 4,
        CRASH = 5,
        STUCK = 6,
        ANIMATIONS = 7,
        PERFORMANCE = 8,
        NPCS = 9,
        CREATURES = 10,
        PETS = 11,
        HOUSING = 12,
        LOST_ITEM = 13,
        EXPLOIT = 14,
        OTHER = 15,
    }
}
