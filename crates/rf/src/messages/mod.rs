//! The declarations of the messages.

pub mod extension;
pub mod packet;
pub mod signature;
pub mod tracker;
