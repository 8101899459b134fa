//! Numbers with names. Any other value passes too.

use gamewire_core::enumeration;

enumeration! {
    #![binrw]

    /// Names an object: a mobile below 0x40000000, and an item from there to 0x7fffffff.
    pub struct Serial(u32) as hex {
        /// No object.
        NONE = 0,
        /// The system as a speaker, and the ground as a container.
        NOBODY = 0xffff_ffff,
    }

    /// An index into the client's art.
    pub struct Graphic(u16) as hex {}

    /// A point of the compass, and whether a step that way is at a run.
    pub struct Facing(u8) {
        NORTH = 0,
        NORTH_EAST = 1,
        EAST = 2,
        SOUTH_EAST = 3,
        SOUTH = 4,
        SOUTH_WEST = 5,
        WEST = 6,
        NORTH_WEST = 7,
        RUNNING_NORTH = 0x80,
        RUNNING_NORTH_EAST = 0x81,
        RUNNING_EAST = 0x82,
        RUNNING_SOUTH_EAST = 0x83,
        RUNNING_SOUTH = 0x84,
        RUNNING_SOUTH_WEST = 0x85,
        RUNNING_WEST = 0x86,
        RUNNING_NORTH_WEST = 0x87,
    }

    /// How the player stands to a mobile.
    pub struct Notoriety(u8) {
        INNOCENT = 1,
        ALLY = 2,
        ATTACKABLE = 3,
        CRIMINAL = 4,
        ENEMY = 5,
        MURDERER = 6,
        INVULNERABLE = 7,
    }

    /// How something is said. A client adds 0xc0 when it sends keywords.
    pub struct SpeechType(u8) {
        REGULAR = 0,
        SYSTEM = 1,
        EMOTE = 2,
        LABEL = 6,
        FOCUS = 7,
        WHISPER = 8,
        YELL = 9,
        SPELL = 10,
        GUILD = 13,
        ALLIANCE = 14,
        COMMAND = 15,
        REGULAR_WITH_KEYWORDS = 0xc0,
        EMOTE_WITH_KEYWORDS = 0xc2,
        WHISPER_WITH_KEYWORDS = 0xc8,
        YELL_WITH_KEYWORDS = 0xc9,
    }

    /// Where on a mobile an item is.
    pub struct Layer(u8) {
        ONE_HANDED = 1,
        TWO_HANDED = 2,
        SHOES = 3,
        PANTS = 4,
        SHIRT = 5,
        HELM = 6,
        GLOVES = 7,
        RING = 8,
        TALISMAN = 9,
        NECK = 10,
        HAIR = 11,
        WAIST = 12,
        INNER_TORSO = 13,
        BRACELET = 14,
        FACE = 15,
        BEARD = 16,
        MIDDLE_TORSO = 17,
        EARRINGS = 18,
        ARMS = 19,
        CLOAK = 20,
        BACKPACK = 21,
        OUTER_TORSO = 22,
        OUTER_LEGS = 23,
        INNER_LEGS = 24,
        MOUNT = 25,
        SHOP_STOCK = 26,
        SHOP_RESALE = 27,
        SHOP_SELL = 28,
        BANK = 29,
    }

    /// Why a login is refused.
    pub struct DenialReason(u8) {
        INVALID = 0,
        IN_USE = 1,
        BLOCKED = 2,
        BAD_PASSWORD = 3,
        IDLE = 254,
        COMMUNICATION_FAULT = 255,
    }

    /// Why a character is not deleted.
    pub struct DeleteReason(u8) {
        BAD_PASSWORD = 0,
        NO_SUCH_CHARACTER = 1,
        BEING_PLAYED = 2,
        TOO_YOUNG = 3,
        QUEUED = 4,
        BAD_REQUEST = 5,
    }

    /// One of the client's notices about logging in.
    pub struct PopupReason(u8) {
        NO_SUCH_CHARACTER = 1,
        CHARACTER_EXISTS = 2,
        ALREADY_IN_WORLD = 5,
        LOGIN_OUT_OF_STEP = 6,
        IDLE_WARNING = 7,
    }

    /// Why an item cannot be picked up.
    pub struct LiftReason(u8) {
        CANNOT_LIFT = 0,
        OUT_OF_RANGE = 1,
        OUT_OF_SIGHT = 2,
        BELONGS_TO_ANOTHER = 3,
        ALREADY_HOLDING = 4,
        UNSPECIFIED = 5,
    }

    /// A facet: one of the world's maps.
    pub struct Map(u8) {
        FELUCCA = 0,
        TRAMMEL = 1,
        ILSHENAR = 2,
        MALAS = 3,
        TOKUNO = 4,
        TER_MUR = 5,
    }

    /// What a client wants to know of a mobile.
    pub struct QueryType(u8) {
        STATUS = 4,
        SKILLS = 5,
    }

    /// What a text command does.
    pub struct CommandType(u8) as hex {
        /// From the editing client, with `x y z`.
        GO_TO = 0x00,
        USE_SKILL = 0x24,
        CAST_FROM_BOOK = 0x27,
        USE_SCROLL = 0x2f,
        OPEN_SPELLBOOK = 0x43,
        CAST = 0x56,
        OPEN_DOOR = 0x58,
        ANIMATE = 0xc7,
        VIRTUE = 0xf4,
    }

    /// What an encoded command does. The other values from 0x02 to 0x1a are for house design.
    pub struct EncodedSubcommand(u16) as hex {
        WEAPON_ABILITY = 0x19,
        EQUIP_LAST_WEAPON = 0x1e,
        GUILD_MENU = 0x28,
        QUEST_MENU = 0x32,
    }

    /// Which way a skill or a stat may change.
    pub struct Lock(u8) {
        UP = 0,
        DOWN = 1,
        LOCKED = 2,
    }

    /// One of a character's three stats.
    pub struct Stat(u8) {
        STRENGTH = 0,
        DEXTERITY = 1,
        INTELLIGENCE = 2,
    }

    /// A character's race.
    pub struct Race(u8) {
        HUMAN = 1,
        ELF = 2,
        GARGOYLE = 3,
    }

    /// What a target cursor may pick.
    pub struct TargetType(u8) {
        OBJECT = 0,
        LOCATION = 1,
    }

    /// What a target cursor is for.
    pub struct TargetFlags(u8) {
        NEUTRAL = 0,
        HARMFUL = 1,
        BENEFICIAL = 2,
        CANCEL = 3,
    }

    /// How an effect moves.
    pub struct EffectType(u8) {
        MOVING = 0,
        LIGHTNING = 1,
        AT_PLACE = 2,
        ON_SOURCE = 3,
        SCREEN_FADE = 4,
    }

    /// A colour of a health bar.
    pub struct BarColor(u16) {
        /// Poisoned.
        GREEN = 1,
        /// Blessed.
        YELLOW = 2,
    }

    /// A season.
    pub struct SeasonKind(u8) {
        SPRING = 0,
        SUMMER = 1,
        AUTUMN = 2,
        WINTER = 3,
        DESOLATION = 4,
    }

    /// Which art the graphic of an object on the ground is from.
    pub struct ObjectType(u8) {
        ITEM = 0,
        MOBILE = 1,
        /// A house or a boat.
        MULTI = 2,
        /// An item that can be damaged.
        DAMAGEABLE = 3,
    }

    /// What happens in a trade between players.
    pub struct TradeAction(u8) {
        OPEN = 0,
        CLOSE = 1,
        TICK_BOXES = 2,
        GOLD_OFFERED = 3,
        GOLD_OWNED = 4,
    }

    /// The layout of a context menu's entries.
    pub struct MenuFormat(u16) {
        /// Clilocs of 16 bits, and hues.
        SHORT = 1,
        /// Clilocs of 32 bits.
        LONG = 2,
    }
}

