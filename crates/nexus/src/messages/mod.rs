//! The declarations of the messages.

pub mod command;
pub(crate) mod opcodes;
pub mod packet;
