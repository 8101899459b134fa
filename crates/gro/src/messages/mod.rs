//! The declarations of the messages.

pub mod broadcast;
pub mod command;
pub mod do_message;
pub mod routing;
