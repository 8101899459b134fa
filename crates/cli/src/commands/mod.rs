//! One function for each subcommand.

mod bits;
mod decode;
mod diff;
mod dissect;
mod encode;
mod export;
mod list;
mod players;
mod stats;
mod wireshark;

use clap::CommandFactory;

pub(crate) use self::bits::bits;
pub(crate) use self::decode::decode;
pub(crate) use self::diff::diff;
pub(crate) use self::dissect::dissect;
pub(crate) use self::encode::encode;
pub(crate) use self::export::export;
pub(crate) use self::list::list;
pub(crate) use self::players::players;
pub(crate) use self::stats::stats;
pub(crate) use self::wireshark::wireshark;
use crate::arguments::Arguments;
use crate::failure::Failure;
use crate::output::Output;

pub(crate) fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    let mut output = Output::new();
    clap_complete::generate(shell, &mut Arguments::command(), "gamewire", &mut output.buffer);
    output.finish()
}
