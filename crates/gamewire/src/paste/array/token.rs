//! The words, numbers and signs of source code, without its blanks and comments.

use crate::paste::{Fault, literal, skip_comment};

/// What may follow a number to give its type.
const SUFFIXES: [&str; 4] = ["u8", "i8", "u", "U"];

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) text: &'a str,
    /// The source from this token on.
    pub(super) place: &'a str,
}

impl<'a> Token<'a> {
    pub(super) fn is_word(self) -> bool {
        self.text.starts_with(|it: char| it.is_alphabetic() || it == '_') && !self.is_character()
    }

    pub(super) fn is_value(self) -> bool {
        self.text.starts_with(|it: char| it.is_ascii_digit()) || self.is_character()
    }

    fn is_character(self) -> bool {
        self.text.len() > 2 && self.text.ends_with('\'')
    }

    pub(super) fn fault(self, complaint: &str) -> Fault<'a> {
        let shown: String = self.text.chars().take(24).collect();
        Fault(self.place, format!("{shown:?} {complaint}"))
    }

    /// The number, or the code of the character.
    pub(super) fn value(self) -> Result<u32, Fault<'a>> {
        if self.is_character() {
            return match literal::parse(self.text).as_deref() {
                Ok(&[byte]) => Ok(byte.into()),
                _ => Err(self.fault("is not one byte")),
            };
        }
        let number = SUFFIXES.iter().find_map(|suffix| self.text.strip_suffix(suffix));
        let number = number.unwrap_or(self.text).replace('_', "");
        let (radix, digits) = match number.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => (16, digits),
            Some(("0b" | "0B", digits)) => (2, digits),
            Some(("0o" | "0O", digits)) => (8, digits),
            _ => (10, number.as_str()),
        };
        let value = u32::from_str_radix(digits, radix).map_err(|_| self.fault("is no number"))?;
        if radix == 10 && digits.starts_with('0') && value > 9 {
            return Err(self.fault("is octal in some languages and decimal in others"));
        }
        Ok(value)
    }
}

#[derive(Clone)]
pub(super) struct Tokens<'a>(pub(super) &'a str);

impl<'a> Tokens<'a> {
    pub(super) fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut place = self.0.trim_start();
        while let Some(after) = skip_comment(place).or_else(|| skip_lua_comment(place)) {
            place = after.trim_start();
        }
        let word = place.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(place.len());
        let sign = place.chars().next()?.len_utf8();
        let (text, rest) = place.split_at(character_length(place).unwrap_or(word.max(sign)));
        self.0 = rest;
        Some(Token { text, place })
    }
}

fn skip_lua_comment(text: &str) -> Option<&str> {
    let comment = text.strip_prefix("--")?;
    let end = if comment.starts_with("[[") { "]]" } else { "\n" };
    Some(comment.split_once(end).map_or("", |(_, rest)| rest))
}

/// The length of a literal such as `'A'` or `b'\x8c'` at the start of `text`.
fn character_length(text: &str) -> Option<usize> {
    let prefix = usize::from(text.starts_with('b'));
    match text.as_bytes()[prefix..] {
        [b'\'', b'\\', b'x', _, _, b'\'', ..] => Some(prefix + 6),
        [b'\'', b'\\', _, b'\'', ..] => Some(prefix + 4),
        [b'\'', _, b'\'', ..] => Some(prefix + 3),
        _ => None,
    }
}
