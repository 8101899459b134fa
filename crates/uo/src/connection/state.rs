//! What is known of a connection so far.

use std::net::IpAddr;

use gamewire_core::__private::Secret;
use gamewire_core::CodePage;

use super::events::{Progress, Undecoded};
use super::resync::search::{ENOUGH_BITS, Search};
use crate::cipher::{AnyCipher, Handover};
use crate::layers::known_version::KnownVersion;
use crate::layers::receive_buffer::ReceiveBuffer;
use crate::layers::relay_keys::RelayKeys;
use crate::notice::Phase;

#[derive(Clone, Debug, Default)]
pub(super) struct Session {
    pub(super) version: KnownVersion,
    pub(super) code_page: CodePage,
    /// A shard's own keys for the login cipher.
    pub(super) login_keys: Option<[u32; 2]>,
    pub(super) keys: RelayKeys,
    pub(super) client_address: Option<IpAddr>,
    /// The client's seed, and the length of the opening that held it.
    pub(super) opening: Option<(Secret<u32>, usize)>,
    pub(super) client: ClientStage,
    pub(super) server: ServerStage,
    /// Whether the server is known to compress, or known not to.
    pub(super) phase: Option<Phase>,
    /// Whether something was missed, so that any version may turn out to suit better.
    pub(super) is_resumed: bool,
    /// Whether the server's bytes have no first packet of the client to wait for.
    pub(super) is_client_missing: bool,
    /// The client's cipher, where only the server's bytes have shown it and it is not in use yet.
    pub(super) client_cipher: Option<AnyCipher>,
    /// Whether each side has sent its packet of Kingdom Reborn's key exchange.
    pub(super) has_sent_key: [bool; 2],
    /// Whether the client has asked for the shard's status, which comes as bare text.
    pub(super) is_status_asked: bool,
    pub(super) streams: [Stream; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Stream {
    pub(super) received: ReceiveBuffer,
    pub(super) progress: Progress,
    pub(super) lost: Option<Box<Lost>>,
    pub(super) swallowed: Option<Swallowed>,
    /// How many bytes have gone by, lost ones too. A cipher that is detected late is stepped past
    /// these.
    pub(super) passed: u64,
    /// The lost bytes that the cipher was stepped across, less those that have been read since.
    pub(super) cipher_debt: u64,
    /// A bit for each of the latest segments, set if it ended inside a packet.
    pub(super) ragged_ends: u8,
}

/// What the client's next bytes are.
#[derive(Clone, Debug, Default)]
pub(super) enum ClientStage {
    /// Anything, as the capture lacks the TCP handshake. It holds segments that could be an opening.
    Unknown(Secret<Vec<u8>>),
    #[default]
    Opening,
    /// The login, which shows the cipher, and any packets before it.
    FirstPacket,
    Packets,
    /// Packets under the login cipher, or a game login under another.
    AfterRelay(Box<Handover>),
    Undecoded(Undecoded),
}

/// What the server's next bytes are.
#[derive(Clone, Debug)]
pub(super) enum ServerStage {
    /// Not readable until the client's first packet has come. It holds them.
    Early(Secret<Vec<u8>>),
    /// The features, which show the version. Bit n is set if a block has ended after n bytes.
    Features(u8),
    /// The text of the shard's status.
    Status,
    Packets,
    Undecoded(Undecoded),
}

impl Default for ServerStage {
    fn default() -> Self {
        Self::Early(Secret::default())
    }
}

/// The state of a stream whose next packet has to be guessed.
#[derive(Clone, Debug)]
pub(super) struct Lost {
    pub(super) cause: Cause,
    pub(super) search: Search,
}

impl Stream {
    /// Starts to search for the next packet.
    pub(super) fn lose(&mut self, cause: Cause) {
        let search = Search::new(ENOUGH_BITS, self.ragged_ends.count_ones() <= u8::BITS / 2);
        self.lost = Some(Box::new(Lost { cause, search }));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    NotCaptured,
    Malformed,
    /// Nothing more can be deciphered.
    CipherOutOfStep,
}

/// Segments of sound packets that an unfinished packet has taken for its body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swallowed {
    /// Where they start and end in the unread bytes.
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) segments: u8,
}
