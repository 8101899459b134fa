//! Each layer from bytes to records, and back.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::{Layer, Output};
use gamewire_core::record::Record;
use gamewire_core::{Direction, Error, Result, Role};

use crate::cipher::{Cipher, Detected, detect};
use crate::connection::events::{Progress, report_cipher};
use crate::layers::known_version::{
    CHARACTER_LIST_ID, FEATURES_ID, KnownVersion, NEWEST, guess_from_features,
};
use crate::messages::opening::{LOGIN_SEED_ID, SEED_BYTES};
use crate::notice::{AssumedVersion, Enciphered, Phase};
use crate::packet::LoginSeed;
use crate::{ClientPacket, Item, Opening, Seed, ServerPacket, Uo, frame, huffman, version};

pub(crate) const LAYERS: &[Layer<Uo>] = &[
    Layer::new(
        "client_stream",
        "a client's stream from its first byte: the seed, then packets, enciphered or not",
        decode_client_stream,
        encode_client_stream,
    )
    .only(ToServer),
    Layer::new(
        "compressed",
        "a game server's stream, from the start of a block that starts a packet",
        decode_compressed,
        encode_compressed,
    )
    .only(ToClient),
    Layer::new(
        "packet",
        "one or more whole plain packets",
        |uo, bytes, output| decode_packets(bytes, uo.version(), Progress::default(), output),
        |uo, direction, records, out| {
            let mut version = uo.version();
            records.iter().try_for_each(|it| encode_packet(it, direction, &mut version, out))
        },
    ),
];

const ONLY_SERVERS: &str = "only a server's bytes are compressed, so the direction has to be s2c";
const ONLY_CLIENTS: &str = "only a client's bytes have a seed, so the direction has to be c2s";

fn decode_packets(
    mut plain: &[u8],
    mut version: KnownVersion,
    mut progress: Progress,
    output: &mut Output<'_, Item>,
) {
    while !plain.is_empty() {
        let context = version.context(output.direction());
        let (packet, rest) = match frame::split(plain, context) {
            Ok(split) => split.unwrap_or((plain, &[])),
            Err(error) => {
                return output.error(&progress.explain(&error, version), plain, output.tracer());
            }
        };
        if let Some(Item::ClientPacket(packet)) = progress.report(packet, &context, output) {
            version.learn(&packet);
        }
        plain = rest;
    }
}

fn encode_packet(
    record: &Record,
    direction: Direction,
    version: &mut KnownVersion,
    out: &mut Vec<u8>,
) -> Result<()> {
    let context = version.context(direction);
    if direction == ToClient || record.data().is_some() {
        return record.write::<ServerPacket>(context, out);
    }
    let packet: ClientPacket = record.parse_leaf()?;
    record.write_parsed(&packet, context, out)?;
    version.learn(&packet);
    Ok(())
}

fn decode_compressed(uo: &Uo, bytes: &[u8], output: &mut Output<'_, Item>) {
    if output.direction() == ToServer {
        return refuse_bytes(ONLY_SERVERS, bytes, output);
    }
    let (mut stream, mut plain, mut version) = (bytes.to_vec(), Vec::new(), uo.version());
    apply(uo.server_cipher(), &mut stream);
    huffman::Decoder::new().decode(&stream, &mut plain);
    if version == KnownVersion::Unknown
        && let Some(older) = guess_version(&plain).in_force().filter(|&it| it != NEWEST)
    {
        version = KnownVersion::Assumed(older);
        let notice = AssumedVersion { version: older.to_string() };
        output.message(&notice.into(), Role::Payload, &[], output.tracer());
    }
    decode_packets(&plain, version, Progress::default(), output);
}

/// What the features and the character list suggest, if a stream starts with them. The ends of blocks
/// play no part, since encoding does not keep them.
fn guess_version(plain: &[u8]) -> KnownVersion {
    let guess = guess_from_features(plain, |_| false).filter(|_| plain[0] == FEATURES_ID);
    let Some(mut version) = guess.map(KnownVersion::Assumed) else { return KnownVersion::Unknown };
    let split = |plain| frame::split(plain, version.context(ToClient)).ok().flatten();
    if let Some((list @ [CHARACTER_LIST_ID, ..], _)) = split(plain).and_then(|it| split(it.1)) {
        version.learn_from_character_list(list);
    }
    version
}

