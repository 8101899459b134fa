//! The named values of chat, mail and friends.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// A kind of chat channel.
    pub struct ChatChannelType(u16) {
        COMMAND = 1,
        SYSTEM = 2,
        DEBUG = 3,
        SAY = 4,
        YELL = 5,
        WHISPER = 6,
        PARTY = 7,
        EMOTE = 8,
        ZONE = 9,
        ZONE_PVP = 10,
        TRADE = 11,
        LFG = 12,
        CLASS = 13,
        GUILD_RECRUIT = 14,
        GUILD = 15,
        GUILD_OFFICER = 16,
        SOCIETY = 17,
        CUSTOM = 18,
        SUPPORT = 19,
        NPC_SAY = 20,
        NPC_YELL = 21,
        NPC_WHISPER = 22,
        DATACHRON = 23,
        COMBAT = 24,
        REALM = 25,
        LOOT = 26,
        ANIMATED_EMOTE = 27,
        ACTION_EMOTE = 28,
        WAR_PARTY = 29,
        WAR_PARTY_OFFICER = 30,
        PLAYER_PATH = 31,
        INSTANCE = 32,
        NEXUS = 33,
        ACCOUNT_WHISPER = 34,
        ZONE_GERMAN = 35,
        ZONE_FRENCH = 36,
        NEXUS_GERMAN = 37,
        NEXUS_FRENCH = 38,
        COMMUNITY = 47,
    }

    /// What was done to a channel or to one of its members.
    pub struct ChatChannelAction(u8) {
        PASS_OWNER = 1,
        ADD_MODERATOR = 2,
        REMOVE_MODERATOR = 3,
        MUTED = 4,
        UNMUTED = 5,
        KICKED = 6,
        ADD_PASSWORD = 8,
        REMOVE_PASSWORD = 9,
    }

    /// Why a player is out of a channel.
    pub struct ChatChannelLeaveReason(u8) {
        LEAVE = 0,
        KICKED = 1,
        BANNED = 2,
    }

    /// What came of a line or a command in a channel.
    pub struct ChatResult(u8) {
        OK = 0,
        DOESNT_EXIST = 1,
        BAD_PASSWORD = 2,
        NO_PERMISSIONS = 3,
        NO_SPEAKING = 4,
        MUTED = 5,
        THROTTLED = 6,
        NOT_IN_GROUP = 8,
        NOT_IN_GUILD = 9,
        NOT_IN_SOCIETY = 10,
        NOT_GUILD_OFFICER = 11,
        ALREADY_MEMBER = 12,
        BAD_NAME = 13,
        NOT_MEMBER = 14,
        NOT_IN_WAR_PARTY = 15,
        NOT_WAR_PARTY_OFFICER = 16,
        INVALID_MESSAGE_TEXT = 17,
        INVALID_PASSWORD_TEXT = 18,
        TRUNCATED_TEXT = 19,
        INVALID_CHARACTER_NAME = 20,
        GM_MUTED = 21,
        TOO_MANY_CUSTOM_CHANNELS = 23,
        MISSING_ENTITLEMENT = 24,
    }

    /// Whether a player wants to be disturbed.
    pub struct Presence(u8) {
        AVAILABLE = 0,
        AWAY = 1,
        BUSY = 2,
        INVISIBLE = 3,
    }

    /// Whether a search found all that there is.
    pub struct WhoResult(u8) {
        OK = 0,
        PARTIAL = 1,
        UNDER_COOLDOWN = 2,
    }

    /// The side that a call's portrait is on.
    pub struct WindowType(u8) {
        LEFT_ALIGNED = 0,
        RIGHT_ALIGNED = 1,
    }

    /// How a call is shown.
    pub struct StoryPanelType(u8) {
        DEFAULT = 0,
        STATIC_PORTRAIT = 1,
    }

    /// Who has sent a letter.
    pub struct SenderType(u32) {
        PLAYER = 0,
        CREATURE = 1,
        GM = 2,
        COMMODITY_AUCTION = 4,
        ITEM_AUCTION = 5,
        ACCOUNT_ITEM = 6,
    }

    /// What a letter is about.
    pub struct MailContentType(u16) {
        PLAYER_MESSAGE = 0,
        AUCTION_WON = 5,
        AUCTION_EXPIRED = 7,
        ACCOUNT_ITEM = 23,
    }

    /// When a letter arrives.
    pub struct DeliverySpeed(u8) {
        INSTANT = 0,
        HOUR = 1,
        DAY = 2,
    }

    /// Why a player is on the list of friends.
    pub struct FriendshipType(u8) {
        FRIEND = 0,
        IGNORE = 1,
        RIVAL = 3,
        FRIEND_AND_RIVAL = 4,
        ACCOUNT = 8,
    }

    /// What came of a change to the list of friends.
    pub struct FriendshipResult(u8) {
        PLAYER_NOT_FOUND = 0,
        REALM_NOT_FOUND = 1,
        REQUEST_DENIED = 2,
        PLAYER_ALREADY_FRIEND = 3,
        PLAYER_OFFLINE = 4,
        FRIENDSHIP_NOT_FOUND = 5,
        INVALID_TYPE = 6,
        REQUEST_NOT_FOUND = 7,
        REQUEST_TIMED_OUT = 8,
        BUSY = 9,
        INVALID_NOTE = 10,
        MAX_FRIENDS = 11,
        MAX_RIVALS = 12,
        MAX_IGNORED = 13,
        UNABLE_TO_PROCESS = 14,
        PLAYER_NOT_FRIEND = 15,
        PLAYER_QUEUED_REQUESTS = 16,
        REQUEST_SENT = 17,
        PLAYER_ALREADY_RIVAL = 18,
        PLAYER_ALREADY_NEIGHBOR = 19,
        PLAYER_ALREADY_IGNORED = 20,
        PLAYER_ON_IGNORED = 21,
        PLAYER_NOT_RIVAL = 22,
        PLAYER_NOT_IGNORED = 23,
        PLAYER_NOT_NEIGHBOR = 24,
        PLAYER_NOT_OF_THIS_REALM = 25,
        FRIENDS_BLOCKED = 26,
        LOCATIONS_BUSY = 28,
        CANNOT_INVITE_SELF = 29,
        THROTTLED_REQUEST = 30,
        CONTAINS_PROFANITY = 31,
        INVALID_PUBLIC_NOTE = 32,
        INVALID_DISPLAY_NAME = 33,
        INVALID_EMAIL = 34,
        INVALID_INVITE_NOTE = 35,
        BLOCKED_FOR_STRANGERS = 36,
        INVALID_AUTO_RESPONSE = 37,
        TRIAL_ACCOUNT_DENIED = 38,
        NAME_UNAVAILABLE = 39,
        PRIVILEGES_SUSPENDED = 40,
    }
}

flags! {
    #![binrw]

    /// A member's standing in a channel.
    pub struct ChatChannelMemberFlags(u32) {
        OWNER = 0x1,
        MODERATOR = 0x2,
        MUTED = 0x4,
    }

    /// The state of a letter.
    pub struct MailFlags(u32) {
        IS_READ = 0x2,
        IS_SAVED = 0x4,
        NOT_RETURNABLE = 0x8,
        NO_EXPIRY = 0x20,
        IS_GIFT = 0x40,
    }
}
