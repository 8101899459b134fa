//! The short way between a DO message and the entity commands that lie three layers inside it.

use gamewire_core::Result;

use super::{DoMessage, DoRmcCall, check_bundle_depth};
use crate::field::{BroadcastId, Handle};
use crate::{BitBuffer, BmMessage, Broadcast};

impl DoMessage {
    /// The call that carries these commands from a station.
    ///
    /// ```
    /// use gamewire_gro::command::UpdateHealth;
    /// use gamewire_gro::field::{Handle, Target};
    /// use gamewire_gro::{BitBuffer, DoMessage};
    ///
    /// let buffer = BitBuffer::new(2, UpdateHealth { target: Target::MASTER, health: 80.0 });
    /// let message = DoMessage::entity_command(1, Handle::SERVER_STATION, &buffer)?;
    /// assert_eq!(message.commands(), [Ok(buffer)]);
    /// # Ok::<(), gamewire_gro::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the buffer does not encode.
    pub fn entity_command(
        call_id: u16,
        source_station: Handle,
        buffer: &BitBuffer,
    ) -> Result<Self> {
        let message = BmMessage::entity_command(buffer)?;
        DoRmcCall::process_message(call_id, source_station, message).map(Self::from)
    }

    /// The buffer of each `entity_command` that it is or bundles, in order. What is malformed on the
    /// way to one is an error in its place.
    pub fn commands(&self) -> Vec<Result<BitBuffer>> {
        let mut found = Vec::new();
        self.find_commands(0, &mut found);
        found
    }

    fn find_commands(&self, bundles: usize, found: &mut Vec<Result<BitBuffer>>) {
        match self {
            Self::DoRmcCall(call) => found.extend(commands_of(call).transpose()),
            Self::DoBundle(bundle) => {
                if let Err(error) = check_bundle_depth(bundles) {
                    return found.push(Err(error));
                }
                for message in bundle.messages() {
                    match message {
                        Ok(message) => message.find_commands(bundles + 1, found),
                        Err(error) => found.push(Err(error)),
                    }
                }
            }
            _ => {}
        }
    }
}

/// Other ids are left out, since it is only a guess that they hold commands.
fn commands_of(call: &DoRmcCall) -> Result<Option<BitBuffer>> {
    match call.broadcast()? {
        Some(Broadcast::BmMessage(message)) if message.id == BroadcastId::ENTITY_COMMAND => {
            message.commands()
        }
        _ => Ok(None),
    }
}
