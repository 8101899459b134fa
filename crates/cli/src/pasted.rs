//! The bytes that `decode` is given as hex.

use std::io::{self, Read};

use gamewire::limits::PASTED_TEXT_BYTES;
use gamewire::paste::{self, Syntax};

use crate::failure::{Failure, tell};

/// The bytes in `arguments`, or else on standard input.
pub(crate) fn pasted_bytes(
    arguments: &[String],
    given: Option<Syntax>,
) -> Result<Vec<u8>, Failure> {
    let is_piped = arguments.is_empty() || *arguments == ["-"];
    let text = if is_piped { read_standard_input()? } else { arguments.join(" ") };
    let is_one_row = text.trim().lines().nth(1).is_none();
    let is_plain = || text.chars().all(|it| it.is_ascii_hexdigit() || it.is_whitespace());
    let syntax = given.unwrap_or_else(|| match Syntax::of(&text) {
        Syntax::Dump if is_one_row && !is_piped && is_plain() && paste::parse_hex_as(&text, Syntax::Digits).is_ok() => Syntax::Digits,
        Syntax::Dump if is_one_row => {
            tell("it is a guess, which --syntax settles, that this is a row of a dump and starts with its offset");
            Syntax::Dump
        }
        other => other,
    });
    paste::parse_hex_as(&text, syntax).map_err(Failure::input)
}

fn read_standard_input() -> Result<String, Failure> {
    let mut input = io::stdin().lock().take(PASTED_TEXT_BYTES as u64 + 1);
    let text = paste::read_text(&mut input);
    if input.limit() == 0 {
        return Err(Failure::Input(format!(
            "standard input: the text passes the limit of {PASTED_TEXT_BYTES} bytes"
        )));
    }
    text.map_err(|error| Failure::Input(format!("standard input: {error}")))
}
