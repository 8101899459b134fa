//! The `gamewire` command: arguments and presentation. The work is the library's.

#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod arguments;
mod catalog;
mod clock;
mod columns;
mod commands;
mod edition;
mod failure;
mod input;
mod no_game;
mod output;
mod overwriting;
mod pasted;
mod ports;
mod press;
mod printer;
mod privacy;
mod selection;
mod text;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command};

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Dissect(arguments) => commands::dissect(&arguments),
        Command::Decode(arguments) => commands::decode(&arguments),
        Command::Encode(arguments) => commands::encode(&arguments),
        Command::Stats(arguments) => commands::stats(&arguments),
        Command::Players(arguments) => commands::players(&arguments),
        Command::Bits(arguments) => commands::bits(&arguments),
        Command::Diff(arguments) => commands::diff(&arguments),
        Command::Export(arguments) => commands::export(&arguments),
        Command::List(arguments) => commands::list(&arguments),
        Command::Wireshark(action) => commands::wireshark(&action),
        Command::Completions { shell } => commands::completions(shell),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
