//! Whole captures, logs and stored records through the dissector.

mod anonymise;
mod bits;
mod bits_accuracy;
mod carriers;
mod diff;
mod filters;
mod guesses;
mod layouts;
mod library;
mod logs;
mod packets;
mod players;
mod recognition;
mod records;
mod spoilt;
mod stored;
mod traffic;
mod unread;
mod vectors;
