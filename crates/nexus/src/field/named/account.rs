//! The named values of accounts, realms and logins.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// The language of a client's texts.
    pub struct Language(u32) {
        ENGLISH = 1,
        GERMAN = 2,
        FRENCH = 3,
        CHINESE = 5,
    }

    /// Whether a realm's players may fight each other.
    pub struct PvpType(u8) {
        PVE = 0,
        PVP = 1,
    }

    /// Why a login has failed.
    pub struct LoginResult(u32) {
        ERROR_UNKNOWN = 0,
        SUCCESS = 1,
        ERROR_DB = 2,
        ERROR_UNKNOWN_DB_CALLBACK = 3,
        ERROR_DUPLICATE_LOGIN = 4,
        ERROR_CANNOT_GET_NP_CONNECTION = 5,
        ERROR_HANDLE_CLIENT_LOGIN = 6,
        ERROR_INITIALIZE_NC_PLATFORM_LOGIN = 7,
        ERROR_NC_PLATFORM = 8,
        ERROR_INVALID_DATA = 9,
        INVALID_AUTHENTICATION_METHOD = 10,
        ERROR_START_TIMEOUT = 11,
        ERROR_FINISH_TIMEOUT = 12,
        ERROR_NO_ROLES = 13,
        ERROR_INVALID_TOKEN = 16,
        ERROR_NO_DATA_CENTER_PERMISSIONS = 17,
        NO_REALMS_AVAILABLE_AT_THIS_TIME = 18,
        CLIENT_SERVER_VERSION_MISMATCH = 19,
        ERROR_ACCOUNT_BANNED = 20,
        ACCOUNT_SUSPENDED = 21,
        ERROR_GETTING_SUBSCRIPTION = 22,
        ERROR_EMAIL_ADDRESS_MISMATCH = 23,
        ERROR_TWO_STEP_VERIFICATION_REQUIRED = 24,
        ERROR_PAYMENT_CONFIG = 25,
        ERROR_INVALID_CLIENT_IP = 26,
        ERROR_REGION_MISMATCH = 27,
    }

    /// Why a server closes a connection.
    pub struct ForceKickReason(u8) {
        GM_KICK = 6,
        INACTIVITY = 7,
        AUTH_DISCONNECT = 8,
        STS_DISCONNECT = 12,
        WORLD_DISCONNECT = 15,
        GAME_TIME_EXPIRED = 16,
        ACCOUNT_DISCONNECT = 19,
        TRANSACTION_FAIL = 20,
    }

    /// Why a player has left the world.
    pub struct LogoutReason(u8) {
        NONE = 0,
        KICKED = 6,
        IDLE = 7,
        USER_SERVER_CONNECTION_LOST = 8,
        AUTH_SERVER_CONNECTION_LOST = 12,
        WORLD_SERVER_CONNECTION_LOST = 15,
        GAME_TIME_EXHAUSTED = 16,
        ACCOUNT_DISCONNECTED = 19,
        DATABASE_TRANSACTION_FAILURE = 20,
        GENERIC_ERROR = 31,
    }

    /// Whether a realm can be entered.
    pub struct RealmStatus(u8) {
        OFFLINE = 1,
        DOWN = 2,
        STANDBY = 3,
        UP = 4,
    }

    /// How crowded a realm is.
    pub struct RealmPopulation(u8) {
        LOW = 0,
        MEDIUM = 1,
        HIGH = 2,
        FULL = 3,
    }

    /// How urgent an announcement is.
    pub struct BroadcastTier(u8) {
        HIGH = 0,
        MEDIUM = 1,
        LOW = 2,
    }

    /// What came of making, deleting, renaming or moving a character.
    pub struct CharacterModifyResult(u8) {
        DELETE_OK = 0,
        DELETE_FAILED = 1,
        DELETE_FAILED_GUILD_MASTER = 2,
        CREATE_OK = 3,
        CREATE_FAILED = 4,
        CREATE_FAILED_ITEMS = 5,
        CREATE_FAILED_UNIQUE_NAME = 6,
        CREATE_FAILED_ACTION_BAR = 7,
        CREATE_FAILED_QUESTS = 8,
        CREATE_FAILED_ACCOUNT_FULL = 9,
        CREATE_FAILED_INVALID_NAME = 10,
        CREATE_FAILED_FACTION = 11,
        CREATE_FAILED_INTERNAL = 12,
        RENAME_FAILED = 13,
        RENAME_FAILED_INTERNAL = 14,
        RENAME_FAILED_INVALID_NAME = 15,
        RENAME_FAILED_UNIQUE_NAME = 16,
        RENAME_FAILED_NO_RENAME = 17,
        RENAME_OK = 18,
        RENAME_FAILED_NO_CURRENCY = 19,
        REALM_TRANSFER_FAILED_INVALID_REALM = 20,
        REALM_TRANSFER_OK = 21,
        REALM_TRANSFER_FAILED_SERVER_DOWN = 22,
        REALM_TRANSFER_FAILED_CHARACTER_ONLINE = 23,
        REALM_TRANSFER_FAILED_INVALID_CHARACTER = 24,
        REALM_TRANSFER_FAILED_CHARACTER_LOCKED = 25,
        REALM_TRANSFER_FAILED_NO_CURRENCY = 26,
        REALM_TRANSFER_FAILED_DB_ERROR = 27,
        REALM_TRANSFER_FAILED_HAS_AUCTION = 28,
        REALM_TRANSFER_FAILED_IN_GUILD = 29,
        REALM_TRANSFER_FAILED_HAS_CREDD_EXCHANGE = 30,
        REALM_TRANSFER_FAILED_CHARACTER_BUSY = 31,
        REALM_TRANSFER_FAILED_HAS_MAIL = 32,
        REALM_TRANSFER_FAILED_SERVER_FULL = 33,
        REDEEM_CREDD_FAILED_NO_CREDD = 34,
        REDEEM_CREDD_FAILED_NO_ENTITLEMENT = 35,
        REDEEM_CREDD_FAILED_INTERNAL = 36,
        REDEEM_CREDD_OK = 37,
        REDEEM_CREDD_FAILED_INVALID_CREDD = 38,
        REDEEM_CREDD_FAILED_PLATFORM_ERROR = 39,
        REDEEM_CREDD_FAILED_PLATFORM_PERMA_FAIL = 40,
        REDEEM_CREDD_FAILED_PLATFORM_TEMP_FAIL = 41,
        DELETE_FAILED_CHARACTER_ONLINE = 42,
        RENAME_FAILED_CHARACTER_ONLINE = 43,
        CREATE_FAILED_CHARACTER_ONLINE = 44,
        REALM_TRANSFER_FAILED_NO_SUBSCRIPTION = 45,
        REALM_TRANSFER_FAILED_INTERNAL = 46,
        REALM_TRANSFER_FAILED_MONEY = 47,
        REALM_TRANSFER_FAILED_CHARACTER_COOLDOWN = 48,
        RENAME_FAILED_GAME_SESSION_MISSING = 49,
        REALM_TRANSFER_FAILED_HAS_SAVED_INSTANCE = 51,
        UNDELETE_OK = 52,
        UNDELETE_FAILED = 53,
        REALM_TRANSFER_FAILED_FACTION_RESTRICTED = 55,
        CREATE_FAILED_MAX_LEVEL = 56,
        CREATE_FAILED_INSUFFICIENT_FUNDS = 57,
        CREATE_FAILED_MISSING_ENTITLEMENT = 58,
    }

    /// Why a character cannot enter the world.
    pub struct CharacterSelectResult(u8) {
        FAILED_RENAME = 1,
        FAILED = 2,
        FAILED_DISABLED = 3,
        FAILED_CHARACTER_IN_WORLD = 4,
    }

    /// Whether an account is a paying one.
    pub struct AccountTier(u8) {
        BASIC = 0,
        SIGNATURE = 1,
    }

    /// A currency that belongs to the account.
    pub struct AccountCurrencyType(u8) {
        NONE = 0,
        CREDD = 1,
        REALM_TRANSFER = 2,
        CHARACTER_RENAME = 3,
        FORTUNE_COIN = 5,
        OMNIBIT = 6,
        N_COIN = 7,
        COSMIC_REWARD = 8,
        SERVICE_TOKEN = 9,
        PROTOBUCK = 11,
        GIANT_POINT = 12,
        MAX_LEVEL_TOKEN = 13,
        PROTOSTAR_PROMISSORY_NOTE = 14,
        CRIMSON_ESSENCE = 15,
        COBALT_ESSENCE = 16,
        VIRIDIAN_ESSENCE = 17,
        VIOLET_ESSENCE = 18,
    }

    /// A right that an account or a character has bought or earned.
    pub struct EntitlementType(u32) {
        COSTUME_SLOTS = 3,
        WARPLOTS = 4,
        CORE_TESTER = 5,
        TWO_STEP_VERIFICATION = 9,
        BASE_CHARACTER_PROGRESSION_CAPS = 10,
        BASE_CHARACTER_SLOTS = 12,
        BASE_CURRENCY_CAPS = 14,
        ECONOMY_PARTICIPATION = 15,
        GUILDS_ACCESS = 16,
        FULL_SOCIAL_PARTICIPATION = 17,
        CREDD_USAGE = 18,
        IN_GAME_CS_ACCESS = 19,
        SIGNATURE = 22,
        EXTRA_AUCTIONS = 23,
        EXTRA_COMMODITY_ORDERS = 25,
        EXTRA_DECOR_SLOTS = 26,
        EXTRA_BANK_SLOTS = 27,
        FREE = 31,
        LOYALTY_BONUS_COORDINATE_CRAFTING_RADIUS = 32,
        COSMIC_REWARDS_OMNIBIT_DROP_RATE = 35,
        ADDITIONAL_COSTUME_UNLOCKS = 36,
        COSMIC_REWARDS_REPUTATION_GAIN = 37,
        FULL_GUILDS_ACCESS = 38,
        COSMIC_REWARDS_CIRCUIT_BOARD_CRAFTING_BONUS = 39,
        WAKE_HERE_COOLDOWN_REDUCTION = 41,
        LOYALTY_EXTRA_COMMODITY_ORDERS = 42,
        LOYALTY_EXTRA_AUCTIONS = 43,
        LOYALTY_CHALLENGE_BONUS = 44,
        LOYALTY_REST_XP_BONUS = 45,
        COSMIC_REWARDS_HARVESTING_BOOST = 46,
        VIP_TIER = 48,
        FRAUD_CHECK = 49,
        TITLE_IMMORTAL = 55,
        TITLE_ORIGINAL_FURY = 56,
        TITLE_MASTER_OF_STEEL = 57,
        TITLE_BLADEWIND = 58,
        TITLE_REDMOON_ROBBER = 59,
        TITLE_ROTOSTAR_CONQUEROR = 60,
        CHUA_WARRIOR_UNLOCK = 61,
        AURIN_ENGINEER_UNLOCK = 62,
        CAN_PURCHASE_PROMOTION_TOKEN = 63,
        TITLE_THE_ARCTESTER = 64,
        EXTRA_SUPPLY_SATCHEL_SLOTS = 71,
        SHARED_REALM_BANK_UNLOCK = 74,
        SHARED_REALM_BANK_SLOTS = 75,
    }
}

flags! {
    #![binrw]

    /// What is special about a realm.
    pub struct RealmFlags(u32) {
        FACTION_RESTRICTED = 0x10,
    }

    /// What an account may do about moving to another realm.
    pub struct RealmTransferFlags(u32) {
        FREE_REALM_TRANSFER = 0x1,
    }
}
