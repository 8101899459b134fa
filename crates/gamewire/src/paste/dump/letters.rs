//! Telling a row's bytes as letters from more digits.

/// No dump has more bytes in a row, which bounds the search for where its letters start.
pub(super) const WIDEST_ROW: usize = 64;

/// Whether `letters` shows `bytes`. Only visible ASCII counts, since each writer has its own way with
/// other bytes: a dot, a blank, or the byte itself.
pub(super) fn shows(letters: &str, bytes: &[u8]) -> bool {
    let counts = |byte: &&u8| byte.is_ascii_graphic() && **byte != b'.';
    letters.as_bytes().iter().filter(counts).eq(bytes.iter().filter(counts))
}

/// Whether the rest of a line, which follows `bytes` after `gap` blanks, is their letters. What could
/// be more digits has to stand apart from a whole row, and be those very bytes.
pub(super) fn follow(bytes: &[u8], gap: usize, rest: &str) -> bool {
    if bytes.is_empty() || bytes.len() > WIDEST_ROW || !shows(rest, bytes) {
        return false;
    }
    !rest.chars().all(|it| it.is_ascii_hexdigit() || it.is_whitespace())
        || gap > 1 && bytes.len() >= 8 && rest.as_bytes().trim_ascii() == bytes.trim_ascii()
}
