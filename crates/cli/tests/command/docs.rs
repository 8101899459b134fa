//! The output that the documentation shows is the output that the command gives.

use gamewire_testkit::testdata;

use crate::run::{finish, with_default_edition};

#[test]
fn every_console_block_is_real() {
    let root = testdata("..");
    for page in [
        "README.md",
        "docs/command.md",
        "docs/declarations.md",
        "docs/inputs.md",
        "docs/layouts.md",
    ] {
        let text = std::fs::read_to_string(root.join(page)).unwrap().replace("\r\n", "\n");
        let blocks: Vec<&str> = text.split("```console\n$ gamewire ").skip(1).collect();
        assert!(!blocks.is_empty(), "{page} shows no output");
        for block in blocks {
            let (arguments, shown) = block.split_once("```").unwrap().0.split_once('\n').unwrap();
            let mut printed =
                finish(with_default_edition(&arguments.replace('\'', "")).current_dir(&root), b"")
                    .output;
            let start = shown.strip_suffix("...\n");
            if let Some(start) = start {
                printed = printed.split_inclusive('\n').take(start.lines().count()).collect();
            }
            assert_eq!(
                printed.trim_end(),
                start.unwrap_or(shown).trim_end(),
                "{page}: {arguments}"
            );
        }
    }
}
