//! Rows with no offsets, whose letters stand beside them or on the line below.

use super::letters::{self, WIDEST_ROW};
use super::{skip_fillers, split_gap};
use crate::paste::{Fault, check_length, ends_line, first_line, lines, list, split_digits};

/// Letters have to show within this many lines.
const LINES_TRIED: usize = 64;

#[derive(Default)]
struct Rows {
    bytes: Vec<u8>,
    /// Where the last row starts, if its letters may yet follow below it.
    bare_row: Option<usize>,
    has_letters: bool,
}

impl Rows {
    fn read_line<'a>(&mut self, line: &'a str) -> Result<(), Fault<'a>> {
        let shown = first_line(line);
        if let Some(start) = self.bare_row.take()
            && shown.split_whitespace().all(|letter| letter.chars().count() == 1)
            && letters::shows(shown, &self.bytes[start..])
        {
            self.has_letters = true;
            return Ok(());
        }
        let (start, mut gap, mut rest) = (self.bytes.len(), 0, line);
        while !ends_line(rest) {
            let row = &self.bytes[start..];
            let after_fillers = skip_fillers(rest, row);
            let is_filled = after_fillers.len() < rest.len();
            if is_filled && letters::shows(first_line(after_fillers), row)
                || gap > 1 && letters::follow(row, gap, first_line(rest))
            {
                self.has_letters = true;
                return Ok(());
            }
            if is_filled && ends_line(after_fillers) {
                return Ok(());
            }
            let (digits, after) = split_digits(rest);
            let byte = u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2);
            let Some(byte) = byte.filter(|_| row.len() < WIDEST_ROW) else {
                let reason = "this is neither a byte nor the row's bytes as letters";
                return Err(Fault(rest, reason.to_owned()));
            };
            self.bytes.push(byte);
            (gap, rest) = split_gap(after);
        }
        self.bare_row = Some(start);
        Ok(())
    }
}

pub(super) fn is_one(text: &str) -> bool {
    let mut rows = Rows::default();
    let has_letters = lines(text)
        .take(LINES_TRIED)
        .map_while(|line| rows.read_line(line).ok().map(|()| rows.has_letters))
        .any(|has_letters| has_letters);
    // Dashes separate plain digits too.
    has_letters && (parse(text).is_ok() || list::parse(text).is_err())
}

pub(super) fn parse(text: &str) -> Result<Vec<u8>, Fault<'_>> {
    let mut rows = Rows::default();
    for line in lines(text) {
        rows.read_line(line)?;
        check_length(rows.bytes.len(), line)?;
    }
    Ok(rows.bytes)
}
