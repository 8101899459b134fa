//! Whole connections: made by the two ends, and followed from outside.

mod capture;
mod following;
mod losses;
mod play;
mod recognition;
mod shards;
mod talk;
mod websocket;
