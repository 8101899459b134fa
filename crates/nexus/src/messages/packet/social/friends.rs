//! Friends, rivals and ignored players.

use gamewire_core::message;

use crate::field::{FriendshipResult, FriendshipType, WideText};
use crate::packet::Identity;

/// All of the character's friends, rivals and ignored players.
#[message(Lsb0, fill)]
pub struct ServerFriendList {
    #[wire(count = u16)]
    pub friends: Vec<Friend>,
}

/// Adds to that list.
#[message(Lsb0, fill)]
pub struct ServerFriendAdd {
    pub friend: Friend,
}

/// Takes an entry off that list.
#[message(Lsb0)]
pub struct ServerFriendRemove {
    pub friendship_id: u64,
}

/// An entry of a [`ServerFriendList`].
#[message(Lsb0)]
pub struct Friend {
    pub friendship_id: u64,
    pub player: Identity,
    #[wire(personal = Typed)]
    pub note: WideText,
    #[wire(bits = 4)]
    pub friendship_type: FriendshipType,
}

/// Asks to add a player to the list.
#[message(Lsb0, fill)]
pub struct ClientFriendAccountAddByName {
    #[wire(personal = Name)]
    pub name: WideText,
    #[wire(personal = Name)]
    pub realm_name: WideText,
    #[wire(bits = 4)]
    pub friendship_type: FriendshipType,
    #[wire(personal = Typed)]
    pub note: WideText,
}

/// Asks to take a player off the list.
#[message(Lsb0, fill)]
pub struct ClientFriendRemoveByIdentity {
    pub player: Identity,
    #[wire(bits = 4)]
    pub friendship_type: FriendshipType,
}

/// Tells what came of such a request.
#[message(Lsb0, fill)]
pub struct ServerFriendshipResult {
    #[wire(personal = Typed)]
    pub message: WideText,
    #[wire(bits = 6)]
    pub result: FriendshipResult,
}
