//! Text, which the game keeps in Windows-1252.

use gamewire_core::Text;
use gamewire_core::codec::{Charset, Extent, Format, Nul, TextFormat};

/// Text that a zero byte ends. The game reads no more than 254 characters of it.
pub type Str = Text<Terminated>;

/// Text that runs to the end of its packet.
pub type RestText = Text<Unterminated>;

/// The layout of a [`Str`].
#[derive(Debug)]
pub enum Terminated {}

/// The layout of a [`RestText`].
#[derive(Debug)]
pub enum Unterminated {}

impl TextFormat for Terminated {
    const FORMAT: Format = Format::new(Extent::Nul, Nul::Ends, Charset::CodePage);
}

impl TextFormat for Unterminated {
    const FORMAT: Format = Format::new(Extent::End, Nul::None, Charset::CodePage);
}
