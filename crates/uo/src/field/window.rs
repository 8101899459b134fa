//! Named values of dialogs, maps and the mahjong table.

use gamewire_core::{enumeration, flags};

enumeration! {
    #![binrw]

    /// What a [`TextEntry`](crate::packet::TextEntry) takes.
    pub struct EntryStyle(u8) {
        NONE = 0,
        TEXT = 1,
        NUMBER = 2,
    }

    /// What happens to the pins of a map.
    pub struct PinAction(u8) {
        ADD = 1,
        INSERT = 2,
        MOVE = 3,
        REMOVE = 4,
        CLEAR = 5,
        TOGGLE_EDITING = 6,
        EDITING_STATE = 7,
    }

    /// A player's part in a game of mahjong.
    pub struct MahjongRole(u8) {
        DEALER = 1,
        PLAYER = 2,
    }

    /// The way that a piece lies on the mahjong table.
    pub struct MahjongDirection(u8) {
        UP = 0,
        LEFT = 1,
        DOWN = 2,
        RIGHT = 3,
    }

    /// The wind that the dealer's marker shows.
    pub struct Wind(u8) {
        NORTH = 0,
        EAST = 1,
        SOUTH = 2,
        WEST = 3,
    }
}

flags! {
    #![binrw]

    /// What a mahjong table lets people see.
    pub struct MahjongOptions(u32) {
        SHOW_SCORES = 0x1,
        SPECTATORS_SEE_HANDS = 0x2,
    }

    /// How a mahjong tile lies.
    pub struct MahjongTileFlags(u8) {
        FACE_UP = 0x10,
    }
}
