//! The server and the client, against each other on a simulated network and against scripted peers.

mod closing;
mod delivery;
mod emulators;
mod example;
mod handshake;
mod limits;
mod memory;
mod network;
mod script;
mod strangers;
