//! A real tshark, where there is one.

use std::process::{Command, Stdio};

/// Set where tshark has to be there, so that a skipped test cannot pass for a good one.
const REQUIRED: &str = "GAMEWIRE_REQUIRE_TSHARK";

pub(crate) fn tshark() -> Command {
    let mut tshark = Command::new("tshark");
    tshark.arg("-n").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    tshark
}

/// Tells whether the test can go on, and says so if it cannot.
pub(crate) fn can_run(is_possible: bool, lack: &str) -> bool {
    if !is_possible {
        assert!(std::env::var_os(REQUIRED).is_none(), "{lack}");
        eprintln!("{lack}, so this test did nothing");
    }
    is_possible
}

pub(crate) fn has_tshark() -> bool {
    can_run(tshark().arg("--version").output().is_ok(), "tshark is not installed")
}
