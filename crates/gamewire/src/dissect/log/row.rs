//! One row of a log's hex dump.

use gamewire_core::protocol::Rows;

/// The bytes in a full row with an offset.
pub(super) const WIDTH: usize = 16;

/// If `line`, which starts with no white space, is such a row: puts its bytes into `bytes`, and gives
/// its offset if it has one.
#[inline]
pub(super) fn read(line: &[u8], rows: Rows, bytes: &mut Vec<u8>) -> Option<Option<usize>> {
    bytes.clear();
    match rows {
        Rows::WithOffsets => {
            let (offset, mut rest) = offset(line)?;
            read_cells(&mut rest, WIDTH, bytes);
            (!bytes.is_empty()).then_some(Some(offset))
        }
        Rows::Bare => (read_all(line, bytes) && !bytes.is_empty()).then_some(None),
        Rows::Cells(count) => (read_cells(&mut { line }, count, bytes) == count).then_some(None),
        _ => None,
    }
}

/// Whether a line looks like the first row of a dump with offsets.
pub(in crate::dissect) fn is_first_row(line: &[u8]) -> bool {
    read(line.trim_ascii_start(), Rows::WithOffsets, &mut Vec::new()) == Some(Some(0))
}

/// Appends the bytes at the start of `text`, and tells whether it holds nothing else.
pub(super) fn read_all(mut text: &[u8], bytes: &mut Vec<u8>) -> bool {
    while let Some((Some(byte), rest)) = cell(text) {
        bytes.push(byte);
        text = rest.trim_ascii_start();
    }
    text.is_empty()
}

/// Takes up to `most` cells, and gives their number. The text beside a short row can look like hex, so
/// a wide gap ends them; that in the middle of a row is one space wider than the others.
#[inline]
fn read_cells(text: &mut &[u8], most: usize, bytes: &mut Vec<u8>) -> usize {
    for count in 1..=most {
        let Some((byte, rest)) = cell(text) else { return count - 1 };
        bytes.extend(byte);
        *text = match rest {
            [b' ', b' ', rest @ ..] | [b'\t', rest @ ..] if count == WIDTH / 2 => rest,
            [b' ', rest @ ..] => rest,
            _ => return count,
        };
    }
    most
}

/// A byte, or `None` for the dashes that stand for a missing one; and the text after it.
#[inline]
fn cell(text: &[u8]) -> Option<(Option<u8>, &[u8])> {
    let (byte, rest) = match text {
        [b'-', b'-', rest @ ..] => (None, rest),
        [b'0', b'x', high, low, rest @ ..] | [high, low, rest @ ..] => {
            (Some(digit(*high)? << 4 | digit(*low)?), rest)
        }
        _ => return None,
    };
    let rest = rest.strip_prefix(b",").unwrap_or(rest);
    rest.first().is_none_or(u8::is_ascii_whitespace).then_some((byte, rest))
}

/// An offset of 4 to 8 digits at which a row can start, and the text from the first cell on.
#[inline]
fn offset(line: &[u8]) -> Option<(usize, &[u8])> {
    let digits = line.iter().take(8).map_while(|&letter| digit(letter));
    let (offset, count) =
        digits.fold((0, 0), |(offset, count), it| (offset << 4 | usize::from(it), count + 1));
    let rest = &line[count..];
    let rest = rest.strip_prefix(b":").unwrap_or(rest);
    (count >= 4 && offset % WIDTH == 0 && rest.first()?.is_ascii_whitespace())
        .then(|| (offset, rest.trim_ascii_start()))
}

#[inline]
fn digit(letter: u8) -> Option<u8> {
    char::from(letter).to_digit(16).map(|digit| digit as u8)
}
