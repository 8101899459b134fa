//! A payload between its plain form and its form on the wire.

use gamewire_core::__private::spare;
use gamewire_core::{Error, ErrorKind, Result, zlib};
use rc4::{KeyInit, Rc4, StreamCipher};

use super::{Header, PrudpPacket};
use crate::field::StreamType;
use crate::limits;

const LOBBY_CIPHER_KEY: &[u8] = b"CD&ML";

/// The packet with this payload. `room` is what its datagram may still inflate to.
pub(super) fn decode(header: Header, coded: &[u8], room: &mut usize) -> Result<PrudpPacket> {
    let packet = PrudpPacket { header, ..PrudpPacket::default() };
    if coded.is_empty() || !header.has_coding() {
        return Ok(PrudpPacket { payload: spare::copy(coded).into(), ..packet });
    }
    let mut coded = spare::copy(coded);
    if header.source_type == StreamType::RV_SEC {
        apply_cipher(&mut coded)?;
    }
    if coded[0] == 0 {
        coded.remove(0);
        return Ok(PrudpPacket { compressed: Some(false), payload: coded.into(), ..packet });
    }
    let limit = limits::INFLATED_PACKET_BYTES.min(*room);
    let plain = inflate(&coded[1..], limit);
    *room -= plain.as_ref().map_or(limit, Vec::len);
    Ok(PrudpPacket { compressed: Some(true), payload: plain?.into(), zlib: coded.into(), ..packet })
}

/// Appends the payload as it travels.
pub(super) fn encode(packet: &PrudpPacket, out: &mut Vec<u8>) -> Result<()> {
    let PrudpPacket { header, compressed, payload, .. } = packet;
    let (start, refuse) =
        (out.len(), |reason| Err(Error::ambiguous(reason).in_field("compressed")));
    match (header.has_coding(), compressed) {
        (false, Some(_)) => return refuse("it is given, but this kind of packet is always plain"),
        (true, None) if !payload.is_empty() => {
            return refuse("it is missing, but a payload needs it");
        }
        (_, None) => out.extend_from_slice(payload),
        (true, Some(false)) => {
            out.push(0);
            out.extend_from_slice(payload);
        }
        (true, Some(true)) => deflate(packet, out).map_err(|error| error.in_field("payload"))?,
    }
    if header.has_coding() && header.source_type == StreamType::RV_SEC {
        apply_cipher(&mut out[start..])?;
    }
    Ok(())
}

/// Enciphers or deciphers. The cipher starts afresh for every packet.
fn apply_cipher(bytes: &mut [u8]) -> Result<()> {
    Rc4::new_from_slice(LOBBY_CIPHER_KEY).map_err(Error::invalid)?.apply_keystream(bytes);
    Ok(())
}

fn inflate(stream: &[u8], limit: usize) -> Result<Vec<u8>> {
    match zlib::inflate(stream, limit) {
        Ok((plain, length)) if length == stream.len() => Ok(plain),
        Ok((_, length)) => Err(Error::invalid(format_args!(
            "{} bytes follow the zlib stream",
            stream.len() - length
        ))),
        Err(error)
            if limit < limits::INFLATED_PACKET_BYTES
                && matches!(error.kind(), ErrorKind::Limit { .. }) =>
        {
            Err(Error::limit(
                "the datagram's inflated size in bytes",
                limits::INFLATED_DATAGRAM_BYTES,
            ))
        }
        Err(error) => Err(error),
    }
}

/// Appends a ratio and a zlib stream.
fn deflate(packet: &PrudpPacket, out: &mut Vec<u8>) -> Result<()> {
    let plain = packet.payload.as_slice();
    if plain.len() > limits::INFLATED_PACKET_BYTES {
        return Err(Error::limit("the inflated size in bytes", limits::INFLATED_PACKET_BYTES));
    }
    if let [1..=u8::MAX, kept @ ..] = packet.zlib.as_slice()
        && zlib::inflate(kept, plain.len())
            .is_ok_and(|(old, used)| old == plain && used == kept.len())
    {
        out.extend_from_slice(&packet.zlib);
        return Ok(());
    }
    let stream = zlib::deflate(plain)?;
    // A ratio of 0 would say that the payload is not compressed.
    out.push(plain.len().div_ceil(stream.len()).clamp(1, u8::MAX.into()) as u8);
    out.extend(stream);
    Ok(())
}
