//! The messages of duplicated objects (DO): the state that a match's stations share, and the calls
//! between them.
//!
//! Each object has one master copy, on one station, and duplicas on others.

mod bundle;
mod call;
mod commands;
mod object;
mod session;

use gamewire_core::{Bytes, message};

pub use self::bundle::DoBundle;
pub(crate) use self::bundle::{check_bundle_depth, entries, write_entry};
pub use self::call::*;
pub use self::object::*;
pub use self::session::*;

/// A DO message: its type and its body. A [frame](crate::frame) or a [`DoBundle`] holds it.
#[message(little, id_bits = 8, id_name = r#type, id_type = u8)]
pub enum DoMessage {
    DoJoinRequest(DoJoinRequest) = 0x00,
    DoJoinResponse(DoJoinResponse) = 0x01,
    DoUpdate(DoUpdate) = 0x02,
    DoDelete(DoDelete) = 0x04,
    DoAction(DoAction) = 0x05,
    DoCallOutcome(DoCallOutcome) = 0x08,
    DoRmcCall(DoRmcCall) = 0x0a,
    DoRmcResponse(DoRmcResponse) = 0x0b,
    DoFetchRequest(DoFetchRequest) = 0x0d,
    DoBundle(DoBundle) = 0x0f,
    DoMigration(DoMigration) = 0x11,
    DoCreateDuplica(DoCreateDuplica) = 0x12,
    DoCreateAndPromoteDuplica(DoCreateAndPromoteDuplica) = 0x13,
    DoGetParticipantsRequest(DoGetParticipantsRequest) = 0x14,
    DoGetParticipantsResponse(DoGetParticipantsResponse) = 0x15,
    DoEmpty(DoEmpty) = 0xfe,
    DoEos(DoEos) = 0xff,
    Unknown(DoUnknown) = _,
}

/// A message with no known layout.
#[message(little)]
pub struct DoUnknown {
    /// Its first byte.
    #[wire(id)]
    pub r#type: u8,
    /// All that follows it.
    pub data: Bytes,
}
