//! Lines of chat, and the links in them.

use gamewire_core::message;

use crate::field::{ChatResult, Presence, WideText};
use crate::packet::{ChatChannel, Identity};

/// The player says something in a channel.
#[message(Lsb0, fill)]
pub struct ClientChat {
    pub channel: ChatChannel,
    #[wire(personal = Typed)]
    pub text: WideText,
    #[wire(count = u5)]
    pub formats: Vec<ChatFormat>,
    /// The client's number for this line, which the server's answer repeats.
    pub message_id: u16,
}

/// The server has passed the player's own line on.
#[message(Lsb0, fill)]
pub struct ServerChatAccept {
    pub message_id: u16,
    pub gm: bool,
    #[wire(count = u5)]
    pub items: Vec<LinkedItem>,
    #[wire(personal = Name)]
    pub sender_name: WideText,
    #[wire(personal = Name)]
    pub realm_name: WideText,
    pub unit_id: u32,
    pub premium_tier: u8,
}

/// Somebody says something in a channel.
#[message(Lsb0, fill)]
pub struct ServerChat {
    pub channel: ChatChannel,
    pub gm: bool,
    pub is_self: bool,
    pub auto_response: bool,
    pub from: Identity,
    #[wire(personal = Name)]
    pub from_name: WideText,
    #[wire(personal = Name)]
    pub from_realm: WideText,
    #[wire(bits = 3)]
    pub presence_state: Presence,
    #[wire(personal = Typed)]
    pub text: WideText,
    #[wire(count = u5)]
    pub formats: Vec<ChatFormat>,
    pub cross_faction: bool,
    pub message_id: u16,
    pub unit_id: u32,
    pub premium_tier: u8,
}

/// The player says something to one other player.
#[message(Lsb0, fill)]
pub struct ClientChatWhisper {
    #[wire(personal = Name)]
    pub to_name: WideText,
    #[wire(personal = Name)]
    pub to_realm_name: WideText,
    #[wire(personal = Typed)]
    pub text: WideText,
    #[wire(count = u5)]
    pub formats: Vec<ChatFormat>,
    pub message_id: u16,
    pub is_account_whisper: bool,
}

/// A [`ClientChatWhisper`] has reached nobody.
#[message(Lsb0, fill)]
pub struct ServerChatWhisperFail {
    #[wire(personal = Name)]
    pub character_to: WideText,
    pub is_account_whisper: bool,
    pub message_id: u16,
}

/// Tells what came of a line or a command in a channel.
#[message(Lsb0, fill)]
pub struct ServerChatResult {
    pub channel: ChatChannel,
    #[wire(bits = 5)]
    pub chat_result: ChatResult,
    pub message_id: u16,
}

/// A creature says a line from the client's text table.
#[message(Lsb0)]
pub struct ServerChatNpc {
    pub channel: ChatChannel,
    #[wire(bits = 21)]
    pub name_text_id: u32,
    #[wire(bits = 21)]
    pub text_id: u32,
}

/// A creature says a line that the server gives.
#[message(Lsb0, fill)]
pub struct ServerChatNpcCustom {
    pub channel: ChatChannel,
    #[wire(bits = 21)]
    pub name_text_id: u32,
    #[wire(personal = Typed)]
    pub custom_chat_text: WideText,
}

/// An operator's command.
#[message(Lsb0)]
pub struct ClientCheat {
    /// The command line, which may hold a password.
    #[wire(secret)]
    pub text: WideText,
}

/// Asks for a random number that others see too.
#[message(Lsb0, fill)]
pub struct ClientRandomRollRequest {
    pub player: Identity,
    pub min_random: u32,
    pub max_random: u32,
    /// Not known.
    pub unknown_3: u32,
}

/// The outcome of a [`ClientRandomRollRequest`].
#[message(Lsb0, fill)]
pub struct ServerRandomRollResponse {
    pub player: Identity,
    pub min_random: u32,
    pub max_random: u32,
    pub random_roll_result: i32,
}

/// A mark or a link on the text from `start` to `stop`.
///
/// NexusForever reads the seed of `alien` and `profanity` in 14 bits, but writes 32.
#[message(Lsb0, id_bits = 4)]
pub enum ChatFormat {
    #[wire(name = "unknown_0")]
    Unknown0(FlaggedSpan) = 0,
    Alien(GarbledSpan) = 1,
    Roleplay(FlaggedSpan) = 2,
    #[wire(name = "unknown_3")]
    Unknown3(FlaggedSpan) = 3,
    ItemId(ItemLink) = 4,
    QuestId(QuestLink) = 5,
    ArchiveArticle(ArticleLink) = 6,
    Profanity(GarbledSpan) = 7,
    ItemFull(Box<FullItemLink>) = 8,
    ItemGuid(ItemGuidLink) = 9,
    NavPoint(NavPointLink) = 10,
    Loot(LootLink) = 11,
}

/// A stretch of a line with only a flag.
#[message(Lsb0)]
pub struct FlaggedSpan {
    pub start: u16,
    pub stop: u16,
    /// Not known.
    pub unknown_2: bool,
}

/// A stretch of a line that is shown as random text.
#[message(Lsb0)]
pub struct GarbledSpan {
    pub start: u16,
    pub stop: u16,
    #[wire(volatile)]
    pub random_text_seed: u32,
}

/// A link to a kind of item.
#[message(Lsb0)]
pub struct ItemLink {
    pub start: u16,
    pub stop: u16,
    #[wire(bits = 18)]
    pub item_id: u32,
}

/// A link to a quest.
#[message(Lsb0)]
pub struct QuestLink {
    pub start: u16,
    pub stop: u16,
    #[wire(bits = 15)]
    pub quest_id: u16,
}

/// A link to an article of the lore archive.
#[message(Lsb0)]
pub struct ArticleLink {
    pub start: u16,
    pub stop: u16,
    #[wire(bits = 14)]
    pub archive_article_id: u16,
}

/// A link that holds a whole item.
#[message(Lsb0)]
pub struct FullItemLink {
    pub start: u16,
    pub stop: u16,
    pub item: LinkedItem,
}

/// A link to one of the sender's items.
#[message(Lsb0)]
pub struct ItemGuidLink {
    pub start: u16,
    pub stop: u16,
    pub item_guid: u64,
}

/// A link to a place on a map.
#[message(Lsb0)]
pub struct NavPointLink {
    pub start: u16,
    pub stop: u16,
    #[wire(bits = 14)]
    pub map_zone_id: u16,
    pub x: f32,
    pub y: f32,
}

/// A link to a piece of loot.
#[message(Lsb0)]
pub struct LootLink {
    pub start: u16,
    pub stop: u16,
    pub loot_unit_id: u32,
}

/// An item as a link shows it.
///
/// The names of its last three fields are inferred from [`ItemInstance`](crate::packet::ItemInstance).
#[message(Lsb0)]
pub struct LinkedItem {
    pub item_guid: u64,
    #[wire(bits = 18)]
    pub item_id: u32,
    pub maker_character_id: u64,
    pub circuit_data: u64,
    pub rune_data: u32,
    pub threshold_data: u64,
    /// Not known.
    pub unknown_6: u32,
    pub world_requirements: u32,
    /// Not known.
    pub unknown_8: u8,
    #[wire(bits = 18)]
    pub power_core_item_id: u32,
    #[wire(count = u3)]
    pub microchips: Vec<u32>,
    #[wire(count = u4)]
    pub rune_item_ids: Vec<u32>,
}
