//! The files that Wireshark has open.
//!
//! Its Lua cannot learn a capture's name, and cannot look at the bytes without draining a pipe. But a
//! program that it starts inherits its open files, so no name and no copy is needed.

use std::io::Read;

/// Each regular file once. Pipes and devices are never opened.
#[cfg(unix)]
pub(super) fn inherited() -> Vec<Box<dyn Read>> {
    use std::collections::BTreeMap;
    use std::fs::{self, File};
    use std::io;
    use std::os::unix::fs::{FileExt, MetadataExt};

    /// On macOS the file shares its position with Wireshark's, which must not move.
    struct Apart(File, u64);

    impl Read for Apart {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read_at(buffer, self.1).inspect(|&length| self.1 += length as u64)
        }
    }

    let entries = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let paths = entries.filter_map(|entry| {
        let metadata = fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?;
        Some(((metadata.dev(), metadata.ino()), entry.path()))
    });
    let files = paths.collect::<BTreeMap<_, _>>().into_values().flat_map(File::open);
    files.map(|file| Box::new(Apart(file, 0)) as Box<dyn Read>).collect()
}

/// Here the plug-in hands over a copy instead.
#[cfg(not(unix))]
pub(super) fn inherited() -> Vec<Box<dyn Read>> {
    Vec::new()
}
