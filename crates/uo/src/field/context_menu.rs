use gamewire_core::codec::form::{Form, Plain, ReadAs, Required, When, Wide, WriteAs};
use gamewire_core::codec::{Field, Generator, Sink, Source};
use gamewire_core::{Result, message};

use super::{MenuEntryFlags, MenuFormat};

/// One choice of a [`ContextMenu`](crate::packet::ContextMenu).
#[message(manual, least_bits = 48)]
pub struct ContextMenuEntry {
    /// What the client answers with.
    pub index: u16,
    /// Its label. In format 1 it has 16 bits, and is 3,000,000 below the cliloc's number.
    pub cliloc: u32,
    /// How it looks.
    pub flags: MenuEntryFlags,
    /// Its colour, in format 1 and with the flag for that.
    pub hue: Option<u16>,
}

/// The layout of an entry in a menu of this format.
#[derive(Clone, Copy)]
pub(crate) struct EntryLayout(pub(crate) MenuFormat);

impl EntryLayout {
    fn is_short(self) -> bool {
        self.0 == MenuFormat::SHORT
    }

    fn hue_form(self, flags: MenuEntryFlags) -> When<Required<Plain>> {
        When(self.is_short() && flags.contains(MenuEntryFlags::COLORED), Required(Plain))
    }
}

impl Form<ContextMenuEntry> for EntryLayout {
    const LEAST_BITS: usize = ContextMenuEntry::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> ContextMenuEntry {
        let entry = ContextMenuEntry::generate(generator);
        let cliloc = Wide(if self.is_short() { 16 } else { 32 }).generate(generator);
        ContextMenuEntry { cliloc, hue: self.hue_form(entry.flags).generate(generator), ..entry }
    }
}

impl<S: Source> ReadAs<S, ContextMenuEntry> for EntryLayout {
    fn read(self, source: &mut S) -> Result<ContextMenuEntry> {
        let (index, cliloc) = if self.is_short() {
            (source.field("index")?, source.field_as("cliloc", Wide(16))?)
        } else {
            let cliloc = source.field("cliloc")?;
            (source.field("index")?, cliloc)
        };
        let flags = source.field("flags")?;
        let hue = source.field_as("hue", self.hue_form(flags))?;
        Ok(ContextMenuEntry { index, cliloc, flags, hue })
    }
}

impl<S: Sink> WriteAs<S, ContextMenuEntry> for EntryLayout {
    fn write(self, entry: &ContextMenuEntry, sink: &mut S) -> Result<()> {
        if self.is_short() {
            sink.write(&entry.index)?;
            sink.field_as("cliloc", &entry.cliloc, Wide(16))?;
        } else {
            sink.write(&entry.cliloc)?;
            sink.write(&entry.index)?;
        }
        sink.write(&entry.flags)?;
        sink.field_as("hue", &entry.hue, self.hue_form(entry.flags))
    }
}
