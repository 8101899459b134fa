//! The report for people: the verdict, where the two part, and then the rest.

use std::fmt::{self, Write};

use gamewire::diff::{Change, Comparison, Difference, Kind};
use gamewire::gamewire_core::inspect::View;

use super::sides::Side;
use super::tally::Tally;
use super::{frames, lone};
use crate::arguments::Diff;
use crate::output::Output;
use crate::text::{Align, Paint, Palette, Table, summary, summary_within};

/// How much is listed without `--all`.
const MOST_DIFFERENCES: usize = 30;
const MOST_CHANGES: usize = 10;
const MOST_MESSAGES: usize = 12;

/// How many letters of a value are shown without `--wide`, and how many of those come before the
/// first that differs.
const VALUE_LETTERS: usize = 64;
const LEADING_LETTERS: usize = 16;

struct Report<'a> {
    arguments: &'a Diff,
    palette: Palette,
    output: &'a mut Output,
}

pub(super) fn print(
    comparison: &Comparison<'_>,
    sides: &[Side; 2],
    arguments: &Diff,
    output: &mut Output,
) {
    // It fails only once the output has, which is told when that is finished.
    Report { arguments, palette: output.palette, output }.all(comparison, sides).ok();
}

impl Report<'_> {
    fn all(&mut self, comparison: &Comparison<'_>, sides: &[Side; 2]) -> fmt::Result {
        let tally = Tally::of(comparison);
        self.verdict(comparison, &tally, sides)?;
        let mut differences = comparison.differences();
        let Some(first) = differences.next() else { return Ok(()) };
        self.heading("first difference")?;
        self.difference(&first)?;
        if tally.total.sum() == 1 {
            return Ok(());
        }

        self.heading("by message")?;
        let (rows, most) = (tally.rows(), self.most(MOST_MESSAGES));
        let count = rows.len();
        write!(self, "{}", Table::new([Align::Left; 4], rows.into_iter().take(most)))?;
        self.rest("  ", count, most)?;

        self.heading("further differences")?;
        let most = self.most(MOST_DIFFERENCES);
        differences.take(most - 1).try_for_each(|difference| self.difference(&difference))?;
        self.rest("  ", tally.total.sum(), most)
    }

    fn verdict(
        &mut self,
        comparison: &Comparison<'_>,
        tally: &Tally,
        sides: &[Side; 2],
    ) -> fmt::Result {
        let is_doubtful =
            sides.iter().any(|side| side.damage.is_some() || side.conversation.warning_count() > 0);
        let verdict = match tally.total.sum() {
            0 if is_doubtful => "no difference in what could be read".to_owned(),
            0 => "no difference".to_owned(),
            count => format!("{}: {}", counted(count, "difference"), tally.total),
        };
        let (verdict, same) = (Paint(self.palette.heading(), verdict), comparison.same_count());
        writeln!(self, "{verdict}; {} the same", counted(same, "message"))?;
        if sides.iter().any(|side| side.conversation.is_redacted()) {
            writeln!(self, "  what is redacted or anonymised on one side is not compared")?;
        }
        if comparison.is_same() {
            return Ok(());
        }
        for ((letter, side), lone) in
            ["A", "B"].iter().zip(sides).zip(comparison.lone_connections())
        {
            write!(
                self,
                "  {letter}  {}: {}",
                side.name,
                counted(side.conversation.len(), "message")
            )?;
            if lone > 0 {
                write!(self, ", and {} with no counterpart", counted(lone, "connection"))?;
            }
            if side.conversation.warning_count() > 0 {
                write!(self, "; its warnings may explain a difference")?;
            }
            writeln!(self)?;
        }
        Ok(())
    }

    fn difference(&mut self, difference: &Difference<'_>) -> fmt::Result {
        let Diff { redact, wide, .. } = *self.arguments;
        let kind = match difference.kind() {
            Kind::OnlyA => "only in A",
            Kind::OnlyB => "only in B",
            _ => "changed",
        };
        let frames = ["A", "B"].iter().zip(frames(difference));
        let place: Vec<String> =
            frames.filter_map(|(letter, frame)| Some(format!("{letter}:{}", frame?))).collect();
        let place = Paint(self.palette.faint(), place.join(" "));
        let route = format!("{} {}", difference.game().name, difference.direction());
        let route = Paint(self.palette.direction(Some(difference.direction())), route);
        let mut said = match lone(difference) {
            Some(finding) if wide => summary_within(&finding, redact, usize::MAX),
            Some(finding) => summary(&finding, redact),
            None => difference.message().to_owned(),
        };
        if let Some(heading) = difference.heading() {
            write!(said, " (in {})", summary(&heading, redact))?;
        }
        writeln!(self, "  {kind:<9}  {place:<13}  {route}  {}", said.trim_end())?;

        let (changes, most) = (difference.changes(), self.most(MOST_CHANGES));
        changes.iter().take(most).try_for_each(|change| self.change(change))?;
        self.rest("      ", changes.len(), most)
    }

    fn change(&mut self, change: &Change<'_>) -> fmt::Result {
        let Diff { redact, wide, .. } = *self.arguments;
        let shown = change.shown(redact).map(|value| value.to_string());
        // A value that faces none has the room of both.
        let is_alone = change.values(redact).iter().any(|it| matches!(it, View::Absent));
        let room = if is_alone { 2 * VALUE_LETTERS } else { VALUE_LETTERS };
        let [a, b] = if wide { shown } else { cut(shown, room) };
        write!(self, "      {}: {a} → {b}", change.path())?;
        if let ([View::Bytes(a), View::Bytes(b)], false) = (change.values(redact), redact) {
            write!(self, " (from byte {}", a.iter().zip(b).take_while(|(a, b)| a == b).count())?;
            if a.len() != b.len() {
                write!(self, "; {} → {} bytes", a.len(), b.len())?;
            }
            write!(self, ")")?;
        }
        writeln!(self)
    }

    fn heading(&mut self, text: &str) -> fmt::Result {
        let heading = Paint(self.palette.heading(), text);
        writeln!(self, "\n{heading}")
    }

    fn most(&self, usual: usize) -> usize {
        if self.arguments.all { usize::MAX } else { usual }
    }

    /// Says so if a list has been cut short.
    fn rest(&mut self, indent: &str, count: usize, most: usize) -> fmt::Result {
        match count.saturating_sub(most) {
            0 => Ok(()),
            more => writeln!(self, "{indent}and {more} more, which --all lists"),
        }
    }
}

impl Write for Report<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.output.buffer.extend_from_slice(text.as_bytes());
        self.output.flush_if_full();
        self.output.state().continue_value().ok_or(fmt::Error)
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Cuts two long values down to the place where they part.
fn cut(values: [String; 2], room: usize) -> [String; 2] {
    if values.iter().all(|value| value.chars().count() <= room) {
        return values;
    }
    let common = values[0].chars().zip(values[1].chars()).take_while(|(a, b)| a == b).count();
    // An even count keeps the two digits of a byte together.
    let skipped = common.saturating_sub(LEADING_LETTERS) & !1;
    values.map(|value| {
        let mut letters = value.chars().skip(skipped);
        let kept: String = letters.by_ref().take(room).collect();
        let [before, after] =
            [skipped > 0, letters.next().is_some()].map(|is_cut| if is_cut { "…" } else { "" });
        format!("{before}{kept}{after}")
    })
}
