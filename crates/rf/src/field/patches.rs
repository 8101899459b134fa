//! The enumerations and flag sets of the community patches.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// How finished a build of Alpine Faction is.
    pub struct VersionType(u8) {
        DEV = 0,
        ALPHA = 1,
        BETA = 2,
        RC = 3,
        RELEASE = 4,
    }

    /// What a [`JoinOption`](crate::extension::JoinOption) holds.
    pub struct OptionType(u8) {
        BOT_SECRET = 1,
    }

    /// What the server makes of a player's client. Those from 6 on are Alpine Faction's.
    pub struct PlayerStatus(u8) {
        NONE = 0,
        PURE_PUBLIC = 1,
        PURE_MATCH = 2,
        CHECK_FAILED = 3,
        OLD_PURE = 4,
        BROWSER = 5,
        BOT = 6,
        SPECTATOR = 7,
        DISABLED_BOT = 8,
        IDLE = 9,
    }

    /// The team that holds a hill, or is taking it.
    pub struct HillSide(u8) {
        NEUTRAL = 0,
        RED = 1,
        BLUE = 2,
    }

    /// Whose claim to a hill is changing, and which way.
    pub struct HillState(u8) {
        IDLE = 0,
        RED_GROWING = 1,
        RED_SHRINKING = 2,
        BLUE_GROWING = 3,
        BLUE_SHRINKING = 4,
    }

    /// Whether a hill can be taken.
    pub struct HillLock(u8) {
        OPEN = 0,
        LOCKED = 1,
        LOCKED_FOR_GOOD = 2,
    }

    /// Where the bag or the salvage flag is.
    pub struct CarryState(u8) {
        AT_SPAWN = 0,
        CARRIED = 1,
        DROPPED = 2,
        DELAYED = 3,
    }

    /// A player's part in the pit.
    pub struct PitRole(u8) {
        DUELING = 0,
        QUEUED = 1,
        NOT_QUEUED = 2,
    }

    /// What to do with a setting that is on or off.
    pub struct Switch(u8) {
        OFF = 0,
        ON = 1,
        TOGGLE = 2,
    }

    /// What a vote is about.
    pub struct VoteType(u8) {
        KICK = 0,
        LEVEL = 1,
        MATCH = 2,
        EXTEND = 3,
        RESTART = 4,
        NEXT = 5,
        RANDOM = 6,
        PREVIOUS = 7,
        CANCEL_MATCH = 8,
    }

    /// What has happened to a vote.
    pub struct VoteEvent(u8) {
        START = 0,
        UPDATE = 1,
        END = 2,
    }

    /// What a server tells a bot.
    pub struct BotCommand(u8) {
        INACTIVE = 0,
        ACTIVE = 1,
        DISCONNECT = 2,
        PERSONALITY = 3,
        SKILL = 4,
        IDENTITY = 5,
    }
}

