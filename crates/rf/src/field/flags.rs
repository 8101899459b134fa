//! The flag sets of the stock game.

use gamewire_core::flags;

flags! {
    #![binrw]

    /// What a server browser shows of a server.
    pub struct ServerFlags(u8) {
        DEDICATED = 1,
        NOT_LAN_ONLY = 2,
        PASSWORD = 4,
    }

    /// A server's rules and state.
    pub struct GameFlags(u32) {
        DEBUG_SCOREBOARD = 0x1,
        LEVEL_LOADED = 0x2,
        CHANGING_LEVEL = 0x4,
        RANDOM_ROTATION = 0x8,
        WEAPONS_STAY = 0x10,
        FORCE_RESPAWN = 0x20,
        TEAM_DAMAGE_LOW = 0x40,
        FALL_DAMAGE = 0x80,
        REAL_FALL_DAMAGE = 0x100,
        TEAM_DAMAGE_HIGH = 0x200,
        NOT_LAN_ONLY = 0x400,
        BALANCE_TEAMS = 0x2000,
    }

    /// A player's standing on the server.
    pub struct PlayerFlags(u32) {
        HOST = 0x1,
        AWAITING_RELIABLE = 0x4,
        LOADED = 0x8,
        NAMES_ON_HUD = 0x10,
        LIMBO = 0x20,
        BLUE_TEAM = 0x80,
        RCON_HOLDER = 0x100,
    }

    /// The parts that a [`NetgameUpdate`](crate::packet::NetgameUpdate) has.
    pub struct NetgameParts(u8) {
        LINKS = 1,
        SCORES = 2,
        CLOCK = 4,
    }

    /// The parts that an [`ObjectState`](crate::packet::ObjectState) has, and how the object fires.
    pub struct ObjectFlags(u8) {
        MOVEMENT = 0x01,
        UPDATES_RECEIVED = 0x02,
        WEAPON = 0x04,
        LAG_SAMPLES = 0x08,
        /// The weapon that is firing is in its alternate mode.
        ALTERNATE_FIRE = 0x10,
        VITALS = 0x20,
        /// A continuous weapon is firing.
        FIRING = 0x40,
        POWERUPS = 0x80,
    }

    /// What an entity is doing.
    pub struct StateFlags(u8) {
        WEAPON_HIDDEN = 0x1,
        WEAPON_CUSTOM_MODE = 0x2,
        CROUCHING = 0x4,
        ZOOMING = 0x8,
        ATTACK_ANIMATION_0 = 0x10,
        ATTACK_ANIMATION_1 = 0x20,
    }

    /// The power-ups that an entity has.
    pub struct PowerupFlags(u8) {
        DAMAGE_AMPLIFIER = 1,
        INVULNERABILITY = 2,
    }

    /// The items that an [`ObjKill`](crate::packet::ObjKill) has.
    pub struct DropFlags(u8) {
        ITEM_1 = 1,
        ITEM_2 = 2,
    }

    /// How a shot is fired, and the parts that its [`WeaponFire`](crate::packet::WeaponFire) has.
    pub struct FireFlags(u8) {
        ALTERNATE_FIRE = 1,
        /// Counts only towards the server.
        LAG_SAMPLES = 2,
        /// Counts only towards a client.
        NO_POSITION = 4,
    }

    /// How a crater is cut.
    pub struct CraterFlags(u32) {
        LOCAL = 0x1,
        SKIP_CSG = 0x2,
        FROM_SERVER = 0x4,
        ORIENTED = 0x8,
        ICE = 0x10,
        /// Alpine Faction only.
        RF2_STYLE = 0x20,
    }
}
