//! The headers of one packet, parsed without state or copies.
//!
//! etherparse reads single headers. The walk from one to the next is here, because it must
//! accept zero lengths and cut packets, and count what is missing. Each step is always inlined:
//! passing its result through memory costs more than the parsing.

pub(crate) mod ip;
pub(crate) mod link;
mod parts;
pub(crate) mod transport;
pub(crate) mod tunnel;

pub(crate) use self::parts::{Hosts, Payload, Skip};
