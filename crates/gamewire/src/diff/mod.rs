//! Compares two conversations: which messages are missing, extra or changed, down to the field.
//!
//! ```
//! # #[cfg(feature = "samp")] {
//! use gamewire::diff::{Comparison, Kind, Recorder, Rules};
//! use gamewire::{Codec, Direction, Dissector};
//!
//! let dissector = Dissector::new();
//! let codec = Codec::new("samp", Direction::ToServer)?.with_layer("packet")?;
//! let [theirs, mine] = [100, 5].map(|money| {
//!     let mut recorder = Recorder::new(&dissector);
//!     // For a file, this is `dissector.read(file, ..)`.
//!     codec.decode(&[0xcd, money, 0, 0, 0, 0, 0, 0, 0], |finding| recorder.add(finding));
//!     recorder.finish()
//! });
//! let (theirs, mine, rules) = (theirs?, mine?, Rules::new());
//!
//! let comparison = Comparison::new(&theirs, &mine, &rules);
//! let first = comparison.differences().next().unwrap();
//! assert_eq!((first.kind(), first.message()), (Kind::Changed, "stats_update"));
//! assert_eq!(first.changes()[0].path(), "money");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Connections are paired by what they say, and each direction is aligned by itself. Addresses,
//! times, wrappers, resends, keep-alives and segmentation do not count. Neither do the values of
//! [volatile](gamewire_core::inspect::FieldInfo::is_volatile) fields, unless the [`Rules`] say so.
//! The same inputs always give the same result.

mod align;
mod changes;
mod comparison;
mod conversation;
mod difference;
mod key;
mod older;
mod pairing;
mod recorder;
mod rules;
mod sequence;
mod tree;

pub use self::changes::Change;
pub use self::comparison::Comparison;
pub use self::conversation::{Conversation, Warning};
pub use self::difference::{Difference, Kind};
pub use self::recorder::{Recorder, TooLong};
pub use self::rules::Rules;
