//! What wraps the messages. Each layer works alone, in both directions.

pub mod bit_buffer;
pub mod fragment;
pub mod frame;
pub mod prudp;
