//! Whole captures through the dissector.

mod recognition;
mod records;
mod traffic;
mod vectors;
