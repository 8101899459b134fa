//! Calls of an object's methods from another station, and their answers.

use gamewire_core::{Bytes, Context, Message, Result, message};

use crate::Broadcast;
use crate::field::{Class, Handle, MethodId, Outcome};

/// Runs a method of an object, with no number for an answer.
#[message(little)]
pub struct DoAction {
    /// The object.
    pub object: Handle,
    /// The method.
    pub method_id: MethodId,
    /// Its arguments, in a layout of its own.
    pub data: Bytes,
}

/// Tells how a request has ended.
#[message(little, trailing = extra)]
pub struct DoCallOutcome {
    /// The request's number.
    pub call_id: u16,
    /// Success, or the reason for failing.
    pub outcome: Outcome,
}

/// Calls a method of an object: a remote method call (RMC).
#[message(little)]
pub struct DoRmcCall {
    /// The number that the answer repeats.
    pub call_id: u16,
    /// Not known. Emulators send a broadcast message with 0x1006.
    pub flags: u32,
    /// The station that calls.
    pub source_station: Handle,
    /// The object.
    pub object: Handle,
    /// The method.
    pub method_id: MethodId,
    /// Its arguments. Those of a [broadcast message](Self::broadcast) and of
    /// [a few other methods](Self::typed_arguments) have a known layout.
    pub arguments: Bytes,
}

/// Answers a [`DoRmcCall`].
#[message(little)]
pub struct DoRmcResponse {
    /// The call's number.
    pub call_id: u16,
    /// Success, or the reason for failing.
    pub outcome: Outcome,
    /// What the method returns, in a layout of its own.
    pub data: Bytes,
}

impl DoRmcCall {
    /// The call that hands a broadcast message to the message broker, as emulators make it.
    ///
    /// # Errors
    ///
    /// If the message does not encode.
    pub fn process_message(
        call_id: u16,
        source_station: Handle,
        message: impl Into<Broadcast>,
    ) -> Result<Self> {
        Ok(Self {
            call_id,
            flags: 0x1006,
            source_station,
            object: Handle::MESSAGE_BROKER,
            method_id: MethodId::PROCESS_MESSAGE,
            arguments: message.into().encode(Context::ANY)?.into(),
        })
    }

    /// The broadcast message in the arguments, if this calls `process_message` on a message broker.
    ///
    /// # Errors
    ///
    /// If it does, and the arguments are malformed.
    pub fn broadcast(&self) -> Result<Option<Broadcast>> {
        self.carries_broadcast()
            .then(|| Broadcast::decode(&self.arguments, Context::ANY))
            .transpose()
    }

    pub(crate) fn carries_broadcast(&self) -> bool {
        self.method_id == MethodId::PROCESS_MESSAGE && self.object.class() == Class::MESSAGE_BROKER
    }
}
