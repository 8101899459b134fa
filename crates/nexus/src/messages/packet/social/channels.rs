//! Joining, leaving and running chat channels.

use gamewire_core::message;

use crate::field::{
    ChatChannelAction, ChatChannelLeaveReason, ChatChannelMemberFlags, ChatChannelType, ChatResult,
    WideText,
};

/// One channel.
#[message(Lsb0)]
pub struct ChatChannel {
    #[wire(bits = 14)]
    pub channel_type: ChatChannelType,
    pub channel_id: u64,
}

/// Asks to join a channel.
#[message(Lsb0, fill)]
pub struct ClientChatJoin {
    #[wire(bits = 14)]
    pub channel_type: ChatChannelType,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(secret)]
    pub password: WideText,
    pub order: u32,
}

/// Answers a [`ClientChatJoin`].
#[message(Lsb0, fill)]
pub struct ServerChatJoinResult {
    #[wire(bits = 14)]
    pub channel_type: ChatChannelType,
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(bits = 5)]
    pub result: ChatResult,
}

/// The player is in a channel.
#[message(Lsb0, fill)]
pub struct ServerChatJoin {
    pub channel: ChatChannel,
    #[wire(personal = Name)]
    pub name: WideText,
    pub member_count: u32,
    pub flags: ChatChannelMemberFlags,
    pub order: u32,
}

/// Asks to leave a channel.
#[message(Lsb0, fill)]
pub struct ClientChatLeave {
    pub channel: ChatChannel,
}

/// The player is out of a channel.
#[message(Lsb0)]
pub struct ServerChatLeave {
    pub channel: ChatChannel,
    #[wire(bits = 2)]
    pub reason: ChatChannelLeaveReason,
}

/// Somebody has done something to a channel or to one of its members.
#[message(Lsb0, fill)]
pub struct ServerChatAction {
    pub channel: ChatChannel,
    #[wire(personal = Name)]
    pub name_actor: WideText,
    #[wire(personal = Name)]
    pub name_acted_on: WideText,
    #[wire(bits = 4)]
    pub action: ChatChannelAction,
}

/// Sets a channel's password.
#[message(Lsb0, fill)]
pub struct ClientChatPassword {
    pub channel: ChatChannel,
    #[wire(secret)]
    pub password: WideText,
}

/// Asks who is in a channel.
#[message(Lsb0, fill)]
pub struct ClientChatList {
    pub channel: ChatChannel,
}

/// Answers a [`ClientChatList`].
///
/// NexusForever lacks the last flag.
#[message(Lsb0, fill)]
pub struct ServerChatList {
    #[wire(bits = 14)]
    pub channel_type: ChatChannelType,
    pub channel_id: u64,
    #[wire(count = u32, personal = Name)]
    pub names: Vec<WideText>,
    #[wire(same_count_as = names)]
    pub flags: Vec<ChatChannelMemberFlags>,
    /// Not known.
    pub unknown_4: bool,
}

/// The zone's channels are now those of another zone.
#[message(Lsb0, fill)]
pub struct ServerChatZoneChange {
    #[wire(bits = 15)]
    pub zone_id: u16,
}
