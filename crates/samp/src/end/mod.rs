//! A server and the two ends of a connection, with no socket, clock or thread.
//!
//! They do the cookie, the handshake, acknowledgements, resends, ordering, splitting, scrambling,
//! pings, time-outs and closing. Who may join, `auth_key` and the game are the application's.
//!
//! ```
//! use std::time::Instant;
//!
//! use gamewire_samp::end::{ClientEvent, Config, Endpoint, ServerEvent};
//! use gamewire_samp::rpc::{client, server};
//! use gamewire_samp::{ClientEnd, ClientRpc, Server, ServerRpc};
//!
//! let (now, config) = (Instant::now(), Config::default());
//! let (server_address, client_address) = ("192.0.2.1:7777".parse()?, "192.0.2.2:50000".parse()?);
//! let mut server = Server::new(7777, config.clone());
//! let mut client = ClientEnd::connect(now, server_address, None, &config)?;
//!
//! let mut datagram = Vec::new();
//! let echo = loop {
//!     while client.poll_transmit(now, &mut datagram).is_some() {
//!         server.receive(now, client_address, &datagram);
//!     }
//!     while let Some((peer, event)) = server.next_event() {
//!         match event {
//!             ServerEvent::Join(_) => server.accept(peer)?,
//!             ServerEvent::Rpc(ClientRpc::Chat(client::Chat { text, .. })) => {
//!                 server.send(peer, &ServerRpc::from(server::Chat { text, ..Default::default() }))?;
//!             }
//!             _ => {}
//!         }
//!     }
//!     while server.poll_transmit(now, &mut datagram).is_some() {
//!         client.receive(now, server_address, &datagram);
//!     }
//!     match client.next_event() {
//!         Some(ClientEvent::Connected(_)) => {
//!             client.send(&ClientRpc::from(client::Chat { text: "hello".into(), ..Default::default() }))?;
//!         }
//!         Some(ClientEvent::Rpc(ServerRpc::Chat(chat))) => break chat.text,
//!         _ => {}
//!     }
//! };
//! assert_eq!(echo, "hello");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client_end;
mod cookie;
mod event;
mod link;
mod sendable;
mod server;
mod server_end;

#[cfg(feature = "tokio")]
pub use gamewire_core::end::tokio::UdpDriver;
pub use gamewire_core::end::{
    AddressKey, CloseReason, Config, Endpoint, Malformed, Peer, SendError,
};

pub use self::client_end::ClientEnd;
pub use self::event::{ClientEvent, Refusal, ServerEvent};
pub use self::sendable::{ClientSendable, Delivery, ServerSendable};
pub use self::server::Server;
pub use self::server_end::{Denial, ServerEnd};
