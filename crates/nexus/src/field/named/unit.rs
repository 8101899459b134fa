//! The named values of units.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// One of a unit's present values.
    pub struct Stat(u8) {
        HEALTH = 0,
        FOCUS = 1,
        RESOURCE0 = 2,
        RESOURCE1 = 3,
        RESOURCE2 = 4,
        RESOURCE3 = 5,
        RESOURCE4 = 6,
        RESOURCE5 = 7,
        RESOURCE6 = 8,
        DASH = 9,
        LEVEL = 10,
        MENTOR_LEVEL = 11,
        STAND_STATE = 12,
        SHEATHED = 15,
        SHIELD = 20,
        INTERRUPT_ARMOUR = 21,
    }

    /// One of a unit's pools.
    pub struct Vital(u8) {
        INVALID = 0,
        HEALTH = 1,
        BREATH = 2,
        SHIELD_CAPACITY = 3,
        KINETIC_CELL = 4,
        RESOURCE0 = 5,
        RESOURCE1 = 6,
        RESOURCE2 = 7,
        RESOURCE3 = 8,
        RESOURCE4 = 9,
        RESOURCE5 = 10,
        RESOURCE6 = 11,
        STALKER_A = 12,
        STALKER_B = 13,
        STALKER_C = 14,
        FOCUS = 15,
        RESOURCE7 = 16,
        MEDIC_CORE = 18,
        SPELL_SURGE = 19,
        INTERRUPT_ARMOR = 20,
        ABSORPTION = 21,
        PUBLIC_RESOURCE0 = 22,
        PUBLIC_RESOURCE1 = 23,
        PUBLIC_RESOURCE2 = 24,
        VOLATILITY = 26,
        RESOURCE8 = 27,
        RESOURCE9 = 28,
        RESOURCE10 = 29,
        HEALING_ABSORPTION = 30,
    }

    /// A unit's pose.
    pub struct StandState(u8) {
        STAND = 0,
        SIT = 1,
        LYING_DOWN = 2,
        STATE0 = 3,
        STATE1 = 4,
        STATE2 = 5,
        LOOTING = 6,
        EMOTE = 7,
        STILL_POSE = 8,
        DEATH_POSE = 9,
        BURROWED = 10,
        STATE3 = 11,
        CHAIR = 12,
        MANNEQUIN = 13,
        LAND = 14,
        WATER = 15,
    }

    /// What a seat in a vehicle is for.
    pub struct VehicleSeatType(u8) {
        PILOT = 0,
        PASSENGER = 1,
        GUNNER = 2,
        INVALID = 3,
    }

    /// How a pet behaves.
    pub struct PetStance(u8) {
        ASSIST = 0,
        STAY = 1,
        PASSIVE = 2,
        DEFENSIVE = 3,
        AGGRESSIVE = 4,
    }
}

flags! {
    #![binrw]

    /// How a unit appears.
    pub struct EntityCreateFlags(u8) {
        SPAWN_ANIMATION = 0x1,
        NO_SPAWN_ANIMATION = 0x2,
        VENDOR = 0x4,
    }

    /// What has changed a player's health.
    pub struct HealthChange(u32) {
        FALL_DAMAGE = 0x40,
        SUFFOCATE_DAMAGE = 0x200,
    }

    /// Whether a player is open to attack, in its unit's model.
    pub struct PvpFlags(u8) {
        ENABLED = 0x1,
        FORCED = 0x2,
    }

    /// Whether a unit is open to attack by players.
    pub struct PvpState(u8) {
        PVP_ON = 0x1,
        FORCED = 0x2,
    }
}
