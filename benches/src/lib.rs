//! What the benchmarks share: their inputs, the hand-written baselines, and a fair way to time two
//! implementations.

pub mod baseline;
pub mod inputs;
pub mod pairs;
pub mod race;
