//! The packets that keep a connection going, which are alike in both directions.

use gamewire_core::{Bytes, message};

/// Asks the other end for its clock, to measure the round trip.
#[message(Msb0, trailing)]
#[doc(alias = "ID_INTERNAL_PING")]
pub struct InternalPing {
    /// Milliseconds on the sender's clock.
    #[wire(volatile)]
    pub time: u32,
}

/// Answers an [`InternalPing`].
#[message(Msb0, trailing)]
#[doc(alias = "ID_CONNECTED_PONG")]
pub struct ConnectedPong {
    /// The time that the ping held.
    #[wire(volatile)]
    pub ping_time: u32,
    /// Milliseconds on the answerer's clock.
    #[wire(volatile)]
    pub pong_time: u32,
}

/// Asks for a [`ReceivedStaticData`].
#[message(Msb0, trailing)]
#[doc(alias = "ID_REQUEST_STATIC_DATA")]
pub struct RequestStaticData {}

/// What an end says about itself once it is connected.
#[message(Msb0, trailing)]
#[doc(alias = "ID_RECEIVED_STATIC_DATA")]
pub struct ReceivedStaticData {
    /// As a rule, nothing.
    pub data: Bytes,
}

/// Keeps an idle connection alive.
#[message(Msb0, trailing)]
#[doc(alias = "ID_DETECT_LOST_CONNECTIONS")]
pub struct DetectLostConnections {}

/// Ends the connection: the player quits, or is kicked.
#[message(Msb0, trailing)]
#[doc(alias = "ID_DISCONNECTION_NOTIFICATION")]
pub struct DisconnectionNotification {}

/// RakNet's notice to its own program that nobody answered. Hooks show it; frames do not hold it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_CONNECTION_ATTEMPT_FAILED")]
pub struct ConnectionAttemptFailed {}

/// RakNet's notice to its own program of a timeout. Hooks show it; frames do not hold it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_CONNECTION_LOST")]
pub struct ConnectionLost {}

/// RakNet's notice to its own program of a ban. Hooks show it; frames do not hold it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_CONNECTION_BANNED")]
pub struct ConnectionBanned {}

/// RakNet's notice to its own program of a bad datagram. Hooks show it; frames do not hold it.
#[message(Msb0, trailing)]
#[doc(alias = "ID_MODIFIED_PACKET")]
pub struct ModifiedPacket {}
