//! Checks that the tests and fuzz targets of every protocol share. Each one panics when it fails.

mod expectation;
mod layer;
mod properties;
mod seen;
mod simulation;
mod vector;

pub use self::expectation::assert_in_order;
pub use self::layer::{
    check_connection, check_connection_in, check_layer, decode_layer, encode_layer,
};
pub use self::properties::{
    any_cutting_gives_the_same, config, every_member_round_trips, mutated_vectors_round_trip,
    round_trips,
};
pub use self::seen::Seen;
pub use self::simulation::{Captured, Faults, Simulation, client_address};
pub use self::vector::{Vector, run_vectors, testdata};