impl Facing {
    const RUNNING: u8 = 0x80;

    /// The point of the compass alone.
    ///
    /// ```
    /// # use gamewire_uo::field::Facing;
    /// assert_eq!(Facing(0x82).compass_point(), Facing::EAST);
    /// assert!(Facing(0x82).is_running() && !Facing::EAST.is_running());
    /// ```
    #[must_use]
    pub const fn compass_point(self) -> Self {
        Self(self.0 & 7)
    }

    /// Whether the step is at a run.
    pub const fn is_running(self) -> bool {
        self.0 & Self::RUNNING != 0
    }
}

impl SpeechType {
    const KEYWORDS: u8 = 0xc0;

    /// Whether keywords come before the text.
    pub const fn has_keywords(self) -> bool {
        self.0 & Self::KEYWORDS != 0
    }

    /// How it is said, whether or not there are keywords.
    ///
    /// ```
    /// # use gamewire_uo::field::SpeechType;
    /// assert_eq!(SpeechType::EMOTE_WITH_KEYWORDS.without_keywords(), SpeechType::EMOTE);
    /// ```
    #[must_use]
    pub const fn without_keywords(self) -> Self {
        Self(self.0 & !Self::KEYWORDS)
    }
}

impl MenuFormat {
    pub(crate) fn has_layout(self) -> bool {
        matches!(self, Self::SHORT | Self::LONG)
    }
}
