//! What wraps the messages. Each layer works alone, in both directions.

pub(crate) mod body;
pub mod datagram;
pub mod obfuscation;
pub mod wrapper;
