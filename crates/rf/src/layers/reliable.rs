//! The reliable channel, on which each datagram is sent again until it is acknowledged.
//!
//! ```
//! use gamewire_rf::reliable::{ReliableData, ReliableHeader};
//! use gamewire_rf::{Direction, Message, Reliable};
//!
//! let header = ReliableHeader { sequence: 7, send_time: 1000, ..Default::default() };
//! let datagram = Reliable::from(ReliableData { header, ..Default::default() }).wrap(&[0x18, 0, 0])?;
//!
//! let (data, packets) = Reliable::open(&datagram)?;
//! assert_eq!(packets, [0x18, 0, 0]);
//! let ack = Reliable::from(data.ack().expect("data is acknowledged"));
//! assert_eq!(ack.encode(Direction::ToServer)?, [1, 0, 0, 0, 0, 4, 0, 0xe8, 3, 0, 0, 7, 0, 0, 0]);
//! # Ok::<(), gamewire_rf::Error>(())
//! ```

use gamewire_core::codec::{EncodeBody, Frame, Scope, Sink};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Context, Error, Message, Result, message};

use super::channel;

/// What the game puts in place of a sequence number, in a request to connect and in a farewell.
pub(crate) const CONNECT_SEQUENCE: u16 = 0x0142;
pub(crate) const CONFIRM_SEQUENCE: u16 = !CONNECT_SEQUENCE;

/// A datagram of the reliable channel, from its channel byte on.
#[message(little, id_type = u8, frame = ReliableHeader, common(header: ReliableHeader))]
pub enum Reliable {
    ReliableAck(ReliableAck) = 0,
    ReliableData(ReliableData) = 1,
    ReliableDataAlt(ReliableDataAlt) = 2,
    ReliableConnectRequest(ReliableConnectRequest) = 3,
    ReliableDisconnect(ReliableDisconnect) = 4,
    ReliableHeartbeat(ReliableHeartbeat) = 5,
    ReliableConnectConfirm(ReliableConnectConfirm) = 6,
}

/// What every datagram of the reliable channel has around its body.
#[message(little, frame)]
#[doc(alias = "rfEventsHeader")]
pub struct ReliableHeader {
    #[wire(constant = channel::RELIABLE)]
    channel: u8,
    #[wire(id)]
    kind: u8,
    /// May hold whatever was in the sender's memory.
    #[wire(volatile, personal = Typed)]
    pub unused: u8,
    /// Numbers each direction's data from 0, and wraps. In the other kinds it is fixed or stray.
    pub sequence: u16,
    #[wire(length)]
    length: u16,
    /// Milliseconds on the sender's clock. An acknowledgement repeats that of what it answers.
    #[wire(volatile)]
    pub send_time: u32,
    /// Whatever lies beyond the stated length. Receivers ignore it.
    #[wire(after_body, omit_blank)]
    pub padding: Bytes,
}

/// Acknowledges one datagram, and none before it.
#[message(little, trailing)]
#[doc(alias = "rfEventsReply")]
pub struct ReliableAck {
    /// Its own `sequence` means nothing.
    #[wire(skip, flatten)]
    pub header: ReliableHeader,
    /// The `sequence` of what has arrived.
    pub acked_sequence: u32,
}

/// Carries game packets. One that is sent again has the same `sequence` and a new `send_time`.
#[message(little)]
pub struct ReliableData {
    /// Its number and its time.
    #[wire(skip, flatten)]
    pub header: ReliableHeader,
    /// The packets' bytes. It is empty wherever they are given apart.
    #[wire(hidden)]
    pub data: Bytes,
}

/// The game reads this as [`ReliableData`], but nothing is known to send it.
#[message(little)]
pub struct ReliableDataAlt {
    /// Its number and its time.
    #[wire(skip, flatten)]
    pub header: ReliableHeader,
    /// The packets' bytes. It is empty wherever they are given apart.
    #[wire(hidden)]
    pub data: Bytes,
}

/// A client that has been let in opens the channel. It asks again every 2 seconds.
#[message(little, trailing)]
pub struct ReliableConnectRequest {
    /// Its `sequence` is 0x0142.
    #[wire(skip, flatten, default = ReliableHeader::numbered(CONNECT_SEQUENCE))]
    pub header: ReliableHeader,
}

/// Closes the channel. It is not acknowledged.
#[message(little, trailing)]
pub struct ReliableDisconnect {
    /// Its `sequence` is 0x0142.
    #[wire(skip, flatten, default = ReliableHeader::numbered(CONNECT_SEQUENCE))]
    pub header: ReliableHeader,
}

