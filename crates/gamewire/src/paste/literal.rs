//! Strings of `\x..`, bare or quoted as in C and Python.

use super::{Fault, check_length, not_a_digit, skip_comment, skip_declaration};

pub(super) fn parse(text: &str) -> Result<Vec<u8>, Fault<'_>> {
    let (mut rest, mut bytes, mut quote) = (skip_declaration(text), Vec::new(), None);
    while let Some(letter) = rest.chars().next() {
        let after = &rest[letter.len_utf8()..];
        rest = match (letter, quote) {
            ('\\', _) => read_escape(rest, &mut bytes)?,
            ('"' | '\'', None) => {
                quote = Some(letter);
                after
            }
            (_, Some(open)) if letter == open => {
                quote = None;
                after
            }
            ('\r' | '\n', _) => after,
            // Python and Rust show the printable bytes as themselves.
            (' '..='~', Some(_)) => {
                bytes.push(letter as u8);
                after
            }
            ('b', None) if after.starts_with(['"', '\'']) => after,
            (_, None) if letter.is_whitespace() || "+,;()".contains(letter) => after,
            _ => skip_comment(rest)
                .ok_or_else(|| Fault(rest, format!("{letter:?} is no `\\x..` escape")))?,
        };
        check_length(bytes.len(), rest)?;
    }
    Ok(bytes)
}

/// Reads the escape at the start of `text`, and gives what follows it.
fn read_escape<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Result<&'a str, Fault<'a>> {
    let (byte, length) = match text.as_bytes()[1..] {
        [b'x', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
            (u8::from_str_radix(&text[2..4], 16).map_err(|_| not_a_digit(text))?, 4)
        }
        [b'x', ..] => return Err(Fault(text, "`\\x` needs two hex digits".to_owned())),
        [b'\r' | b'\n', ..] => return Ok(&text[2..]),
        [b'n', ..] => (b'\n', 2),
        [b'r', ..] => (b'\r', 2),
        [b't', ..] => (b'\t', 2),
        [b'0', b'0'..=b'7', ..] => {
            return Err(Fault(text, "octal escapes are not read".to_owned()));
        }
        [b'0', ..] => (0, 2),
        [quoted @ (b'\\' | b'"' | b'\''), ..] => (quoted, 2),
        _ => return Err(Fault(text, "this escape is not known".to_owned())),
    };
    bytes.push(byte);
    Ok(&text[length..])
}
