//! The one line of a finding.

use std::fmt::{self, Write};
use std::ops::ControlFlow;

use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::inspect::{MASK, Shown, Struct};
use gamewire::{Content, Error, Finding, Origin, Role};

use super::{Look, Paint};

const NAME_WIDTH: usize = 22;
/// The room for fields where no terminal sets it, and the least where one does.
const PIPED_FIELDS_WIDTH: usize = 160;
const LEAST_FIELDS_WIDTH: usize = 24;

pub(super) struct Lines {
    is_wide: bool,
    terminal_width: Option<usize>,
    indents: bool,
    /// The width of the widest endpoint so far. It never shrinks, so that the columns stay in line.
    endpoint_width: usize,
}

impl Lines {
    pub(super) fn new(is_wide: bool, indents: bool) -> Self {
        let terminal = terminal_size::terminal_size_of(std::io::stdout());
        let terminal_width = terminal.map(|(width, _)| usize::from(width.0));
        Self { is_wide, terminal_width, indents, endpoint_width: 0 }
    }

    pub(super) fn write(
        &mut self,
        finding: &Finding<'_>,
        look: Look,
        with_fields: bool,
        out: &mut String,
    ) -> fmt::Result {
        let Look { palette, redact } = look;
        let place = finding.origin.map(|origin| self.place(origin)).unwrap_or_default();
        let route = match (finding.game, finding.direction) {
            (Some(game), Some(direction)) => format!("{:<5} {direction}  ", game.name),
            _ => String::new(),
        };
        let indent = if self.indents { finding.depth * 2 } else { 0 };
        let colour = palette.direction(finding.direction);
        write!(out, "{}{}{:indent$}", Paint(palette.faint(), &place), Paint(colour, &route), "")?;
        match finding.content {
            Content::Message(item, role) => {
                let (name, fields) = item.parts();
                let style = if role == Role::Payload {
                    colour | palette.heading().get_effects()
                } else {
                    palette.faint()
                };
                let note = if role == Role::Resend { " (resent)" } else { "" };
                write!(out, "{}{note}", Paint(style, name))?;
                let written = indent + name.len() + note.len();
                let taken = place.chars().count() + route.len() + written.max(NAME_WIDTH) + 1;
                let fields = if with_fields {
                    field_list(finding, fields, redact, self.room(taken))
                } else {
                    String::new()
                };
                if !fields.is_empty() {
                    write!(out, "{:1$} {fields}", "", NAME_WIDTH.saturating_sub(written))?;
                }
            }
            Content::Error(_) => {
                write!(out, "{}", Paint(palette.error(), summary(finding, redact)))?
            }
            _ => write!(out, "{}", Paint(palette.warning(), summary(finding, redact)))?,
        }
        writeln!(out)
    }

    fn place(&mut self, Origin { frame, elapsed, endpoints, is_timed, .. }: Origin) -> String {
        let when = if is_timed {
            format!("{frame:>5} {:>3}.{:06}", elapsed.as_secs(), elapsed.subsec_micros())
        } else {
            format!("{frame:>5} {:>10}", "-")
        };
        let Some((source, destination)) = endpoints else { return when + "  " };
        let (source, destination) = (source.to_string(), destination.to_string());
        self.endpoint_width = self.endpoint_width.max(source.len()).max(destination.len());
        format!("{when}  {source:>0$} → {destination:<0$}  ", self.endpoint_width)
    }

    fn room(&self, taken: usize) -> usize {
        match self.terminal_width {
            _ if self.is_wide => usize::MAX,
            Some(width) => width.saturating_sub(taken).max(LEAST_FIELDS_WIDTH),
            None => PIPED_FIELDS_WIDTH,
        }
    }
}

/// What a finding says, without its place and in no colour.
pub(crate) fn summary(finding: &Finding<'_>, redact: bool) -> String {
    match (finding.content, shown_error(finding, redact)) {
        (Content::Message(item, _), _) => {
            let (name, fields) = item.parts();
            format!("{name} {}", field_list(finding, fields, redact, PIPED_FIELDS_WIDTH))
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

/// The leading fields that fit in `room` characters.
fn field_list(finding: &Finding<'_>, fields: &dyn Struct, redact: bool, room: usize) -> String {
    if redact && finding.may_be_misframed {
        return format!("{MASK} (it may be misframed)");
    }
    let mut clipped = Clipped { text: String::new(), room };
    let flow = fields.visit(&mut |info, view| {
        let space = if clipped.text.is_empty() { "" } else { " " };
        write!(clipped, "{space}{}={}", info.name(), Shown::field(info, view, redact))
            .map_or_else(ControlFlow::Break, ControlFlow::Continue)
    });
    if flow.is_break() {
        clipped.text.pop();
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
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(letter);
        }
        Ok(())
    }
}
