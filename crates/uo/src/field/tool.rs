//! Named values of assistants and of the editing client.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// What the editing client places.
    pub struct EditType(u8) {
        ITEM = 4,
        MOBILE = 7,
        STATIC = 10,
    }
}

flags! {
    #![binrw]

    /// The features of an assistant program, such as Razor.
    pub struct AssistantFeatures(u64) {
        WEATHER_FILTER = 1 << 0,
        LIGHT_FILTER = 1 << 1,
        SMART_TARGET = 1 << 2,
        RANGED_TARGET = 1 << 3,
        OPEN_DOORS = 1 << 4,
        UNEQUIP_TO_CAST = 1 << 5,
        EQUIP_FOR_POTIONS = 1 << 6,
        POISON_CHECKS = 1 << 7,
        LOOPED_MACROS = 1 << 8,
        USE_ONCE_AGENT = 1 << 9,
        RESTOCK_AGENT = 1 << 10,
        SELL_AGENT = 1 << 11,
        BUY_AGENT = 1 << 12,
        POTION_HOTKEYS = 1 << 13,
        RANDOM_TARGETS = 1 << 14,
        CLOSEST_TARGETS = 1 << 15,
        OVERHEAD_HEALTH = 1 << 16,
        LOOT_AGENT = 1 << 17,
        BONE_CUTTER_AGENT = 1 << 18,
        SCRIPT_MACROS = 1 << 19,
        REMOUNT = 1 << 20,
        BANDAGE = 1 << 21,
        ENEMY_TARGET_SHARING = 1 << 22,
        SEASON_FILTER = 1 << 23,
        SPELL_TARGET_SHARING = 1 << 24,
    }
}
