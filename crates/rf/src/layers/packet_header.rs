//! The type and the size in front of each body.

use gamewire_core::__private::EncodeAfterId;
use gamewire_core::binrw::Endian;
use gamewire_core::codec::{Choice, DecodeBody, Frame, Framing, Scope, SliceSink, read_slice};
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
#[inline]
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

    /// Appends a packet of a type that may count its header, or of an unknown one.
    fn write_as_marked(
        &self,
        context: &Context,
        out: &mut Vec<u8>,
        write_body: impl FnOnce(&mut SliceSink<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        let r#type = self.packet_type();
        match self.common() {
            None | Some(false) => {
                Header {}.write_around(r#type.into(), self, context, out, write_body)
            }
            _ if is_pure_factions(r#type) => {
                PureHeader {}.write_around(r#type.into(), self, context, out, write_body)
            }
            _ => {
                let error = Error::ambiguous("only Pure Faction's types may count their header");
                Err(error.in_field("size_includes_header").within(self))
            }
        }
    }
}

/// Chooses between the two headers.
pub(crate) enum PacketFraming {}

impl Framing<Packet> for PacketFraming {
    #[inline(always)]
    fn read(bytes: &[u8], scope: Scope<'_>) -> Result<Packet> {
        Packet::read_within(bytes, 0, scope)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(
        packet: &Packet,
        id: Option<u32>,
        context: &Context,
        out: &mut Vec<u8>,
        write_fields: impl FnOnce(&mut SliceSink<'_, '_>) -> Result<()>,
    ) -> Result<()> {
        match (id, packet) {
            (Some(r#type @ ..=0xff), _) if !is_pure_factions(r#type as u8) => {
                Header {}.write_around(r#type, packet, context, out, write_fields)
            }
            (None, Packet::Unknown(unknown)) => {
                packet.write_as_marked(context, out, |sink| unknown.write_after_id(sink))
            }
            _ => packet.write_as_marked(context, out, write_fields),
        }
    }

    fn measure(head: &[u8], _: &Context) -> Option<usize> {
        Header::stated_bytes(head)
    }
}
