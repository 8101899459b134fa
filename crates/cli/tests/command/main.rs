//! The command, run as a user runs it.

mod anonymity;
mod columns;
mod diff;
mod docs;
mod editions;
mod export;
mod faults;
mod filters;
mod ghost_recon;
mod guidance;
mod inputs;
mod layouts;
mod list;
mod overwriting;
mod pipes;
mod players;
mod redaction;
mod released;
mod run;
mod size;
mod status;
mod text;
mod threads;
mod tshark;
#[cfg(unix)]
mod wireshark;
