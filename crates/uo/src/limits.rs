//! The bounds on time and memory.

use std::time::Duration;

/// The longest packet, in bytes: all that its length field can state.
pub const PACKET_BYTES: usize = u16::MAX as usize;

/// The most bytes that one section of a compressed gump may inflate to. More is an error.
pub const GUMP_SECTION_BYTES: usize = 512 << 10;

/// The most planes in a house's design: all that their count can state. Each inflates to at most
/// 4,095 bytes. More planes are an error.
pub const HOUSE_PLANES: usize = u8::MAX as usize;

/// The longest HTTP header block in front of a WebSocket, in bytes. A longer one is an error.
pub const HTTP_HEAD_BYTES: usize = 8 << 10;

/// The longest WebSocket frame of text, in bytes. A longer one is an error.
pub const TEXT_FRAME_BYTES: usize = 64 << 10;

/// The most bytes of packets between a client's seed and its login, or between the relay and the
/// game login of a client that stays. After more, no login is looked for.
pub const BEFORE_LOGIN_BYTES: usize = 440;

/// The longest text of a shard's status, in bytes, with its NUL. A longer one is an error.
pub const SHARD_STATUS_BYTES: usize = 16 << 10;

/// The most bytes of a server that are held while the client's first packet, which tells how to read
/// them, is missing. Past it, they are read by a guess.
pub const EARLY_BYTES: usize = 16 << 10;

/// The most bytes of gaps in a client's enciphered stream that the cipher is stepped across in one go.
/// After more, the stream stays unread.
pub const CIPHER_GAP_BYTES: usize = 16 << 10;

/// How many bytes of that allowance each captured byte gives back.
pub const CIPHER_GAP_RATIO: u64 = 4;

/// The most bytes that are looked at to tell whether a packet starts at some place.
pub const SEARCH_BYTES: usize = 4 << 10;

/// How many relay keys are remembered. After that, each new one pushes out the oldest.
pub const RELAY_KEYS: usize = 1 << 16;

/// The most headers of an upgrade to WebSocket that an end reads. More are an error.
pub const HTTP_HEADERS: usize = 64;

/// The most bytes that may wait in an end, after decompression, when more arrive. Past it, the
/// connection is broken. It applies once events or timers are in use, so not to `next_packet` alone.
pub const UNREAD_BYTES: usize = 256 << 10;

/// The most echoes of pings that a server's end keeps until it is polled. Further pings get none.
pub const OWED_ECHOES: usize = 64;

/// How long a server's end waits for the login by default, and a client's end for the answer to it.
pub const LOGIN_TIMEOUT: Duration = Duration::from_secs(30);

/// How long an end waits for its peer's next bytes by default.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(120);

/// How often a client's end pings in the game.
pub const PING_INTERVAL: Duration = Duration::from_secs(30);
