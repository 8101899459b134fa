//! Sets of flags. Bits that have no name are kept.

use gamewire_core::flags;

flags! {
    #![binrw]

    /// A mobile's state.
    pub struct MobileFlags(u8) {
        FROZEN = 0x01,
        FEMALE = 0x02,
        /// Poisoned before 7.0.0.0, and flying from then on.
        POISONED_OR_FLYING = 0x04,
        YELLOW_HEALTH_BAR = 0x08,
        IGNORES_MOBILES = 0x10,
        WAR_MODE = 0x40,
        HIDDEN = 0x80,
    }

    /// How an item on the ground behaves.
    pub struct ItemFlags(u8) {
        MOVABLE = 0x20,
        HIDDEN = 0x80,
    }

    /// The expansions and other features that a server unlocks.
    pub struct Features(u32) {
        T2A = 0x1,
        RENAISSANCE = 0x2,
        THIRD_DAWN = 0x4,
        LBR = 0x8,
        AOS = 0x10,
        SIXTH_SLOT = 0x20,
        SE = 0x40,
        ML = 0x80,
        EIGHTH_AGE = 0x100,
        NINTH_AGE = 0x200,
        TENTH_AGE = 0x400,
        MORE_STORAGE = 0x800,
        SEVENTH_SLOT = 0x1000,
        ROLE_PLAY_FACES = 0x2000,
        TRIAL_ACCOUNT = 0x4000,
        LIVE_ACCOUNT = 0x8000,
        SA = 0x10000,
        HS = 0x20000,
        GOTHIC = 0x40000,
        RUSTIC = 0x80000,
        JUNGLE = 0x100000,
        SHADOWGUARD = 0x200000,
        TOL = 0x400000,
        EJ = 0x800000,
    }

    /// What a client is to offer, from the character list on.
    pub struct CharacterListFlags(u32) {
        OVERWRITE_CONFIGURATION = 0x2,
        ONE_SLOT = 0x4,
        CONTEXT_MENUS = 0x8,
        SLOT_LIMIT = 0x10,
        /// Age of Shadows, and with it tooltips.
        AOS = 0x20,
        SIXTH_SLOT = 0x40,
        SE = 0x80,
        ML = 0x100,
        CLIENT_TYPE_3D = 0x400,
        SEVENTH_SLOT = 0x1000,
        NEW_MOVEMENT = 0x4000,
        NEW_FELUCCA_AREAS = 0x8000,
    }

    /// The facets that a client has, and its kind.
    pub struct ClientFlags(u32) {
        FELUCCA = 0x1,
        TRAMMEL = 0x2,
        ILSHENAR = 0x4,
        MALAS = 0x8,
        TOKUNO = 0x10,
        TER_MUR = 0x20,
        CLIENT_3D = 0x100,
    }

    /// What a paperdoll shows and allows.
    pub struct PaperdollFlags(u8) {
        WAR_MODE = 0x1,
        MAY_BE_DRESSED = 0x2,
    }

    /// Where a message's affix, and the message itself, go.
    pub struct AffixFlags(u8) {
        AFFIX_FIRST = 0x1,
        SYSTEM = 0x2,
    }

    /// How an entry of a context menu looks.
    pub struct MenuEntryFlags(u16) {
        DISABLED = 0x1,
        ARROW = 0x2,
        HIGHLIGHTED = 0x4,
        COLORED = 0x20,
    }
}
