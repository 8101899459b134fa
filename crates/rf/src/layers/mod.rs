//! What wraps the messages. Each layer works alone, in both directions.

pub mod batch;
pub(crate) mod datagram;
pub(crate) mod framing;
pub(crate) mod packet_header;
pub mod reliable;
