//! What a protocol crate provides, so that tools can treat all of them alike.

#[doc(hidden)]
pub mod carriage;
mod event;
mod flow_encoder;
mod item;
mod log;
mod observer;
mod output;
mod recognition;
pub(crate) mod referrals;
#[doc(hidden)]
pub mod sightings;
mod table;
mod trial;
mod unread;

use std::net::{IpAddr, SocketAddr};

pub use self::event::{Content, Event, Role};
pub use self::flow_encoder::FlowEncoder;
pub use self::item::{Entry, Item};
pub use self::log::{Dumps, LogEntry, LogFormat, LogReader, LogSyntax, RecordHead, Rows};
pub use self::observer::Observer;
pub use self::output::Output;
pub use self::recognition::{Flow, Sample, Transport, Verdict};
pub use self::table::{BitOrder, Layer, Setting, StreamEncoder};
pub use self::unread::Unread;
use crate::Edition;
use crate::inspect::Struct;
use crate::layout::Grammar;

/// One game's protocol. A value holds its options, and whatever its connections share.
pub trait Protocol: Default + std::fmt::Debug + Send + 'static {
    /// The name in records and on the command line, such as `samp`.
    const NAME: &'static str;

    /// The game's name.
    const TITLE: &'static str;

    /// What carries it.
    const TRANSPORT: Transport;

    /// The ports that servers usually listen on.
    const PORTS: &'static [u16];

    /// The order that bit offsets count in.
    const BIT_ORDER: BitOrder;

    /// The places in its stack where bytes can start, the outermost first.
    const LAYERS: &'static [Layer<Self>];

    /// Its options.
    const SETTINGS: &'static [Setting<Self>] = &[];

    /// The packet logs that stand in for a capture of it.
    const LOGS: &'static [LogFormat<Self>] = &[];

    /// Whether a connection may tell a later one its keys or its version, as a login does a game. Else
    /// a reader is free to pass over any.
    #[doc(hidden)]
    const INFORMS_LATER_FLOWS: bool = false;

    /// Which of its messages can be laid out at run time, and with which types.
    #[doc(hidden)]
    const GRAMMAR: Grammar = Grammar::NONE;

    /// Any of its messages, at any layer.
    type Item: Item;

    /// What follows one of its connections.
    type Connection: Observer<Item = Self::Item> + Send;

    /// Whether some bytes of an unknown flow are this protocol's, and which way they travel.
    fn recognise(&self, sample: &Sample<'_>) -> Verdict;

    /// Whether one of its connections has read a relay or a hand-off that leads `client` to `server`.
    fn expects(&self, client: IpAddr, server: SocketAddr) -> bool {
        let _ = (client, server);
        false
    }

    /// Starts to follow a flow.
    fn connect(&self, flow: &Flow) -> Self::Connection;

    /// Starts to encode the records of a captured flow, or with `None` those of a log.
    fn flow_encoder(&self, flow: Option<&Flow>) -> Box<dyn FlowEncoder + '_> {
        let _ = flow;
        Box::new(flow_encoder::Stateless(self))
    }

    /// Starts to follow the players of one connection, if the protocol tells of any.
    #[doc(hidden)]
    fn witness() -> Option<Box<dyn sightings::Witness<Self::Item>>> {
        None
    }

    /// The part that a message plays in this edition, as far as it shows by itself. Records do not
    /// store that.
    fn role(item: &Self::Item, edition: Edition) -> Role {
        let _ = (item, edition);
        Role::Payload
    }

    /// What timing, loss and batching do to a message. It goes by the name and the fields, which a
    /// redacted record has too.
    #[doc(hidden)]
    fn carriage(name: &str, fields: &dyn Struct) -> carriage::Carriage {
        let _ = (name, fields);
        carriage::Carriage::Plain
    }

    /// About how many bytes a message holds inflated, which its bytes on the wire do not show.
    #[doc(hidden)]
    fn inflated_bytes(item: &Self::Item) -> usize {
        let _ = item;
        0
    }

    /// The messages that have a name but no layout in edition 1: id and name.
    fn opaque_messages() -> Vec<(u32, &'static str)> {
        Vec::new()
    }

    /// Those of them that have no layout in this edition either.
    fn opaque_messages_in(edition: Edition) -> Vec<(u32, &'static str)> {
        let (mut opaque, mut learnt) = (Self::opaque_messages(), Self::Item::catalog_in(edition));
        learnt.retain(|entry| entry.since > Edition::V1);
        opaque.retain(|(_, name)| learnt.iter().all(|entry| entry.name != *name));
        opaque
    }

    /// The layer with this name.
    fn layer(name: &str) -> Option<&'static Layer<Self>> {
        Self::LAYERS.iter().find(|layer| layer.name() == name)
    }
}
