//! The arguments of `players`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Capture, Clock, Files, RecordFormat, Selection};

#[derive(Debug, Args)]
#[command(
    after_help = "\
The filters choose positions. Names are learnt from all of the input.

Examples:
  gamewire players match.pcapng
  gamewire players match.pcapng --map tracks.svg --from 60 --to 180
  gamewire players match.pcapng --format csv > positions.csv
  gamewire dissect match.pcapng --anonymise --format json --edition 2 | gamewire players -",
    mut_arg("edition", |arg| arg.help("The edition of the built-in layouts: 1, 2 or latest [default: latest]")),
    mut_arg("errors", |arg| arg.hide(true))
)]
pub(crate) struct Players {
    #[command(flatten)]
    pub(crate) files: Files,
    #[command(flatten)]
    pub(crate) capture: Capture,
    /// A table, one JSON object a player, or CSV with one row a position
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    pub(crate) format: RecordFormat,
    /// Also draw the tracks into this file; - prints the picture and nothing else
    #[arg(long, value_name = "OUT.svg", value_hint = ValueHint::FilePath, help_heading = "Output")]
    pub(crate) map: Option<PathBuf>,
    /// Overwrite OUT.svg even if it is no earlier map
    #[arg(long, requires = "map", help_heading = "Output")]
    pub(crate) force: bool,
    /// How times are shown in text and CSV [default: relative for text, epoch for CSV]
    #[arg(long, value_enum, help_heading = "Output")]
    pub(crate) time: Option<Clock>,
    #[command(flatten)]
    pub(crate) selection: Selection,
}
