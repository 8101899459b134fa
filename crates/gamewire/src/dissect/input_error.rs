use std::io;

use gamewire_capture as capture;

/// Why an input, or a part of it, was not read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// It failed, or is a capture that is damaged, cut short or of a format that is not read.
    #[error(transparent)]
    Capture(#[from] capture::Error),
    /// It has no bytes, or only white space.
    #[error("not a capture file: it is empty")]
    Empty,
    /// It is no capture, no log and no JSON.
    #[error(
        "not a capture file, a packet log or JSON records: no line near its start begins an entry of a \
         known log; `gamewire list` has their formats"
    )]
    Unknown,
    /// It has hex dumps, but no header that tells their game and their direction.
    #[error(
        "not a capture file or a packet log: line {line} starts a hex dump, but no known header tells its \
         game and its direction; `gamewire decode` reads a dump for which you give those"
    )]
    #[non_exhaustive]
    BareDump {
        /// The number of the dump's first line.
        line: u64,
    },
    /// It does not have the format that it was said to.
    #[error("it is no {format} log: no entry of one is near its start")]
    #[non_exhaustive]
    NoEntries {
        /// The format's name.
        format: &'static str,
    },
    /// A binary log has a record whose length is not known, so that no later one can be found.
    #[error(
        "the {format} log is damaged at byte {offset}: a record's direction, time or length makes no sense"
    )]
    #[non_exhaustive]
    DamagedLog {
        /// The format's name.
        format: &'static str,
        /// Where the record starts.
        offset: u64,
    },
    /// A JSON record is wrong. The error names its line, and the records after it are still read.
    #[error("{0}")]
    Record(crate::Error),
}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::Capture(error.into())
    }
}

/// What is neither a capture nor a log becomes `NotACapture`, and the rest an I/O error of invalid data.
impl From<InputError> for capture::Error {
    fn from(error: InputError) -> Self {
        match error {
            InputError::Capture(error) => error,
            InputError::Empty | InputError::Unknown | InputError::BareDump { .. } => {
                Self::NotACapture
            }
            other => io::Error::new(io::ErrorKind::InvalidData, other).into(),
        }
    }
}
