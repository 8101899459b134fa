#![doc = include_str!("../README.md")]
#![warn(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod clock;
mod duplicates;
mod error;
mod file;
mod flows;
mod fragments;
mod frame;
mod handler;
mod input;
pub mod limits;
mod magic;
mod missing;
mod outlet;
mod packet;
mod pipeline;
mod reader;
mod skipped;
mod tcp;

use std::io::Read;

pub use error::Error;
pub use handler::{Closing, FlowInfo, Handler, Limit, Side, Stamp, Transport};
pub use input::Decompressed;
pub use missing::{Loss, LossCause, Warning};
pub use reader::{Contents, Reader};
pub use skipped::Skipped;

/// Reads a capture to its end, and hands its traffic to `handler`.
///
/// `input` needs no buffering. Every open flow is closed, with its held bytes delivered and its
/// gaps reported, before this returns, unless [`Handler::before_read`] asked to stop.
///
/// # Errors
///
/// If the input fails, is not a capture, is cut short or is damaged. All that came before the
/// fault has been handed over. A bad packet in a sound file is a [`Warning`], not an error.
pub fn read<H: Handler>(input: impl Read, handler: &mut H) -> Result<(), Error> {
    let mut reader = Reader::new(handler);
    let result = match reader.read(input) {
        Ok(Contents::Capture) => Ok(()),
        Ok(Contents::Stopped) => return Ok(()),
        Ok(Contents::Other(_)) => Err(Error::NotACapture),
        Err(error) => Err(error),
    };
    reader.finish();
    result
}
