//! The type and the size in front of each body.

use gamewire_core::binrw::Endian;
use gamewire_core::codec::{Choice, DecodeBody, EncodeBody, Frame, Framing, Scope, read_slice};
use gamewire_core::{Context, Error, Result, message};

use crate::Packet;

/// The stock game's header, whose size counts the body.
#[message(little, frame)]
pub(crate) struct Header {
    #[wire(id)]
    r#type: u8,
    #[wire(length)]
    size: u16,
}

/// Pure Faction's header, whose size counts the header too.
#[message(little, frame)]
struct PureHeader {
    #[wire(id)]
    r#type: u8,
    #[wire(total_length)]
    size: u16,
}

/// Whether Pure Faction sends this type, and so it may have a [`PureHeader`].
pub(crate) fn is_pure_factions(r#type: u8) -> bool {
    matches!(r#type, 0x2a | 0x3a..=0x3e | 0x40 | 0xa1)
}

/// Whether a whole packet has a [`PureHeader`].
#[inline(always)]
pub(crate) fn counts_its_header(packet: &[u8]) -> bool {
    PureHeader::stated_bytes(packet) == Some(packet.len()) && is_pure_factions(packet[0])
}

/// The id of a whole packet. Two types have a layout for each version in their body's first byte.
#[inline(always)]
fn id_of(packet: &[u8], context: &Context) -> u32 {
    match *packet {
        [r#type @ (0x2a | 0xa1), _, _, version, ..] => {
            let versioned = u16::from_be_bytes([r#type, version]).into();
            if Packet::has_layout_in(versioned, context.edition()) {
                versioned
            } else {
                r#type.into()
            }
        }
        _ => packet.first().map_or(0, |&r#type| r#type.into()),
    }
}

impl Packet {
    /// The packet's first byte.
    #[inline]
    pub fn packet_type(&self) -> u8 {
        let ([0, r#type] | [r#type, _]) = self.id().to_be_bytes();
        r#type
    }

    /// Reads the packet that fills `bytes` from the offset `start` on.
    pub(crate) fn read_within(bytes: &[u8], start: usize, scope: Scope<'_>) -> Result<Self> {
        if !counts_its_header(&bytes[start..]) {
            return Self::read_after::<Header>(bytes, start, scope);
        }
        let mut packet = Self::read_after::<PureHeader>(bytes, start, scope)?;
        if let Some(size_includes_header) = packet.common_mut() {
            *size_includes_header = true;
        }
        Ok(packet)
    }

    #[inline(always)]
    fn read_after<H: Frame>(bytes: &[u8], start: usize, scope: Scope<'_>) -> Result<Self> {
        let (packet, context) = (&bytes[start..], scope.context());
        let id = id_of(packet, context);
        match H::read_header::<Self>(bytes, start, scope) {
            Ok((_, _, body)) => Self::read_body_at(id, bytes, body.start, scope),
            Err(error) if packet.len() < H::HEADER_BYTES => Err(error.in_message("packet")),
            Err(error) => Err(error.in_message(Self::name_of(id, context.edition()))),
        }
    }

    #[inline(never)]
    fn read_body_at(id: u32, bytes: &[u8], start: usize, scope: Scope<'_>) -> Result<Self> {
        read_slice(bytes, start, Endian::Little, scope, |source| Self::read_body(id, source))
    }

    fn write_after(&self, header: &impl Frame, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        header.write_around(self.packet_type().into(), self, context, out, |sink| {
            self.write_body(sink)
        })
    }
}

/// Chooses between the two headers.
pub(crate) enum PacketFraming {}

impl Framing<Packet> for PacketFraming {
    #[inline(always)]
    fn read(bytes: &[u8], scope: Scope<'_>) -> Result<Packet> {
        Packet::read_within(bytes, 0, scope)
    }

    fn write(packet: &Packet, context: &Context, out: &mut Vec<u8>) -> Result<()> {
        match packet.common() {
            None | Some(false) => packet.write_after(&Header {}, context, out),
            _ if is_pure_factions(packet.packet_type()) => {
                packet.write_after(&PureHeader {}, context, out)
            }
            _ => {
                let error = Error::ambiguous("only Pure Faction's types may count their header");
                Err(error.in_field("size_includes_header").within(packet))
            }
        }
    }

    fn measure(head: &[u8], _: &Context) -> Option<usize> {
        Header::stated_bytes(head)
    }
}
