//! The two ends of a connection, for those who write a client, a server or a proxy. They do no I/O:
//! bytes go in and events come out, and packets go the other way.
//!
//! Each end takes care of the seed, the ciphers, the point where compression starts, the lengths that
//! the client's version calls for, pings, time-outs and any WebSocket. Both are a [`StreamEnd`].
//!
//! ```
//! use gamewire_uo::end::{ClientEvent, CloseReason, ServerEvent, StreamEnd};
//! use gamewire_uo::packet::{GameLogin, LoginComplete};
//! use gamewire_uo::{ClientEnd, ClientPacket, Edition, Seed, ServerEnd};
//!
//! let (mut to_server, mut to_client) = (Vec::new(), Vec::new());
//! let mut client = ClientEnd::connect(Seed { seed: 7 })?.enciphered();
//! let login = GameLogin { key: 7, account: "wren".into(), ..Default::default() };
//! client.send(&login.into(), &mut to_server)?;
//!
//! let mut server = ServerEnd::new().with_edition(Edition::V2);
//! server.receive(&to_server);
//! while let Some(event) = server.next_event() {
//!     if let ServerEvent::Packet(ClientPacket::GameLogin(_)) = event {
//!         server.send(&LoginComplete::default().into(), &mut to_client)?;
//!     }
//! }
//!
//! client.receive(&to_client);
//! client.receive_end();
//! assert_eq!(client.next_event(), Some(ClientEvent::Packet(LoginComplete::default().into())));
//! assert_eq!(client.next_event(), Some(ClientEvent::Closed(CloseReason::Remote)));
//! # Ok::<(), gamewire_uo::Error>(())
//! ```
//!
//! | to | see |
//! | --- | --- |
//! | carry the client's version from its login connection to its game connection | [`ServerEnd::with_relay_keys`] |
//! | pass everything on as a proxy | [`ServerEnd::with_frames`], [`ClientEnd::mirroring`], [`Frame`] |
//! | read and write on different threads | [`ServerEnd::split`], [`ClientEnd::split`] |
//! | frame a shard's own ids | [`ServerEnd::with_length`], [`ClientEnd::with_length`] |
//! | serve browsers, or reach a bridge | [`ServerEnd::with_websocket`], [`ClientEnd::connect_websocket`] |
//! | answer a list of shards, or poll one | [`ServerEnd::answer`], [`ClientEnd::send_query`] |
//! | have the packets alone, with no timers, pings or closing | [`ServerEnd::next_packet`], [`ClientEnd::next_packet`] |

mod carrier;
mod client;
mod event;
mod frame;
mod halves;
mod inbox;
mod link;
mod server;
mod terms;
mod timers;
mod websocket;

#[cfg(feature = "tokio")]
pub use gamewire_core::end::tokio::{Codec, Due, TcpDriver};
pub use gamewire_core::end::{AddressKey, CloseReason, Malformed, StreamEnd};

pub use self::client::ClientEnd;
pub use self::event::{ClientEvent, ServerEvent};
pub use self::frame::Frame;
pub use self::halves::{ReadHalf, WriteHalf};
pub use self::server::ServerEnd;
pub use crate::layers::relay_keys::RelayKeys;
