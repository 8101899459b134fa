//! Whole captures through the dissector.

mod carriers;
mod guesses;
mod library;
mod packets;
mod recognition;
mod records;
mod spoilt;
mod traffic;
mod unread;
mod vectors;
