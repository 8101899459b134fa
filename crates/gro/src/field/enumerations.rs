use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// The service that one end of a packet belongs to.
    pub struct StreamType(u8) {
        /// Duplicated objects: a match.
        DO = 1,
        RV = 2,
        /// Login and lobby.
        RV_SEC = 3,
        SBMGMT = 4,
        NAT = 5,
        SESSION_DISCOVERY = 6,
        NAT_ECHO = 7,
        ROUTING = 8,
        GAME = 9,
        RV_SECURE = 10,
        RELAY = 11,
    }

    /// What a packet is for.
    pub struct PacketType(u8) {
        SYN = 0,
        CONNECT = 1,
        DATA = 2,
        DISCONNECT = 3,
        PING = 4,
        /// NAT probes have this type.
        USER = 5,
        ROUTE = 6,
        RAW = 7,
    }

    /// How a remote call has ended.
    pub struct Outcome(u32) as hex {
        SUCCESS = 0x0001_0001,
        /// Success too, in the range of duplicated objects.
        DO_SUCCESS = 0x0006_0001,
        CALL_POSTPONED = 0x0006_0002,
        UNKNOWN = 0x8001_0001,
        ACCESS_DENIED = 0x8001_0006,
        INVALID_PARAMETERS = 0x8001_000a,
        STATION_NOT_REACHED = 0x8006_0001,
        TARGET_STATION_DISCONNECT = 0x8006_0002,
        LOCAL_STATION_LEAVING = 0x8006_0003,
        OBJECT_NOT_FOUND = 0x8006_0004,
        INVALID_ROLE = 0x8006_0005,
        CALL_TIMEOUT = 0x8006_0006,
        RMC_DISPATCH_FAILED = 0x8006_0007,
        MIGRATION_IN_PROGRESS = 0x8006_0008,
        NO_AUTHORITY = 0x8006_0009,
    }

    /// A method of a duplicated object. Other games on the same library number theirs differently.
    pub struct MethodId(u16) {
        ADD_DUPLICA_LOCATION = 1,
        DELETE_DUPLICA = 2,
        REMOVE_FROM_CACHED_DUPLICATION_SET = 3,
        ADJUST_TIME = 4,
        SYNC_REQUEST = 5,
        SYNC_RESPONSE = 6,
        ASK_FOR_SETTING_PLAYER_PARAMETERS = 7,
        ASK_FOR_SETTING_PLAYER_STATE = 8,
        SET_PLAYER_PARAMETERS = 9,
        SET_PLAYER_STATE = 10,
        SET_PLAYER_IDENTITY = 11,
        SET_PLAYER_RDV_INFO = 12,
        ASK_FOR_SETTING_SESSION_PARAMETERS = 13,
        DISCONNECT = 14,
        INCREASE_PLAYER_NB = 15,
        ON_END_MATCH = 16,
        ON_START_MATCH = 17,
        PLAY_VOICE_CHAT = 18,
        PLAY_VOICE_CHAT_WITH_MUTED_PLAYERS = 19,
        UPDATE_SESSION_HOST_AFTER_MIGRATION = 20,
        REQUEST_ID_RANGE_FROM_MASTER = 21,
        CONFIRM_ELECTION = 22,
        DECLINE_PROMOTION = 23,
        ELECT_NEW_MASTER = 24,
        KICK_OUT = 25,
        REPORT_FAULT = 26,
        RETRIEVE_URLS = 27,
        SYNCHRONIZE_TERMINATION = 28,
        SIGNAL_AS_FAULTY = 29,
        /// On the message broker, its arguments are a broadcast message.
        PROCESS_MESSAGE = 30,
        ROUTE_MESSAGE = 31,
    }

    /// What a broadcast message says. The game has room for the ids up to 999.
    pub struct BroadcastId(u16) as hex {
        /// Its buffer holds commands.
        ENTITY_COMMAND = 0x096,
        /// The server's movement and other replicated state.
        SEND_REPLICA_DATA = 0x098,
        /// The client's movement and other replicated state.
        RECEIVE_REPLICA_DATA = 0x099,
        /// Said to hold commands.
        SEQUENCE_CAST = 0x0a7,
        /// Said to hold commands.
        ANIMATION_EVENT = 0x226,
        CONNECTION = 0x266,
        /// Brings an entity and its handle into being.
        NET_OBJECT_CREATE = 0x271,
        NET_OBJECT_DESTROY = 0x272,
        /// Three integers, the first of them the state of the match's rules.
        NET_RULE_SYNCHRONIZE = 0x29c,
        START_ROUND = 0x384,
        WARMUP = 0x385,
    }

    /// Which copies of an entity run a command. The value 3 reaches none.
    #[doc(alias = "targetID")]
    pub struct Target(u8) {
        ALL = 0,
        /// The copy on the server.
        SERVER = 1,
        /// The copy that has authority, as a pawn does on its own player's client.
        MASTER = 2,
    }

    /// Where a shot has landed. The torso is 1 to 4, 7, 8 and 13, the arms are 5 and 6, and the legs
    /// are 9 and 10.
    pub struct BodyPart(u8) {
        HEAD = 0,
    }

    /// What a player has died of.
    pub struct KillCause(u8) {
        BULLET = 0,
    }

    /// How far a player is on the way into the match.
    pub struct PlayerState(u8) {
        WAIT_FOR_SPAWN = 2,
        SPAWNING = 3,
        /// Playing.
        LOOP = 5,
    }

    /// How far a match is.
    pub struct RuleState(u32) {
        SPAWN_ADVERSARIAL = 3,
        /// Playing.
        LOOP_ADVERSARIAL = 4,
    }

    /// What steers a pawn.
    pub struct MoveMode(u8) {
        STOP = 0,
        FREE = 1,
        COVER = 2,
        GO_TO_POSITION = 3,
        CROSS = 4,
        ANIM_CONTROL = 5,
        SLIDE = 6,
        TELEPORT = 7,
    }

    /// A power that a player sets off.
    pub struct AbilityId(u8) {
        ORACLE = 1,
        CLOAK = 2,
        AEGIS = 3,
        BLACKOUT = 4,
        HEAT = 5,
        BLITZ = 6,
    }

    /// A power that is always at work.
    pub struct PassiveAbilityId(u8) {
        AMMO_SUPPLIER = 0,
        ENERGY_SUPPLIER = 1,
        SHOOT_DETECTION = 2,
        HARDEN = 3,
        HEALTH_REGEN = 4,
        MOVE_DETECTION = 5,
    }

    /// How far a station is on its way into a match, or out of it.
    pub struct Participation(u16) {
        UNKNOWN = 0,
        JOINING_SESSION = 1,
        CREATING_SESSION = 2,
        PARTICIPATING = 3,
        PREPARING_TO_LEAVE = 4,
        LEAVING = 5,
        LEAVING_ON_FAULT = 6,
    }

    /// How a call to a login server or a lobby has ended.
    pub struct ResultCode(u32) as hex {
        SUCCESS = 0x0001_0001,
        UNKNOWN = 0x8001_0001,
        NOT_IMPLEMENTED = 0x8001_0002,
        ACCESS_DENIED = 0x8001_0006,
        INVALID_PARAMETERS = 0x8001_000a,
        TIMEOUT = 0x8001_000b,
        INVALID_USERNAME = 0x8003_0064,
        INVALID_PASSWORD = 0x8003_0065,
    }
}

impl ResultCode {
    /// Whether the call has failed, which the top bit says.
    pub const fn is_failure(self) -> bool {
        self.0.cast_signed() < 0
    }
}

flags! {
    #![binrw]

    /// How a packet is to be treated. The bit 0x10 has no known use.
    pub struct PacketFlags(u8) {
        /// It answers the packet with the same sequence number.
        ACK = 0x1,
        RELIABLE = 0x2,
        NEED_ACK = 0x4,
        /// It states its payload's size, so another packet can follow it in the datagram.
        HAS_SIZE = 0x8,
    }
}
