use std::io::{self, Write};
use std::ops::ControlFlow;

use anstream::{AutoStream, ColorChoice};

use crate::failure::Failure;
use crate::press::Sink;
use crate::text::Palette;

const FLUSH_BYTES: usize = 128 << 10;

/// Standard output behind a buffer that is written to directly. The first error ends all writing.
pub(crate) struct Output {
    pub(crate) buffer: Vec<u8>,
    pub(crate) palette: Palette,
    stream: Box<dyn Write + Send>,
    error: Option<io::Error>,
}

impl Output {
    pub(crate) fn new() -> Self {
        let is_coloured = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // Plain output has no escapes to strip, so it can skip that work.
        let stream: Box<dyn Write + Send> = if is_coloured {
            Box::new(AutoStream::always(io::stdout()))
        } else {
            Box::new(io::stdout())
        };
        Self { buffer: Vec::new(), palette: Palette::new(is_coloured), stream, error: None }
    }

    /// Prints all of `text` and ends.
    pub(crate) fn print(mut self, text: &str) -> Result<(), Failure> {
        self.buffer.extend_from_slice(text.as_bytes());
        self.finish()
    }

    #[inline]
    pub(crate) fn flush_if_full(&mut self) {
        if self.buffer.len() >= FLUSH_BYTES {
            let _ = self.flush();
        }
    }

    /// `Break` once the output has failed.
    pub(crate) fn flush(&mut self) -> ControlFlow<()> {
        if self.error.is_none() {
            self.error =
                self.stream.write_all(&self.buffer).and_then(|()| self.stream.flush()).err();
        }
        self.buffer.clear();
        self.state()
    }

    /// `Break` once the output has failed.
    pub(crate) fn state(&self) -> ControlFlow<()> {
        if self.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        let _ = self.flush();
        self.error.map_or(Ok(()), |error| Err(error.into()))
    }
}

impl Sink for Output {
    fn put(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        Ok(self.stream.write_all(bytes).and_then(|()| self.stream.flush())?)
    }
}
