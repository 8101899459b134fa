//! PRUDP, the reliable transport: the packets of a datagram, their checksums, and the cipher and
//! compression of their payloads.
//!
//! ```
//! use gamewire_gro::fragment::Piece;
//! use gamewire_gro::prudp::{self, AccessKey, PrudpPacket};
//!
//! let mut datagram = Vec::new();
//! let packet = PrudpPacket::data(Piece::new(7, 0, &[1, 0, 0, 0, 0xfe, 0xff]));
//! prudp::write([&packet], AccessKey::default(), &mut datagram)?;
//!
//! let read: Vec<_> = prudp::read(&datagram, AccessKey::default()).collect::<Result<_, _>>()?;
//! assert_eq!((read.len(), &read[0].payload), (1, &packet.payload));
//! # Ok::<(), gamewire_gro::Error>(())
//! ```

mod checksum;
mod coding;
mod packet;

use std::ops::Range;

use gamewire_core::bitvec::order::Lsb0;
use gamewire_core::codec::{BitReader, Scope, Source, all_or_nothing};
use gamewire_core::inspect::View;
use gamewire_core::{Context, Error, Message, Result};

pub use self::checksum::AccessKey;
pub(crate) use self::checksum::{check_checksum, checksum};
pub use self::packet::{Header, PrudpPacket};
use crate::field::{PacketFlags, StreamType};
use crate::limits;

const NAME: &str = "prudp_packet";

/// The packets of a datagram. One that is malformed is an error, and those after it still follow if
/// it states its size.
pub fn read(datagram: &[u8], key: AccessKey) -> impl Iterator<Item = Result<PrudpPacket>> {
    let mut packets = Packets::new(datagram, key);
    std::iter::from_fn(move || Some(packets.next(Scope::new(&Context::ANY))?.1))
}

/// Appends the datagram of these packets to `out`, which is left as it was after an error.
///
/// # Errors
///
/// If a value does not fit its field, or a packet other than the last lacks
/// [`HAS_SIZE`](PacketFlags::HAS_SIZE).
pub fn write<'a>(
    packets: impl IntoIterator<Item = &'a PrudpPacket>,
    key: AccessKey,
    out: &mut Vec<u8>,
) -> Result<()> {
    let mut packets = packets.into_iter().peekable();
    all_or_nothing(out, |out| {
        while let Some(packet) = packets.next() {
            write_packet(packet, packets.peek().is_none(), key, out)?;
        }
        Ok(())
    })
}

/// Appends one packet of a datagram.
pub(crate) fn write_packet(
    packet: &PrudpPacket,
    is_last: bool,
    key: AccessKey,
    out: &mut Vec<u8>,
) -> Result<()> {
    let (start, has_size) = (out.len(), packet.header.flags.contains(PacketFlags::HAS_SIZE));
    if !has_size && !is_last {
        let error = Error::ambiguous("without `has_size`, it would take in the packets after it");
        return Err(error.in_field("flags").in_message(NAME));
    }
    packet.header.write_to(&Context::ANY, out).map_err(|error| error.in_message(NAME))?;
    let size_at = out.len();
    if has_size {
        out.extend_from_slice(&[0; 2]);
    }
    let payload_at = out.len();
    coding::encode(packet, out).map_err(|error| error.in_message(NAME))?;
    if has_size {
        let size = out.len() - payload_at;
        let too_long =
            |_| Error::out_of_range(size, "0 to 65535").in_field("size").in_message(NAME);
        out[size_at..payload_at]
            .copy_from_slice(&u16::try_from(size).map_err(too_long)?.to_le_bytes());
    }
    out.push(keyed_checksum(&out[start..], &packet.header, key));
    Ok(())
}

fn keyed_checksum(bytes: &[u8], header: &Header, key: AccessKey) -> u8 {
    checksum(bytes).wrapping_add(if header.source_type == StreamType::RV_SEC { key.sum } else { 0 })
}

/// Walks through a datagram.
pub(crate) struct Packets<'a> {
    /// The unread bytes, or `None` after the last packet. An empty datagram is `Some`, and gives an
    /// error.
    rest: Option<&'a [u8]>,
    key: AccessKey,
    room_to_inflate: usize,
}

impl<'a> Packets<'a> {
    pub(crate) fn new(datagram: &'a [u8], key: AccessKey) -> Self {
        Self { rest: Some(datagram), key, room_to_inflate: limits::INFLATED_DATAGRAM_BYTES }
    }

