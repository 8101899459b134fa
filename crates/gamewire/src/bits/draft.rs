//! Guesses in the notation of layouts.

use gamewire_core::layout::OwnLength;

use super::samples::{Key, Samples};
use super::{Guess, Kind, Report};
use crate::Direction;
use crate::layouts::Layouts;

/// A text that [`Layouts`] parses, with the guesses of all the reports whose messages it can declare. It is
/// empty if there is none.
pub fn draft(reports: &[Report]) -> String {
    let mut lines: Vec<&str> = Vec::new();
    for draft in reports.iter().filter_map(|report| report.draft.as_deref()) {
        for line in draft.lines() {
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    let heading = lines.first().map(|_| "# A draft: every name, width and type in it is a guess.");
    heading.into_iter().chain(lines).map(|line| format!("{line}\n")).collect()
}

/// The lines that declare one message, if any can.
pub(super) fn lines(
    key: &Key,
    samples: &Samples,
    guesses: &[Guess],
    given: &Layouts,
) -> Option<String> {
    let (family, id, grammar) = (samples.family?, key.id?, samples.game.grammar);
    let own_length = grammar.lengths.as_ref().and_then(|table| {
        let id = (table.framing_id)(id);
        Some(match given.of(samples.game)?.lengths.get(&id)? {
            OwnLength::Fixed(bytes) => format!("length {id:#04x} {bytes}\n"),
            OwnLength::Stated => format!("length {id:#04x} var\n"),
        })
    });
    let is_usual = grammar.families.first().is_some_and(|first| first.name == family.name);
    let kind = if is_usual { String::new() } else { format!("{} ", family.name) };
    let field = |guess: &Guess| {
        let mark = if guess.kind == Kind::Clock { ":volatile" } else { "" };
        format!(" {}:{}{mark}", guess.name, guess.notation)
    };
    let (fields, direction): (String, _) =
        (guesses.iter().map(field).collect(), Direction::BOTH[key.direction]);
    let head = format!("protocol {}\n{}", key.protocol, own_length.unwrap_or_default());
    // A catch-all's name stands for many ids, so a layout cannot have it.
    let names = [samples.name.to_owned(), format!("{}_{id:02x}", family.name)];
    let mut drafts = names
        .into_iter()
        .map(|name| format!("{head}message {kind}{id:#04x} {direction} {name}:{fields}\n"));
    drafts.find(|draft| draft.parse::<Layouts>().is_ok())
}
