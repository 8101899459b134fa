//! The command, run as a user runs it.

mod docs;
mod export;
mod filters;
mod pipes;
mod redaction;
mod released;
mod run;
mod status;
mod text;
