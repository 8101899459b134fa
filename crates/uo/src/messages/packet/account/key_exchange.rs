//! How the Kingdom Reborn and Enhanced clients introduce themselves.

use gamewire_core::{Bytes, message};

use crate::field::ClientKind;

/// Says which of the publisher's clients it is.
#[message(big, trailing)]
#[expect(missing_docs, reason = "the names say it")]
pub struct ClientType {
    /// Not known.
    #[wire(default = 1)]
    pub unknown_1: u16,
    pub r#type: ClientKind,
}

/// Answers the seed of a Kingdom Reborn client. It is never compressed.
///
/// The fields' names are inferred from their shape, which is that of a Diffie-Hellman exchange.
#[message(big, trailing)]
pub struct KeyExchange {
    /// An integer in DER, which is 3.
    #[wire(count = u32)]
    pub base: Bytes,
    /// An integer in DER, of 128 bits.
    #[wire(count = u32)]
    pub prime: Bytes,
    /// The server's.
    #[wire(count = u32, volatile)]
    pub public_key: Bytes,
    /// Not known.
    #[wire(default = 32)]
    pub unknown_1: u32,
    /// What the cipher starts from. Which cipher that is, is not known.
    #[wire(count = u32, volatile)]
    pub iv: Bytes,
}

/// Answers a [`KeyExchange`]. The login follows.
#[message(big, trailing)]
pub struct KeyExchangeResponse {
    /// The client's.
    #[wire(count = u32, volatile)]
    pub public_key: Bytes,
}
