//! Rows that start with an offset, and perhaps end with their bytes as letters.

use super::{letters, skip_fillers, split_gap};
use crate::limits;
use crate::paste::{
    Fault, check_length, ends_line, first_line, lines, not_a_digit, split_digits, strip_hex_prefix,
};

/// One line: its offset, and the text from its first group of digits to the end of the dump.
pub(super) struct Row<'a> {
    offset: usize,
    has_colon: bool,
    gap: usize,
    pub(super) rest: &'a str,
}

impl<'a> Row<'a> {
    fn parse(line: &'a str, radix: u32) -> Option<Self> {
        let (digits, rest) = split_digits(strip_hex_prefix(line).unwrap_or(line));
        let widths = if radix == 16 { 4..=8 } else { 4..=11 };
        let offset =
            u32::from_str_radix(digits, radix).ok().filter(|_| widths.contains(&digits.len()))?;
        let after_colon = rest.strip_prefix(':');
        let (gap, rest) = split_gap(after_colon.unwrap_or(rest));
        (gap > 0 || ends_line(rest)).then_some(Self {
            offset: offset as usize,
            has_colon: after_colon.is_some(),
            gap,
            rest,
        })
    }

    /// Appends the row's bytes, and gives the rest of its line. A wide gap or a mark ends them, as
    /// their letters may look like digits too.
    fn read(&self, bytes: &mut Vec<u8>) -> Result<&'a str, Fault<'a>> {
        let (mut rest, start, line) = (self.rest, bytes.len(), first_line(self.rest));
        let in_line = |rest: &str| &line[self.rest.len() - rest.len()..];
        while !ends_line(rest) && !starts_letters(rest) {
            let after = skip_fillers(rest, &bytes[start..]);
            if after.len() < rest.len() {
                let is_last = ends_line(after)
                    || starts_letters(after)
                    || letters::shows(in_line(after), &bytes[start..]);
                let reason = "`--` stands for a byte that is missing inside the row";
                return is_last
                    .then(|| in_line(after))
                    .ok_or_else(|| Fault(rest, reason.to_owned()));
            }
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
            rest = next;
            if gap > 1 && !is_middle || letters::follow(&bytes[start..], gap, in_line(rest)) {
                break;
            }
        }
        Ok(in_line(rest))
    }
}

fn starts_letters(text: &str) -> bool {
    let is_colon = |after| split_gap(after).0 > 0 || ends_line(after);
    text.starts_with(['|', '>'])
        || text.starts_with("->")
        || text.strip_prefix(':').is_some_and(is_colon)
}

/// Whether `text` starts with the offset 0 and a byte, which is enough below a heading.
pub(in crate::paste) fn starts_at_zero(text: &str) -> bool {
    let first = lines(text).next().and_then(|line| Row::parse(line, 16));
    first.is_some_and(|row| row.offset == 0 && split_digits(row.rest).0.len() == 2)
}

/// Whether `text` starts with an offset. Plain digits in groups must not be taken for one.
pub(in crate::paste) fn is_one(text: &str) -> bool {
    let mut rows = lines(text).map(|line| Row::parse(line, 16));
    let Some(first) = rows.next().flatten() else { return false };
    let group = split_digits(first.rest).0.len();
    if first.has_colon || group != 2 {
        return first.has_colon && group >= 2;
    }
    let mut bytes = Vec::new();
    let after_bytes = first.read(&mut bytes).ok();
    let end = after_bytes.map(|_| first.offset + bytes.len());
    let is_continued = rows.next().flatten().is_some_and(|second| Some(second.offset) == end);
    let has_letters =
        after_bytes.is_some_and(|rest| !ends_line(rest) && letters::shows(rest, &bytes));
    let has_text = first_line(first.rest).trim_end().contains("   ");
    is_continued || has_letters || first.gap > 1 && (first.offset == 0 || has_text)
}

pub(super) fn parse(text: &str) -> Result<Vec<u8>, Fault<'_>> {
    gather(text, 16, 1, |row, bytes| row.read(bytes).map(drop))
}

/// Joins the rows, which `read_row` reads, checks their offsets, and repeats the row before a `*`.
///
/// The last row may be filled up with zeros to a multiple of `word_bytes`, if an offset follows it.
pub(super) fn gather<'a>(
    text: &'a str,
    radix: u32,
    word_bytes: usize,
    read_row: impl Fn(&Row<'a>, &mut Vec<u8>) -> Result<(), Fault<'a>>,
) -> Result<Vec<u8>, Fault<'a>> {
    let (mut bytes, mut first_offset) = (Vec::new(), None);
    let (mut last_row, mut open_repeat) = (0..0, None);
    for line in lines(text) {
        if line.starts_with('*') {
            open_repeat = Some(line);
            continue;
        }
        let row = Row::parse(line, radix).ok_or_else(|| {
            let reason = if line.starts_with('\x1b') {
                "a terminal's colour code stands before the offset; save the dump without colours"
            } else {
                "a line of a dump starts with its offset; paste one entry at a time"
            };
            Fault(line, reason.to_owned())
        })?;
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
        let is_fill = |fill: &[u8]| fill.len() < word_bytes && fill.iter().all(|&byte| byte == 0);
        if ends_line(row.rest) && bytes.get(wanted..).is_some_and(is_fill) {
            bytes.truncate(wanted);
        }
        let (start, expected) = (bytes.len(), first + bytes.len());
        if row.offset != expected {
            let [offset, expected] = [row.offset, expected].map(|number| match radix {
                8 => format!("{number:#o}"),
                10 => number.to_string(),
                _ => format!("{number:#x}"),
            });
            let reason =
                format!("the offset is {offset}, but the lines before it end at {expected}");
            return Err(Fault(line, reason));
        }
        read_row(&row, &mut bytes)?;
        last_row = start..bytes.len();
    }
    match open_repeat {
        Some(line) => {
            Err(Fault(line, "no offset follows to say how often the line repeats".to_owned()))
        }
        None => Ok(bytes),
    }
}
