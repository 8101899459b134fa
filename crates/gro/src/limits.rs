//! The bounds on time and memory.

use std::time::Duration;

use crate::fragment::{MOST_PIECES, USUAL_PIECE_BYTES};

/// The most bytes that one packet's payload inflates to. More is an error. Senders cut a frame at
/// about 1,000 bytes.
pub const INFLATED_PACKET_BYTES: usize = 64 << 10;

/// The most bytes that all the packets of one datagram inflate to. More is an error. A stream that
/// fails counts as if it had used all of its room.
pub const INFLATED_DATAGRAM_BYTES: usize = 256 << 10;

/// The most bundles around one message. More is an error.
pub const BUNDLE_DEPTH: usize = 8;

/// The most pieces of frames that wait in each direction: two of the longest frames. Past it the
/// oldest is dropped, with a warning. As many pieces of a lobby's messages may wait beside them.
pub const WAITING_PIECES: usize = 512;

/// The most bytes of such pieces. The longest frame that senders can cut has 246,528.
pub const WAITING_BYTES: usize = 512 << 10;

/// How many data packets are remembered in each direction. A resend of an older one is taken for new.
pub const REMEMBERED_PACKETS: usize = 1024;

/// The most bytes of a frame or a lobby's message that an [end](crate::end) sends or joins. A peer
/// that sends more has broken the connection.
pub const MESSAGE_BYTES: usize = MOST_PIECES * USUAL_PIECE_BYTES;

/// How many reliable packets an end sends from the oldest unacknowledged one on. The rest wait.
pub const SEND_WINDOW: u16 = 32;

/// How many reliable packets an end takes from the next one in order on. A further one gets no ack,
/// and so comes again.
pub const RECEIVE_WINDOW: u16 = 256;

/// The most plain bytes that an end holds behind a missing packet. Past it, packets get no ack.
pub const EARLY_BYTES: usize = 64 << 10;

/// The most bytes of acks that wait for an end to be polled. Past it, packets that need one are dropped.
pub const ACK_BYTES: usize = 8 << 10;

/// The time-out of an end whose [`Config`](crate::end::Config) names none. It limits the handshake,
/// the peer's silence, and the wait for the oldest unacknowledged packet.
pub const TIMEOUT: Duration = Duration::from_secs(30);

/// How long an end that closes keeps trying to deliver what is queued, and then its `disconnect`.
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(10);
