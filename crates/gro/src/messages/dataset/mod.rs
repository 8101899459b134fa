//! The values of duplicated objects. Each class has numbered groups of them, its datasets.
//!
//! A [`DoUpdate`] holds one dataset, and a message that makes a duplica holds any of its class.
//!
//! ```
//! use gamewire_gro::Dataset;
//! use gamewire_gro::dataset::StationState;
//! use gamewire_gro::do_message::DoCreateDuplica;
//! use gamewire_gro::field::{Handle, Participation};
//!
//! let state = StationState { state: Participation::PARTICIPATING, ..Default::default() };
//! let datasets = [Dataset::from(state)];
//! let station = DoCreateDuplica { object: Handle::SERVER_STATION, ..Default::default() };
//!
//! let station = station.with_datasets(&datasets)?;
//! assert_eq!(*station.data, [0, 0, 0, 1, 3, 0]);
//! assert_eq!(station.datasets()?, Some(datasets.to_vec()));
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod duplica;
mod session;
mod station;

use gamewire_core::{Error, Result, message};

pub(crate) use self::duplica::{join, split};
pub use self::session::*;
pub use self::station::*;
use super::held::{Held, Inner};
use crate::do_message::DoUpdate;
use crate::field::{Class, Handle};

/// One group of an object's values. The id is the object's class, and in the low byte the group's
/// number.
#[message(little, id_type = u16)]
pub enum Dataset {
    PlayerCount(PlayerCount) = 0x1501,
    SessionParameters(Box<SessionParameters>) = 0x1502,
    StationConnectionInfo(Box<StationConnectionInfo>) = 0x1701,
    StationIdentification(StationIdentification) = 0x1702,
    StationInfo(StationInfo) = 0x1703,
    StationState(StationState) = 0x1704,
    SessionDescription(Box<SessionDescription>) = 0x1801,
    SessionInfo(SessionInfo) = 0x1802,
    SessionState(SessionState) = 0x1803,
    SessionUserState(SessionUserState) = 0x1804,
    IdRange(IdRange) = 0x1901,
}

impl Dataset {
    /// The class whose objects have it.
    pub fn class(&self) -> Class {
        Class(self.id() >> u8::BITS)
    }

    /// Its number in that class, from 1.
    pub fn number(&self) -> u8 {
        self.id() as u8
    }

    fn check_suits(&self, object: Handle) -> Result<()> {
        let (own, given) = (self.class(), object.class());
        let reason = format_args!("it belongs to the class {own}, but `object` is of {given}");
        if own == given { Ok(()) } else { Err(Error::invalid(reason).within(self)) }
    }
}

fn id_of(object: Handle, number: u8) -> u32 {
    u32::from(object.class().0) << u8::BITS | u32::from(number)
}

impl DoUpdate {
    /// The values in `data`, if this dataset of the object's class has a layout.
    ///
    /// # Errors
    ///
    /// If the data does not fit that layout.
    pub fn typed_data(&self) -> Result<Option<Dataset>> {
        self.held_dataset().map(Held::decode).transpose()
    }

    /// The same update, with the number and the values of `dataset`.
    ///
    /// # Errors
    ///
    /// If the object is of another class, or the values do not encode.
    pub fn with_typed_data(self, dataset: impl Into<Dataset>) -> Result<Self> {
        let dataset = dataset.into();
        dataset.check_suits(self.object)?;
        Ok(Self { dataset: dataset.number(), data: dataset.to_bytes()?, ..self })
    }

    pub(crate) fn held_dataset(&self) -> Option<Held<'_, Dataset>> {
        Held::new(id_of(self.object, self.dataset), self.data.as_slice())
    }
}