/// A sign of life after 10 seconds with nothing to send; 40 without any end the connection. It is
/// not acknowledged.
#[message(little, trailing)]
pub struct ReliableHeartbeat {
    /// Its `sequence` is 0.
    #[wire(skip, flatten)]
    pub header: ReliableHeader,
}

/// The client has seen its [`ReliableConnectRequest`] acknowledged. It says so every 750 ms, until
/// this is acknowledged too.
#[message(little, trailing)]
pub struct ReliableConnectConfirm {
    /// Its `sequence` is 0xFEBD.
    #[wire(skip, flatten, default = ReliableHeader::numbered(CONFIRM_SEQUENCE))]
    pub header: ReliableHeader,
}

impl ReliableHeader {
    fn numbered(sequence: u16) -> Self {
        Self { sequence, ..Self::default() }
    }
}

impl Reliable {
    /// A datagram's own fields, and the bytes of the game packets that it carries. Nothing is copied.
    ///
    /// # Errors
    ///
    /// If it is of another channel or of no known kind, or is cut short.
    #[inline]
    pub fn open(datagram: &[u8]) -> Result<(Self, &[u8])> {
        Self::read(datagram, Scope::new(&Context::ANY))
    }

    /// The datagram, with the bytes of these game packets in it.
    ///
    /// # Errors
    ///
    /// If its kind carries no packets, or they are too long.
    pub fn wrap(&self, packets: &[u8]) -> Result<Vec<u8>> {
        let mut datagram = Vec::with_capacity(ReliableHeader::HEADER_BYTES + packets.len());
        self.write_around(&mut datagram, |out| {
            out.extend_from_slice(packets);
            Ok(())
        })?;
        Ok(datagram)
    }

    /// The fields that every kind has.
    #[inline]
    pub fn header(&self) -> &ReliableHeader {
        self.common()
    }

    /// The fields that every kind has, to be changed.
    #[inline]
    pub fn header_mut(&mut self) -> &mut ReliableHeader {
        self.common_mut()
    }

    /// The acknowledgement that the sender waits for, if this kind gets one.
    pub fn ack(&self) -> Option<ReliableAck> {
        if let Self::ReliableAck(_) | Self::ReliableDisconnect(_) | Self::ReliableHeartbeat(_) =
            self
        {
            return None;
        }
        let &ReliableHeader { sequence, send_time, .. } = self.header();
        let header = ReliableHeader { send_time, ..ReliableHeader::default() };
        Some(ReliableAck { header, acked_sequence: sequence.into(), trailing: Bytes::default() })
    }

    /// The field for the packets' bytes, if this kind carries packets.
    #[inline]
    pub(crate) fn data(&self) -> Option<&Bytes> {
        match self {
            Self::ReliableData(ReliableData { data, .. })
            | Self::ReliableDataAlt(ReliableDataAlt { data, .. }) => Some(data),
            _ => None,
        }
    }

    /// Keeps the packets' bytes in the message itself.
    pub(crate) fn keep(&mut self, packets: &[u8]) {
        if let Self::ReliableData(ReliableData { data, .. })
        | Self::ReliableDataAlt(ReliableDataAlt { data, .. }) = self
        {
            *data = packets.into();
        }
    }

    /// Reads a datagram as [`Message`] does, but lends the packets' bytes and leaves `data` empty.
    pub(crate) fn read<'a>(datagram: &'a [u8], scope: Scope<'_>) -> Result<(Self, &'a [u8])> {
        let mut message: Self = match datagram {
            [_, ReliableData::ID, ..] => ReliableData::default().into(),
            [_, ReliableDataAlt::ID, ..] => ReliableDataAlt::default().into(),
            _ => return Ok((Self::read_from(datagram, scope)?, &[])),
        };
        let (mut header, _, body) = ReliableHeader::read_header::<Self>(datagram, 0, scope)?;
        let packets = &datagram[body.clone()];
        scope.span("data", body.start * 8..body.end * 8, View::Bytes(packets));
        header.read_trailer(datagram, body.end, scope)?;
        *message.header_mut() = header;
        Ok((message, packets))
    }

    /// Appends the datagram. If `write_packets` appends anything, that stands in place of `data`.
    pub(crate) fn write_around(
        &self,
        out: &mut Vec<u8>,
        write_packets: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        self.header().write_around(self.id().into(), self, &Context::ANY, out, |sink| {
            write_packets(sink.buffer())?;
            match self.data() {
                _ if sink.position() == ReliableHeader::HEADER_BYTES * 8 => self.write_body(sink),
                Some(_) => Ok(()),
                None => Err(Error::invalid("carries no packets").within(self)),
            }
        })
    }
}
