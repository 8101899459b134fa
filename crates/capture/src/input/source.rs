use std::io::{self, Read};

use crate::error::Halt;

/// Like [`Read`], with errors that tell a broken input from a broken compressed stream.
pub(super) trait Source {
    /// Fills some of `out`, which is not empty. Returns 0 at a clean end.
    fn pull(&mut self, out: &mut [u8]) -> Result<usize, Halt>;
}

impl<R: Read> Source for R {
    fn pull(&mut self, out: &mut [u8]) -> Result<usize, Halt> {
        loop {
            match self.read(out) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => return result.map_err(Halt::Io),
            }
        }
    }
}
