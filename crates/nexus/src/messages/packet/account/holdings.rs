//! What an account owns, whichever character it plays.

use gamewire_core::message;

use crate::field::{AccountCurrencyType, AccountTier, EntitlementType, RealmTransferFlags};
use crate::packet::Identity;

/// The state of the account's subscription.
#[message(Lsb0, fill)]
pub struct ServerSubscriptionInfo {
    pub flags: RealmTransferFlags,
    pub subscription_expired: bool,
    pub game_time_hours_remaining: f32,
}

/// Whether the account is a paying one.
#[message(Lsb0, fill)]
pub struct ServerAccountTier {
    #[wire(bits = 5)]
    pub tier: AccountTier,
}

/// The account's balances.
#[message(Lsb0, fill)]
pub struct ServerAccountCurrencySet {
    #[wire(count = u32)]
    pub account_currencies: Vec<AccountCurrency>,
}

/// A balance in a [`ServerAccountCurrencySet`].
#[message(Lsb0)]
pub struct AccountCurrency {
    #[wire(bits = 5)]
    pub currency_type: AccountCurrencyType,
    pub amount: u64,
}

/// Tells of a change to one of the account's balances.
#[message(Lsb0, fill)]
pub struct ServerAccountCurrencyGrant {
    #[wire(bits = 5)]
    pub currency_type: AccountCurrencyType,
    pub amount: u64,
    pub bonus_amount: u64,
    /// Not known.
    pub unknown_3: u64,
}

/// All of the account's entitlements.
#[message(Lsb0)]
pub struct ServerAccountEntitlements {
    #[wire(count = u32)]
    pub entitlements: Vec<AccountEntitlement>,
}

/// An entry of [`ServerAccountEntitlements`].
#[message(Lsb0)]
pub struct AccountEntitlement {
    pub entitlement: EntitlementType,
    pub count: u32,
}

/// Changes one of the account's entitlements.
#[message(Lsb0)]
pub struct ServerAccountEntitlement {
    pub entitlement: EntitlementType,
    pub count: u32,
}

/// Changes one of the character's entitlements.
#[message(Lsb0, fill)]
pub struct ServerEntitlement {
    #[wire(bits = 14)]
    pub entitlement: EntitlementType,
    pub count: u32,
}

/// The items that belong to the account.
#[message(Lsb0, fill)]
pub struct ServerAccountItems {
    #[wire(count = u32)]
    pub account_items: Vec<AccountItem>,
}

/// An entry of [`ServerAccountItems`].
#[message(Lsb0)]
pub struct AccountItem {
    pub id: u64,
    pub item_id: u32,
    /// Not known.
    #[wire(bits = 5)]
    pub unknown_2: u8,
    /// Not known.
    pub unknown_3: bool,
    pub player: Identity,
}

/// All that the account has unlocked.
#[message(Lsb0)]
pub struct ServerGenericUnlockAccountList {
    #[wire(count = u32)]
    pub entry_ids: Vec<u32>,
}

/// The account has unlocked one more thing.
#[message(Lsb0, fill)]
pub struct ServerGenericUnlockAccount {
    #[wire(bits = 14)]
    pub entry_id: u16,
}

/// All that the character has unlocked.
#[message(Lsb0)]
pub struct ServerGenericUnlockCharacterList {
    #[wire(count = u32)]
    pub entry_ids: Vec<u32>,
}
