//! Undoes what a web page or a terminal has done to a log that was copied from it.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

const NO_BREAK_SPACE: u8 = 0xa0;
const ESCAPE: u8 = 0x1b;

/// A no-break space in UTF-8 or in a Windows code page, or a colour code.
static DRESSING: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"(?-u)(\xc2?\xa0)|\x1b\[[\d;]*m").ok());

/// The line with ordinary spaces and no colours.
#[inline]
pub(in crate::dissect) fn plain(line: &[u8]) -> Cow<'_, [u8]> {
    match memchr::memchr2(NO_BREAK_SPACE, ESCAPE, line).and_then(|_| DRESSING.as_ref()) {
        Some(dressing) => {
            dressing.replace_all(line, |found: &Captures<'_>| found.get(1).map_or("", |_| " "))
        }
        None => line.into(),
    }
}
