//! The command, run as a user runs it.

mod export;
mod filters;
mod pipes;
mod redaction;
mod run;
mod status;
mod text;
