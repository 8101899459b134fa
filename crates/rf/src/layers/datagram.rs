//! A whole UDP payload.

use gamewire_core::codec::{Scope, all_or_nothing};
use gamewire_core::{Context, Error, Message, Result};

use super::channel;
use crate::reliable::{ReliableData, ReliableHeader};
use crate::{Batch, Packet, Reliable, Tracker};

/// A whole UDP payload, of any channel. None depends on an earlier one.
///
/// ```
/// use gamewire_rf::packet::ChatLine;
/// use gamewire_rf::{Datagram, Direction, Packet};
///
/// let line = ChatLine { player_id: 3, text: "hello".into(), ..Default::default() };
/// let bytes = Datagram::reliable(0, 1000, line.clone()).encode(Direction::ToServer)?;
///
/// let received = Datagram::decode(&bytes, Direction::ToServer)?;
/// assert_eq!(received.packets(), [Packet::ChatLine(line)]);
/// # Ok::<(), gamewire_rf::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Datagram {
    /// Game packets that are sent once.
    Unreliable(Batch),
    /// A message of the reliable channel, and the game packets that it carries if it is data.
    Reliable(Reliable, Batch),
    /// A message to or from the tracker.
    Tracker(Tracker),
}

/// A datagram whose game packets are not decoded yet.
pub(crate) enum Opened<'a> {
    Unreliable(&'a [u8]),
    Reliable(Reliable, &'a [u8]),
    Tracker(Tracker),
}

impl<'a> Opened<'a> {
    /// Reads as far as the game packets. The unreliable channel has no record, so it is not traced.
    #[inline]
    pub(crate) fn read(datagram: &'a [u8], scope: Scope<'_>) -> Result<Self> {
        match datagram {
            [channel::UNRELIABLE, packets @ ..] => Ok(Self::Unreliable(packets)),
            [channel::RELIABLE, ..] => {
                let (message, packets) = Reliable::read(datagram, scope)?;
                Ok(Self::Reliable(message, packets))
            }
            [channel::TRACKER, ..] => Tracker::read_from(datagram, scope).map(Self::Tracker),
            _ => Err(no_channel(datagram.first().copied())),
        }
    }
}

#[cold]
fn no_channel(first: Option<u8>) -> Error {
    let error = first.map_or_else(|| Error::truncated(8, 0), |id| Error::unknown_id(id.into()));
    error.at(0).in_field("channel").in_message("datagram")
}

impl Datagram {
    /// One packet, or a [`Batch`], on the unreliable channel.
    pub fn unreliable(packets: impl Into<Batch>) -> Self {
        Self::Unreliable(packets.into())
    }

    /// One packet, or a [`Batch`], as the reliable channel's data with this number and time.
    pub fn reliable(sequence: u16, send_time: u32, packets: impl Into<Batch>) -> Self {
        let header = ReliableHeader { sequence, send_time, ..ReliableHeader::default() };
        Self::Reliable(ReliableData { header, ..ReliableData::default() }.into(), packets.into())
    }

    /// The game packets in it, on whichever channel.
    pub fn packets(&self) -> &[Packet] {
        match self {
            Self::Unreliable(batch) | Self::Reliable(_, batch) => &batch.packets,
            Self::Tracker(_) => &[],
        }
    }

    /// Decodes a UDP payload. A [`Connection`](crate::Connection) reads on after a malformed packet;
    /// this does not.
    ///
    /// # Errors
    ///
    /// The first that it meets, with its bit counted from the start of `bytes`.
    pub fn decode(bytes: &[u8], context: impl Into<Context>) -> Result<Self> {
        let context = context.into();
        let batch = |packets: &[u8], bytes_after: usize| {
            let offset = bytes.len() - bytes_after - packets.len();
            Batch::decode(packets, context).map_err(|error| error.after(offset * 8))
        };
        Ok(match Opened::read(bytes, Scope::new(&context))? {
            Opened::Unreliable(packets) => Self::Unreliable(batch(packets, 0)?),
            Opened::Reliable(message, packets) => {
                let batch = batch(packets, message.header().padding.len())?;
                Self::Reliable(message, batch)
            }
            Opened::Tracker(message) => Self::Tracker(message),
        })
    }

    /// Encodes a UDP payload. The game takes none of over 680 bytes, which is not checked.
    ///
    /// # Errors
    ///
    /// If a value does not fit its field, or the bytes would decode as something else.
    pub fn encode(&self, context: impl Into<Context>) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(128);
        self.encode_into(context, &mut bytes)?;
        Ok(bytes)
    }

    /// Appends the UDP payload to `out`, which is left as it was after an error.
    ///
    /// # Errors
    ///
    /// As for [`encode`](Self::encode).
    pub fn encode_into(&self, context: impl Into<Context>, out: &mut Vec<u8>) -> Result<()> {
        let context = context.into();
        all_or_nothing(out, |out| match self {
            Self::Unreliable(batch) => {
                out.push(channel::UNRELIABLE);
                batch.encode_into(context, out)
            }
            Self::Reliable(message, _) if message.data().is_some_and(|data| !data.is_empty()) => {
                let error = Error::ambiguous("a datagram has its packets in its batch");
                Err(error.in_field("data").within(message))
            }
            Self::Reliable(message, batch) => {
                message.write_around(out, |out| batch.encode_into(context, out))
            }
            Self::Tracker(message) => message.encode_into(context, out),
        })
    }
}

impl From<Reliable> for Datagram {
    fn from(message: Reliable) -> Self {
        Self::Reliable(message, Batch::default())
    }
}

impl From<Tracker> for Datagram {
    fn from(message: Tracker) -> Self {
        Self::Tracker(message)
    }
}
