//! What wraps the messages. Each layer works alone, in both directions.

pub mod batch;
pub(crate) mod channel;
pub(crate) mod datagram;
mod packer;
pub(crate) mod packet_header;
pub mod reliable;
