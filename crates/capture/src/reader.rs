//! Reads several inputs as one capture.

use std::fmt;
use std::io::Read;

use crate::error::Halt;
use crate::input::{Decompressed, Input};
use crate::pipeline::Pipeline;
use crate::{Error, Handler, file};

/// Reads several inputs as one capture, such as the files of a ring buffer. Flows, fragments and
/// frame numbers carry on from each to the next.
///
/// Flows stay open until [`finish`](Self::finish).
pub struct Reader<'h, H: Handler> {
    pipeline: Pipeline<'h, H>,
}

/// What an input turned out to be.
#[derive(Debug)]
#[non_exhaustive]
pub enum Contents<'a> {
    /// A capture, which has been read to its end.
    Capture,
    /// Not known in full: [`Handler::before_read`] asked to stop.
    Stopped,
    /// Neither a capture nor any known format, and perhaps empty. None of it has been used up.
    Other(Decompressed<'a>),
}

impl<'h, H: Handler> Reader<'h, H> {
    /// A reader that hands its traffic to `handler`.
    pub fn new(handler: &'h mut H) -> Self {
        Self { pipeline: Pipeline::new(handler) }
    }

    /// Reads the next input, which needs no buffering.
    ///
    /// # Errors
    ///
    /// If the input fails, is in a known format that is not read, is cut short or is damaged. The
    /// error counts frames and bytes from the start of this input, and the next can still be read.
    pub fn read<'a>(&mut self, input: impl Read + 'a) -> Result<Contents<'a>, Error> {
        let mut input = Input::new(input);
        let earlier_frames = self.frames();
        let outcome = file::read(&mut input, &mut self.pipeline);
        let (frame, offset) = (self.frames() - earlier_frames, input.offset());
        match outcome {
            Ok(()) => Ok(Contents::Capture),
            Err(Halt::Requested) => Ok(Contents::Stopped),
            Err(Halt::NotACapture) => Ok(Contents::Other(Decompressed::new(input))),
            Err(Halt::Refused(error)) => Err(error),
            Err(Halt::CutShort) => {
                Err(Error::CutShort { frame, offset: offset + input.buffered().len() as u64 })
            }
            Err(Halt::Damaged(reason)) => Err(Error::Damaged { frame, offset, reason }),
            Err(Halt::Io(error)) => Err(Error::Io(error)),
        }
    }

    /// The handler, between inputs.
    pub fn handler(&mut self) -> &mut H {
        self.pipeline.handler
    }

    /// The number of frames so far, over all inputs.
    pub fn frames(&self) -> u64 {
        self.pipeline.frames()
    }

    /// Counts frames that something else has numbered, such as the lines of a log.
    pub fn skip_frames(&mut self, count: u64) {
        self.pipeline.skip_frames(count);
    }

    /// Closes every open flow, with its held bytes delivered and its gaps reported.
    pub fn finish(self) {
        self.pipeline.finish();
    }
}

impl<H: Handler> fmt::Debug for Reader<'_, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("frames", &self.frames()).finish_non_exhaustive()
    }
}
