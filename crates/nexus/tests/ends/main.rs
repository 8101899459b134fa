//! The ends of the login and the world connection, alone and on tokio.

mod bad_input;
mod codec;
mod conversation;
mod driver;
mod example;
mod handshake;
mod limits;
mod support;
mod timers;
