//! The remote method calls (RMC) of the login server and the lobby. They share only their name with
//! [`DoRmcCall`](crate::do_message::DoRmcCall).
//!
//! A message is the plain payload of a lobby's data packet, or [of several](crate::fragment). It
//! starts with its size, and has no checksum. The bodies that have a layout are in
//! [`lobby`](crate::lobby).
//!
//! ```
//! use gamewire_gro::{Direction, Message, Rmc};
//!
//! let bytes = [9, 0, 0, 0, 0xf4, 7, 0, 0, 0, 1, 0, 0, 0];
//! let Rmc::RmcRequest(request) = Rmc::decode(&bytes, Direction::ToServer)? else { panic!() };
//! assert_eq!((request.call_id, request.method_name.get()), (7, Some("get_levels")));
//! assert_eq!(Rmc::from(request).encode(Direction::ToServer)?, bytes);
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod envelope;
mod names;
mod table;

use gamewire_core::{Bytes, message};

pub(crate) use self::envelope::is_whole;
use self::envelope::{LONG_ID, RESPONSE_BIT};
pub use self::names::{Name, method_name, protocol_name};
use crate::field::ResultCode;

/// One whole message of a lobby, from its size. The id is a response's status, or the bit that marks
/// a request.
///
/// It decodes under any edition.
#[message(Lsb0, id_type = u8)]
pub enum Rmc {
    RmcRequest(RmcRequest) = 0x80,
    RmcResponse(RmcResponse) = 0x01,
    RmcError(RmcError) = 0x00,
}

/// Calls a method. A server sends these too, as notifications.
#[message(manual)]
pub struct RmcRequest {
    /// The service that has the method.
    pub protocol_id: u16,
    /// Its name, if that is known. Encoding ignores it.
    pub protocol_name: Name,
    /// The number that the answer repeats.
    pub call_id: u32,
    /// The method, within its protocol.
    pub method_id: u32,
    /// Its name, if that is known. Encoding ignores it.
    pub method_name: Name,
    /// In a layout of the method's own. Those of a login hold the password.
    #[wire(secret)]
    pub arguments: Bytes,
    /// Whether a `protocol_id` that fits one byte came in three.
    #[wire(hidden, assert(!has_long_id || protocol_id < LONG_ID, "only for a low id"))]
    pub has_long_id: bool,
}

/// Answers an [`RmcRequest`] that has succeeded.
#[message(manual)]
pub struct RmcResponse {
    /// The service that has the method.
    pub protocol_id: u16,
    /// Its name, if that is known. Encoding ignores it.
    pub protocol_name: Name,
    /// The request's number.
    pub call_id: u32,
    /// The method, without the bit 0x8000 that it has on the wire.
    #[wire(assert(method_id & RESPONSE_BIT == 0, "without the bit 0x8000"))]
    pub method_id: u32,
    /// Its name, if that is known. Encoding ignores it.
    pub method_name: Name,
    /// What the method returns, in a layout of its own. That of a login holds a ticket.
    #[wire(secret)]
    pub data: Bytes,
    /// Whether a `protocol_id` that fits one byte came in three.
    #[wire(hidden, assert(!has_long_id || protocol_id < LONG_ID, "only for a low id"))]
    pub has_long_id: bool,
    /// Whether the method came without the bit 0x8000.
    #[wire(hidden)]
    pub lacks_response_bit: bool,
}

/// Answers an [`RmcRequest`] that has failed. It does not name the method.
#[message(manual)]
pub struct RmcError {
    /// The service that was called.
    pub protocol_id: u16,
    /// Its name, if that is known. Encoding ignores it.
    pub protocol_name: Name,
    /// The reason.
    pub error_code: ResultCode,
    /// The request's number.
    pub call_id: u32,
    /// Whatever follows the last field.
    #[wire(omit_blank)]
    pub extra: Bytes,
    /// Whether a `protocol_id` that fits one byte came in three.
    #[wire(hidden, assert(!has_long_id || protocol_id < LONG_ID, "only for a low id"))]
    pub has_long_id: bool,
}

impl Rmc {
    /// Forgets that the protocol's id came in three bytes, if an edit has made it one that needs them.
    pub(crate) fn drop_stale_form(&mut self) {
        let (Self::RmcRequest(RmcRequest { protocol_id, has_long_id, .. })
        | Self::RmcResponse(RmcResponse { protocol_id, has_long_id, .. })
        | Self::RmcError(RmcError { protocol_id, has_long_id, .. })) = self;
        *has_long_id &= *protocol_id < LONG_ID;
    }
}
