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
    let is_plain = || {
        text.trim().lines().nth(1).is_none()
            && text.chars().all(|it| it.is_ascii_hexdigit() || it.is_whitespace())
            && paste::parse_hex_as(&text, Syntax::Digits).is_ok()
    };
    let syntax = given.or_else(|| (!is_piped && is_plain()).then_some(Syntax::Digits));
    let pasted = paste::interpret(&text, syntax).map_err(Failure::input)?;
    if let Some(assumed) = pasted.syntax_guess {
        tell(format_args!("it is a guess, which --syntax settles, that {assumed}"));
    }
    if let Some(caveat) = pasted.caveat {
        tell(caveat);
    }
    Ok(pasted.bytes)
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
