//! Rows of bytes with a column of offsets, the same bytes as letters, or both.

mod lettered;
mod letters;
mod od;
pub(super) mod offsets;

use super::{BLANKS, Fault, Pasted, ends_line, first_line};

/// Whether `text` is one. Plain digits in groups must not be taken for one.
pub(super) fn is_one(text: &str) -> bool {
    offsets::is_one(text) || od::is_one(text) || lettered::is_one(text)
}

pub(super) fn parse(text: &str) -> Result<Pasted, Fault<'_>> {
    if !offsets::is_one(text) {
        if od::is_one(text) {
            return od::parse(text);
        }
        if lettered::is_one(text) {
            return lettered::parse(text).map(Pasted::new);
        }
    }
    offsets::parse(text).map(Pasted::new)
}

/// The width of the blank at the start of `text`, and what follows it on the line.
fn split_gap(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches(BLANKS);
    let gap = &text[..text.len() - rest.len()];
    (gap.chars().map(|blank| if blank == '\t' { 2 } else { 1 }).sum(), rest)
}

/// What follows the `--` that stand for the bytes that a short `row` lacks.
fn skip_fillers<'a>(mut text: &'a str, row: &[u8]) -> &'a str {
    for _ in 0..letters::WIDEST_ROW {
        let Some((gap, rest)) = text.strip_prefix("--").map(split_gap) else { break };
        if gap == 0 && !ends_line(rest) {
            break;
        }
        text = rest;
        // The letters may start with dashes too.
        if gap > 1 && row.contains(&b'-') && letters::shows(first_line(text), row) {
            break;
        }
    }
    text
}
