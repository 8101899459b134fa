//! The named values of groups.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// What came of an invitation to a group.
    pub struct GroupInviteResult(u8) {
        SENT = 0,
        DECLINED = 1,
        ACCEPTED = 2,
        NO_PERMISSIONS = 3,
        PLAYER_NOT_FOUND = 5,
        GROUPED = 6,
        PENDING = 7,
        EXPIRED_INVITER = 8,
        IS_INVITED = 9,
        EXPIRED_INVITEE = 10,
        INVITED_YOU = 11,
        REALM_NOT_FOUND = 12,
        FULL = 13,
        ROLE_FULL = 14,
        NOT_INVITING_SELF = 15,
        SERVER_CONTROLLED = 16,
        GROUP_NOT_FOUND = 17,
        NOT_ACCEPTING_REQUESTS = 18,
        BUSY = 19,
        SENT_TO_LEADER = 20,
        LEADER_OFFLINE = 21,
        WRONG_FACTION = 22,
        PRIVILEGE_RESTRICTED = 23,
        PVP_FLAG_RESTRICTION = 24,
    }

    /// What came of a request to a group.
    pub struct GroupActionResult(u8) {
        LEAVE_SUCCESS = 1,
        LEAVE_FAILED = 2,
        DISBAND_SUCCESS = 3,
        DISBAND_FAILED = 4,
        KICK_SUCCESS = 5,
        KICK_FAILED = 6,
        PROMOTE_SUCCESS = 7,
        PROMOTE_FAILED = 8,
        FLAGS_SUCCESS = 9,
        FLAGS_FAILED = 10,
        MEMBER_FLAGS_SUCCESS = 11,
        MEMBER_FLAGS_FAILED = 12,
        NOT_IN_GROUP = 13,
        CHANGE_SETTINGS_SUCCESS = 14,
        CHANGE_SETTINGS_FAILED = 15,
        MENTORING_INVALID_MENTOR = 16,
        MENTORING_INVALID_MENTEE = 17,
        INVALID_GROUP = 18,
        MENTORING_SELF = 19,
        READY_CHECK_FAILED = 20,
        MARKING_NOT_PERMITTED = 21,
        INVALID_MARK_INDEX = 22,
        MENTORING_NOT_ALLOWED = 23,
        INVALID_MARK_TARGET = 24,
        MENTORING_IN_COMBAT = 25,
        MENTORING_LOWEST_LEVEL = 26,
        ALREADY_IN_GROUP_INSTANCE = 27,
        MENTORING_NO_ACTION = 29,
        ORDER_INVALID_MEMBER = 30,
        ORDER_FAILED_LEADER = 31,
        ORDER_FAILED_IN_USE = 33,
    }

    /// Why a member is out of a group.
    pub struct GroupRemoveReason(u8) {
        KICKED = 1,
        DISCONNECTED = 2,
        LEFT = 3,
        DISBAND = 4,
        REMOVED_BY_SERVER = 5,
        VOTE_KICKED = 6,
        REMOVED_BY_SERVER_FOR_PVP_FLAG = 9,
    }

    /// A mark over a unit.
    pub struct GroupMarker(u32) {
        NONE = 0,
        BOMB = 1,
        GHOST = 2,
        WRESTLER = 3,
        SQUID = 4,
        PIG = 5,
        ROOSTER = 6,
        TOASTER = 7,
        UFO = 8,
    }

    /// Who gets a piece of loot.
    pub struct LootRule(u8) {
        FREE_FOR_ALL = 0,
        ROUND_ROBIN = 1,
        NEED_BEFORE_GREED = 2,
        MASTER = 3,
    }

    /// The quality from which the second rule for loot holds.
    pub struct LootThreshold(u8) {
        INFERIOR = 1,
        AVERAGE = 2,
        GOOD = 3,
        EXCELLENT = 4,
        SUPERB = 5,
        LEGENDARY = 6,
        ARTIFACT = 7,
    }

    /// Who gets what is harvested.
    pub struct HarvestLootRule(u8) {
        ROUND_ROBIN = 0,
        FIRST_TAGGER = 1,
    }
}

flags! {
    #![binrw]

    /// A group's settings.
    pub struct GroupFlags(u32) {
        OPEN_WORLD = 0x1,
        RAID = 0x2,
        JOIN_REQUEST_OPEN = 0x10,
        JOIN_REQUEST_CLOSED = 0x20,
        REFERRALS_OPEN = 0x40,
        REFERRALS_CLOSED = 0x80,
    }

    /// A member's role, rights and state.
    pub struct GroupMemberFlags(u32) {
        CAN_INVITE = 0x2,
        CAN_KICK = 0x4,
        DISCONNECTED = 0x8,
        PENDING = 0x10,
        TANK = 0x20,
        HEALER = 0x40,
        DPS = 0x80,
        MAIN_TANK = 0x100,
        MAIN_ASSIST = 0x200,
        RAID_ASSISTANT = 0x400,
        READY = 0x800,
        ROLE_LOCKED = 0x1000,
        CAN_MARK = 0x2000,
        HAS_SET_READY = 0x4000,
    }
}
