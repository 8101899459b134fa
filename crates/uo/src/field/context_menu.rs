use gamewire_core::codec::form::{Counted, Form, Plain, ReadAs, Required, When, Wide, WriteAs};
use gamewire_core::codec::{Field, Generator, Sink, Source};
use gamewire_core::{Edition, Result, message};

use super::form::peek;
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
    /// Its colour, with the flag for that. In format 2 not every server sends it, and edition 1
    /// does not read it.
    pub hue: Option<u16>,
}

/// The size of an entry of format 2 that has no hue.
const LONG_ENTRY_BYTES: usize = 8;

/// The entries of a menu of this format, after their count.
#[derive(Clone, Copy)]
pub(crate) struct MenuEntries(pub(crate) MenuFormat);

impl MenuEntries {
    fn layout(self, has_long_hues: bool) -> EntryLayout {
        EntryLayout { format: self.0, has_hues: self.0 == MenuFormat::SHORT || has_long_hues }
    }
}

impl Form<Vec<ContextMenuEntry>> for MenuEntries {
    fn generate(self, generator: &mut Generator<'_>) -> Vec<ContextMenuEntry> {
        Counted::<8, _>(self.layout(generator.context().edition() > Edition::V1))
            .generate(generator)
    }
}

impl<S: Source> ReadAs<S, Vec<ContextMenuEntry>> for MenuEntries {
    fn read(self, source: &mut S) -> Result<Vec<ContextMenuEntry>> {
        let count = peek(source, 8)?.unwrap_or(0) as usize;
        let has_room = source.remaining() / 8 > 1 + count * LONG_ENTRY_BYTES;
        // Edition 1 leaves that room to `trailing`. If it did not, the encoder would find that the
        // stored records of such menus do not decode to themselves, and refuse them.
        let has_long_hues = has_room && source.context().edition() > Edition::V1;
        Counted::<8, _>(self.layout(has_long_hues)).read(source)
    }
}

impl<S: Sink> WriteAs<S, Vec<ContextMenuEntry>> for MenuEntries {
    fn write(self, entries: &Vec<ContextMenuEntry>, sink: &mut S) -> Result<()> {
        let layout = self.layout(entries.iter().any(|entry| entry.hue.is_some()));
        Counted::<8, _>(layout).write(entries, sink)
    }
}

#[derive(Clone, Copy)]
struct EntryLayout {
    format: MenuFormat,
    /// Whether a hue follows the flags of a coloured entry.
    has_hues: bool,
}

impl EntryLayout {
    fn is_short(self) -> bool {
        self.format == MenuFormat::SHORT
    }

    fn hue_form(self, flags: MenuEntryFlags) -> When<Required<Plain>> {
        When(self.has_hues && flags.contains(MenuEntryFlags::COLORED), Required(Plain))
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
