//! Each layer from records back to bytes.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::StreamEncoder;
use gamewire_core::record::Record;
use gamewire_core::{Direction, Error, Result};

use super::records::{ONLY_CLIENTS, ONLY_SERVERS};
use crate::cipher::{Cipher, Detected};
use crate::layers::known_version::KnownVersion;
use crate::notice::{AssumedVersion, Enciphered, Phase};
use crate::packet::LoginSeed;
use crate::{ClientPacket, Opening, Seed, ServerPacket, Uo, huffman, version};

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
        cipher: None,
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
    cipher: Option<Cipher>,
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
            Some(_) => return self.write_packet(record, out),
            None if record.data().is_some() || !out.is_empty() => {
                return write_error(SEED_FIRST, record, out);
            }
            None => self.write_opening(record, out)?,
        }
        if let Some(seed) = self.seed
            && let Some(notice) = self.notice.take()
        {
            let detected = parse_cipher(&notice, self.uo.login_keys)?;
            self.cipher = detected.cipher(seed, ToServer);
            self.version.learn_from_cipher(detected);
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
        } else {
            let packet: ClientPacket = record.parse_leaf()?;
            let mut write = |version: KnownVersion| {
                out.truncate(start);
                let context = version.context(ToServer).with_code_page(self.uo.code_page);
                record.write_parsed(&packet, context, out)
            };
            write(self.version).or_else(|error| write(self.without_cipher).map_err(|_| error))?;
            self.version.learn(&packet);
            self.without_cipher.learn(&packet);
        }
        self.cipher.iter_mut().for_each(|cipher| cipher.apply(&mut out[start..]));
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
    let context = version.context(direction).with_code_page(uo.code_page);
    if direction == ToClient || record.data().is_some() {
        return record.write::<ServerPacket>(context, out);
    }
    let packet: ClientPacket = record.parse_leaf()?;
    record.write_parsed(&packet, context, out)?;
    version.learn(&packet);
    Ok(())
}

pub(super) fn parse_cipher(record: &Record, login_keys: Option<[u32; 2]>) -> Result<Detected> {
    let Enciphered { phase, version } = record.parse_leaf()?;
    let cipher = match (phase, version) {
        (Phase::GAME, _) => Ok(Detected::GameCipher),
        (Phase::LOGIN, Some(text)) => version::parse(&text)
            .map(Detected::LoginCipher)
            .map_err(|error| error.in_field("version")),
        (Phase::LOGIN, None) => login_keys.map(Detected::OwnLoginCipher).ok_or_else(|| {
            Error::invalid("is missing, and so is the option `login-keys`").in_field("version")
        }),
        _ => Err(Error::out_of_range(phase, "0 is login and 1 is game").in_field("phase")),
    };
    cipher.map_err(|error| record.locate(error.in_message("cipher")))
}

/// Writes back the record of an error, which is all that can stand here.
fn write_error(reason: &str, record: &Record, out: &mut Vec<u8>) -> Result<()> {
    out.extend_from_slice(record.data().ok_or_else(|| record.error(reason))?);
    Ok(())
}
