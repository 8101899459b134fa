//! Whole connections: made by the two ends, and followed from outside.

mod capture;
mod following;
mod losses;
mod old_clients;
mod openings;
mod play;
mod recognition;
mod shards;
mod talk;
mod websocket;
