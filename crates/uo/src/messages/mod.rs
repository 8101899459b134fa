//! The declarations of the messages.

pub mod notice;
pub(crate) mod opening;
pub mod packet;
pub mod query;
