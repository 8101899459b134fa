//! What an [`AfServerMessage`](super::AfServerMessage) can say.

use gamewire_core::message;

use super::UnknownMember;
use crate::field::RestText;

/// What a server says.
#[message(little, id_bits = 8, id_name = selector, id_type = u8)]
pub enum ServerMessage {
    ConfigText(ConfigText) = 1,
    Chat(Chat) = 2,
    ConfigEnd(ConfigEnd) = 3,
    Console(Console) = 4,
    HudNotification(HudNotification) = 5,
    RoundCountdown(RoundCountdown) = 6,
    CustomSound(CustomSound) = 7,
    Unknown(UnknownMember) = _,
}

/// A piece of the server's configuration.
#[message(little)]
pub struct ConfigText {
    /// The piece.
    #[wire(personal = Typed)]
    pub text: RestText,
}

/// A line for the chat window.
#[message(little)]
pub struct Chat {
    /// The line.
    #[wire(personal = Typed)]
    pub text: RestText,
}

/// The last [`ConfigText`] has been sent.
#[message(little)]
pub struct ConfigEnd {}

/// Output for the client's console.
#[message(little)]
pub struct Console {
    /// The output.
    #[wire(personal = Typed)]
    pub text: RestText,
}

/// A notice on the player's screen.
#[message(little)]
pub struct HudNotification {
    /// How long it stays.
    pub seconds: i8,
    /// What kind of notice it is. The values are not known.
    pub notification_type: u8,
    /// Not 0 if it fades out.
    pub fade: u8,
    /// What it says.
    #[wire(personal = Typed)]
    pub text: RestText,
}

/// Counts down to a round.
#[message(little)]
pub struct RoundCountdown {
    /// From where.
    pub seconds: u8,
}

/// Plays one of Alpine Faction's own sounds.
#[message(little)]
pub struct CustomSound {
    /// Which.
    pub sound_id: u16,
}
