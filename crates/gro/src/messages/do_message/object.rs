//! Making, changing, moving and removing the copies of an object.

use gamewire_core::{Bytes, message};

use crate::field::Handle;

/// Changes one group of an object's values.
#[message(little)]
pub struct DoUpdate {
    /// The object.
    pub object: Handle,
    /// Which of its groups.
    pub dataset: u8,
    /// The new values, in [a layout](Self::typed_data) of the object's class.
    pub data: Bytes,
}

/// Removes an object.
#[message(little, trailing = extra)]
pub struct DoDelete {
    /// The object.
    pub object: Handle,
}

/// Asks for a duplica of an object.
#[message(little, trailing = extra)]
pub struct DoFetchRequest {
    /// The number that the answer repeats.
    pub call_id: u16,
    /// The object.
    pub object: Handle,
    /// The station that asks.
    pub station: Handle,
}

/// Moves an object's master copy to another station.
#[message(little, trailing = extra)]
pub struct DoMigration {
    /// The number that the answer repeats.
    pub call_id: u16,
    /// The station that sends it.
    pub source_station: Handle,
    /// The object.
    pub object: Handle,
    /// The station that has the master copy from now on.
    pub new_master_station: Handle,
    /// The version that goes with the master's station.
    pub version: u8,
    /// The stations that have a duplica.
    #[wire(count = u32)]
    pub duplicas: Vec<Handle>,
}

/// Gives the receiver a duplica of an object.
#[message(little)]
pub struct DoCreateDuplica {
    /// The object.
    pub object: Handle,
    /// The station that has the master copy.
    pub master_station: Handle,
    /// The version that goes with that station.
    pub version: u8,
    /// The object's values, in [a layout](Self::datasets) of its class.
    pub data: Bytes,
}

/// Gives the receiver a copy of an object, and makes that the master.
#[message(little)]
pub struct DoCreateAndPromoteDuplica {
    /// The number that the answer repeats.
    pub call_id: u16,
    /// The object.
    pub object: Handle,
    /// The station that has the master copy.
    pub master_station: Handle,
    /// The version that goes with that station.
    pub version: u8,
    /// The stations that have a duplica.
    #[wire(count = u32)]
    pub duplicas: Vec<Handle>,
    /// The object's values, in [a layout](Self::datasets) of its class.
    pub data: Bytes,
}
