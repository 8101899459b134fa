//! The declarations of the messages.

pub mod offline;
pub mod packet;
pub mod query;
pub mod rpc;
