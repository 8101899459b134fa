//! Arrays as source code declares them. The languages differ in what stands around the items, which is
//! passed over; whatever could change an item's value is refused.

mod token;

use self::token::{Token, Tokens};
use super::{Fault, check_length};

/// Words that change the type of an item or of the array, and not its bytes.
const CONVERSIONS: &str = "Byte BYTE Int8 SByte ToArray UInt8 as as_slice buffer byte byteArrayOf \
    bytearray bytes char const i8 int8 int8_t into of sbyte signed static_cast std toByte to_vec u8 \
    uchar uint8 uint8_t unchecked unsigned";

/// The most tokens of a name with its type, or of a type's parameters.
const DECLARATION_TOKENS: usize = 64;

/// An array's bytes, and what speaks for or against its being one.
#[derive(Default)]
pub(super) struct Array {
    pub(super) bytes: Vec<u8>,
    /// Whether a name or a type stands before it.
    pub(super) is_declared: bool,
    pub(super) is_bracketed: bool,
    /// Whether an item is such as `05`, which is how hex is written and not decimal.
    pub(super) has_padded_item: bool,
    /// Whether an item is such as `12`, which is another byte if it is hex.
    pub(super) has_doubtful_item: bool,
    /// Whether an item is such as `140`, `-5` or `(byte)1`, which no list of hex bytes has.
    pub(super) has_telling_item: bool,
}

pub(super) fn parse(text: &str) -> Result<Vec<u8>, Fault<'_>> {
    let mut array = Array::default();
    array.read(text).map(|()| array.bytes)
}

impl Array {
    /// Reads `text`. What was seen before a fault stays.
    pub(super) fn read<'a>(&mut self, text: &'a str) -> Result<(), Fault<'a>> {
        let named = after_name(Tokens(text));
        self.is_declared = named.is_some();
        let mut tokens = named.unwrap_or(Tokens(text));
        self.read_opening(&mut tokens)?;
        let start = tokens.0;
        self.read_items(&mut tokens)?;
        // A lone number, as in `bytearray(16)`, is a size.
        if self.bytes.len() < if self.is_bracketed { 1 } else { 2 } {
            return Err(Fault(start, "no list of bytes is here".to_owned()));
        }
        check_ending(tokens)
    }

    /// Passes over types, sizes and calls, up to the opening bracket or else the first item.
    fn read_opening<'a>(&mut self, tokens: &mut Tokens<'a>) -> Result<(), Fault<'a>> {
        let (mut last_word, mut follows_word) = (None, false);
        while let Some(token) = tokens.peek() {
            let is_hex = || token.text.bytes().all(|it| it.is_ascii_hexdigit());
            let mut rest = tokens.clone();
            rest.next();
            match token.text {
                "<" => skip_parameters(&mut rest),
                "[" if let Some(after) = after_size(rest.clone(), follows_word) => rest = after,
                "[" | "{" => {
                    (*tokens, self.is_bracketed) = (rest, true);
                    return Ok(());
                }
                "(" | ")" | "&" | "*" | "." | ":" | "!" => {}
                _ if token.is_word() && (self.is_declared || !is_hex()) => {
                    (self.is_declared, last_word) = (true, Some(token));
                }
                _ => break,
            }
            (*tokens, follows_word) = (rest, token.is_word());
        }
        self.has_telling_item = last_word.is_some();
        match last_word {
            Some(word) if !is_conversion(word) => {
                Err(word.fault("is followed by no list of bytes"))
            }
            _ => Ok(()),
        }
    }

    /// Reads up to the closing bracket.
    fn read_items<'a>(&mut self, tokens: &mut Tokens<'a>) -> Result<(), Fault<'a>> {
        let (mut depth, mut wants_item, mut is_negative) = (1_usize, true, false);
        while let Some(token) = tokens.next() {
            match token.text {
                "," if !wants_item => wants_item = true,
                "-" if wants_item && !is_negative => is_negative = true,
                "{" | "[" => depth += 1,
                "}" | "]" if depth == 1 => break,
                "}" | "]" => depth -= 1,
                ";" if !self.is_bracketed => break,
                ";" if self.bytes.len() == 1 && !wants_item => self.repeat(token, tokens)?,
                "." if !wants_item => {}
                "(" | ")" | "<" | ">" | ":" => {}
                _ if is_conversion(token) => self.has_telling_item = true,
                _ if token.is_value() && wants_item => {
                    self.push(token, is_negative)?;
                    (wants_item, is_negative) = (false, false);
                }
                _ if token.is_value() => return Err(token.fault("follows an item with no comma")),
                _ => return Err(token.fault("is no number; names and sums are not worked out")),
            }
        }
        Ok(())
    }

    fn push<'a>(&mut self, token: Token<'a>, is_negative: bool) -> Result<(), Fault<'a>> {
        let value = i64::from(token.value()?);
        let byte = if is_negative {
            i8::try_from(-value).map(i8::cast_unsigned)
        } else {
            u8::try_from(value)
        };
        self.bytes.push(byte.map_err(|_| token.fault("does not fit a byte, -128 to 255"))?);
        match token.text.as_bytes() {
            _ if is_negative => self.has_telling_item = true,
            [_] | [b'0', b'x' | b'X', _] | [b'0', b'x' | b'X', _, _] => {}
            [b'0', _] => self.has_padded_item = true,
            [_, _] => self.has_doubtful_item = true,
            _ => self.has_telling_item = true,
        }
        check_length(self.bytes.len(), token.place)
    }

    /// Reads the count of Rust's `[0; 16]`.
    fn repeat<'a>(
        &mut self,
        semicolon: Token<'a>,
        tokens: &mut Tokens<'a>,
    ) -> Result<(), Fault<'a>> {
        let count = tokens.next().ok_or_else(|| semicolon.fault("is followed by no count"))?;
        let times = count.value()? as usize;
        check_length(times, count.place)?;
        self.bytes = self.bytes.repeat(times);
        Ok(())
    }
}

