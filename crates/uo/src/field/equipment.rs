use gamewire_core::codec::form::{Form, ReadAs, WriteAs};
use gamewire_core::codec::{Field, Generator, Sink, Source};
use gamewire_core::{Context, Error, Result, message};

use super::{Graphic, Layer, Serial};
use crate::version::EQUIPMENT_HUES;

/// The bit of the graphic that tells an older client that a hue follows.
const HAS_HUE: u16 = 0x8000;

/// An item that a mobile wears.
#[message(manual, least_bits = 56, fit = Self::add_hue)]
pub struct Equipment {
    /// The item.
    pub serial: Serial,
    /// Its art. Before 7.0.33.1 it has 15 bits.
    pub graphic: Graphic,
    /// Where it is worn.
    pub layer: Layer,
    /// Its colour. It can be left out before 7.0.33.1.
    #[wire(default = Some(0))]
    pub hue: Option<u16>,
}

impl Equipment {
    fn add_hue(&mut self, context: &Context) {
        if context.since(EQUIPMENT_HUES) {
            self.hue.get_or_insert(0);
        }
    }
}

/// The layout of [`Equipment`] for the context's client.
#[derive(Clone, Copy)]
pub(crate) struct EquipmentLayout;

impl Form<Equipment> for EquipmentLayout {
    const LEAST_BITS: usize = Equipment::LEAST_BITS;

    fn generate(self, generator: &mut Generator<'_>) -> Equipment {
        let item = Equipment::generate(generator);
        if generator.context().since(EQUIPMENT_HUES) {
            Equipment { hue: item.hue.or(Some(0)), ..item }
        } else {
            Equipment { graphic: Graphic(item.graphic.0 & !HAS_HUE), ..item }
        }
    }
}

impl<S: Source> ReadAs<S, Equipment> for EquipmentLayout {
    #[inline]
    fn read(self, source: &mut S) -> Result<Equipment> {
        let serial = source.field("serial")?;
        let Graphic(word) = source.field("graphic")?;
        let layer = source.field("layer")?;
        let (graphic, has_hue) = if source.context().since(EQUIPMENT_HUES) {
            (word, true)
        } else {
            (word & !HAS_HUE, word & HAS_HUE != 0)
        };
        let hue = if has_hue { Some(source.field("hue")?) } else { None };
        Ok(Equipment { serial, graphic: Graphic(graphic), layer, hue })
    }
}

impl<S: Sink> WriteAs<S, Equipment> for EquipmentLayout {
    #[inline]
    fn write(self, item: &Equipment, sink: &mut S) -> Result<()> {
        let word = match (sink.context().since(EQUIPMENT_HUES), item.graphic.0, item.hue) {
            (true, _, None) => {
                let error = Error::ambiguous("it is missing, but the version calls for it");
                return Err(error.in_field("hue"));
            }
            (false, graphic @ HAS_HUE.., _) => {
                let error = Error::out_of_range(graphic, "15 bits hold 0 to 32767");
                return Err(error.in_field("graphic"));
            }
            (false, graphic, Some(_)) => graphic | HAS_HUE,
            (_, graphic, _) => graphic,
        };
        sink.write(&item.serial)?;
        sink.write(&word)?;
        sink.write(&item.layer)?;
        item.hue.map_or(Ok(()), |hue| sink.write(&hue))
    }
}
