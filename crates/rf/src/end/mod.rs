//! A server, and the two ends of a connection. They do the handshake, acknowledgements, resends,
//! ordering, batching, heartbeats and closing, with no socket or clock of their own: see
//! [`Endpoint`].
//!
//! ```
//! use std::time::Instant;
//!
//! use gamewire_rf::end::{ClientEvent, Config, Endpoint, ServerEvent};
//! use gamewire_rf::packet::{JoinAccept, JoinRequest, Players};
//! use gamewire_rf::{ClientEnd, Packet, Server};
//!
//! let (server_address, client_address) = ("192.0.2.1:7755".parse()?, "192.0.2.2:7755".parse()?);
//! let (now, config, mut datagram) = (Instant::now(), Config::default(), Vec::new());
//! let request = JoinRequest { name: "Parker".into(), ..Default::default() };
//! let mut client = ClientEnd::connect(now, server_address, request, &config)?;
//! let mut server = Server::new(config);
//!
//! while client.poll_transmit(now, &mut datagram).is_some() {
//!     server.receive(now, client_address, &datagram);
//!     match server.next_event() {
//!         Some((peer, ServerEvent::Join(_))) => server.accept(peer, &JoinAccept::default())?,
//!         Some((peer, ServerEvent::Connected)) => server.send(peer, &Players::default().into())?,
//!         _ => {}
//!     }
//!     while server.poll_transmit(now, &mut datagram).is_some() {
//!         client.receive(now, server_address, &datagram);
//!     }
//! }
//! assert!(matches!(client.next_event(), Some(ClientEvent::Accepted(_))));
//! assert!(matches!(client.next_event(), Some(ClientEvent::Connected)));
//! assert!(matches!(client.next_event(), Some(ClientEvent::Packet(Packet::Players(_)))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod client_end;
mod event;
mod join;
mod link;
mod reliability;
mod server;
mod server_end;
mod wire;

#[cfg(feature = "tokio")]
pub use gamewire_core::end::tokio::UdpDriver;
pub use gamewire_core::end::{
    AddressKey, CloseReason, Config, Endpoint, Malformed, Peer, SendError,
};

pub use self::client_end::ClientEnd;
pub use self::event::{ClientEvent, ServerEvent};
pub use self::join::Join;
pub use self::reliability::Reliability;
pub use self::server::Server;
pub use self::server_end::ServerEnd;
