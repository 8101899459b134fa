//! What `export` does to a file that is there already.

use std::fs::{self, File};

use gamewire_testkit::testdata;
use tempfile::TempDir;

use crate::run::{capture, command};

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        for name in ["a.pcap", "b.pcap"] {
            fs::copy(testdata("captures/samp-037.pcap"), folder.0.path().join(name)).unwrap();
        }
        fs::hard_link(folder.0.path().join("a.pcap"), folder.0.path().join("link.pcap")).unwrap();
        fs::write(folder.0.path().join("notes.txt"), "no capture").unwrap();
        fs::write(folder.0.path().join("empty"), "").unwrap();
        folder
    }

    /// Exports with `b.pcap` on standard input, and gives the status.
    fn export(&self, arguments: &str) -> i32 {
        let input = File::open(self.0.path().join("b.pcap")).unwrap();
        let done =
            command(&format!("export {arguments}")).current_dir(&self.0).stdin(input).output();
        done.unwrap().status.code().unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap_or_default()
    }
}

#[test]
fn a_capture_is_kept_and_the_input_even_by_force() {
    let folder = Folder::new();
    for arguments in [
        "a.pcap b.pcap",
        "a.pcap",
        "- b.pcap --force",
        "a.pcap link.pcap --force",
        "a.pcap notes.txt",
    ] {
        assert_eq!(folder.export(arguments), 2, "{arguments}");
        assert!(
            [folder.read("a.pcap"), folder.read("b.pcap")]
                == [(); 2].map(|()| capture("samp-037.pcap"))
        );
    }
    assert_eq!(folder.export("a.pcap b.pcap --force"), 0);
    assert!(folder.read("b.pcap").starts_with(b"\n\r\r\n"));
}

#[test]
fn an_earlier_export_or_an_empty_file_is_overwritten_by_a_capture_only() {
    let folder = Folder::new();
    assert_eq!(folder.export("a.pcap empty"), 0);
    let whole = folder.read("empty");
    assert_eq!([folder.export("notes.txt empty"), folder.export("notes.txt new")], [1, 1]);
    assert!(folder.read("empty") == whole && !folder.0.path().join("new").exists());
    assert_eq!(folder.export("a.pcap empty --errors"), 0);
    assert!((1..100).contains(&folder.read("empty").len()));
}