flags! {
    #![binrw]

    /// What a server browser shows of an Alpine Faction server.
    pub struct AlpineServerFlags(u32) {
        MODDED = 1,
        ALPINE_ONLY = 1 << 1,
        REJECT_LEGACY_CLIENTS = 1 << 2,
        CLICK_LIMITER = 1 << 3,
        NO_PLAYER_COLLIDE = 1 << 4,
        MATCH_MODE = 1 << 5,
        SAVING = 1 << 6,
        GAUSSIAN_SPREAD = 1 << 7,
        DAMAGE_NOTIFICATIONS = 1 << 8,
        STATS = 1 << 9,
    }

    /// What kind of Alpine Faction client is joining.
    pub struct AlpineClientFlags(u32) {
        BOT = 1,
        D3D11 = 1 << 1,
    }

    /// What a patched server allows a client that joins. Dash Faction has the first two.
    pub struct JoinFlags(u32) {
        SAVING = 1,
        MAX_FOV = 1 << 1,
        FULLBRIGHT_MESHES = 1 << 2,
        LIGHTMAPS_ONLY = 1 << 3,
        NO_SCREENSHAKE = 1 << 4,
        NO_PLAYER_COLLIDE = 1 << 5,
        NO_MUZZLE_FLASH = 1 << 6,
        CLICK_LIMITER = 1 << 7,
        UNLIMITED_FPS = 1 << 8,
        GAUSSIAN_SPREAD = 1 << 9,
        LOCATION_PINGING = 1 << 10,
        DELAYED_SPAWNS = 1 << 11,
        GEO_CHUNK_PHYSICS = 1 << 12,
        FOOTSTEPS = 1 << 13,
        OUTLINES = 1 << 14,
        OUTLINES_XRAY = 1 << 15,
        CLEAR_STALE_INPUT = 1 << 16,
        SPRAYS = 1 << 17,
        MATCH_MODE = 1 << 18,
        FEATURED_NO_CLIP = 1 << 19,
        RELOAD_ON_KILL = 1 << 20,
        SUPER_DRAIN = 1 << 21,
        JETPACKS = 1 << 22,
        LOW_GRAVITY = 1 << 23,
        SKIING = 1 << 24,
        POGO = 1 << 25,
        DODGING = 1 << 26,
        STATS = 1 << 27,
    }

    /// An Alpine Faction server's own rules. From bit 12 on they differ from [`JoinFlags`].
    pub struct AlpineRules(u32) {
        SAVING = 1,
        FULLBRIGHT_MESHES = 1 << 2,
        LIGHTMAPS_ONLY = 1 << 3,
        NO_SCREENSHAKE = 1 << 4,
        NO_PLAYER_COLLIDE = 1 << 5,
        NO_MUZZLE_FLASH = 1 << 6,
        CLICK_LIMITER = 1 << 7,
        UNLIMITED_FPS = 1 << 8,
        GAUSSIAN_SPREAD = 1 << 9,
        LOCATION_PINGING = 1 << 10,
        DELAYED_SPAWNS = 1 << 11,
        CONFIG_CHANGED = 1 << 12,
        GEO_CHUNK_PHYSICS = 1 << 13,
        FOOTSTEPS = 1 << 14,
        OUTLINES = 1 << 15,
        OUTLINES_XRAY = 1 << 16,
        CLEAR_STALE_INPUT = 1 << 17,
        MANUAL_LEVEL_LOAD = 1 << 18,
        SPRAYS = 1 << 19,
        FEATURED_NO_CLIP = 1 << 20,
        RELOAD_ON_KILL = 1 << 21,
        SUPER_DRAIN = 1 << 22,
        JETPACKS = 1 << 23,
        LOW_GRAVITY = 1 << 24,
        SKIING = 1 << 25,
        POGO = 1 << 26,
        DODGING = 1 << 27,
    }

    /// The stock game's rules, as an Alpine Faction server repeats them.
    pub struct StockRules(u8) {
        WEAPONS_STAY = 1,
        FORCE_RESPAWN = 2,
        TEAM_DAMAGE = 4,
        FALL_DAMAGE = 8,
        BALANCE_TEAMS = 16,
    }

    /// What came of a hit.
    pub struct DamageFlags(u8) {
        DIED = 1,
        CRITICAL = 2,
    }

    /// How a dead player comes back.
    pub struct RespawnFlags(u8) {
        RESPAWN_ALLOWED = 1,
        FORCE_RESPAWN = 2,
    }

    /// How a player was killed.
    pub struct KillFlags(u8) {
        HEADSHOT = 1,
        SPLASH = 2,
        MELEE = 4,
        SUICIDE = 8,
        LEGSHOT = 16,
        GIBBED = 32,
    }

    /// What a server browser shows of a player.
    pub struct InfoFlags(u8) {
        BOT = 1,
        BROWSER = 2,
        SPECTATOR = 4,
        IDLE = 8,
        BLUE_TEAM = 16,
    }
}
