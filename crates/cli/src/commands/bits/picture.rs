//! A body's bits as rows of characters, each with a row of guesses under it.

use std::fmt;

use anstyle::Style;
use gamewire::bits::{Bit, Guess, Kind, Report};

use crate::text::{Paint, Palette};

/// With its offset and the blanks between its bytes, a row has 78 columns.
const ROW_BITS: usize = 64;

/// For a bit whose rarer value is in up to an eighth of the samples, a quarter, three eighths and half.
pub(super) const SHADES: [char; 4] = ['░', '▒', '▓', '█'];

pub(super) struct Picture<'a>(pub(super) &'a Report, pub(super) Palette);

type Cell = (char, Style);

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(Report { bits, guesses, .. }, palette) = self;
        let mut drawn: Vec<Cell> = bits.iter().map(|bit| (letter(bit), Style::new())).collect();
        let mut marks: Vec<Cell> = vec![(' ', Style::new()); bits.len()];
        let placed = guesses.iter().filter(|guess| guess.is_fixed && guess.kind != Kind::Rest);
        for (index, guess) in placed.enumerate() {
            let style =
                if guess.kind == Kind::Unknown { palette.faint() } else { palette.span(index) };
            for (at, mark) in
                guess.bits.clone().zip(underline(guess)).filter(|it| it.0 < bits.len())
            {
                marks[at] = (mark, style);
                drawn[at].1 = if guess.kind == Kind::Unknown { Style::new() } else { style };
            }
        }
        for (row, (drawn, marks)) in drawn.chunks(ROW_BITS).zip(marks.chunks(ROW_BITS)).enumerate()
        {
            writeln!(f, "{:5} {}", row * ROW_BITS, line(drawn))?;
            if marks.iter().any(|mark| mark.0 != ' ') {
                writeln!(f, "{:5} {}", "", line(marks).trim_end())?;
            }
        }
        Ok(())
    }
}

fn letter(&Bit { zeros, ones, .. }: &Bit) -> char {
    match zeros.min(ones) {
        0 => {
            if ones > 0 {
                '1'
            } else {
                '0'
            }
        }
        rarer => SHADES[((rarer * 8 - 1) / (zeros + ones)) as usize],
    }
}

/// One character for each bit of a guess: a bracket, with its kind or its type in it if there is room.
fn underline(guess: &Guess) -> impl Iterator<Item = char> {
    let word = if guess.kind == Kind::Unknown { &guess.notation } else { guess.kind.name() };
    let (label, inside) = (format!("{word}?"), guess.bits.len().saturating_sub(2));
    let label = if label.len() <= inside { label } else { String::new() };
    let drawn =
        if guess.bits.len() == 1 { "?".to_owned() } else { format!("└{label:─<inside$}┘") };
    drawn.chars().collect::<Vec<_>>().into_iter()
}

/// A row with a blank in front of each byte.
fn line(cells: &[Cell]) -> String {
    let byte = |cells: &[Cell]| {
        let runs = cells.chunk_by(|a, b| a.1 == b.1);
        let painted = runs.map(|run| {
            Paint(run[0].1, run.iter().map(|cell| cell.0).collect::<String>()).to_string()
        });
        format!(" {}", painted.collect::<String>())
    };
    cells.chunks(8).map(byte).collect()
}
