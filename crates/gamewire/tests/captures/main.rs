//! Whole captures through the dissector.

mod library;
mod recognition;
mod records;
mod traffic;
mod vectors;
