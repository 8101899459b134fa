//! The bodies of the messages, and their parts.
//!
//! A message whose name starts with `Client` or `Server` is sent by that side. The greetings and
//! movement are of every edition, and all the others of [`Edition::V2`](crate::Edition::V2).
//!
//! | a field named | is |
//! | --- | --- |
//! | `unit_id`, `caster_id`, `target_id`, `owner_id` | a unit, as [`ServerEntityCreate`] has introduced it |
//! | `cast_id` | one cast of a spell, as the server numbers them |
//! | `item_guid` | one item or stack, where `item_id` is its kind |
//! | any other `_id` of 14 to 21 bits | a row of one of the client's tables |
//! | `unknown_3` | not known; the number is its place, from 0 |
//!
//! A field has no documentation where no more is known of it than its name.

#![expect(missing_docs, reason = "no more is known of most fields than their names")]

mod account;
mod combat;
mod greeting;
mod item;
mod movement;
mod player;
mod social;
mod union;
mod unit;

pub use self::account::*;
pub use self::combat::*;
pub use self::greeting::*;
pub use self::item::*;
pub use self::movement::*;
pub use self::player::*;
pub use self::social::*;
pub use self::union::*;
pub use self::unit::*;
