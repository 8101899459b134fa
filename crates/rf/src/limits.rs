//! The bounds on time and memory. The protocol sets the others: every length has 16 bits, nothing
//! nests, and no packet spans datagrams.

use std::time::Duration;

/// How many sequence numbers a [`Connection`](crate::Connection) remembers in each direction, at
/// 4 bytes each. A resend from further back is reported as new. The game has at most 75 datagrams
/// unacknowledged.
pub const REMEMBERED_SEQUENCES: usize = 1024;

/// The most bytes of packets that [`Batch::pack`](crate::Batch::pack) or an end puts in one
/// datagram, as the game does. The channel's header comes on top.
pub const BATCH_BYTES: usize = 512;

/// The longest datagram that an end reads, as the game does. A longer one is malformed.
pub const DATAGRAM_BYTES: usize = 680;

/// How many numbers an end's unacknowledged datagrams span at most. With one more, the game could
/// be [`RECEIVE_WINDOW`] past the oldest, and would never acknowledge that again.
pub const SEND_WINDOW: u16 = RECEIVE_WINDOW - 1;

/// An end drops data that is this far past the next in order, as the game does.
pub const RECEIVE_WINDOW: u16 = 74;

/// How many acknowledgements may wait to be sent before an end drops further data.
pub const WAITING_ACKS: usize = 256;

/// How many bytes of packets, bookkeeping included, may wait for the application before an end
/// drops further ones. It does not acknowledge those, so the reliable ones come again.
pub const WAITING_PACKET_BYTES: usize = 64 << 10;

/// The most bytes that a server's end sends to an address which has not proved itself.
pub const UNPROVED_BYTES: usize = 4096;

/// How many acknowledgements a server's end examines for the proof of an address.
pub const PROOF_ATTEMPTS: u8 = 8;

/// The longest that a handshake takes, the application's verdict included. A shorter
/// [`Config::timeout`](crate::end::Config::timeout) takes its place.
pub const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);

/// How long a peer may be silent on the reliable channel, or leave one datagram unacknowledged,
/// unless [`Config::timeout`](crate::end::Config::timeout) is set. It is the game's own time.
pub const TIMEOUT: Duration = Duration::from_secs(40);

/// The longest that an end which closes waits for its last packets to be acknowledged.
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(10);
