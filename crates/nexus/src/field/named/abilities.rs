//! The named values of action bars and builds.

use gamewire_core::enumeration;

enumeration! {
    #![binrw]

    /// A further action bar.
    pub struct ShortcutSet(u8) {
        VEHICLE_BAR = 0,
        PRIMARY_PET_BAR = 1,
        PET_MINI_BAR0 = 2,
        PET_MINI_BAR1 = 3,
        PET_MINI_BAR2 = 4,
        PET_MINI_BAR3 = 5,
        PET_MINI_BAR4 = 6,
        FLOATING_SPELL_BAR = 7,
        FLOATING_DYNAMIC_SPELL_BAR = 8,
    }

    /// What a slot of an action bar holds.
    pub struct ShortcutType(u8) {
        NONE = 0,
        BAG_ITEM = 1,
        MACRO = 2,
        GAME_COMMAND = 3,
        SPELLBOOK_ITEM = 4,
    }

    /// A slot of the action bars. `LAS` is the limited action set, the main bar.
    pub struct UiLocation(u8) {
        LAS1 = 0,
        LAS2 = 1,
        LAS3 = 2,
        LAS4 = 3,
        LAS5 = 4,
        LAS6 = 5,
        LAS7 = 6,
        LAS8 = 7,
        GADGET = 8,
        PATH_ABILITY = 9,
        LEFT_SAB1 = 12,
        LEFT_SAB2 = 13,
        LEFT_SAB3 = 14,
        LEFT_SAB4 = 15,
        LEFT_SAB5 = 16,
        RIGHT_SAB1 = 24,
        RIGHT_SAB2 = 25,
        RIGHT_SAB3 = 26,
        RIGHT_SAB4 = 27,
        RIGHT_SAB5 = 28,
    }

    /// What came of a change to a build.
    pub struct LimitedActionSetResult(u8) {
        OK = 1,
        SLOT_UNLOCK_PREREQ_FALSE = 2,
        INVALID_SPELL_ACTION_SET_CATEGORY_GROUP_PLACEMENT = 7,
        INVALID_SLOT_ACTION_SET_CATEGORY_GROUP_ALLOWED = 8,
        SLOT_SPELL_ANY_MATCH_FAIL = 9,
        SLOT_SPELL_ALL_MATCH_FAIL = 10,
        SLOT_SPELL_NONE_MATCH_FAIL = 11,
        DUPLICATE_SPELL = 13,
        SPELL_ACTION_SET_PREREQ_FALSE = 14,
        SPELL_DEPENDENCY_ANY_MATCH_FAIL = 15,
        SPELL_DEPENDENCY_ALL_MATCH_FAIL = 16,
        SPELL_DEPENDENCY_NONE_MATCH_FAIL = 17,
        BAD_SPELL_IN_ACTION_SET = 18,
        ACTION_SET_REQUIREMENT_ANY_MATCH_FAIL = 19,
        ACTION_SET_REQUIREMENT_ALL_MATCH_FAIL = 20,
        ACTION_SET_REQUIREMENT_NONE_MATCH_FAIL = 21,
        INVALID_ACTION_SET_SIZE = 22,
        INVALID_UNIT = 23,
        INVALID_SLOT = 24,
        INVALID_ACTION_SET_TABLE = 25,
        SPELL_DEPENDENCY_MAX_MATCH_FAIL = 26,
        PLAYER_IS_DEAD = 27,
        RESTRICTED_IN_PVP = 28,
        MISSING_TAG = 29,
        IN_COMBAT = 30,
        ELDAN_AUGMENTATION_NOT_ENOUGH_POWER = 31,
        ELDAN_AUGMENTATION_LOCKED_INLAID = 32,
        ELDAN_AUGMENTATION_LOCKED_CATEGORY_TIER = 33,
        ELDAN_AUGMENTATION_INVALID_SERIES = 34,
        ELDAN_AUGMENTATION_INVALID_ID = 35,
        ELDAN_AUGMENTATION_INVALID_CATEGORY_ID = 36,
        ELDAN_AUGMENTATION_INVALID_CATEGORY_TIER = 37,
        UPDATE_SPELL_IN_PROGRESS = 38,
        IN_VOID = 39,
        INVALID_SPEC_INDEX = 40,
        INVALID_SPELL_TIER = 41,
        INSUFFICIENT_ABILITY_POINTS = 42,
        ELDAN_AUGMENTATION_VERSION_MISMATCH = 43,
        ELDAN_AUGMENTATION_SPEC_NOT_FOUND = 44,
        LAS_CHANGE_SPELL_FAILED = 45,
        SPEC_UNLOCK_PREREQ_FALSE = 46,
    }

    /// What came of a switch to another build.
    pub struct SpecError(u32) {
        OK = 0,
        INVALID_INDEX = 1,
        NO_CHANGE = 2,
        IN_COMBAT = 3,
        INVALID_PLAYER = 4,
        INDEX_LOCKED = 5,
        PVP_RESTRICTED = 6,
        IN_VOID = 7,
    }

    /// How many AMPs are taken out of a build.
    pub struct AmpRespecType(u8) {
        FULL = 0,
        SECTION = 1,
        SINGLE = 2,
    }
}
