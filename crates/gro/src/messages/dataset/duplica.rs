//! All of an object's datasets at once. For each of its class there is a byte, and after a 1 the
//! dataset.

use gamewire_core::codec::Choice;
use gamewire_core::inspect::{Inspect, View};
use gamewire_core::{Bytes, Error, Result};

use super::{Dataset, id_of};
use crate::do_message::{DoCreateAndPromoteDuplica, DoCreateDuplica};
use crate::field::Handle;
use crate::messages::held::{Held, Inner};

const NAME: &str = "datasets";

macro_rules! holds_datasets {
    ($($message:ty),*) => {$(
        impl $message {
            /// The datasets that are present in `data`, if the object's class has a layout.
            ///
            /// # Errors
            ///
            /// If the data does not fit that layout.
            pub fn datasets(&self) -> Result<Option<Vec<Dataset>>> {
                let decode = |held: Vec<Held<'_, _>>| held.into_iter().map(Held::decode).collect();
                split(self.object, &self.data)?.map(decode).transpose()
            }

            /// The same message, with these datasets present and all others absent.
            ///
            /// # Errors
            ///
            /// If one is of another class than the object, is given twice, has `extra` bytes or does
            /// not encode.
            pub fn with_datasets(self, datasets: &[Dataset]) -> Result<Self> {
                Ok(Self { data: join(self.object, datasets)?, ..self })
            }
        }
    )*};
}

holds_datasets!(DoCreateDuplica, DoCreateAndPromoteDuplica);

/// The ids of the object's datasets, in order.
fn ids(object: Handle) -> impl Iterator<Item = u32> {
    (1..=u8::MAX).map(move |number| id_of(object, number)).take_while(|&id| Dataset::has_layout(id))
}

/// The bytes of each dataset that is present, if the object's class has a layout. Each of them fits.
pub(crate) fn split(object: Handle, data: &[u8]) -> Result<Option<Vec<Held<'_, Dataset>>>> {
    if ids(object).next().is_none() {
        return Ok(None);
    }
    let (mut rest, mut present) = (data, Vec::new());
    let bit = |rest: &[u8]| (data.len() - rest.len()) * 8;
    for id in ids(object) {
        let refuse = |error: Error| Err(error.in_field("present").in_message(NAME));
        let start = bit(rest);
        match rest.split_off_first() {
            Some(0) => continue,
            Some(1) => {}
            Some(other) => return refuse(Error::out_of_range(other, "0 or 1").at(start)),
            None => return refuse(Error::truncated(8, 0).at(start)),
        }
        // A dataset states no length. It ends where its `extra` would start.
        let with_all_after = Held::<Dataset>::new(id, rest).map(Held::decode).transpose();
        let with_all_after = with_all_after.map_err(|error| error.after(bit(rest)))?;
        let length = rest.len() - with_all_after.as_ref().map_or(0, extra_bytes);
        present.extend(rest.split_off(..length).and_then(|own| Held::new(id, own)));
    }
    match rest.len() {
        0 => Ok(Some(present)),
        left => Err(Error::leftover(left * 8).at(bit(rest)).in_message(NAME)),
    }
}

/// The data in which just these datasets are present.
pub(crate) fn join(object: Handle, datasets: &[Dataset]) -> Result<Bytes> {
    for (index, dataset) in datasets.iter().enumerate() {
        dataset.check_suits(object)?;
        if datasets[..index].iter().any(|earlier| earlier.id() == dataset.id()) {
            return Err(Error::invalid("is given twice").within(dataset));
        }
        if extra_bytes(dataset) > 0 {
            let error = Error::ambiguous("only an update has room for it");
            return Err(error.in_field("extra").within(dataset));
        }
    }
    let mut data = Bytes::default();
    for id in ids(object) {
        let dataset = datasets.iter().find(|dataset| dataset.wire_id() == id);
        data.push(dataset.is_some().into());
        if let Some(dataset) = dataset {
            data.extend_from_slice(&dataset.to_bytes()?);
        }
    }
    Ok(data)
}

fn extra_bytes(dataset: &Dataset) -> usize {
    match dataset.view().fields().and_then(|fields| fields.trailing()) {
        Some(View::Bytes(extra)) => extra.len(),
        _ => 0,
    }
}
