//! Each layer from records back to bytes.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::StreamEncoder;
use gamewire_core::record::Record;
use gamewire_core::{Context, Direction, Message, Result};

use super::enciphering::{Enciphering, parse_cipher};
use super::layouts;
use super::records::{ONLY_CLIENTS, ONLY_SERVERS};
use crate::layers::known_version::KnownVersion;
use crate::notice::{AssumedVersion, ConsoleData, Enciphered, EncipheredData};
use crate::packet::LoginSeed;
use crate::query::ShardStatus;
use crate::{ClientPacket, Opening, Seed, ServerPacket, ShardQuery, Uo, huffman, version};

const SEED_FIRST: &str = "a client's stream starts with a seed";

pub(super) fn packets(uo: &Uo, direction: Direction) -> Box<dyn StreamEncoder + '_> {
    let mut version = uo.version();
    Box::new(move |record: &Record, out: &mut Vec<u8>| {
        write_packet(uo, record, direction, &mut version, out)
    })
}

pub(super) fn compressed(uo: &Uo, direction: Direction) -> Box<dyn StreamEncoder + '_> {
    let (mut version, mut cipher, mut packet) = (uo.version(), uo.server_cipher(), Vec::new());
    Box::new(move |record: &Record, out: &mut Vec<u8>| {
        if direction == ToServer {
            return write_error(ONLY_SERVERS, record, out);
        }
        if record.is::<AssumedVersion>() {
            let assumed = version::parse(&record.parse_leaf::<AssumedVersion>()?.version);
            let assumed = KnownVersion::Assumed(assumed.map_err(|error| record.locate(error))?);
            version = if version.certain().is_some() { version } else { assumed };
            return Ok(());
        }
        packet.clear();
        write_packet(uo, record, direction, &mut version, &mut packet)?;
        let start = out.len();
        huffman::encode(&packet, out);
        cipher.iter_mut().for_each(|cipher| cipher.apply(&mut out[start..]));
        Ok(())
    })
}

pub(super) fn client_stream(uo: &Uo, direction: Direction) -> Box<dyn StreamEncoder + '_> {
    if direction == ToClient {
        return Box::new(|record: &Record, out: &mut Vec<u8>| {
            write_error(ONLY_CLIENTS, record, out)
        });
    }
    let version = uo.version();
    Box::new(ClientStream {
        uo,
        written: 0,
        seed: None,
        notice: None,
        ciphers: Enciphering::default(),
        version,
        without_cipher: version,
    })
}

struct ClientStream<'a> {
    uo: &'a Uo,
    written: usize,
    seed: Option<u32>,
    /// The record of the cipher, until the seed that keys it has come too.
    notice: Option<Record>,
    ciphers: Enciphering,
    version: KnownVersion,
    /// The version that does not go by the login cipher. The first release wrote its records under it.
    without_cipher: KnownVersion,
}

impl StreamEncoder for ClientStream<'_> {
    fn write(&mut self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        self.written += 1;
        match self.seed {
            // A connection reports the cipher after the seed, and this layer before it.
            _ if self.written <= 2 && self.notice.is_none() && record.is::<Enciphered>() => {
                self.notice = Some(record.clone());
            }
            // A client that stays on its login connection changes to the game's cipher.
            Some(_) if self.ciphers.login_cipher().is_some() && record.is::<Enciphered>() => {
                self.notice = Some(record.clone());
            }
            Some(_) => return self.write_packet(record, out),
            None if record.data().is_some() || !out.is_empty() => {
                return write_error(SEED_FIRST, record, out);
            }
            None => self.write_opening(record, out)?,
        }
        if let Some(seed) = self.seed
            && let Some(notice) = self.notice.take()
        {
            let scheme = parse_cipher(&notice, self.uo.login_keys)?;
            self.ciphers.start(scheme, seed);
            self.version.learn_from_cipher(scheme);
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        self.notice.take().map_or(Ok(()), |notice| Err(notice.error(SEED_FIRST)))
    }
}

impl ClientStream<'_> {
    fn write_opening(&mut self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        let opening: Opening = if record.is::<LoginSeed>() {
            record.parse_leaf::<LoginSeed>()?.into()
        } else {
            record.parse_leaf::<Seed>()?.into()
        };
        self.version.learn_from_opening(&opening);
        (self.seed, self.without_cipher) = (Some(opening.seed()), self.version);
        opening.write(out)
    }

    fn write_packet(&mut self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        if record.data().is_some() {
            record.write::<ClientPacket>(ToServer, out)?;
        } else if record.layout().is_some() {
            write_packet(self.uo, record, ToServer, &mut self.version, out)?;
        } else if !write_unframed(self.uo, record, ToServer, out)? {
            let packet: ClientPacket = record.parse_leaf()?;
            let mut write = |version: KnownVersion| {
                out.truncate(start);
                record.write_parsed(&packet, context_of(record, self.uo, version, ToServer), out)
            };
            write(self.version).or_else(|error| write(self.without_cipher).map_err(|_| error))?;
            self.version.learn(&packet);
            self.without_cipher.learn(&packet);
        }
        self.ciphers.apply(ToServer, &mut out[start..]);
        Ok(())
    }
}

fn write_packet(
    uo: &Uo,
    record: &Record,
    direction: Direction,
    version: &mut KnownVersion,
    out: &mut Vec<u8>,
) -> Result<()> {
    let context = context_of(record, uo, *version, direction);
    if let Some(layout) = record.layout() {
        let start = out.len();
        layouts::write(record, layout, &context, out)?;
        if let (ToServer, Ok(packet)) = (direction, ClientPacket::decode(&out[start..], context)) {
            version.learn(&packet);
        }
        return Ok(());
    }
    if direction == ToClient || record.data().is_some() {
        return record.write::<ServerPacket>(context, out);
    }
    if record.is::<ShardQuery>() {
        return record.write::<ShardQuery>(context, out);
    }
    let packet: ClientPacket = record.parse_leaf()?;
    record.write_parsed(&packet, context, out)?;
    version.learn(&packet);
    Ok(())
}

/// What a record is written under.
pub(super) fn context_of(
    record: &Record,
    uo: &Uo,
    version: KnownVersion,
    direction: Direction,
) -> Context {
    version.context(direction).with_edition(record.edition()).with_code_page(uo.code_page)
}

/// Writes a record if it is one of those that stand in a stream outside the table of lengths, and tells
/// whether it is.
pub(super) fn write_unframed(
    uo: &Uo,
    record: &Record,
    direction: Direction,
    out: &mut Vec<u8>,
) -> Result<bool> {
    let context = context_of(record, uo, KnownVersion::Unknown, direction);
    match direction {
        ToServer if record.is::<ShardQuery>() => record.write::<ShardQuery>(context, out)?,
        ToClient if record.is::<ShardStatus>() => record.write::<ShardStatus>(context, out)?,
        _ if record.is::<EncipheredData>() => record.write::<EncipheredData>(context, out)?,
        _ if record.is::<ConsoleData>() => record.write::<ConsoleData>(context, out)?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// Writes back the record of an error, which is all that can stand here.
fn write_error(reason: &str, record: &Record, out: &mut Vec<u8>) -> Result<()> {
    out.extend_from_slice(record.data().ok_or_else(|| record.error(reason))?);
    Ok(())
}
