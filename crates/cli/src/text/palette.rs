use std::fmt;

use anstyle::{AnsiColor, Style};
use gamewire::Direction;

/// The styles of the output, which are all plain if it has no colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Palette {
    is_coloured: bool,
}

/// A value in a style. Width and alignment apply to the value.
pub(crate) struct Paint<T>(pub(crate) Style, pub(crate) T);

impl<T: fmt::Display> fmt::Display for Paint<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_plain() {
            return self.1.fmt(f);
        }
        write!(f, "{}", self.0)?;
        self.1.fmt(f)?;
        write!(f, "{:#}", self.0)
    }
}

impl Paint<&str> {
    /// Appends it as `Display` would, which takes far longer for plain text.
    #[inline]
    pub(crate) fn push_to(&self, out: &mut String) {
        if self.0.is_plain() { out.push_str(self.1) } else { out.push_str(&self.to_string()) }
    }
}

impl Palette {
    pub(crate) const fn new(is_coloured: bool) -> Self {
        Self { is_coloured }
    }

    fn pick(self, style: Style) -> Style {
        if self.is_coloured { style } else { Style::new() }
    }

    pub(crate) fn faint(self) -> Style {
        self.pick(Style::new().dimmed())
    }

    pub(crate) fn heading(self) -> Style {
        self.pick(Style::new().bold())
    }

    pub(crate) fn error(self) -> Style {
        self.pick(AnsiColor::Red.on_default().bold())
    }

    pub(crate) fn warning(self) -> Style {
        self.pick(AnsiColor::Yellow.on_default().bold())
    }

    pub(crate) fn direction(self, direction: Option<Direction>) -> Style {
        let colour =
            if direction == Some(Direction::ToServer) { AnsiColor::Green } else { AnsiColor::Cyan };
        self.pick(colour.on_default())
    }

    /// The colour that a span has in both the tree and the dump. Red is kept for errors.
    pub(crate) fn span(self, index: usize) -> Style {
        use AnsiColor::{Blue, Cyan, Green, Magenta, Yellow};
        const CYCLE: [AnsiColor; 5] = [Cyan, Yellow, Green, Magenta, Blue];
        self.pick(CYCLE[index % CYCLE.len()].on_default())
    }
}
