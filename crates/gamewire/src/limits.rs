//! The bounds on time and memory that are this crate's own. Each protocol has more, and so has
//! [`capture::limits`](crate::capture::limits).

/// The most datagrams of a UDP flow that are held back while its protocol is not known. If they do not
/// tell, the flow is taken to be no game's.
pub const PROBED_DATAGRAMS: usize = 64;

/// The same for the segments of a TCP connection.
pub const PROBED_SEGMENTS: usize = 2048;

/// The same for the bytes of either.
pub const PROBED_BYTES: usize = 128 << 10;

/// How many pairs of hosts that a game's flow joins are remembered at least, so that an unread flow
/// between the same two is warned of.
pub(crate) const GAME_HOST_PAIRS: usize = 1 << 15;

/// How many pairs of hosts with unread flows are remembered at least, in case a game's flow joins them
/// later.
pub(crate) const UNREAD_HOST_PAIRS: usize = 1 << 11;

/// How many of its latest unread flows are remembered for each such pair.
pub(crate) const UNREAD_FLOWS_OF_A_PAIR: usize = 16;

/// The most bytes that pasted hex may stand for. A `*` line in a dump can ask for any number.
pub const PASTED_BYTES: usize = 16 << 20;

/// The longest text of pasted hex, in bytes. It leaves room for a dump's offsets and letters.
pub const PASTED_TEXT_BYTES: usize = 8 * PASTED_BYTES;

/// The most JSON that [`json::encode`](crate::json::encode) holds at once: one outermost record of a
/// stream with all that it wraps, an array of records, or all the records of any other layer.
pub const HELD_JSON_BYTES: usize = 32 << 20;

/// The most bytes that [`json::encode`](crate::json::encode) makes.
pub const ENCODED_BYTES: usize = 256 << 20;

/// The longest line of a log. A longer one is read in parts.
pub const LOG_LINE_BYTES: usize = 4 << 20;

/// A text is no log unless an entry starts within this many bytes.
pub const LOG_OPENING_BYTES: usize = 4 << 20;

/// The most bytes in one dump of a log. More are reported as unread.
pub const LOG_ENTRY_BYTES: usize = 1 << 20;

/// How many connections of a log are followed at once. The one that has been silent longest makes way.
pub const LOG_PEERS: usize = 256;

/// How far a proxy may lag behind in passing packets on, before its log's copies are reported again.
pub(crate) const RELAYED_ENTRIES: usize = 64;

/// How many flows of stored records are summed up or encoded at once.
pub const STORED_FLOWS: usize = 1 << 16;

/// How many outermost records [`json::encode_flows`](crate::json::encode_flows) reads ahead, for a
/// version that is told late.
pub(crate) const PREVIEWED_RECORDS: usize = 256;

/// How many values of each kind an [`Anonymiser`](crate::anonymise::Anonymiser) gives stand-ins. Later
/// ones are masked.
pub const STAND_INS: usize = 1 << 19;

/// How many positions a [`Tracker`](crate::players::Tracker) keeps before it thins them, at 40 bytes each.
pub const TRACKED_POSITIONS: usize = 1 << 23;

/// How many are plenty for a [`Map`](crate::players::Map), which draws far fewer.
pub const MAP_SOURCE_POSITIONS: usize = 1 << 20;

/// The most players and units that a tracker takes.
pub const TRACKED_UNITS: usize = 1 << 19;

/// The most ids whose meaning it holds, counted once for each server and once for each open connection.
pub(crate) const TRACKED_TIES: usize = 1 << 22;

/// The most connections that it follows at once.
pub const TRACKED_CONNECTIONS: usize = 1 << 19;

/// The most maps that it tells apart.
pub const TRACKED_MAPS: usize = 1 << 12;

/// How many bytes of a player's or a map's name it keeps.
pub const TRACKED_NAME_BYTES: usize = 256;

/// How many of a player's former names it keeps: the latest.
pub const TRACKED_FORMER_NAMES: usize = 8;

/// The most panels of a [`Map`](crate::players::Map): those with the most positions.
pub const MAP_PANELS: usize = 16;

/// The most tracks in all its panels. Players come first.
pub const MAP_TRACKS: usize = 4096;

/// The most points of those tracks. Finer detail is dropped.
pub const MAP_POINTS: usize = 1 << 16;

/// The most labels in one panel.
pub const MAP_LABELS: usize = 256;

/// The longest text of a [filter](crate::filter), in bytes.
pub const FILTER_BYTES: usize = 16 << 10;

/// The most brackets and negations around one test of a filter.
pub const FILTER_DEPTH: usize = 64;

/// The most tests in a filter. A set counts as one.
pub const FILTER_TESTS: usize = 512;

/// The most regular expressions in a filter.
pub const FILTER_PATTERNS: usize = 16;

/// The most bytes that one of them compiles to.
pub const FILTER_PATTERN_BYTES: usize = 2 << 20;

/// The longest text of [layouts](crate::layouts), in bytes.
pub const LAYOUTS_BYTES: usize = 1 << 20;

/// The longest name in it, in letters.
pub const LAYOUT_NAME_BYTES: usize = 64;

/// The most fields in one of its messages, with those of every struct and union in that.
pub const LAYOUT_FIELDS: usize = 4096;

/// The same for all its messages of one game.
pub const LAYOUT_FIELDS_OF_A_GAME: usize = 1 << 16;

/// The most types inside each other in a layout.
pub const LAYOUT_DEPTH: usize = 16;

/// The longest list, text or run of bytes whose length a layout gives.
pub const LAYOUT_LENGTH: usize = 1 << 16;

/// The most values that a layout reads from one message.
pub const LAID_OUT_VALUES: usize = gamewire_core::layout::MOST_VALUES;

/// How many messages a [`Study`](crate::bits::Study) takes samples of. Each direction counts.
pub const STUDIED_MESSAGES: usize = 256;

/// How many bits of each sample it looks at.
pub const STUDIED_BITS: usize = 2048;

/// How many samples of a message, from all over the input, it keeps to check its guesses on.
pub const STUDIED_SAMPLES: usize = 1024;

/// How many ids of other messages it remembers.
pub(crate) const KNOWN_IDS: usize = 1 << 18;

/// The most memory that the messages of one [conversation](crate::diff::Conversation) may take. An
/// ordinary one takes 150 to 400 bytes.
pub const COMPARED_BYTES: usize = 512 << 20;

/// How many of its input's warnings a conversation keeps. The others are counted.
pub const COMPARED_WARNINGS: usize = 5;

/// The most pairs of unlike connections whose likeness a comparison weighs. Past it, a connection is
/// weighed only against those that start at about its place in the other input.
pub(crate) const WEIGHED_CONNECTION_PAIRS: usize = 1 << 20;
