//! RakNet's reliability layer: a datagram holds acknowledgements and then frames.
//!
//! It is RakNet 2 as SA-MP altered it, not the RakNet that Wireshark dissects.
//!
//! ```
//! use gamewire_samp::datagram::{Datagram, Framer, Reliability};
//! use gamewire_samp::rpc::server::SetHealth;
//! use gamewire_samp::{Direction, Item, ServerRpc};
//!
//! let heal = ServerRpc::from(SetHealth { health: 100.0, ..Default::default() });
//! let body = heal.to_body(Direction::ToClient)?;
//! let frames = Framer::default().frames(&body, Reliability::RELIABLE_ORDERED, 2)?;
//! let payload = Datagram::new([(4..=6).into()]).write(&frames)?;
//!
//! let (datagram, frames) = Datagram::read(&payload)?;
//! assert_eq!(datagram.acks[0].last, 6);
//! for frame in frames {
//!     assert_eq!(frame?.body.decode(Direction::ToClient)?, Item::ServerRpc(heal.clone()));
//! }
//! # Ok::<(), gamewire_samp::Error>(())
//! ```

mod acks;
mod frame;
mod framer;
mod joiner;
mod packer;
mod resends;

pub use self::acks::{AckRange, Datagram};
pub use self::frame::{Frame, FrameRecord, Frames, Header, Ordering, Reliability, Split};
pub use self::framer::Framer;
pub use self::joiner::{Abandoned, Joiner};
pub(crate) use self::packer::Packer;
pub use self::resends::Resends;
