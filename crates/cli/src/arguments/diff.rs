use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Capture, Format, Selection};

#[derive(Debug, Args)]
#[command(
    after_help = "\
Addresses, times, acks, resends, segmentation and the order between the two directions do not count.

Examples:
  gamewire diff theirs.pcapng mine.pcapng
  gamewire diff theirs.pcapng mine.log -d s2c --ignore serial,mobile_moving
  gamewire diff golden.jsonl today.pcap --format json | jq -r '.paths[]'

Exit status: 0 if the two say the same; 1 if they differ; 2 for wrong usage, or for an input that
cannot be opened, is damaged or has nothing to compare.",
    mut_arg("edition", |arg| arg.help("The edition of the built-in layouts, unless stored records are older: 1, 2 or latest [default: latest]"))
)]
pub(crate) struct Diff {
    /// A capture, a packet log or JSON records, compressed or not; - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) a: PathBuf,
    /// The same, for the other conversation
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) b: PathBuf,
    #[command(flatten)]
    pub(crate) capture: Capture,
    /// Pass over these fields or messages, such as position.x,samp.chat
    #[arg(long, value_name = "PATH", value_delimiter = ',')]
    pub(crate) ignore: Vec<String>,
    /// Compare seeds, cookies, clocks and other values that differ in every connection too
    #[arg(long)]
    pub(crate) volatile: bool,
    /// Compare acks, frames, other wrappers and keep-alives too
    #[arg(short = 'a', long)]
    pub(crate) wrappers: bool,
    /// A report, or one JSON object a difference
    #[arg(long, value_enum, default_value_t, help_heading = "Output")]
    pub(crate) format: Format,
    /// List every difference and every changed field in text; JSON always has them
    #[arg(long, help_heading = "Output")]
    pub(crate) all: bool,
    /// Do not cut long values
    #[arg(short, long, help_heading = "Output")]
    pub(crate) wide: bool,
    /// Mask passwords and keys, and withhold bytes that could hold them
    #[arg(long, help_heading = "Output")]
    pub(crate) redact: bool,
    #[command(flatten)]
    pub(crate) selection: Selection,
}
