//! The list of realms, and the way into one.

use std::net::Ipv4Addr;

use gamewire_core::codec::form::Reversed;
use gamewire_core::{ByteArray, message};

use crate::field::{
    BroadcastTier, PvpType, RealmFlags, RealmPopulation, RealmStatus, SessionKey, WideText,
};

/// Asks for a [`ServerRealmList`].
#[message(Lsb0)]
pub struct ClientRealmList {}

/// The realms that the player can choose from.
#[message(Lsb0, fill)]
pub struct ServerRealmList {
    /// Not known.
    pub unknown_0: u64,
    #[wire(count = u32)]
    pub realms: Vec<Realm>,
    #[wire(count = u32)]
    pub messages: Vec<RealmMessage>,
}

/// A realm in a [`ServerRealmList`].
#[message(Lsb0)]
pub struct Realm {
    pub realm_id: u32,
    #[wire(personal = Name)]
    pub name: WideText,
    /// A row of the client's text table, shown as a note.
    pub note_text_id: u32,
    pub realm_flags: RealmFlags,
    #[wire(bits = 2)]
    pub pvp_type: PvpType,
    #[wire(bits = 3)]
    pub status: RealmStatus,
    #[wire(bits = 3)]
    pub population: RealmPopulation,
    /// Not known.
    pub unknown_7: u32,
    /// Not known.
    pub unknown_8: ByteArray<16>,
    pub characters: RealmCharacters,
    /// Not known.
    pub unknown_10: u16,
    /// Not known.
    pub unknown_11: u16,
    /// Not known.
    pub unknown_12: u16,
    /// Not known.
    pub unknown_13: u16,
}

/// What the account has on a [`Realm`].
#[message(Lsb0)]
pub struct RealmCharacters {
    #[wire(bits = 14)]
    pub realm_id: u16,
    pub character_count: u32,
    #[wire(personal = Name)]
    pub last_played_character: WideText,
    pub last_played_time: u64,
}

/// The announcements on the login screen.
#[message(Lsb0)]
pub struct ServerRealmMessages {
    #[wire(count = u32)]
    pub messages: Vec<RealmMessage>,
}

/// One announcement.
#[message(Lsb0)]
pub struct RealmMessage {
    pub index: u32,
    #[wire(count = u8, personal = Typed)]
    pub texts: Vec<WideText>,
}

/// The player has chosen a realm.
#[message(Lsb0)]
pub struct ClientSelectRealm {
    pub realm_id: u32,
}

/// Sends the client on to another realm, as [`RealmHandoff`](crate::packet::RealmHandoff) does
/// after the login.
#[message(Lsb0)]
pub struct ServerNewRealm {
    /// Not known.
    pub unknown_0: u32,
    /// The key that the client has to show there.
    #[wire(secret, volatile)]
    pub session_key: SessionKey,
    #[wire(with = Reversed, personal = Address)]
    pub address: Ipv4Addr,
    pub port: u16,
    /// Not known.
    pub unknown_4: bool,
    #[wire(personal = Name)]
    pub realm_name: WideText,
    pub realm_flags: RealmFlags,
    #[wire(bits = 2)]
    pub pvp_type: PvpType,
    /// A row of the client's text table, shown as a note.
    #[wire(bits = 21)]
    pub note_text_id: u32,
}

/// The player is waiting for room on the realm.
#[message(Lsb0, fill)]
pub struct ServerQueueStatus {
    pub queue_position: u32,
    pub wait_time_seconds: u32,
    pub is_guest: bool,
}

/// The wait is over.
#[message(Lsb0)]
pub struct ServerQueueFinish {}

/// An announcement to everybody on the realm.
#[message(Lsb0, fill)]
pub struct ServerRealmBroadcast {
    #[wire(bits = 2)]
    pub tier: BroadcastTier,
    #[wire(personal = Typed)]
    pub message: WideText,
}
