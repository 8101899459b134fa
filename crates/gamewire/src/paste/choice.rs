//! Which syntax a paste is in, where nobody has said.

use super::array::Array;
use super::dump::{self, offsets};
use super::entry::Entry;
use super::{Syntax, lines, list, literal, starts_with_long_run};

/// A syntax, and what is assumed in choosing it if another would give other bytes.
type Choice = (Syntax, Option<&'static str>);

pub(super) fn choose(entry: &Entry<'_>) -> Choice {
    if entry.is_dump { (Syntax::Dump, doubt_dump(entry)) } else { array_or_plain(entry.body) }
}

fn doubt_dump(&Entry { heading, body, .. }: &Entry<'_>) -> Option<&'static str> {
    if !heading.is_empty() {
        return None;
    }
    if offsets::is_one(body) {
        let is_one_row = lines(body).nth(1).is_none();
        return is_one_row.then_some("this is a row of a dump and starts with its offset");
    }
    let is_other = list::parse(body).ok()? != dump::parse(body).ok()?.bytes;
    is_other.then_some("this is a dump, in which some digits are offsets or letters")
}

fn array_or_plain(text: &str) -> Choice {
    const DECIMAL: &str = "this is an array as in source code, whose plain numbers are decimal";
    const HEX: &str = "the numbers in this list are hex, and not decimal";

    let plain = if text.contains("\\x") { Syntax::Escapes } else { Syntax::Digits };
    if starts_with_long_run(text) {
        return (plain, None);
    }
    let mut array = Array::default();
    let is_array = array.read(text).is_ok();
    let is_source = array.is_declared && array.is_bracketed;
    if !(is_source || is_array && (array.is_bracketed || array.has_telling_item)) {
        return (plain, None);
    }
    match if plain == Syntax::Escapes { literal::parse(text) } else { list::parse(text) } {
        Err(_) => {
            let is_sure = is_source || array.has_telling_item || !array.has_doubtful_item;
            (Syntax::Array, (!is_sure).then_some(DECIMAL))
        }
        Ok(bytes) if bytes == array.bytes || array.has_padded_item => (plain, None),
        Ok(_) if !is_array => (plain, array.has_doubtful_item.then_some(HEX)),
        Ok(_) if is_source => (Syntax::Array, Some(DECIMAL)),
        Ok(_) => (plain, Some(HEX)),
    }
}
