use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// One of three keys that have no bit in [`Keys`].
    pub struct AdditionalKey(u8) {
        NONE = 0,
        YES = 1,
        NO = 2,
        CTRL_BACK = 3,
    }

    /// Where a blow or a bullet strikes.
    pub struct BodyPart(u32) {
        TORSO = 3,
        GROIN = 4,
        LEFT_ARM = 5,
        RIGHT_ARM = 6,
        LEFT_LEG = 7,
        RIGHT_LEG = 8,
        HEAD = 9,
    }

    /// What a dialog offers besides its buttons.
    pub struct DialogStyle(u8) {
        MESSAGE = 0,
        INPUT = 1,
        LIST = 2,
        PASSWORD = 3,
        TAB_LIST = 4,
        TAB_LIST_HEADERS = 5,
    }

    /// How far a player has come in the object editor.
    pub struct EditResponse(u32) {
        CANCEL = 0,
        FINAL = 1,
        UPDATE = 2,
    }

    /// How a player fights without a weapon.
    pub struct FightingStyle(u8) {
        NORMAL = 4,
        BOXING = 5,
        KUNG_FU = 6,
        KNEE_HEAD = 7,
        GRAB_KICK = 15,
        ELBOW = 16,
    }

    /// One of the two files of a custom model: its geometry or its textures.
    pub struct FileType(u8) {
        DFF = 1,
        TXD = 2,
    }

    /// What happens to a vehicle in a garage.
    pub struct GarageEvent(u32) {
        PAINTJOB = 1,
        ADD_COMPONENT = 2,
        COLOUR = 3,
        MOD_SHOP = 4,
    }

    /// The kind of thing that a bullet hits.
    pub struct HitType(u8) {
        NONE = 0,
        PLAYER = 1,
        VEHICLE = 2,
        OBJECT = 3,
        PLAYER_OBJECT = 4,
    }

    /// How far the server trusts what a shooter saw.
    pub struct LagCompensation(u32) {
        OFF = 0,
        ON = 1,
        POSITION_ONLY = 2,
    }

    /// Which players the radar shows: none, all, or those in range.
    pub struct MarkerMode(u32) {
        OFF = 0,
        GLOBAL = 1,
        STREAMED = 2,
    }

    /// What a custom model is for.
    pub struct ModelType(u8) {
        SKIN = 1,
        OBJECT = 2,
    }

    /// How a player left the server.
    pub struct QuitReason(u8) {
        TIMEOUT = 0,
        QUIT = 1,
        KICKED = 2,
    }

    /// Why a server will not have a player.
    pub struct RejectReason(u8) {
        BAD_VERSION = 1,
        BAD_NAME = 2,
        BAD_MOD = 3,
        NO_PLAYER_SLOT = 4,
    }

    /// Whether an object exists for everybody, or for one player.
    pub struct SelectType(u32) {
        GLOBAL = 1,
        PLAYER = 2,
    }

    /// A kind of gun that a player can be more or less good with.
    pub struct Skill(u32) {
        PISTOL = 0,
        SILENCED_PISTOL = 1,
        DESERT_EAGLE = 2,
        SHOTGUN = 3,
        SAWN_OFF = 4,
        COMBAT_SHOTGUN = 5,
        UZI = 6,
        MP5 = 7,
        AK_47 = 8,
        M4 = 9,
        SNIPER = 10,
    }

    /// What a server says to a player who wants to spawn.
    pub struct SpawnOutcome(u32) {
        REFUSED = 0,
        ALLOWED = 1,
        SPAWN_AT_ONCE = 2,
    }

    /// What a player does besides walking and fighting.
    pub struct SpecialAction(u8) {
        NONE = 0,
        DUCK = 1,
        JETPACK = 2,
        ENTER_VEHICLE = 3,
        EXIT_VEHICLE = 4,
        DANCE_1 = 5,
        DANCE_2 = 6,
        DANCE_3 = 7,
        DANCE_4 = 8,
        HANDS_UP = 10,
        CELLPHONE = 11,
        SITTING = 12,
        STOP_CELLPHONE = 13,
        BEER = 20,
        SMOKE = 21,
        WINE = 22,
        SPRUNK = 23,
        CUFFED = 24,
        CARRY = 25,
        PISSING = 68,
    }

    /// Where a spectator's camera sits.
    pub struct SpectateMode(u8) {
        NORMAL = 1,
        FIXED = 2,
        SIDE = 3,
    }

    /// One of a vehicle's switches, which the server may leave to the game.
    pub struct Switch(i8) {
        UNSET = -1,
        OFF = 0,
        ON = 1,
    }

    /// A weapon or, from 49 up, another cause of death.
    pub struct Weapon(u32) {
        FIST = 0,
        BRASS_KNUCKLES = 1,
        GOLF_CLUB = 2,
        NIGHTSTICK = 3,
        KNIFE = 4,
        BAT = 5,
        SHOVEL = 6,
        POOL_CUE = 7,
        KATANA = 8,
        CHAINSAW = 9,
        DILDO_1 = 10,
        DILDO_2 = 11,
        VIBRATOR_1 = 12,
        VIBRATOR_2 = 13,
        FLOWERS = 14,
        CANE = 15,
        GRENADE = 16,
        TEAR_GAS = 17,
        MOLOTOV = 18,
        COLT_45 = 22,
        SILENCED_PISTOL = 23,
        DESERT_EAGLE = 24,
        SHOTGUN = 25,
        SAWN_OFF = 26,
        COMBAT_SHOTGUN = 27,
        UZI = 28,
        MP5 = 29,
        AK_47 = 30,
        M4 = 31,
        TEC_9 = 32,
        RIFLE = 33,
        SNIPER = 34,
        ROCKET_LAUNCHER = 35,
        HEAT_SEEKER = 36,
        FLAMETHROWER = 37,
        MINIGUN = 38,
        SATCHEL = 39,
        DETONATOR = 40,
        SPRAY_CAN = 41,
        EXTINGUISHER = 42,
        CAMERA = 43,
        NIGHT_VISION = 44,
        THERMAL_GOGGLES = 45,
        PARACHUTE = 46,
        VEHICLE = 49,
        HELICOPTER_BLADES = 50,
        EXPLOSION = 51,
        DROWNED = 53,
        COLLISION = 54,
    }

    /// What a weapon's magazine holds.
    pub struct WeaponState(u8) {
        NO_BULLETS = 0,
        LAST_BULLET = 1,
        MORE_BULLETS = 2,
        RELOADING = 3,
    }

    /// A colour, written `0xRRGGBBAA`.
    pub struct Rgba(u32) as hex {}

    /// A colour, written `0xAABBGGRR`.
    pub struct Abgr(u32) as hex {}

    /// A colour, written `0xAARRGGBB`.
    pub struct Argb(u32) as hex {}
}

