//! The command, run as a user runs it.

mod docs;
mod editions;
mod export;
mod filters;
mod pipes;
mod redaction;
mod released;
mod run;
mod size;
mod status;
mod text;
