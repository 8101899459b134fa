//! The named values of items, loot and trade.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// One of the inventories that hold items.
    pub struct InventoryLocation(u16) {
        EQUIPPED = 0,
        INVENTORY = 1,
        PLAYER_BANK = 2,
        ABILITY = 4,
        GUILD_BANK_TAB1 = 100,
        GUILD_BANK_TAB2 = 101,
        GUILD_BANK_TAB3 = 102,
        GUILD_BANK_TAB4 = 103,
        GUILD_BANK_TAB5 = 104,
        GUILD_BANK_TAB6 = 105,
        GUILD_BANK_TAB7 = 106,
        GUILD_BANK_TAB8 = 107,
        GUILD_BANK_TAB9 = 108,
        GUILD_BANK_TAB10 = 109,
        WAR_PARTY_BANK_TAB1 = 200,
        WAR_PARTY_BANK_TAB2 = 201,
        WAR_PARTY_BANK_TAB3 = 202,
        WAR_PARTY_BANK_TAB4 = 203,
        WAR_PARTY_BANK_TAB5 = 204,
        WAR_PARTY_BANK_TAB6 = 205,
        WAR_PARTY_BANK_TAB7 = 206,
        WAR_PARTY_BANK_TAB8 = 207,
        WAR_PARTY_BANK_TAB9 = 208,
        WAR_PARTY_BANK_TAB10 = 209,
    }

    /// A place on the body that something is seen in.
    pub struct ItemSlot(u8) {
        ARMOR_CHEST = 1,
        ARMOR_LEGS = 2,
        ARMOR_HEAD = 3,
        ARMOR_SHOULDER = 4,
        ARMOR_FEET = 5,
        ARMOR_HANDS = 6,
        WEAPON_TOOL = 7,
        WEAPON_PRIMARY = 20,
        BODY_SKIN = 24,
        BODY_FACE = 25,
        BODY_EYE = 26,
        BODY_EAR = 27,
        BODY_HAIR = 28,
        BODY_TATOO = 29,
        BODY_TAIL = 30,
        BODY_HAND = 31,
        BODY_FACIAL_HAIR = 39,
        ARMOR_SHIELDS = 43,
        ARMOR_GADGET = 46,
        BAG = 47,
        GUILD_STANDARD_SCAN_LINES = 52,
        GUILD_STANDARD_TRIM = 53,
        GUILD_STANDARD_BACKGROUND_ICON = 54,
        GUILD_STANDARD_FOREGROUND_ICON = 55,
        GUILD_STANDARD_CHEST = 56,
        ARMOR_WEAPON_ATTACHMENT = 57,
        ARMOR_SYSTEM = 58,
        ARMOR_AUGMENT = 59,
        ARMOR_IMPLANT = 60,
        GUILD_STANDARD_BACK = 61,
        GUILD_STANDARD_SHOULDER_L = 62,
        GUILD_STANDARD_SHOULDER_R = 63,
        ENGINEER_MECH_SUIT = 64,
        MOUNT = 65,
        MOUNT_FRONT = 66,
        MOUNT_BACK = 67,
        MOUNT_LEFT = 68,
        MOUNT_RIGHT = 69,
        BODY_TYPE = 70,
        WEAPON_ARM_CANNON = 71,
    }

    /// Why an item has come, changed or gone.
    pub struct ItemUpdateReason(u8) {
        STACK_SPLIT = 0,
        CONSUME_CHARGE = 1,
        SPELL_REAGENT = 2,
        TRANSFORM = 3,
        CHEAT = 4,
        SALVAGE = 5,
        EXTRACT = 6,
        VENDOR = 7,
        QUEST = 8,
        SPELL_EFFECT = 9,
        SCRIPT = 10,
        PATH_REWARD = 11,
        RESOURCE_CONVERSION = 12,
        AUCTION = 13,
        MATERIAL_BAG_CONVERSION = 14,
        LOOT = 15,
        BUYBACK = 16,
        CRAFTING = 17,
        NEW_CHARACTER = 18,
        PUBLIC_EVENT = 19,
        MAIL = 20,
        PLAYER_REQUESTED = 21,
        GUILD_BANK = 22,
        TRADE = 23,
        HOUSING_CRATE = 24,
        GM = 25,
        EXPIRED = 26,
        GADGET = 27,
        ALT_SPELL = 28,
        CHALLENGE = 29,
        SETTLER_IMPROVEMENT_CONSUME_RESOURCE = 30,
        HOUSING_CONTRIBUTION = 31,
        HOUSING_UPKEEP = 32,
        TRADESKILL_ADDITIVE_COST = 33,
        TRADESKILL_GLYPH = 34,
        UNIQUE_CLEANUP = 35,
        PATH_EXPLORER_REWARD = 36,
        CHARACTER_RECUSTOMIZATION = 37,
        LOOT_FORGE = 38,
        REWARD_TRACK = 39,
        MATCHING_REWARD = 40,
        DYE_COSTUME = 41,
        ITEM_DEPRECATION = 42,
        PUBLIC_EVENT_OBJECTIVE = 43,
        MTX_CHEST = 44,
        GENERIC_UNLOCK = 47,
        REWARD_ROTATION = 48,
        NO_REASON = 49,
    }

    /// What a price is paid in.
    pub struct CostType(u8) {
        NONE = 0,
        ITEM = 1,
        CURRENCY = 2,
        ACCOUNT_CURRENCY = 3,
    }

    /// A currency that belongs to the character.
    pub struct CurrencyType(u8) {
        NONE = 0,
        CREDITS = 1,
        RENOWN = 2,
        ELDER_GEMS = 3,
        CRAFTING_VOUCHER = 4,
        PRESTIGE = 5,
        SHADES_EVE_SILVER = 6,
        GLORY = 7,
        WINTERFEST_COLD_CAST = 9,
        TRIPLOONS = 10,
        RED_ESSENCE = 11,
        BLUE_ESSENCE = 12,
        GREEN_ESSENCE = 13,
        PURPLE_ESSENCE = 14,
        WAR_COIN = 15,
    }

    /// What a piece of loot is.
    pub struct LootItemType(u32) {
        STATIC_ITEM = 0,
        ALT_TABLE = 1,
        CASH = 2,
        SPELL = 4,
        CURRENCY_EXCHANGE = 5,
        VIRTUAL_ITEM = 6,
        ADVENTURE_SPELL = 7,
        ACCOUNT_ITEM = 8,
        ACCOUNT_CURRENCY = 9,
    }

    /// A player's claim to a piece of loot.
    pub struct LootRollAction(u32) {
        NEED = 0,
        GREED = 1,
        PASS = 2,
    }

    /// A step of a trade, or the reason for its end.
    pub struct TradeResult(u8) {
        ERROR_INITIATING = 0,
        PLAYER_LOG_OUT = 1,
        PLAYER_CANCELED = 2,
        PLAYER_ACCEPTED_INVITE = 3,
        PLAYER_DECLINED_INVITE = 4,
        MISSING_PLAYER = 5,
        INITIATOR_COMMITTED = 6,
        INITIATOR_UNCOMMITTED = 7,
        TARGET_COMMITTED = 8,
        TARGET_UNCOMMITTED = 9,
        NOTHING_TO_TRADE = 10,
        FINISHED_SUCCESS = 11,
        DB_FAILED_TO_INIT = 12,
        DB_FAILED = 13,
        ERROR_ADDING_ITEM = 14,
        ERROR_REMOVING_ITEM = 15,
        TARGET_BUSY = 16,
        TARGET_NOT_ALLOWED_TO_TRADE = 17,
        INVITE_FAILED_NO_TRADING = 18,
    }
}

flags! {
    #![binrw]

    /// The kinds of armour and weapon that a character can use.
    pub struct ItemProficiencies(u32) {
        BATTLE_ARMOR = 0x1,
        HEAVY_ARMOR = 0x2,
        MEDIUM_ARMOR = 0x4,
        LIGHT_ARMOR = 0x8,
        GREAT_WEAPON = 0x10,
        SHOTGUN = 0x20,
        HEAVY_GUN = 0x40,
        WRENCH = 0x80,
        RESONATORS = 0x100,
        BATTERY_PACK = 0x200,
        BERSERKER_WEAPON = 0x400,
        SHADOW_CRYSTAL = 0x800,
        PISTOLS = 0x1000,
        SWORD = 0x2000,
        MACE = 0x4000,
        INSTRUMENT = 0x8000,
        STAVE = 0x10000,
        SPELL_TOME = 0x20000,
        PSYBLADE = 0x40000,
        MIND_GEM = 0x80000,
        CLAWS = 0x100000,
        RELIC = 0x200000,
    }
}