flags! {
    #![binrw]

    /// How an animation plays. The low byte is its frame delta, and the bits 0x3000 are a time.
    pub struct AnimationFlags(u16) {
        LOOP = 0x100,
        LOCK_X = 0x200,
        LOCK_Y = 0x400,
        FREEZE = 0x800,
        REGULAR = 0x8000,
    }

    /// The controls that a player holds down. On foot, `HANDBRAKE` aims.
    pub struct Keys(u16) {
        ACTION = 0x1,
        CROUCH = 0x2,
        FIRE = 0x4,
        SPRINT = 0x8,
        SECONDARY_ATTACK = 0x10,
        JUMP = 0x20,
        LOOK_RIGHT = 0x40,
        HANDBRAKE = 0x80,
        LOOK_LEFT = 0x100,
        SUBMISSION = 0x200,
        WALK = 0x400,
        ANALOG_UP = 0x800,
        ANALOG_DOWN = 0x1000,
        ANALOG_LEFT = 0x2000,
        ANALOG_RIGHT = 0x4000,
    }

    /// A textdraw's box, alignment and spacing.
    pub struct TextdrawFlags(u8) {
        BOX = 0x1,
        LEFT = 0x2,
        RIGHT = 0x4,
        CENTRE = 0x8,
        PROPORTIONAL = 0x10,
    }
}
