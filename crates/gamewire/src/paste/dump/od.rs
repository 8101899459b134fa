//! What `od` and `hexdump` write: numbers of one width, and a last line with the length. Neither says
//! in which base, so the offsets are tried in each.

use super::offsets::{Row, gather};
use super::split_gap;
use crate::paste::{Fault, Pasted, check_length, ends_line, first_line, lines, split_digits};

/// The digits of an offset. Only `od -Ax` writes fewer.
const OFFSET_DIGITS: usize = 7;
const HEX_OFFSET_DIGITS: usize = 6;

/// How each number of a row is written. One of several bytes is little-endian.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    digits: usize,
    gap: usize,
    radix: u32,
    bytes: usize,
}

const OCTAL_BYTE: Cell = Cell { digits: 3, gap: 1, radix: 8, bytes: 1 };
const HEX_WORD: Cell = Cell { digits: 4, gap: 1, radix: 16, bytes: 2 };
const OCTAL_WORD: Cell = Cell { digits: 6, gap: 1, radix: 8, bytes: 2 };
const CELLS: [Cell; 7] = [
    Cell { digits: 2, gap: 1, radix: 16, bytes: 1 },
    OCTAL_BYTE,
    HEX_WORD,
    OCTAL_WORD,
    Cell { digits: 8, gap: 1, radix: 16, bytes: 4 },
    // `hexdump -x` and `hexdump -o`.
    Cell { gap: 4, ..HEX_WORD },
    Cell { gap: 2, ..OCTAL_WORD },
];

impl Cell {
    fn read_row<'a>(self, mut rest: &'a str, bytes: &mut Vec<u8>) -> Result<(), Fault<'a>> {
        while !ends_line(rest) && !rest.starts_with('>') {
            let (digits, after) = split_digits(rest);
            let value = u64::from_str_radix(digits, self.radix)
                .ok()
                .filter(|value| digits.len() == self.digits && value >> (8 * self.bytes) == 0);
            check_length(bytes.len() + self.bytes, rest)?;
            bytes.extend(&value.ok_or_else(|| unread_form(rest))?.to_le_bytes()[..self.bytes]);
            rest = split_gap(after).1;
        }
        Ok(())
    }
}

fn unread_form(rest: &str) -> Fault<'_> {
    let reason = "only rows of octal or hex numbers are read from `od`, as `od -tx1` writes them";
    Fault(rest, reason.to_owned())
}

pub(super) fn is_one(text: &str) -> bool {
    let Some(line) = lines(text).next() else { return false };
    let (offset, rest) = split_digits(line);
    let has_numbers = matches!(split_gap(rest), (1.., numbers) if !ends_line(numbers));
    // An even count of digits could be plain hex, unless all of the dump adds up.
    let adds_up = || ends_with_length(text) && parse(text).is_ok();
    has_numbers
        && (offset.len() == OFFSET_DIGITS && offset.starts_with('0')
            || offset == "000000" && adds_up())
}

fn ends_with_length(text: &str) -> bool {
    lines(text).last().is_some_and(|line| split_digits(line).1.trim().is_empty())
}

pub(super) fn parse(text: &str) -> Result<Pasted, Fault<'_>> {
    let line = lines(text).next().unwrap_or(text);
    let (offset, rest) = split_digits(line);
    let (gap, numbers) = split_gap(rest);
    let form = (split_digits(numbers).0.len(), gap);
    let cell = CELLS.into_iter().find(|cell| (cell.digits, cell.gap) == form);
    let cell = cell.ok_or_else(|| unread_form(numbers))?;

    // Only `hexdump` has wide gaps, or fills up a short row with blanks.
    let is_hexdump = gap > 1 || cell.digits > 2 && is_last_row_padded(text);
    let is_hex = is_hexdump || offset.len() == HEX_OFFSET_DIGITS;
    let mut pasted = read_in_any(if is_hex { &[16, 8] } else { &[8, 16, 10] }, cell, text)?;
    if is_hex {
        pasted.caveat = None;
    }
    let end = &text[text.trim_end().len()..];
    if pasted.caveat.is_some() && cell == HEX_WORD && pasted.bytes.len().is_multiple_of(16) {
        let reason =
            "the length is octal if `od` wrote it and hex if `hexdump` did: give either `-v`";
        return Err(Fault(lines(text).last().unwrap_or(end), reason.to_owned()));
    }
    if cell.bytes > 1 && pasted.bytes.last() == Some(&0) && !ends_with_length(text) {
        let reason = "the line with the length is missing, so the last zero may be no byte";
        return Err(Fault(end, reason.to_owned()));
    }
    if cell == OCTAL_BYTE && pasted.bytes.iter().all(|byte| (0o100..=0o255).contains(byte)) {
        pasted.caveat.get_or_insert("it is a guess that the numbers are octal, as from `od -b`");
    }
    Ok(pasted)
}

fn is_last_row_padded(text: &str) -> bool {
    let rows = lines(text).map(first_line).filter(|line| line.trim_end().contains(' '));
    rows.last().is_some_and(|row| row.trim_end_matches('\r').ends_with("    "))
}

/// Reads the rows with their offsets in the first of `radixes` in which they add up. After a `*`
/// they may do so in several.
fn read_in_any<'a>(radixes: &[u32], cell: Cell, text: &'a str) -> Result<Pasted, Fault<'a>> {
    let read_row = |row: &Row<'a>, bytes: &mut Vec<u8>| cell.read_row(row.rest, bytes);
    let (mut found, mut furthest) = (None::<Pasted>, None::<Fault<'a>>);
    for &radix in radixes {
        match (gather(text, radix, cell.bytes, read_row), &mut found) {
            (Ok(bytes), None) => found = Some(Pasted::new(bytes)),
            (Ok(bytes), Some(first)) if bytes != first.bytes => {
                first.caveat =
                    Some("it is a guess that the offsets are octal; `od -v -tx1` leaves no doubt");
            }
            (Err(fault), _) if furthest.as_ref().is_none_or(|it| fault.0.len() < it.0.len()) => {
                furthest = Some(fault);
            }
            _ => {}
        }
    }
    found.ok_or_else(|| furthest.unwrap_or_else(|| unread_form(text)))
}
