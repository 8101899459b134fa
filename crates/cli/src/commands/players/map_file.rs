//! The file that a map goes to.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use gamewire::players::Map;

use crate::failure::Failure;
use crate::overwriting::{Product, refusal};

const MAP: Product = Product { name: "map", is_at: is_map };

pub(super) struct MapFile<'a>(&'a Path);

impl<'a> MapFile<'a> {
    /// Checks the path first, so that a mistyped one is not found after minutes of reading.
    pub(super) fn check(
        path: &'a Path,
        inputs: &[Option<&Path>],
        forced: bool,
    ) -> Result<Self, Failure> {
        if path.is_dir() {
            return Err(refusal(path, "it is a folder"));
        }
        if path.parent().is_some_and(|folder| folder != "" && !folder.is_dir()) {
            return Err(refusal(path, "there is no such folder"));
        }
        MAP.check(path, inputs, forced).map(|()| Self(path))
    }

    pub(super) fn write(self, map: &Map<'_>) -> Result<(), Failure> {
        fs::write(self.0, map.to_string()).map_err(|error| refusal(self.0, error))
    }
}

fn is_map(path: &Path) -> bool {
    let mut start = [0; Map::OPENING.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == Map::OPENING.as_bytes()
}
