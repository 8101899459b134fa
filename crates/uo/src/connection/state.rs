//! What is known of a connection so far.

use super::events::Progress;
use super::relay_keys::RelayKeys;
use crate::layers::known_version::KnownVersion;
use crate::layers::receive_buffer::ReceiveBuffer;
use crate::notice::Phase;

#[derive(Clone, Debug, Default)]
pub(super) struct Session {
    pub(super) version: KnownVersion,
    pub(super) keys: RelayKeys,
    pub(super) client: ClientStage,
    pub(super) server: ServerStage,
    /// Whether the server is known to compress, or known not to.
    pub(super) phase: Option<Phase>,
    /// Whether the start was missed, so that any version may turn out to suit better.
    pub(super) is_resumed: bool,
    pub(super) streams: [Stream; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stream {
    pub(super) received: ReceiveBuffer,
    pub(super) progress: Progress,
    pub(super) lost: Option<Lost>,
    pub(super) swallowed: Option<Swallowed>,
    /// How many bytes have gone by, lost ones too. A cipher that is detected late is stepped past
    /// these.
    pub(super) passed: u64,
}

/// What the client's next bytes are.
#[derive(Clone, Debug, Default)]
pub(super) enum ClientStage {
    /// Anything, as the capture lacks the TCP handshake. It holds a first segment that could be a seed.
    Unknown(Vec<u8>),
    #[default]
    Opening,
    /// The packet that shows the cipher, after this seed.
    FirstPacket(u32),
    Packets,
}

/// What the server's next bytes are.
#[derive(Clone, Debug)]
pub(super) enum ServerStage {
    /// Not readable until the client's first packet has come. It holds them.
    Early(Vec<u8>),
    /// The features, which show the version. Bit n is set if a block has ended after n bytes.
    Features(u8),
    Packets,
}

impl Default for ServerStage {
    fn default() -> Self {
        Self::Early(Vec::new())
    }
}

/// Why the next packet has to be guessed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Lost {
    NotCaptured,
    Malformed,
}

/// Segments of sound packets that an unfinished packet has taken for its body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swallowed {
    /// Where they start and end in the unread bytes.
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) segments: u8,
}
