//! Lists that some servers write in a way that only the packet's length gives away.

use gamewire_core::codec::form::{Counted, Exactly, Form, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{Decode, Encode, Field, Generator, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Result};

use super::{peek, with_source};
use crate::field::PackedList;
use crate::packet::{CharacterSlot, ContainedItem};
use crate::version::{CITY_PLACES, CONTAINER_GRID};

type Slots = PackedList<CharacterSlot>;

const USUAL_SLOTS: usize = 5;
const SLOT_BYTES: usize = 60;

/// The slots of a character list after their count; or five slots after a smaller count, which is
/// then the list's wire form.
#[derive(Clone, Copy)]
pub(crate) struct CharacterSlots;

impl Form<Slots> for CharacterSlots {
    fn generate(self, generator: &mut Generator<'_>) -> Slots {
        Slots::generate(generator)
    }
}

impl<S: Source> ReadAs<S, Slots> for CharacterSlots
where
    CharacterSlot: Decode<S>,
{
    fn read(self, source: &mut S) -> Result<Slots> {
        let stated: u8 = source.read()?;
        source.mark_prefix("count", View::Unsigned(stated.into()));
        let has_more = usize::from(stated) < USUAL_SLOTS
            && !cities_follow(stated.into(), source)
            && cities_follow(USUAL_SLOTS, source);
        let count = if has_more { USUAL_SLOTS } else { stated.into() };
        let slots: Vec<CharacterSlot> = Exactly(count as u64, Plain).read(source)?;
        let mut slots = Slots::from(slots);
        if has_more {
            slots.remember(vec![stated]);
        }
        Ok(slots)
    }
}

/// Whether so many slots leave just the room for the cities, and for what may follow those.
fn cities_follow(slots: usize, source: &mut impl Source) -> bool {
    let city_bytes = if source.context().since(CITY_PLACES) { 89 } else { 63 };
    source.peek(|source| {
        let Ok(passed) = source.read_vec((slots * SLOT_BYTES + 1) as u64) else { return false };
        let cities = usize::from(passed[slots * SLOT_BYTES]);
        matches!((source.remaining() / 8).checked_sub(cities * city_bytes), Some(0 | 4 | 6))
    })
}

impl<S: Sink> WriteAs<S, Slots> for CharacterSlots
where
    CharacterSlot: Encode<S>,
{
    fn write(self, slots: &Slots, sink: &mut S) -> Result<()> {
        let stated = match slots.wire_form() {
            Some(&[stated]) if slots.len() == USUAL_SLOTS => stated.into(),
            _ => slots.len(),
        };
        sink.write_count(stated, 8)?;
        Exactly(slots.len() as u64, Plain).write(&**slots, sink)
    }
}

type Items = PackedList<ContainedItem>;

const ITEM_WITH_GRID_BYTES: usize = 20;

/// A container's items after their count. If they have a grid slot though the client is too old for
/// one, the list keeps its bytes.
#[derive(Clone, Copy)]
pub(crate) struct ContainedItems;

impl Form<Items> for ContainedItems {
    fn generate(self, generator: &mut Generator<'_>) -> Items {
        Items::generate(generator)
    }
}

impl<S: Source> ReadAs<S, Items> for ContainedItems
where
    ContainedItem: Decode<S>,
{
    #[inline]
    fn read(self, source: &mut S) -> Result<Items> {
        let left = source.remaining() / 8;
        if source.context().since(CONTAINER_GRID)
            || !peek(source, 16)?.is_some_and(|count| fills_with_grid(count as usize, left))
        {
            let items: Vec<ContainedItem> = Counted::<16, _>(Plain).read(source)?;
            return Ok(items.into());
        }
        let bytes = source.read_vec(left as u64)?;
        let mut items = read_with_grid(&bytes, source.context())?;
        items.remember(bytes);
        Ok(items)
    }
}

fn fills_with_grid(count: usize, bytes: usize) -> bool {
    count > 0 && bytes == size_of::<u16>() + count * ITEM_WITH_GRID_BYTES
}

fn read_with_grid(bytes: &[u8], context: &Context) -> Result<Items> {
    let newer = context.with_version(CONTAINER_GRID);
    let items: Vec<_> = with_source(bytes, &newer, |source| Counted::<16, _>(Plain).read(source))?;
    Ok(items.into())
}

impl<S: Sink> WriteAs<S, Items> for ContainedItems
where
    ContainedItem: Encode<S>,
{
    #[inline]
    fn write(self, items: &Items, sink: &mut S) -> Result<()> {
        if let Some(bytes) = items.wire_form()
            && fills_with_grid(items.len(), bytes.len())
            && read_with_grid(bytes, sink.context()).is_ok_and(|held| held == *items)
        {
            return sink.write_bytes(bytes);
        }
        Counted::<16, _>(Plain).write(&**items, sink)
    }
}
