//! The declarations of the messages.

pub mod arguments;
pub mod body;
pub mod broadcast;
pub mod command;
pub mod dataset;
pub mod do_message;
pub mod entity;
pub(crate) mod held;
pub mod lobby;
pub mod rmc;
pub mod routing;
