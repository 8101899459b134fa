use gamewire_core::codec::form::{Form, Plain, ReadAs, WriteAs};
use gamewire_core::codec::{Decode, Field, Generator, Sink, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Error, Result, message};

use super::form::{bytes_since, peek, still_holds};
use super::{CountedStr, PackedList};

/// The tags that are no cliloc: -1, -3 and -4.
const END: u32 = u32::MAX;
const CRAFTER: u32 = u32::MAX - 2;
const UNIDENTIFIED: u32 = u32::MAX - 3;

/// What an [`EquipmentInfo`](crate::packet::EquipmentInfo) says of an item besides its name.
#[message(manual)]
pub struct EquipmentDetails {
    /// Who made it.
    #[wire(personal = Name)]
    pub crafter: Option<CountedStr<16>>,
    /// Whether its magic has yet to be identified.
    #[wire(omit_blank)]
    pub unidentified: bool,
    /// Its qualities.
    pub attributes: PackedList<EquipmentAttribute>,
}

/// One quality of a weapon or of armour.
#[message(big)]
pub struct EquipmentAttribute {
    /// Its name.
    pub cliloc: u32,
    /// How often it can still be used, or -1 if it is not used up.
    pub charges: i16,
}

/// The details as a run of tags, in any order, up to the end mark.
#[derive(Clone, Copy)]
pub(crate) struct Tagged;

impl Form<EquipmentDetails> for Tagged {
    fn generate(self, generator: &mut Generator<'_>) -> EquipmentDetails {
        EquipmentDetails::generate(generator)
    }
}

impl<S: Source> ReadAs<S, EquipmentDetails> for Tagged
where
    EquipmentAttribute: Decode<S>,
{
    fn read(self, source: &mut S) -> Result<EquipmentDetails> {
        read_tags(source)
    }
}

fn read_tags<S: Source>(source: &mut S) -> Result<EquipmentDetails>
where
    EquipmentAttribute: Decode<S>,
{
    let (start, mut details) = (source.position(), EquipmentDetails::default());
    let mut is_in_order = true;
    while let Some(tag) = peek(source, 32)?.filter(|&tag| tag != END) {
        let tag_start = source.position();
        match tag {
            CRAFTER => {
                is_in_order &= tag_start == start;
                source.read_uint(32)?;
                source.mark("crafter.tag", tag_start, View::Signed(-3));
                details.crafter = Some(source.field("crafter")?);
            }
            UNIDENTIFIED => {
                is_in_order &= !details.unidentified && details.attributes.is_empty();
                source.read_uint(32)?;
                source.mark("unidentified", tag_start, View::Bool(true));
                details.unidentified = true;
            }
            _ => {
                let index = details.attributes.len();
                details.attributes.push(source.field_as("attributes", Element(index))?);
            }
        }
    }
    if !is_in_order {
        details.attributes.remember(bytes_since(source, start)?);
    }
    Ok(details)
}

/// The element at this index, of a list whose elements need not stand together.
#[derive(Clone, Copy)]
struct Element(usize);

impl<T: Field> Form<T> for Element {
    fn generate(self, generator: &mut Generator<'_>) -> T {
        T::generate(generator)
    }
}

impl<S: Source, T: Field + Decode<S>> ReadAs<S, T> for Element {
    fn read(self, source: &mut S) -> Result<T> {
        source.item_as(self.0, Plain)
    }
}

impl<S: Sink> WriteAs<S, EquipmentDetails> for Tagged {
    fn write(self, details: &EquipmentDetails, sink: &mut S) -> Result<()> {
        if let Some(tags) = details.attributes.wire_form()
            && still_holds(tags, details, sink.context(), |source| read_tags(source))
        {
            return sink.write_bytes(tags);
        }
        if let Some(crafter) = &details.crafter {
            sink.write(&CRAFTER)?;
            sink.field("crafter", crafter)?;
        }
        if details.unidentified {
            sink.write(&UNIDENTIFIED)?;
        }
        for (index, attribute) in details.attributes.iter().enumerate() {
            if [END, CRAFTER, UNIDENTIFIED].contains(&attribute.cliloc) {
                let error = Error::ambiguous("it is a tag with a meaning of its own");
                return Err(error.in_field("cliloc").in_item(index).in_field("attributes"));
            }
            sink.write(&attribute.cliloc)?;
            sink.write(&attribute.charges)?;
        }
        Ok(())
    }
}
