//! The one line of a finding.

use std::fmt::{self, Write};
use std::ops::ControlFlow;

use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::inspect::{MASK, Shown, Struct};
use gamewire::{Content, Error, Finding, Role};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::place::Places;
use super::{Look, Paint};
use crate::arguments::Clock;

const NAME_WIDTH: usize = 22;
/// The room for fields where no terminal sets it.
const PIPED_FIELDS_WIDTH: usize = 160;
/// What a terminal must have left for a name and its fields, or else places are cut short.
const LEAST_MESSAGE_WIDTH: usize = 64;
/// What the further lines of an error or a warning start with.
const HANGING_INDENT: &str = "      ";

pub(super) struct Lines {
    is_wide: bool,
    /// It is `None` too if lines are not to be cut.
    terminal_width: Option<usize>,
    indents: bool,
    places: Places,
}

impl Lines {
    pub(super) fn new(is_wide: bool, indents: bool, clock: Clock) -> Self {
        let terminal = terminal_size::terminal_size_of(std::io::stdout());
        let stated = || std::env::var("COLUMNS").ok()?.parse().ok().filter(|&width| width > 0);
        let terminal_width = terminal.map(|(width, _)| usize::from(width.0)).or_else(stated);
        let terminal_width = terminal_width.filter(|_| !is_wide);
        let room = terminal_width.map(|width| width.saturating_sub(LEAST_MESSAGE_WIDTH));
        Self { is_wide, terminal_width, indents, places: Places::new(clock, room) }
    }

    pub(super) fn write(
        &mut self,
        finding: &Finding<'_>,
        look: Look,
        with_fields: bool,
        out: &mut String,
    ) -> fmt::Result {
        let Look { palette, redact } = look;
        let place = self.places.of(finding);
        let route = match (finding.game, finding.direction) {
            (Some(game), Some(direction)) => format!("{:<5} {direction}  ", game.name),
            _ => String::new(),
        };
        let indent = if self.indents { finding.depth * 2 } else { 0 };
        let colour = palette.direction(finding.direction);
        write!(out, "{}{}{:indent$}", Paint(palette.faint(), &place), Paint(colour, &route), "")?;
        let margin = place.chars().count() + route.len();
        let Content::Message(item, role) = finding.content else {
            let is_error = matches!(finding.content, Content::Error(_));
            let style = if is_error { palette.error() } else { palette.warning() };
            let text = self.folded(summary(finding, redact), margin + indent);
            return writeln!(out, "{}", Paint(style, text));
        };
        let (name, fields) = item.parts();
        let style = if role == Role::Payload {
            colour | palette.heading().get_effects()
        } else {
            palette.faint()
        };
        let note = if role == Role::Resend { " (resent)" } else { "" };
        write!(out, "{}{note}", Paint(style, name))?;
        let written = indent + name.len() + note.len();
        let padding = if self.places.are_short() { 0 } else { NAME_WIDTH.saturating_sub(written) };
        let room = self.room(margin + written + padding + 1);
        if with_fields && room > 0 {
            let fields = field_list(finding, fields, redact, room);
            if !fields.is_empty() {
                write!(out, "{:padding$} {fields}", "")?;
            }
        }
        writeln!(out)
    }

    fn room(&self, taken: usize) -> usize {
        match self.terminal_width {
            Some(width) => width.saturating_sub(taken),
            None if self.is_wide => usize::MAX,
            None => PIPED_FIELDS_WIDTH,
        }
    }

    /// An error or a warning is never cut, since its end often has the remedy.
    fn folded(&self, text: String, taken: usize) -> String {
        let Some(width) = self.terminal_width.filter(|&width| width > taken) else { return text };
        let start = " ".repeat(taken);
        let options = textwrap::Options::new(width).initial_indent(&start);
        textwrap::fill(&text, options.subsequent_indent(HANGING_INDENT)).trim_start().to_owned()
    }
}

/// What a finding says, without its place and in no colour.
pub(crate) fn summary(finding: &Finding<'_>, redact: bool) -> String {
    summary_within(finding, redact, PIPED_FIELDS_WIDTH)
}

/// The same, with this many columns for a message's fields.
pub(crate) fn summary_within(finding: &Finding<'_>, redact: bool, room: usize) -> String {
    let redact = redact || finding.is_redacted();
    match (finding.content, shown_error(finding, redact)) {
        (Content::Message(item, _), _) => {
            let (name, fields) = item.parts();
            format!("{name} {}", field_list(finding, fields, redact, room))
        }
        (Content::Warning(reason), _) => format!("warning: {}", Escaped::bare(reason)),
        (_, Some(error)) => format!("error: {}", Escaped::bare(&error.to_string())),
        _ => String::new(),
    }
}

pub(super) fn shown_error(finding: &Finding<'_>, redact: bool) -> Option<Error> {
    match finding.content {
        Content::Error(error) if !redact => Some(error.clone()),
        _ => finding.redacted_error(),
    }
}

/// The leading fields that fit in `room` columns.
fn field_list(finding: &Finding<'_>, fields: &dyn Struct, redact: bool, room: usize) -> String {
    let mut clipped = Clipped { text: String::new(), room };
    let is_cut = if redact && finding.may_be_misframed {
        write!(clipped, "{MASK} (it may be misframed)").is_err()
    } else {
        let flow = fields.visit(&mut |info, view| {
            let space = if clipped.text.is_empty() { "" } else { " " };
            write!(clipped, "{space}{}={}", info.name(), Shown::field(info, view, redact))
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.is_break()
    };
    if is_cut {
        while clipped.text.width() >= room && clipped.text.pop().is_some() {}
        clipped.text.push('…');
    }
    clipped.text
}

/// Fails once it is full, which saves formatting the rest of a long message.
struct Clipped {
    text: String,
    room: usize,
}

impl Write for Clipped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            self.room = self.room.checked_sub(letter.width().unwrap_or(1)).ok_or(fmt::Error)?;
            self.text.push(letter);
        }
        Ok(())
    }
}
