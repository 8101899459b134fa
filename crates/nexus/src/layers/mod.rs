//! What wraps the messages. Each layer works alone, in both directions.

pub(crate) mod cipher;
pub mod frame;
pub mod wrapper;
