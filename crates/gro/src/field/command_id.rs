use std::sync::LazyLock;

use gamewire_core::codec::Field;
use gamewire_core::enumeration;
use gamewire_core::inspect::Shape;

enumeration! {
    #![binrw]

    /// Which command it is. The game has these 62.
    #[doc(alias = "cmdID")]
    pub struct CommandId(u8) {
        INVALID = 0x00,
        HAS_HIT_A_TARGET = 0x01,
        THROW_GRENADE = 0x02,
        WILL_BE_BUMP = 0x03,
        MOVE_TO_POS = 0x04,
        SET_INVINCIBLE = 0x05,
        ENTITY_HEART_BEAT = 0x06,
        FREEZE = 0x07,
        TELEPORT = 0x08,
        DAMAGE_TAKEN = 0x09,
        DAMAGE_GIVEN_FEEDBACK = 0x0a,
        PLAY_DEAD = 0x0b,
        PLAYER_REFILL_AMMO = 0x0c,
        PLAYER_REP_AMMO_INFO = 0x0d,
        POWER_BUTTON_STATE_CHANGE_PC = 0x0e,
        FORCE_POWER_STATE_PC = 0x0f,
        POWER_OVERCHARGING_STARTED_PC = 0x10,
        POWER_OVERCHARGING_STOPPED_PC = 0x11,
        POWER_OVERCHARGED_PC = 0x12,
        POWER_COOLING_DOWN_PC = 0x13,
        BLACKED_OUT_PC = 0x14,
        CREATE_BLACKOUT_EXPLOSION = 0x15,
        ENEMY_DETECTED_WITH_HBS = 0x16,
        SET_ADS_FLAGS = 0x17,
        SET_ADS_CONE_ANGLE = 0x18,
        SET_ADS_EXTRA_FOV = 0x19,
        CANCEL_BLITZ = 0x1a,
        HEART_BEAT = 0x1b,
        FALLING_DAMAGE = 0x1c,
        HAS_MISS_A_TARGET = 0x1d,
        UPDATE_HEALTH = 0x1e,
        UPDATE_DEFAULT_HEALTH = 0x1f,
        UPDATE_HEALTH_STATE = 0x20,
        BULLET_START_MARKER = 0x21,
        BULLET_END_MARKER = 0x22,
        SHOW_TOTAL_DAMAGE = 0x23,
        MELEE = 0x24,
        PUSHBACK_EFFECT = 0x25,
        LASER_SIGHT_INFO = 0x26,
        LASER_WAYPOINT = 0x27,
        GESTURE = 0x28,
        GESTURE_ANIM_IDX = 0x29,
        /// Sets the stance: prone, crouching or standing.
        GESTURE_ANIM_IDX_STANCE_IDX = 0x2a,
        COVER = 0x2b,
        COVER_ENTER = 0x2c,
        COVER_PEEK_SIDE = 0x2d,
        COVER_PEEK_UP = 0x2e,
        AMMO_LOOT_ADDED_IN_SERVER = 0x2f,
        AMMO_LOOT_TAKEN_CONFIRMED_IN_SERVER = 0x30,
        AMMO_LOOT_REMOVED_IN_MASTER = 0x31,
        RELOAD_INVENTORY = 0x32,
        ABSTRACT_PLAYER_CHANGE_STATE = 0x33,
        /// The client asks to spawn.
        ABSTRACT_PLAYER_REQUEST_SPAWN = 0x34,
        /// The client has loaded the map.
        ABSTRACT_PLAYER_CLIENT_READY = 0x35,
        FIRE_ACTION = 0x36,
        DECREASE_AEGIS_OWNER_ENERGY = 0x37,
        SUICIDE = 0x38,
        KILL = 0x39,
        BLITZ_SHIELD_HIT = 0x3a,
        REDUCE_AMMO_BOOST_CLIP_BY_ONE = 0x3b,
        TOGGLE_AMMO_BOOST = 0x3c,
        CHEAT_COMMAND = 0x3d,
    }
}

impl CommandId {
    /// The command's name in records, if the game has this id.
    pub fn name(self) -> Option<&'static str> {
        // The constants have no gaps, so an id is its own index.
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| match CommandId::SHAPE {
            Shape::Named(names) => names.entries().iter().map(|it| it.0.to_lowercase()).collect(),
            _ => Vec::new(),
        });
        NAMES.get(usize::from(self.0)).map(String::as_str)
    }
}
