//! Whether a file may be written. That must never cost the user a capture.

use std::fmt::Display;
use std::path::Path;

use same_file::Handle;

use crate::failure::Failure;

/// A kind of file that the command writes, and may write again.
pub(crate) struct Product {
    pub(crate) name: &'static str,
    pub(crate) is_at: fn(&Path) -> bool,
}

impl Product {
    /// Refuses a `path` that is an input, or that holds anything but an earlier product and is not
    /// `forced`. An input of `None` is standard input.
    pub(crate) fn check(
        &self,
        path: &Path,
        inputs: &[Option<&Path>],
        forced: bool,
    ) -> Result<(), Failure> {
        let Some(existing) = path.metadata().ok().filter(|it| it.is_file()) else { return Ok(()) };
        let output = Handle::from_path(path).ok();
        // Opening a pipe would wake its writer.
        let files = inputs.iter().filter(|input| input.is_none_or(Path::is_file));
        let mut handles =
            files.filter_map(|input| input.map_or_else(Handle::stdin, Handle::from_path).ok());
        if handles.any(|input| Some(input) == output) {
            return Err(refusal(path, "it is the capture that is being read"));
        }
        if !forced && existing.len() > 0 && !(self.is_at)(path) {
            let reason =
                format!("it exists, and is no earlier {}; --force overwrites it", self.name);
            return Err(refusal(path, reason));
        }
        Ok(())
    }
}

pub(crate) fn refusal(path: &Path, reason: impl Display) -> Failure {
    Failure::Usage(format!("cannot write {}: {reason}", path.display()))
}
