//! Why a capture could not be read to its end.

use std::{fmt, io};

/// Why [`read`](crate::read) stopped early. Everything before the fault has been handed over.
///
/// Offsets count the bytes of the capture after decompression.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is empty, or does not start as a capture does.
    #[error(
        "not a capture file: expected pcap or pcapng, plain or compressed with gzip, zstd or lz4"
    )]
    NotACapture,
    /// The input is in a known format that is not read.
    #[error("not a capture file that can be read: it is {format}; {advice}")]
    #[non_exhaustive]
    OtherFormat {
        /// The format's name, with its article.
        format: &'static str,
        /// How to convert it.
        advice: &'static str,
    },
    /// The input ends in the middle of something.
    #[error("the capture is cut short at byte {offset}, {}", After(*frame))]
    #[non_exhaustive]
    CutShort {
        /// The last whole frame, or 0.
        frame: u64,
        /// Where the input ends.
        offset: u64,
    },
    /// The file's structure is broken, or passes a [limit](crate::limits).
    #[error("the capture is damaged at byte {offset}, {}: {reason}", After(*frame))]
    #[non_exhaustive]
    Damaged {
        /// The last sound frame, or 0.
        frame: u64,
        /// Where the damaged record starts, or the first byte found to be wrong.
        offset: u64,
        /// What is wrong, for people to read.
        reason: String,
    },
    /// The input itself failed.
    #[error("cannot read the capture: {0}")]
    Io(#[from] io::Error),
}

struct After(u64);

impl fmt::Display for After {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.write_str("before the first frame"),
            frame => write!(f, "after frame {frame}"),
        }
    }
}

/// Why reading stops, before the place is known.
#[derive(Debug)]
pub(crate) enum Halt {
    /// The handler asked to.
    Requested,
    NotACapture,
    /// With an error that has no place in the file.
    Refused(Error),
    CutShort,
    Damaged(String),
    Io(io::Error),
}

impl Halt {
    #[cold]
    pub(crate) fn damaged(reason: impl fmt::Display) -> Self {
        Self::Damaged(reason.to_string())
    }
}
