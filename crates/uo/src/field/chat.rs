//! Named values of the chat.

use gamewire_core::enumeration;

enumeration! {
    #![binrw]

    /// What a [`ChatMessage`](crate::packet::ChatMessage) says. The other values from 1 to 0x2c are
    /// notices from the client's own files.
    pub struct ChatMessageType(u16) as hex {
        SPEECH = 0x25,
        EMOTE = 0x26,
        PRIVATE = 0x27,
        ADD_CHANNEL = 0x3e8,
        REMOVE_CHANNEL = 0x3e9,
        ASK_NAME = 0x3eb,
        CLOSE = 0x3ec,
        OPEN = 0x3ed,
        ADD_MEMBER = 0x3ee,
        REMOVE_MEMBER = 0x3ef,
        CLEAR_MEMBERS = 0x3f0,
        JOINED = 0x3f1,
        LEFT = 0x3f4,
    }

    /// What a [`ChatAction`](crate::packet::ChatAction) asks for.
    pub struct ChatCommand(u16) as hex {
        SET_PASSWORD = 0x41,
        LEAVE_CHANNEL = 0x43,
        LEAVE_CHAT = 0x58,
        SAY = 0x61,
        JOIN = 0x62,
        CREATE = 0x63,
        RENAME = 0x64,
        WHISPER = 0x65,
        IGNORE = 0x66,
        UNIGNORE = 0x67,
        TOGGLE_IGNORE = 0x68,
        GIVE_VOICE = 0x69,
        TAKE_VOICE = 0x6a,
        TOGGLE_VOICE = 0x6b,
        ADD_MODERATOR = 0x6c,
        REMOVE_MODERATOR = 0x6d,
        TOGGLE_MODERATOR = 0x6e,
        ALLOW_PRIVATE = 0x6f,
        REFUSE_PRIVATE = 0x70,
        TOGGLE_PRIVATE = 0x71,
        SHOW_NAME = 0x72,
        HIDE_NAME = 0x73,
        TOGGLE_NAME = 0x74,
        WHO_IS = 0x75,
        KICK = 0x76,
        VOICE_BY_DEFAULT = 0x77,
        NO_VOICE_BY_DEFAULT = 0x78,
        TOGGLE_DEFAULT_VOICE = 0x79,
        EMOTE = 0x7a,
    }
}
