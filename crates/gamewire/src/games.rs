//! The one list of the protocols in this build.

use crate::Game;
use crate::engine::Engine;
use crate::findings::Store;

macro_rules! games {
    ($($feature:literal: $protocol:ty,)*) => {
        /// The protocols in this build.
        pub static GAMES: &[Game] = &[$(#[cfg(feature = $feature)] Game::of::<$protocol>(),)*];

        /// An empty list of messages for each of [`GAMES`].
        pub(crate) fn stores() -> Vec<Box<dyn Store>> {
            vec![$(#[cfg(feature = $feature)] Box::new(crate::findings::StoreOf::<$protocol>(Vec::new())),)*]
        }

        /// A new engine for each of [`GAMES`], with no option set.
        pub(crate) fn engines() -> Vec<Box<dyn Engine>> {
            vec![$(#[cfg(feature = $feature)] Box::new(<$protocol>::default()),)*]
        }
    };
}

games! {
    "rf": gamewire_rf::Rf,
    "samp": gamewire_samp::Samp,
    "gro": gamewire_gro::Gro,
    "nexus": gamewire_nexus::Nexus,
    "uo": gamewire_uo::Uo,
}

/// The place of `game` in [`GAMES`].
pub(crate) fn index_of(game: &Game) -> usize {
    GAMES.iter().position(|other| other.name == game.name).unwrap_or_default()
}
