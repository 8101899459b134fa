//! The enumerations of the stock game.

use gamewire_core::enumeration;

enumeration! {
    #![binrw]

    /// Names an object on the server. The low 16 bits are its slot in the server's table.
    pub struct Handle(u32) as hex {
        NONE = 0xffff_ffff,
    }

    /// The version of the protocol.
    pub struct GameVersion(u8) as hex {
        /// Game versions 1.0 and 1.1.
        V1_0 = 0x87,
        /// Game version 1.2, and Pure, Dash and Alpine Faction.
        V1_2 = 0x89,
        /// The unofficial 1.3.
        V1_3 = 0x91,
    }

    /// The rules of a match. Those from 3 on are Alpine Faction's, whose servers tell other clients
    /// that they play team deathmatch.
    pub struct GameType(u32) {
        DEATHMATCH = 0,
        CAPTURE_THE_FLAG = 1,
        TEAM_DEATHMATCH = 2,
        KING_OF_THE_HILL = 3,
        DAMAGE_CONTROL = 4,
        REVOLT = 5,
        RUN = 6,
        ESCALATION = 7,
        BAGMAN = 8,
        TEAM_BAGMAN = 9,
        PIT = 10,
        WIPEOUT = 11,
        GUN_GAME = 12,
        SALVAGE = 13,
    }

    /// Why a server turns a client away.
    pub struct DenyReason(u8) {
        SERVER_FULL = 1,
        NO_MORE_PLAYERS = 2,
        WRONG_PASSWORD = 3,
        SAME_ADDRESS = 4,
        LEVEL_CHANGING = 5,
        SERVER_ERROR = 6,
        DATA_MISMATCH = 7,
        UNSUPPORTED_VERSION = 8,
        UNKNOWN = 9,
        BANNED = 10,
    }

    /// Why a player has left.
    pub struct LeaveReason(u8) {
        UNKNOWN = 0,
        QUIT = 1,
        KICKED = 2,
        DATA_MISMATCH = 4,
        BETWEEN_LEVELS = 5,
        TIMED_OUT = 6,
        MISSING_LEVEL = 7,
    }

    /// How a part of the roster ends.
    pub struct RosterEnd(u8) {
        /// Another part follows.
        MORE = 1,
        COMPLETE = 2,
    }

    /// A player's side. The game shows 255 in green.
    pub struct Team(u8) {
        RED = 0,
        BLUE = 1,
    }

    /// One of the two flags. Its number is that of the [`Team`] which is out to capture it.
    pub struct CtfFlag(u8) {
        BLUE = 0,
        RED = 1,
    }

    /// Whether an item can be seen. The game takes any other value as visible.
    pub struct ItemState(u8) {
        HIDDEN = 0x68,
        VISIBLE = 0x75,
    }

    /// What did the harm.
    pub struct DamageType(i32) {
        NONE = -1,
        BASH = 0,
        BULLET = 1,
        ARMOR_PIERCING = 2,
        EXPLOSIVE = 3,
        FIRE = 4,
        ENERGY = 5,
        ELECTRICAL = 6,
        ACID = 7,
        SCALDING = 8,
        CRUSH = 9,
    }

    /// A row of the game's table of weapons. The names hold without a mod.
    pub struct Weapon(i32) {
        NONE = -1,
        REMOTE_CHARGE = 0,
        DETONATOR = 1,
        CONTROL_BATON = 2,
        PISTOL = 3,
        SILENCED_PISTOL = 4,
        SHOTGUN = 5,
        SNIPER_RIFLE = 6,
        ROCKET_LAUNCHER = 7,
        ASSAULT_RIFLE = 8,
        SUBMACHINE_GUN = 9,
        SUBMACHINE_GUN_SPECIAL = 10,
        GRENADE = 11,
        FLAMETHROWER = 12,
        RIOT_SHIELD = 13,
        RAIL_GUN = 14,
        HEAVY_MACHINE_GUN = 15,
        PRECISION_RIFLE = 16,
        FUSION_LAUNCHER = 17,
        VAUSS = 18,
        TANKBOT_CHAINGUN = 19,
        TRIBEAM_LASER = 20,
        LASER = 21,
        CAPEK_CANE = 22,
        REEPER_CLAW = 23,
        BABY_REEPER_CLAW = 24,
        ROCK_SNAKE_SMASH = 25,
        ROCK_SNAKE_SPIT = 26,
        BIG_ROCK_SNAKE_SMASH = 27,
        BIG_ROCK_SNAKE_SPIT = 28,
        SEA_CREATURE_SONAR = 29,
        DRONE_SMASH = 30,
        TANKBOT_SMASH = 31,
        MUTANT_ATTACK_1 = 32,
        MUTANT_ATTACK_2 = 33,
        HEAP = 34,
        TORPEDO = 35,
        APC_MINIGUN = 36,
        JEEP_GUN = 37,
        FIGHTER_MINIGUN = 38,
        DRILL = 39,
        DRONE_MISSILE = 40,
        TANKBOT_MISSILE = 41,
        FIGHTER_ROCKET = 42,
        APC_ROCKET = 43,
    }
}
