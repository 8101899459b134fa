//! Which wrappers a message travels in.

use crate::packet::{
    ClientCharacterCreate, ClientCharacterDelete, ClientCharacterList, ClientCharacterRename,
    ClientCharacterSelect, ClientHelloAuth, ClientPregameKeepAlive, ClientRealmList,
    ClientSelectRealm, WorldHello,
};

/// The [wrappers](crate::Wrapper) around a message. Which envelope it is follows from the connection
/// and the direction.
///
/// | message | `send` gives it |
/// | --- | --- |
/// | opcodes 0 to 2, and a login server's `server_hello` | `Bare` |
/// | any other of a server | `Envelope` |
/// | `client_character_create` | `Nested` |
/// | a client's hellos, keep-alive, and other requests about realms and characters | `Envelope` |
/// | any other of a client | `Tagged(3)` |
///
/// The last row is known for `client_movement`, `movement_control_receipt`, `zone_change`,
/// `client_entered_world` and logging out. For the others it is a guess, as some have the tag 11 or
/// 19, and so is the envelope of the two requests about realms. NexusForever takes any wrapping, and
/// NexusTomorrow closes on a wrong tag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrapping {
    /// In a frame of its own, and not enciphered.
    Bare,
    /// In an envelope.
    Envelope,
    /// In a `nested_message`, in an envelope.
    Nested,
    /// In a `tagged_message` with this tag of 5 bits, in an envelope.
    Tagged(u8),
}

impl Wrapping {
    /// How a client sends a message that is no ping.
    pub(super) fn of_request(opcode: u16) -> Self {
        match opcode {
            ClientCharacterCreate::ID => Self::Nested,
            ClientHelloAuth::ID
            | WorldHello::ID
            | ClientPregameKeepAlive::ID
            | ClientRealmList::ID
            | ClientSelectRealm::ID
            | ClientCharacterList::ID
            | ClientCharacterDelete::ID
            | ClientCharacterRename::ID
            | ClientCharacterSelect::ID => Self::Envelope,
            _ => Self::Tagged(3),
        }
    }
}

/// Whether this is a ping, its answer, or the opcode after them that every peer ignores. They are
/// legal at any time.
pub(super) fn is_transport(opcode: u16) -> bool {
    opcode <= 2
}
