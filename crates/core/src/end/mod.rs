//! What the connection ends of all games share. An end has no socket, clock or thread: it is given
//! bytes and the time, and is asked what has happened and what to send.
//!
//! | games | their ends implement | with the feature `tokio` |
//! | --- | --- | --- |
//! | on UDP | [`Endpoint`] | `tokio::UdpDriver` |
//! | on TCP | [`StreamEnd`] | `tokio::TcpDriver`, `tokio::Codec` |

mod config;
mod endpoint;
mod outcome;
#[doc(hidden)]
pub mod parts;
mod peer;
mod stream_end;
#[cfg(feature = "tokio")]
pub mod tokio;

pub use self::config::{AddressKey, Config};
pub use self::endpoint::Endpoint;
pub use self::outcome::{CloseReason, Malformed, SendError};
pub use self::peer::Peer;
pub use self::stream_end::StreamEnd;
