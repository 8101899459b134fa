//! The arguments of the methods that a [`DoRmcCall`] calls.
//!
//! ```
//! use gamewire_gro::DoArguments;
//! use gamewire_gro::arguments::SyncRequest;
//! use gamewire_gro::do_message::DoRmcCall;
//! use gamewire_gro::field::MethodId;
//!
//! let request = SyncRequest { client_time: 9154, ..Default::default() };
//! let call = DoRmcCall { call_id: 7, ..Default::default() }.with_typed_arguments(request.clone())?;
//! assert_eq!(call.method_id, MethodId::SYNC_REQUEST);
//! assert_eq!(call.typed_arguments()?, Some(DoArguments::SyncRequest(request)));
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod parameters;

use gamewire_core::{Result, message};

pub use self::parameters::{MatchParameters, PlayerParameters};
use super::held::{Held, Inner};
use crate::do_message::DoRmcCall;
use crate::field::{InBits, MethodId};

/// The arguments of a duplicated object's method, in the layout of that method.
#[message(little, id_type = MethodId)]
pub enum DoArguments {
    SyncRequest(SyncRequest) = 5,
    SyncResponse(SyncResponse) = 6,
    AskForSettingPlayerParameters(AskForSettingPlayerParameters) = 7,
    AskForSettingPlayerState(AskForSettingPlayerState) = 8,
    SetPlayerParameters(SetPlayerParameters) = 9,
    SetPlayerState(SetPlayerState) = 10,
    AskForSettingSessionParameters(Box<AskForSettingSessionParameters>) = 13,
}

/// A client asks for the session's clock.
#[message(little, trailing = extra)]
pub struct SyncRequest {
    /// Its own clock.
    #[wire(volatile)]
    pub client_time: u64,
}

/// Answers a [`SyncRequest`], as a call of its own.
#[message(little, trailing = extra)]
pub struct SyncResponse {
    /// That of the request.
    #[wire(volatile)]
    pub client_time: u64,
    /// The session's clock, in milliseconds.
    #[wire(volatile)]
    pub server_time: u64,
    /// Not known. Emulators send 0.
    pub unknown_1: u32,
}

/// A client asks to change its player's parameters.
#[message(little, trailing = extra)]
pub struct AskForSettingPlayerParameters {
    /// What they are to be.
    #[wire(flatten, with = InBits)]
    pub parameters: PlayerParameters,
}

/// A client asks to change its player's state.
#[message(little, trailing = extra)]
pub struct AskForSettingPlayerState {
    /// Its values are not known.
    pub state: u32,
}

/// The server changes a player's parameters.
#[message(little, trailing = extra)]
pub struct SetPlayerParameters {
    /// What they are from now on.
    #[wire(flatten, with = InBits)]
    pub parameters: PlayerParameters,
}

/// The server changes a player's state.
#[message(little, trailing = extra)]
pub struct SetPlayerState {
    /// Its values are not known.
    pub state: u32,
}

/// A client asks to change the session's parameters. The layout is inferred: emulators copy the
/// bytes unread into the dataset `session_parameters`.
#[message(little, trailing = extra)]
pub struct AskForSettingSessionParameters {
    /// What they are to be.
    #[wire(flatten)]
    pub parameters: MatchParameters,
}

impl DoRmcCall {
    /// The values in `arguments`, if its method has a layout. For `process_message`, see
    /// [`broadcast`](Self::broadcast).
    ///
    /// # Errors
    ///
    /// If the arguments do not fit that layout.
    pub fn typed_arguments(&self) -> Result<Option<DoArguments>> {
        self.held_arguments().map(Held::decode).transpose()
    }

    /// The same call, with these arguments and their method.
    ///
    /// # Errors
    ///
    /// If they do not encode.
    pub fn with_typed_arguments(self, arguments: impl Into<DoArguments>) -> Result<Self> {
        let arguments = arguments.into();
        Ok(Self { method_id: arguments.id(), arguments: arguments.to_bytes()?, ..self })
    }

    pub(crate) fn held_arguments(&self) -> Option<Held<'_, DoArguments>> {
        Held::new(self.method_id.0.into(), self.arguments.as_slice())
    }
}
