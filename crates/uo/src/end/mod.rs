//! The two ends of a connection, for those who write a client, a server or a proxy. They do no I/O:
//! bytes go in and packets come out, and back.
//!
//! Each end takes care of the seed, the ciphers, the point where compression starts, and the lengths
//! that the client's version calls for. A proxy has one of each.
//!
//! ```
//! use gamewire_uo::packet::{GameLogin, Ping};
//! use gamewire_uo::{ClientEnd, ClientPacket, Seed, ServerEnd};
//!
//! let mut to_server = Vec::new();
//! let mut client = ClientEnd::open(Seed { seed: 7 }, &mut to_server)?;
//! let login = GameLogin { key: 7, account: "wren".into(), ..Default::default() };
//! client.send(&login.into(), &mut to_server)?;
//!
//! let (mut server, mut to_client) = (ServerEnd::new(), Vec::new());
//! server.receive(&to_server);
//! assert!(matches!(server.next_packet()?, Some(ClientPacket::GameLogin(_))));
//! server.send(&Ping::default().into(), &mut to_client)?;
//!
//! client.receive(&to_client);
//! assert_eq!(client.next_packet()?, Some(Ping::default().into()));
//! # Ok::<(), gamewire_uo::Error>(())
//! ```

mod client;
mod server;

pub use self::client::ClientEnd;
pub use self::server::ServerEnd;

use gamewire_core::{Context, Error, Message, Result};

use crate::layers::receive_buffer::ReceiveBuffer;

/// What both ends do with the bytes that they receive.
#[derive(Clone, Debug, Default)]
struct Receiver {
    received: ReceiveBuffer,
    /// Why nothing more can be framed.
    lost: Option<Error>,
}

impl Receiver {
    fn receive(&mut self, bytes: &[u8]) {
        if self.lost.is_none() {
            self.received.push(bytes);
        }
    }

    fn next_packet<P: Message>(&mut self, context: &Context) -> Result<Option<P>> {
        if let Some(error) = &self.lost {
            return Err(error.clone());
        }
        match self.received.next_packet(context) {
            Ok(packet) => packet.map(|packet| P::decode(packet, context)).transpose(),
            Err(error) => Err(self.lost.insert(error).clone()),
        }
    }
}
