//! Mail.

use gamewire_core::message;

use crate::field::{DeliverySpeed, GenericError, MailContentType, MailFlags, SenderType, WideText};
use crate::packet::Identity;

/// Letters for the player.
#[message(Lsb0, fill)]
pub struct ServerMailAvailable {
    pub new_mail: bool,
    #[wire(count = u32)]
    pub mails: Vec<MailEntry>,
}

/// One letter.
#[message(Lsb0)]
pub struct MailEntry {
    pub mail_id: u64,
    pub sender_type: SenderType,
    #[wire(bits = 14)]
    pub content_type: MailContentType,
    #[wire(personal = Typed)]
    pub subject: WideText,
    #[wire(personal = Typed)]
    pub message: WideText,
    #[wire(bits = 21)]
    pub subject_text_id: u32,
    #[wire(bits = 21)]
    pub body_text_id: u32,
    #[wire(bits = 18)]
    pub from_creature_id: u32,
    #[wire(bits = 4)]
    pub currency_sent_type: u8,
    pub currency_sent_amount: u64,
    pub cost_on_delivery_amount: u64,
    pub expiry_time_in_days: f32,
    pub flags: MailFlags,
    pub sender: Identity,
    #[wire(count = u32)]
    pub attachments: Vec<MailAttachment>,
}

/// An item that comes with a letter.
///
/// The name `power_core_item_id` is inferred from [`ItemInstance`](crate::packet::ItemInstance).
#[message(Lsb0)]
pub struct MailAttachment {
    #[wire(bits = 18)]
    pub item_id: u32,
    pub stack_count: u32,
    pub charges: u32,
    pub circuit_data: u64,
    pub rune_data: u32,
    pub threshold_data: u64,
    #[wire(bits = 18)]
    pub power_core_item_id: u32,
    pub microchips: [u32; 5],
    pub rune_item_ids: [u32; 8],
}

/// A letter is gone from the mailbox.
#[message(Lsb0)]
pub struct ServerMailUnavailable {
    pub mail_id: u64,
}

/// The player sends a letter.
#[message(Lsb0, fill)]
pub struct ClientMailSend {
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(personal = Name)]
    pub realm: WideText,
    #[wire(personal = Typed)]
    pub subject: WideText,
    #[wire(personal = Typed)]
    pub message: WideText,
    pub credits_sent: u64,
    pub cash_on_delivery_amount: u64,
    #[wire(bits = 2)]
    pub delivery_speed: DeliverySpeed,
    pub mailbox_unit_id: u32,
    pub items: [u64; 10],
}

/// The player has read these letters.
#[message(Lsb0)]
pub struct ClientMailOpen {
    #[wire(count = u32)]
    pub mail_ids: Vec<u64>,
}

/// The player deletes these letters.
#[message(Lsb0)]
pub struct ClientMailDelete {
    #[wire(count = u32)]
    pub mail_ids: Vec<u64>,
}

/// The player sends a letter back.
#[message(Lsb0)]
pub struct ClientMailReturn {
    pub mail_id: u64,
}

/// The player takes an item out of a letter.
#[message(Lsb0)]
pub struct ClientMailTakeAttachment {
    pub mail_id: u64,
    pub index: u32,
    pub mailbox_unit_id: u32,
}

/// The player takes the money out of a letter.
#[message(Lsb0)]
pub struct ClientMailTakeCash {
    pub mail_id: u64,
    pub mailbox_unit_id: u32,
}

/// The player pays for a letter that was sent cash on delivery.
#[message(Lsb0)]
pub struct ClientMailPayCod {
    pub mail_id: u64,
    pub mailbox_unit_id: u32,
}

/// Tells what came of something that the player did with a letter.
#[message(Lsb0)]
pub struct ServerMailResult {
    pub action: u32,
    pub mail_id: u64,
    #[wire(bits = 8)]
    pub result: GenericError,
}

/// Answers a [`ClientMailTakeAttachment`].
#[message(Lsb0)]
pub struct ServerMailTakeAttachment {
    pub mail_id: u64,
    #[wire(bits = 8)]
    pub result: GenericError,
    pub index: u32,
}
