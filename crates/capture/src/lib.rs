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
mod missing;
mod outlet;
mod packet;
mod pipeline;
mod skipped;
mod tcp;

use std::io::Read;

pub use error::Error;
pub use handler::{Closing, FlowInfo, Handler, Limit, Side, Stamp, Transport};
pub use missing::{Loss, LossCause, Warning};
pub use skipped::Skipped;

use error::Halt;
use input::Input;
use pipeline::Pipeline;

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
    let mut input = Input::new(input);
    let mut pipeline = Pipeline::new(handler);
    let outcome = file::read(&mut input, &mut pipeline);
    let (frame, offset) = (pipeline.frames(), input.offset());
    let result = match outcome {
        Ok(()) => Ok(()),
        Err(Halt::Requested) => return Ok(()),
        Err(Halt::NotACapture) => Err(Error::NotACapture),
        Err(Halt::Refused(error)) => Err(error),
        Err(Halt::CutShort) => {
            Err(Error::CutShort { frame, offset: offset + input.buffered().len() as u64 })
        }
        Err(Halt::Damaged(reason)) => Err(Error::Damaged { frame, offset, reason }),
        Err(Halt::Io(error)) => Err(Error::Io(error)),
    };
    pipeline.finish();
    result
}
