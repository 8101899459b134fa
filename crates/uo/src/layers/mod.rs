//! What wraps the messages. Each layer works alone, in both directions.

pub mod cipher;
pub mod frame;
pub mod huffman;
pub(crate) mod key_exchange;
pub(crate) mod known_version;
pub(crate) mod packet_header;
pub(crate) mod receive_buffer;
pub(crate) mod relay_keys;
pub mod websocket;
