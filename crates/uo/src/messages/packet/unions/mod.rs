//! The id of each packet, in each direction.

mod client;
mod server;

pub use self::client::ClientPacket;
pub use self::server::ServerPacket;
