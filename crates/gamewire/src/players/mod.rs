//! Who was there, and where did they go?
//!
//! A [`Tracker`] joins names to ids and positions. It makes one [`Player`] of somebody whom many
//! connections tell of, and two of an id that is used again. A [`Map`] draws their tracks.
//!
//! ```
//! # #[cfg(feature = "samp")] {
//! use gamewire::players::{Map, Tracker};
//!
//! # let records = br#"
//! # {"protocol":"samp","direction":"s2c","message":"player_join","fields":{"player_id":7,"colour":0,"npc":0,"name":"Wren"}}
//! # {"protocol":"samp","direction":"s2c","message":"markers_sync","fields":{"markers":[{"player_id":7,"active":true,"position":{"x":40,"y":-3,"z":12}}]}}
//! # "#;
//! # let file = &records[..];
//! let mut tracker = Tracker::new();
//! gamewire::Dissector::new().read_all([file], &mut tracker, |_, error| eprintln!("{error}"));
//! let players = tracker.finish();
//!
//! assert_eq!((players[0].id(), players[0].name()), (Some(7), Some("Wren")));
//! assert_eq!(players[0].positions().map(|it| it.x).collect::<Vec<_>>(), [40.0]);
//! assert!(Map::new(&players).to_string().contains(">Wren</text>"));
//! # }
//! ```

mod echoes;
mod map;
mod player;
mod roster;
mod track;
mod tracker;
mod unit;
mod viewer;
mod witness;

#[doc(inline)]
pub use gamewire_core::protocol::sightings::Kind;

pub use self::map::Map;
pub use self::player::{Player, Position};
pub use self::tracker::Tracker;
pub(crate) use self::witness::{AnyWitness, witness_of};
