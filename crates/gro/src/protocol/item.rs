//! The enum of all messages. `#[message(items)]` does not make it, since that takes an edition to add
//! only members to unions. Here edition 2 adds whole unions, whose messages lie inside older ones.

use std::any::Any;

use gamewire_core::__private::{item_from_record, parts};
use gamewire_core::codec::Field;
use gamewire_core::inspect::{Inspect, Struct};
use gamewire_core::protocol::{self, Entry, Output};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Edition, Result};

use crate::bit_buffer::{EntityCommands, TrailingBits};
use crate::connection::inner::contents;
use crate::{
    Broadcast, BroadcastBody, Command, Dataset, DoArguments, DoMessage, Entity, Handshake,
    LobbyRequest, LobbyResponse, PrudpPacket, Rmc,
};

/// Takes each variant, which has the name of its type, and the edition that first has it.
macro_rules! items {
    ($($name:ident since $edition:ident,)*) => {
        /// Any message of Ghost Recon Online.
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub enum Item {$(
            #[doc = concat!("See [`", stringify!($name), "`]. It is in [`Edition::", stringify!($edition), "`] and later.")]
            $name($name),
        )*}

        $(
            impl From<$name> for Item {
                #[inline]
                fn from(value: $name) -> Self {
                    Self::$name(value)
                }
            }

            impl TryFrom<Item> for $name {
                type Error = Item;

                #[inline]
                fn try_from(item: Item) -> Result<Self, Item> {
                    if let Item::$name(value) = item { Ok(value) } else { Err(item) }
                }
            }

            impl<'a> TryFrom<&'a Item> for &'a $name {
                type Error = &'a Item;

                #[inline]
                fn try_from(item: &'a Item) -> Result<Self, &'a Item> {
                    if let Item::$name(value) = item { Ok(value) } else { Err(item) }
                }
            }
        )*

        impl protocol::Item for Item {
            fn parts(&self) -> (&'static str, &dyn Struct) {
                parts(match self { $(Self::$name(value) => value.view()),* })
            }

            fn catalog() -> Vec<Entry> {
                Self::catalog_in(Edition::V1)
            }

            fn catalog_in(edition: Edition) -> Vec<Entry> {
                let mut entries = Vec::new();
                for (shape, since) in [$((&$name::SHAPE, Edition::$edition)),*] {
                    for mut entry in Entry::all_in(shape, None, edition) {
                        entry.since = entry.since.max(since);
                        entries.extend((entry.since <= edition).then_some(entry));
                    }
                }
                entries
            }

            fn from_record(record: &Record, direction: Direction) -> Result<Self> {
                item_from_record(record, direction, &[
                    $((None, Record::is::<$name>, |record| record.parse().map(Self::$name))),*
                ])
            }

            fn typed_since(&self) -> Option<Edition> {
                self.holds_a_message_of_edition_2().then_some(Edition::V2)
            }

            fn as_any(&self) -> Option<&dyn Any> {
                Some(self)
            }

            fn boxed(&self) -> Option<Box<dyn protocol::Item>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}

items! {
    PrudpPacket since V1,
    DoMessage since V1,
    Broadcast since V1,
    EntityCommands since V1,
    Command since V1,
    TrailingBits since V1,
    BroadcastBody since V2,
    Entity since V2,
    DoArguments since V2,
    Dataset since V2,
    Rmc since V2,
    LobbyRequest since V2,
    LobbyResponse since V2,
    Handshake since V2,
}

gamewire_core::impl_serialize_item!(Item);

impl Item {
    fn holds_a_message_of_edition_2(&self) -> bool {
        match self {
            Self::PrudpPacket(packet) if packet.lobby_piece().is_some() => true,
            Self::PrudpPacket(_) | Self::DoMessage(_) | Self::Broadcast(_) => {
                let found = contents(self, &Output::new(Direction::ToServer, &mut |_| {}));
                found.is_ok_and(|found| !found.is_empty())
            }
            _ => false,
        }
    }
}
