//! The one line of a finding.

use std::fmt::{self, Write};
use std::ops::ControlFlow;

use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::inspect::{FieldInfo, MASK, Shown, Struct, View};
use gamewire::{Content, Error, Finding, Role};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::place::Places;
use super::{Look, Paint, push_spaces};
use crate::arguments::Clock;

const NAME_WIDTH: usize = 22;
/// The room for fields where no terminal sets it.
const PIPED_FIELDS_WIDTH: usize = 160;
/// What a terminal must have left for a name and its fields, or else places are cut short.
const LEAST_MESSAGE_WIDTH: usize = 64;
/// What the further lines of an error or a warning start with.
const HANGING_INDENT: &str = "      ";

#[derive(Clone)]
pub(super) struct Lines {
    is_wide: bool,
    /// It is `None` too if lines are not to be cut.
    terminal_width: Option<usize>,
    indents: bool,
    pub(super) places: Places,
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
        let (place, mut margin) = self.places.of(finding);
        Paint(palette.faint(), place).push_to(out);
        let colour = palette.direction(finding.direction);
        if let (Some(game), Some(direction)) = (finding.game, finding.direction) {
            let start = out.len();
            out.push_str(game.name);
            push_spaces(6_usize.saturating_sub(game.name.len()), out);
            out.extend([direction.name(), "  "]);
            margin += out.len() - start;
            if !colour.is_plain() {
                let route = out.split_off(start);
                Paint(colour, route.as_str()).push_to(out);
            }
        }
        let indent = if self.indents { finding.depth * 2 } else { 0 };
        push_spaces(indent, out);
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
        Paint(style, name).push_to(out);
        out.push_str(note);
        let written = indent + name.len() + note.len();
        let padding = if self.places.are_short() { 0 } else { NAME_WIDTH.saturating_sub(written) };
        let room = self.room(margin + written + padding + 1);
        if with_fields && room > 0 {
            let bare = out.len();
            push_spaces(padding + 1, out);
            push_fields(finding, fields, redact, room, out);
            if out.len() == bare + padding + 1 {
                out.truncate(bare);
            }
        }
        out.write_char('\n')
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
            let mut text = String::with_capacity(2 * PIPED_FIELDS_WIDTH);
            text.extend([name, " "]);
            push_fields(finding, fields, redact, room, &mut text);
            text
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

/// Appends the leading fields that fit in `room` columns.
fn push_fields(
    finding: &Finding<'_>,
    fields: &dyn Struct,
    redact: bool,
    room: usize,
    out: &mut String,
) {
    let (start, mut clipped) = (out.len(), Clipped { text: out, room });
    let is_cut = if redact && finding.may_be_misframed {
        write!(clipped, "{MASK} (it may be misframed)").is_err()
    } else {
        let mut write = |info: &FieldInfo, view: View<'_>| {
            if clipped.text.len() > start {
                clipped.write_char(' ')?;
            }
            clipped.write_str(info.name())?;
            clipped.write_char('=')?;
            Shown::field(info, view, redact).write_to(&mut clipped)
        };
        let flow = fields.visit(&mut |info, view| {
            write(info, view).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        flow.is_break()
    };
    if is_cut {
        let width = |text: &str| if text.is_ascii() { text.len() } else { text.width() };
        while out.len() > start && width(&out[start..]) >= room {
            out.pop();
        }
        out.push('…');
    }
}

/// Fails once it is full, which saves formatting the rest of a long message.
struct Clipped<'a> {
    text: &'a mut String,
    room: usize,
}

impl Write for Clipped<'_> {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.len() > self.room || !text.is_ascii() {
            return text.chars().try_for_each(|letter| self.write_char(letter));
        }
        self.room -= text.len();
        self.text.push_str(text);
        Ok(())
    }

    #[inline]
    fn write_char(&mut self, letter: char) -> fmt::Result {
        self.room = self.room.checked_sub(letter.width().unwrap_or(1)).ok_or(fmt::Error)?;
        self.text.push(letter);
        Ok(())
    }
}
