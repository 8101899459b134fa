use std::time::Duration;

use super::{Output, Protocol};

type ReadLine<P> = fn(&[u8], &mut dyn FnMut(Duration), &mut Output<'_, <P as Protocol>::Item>);

/// A text log with one message a line.
#[derive(Debug)]
pub struct LogFormat<P: Protocol> {
    is_entry: fn(&[u8]) -> bool,
    read_line: ReadLine<P>,
}

impl<P: Protocol> LogFormat<P> {
    /// A format from the functions behind its two methods.
    pub const fn new(is_entry: fn(&[u8]) -> bool, read_line: ReadLine<P>) -> Self {
        Self { is_entry, read_line }
    }

    /// Whether a line shows that its file is such a log.
    pub fn is_entry(&self, line: &[u8]) -> bool {
        (self.is_entry)(line)
    }

    /// Reports what a line holds, after telling `on_time` when it was written.
    pub fn read_line(
        &self,
        line: &[u8],
        on_time: &mut dyn FnMut(Duration),
        output: &mut Output<'_, P::Item>,
    ) {
        (self.read_line)(line, on_time, output);
    }
}