fn encode_compressed(
    uo: &Uo,
    direction: Direction,
    records: &[Record],
    out: &mut Vec<u8>,
) -> Result<()> {
    if direction == ToServer {
        return refuse_messages(ONLY_SERVERS, records, out);
    }
    let (mut version, mut packet) = (uo.version(), Vec::new());
    for record in records {
        if record.is::<AssumedVersion>() {
            let assumed = version::parse(&record.parse_leaf::<AssumedVersion>()?.version);
            let assumed = KnownVersion::Assumed(assumed.map_err(|error| record.locate(error))?);
            version = if version.certain().is_some() { version } else { assumed };
            continue;
        }
        packet.clear();
        encode_packet(record, direction, &mut version, &mut packet)?;
        huffman::encode(&packet, out);
    }
    apply(uo.server_cipher(), out);
    Ok(())
}

fn decode_client_stream(uo: &Uo, bytes: &[u8], output: &mut Output<'_, Item>) {
    if output.direction() == ToClient {
        return refuse_bytes(ONLY_CLIENTS, bytes, output);
    }
    let (mut version, mut progress) = (uo.version(), Progress::default());
    let Some((opening, length)) = Opening::read(bytes, |_| bytes.len() == SEED_BYTES) else {
        return match bytes {
            [] | [LOGIN_SEED_ID, ..] => decode_packets(bytes, version, progress, output),
            _ => drop(output.decode::<Seed>(bytes, &ToServer.into())),
        };
    };
    version.learn_from_opening(&opening);
    let mut packets = bytes[length..].to_vec();
    let detected = detect(opening.seed(), version.certain(), &packets).unwrap_or(Detected::Other);
    report_cipher(detected, output);
    progress.report_opening(&opening, &bytes[..length], output);
    apply(detected.cipher(opening.seed(), ToServer), &mut packets);
    decode_packets(&packets, version, progress, output);
}

fn encode_client_stream(
    uo: &Uo,
    direction: Direction,
    records: &[Record],
    out: &mut Vec<u8>,
) -> Result<()> {
    if direction == ToClient {
        return refuse_messages(ONLY_CLIENTS, records, out);
    }
    // A connection reports the cipher after the seed, and this layer before it.
    let notice = records.iter().take(2).position(Record::is::<Enciphered>);
    let mut others = records.iter().enumerate().filter(|it| Some(it.0) != notice).map(|it| it.1);
    let opening: Opening = match others.next() {
        Some(first) if first.is::<LoginSeed>() => first.parse_leaf::<LoginSeed>()?.into(),
        Some(first) if first.data().is_none() => first.parse_leaf::<Seed>()?.into(),
        _ => return refuse_messages("a client's stream starts with a seed", records, out),
    };
    let mut version = uo.version();
    version.learn_from_opening(&opening);
    opening.write(out)?;
    let start = out.len();
    others.try_for_each(|record| encode_packet(record, direction, &mut version, out))?;
    let cipher = notice.map(|at| parse_cipher(&records[at], opening.seed())).transpose()?;
    apply(cipher, &mut out[start..]);
    Ok(())
}

fn parse_cipher(record: &Record, seed: u32) -> Result<Cipher> {
    let Enciphered { phase, version } = record.parse_leaf()?;
    let cipher = match (phase, version) {
        (Phase::GAME, _) => Ok(Cipher::game(seed, ToServer)),
        (Phase::LOGIN, Some(text)) => version::parse(&text)
            .map(|version| Cipher::login(seed, version))
            .map_err(|error| error.in_field("version")),
        (Phase::LOGIN, None) => Err(Error::invalid("is missing").in_field("version")),
        _ => Err(Error::out_of_range(phase, "0 is login and 1 is game").in_field("phase")),
    };
    cipher.map_err(|error| record.locate(error.in_message("cipher")))
}

fn apply(cipher: Option<Cipher>, bytes: &mut [u8]) {
    if let Some(mut cipher) = cipher {
        cipher.apply(bytes);
    }
}

fn refuse_bytes(reason: &str, bytes: &[u8], output: &mut Output<'_, Item>) {
    output.error(&Error::invalid(reason).at(0).in_message("stream"), bytes, output.tracer());
}

/// Writes back the records of errors, which are all that can stand here.
fn refuse_messages(reason: &str, records: &[Record], out: &mut Vec<u8>) -> Result<()> {
    for record in records {
        out.extend_from_slice(record.data().ok_or_else(|| record.error(reason))?);
    }
    Ok(())
}
