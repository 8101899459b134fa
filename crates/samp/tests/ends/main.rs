//! The server and the ends, on a simulated network and on loopback.

mod closing;
mod cost;
mod delivery;
mod handshake;
mod loopback;
mod public_port;
mod world;
