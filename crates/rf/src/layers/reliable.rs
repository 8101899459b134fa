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

use gamewire_core::codec::{Choice, Scope, Source};
use gamewire_core::inspect::View;
use gamewire_core::{Bytes, Context, Direction, Error, Message, Result, message};

use crate::layers::framing::{self, Length, channel};

const HEADER_BYTES: usize = 11;
const LENGTH: Length = Length { name: "length", offset: 5 };
/// No layout depends on the direction.
const CONTEXT: Context = Context::new(Direction::ToServer);

/// What the game puts in place of a sequence number, in a request to connect and in a farewell.
pub(crate) const CONNECT_SEQUENCE: u16 = 0x0142;
pub(crate) const CONFIRM_SEQUENCE: u16 = !CONNECT_SEQUENCE;

/// A datagram of the reliable channel, from its channel byte on.
#[message(little)]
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
#[message(manual)]
#[doc(alias = "rfEventsHeader")]
pub struct ReliableHeader {
    /// May hold whatever was in the sender's memory.
    pub unused: u8,
    /// Numbers each direction's data from 0, and wraps. In the other kinds it is fixed or stray.
    pub sequence: u16,
    /// Milliseconds on the sender's clock. An acknowledgement repeats that of what it answers.
    pub send_time: u32,
    /// Whatever lies beyond the stated length. Receivers ignore it.
    #[wire(omit_blank)]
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
        Self::read(datagram, Scope::new(&CONTEXT))
    }

    /// The datagram, with the bytes of these game packets in it.
    ///
    /// # Errors
    ///
    /// If its kind carries no packets, or they are too long.
    pub fn wrap(&self, packets: &[u8]) -> Result<Vec<u8>> {
        let mut datagram = Vec::with_capacity(HEADER_BYTES + packets.len());
        self.write_around(&mut datagram, |out| {
            out.extend_from_slice(packets);
            Ok(())
        })?;
        Ok(datagram)
    }

    /// The fields that every kind has.
    #[inline]
    pub fn header(&self) -> &ReliableHeader {
        let (Self::ReliableAck(ReliableAck { header, .. })
        | Self::ReliableData(ReliableData { header, .. })
        | Self::ReliableDataAlt(ReliableDataAlt { header, .. })
        | Self::ReliableConnectRequest(ReliableConnectRequest { header, .. })
        | Self::ReliableDisconnect(ReliableDisconnect { header, .. })
        | Self::ReliableHeartbeat(ReliableHeartbeat { header, .. })
        | Self::ReliableConnectConfirm(ReliableConnectConfirm { header, .. })) = self;
        header
    }

    /// The fields that every kind has, to be changed.
    #[inline]
    pub fn header_mut(&mut self) -> &mut ReliableHeader {
        let (Self::ReliableAck(ReliableAck { header, .. })
        | Self::ReliableData(ReliableData { header, .. })
        | Self::ReliableDataAlt(ReliableDataAlt { header, .. })
        | Self::ReliableConnectRequest(ReliableConnectRequest { header, .. })
        | Self::ReliableDisconnect(ReliableDisconnect { header, .. })
        | Self::ReliableHeartbeat(ReliableHeartbeat { header, .. })
        | Self::ReliableConnectConfirm(ReliableConnectConfirm { header, .. })) = self;
        header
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

    pub(crate) fn read<'a>(datagram: &'a [u8], scope: Scope<'_>) -> Result<(Self, &'a [u8])> {
        let (kind, header, end) = read_header(datagram, scope).map_err(|error| {
            error.in_message(framing::name_of::<Self>(datagram.get(1).map(|&kind| kind.into())))
        })?;
        let (mut message, packets): (Self, &[u8]) = match kind {
            1 => (ReliableData::default().into(), &datagram[HEADER_BYTES..end]),
            2 => (ReliableDataAlt::default().into(), &datagram[HEADER_BYTES..end]),
            _ => (framing::read_body(kind.into(), &datagram[..end], HEADER_BYTES, scope)?, &[]),
        };
        if let Some(tracer) = scope.tracer() {
            tracer.span("data", (end - packets.len()) * 8..end * 8, View::Bytes(packets));
        }
        let padding = framing::read_padding(datagram, end, scope);
        *message.header_mut() = ReliableHeader { padding, ..header };
        Ok((message, packets))
    }

    /// Appends the datagram. If `write_packets` appends anything, that stands in place of `data`.
    pub(crate) fn write_around(
        &self,
        out: &mut Vec<u8>,
        write_packets: impl FnOnce(&mut Vec<u8>) -> Result<()>,
    ) -> Result<()> {
        let (start, header) = (out.len(), self.header());
        let kind = self.member_id().unwrap_or_default() as u8;
        out.extend_from_slice(&[channel::RELIABLE, kind, header.unused]);
        out.extend_from_slice(&header.sequence.to_le_bytes());
        out.extend_from_slice(&[0, 0]);
        out.extend_from_slice(&header.send_time.to_le_bytes());
        write_packets(out)?;
        if out.len() == start + HEADER_BYTES {
            framing::write_body(self, HEADER_BYTES, &CONTEXT, out)?;
        } else if self.data().is_none() {
            return Err(framing::blame(self, Error::invalid("carries no packets")));
        }
        let datagram = &mut out[start..];
        LENGTH
            .set(datagram.len() - HEADER_BYTES, datagram)
            .map_err(|error| framing::blame(self, error))?;
        out.extend_from_slice(&header.padding);
        Ok(())
    }
}

/// The kind, the header without its padding, and the offset at which the body ends.
#[inline(always)]
fn read_header(datagram: &[u8], scope: Scope<'_>) -> Result<(u8, ReliableHeader, usize)> {
    framing::read_at(datagram, 0, scope, |source| {
        framing::read_channel(source, channel::RELIABLE)?;
        let kind: u8 = source.field("kind")?;
        if !Reliable::has_layout(kind.into()) {
            return Err(Error::unknown_id(kind.into()).at(8).in_field("kind"));
        }
        let (unused, sequence) = (source.field("unused")?, source.field("sequence")?);
        let length = usize::from(source.field::<u16>(LENGTH.name)?);
        let send_time = source.field("send_time")?;
        if HEADER_BYTES + length > datagram.len() {
            return Err(LENGTH.overrun(length, datagram.len() - HEADER_BYTES));
        }
        let header = ReliableHeader { unused, sequence, send_time, padding: Bytes::default() };
        Ok((kind, header, HEADER_BYTES + length))
    })
}

impl Message for Reliable {
    fn read_from(datagram: &[u8], scope: Scope<'_>) -> Result<Self> {
        let (mut message, packets) = Self::read(datagram, scope)?;
        message.keep(packets);
        Ok(message)
    }

    fn write_to(&self, _: &Context, out: &mut Vec<u8>) -> Result<()> {
        self.write_around(out, |_| Ok(()))
    }
}
