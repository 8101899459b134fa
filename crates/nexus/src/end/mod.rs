//! The two ends of a login connection or a world connection, with no socket or clock.
//!
//! They do the greetings, framing, wrappers, the cipher and its switch of key, pings and time-outs.
//! The application decides who gets in, and makes the session keys.
//!
//! ```
//! use std::time::Instant;
//!
//! use gamewire_nexus::end::{ClientEnd, Grant, Join, ServerEnd, ServerEvent, StreamEnd};
//! use gamewire_nexus::field::SessionKey;
//! use gamewire_nexus::packet::{ClientCharacterList, ServerHello, WorldHello};
//!
//! // The login server has drawn this at random, and handed it to the client.
//! let session_key = SessionKey::from([7; 16]);
//! let mut server = ServerEnd::world(ServerHello::default())?;
//! let mut client = ClientEnd::world(WorldHello { session_key, ..Default::default() })?;
//! let (mut to_client, mut to_server) = (Vec::new(), Vec::new());
//!
//! server.poll_transmit(Instant::now(), &mut to_client);
//! client.receive(&to_client);
//! while client.next_event().is_some() {}
//! client.send(&ClientCharacterList {}.into(), &mut to_server)?;
//!
//! server.receive(&to_server);
//! assert!(matches!(server.next_event(), Some(ServerEvent::Join(Join::World(_)))));
//! // The request waits until the account has been checked.
//! assert_eq!(server.next_event(), None);
//! server.accept(Grant::World(session_key))?;
//! assert_eq!(server.next_event(), Some(ServerEvent::Connected));
//! assert_eq!(server.next_event(), Some(ServerEvent::Packet(ClientCharacterList {}.into())));
//! # Ok::<(), gamewire_nexus::Error>(())
//! ```

mod client;
mod envelopes;
mod events;
mod inbox;
mod link;
mod server;
mod timers;
mod wrapping;

#[cfg(feature = "tokio")]
pub use gamewire_core::end::tokio::{Codec, Due, TcpDriver};
pub use gamewire_core::end::{CloseReason, Malformed, StreamEnd};

pub use self::client::ClientEnd;
pub use self::events::{ClientEvent, Grant, Join, ServerEvent};
pub use self::server::ServerEnd;
pub use self::wrapping::Wrapping;
