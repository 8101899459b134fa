//! The named values of spells and fights.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// Whether a spell has hit.
    pub struct CombatResult(u8) {
        AVOID = 0,
        CRITICAL = 1,
        HIT = 2,
        NEEDS_TELEGRAPH_EVALUATION = 3,
        OUTSIDE_TELEGRAPH = 4,
        OUTSIDE_TELEGRAPH_INVALID = 5,
        INSIDE_TELEGRAPH = 6,
        NEEDS_HIT_RESULT_CALC = 7,
    }

    /// A kind of damage or of healing.
    pub struct DamageType(u8) {
        PHYSICAL = 1,
        TECH = 2,
        MAGIC = 3,
        HEAL = 4,
        HEAL_SHIELDS = 5,
        FALL = 6,
        SUFFOCATE = 7,
    }

    /// A kind of crowd control.
    pub struct CcState(u8) {
        STUN = 0,
        SLEEP = 1,
        ROOT = 2,
        DISARM = 3,
        SILENCE = 4,
        POLYMORPH = 5,
        FEAR = 6,
        HOLD = 7,
        KNOCKDOWN = 8,
        VULNERABILITY = 9,
        VULNERABILITY_WITH_ACT = 10,
        DISORIENT = 11,
        DISABLE = 12,
        TAUNT = 13,
        DE_TAUNT = 14,
        BLIND = 15,
        KNOCKBACK = 16,
        PUSHBACK = 17,
        PULL = 18,
        POSITION_SWITCH = 19,
        TETHER = 20,
        SNARE = 21,
        INTERRUPT = 22,
        DAZE = 23,
        SUBDUE = 24,
        GROUNDED = 25,
        DISABLE_CINEMATIC = 26,
        ABILITY_RESTRICTION = 27,
    }

    /// Whether crowd control took hold.
    pub struct CcStateResult(u8) {
        OK = 0,
        INVALID_CC_STATE = 1,
        NO_TARGET_SPECIFIED = 2,
        TARGET_IMMUNE = 3,
        TARGET_INFINITE_INTERRUPT_ARMOR = 4,
        TARGET_INTERRUPT_ARMOR_REDUCED = 5,
        TARGET_INTERRUPT_ARMOR_BLOCKED = 6,
        STACKING_DOES_NOT_STACK = 7,
        STACKING_SHORTER_DURATION = 8,
        DIMINISHING_RETURNS_TRIGGER_CAP = 9,
    }

    /// A kind of streak.
    pub struct CombatMomentumStat(u8) {
        IMPULSE = 23,
        KILLING_PERFORMANCE = 24,
        KILL_CHAIN = 25,
        EVADE = 26,
        INTERRUPT = 27,
        CC_BREAK = 28,
    }

    /// Why there is no duel.
    pub struct DuelFailureReason(u8) {
        YOU_HAVE_DUEL_REQUEST_PENDING = 1,
        PLAYER_HAS_DUEL_REQUEST_PENDING = 2,
        YOU_ARE_IN_COMBAT = 3,
        PLAYER_IS_IN_COMBAT = 4,
        YOU_ARE_ALREADY_DUELING = 5,
        PLAYER_IS_ALREADY_DUELING = 6,
        CANNOT_DUEL_RIGHT_NOW = 7,
        TOO_FAR_AWAY = 8,
        CAN_ONLY_DUEL_SAME_FACTION = 9,
        PLAYER_IN_ANOTHER_PHASE = 10,
        PLAYER_IS_IGNORING_YOU = 11,
        INVALID_DUEL_TARGET = 12,
        CANNOT_DUEL_HERE = 13,
        PLAYER_CANNOT_DUEL_AT_THAT_LOCATION = 14,
        PLAYER_IS_IGNORING_DUELS = 15,
        YOU_CANNOT_DUEL_WHILE_DEAD = 16,
        CANNOT_DUEL_DEAD_PLAYER = 17,
        CANNOT_DUEL_IN_CROSS_FACTION_GROUP = 18,
    }

    /// How a duel has ended.
    pub struct DuelFinishReason(u8) {
        DEFEATED = 0,
        FORFEITED1 = 1,
        FORFEITED2 = 2,
        FORFEITED3 = 3,
        DECLINED_REQUEST = 4,
        DUEL_CANCELLED = 5,
    }
}

flags! {
    #![binrw]

    /// The keys that break a stun.
    pub struct StunKeys(u8) {
        FORWARD = 0x1,
        BACKWARD = 0x2,
        LEFT = 0x4,
        RIGHT = 0x8,
    }

    /// The ways to come back to life.
    pub struct ResurrectionOptions(u8) {
        WAKE_HERE = 0x1,
        HOLOCRYPT = 0x2,
        SPELL_CASTER_LOCATION = 0x4,
        EXIT_INSTANCE = 0x20,
        WAKE_HERE_SERVICE_TOKEN = 0x40,
    }
}
