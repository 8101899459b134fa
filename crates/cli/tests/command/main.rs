//! The command, run as a user runs it.

mod docs;
mod editions;
mod export;
mod faults;
mod filters;
mod ghost_recon;
mod inputs;
mod overwriting;
mod pipes;
mod redaction;
mod released;
mod run;
mod size;
mod status;
mod text;