    /// The next packet's bytes, and the packet. One whose end is not known takes all that is left.
    pub(crate) fn next(&mut self, scope: Scope<'_>) -> Option<(&'a [u8], Result<PrudpPacket>)> {
        let rest = self.rest.take()?;
        let (bytes, packet) = match read_framing(rest, scope) {
            Ok((header, payload)) => {
                let (bytes, after) = rest.split_at(payload.end + 1);
                self.rest = Some(after).filter(|after| !after.is_empty());
                (bytes, self.open(header, bytes, payload, scope))
            }
            Err(error) => (rest, Err(error)),
        };
        Some((bytes, packet.map_err(|error| error.in_message(NAME))))
    }

    /// The next packet's header, if it is `wanted` and the checksum holds. Nothing is inflated.
    pub(crate) fn peek_if(&self, wanted: impl FnOnce(&Header) -> bool) -> Option<Header> {
        self.check_if(wanted).map(|(header, _)| header)
    }

    /// Passes over the next packet if [`peek_if`](Self::peek_if) would give its header, and tells
    /// whether it did.
    pub(crate) fn skip_if(&mut self, unwanted: impl FnOnce(&Header) -> bool) -> bool {
        let Some((_, after)) = self.check_if(unwanted) else { return false };
        self.rest = Some(after).filter(|after| !after.is_empty());
        true
    }

    fn check_if(&self, matches: impl FnOnce(&Header) -> bool) -> Option<(Header, &'a [u8])> {
        let rest = self.rest?;
        let (header, payload) = read_framing(rest, Scope::new(&Context::ANY)).ok()?;
        let is_sound =
            || rest[payload.end] == keyed_checksum(&rest[..payload.end], &header, self.key);
        (matches(&header) && is_sound()).then(|| (header, &rest[payload.end + 1..]))
    }

    fn open(
        &mut self,
        header: Header,
        bytes: &[u8],
        payload: Range<usize>,
        scope: Scope<'_>,
    ) -> Result<PrudpPacket> {
        let span = |name, bytes: Range<usize>, value: View<'_>| {
            scope.span(name, bytes.start * 8..bytes.end * 8, value);
        };
        let (coded, stated) = (&bytes[payload.clone()], bytes[payload.end]);
        check_checksum(stated, keyed_checksum(&bytes[..payload.end], &header, self.key))
            .inspect_err(|_| span("payload", payload.clone(), View::Bytes(coded)))
            .map_err(|error| error.at(payload.end * 8))?;
        let packet = coding::decode(header, coded, &mut self.room_to_inflate)
            .map_err(|error| error.at(payload.start * 8).in_field("payload"))?;
        let after_ratio = payload.start + usize::from(packet.compressed.is_some());
        let ratio = packet.zlib.first().map_or(0, |&ratio| ratio.into());
        span("ratio", payload.start..after_ratio, View::Unsigned(ratio));
        span("payload", after_ratio..payload.end, View::Bytes(&packet.payload));
        span("checksum", payload.end..bytes.len(), View::Unsigned(stated.into()));
        Ok(packet)
    }
}

/// Reads the header and the size, and gives where the coded payload is. The checksum is there too.
fn read_framing(bytes: &[u8], scope: Scope<'_>) -> Result<(Header, Range<usize>)> {
    match scope.tracer() {
        None => read_framing_as::<false>(bytes, scope),
        Some(_) => read_framing_as::<true>(bytes, scope),
    }
}

fn read_framing_as<const TRACED: bool>(
    bytes: &[u8],
    scope: Scope<'_>,
) -> Result<(Header, Range<usize>)> {
    let mut reader = BitReader::<Lsb0, TRACED>::new(bytes, scope);
    let header: Header = reader.read()?;
    let size = if header.flags.contains(PacketFlags::HAS_SIZE) {
        reader.field::<u16>("size")?.into()
    } else {
        (reader.remaining() / 8).saturating_sub(1)
    };
    let start = reader.position() / 8;
    let payload = reader.skip(size as u64 * 8).map_err(|error| error.in_field("payload"))?;
    if let Err(error) = reader.require(1, 8) {
        reader.mark("payload", payload.start, View::Bytes(&bytes[start..]));
        return Err(error.in_field("checksum"));
    }
    Ok((header, start..start + size))
}
