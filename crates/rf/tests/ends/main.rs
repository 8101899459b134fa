//! The server and the two ends, on a simulated network and clock.

mod closing;
mod delivery;
mod example;
mod handshake;
mod limits;
mod memory;
mod proof;
mod strangers;
mod support;
mod wrap;