fn is_conversion(token: Token<'_>) -> bool {
    token.is_word() && CONVERSIONS.split(' ').any(|word| word == token.text)
}

/// What follows the `=` of a declaration.
fn after_name(mut tokens: Tokens<'_>) -> Option<Tokens<'_>> {
    tokens.next().filter(|first| first.is_word())?;
    for _ in 0..DECLARATION_TOKENS {
        match tokens.next()?.text {
            "=" => return Some(tokens),
            "<" => skip_parameters(&mut tokens),
            "{" | "," => break,
            _ => {}
        }
    }
    None
}

/// Passes over what follows the `<` of `array<uint8_t, 11>`.
fn skip_parameters(tokens: &mut Tokens<'_>) {
    tokens.take(DECLARATION_TOKENS).find(|token| token.text == ">");
}

/// What follows the `]`, if the `[` just read is that of a type such as `byte[11]` or `[...]byte`.
fn after_size(mut tokens: Tokens<'_>, follows_word: bool) -> Option<Tokens<'_>> {
    let end = tokens.by_ref().take(4).find(|token| matches!(token.text, "]" | ","))?;
    let is_type = follows_word || tokens.peek().is_some_and(Token::is_word);
    (end.text == "]" && is_type).then_some(tokens)
}

/// Another statement may follow the array, such as one for its length, but no more bytes.
fn check_ending(mut tokens: Tokens<'_>) -> Result<(), Fault<'_>> {
    let is_idle = |it: &Token<'_>| matches!(it.text, "(" | ")" | "." | ",") || is_conversion(*it);
    if let Some(token) = tokens.find(|it| !is_idle(it)).filter(|it| it.text != ";") {
        return Err(token.fault("follows the end of the array"));
    }
    let is_more = |it: &Token<'_>| matches!(it.text, "{" | "[" | "\"") || it.text.starts_with("0x");
    tokens
        .find(is_more)
        .map_or(Ok(()), |it| Err(it.fault("starts more bytes; paste one array at a time")))
}
