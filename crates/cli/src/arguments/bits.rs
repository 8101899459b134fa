//! The arguments of `bits`.

use clap::Args;

use super::{Capture, Files, Selection};

#[derive(Debug, Args)]
#[command(
    after_help = "\
Examples:
  gamewire bits match.pcapng -m teleport
  gamewire bits match.pcapng -p samp -m 0xdc -d s2c --draft > layouts.txt
  gamewire dissect match.pcapng -m 0xdc --layouts layouts.txt -V",
    mut_arg("messages", |arg| arg.required(true).help("The messages to study, by name or id; * and ? are wildcards")),
    mut_arg("edition", |arg| arg.help("The edition of the built-in layouts: 1, 2 or latest [default: latest]"))
)]
pub(crate) struct Bits {
    #[command(flatten)]
    pub(crate) files: Files,
    #[command(flatten)]
    pub(crate) capture: Capture,
    /// Print only the draft layout
    #[arg(long)]
    pub(crate) draft: bool,
    #[command(flatten)]
    pub(crate) selection: Selection,
}
