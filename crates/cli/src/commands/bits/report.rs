//! One message's report, for people.

use std::fmt;

use gamewire::bits::{Guess, Report};
use gamewire::gamewire_core::protocol::BitOrder;
use gamewire::limits::STUDIED_BITS;

use super::picture::{Picture, SHADES};
use crate::text::Align::{Left, Right};
use crate::text::{Paint, Palette, Table};

/// More lengths are summed up by the shortest and the longest.
const LISTED_LENGTHS: usize = 6;

/// With fewer samples, a bit that never changes says little.
const TELLING_SAMPLES: u64 = 8;

pub(super) struct Text<'a>(pub(super) &'a Report, pub(super) Palette);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(report @ Report { game, direction, message, id, samples, checked, .. }, palette) =
            self;
        let id = id.map(|id| format!(" {id:#04x}")).unwrap_or_default();
        let plural = if *samples == 1 { "" } else { "s" };
        let title = format!("{} {direction} {message}{id}: {samples} sample{plural}", game.name);
        writeln!(f, "{}", Paint(palette.heading(), title))?;
        writeln!(f, "lengths: {}", lengths(&report.lengths))?;
        if report.may_hold_others {
            writeln!(
                f,
                "Each is all that is left of its buffer, so it may hold further commands."
            )?;
        }
        if report.bits.is_empty() {
            return writeln!(f);
        }
        let end = if game.bit_order == BitOrder::LeastFirst { "low" } else { "high" };
        let shades: String = SHADES.iter().collect();
        writeln!(
            f,
            "\nbits, each byte from its {end} end: 0 and 1 never change, {shades} do ever more often"
        )?;
        write!(f, "{}", Picture(report, *palette))?;
        if report.lengths.last().is_some_and(|longest| longest.0 > STUDIED_BITS) {
            writeln!(f, "Only the first {STUDIED_BITS} bits are studied.")?;
        }
        let basis = match *checked as u64 {
            checked if checked < *samples => format!(", checked on {checked} of the samples"),
            ..TELLING_SAMPLES => ", and weak ones with so few samples".to_owned(),
            _ => String::new(),
        };
        writeln!(f, "\n{}", Paint(palette.heading(), format!("guesses{basis}")))?;
        writeln!(f, "{}", Table::new([Right, Left, Left, Left], report.guesses.iter().map(row)))
    }
}

/// A place that differs from sample to sample is that in the first, after a `~`.
fn row(Guess { bits, is_fixed, name, notation, evidence, .. }: &Guess) -> [String; 4] {
    let about = if *is_fixed { "" } else { "~" };
    [format!("{about}{bits:?}"), format!("{name}?"), notation.clone(), evidence.clone()]
}

fn lengths(lengths: &[(usize, u64)]) -> String {
    let words = |bits: usize| match bits {
        _ if bits.is_multiple_of(8) && bits > 8 => format!("{bits} bits ({} bytes)", bits / 8),
        _ => format!("{bits} bits"),
    };
    match lengths {
        [(only, _)] => format!("always {}", words(*only)),
        [(least, _), .., (most, _)] if lengths.len() > LISTED_LENGTHS => {
            format!("{} of them, from {} to {}", lengths.len(), words(*least), words(*most))
        }
        _ => {
            let each = lengths.iter().map(|&(bits, count)| format!("{count} of {}", words(bits)));
            each.collect::<Vec<_>>().join(", ")
        }
    }
}
