//! The bodies of the packets, and the two unions that frame them.
//!
//! A *mobile* is a character or a creature. A *cliloc* is the number of a text in the client's own
//! files. A *gump* is a dialog window, and a *facet* is one of the world's maps.
//!
//! From edition 2 on, a few packets decode as a struct whose name starts with `Revised`, such as
//! [`RevisedStatus`], and no longer as the one without that word. Both encode under any edition.
//!
//! A field that only newer clients have is an `Option`, whose default suits the newest.
//! [`fitted_to`](crate::Message::fitted_to) adds or drops those fields for one client:
//!
//! ```
//! use gamewire_uo::packet::ContainerItem;
//! use gamewire_uo::{Context, Direction, Message, ServerPacket, Version};
//!
//! let old = Context::new(Direction::ToClient).with_version(Version::new(5, 0, 9, 0));
//! let packet = ServerPacket::from(ContainerItem::default());
//! assert!(packet.encode(old).is_err());
//! assert_eq!(packet.fitted_to(old).encode(old)?.len(), 20);
//! # Ok::<(), gamewire_uo::Error>(())
//! ```

mod account;
mod opaque;
mod play;
mod revised;
mod tool;
mod unions;
mod window;

pub use self::account::*;
pub use self::opaque::*;
pub use self::play::*;
pub use self::revised::*;
pub use self::tool::*;
pub use self::unions::*;
pub use self::window::*;
