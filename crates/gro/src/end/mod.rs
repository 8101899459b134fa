//! A server and a client of a match, a lobby or a login server, with no socket, clock or thread.
//!
//! They do all of PRUDP: the handshake, acks, resends and order, pieces, RC4 and zlib, pings, the
//! time-out and `disconnect`. What the messages mean is left to the application. Each is an
//! [`Endpoint`], which shows how to run one on a socket; the example `gro_server` does so with tokio.
//!
//! ```
//! use std::time::Instant;
//!
//! use gamewire_gro::command::FallingDamage;
//! use gamewire_gro::end::{ClientEvent, Config, Endpoint, ServerEvent, Service};
//! use gamewire_gro::field::{Class, Handle, Target};
//! use gamewire_gro::{BitBuffer, ClientEnd, DoMessage, Server};
//!
//! let (here, there) = ("127.0.0.1:21032".parse()?, "127.0.0.1:50000".parse()?);
//! let (now, mut datagram) = (Instant::now(), Vec::new());
//! let mut server = Server::new(Config::default());
//! let mut client = ClientEnd::connect(now, here, Service::Match, &Config::default());
//!
//! let station = Handle::new(Class::STATION, 2).expect("it fits");
//! let fall = BitBuffer::new(2, FallingDamage { target: Target::SERVER, damage: 12.5 });
//! let mut received = Vec::new();
//! while received.is_empty() {
//!     while client.poll_transmit(now, &mut datagram).is_some() {
//!         server.receive(now, there, &datagram);
//!     }
//!     while let Some((peer, event)) = server.next_event() {
//!         match event {
//!             ServerEvent::Join(_) => server.accept(peer)?,
//!             ServerEvent::Message(message) => received = message.commands(),
//!             _ => {}
//!         }
//!     }
//!     while server.poll_transmit(now, &mut datagram).is_some() {
//!         client.receive(now, here, &datagram);
//!     }
//!     if let Some(ClientEvent::Connected(_)) = client.next_event() {
//!         client.send(&DoMessage::entity_command(1, station, &fall)?)?;
//!     }
//! }
//! assert_eq!(received, [Ok(fall)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client_end;
mod event;
mod inbox;
mod link;
mod outbox;
mod outgoing;
mod pings;
mod server;
mod server_end;
mod service;
mod stamp;

#[cfg(feature = "tokio")]
pub use gamewire_core::end::tokio::UdpDriver;
pub use gamewire_core::end::{
    AddressKey, CloseReason, Config, Endpoint, Malformed, Peer, SendError,
};

pub use self::client_end::ClientEnd;
pub use self::event::{ClientEvent, Join, ServerEvent};
pub use self::outgoing::{Outgoing, Reliability};
pub use self::server::Server;
pub use self::server_end::ServerEnd;
pub use self::service::Service;
