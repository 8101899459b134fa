//! The type and the size in front of each body.

use std::io::{Read, Seek, Write};

use gamewire_core::binrw::Endian;
use gamewire_core::codec::{ByteSink, ByteSource, Choice, Decode, Encode, Scope, Sink, Source};
use gamewire_core::{Context, Error, Message, Result};

use crate::layers::framing::{self, Length};
use crate::packet::{Packet, UnknownPacket};

pub(crate) const HEADER_BYTES: usize = 3;
const SIZE: Length = Length { name: "size", offset: 1 };

/// The bytes that the packet at the start of `bytes` says it has, its header included.
#[inline]
pub(crate) fn stated_length(bytes: &[u8]) -> Option<usize> {
    let &[_, low, high] = bytes.first_chunk()?;
    Some(HEADER_BYTES + usize::from(u16::from_le_bytes([low, high])))
}

/// Whether Pure Faction sends this type, and so its size may count its header.
fn is_pure_factions(r#type: u8) -> bool {
    matches!(r#type, 0x2a | 0x3a..=0x3e | 0x40 | 0xa1)
}

#[inline(always)]
fn id_of(r#type: u8, body: &[u8]) -> u32 {
    match (r#type, body.first()) {
        (0x2a | 0xa1, Some(&version)) => u16::from_be_bytes([r#type, version]).into(),
        _ => r#type.into(),
    }
}

impl Packet {
    /// The packet's first byte.
    #[inline]
    pub fn packet_type(&self) -> u8 {
        match (self, self.member_id().unwrap_or(0).to_le_bytes()) {
            (Self::Unknown(unknown), _) => unknown.r#type,
            (_, [r#type, 0, ..] | [_, r#type, ..]) => r#type,
        }
    }

    /// Reads the packet that fills `bytes` from the offset `start` on.
    pub(crate) fn read_within(bytes: &[u8], start: usize, scope: Scope<'_>) -> Result<Self> {
        let (r#type, size) = framing::read_at(bytes, start, scope, |source| {
            Ok((source.field::<u8>("type")?, source.field::<u16>(SIZE.name)?))
        })
        .map_err(|error| error.in_message("packet"))?;
        let (size, left) = (usize::from(size), bytes.len() - start - HEADER_BYTES);
        if size == left {
            Self::read_body(r#type, bytes, start + HEADER_BYTES, scope)
        } else {
            Self::read_missized(r#type, size, bytes, start, scope)
        }
    }

    #[inline(never)]
    fn read_body(r#type: u8, bytes: &[u8], start: usize, scope: Scope<'_>) -> Result<Self> {
        let id = id_of(r#type, &bytes[start..]);
        if Self::has_layout(id) {
            return framing::read_body(id, bytes, start, scope);
        }
        let data = framing::read_at(bytes, start, scope, |source| source.field("data"))?;
        Ok(UnknownPacket { r#type, data, size_includes_header: false }.into())
    }

    #[cold]
    fn read_missized(
        r#type: u8,
        size: usize,
        bytes: &[u8],
        start: usize,
        scope: Scope<'_>,
    ) -> Result<Self> {
        let body = &bytes[start + HEADER_BYTES..];
        if is_pure_factions(r#type) && size == HEADER_BYTES + body.len() {
            let mut packet = Self::read_body(r#type, bytes, start + HEADER_BYTES, scope)?;
            packet.set_size_includes_header();
            return Ok(packet);
        }
        let error = match body.len().checked_sub(size) {
            Some(extra) => Error::leftover(extra * 8).at((HEADER_BYTES + size) * 8),
            None => SIZE.overrun(size, body.len()),
        };
        let name = framing::name_of::<Self>(Some(id_of(r#type, body)));
        Err(error.after(start * 8).in_message(name))
    }

    fn set_size_includes_header(&mut self) {
        match self {
            Self::PfPlayerStats(packet) => packet.size_includes_header = true,
            Self::PfPlayersRequest(packet) => packet.size_includes_header = true,
            Self::PfAnnouncePlayer(packet) => packet.size_includes_header = true,
            Self::PfPlayers(packet) => packet.size_includes_header = true,
            Self::AfPlayerInfo(packet) => packet.size_includes_header = true,
            Self::Unknown(packet) => packet.size_includes_header = true,
            _ => {}
        }
    }

    #[inline(always)]
    fn size_includes_header(&self) -> bool {
        match self {
            Self::PfPlayerStats(packet) => packet.size_includes_header,
            Self::PfPlayersRequest(packet) => packet.size_includes_header,
            Self::PfAnnouncePlayer(packet) => packet.size_includes_header,
            Self::PfPlayers(packet) => packet.size_includes_header,
            Self::AfPlayerInfo(packet) => packet.size_includes_header,
            Self::Unknown(packet) => packet.size_includes_header,
            _ => false,
        }
    }
}

impl Message for Packet {
    #[inline]
    fn read_from(bytes: &[u8], scope: Scope<'_>) -> Result<Self> {
        Self::read_within(bytes, 0, scope)
    }

    fn write_to(&self, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        let (start, r#type) = (out.len(), self.packet_type());
        out.extend_from_slice(&[r#type, 0, 0]);
        match self {
            Self::Unknown(unknown) => out.extend_from_slice(&unknown.data),
            known => framing::write_body(known, HEADER_BYTES, context, out)?,
        }
        let uncounted = match self.size_includes_header() {
            false => HEADER_BYTES,
            true if is_pure_factions(r#type) => 0,
            true => {
                let error = Error::ambiguous("only Pure Faction's types may count their header");
                return Err(framing::blame(self, error.in_field("size_includes_header")));
            }
        };
        let packet = &mut out[start..];
        SIZE.set(packet.len() - uncounted, packet).map_err(|error| framing::blame(self, error))
    }
}

/// Reads one packet and no more, so that others can follow it in a stream.
impl<R: Read + Seek> Decode<ByteSource<'_, R>> for Packet {
    fn read(source: &mut ByteSource<'_, R>) -> Result<Self> {
        let (start, left) = (source.position(), source.remaining() / 8);
        let mut bytes = source.read_vec(HEADER_BYTES.min(left) as u64)?;
        let length = stated_length(&bytes).unwrap_or(left).min(left);
        bytes.extend(source.read_vec((length - bytes.len()) as u64)?);
        Self::decode(&bytes, source.context()).map_err(|error| error.after(start))
    }
}

impl<W: Write + Seek> Encode<ByteSink<'_, W>> for Packet {
    fn write(&self, sink: &mut ByteSink<'_, W>) -> Result<()> {
        let bytes = self.encode(sink.context())?;
        sink.write_bytes(&bytes)
    }
}

gamewire_core::impl_binrw!(Packet, Endian::Little);
