//! The panels and calls that tell the story.

use gamewire_core::message;

use crate::field::{
    Class, Faction, NarrowText, PlayerPath, Race, Sex, StoryPanelType, WideText, WindowType,
};

/// Shows a call on the communicator.
#[message(Lsb0, fill)]
pub struct ServerStoryCommunicatorShow {
    pub story: Story,
    #[wire(bits = 18)]
    pub sound_event_id: u32,
    pub duration_ms: u32,
    #[wire(bits = 2)]
    pub window_type_id: WindowType,
    #[wire(bits = 2)]
    pub story_panel_type: StoryPanelType,
    #[wire(bits = 3)]
    pub priority: u8,
}

/// Shows a panel of text.
#[message(Lsb0, fill)]
pub struct ServerStoryPanelShow {
    pub story: Story,
}

/// Hides that panel.
#[message(Lsb0)]
pub struct ServerStoryPanelHide {}

/// Shows a call from the client's own table.
#[message(Lsb0)]
pub struct ServerCommunicatorMessage {
    #[wire(bits = 15)]
    pub communicator_id: u16,
    /// Not known.
    pub unknown_1: bool,
}

/// A row of the client's text table, and what fills its gaps.
#[message(Lsb0)]
pub struct Story {
    pub text_id: u32,
    pub voice_over_id: u32,
    #[wire(count = u8)]
    pub actors: Vec<StoryActor>,
}

/// What fills a gap in a [`Story`].
///
/// NexusForever always ends one with 1 and an empty text.
#[message(Lsb0, id_bits = 3)]
pub enum StoryActor {
    Creature(CreatureActor) = 0,
    Text(TextActor) = 1,
    LocalizedText(LocalizedTextActor) = 2,
    Player(PlayerActor) = 3,
    CreatureUnit(CreatureUnitActor) = 4,
    PlayerUnit(PlayerUnitActor) = 5,
}

/// A kind of creature in a [`Story`].
#[message(Lsb0)]
pub struct CreatureActor {
    #[wire(bits = 18)]
    pub creature_id: u32,
    /// Not known.
    pub unknown_1: u32,
    /// Not known.
    #[wire(personal = Typed)]
    pub unknown_2: NarrowText,
}

/// A text from the server in a [`Story`].
#[message(Lsb0)]
pub struct TextActor {
    #[wire(personal = Typed)]
    pub text: WideText,
    /// Not known.
    pub unknown_1: u32,
    /// Not known.
    #[wire(personal = Typed)]
    pub unknown_2: NarrowText,
}

/// A row of the client's text table in a [`Story`].
#[message(Lsb0)]
pub struct LocalizedTextActor {
    #[wire(bits = 21)]
    pub text_id: u32,
    /// Not known.
    pub unknown_1: u32,
    /// Not known.
    #[wire(personal = Typed)]
    pub unknown_2: NarrowText,
}

/// A player in a [`Story`], described in full.
#[message(Lsb0)]
pub struct PlayerActor {
    pub unit_id: u32,
    #[wire(personal = Name)]
    pub name: WideText,
    pub level: u32,
    #[wire(bits = 2)]
    pub sex: Sex,
    #[wire(bits = 5)]
    pub race: Race,
    #[wire(bits = 5)]
    pub class: Class,
    #[wire(bits = 14)]
    pub faction: Faction,
    #[wire(bits = 3)]
    pub path: PlayerPath,
    #[wire(bits = 14)]
    pub title_id: u16,
    /// Not known.
    pub unknown_9: u32,
    /// Not known.
    #[wire(personal = Typed)]
    pub unknown_10: NarrowText,
}

/// A creature's unit in a [`Story`].
#[message(Lsb0)]
pub struct CreatureUnitActor {
    pub unit_id: u32,
    #[wire(bits = 18)]
    pub creature_id: u32,
    /// Not known.
    pub unknown_2: u32,
    /// Not known.
    #[wire(personal = Typed)]
    pub unknown_3: NarrowText,
}

/// A player's unit in a [`Story`].
#[message(Lsb0)]
pub struct PlayerUnitActor {
    pub unit_id: u32,
    /// Not known.
    pub unknown_1: u32,
    /// Not known.
    #[wire(personal = Typed)]
    pub unknown_2: NarrowText,
}
