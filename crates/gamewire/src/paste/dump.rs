//! Dumps with a column of offsets and perhaps one of text.

use super::{Fault, check_length, not_a_digit, split_digits, strip_hex_prefix};
use crate::limits;

/// One line: its offset, and the text from its first group of digits to the end of the dump.
struct Row<'a> {
    offset: usize,
    has_colon: bool,
    gap: usize,
    rest: &'a str,
}

/// Each line that is not blank, as the text from its first character to the end of the dump.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
    starts.map(|start| split_gap(&text[start..]).1).filter(|line| !ends_line(line))
}

fn ends_line(text: &str) -> bool {
    text.is_empty() || text.starts_with(['\r', '\n'])
}

/// The width of the blank at the start of `text`, and what follows it on the line.
fn split_gap(text: &str) -> (usize, &str) {
    let rest = text.trim_start_matches([' ', '\t', '\u{a0}']);
    let gap = &text[..text.len() - rest.len()];
    (gap.chars().map(|blank| if blank == '\t' { 2 } else { 1 }).sum(), rest)
}

impl<'a> Row<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let (digits, rest) = split_digits(strip_hex_prefix(line).unwrap_or(line));
        let offset =
            usize::from_str_radix(digits, 16).ok().filter(|_| (4..=8).contains(&digits.len()))?;
        let after_colon = rest.strip_prefix(':');
        let (gap, rest) = split_gap(after_colon.unwrap_or(rest));
        (gap > 0 || ends_line(rest)).then_some(Self {
            offset,
            has_colon: after_colon.is_some(),
            gap,
            rest,
        })
    }

    /// Appends the row's bytes. A wide gap or a `|` ends them, as the text may look like digits too.
    fn read(&self, bytes: &mut Vec<u8>) -> Result<(), Fault<'a>> {
        let (mut rest, start) = (self.rest, bytes.len());
        while !ends_line(rest) && !rest.starts_with(['|', '>']) {
            let (digits, after) = split_digits(rest);
            let (gap, next) = split_gap(after);
            if gap == 0 && !ends_line(next) {
                return Err(not_a_digit(next));
            }
            check_length(bytes.len() + digits.len() / 2, rest)?;
            bytes.extend(
                hex::decode(digits).map_err(|_| {
                    Fault(rest, "an odd number of hex digits starts here".to_owned())
                })?,
            );
            let is_middle = gap == 2
                && digits.len() == 2
                && bytes.len() - start == 8
                && split_digits(next).0.len() == 2;
            if gap > 1 && !is_middle {
                break;
            }
            rest = next;
        }
        Ok(())
    }
}

/// Whether `text` starts with an offset. Plain digits in groups must not be taken for one.
pub(super) fn is_one(text: &str) -> bool {
    let mut rows = lines(text).map(Row::parse);
    let Some(first) = rows.next().flatten() else { return false };
    let group = split_digits(first.rest).0.len();
    if first.has_colon || group != 2 {
        return first.has_colon && group >= 2;
    }
    let mut bytes = Vec::new();
    let end = first.read(&mut bytes).ok().map(|()| first.offset + bytes.len());
    let is_continued = rows.next().flatten().is_some_and(|second| Some(second.offset) == end);
    let has_text = first.rest.lines().next().is_some_and(|line| line.trim_end().contains("   "));
    is_continued || first.gap > 1 && (first.offset == 0 || has_text)
}

pub(super) fn parse(text: &str) -> Result<Vec<u8>, Fault<'_>> {
    let (mut bytes, mut first_offset) = (Vec::new(), None);
    let (mut last_row, mut open_repeat) = (0..0, None);
    for line in lines(text) {
        if line.starts_with('*') {
            open_repeat = Some(line);
            continue;
        }
        let row = Row::parse(line)
            .ok_or_else(|| Fault(line, "a line of a dump starts with its offset".to_owned()))?;
        let first = *first_offset.get_or_insert(row.offset);
        let wanted = row.offset.saturating_sub(first);
        if wanted > limits::PASTED_BYTES {
            return Err(Fault(
                line,
                format!("the offset passes the limit of {} bytes", limits::PASTED_BYTES),
            ));
        }
        if open_repeat.take().is_some() {
            while bytes.len() < wanted && !last_row.is_empty() {
                bytes.extend_from_within(last_row.clone());
            }
        }
        let (start, expected) = (bytes.len(), first + bytes.len());
        if row.offset != expected {
            let reason = format!(
                "the offset is {:#x}, but the lines before it end at {expected:#x}",
                row.offset
            );
            return Err(Fault(line, reason));
        }
        row.read(&mut bytes)?;
        last_row = start..bytes.len();
    }
    match open_repeat {
        Some(line) => {
            Err(Fault(line, "no offset follows to say how often the line repeats".to_owned()))
        }
        None => Ok(bytes),
    }
}
