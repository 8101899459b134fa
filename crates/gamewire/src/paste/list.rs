//! Digits with separators, and lists of `0x..`.

use super::{
    Fault, check_length, not_a_digit, skip_comment, skip_declaration, split_digits,
    strip_hex_prefix,
};

/// A run of digits that is at least this long and fills its line may have been wrapped in mid-byte.
const WRAPPED_DIGITS: usize = 16;

pub(super) fn parse(text: &str) -> Result<Vec<u8>, Fault<'_>> {
    let (mut rest, mut bytes) = (skip_declaration(text), Vec::new());
    let is_declared = rest.len() < text.len();
    let after_last_byte = rest.rsplit("0x").next().unwrap_or_default().len();
    let is_separator = |letter: char| letter.is_whitespace() || ",:;-{}[]()\"'&".contains(letter);
    loop {
        // `xxd -i` goes on to declare the length.
        if is_declared && rest.starts_with(';') && rest.len() <= after_last_byte || rest.is_empty()
        {
            return Ok(bytes);
        }
        let skipped = skip_comment(rest).or_else(|| rest.strip_prefix(is_separator));
        rest = match skipped.or_else(|| rest.strip_prefix("vec!")) {
            Some(after) => after,
            None => read_run(rest, &mut bytes)?,
        };
    }
}

/// Reads one run of digits, and gives what follows it.
fn read_run<'a>(text: &'a str, bytes: &mut Vec<u8>) -> Result<&'a str, Fault<'a>> {
    let prefixed = strip_hex_prefix(text);
    let (digits, mut rest) = split_digits(prefixed.unwrap_or(text));
    if digits.is_empty() || rest.starts_with(char::is_alphanumeric) {
        return Err(if rest.is_empty() {
            Fault(text, "no digits follow `0x`".to_owned())
        } else {
            not_a_digit(rest)
        });
    }
    check_length(bytes.len() + digits.len().div_ceil(2), text)?;
    let mut digits = digits.to_owned();
    if prefixed.is_some() && digits.len() == 1 {
        digits.insert(0, '0');
    }
    while digits.len() % 2 == 1 && digits.len() > WRAPPED_DIGITS {
        let next_line = rest.strip_prefix("\r\n").or_else(|| rest.strip_prefix('\n'));
        let Some((more, after)) = next_line.map(split_digits).filter(|it| !it.0.is_empty()) else {
            break;
        };
        digits.push_str(more);
        check_length(bytes.len() + digits.len() / 2, text)?;
        rest = after;
    }
    let odd =
        |_| Fault(text, format!("an odd number of hex digits, {}, starts here", digits.len()));
    bytes.extend(hex::decode(&digits).map_err(odd)?);
    Ok(rest)
}
