//! Each layer from bytes to records.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::{Layer, Output};
use gamewire_core::{Error, Role};

use super::{encoders, layouts};
use crate::cipher::{Detected, Detector};
use crate::connection::events::{Progress, Undecoded, report_cipher};
use crate::layers::key_exchange::{self, Start};
use crate::layers::known_version::{
    CHARACTER_LIST_ID, FEATURES_ID, KnownVersion, NEWEST, guess_from_features,
};
use crate::messages::opening::{LOGIN_SEED_ID, SEED_BYTES};
use crate::notice::AssumedVersion;
use crate::query::AdminLogin;
use crate::{Item, Opening, Seed, ShardQuery, Uo, frame, huffman};

pub(crate) const LAYERS: &[Layer<Uo>] = &[
    Layer::of_stream(
        "client_stream",
        "a client's stream from its first byte: the seed, then packets, enciphered or not",
        decode_client_stream,
        encoders::client_stream,
    )
    .only(ToServer),
    Layer::of_stream(
        "compressed",
        "a game server's stream, from the start of a block that starts a packet",
        decode_compressed,
        encoders::compressed,
    )
    .only(ToClient),
    Layer::of_stream("packet", "one or more whole plain packets", decode_plain, encoders::packets),
];

pub(super) const ONLY_SERVERS: &str =
    "only a server's bytes are compressed, so the direction has to be s2c";
pub(super) const ONLY_CLIENTS: &str =
    "only a client's bytes have a seed, so the direction has to be c2s";

fn decode_plain(uo: &Uo, bytes: &[u8], output: &mut Output<'_, Item>) {
    if output.direction() == ToServer && ShardQuery::fills(bytes) {
        output.decode::<ShardQuery>(bytes, &output.context().with_code_page(uo.code_page));
    } else {
        decode_packets(uo, bytes, uo.version(), Progress::default(), output);
    }
}

fn decode_packets(
    uo: &Uo,
    mut plain: &[u8],
    mut version: KnownVersion,
    mut progress: Progress,
    output: &mut Output<'_, Item>,
) {
    while !plain.is_empty() {
        let context = version.context(output.direction()).with_code_page(uo.code_page);
        let (packet, rest) = match layouts::split(plain, &context, output.overlay()) {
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

fn decode_compressed(uo: &Uo, bytes: &[u8], output: &mut Output<'_, Item>) {
    if output.direction() == ToServer {
        return refuse_bytes(ONLY_SERVERS, bytes, output);
    }
    let (mut stream, mut plain, mut version) = (bytes.to_vec(), Vec::new(), uo.version());
    uo.server_cipher().iter_mut().for_each(|cipher| cipher.apply(&mut stream));
    huffman::Decoder::new().decode(&stream, &mut plain);
    if version == KnownVersion::Unknown
        && let Some(older) = guess_version(&plain).in_force().filter(|&it| it != NEWEST)
    {
        version = KnownVersion::Assumed(older);
        let notice = AssumedVersion { version: older.to_string() };
        output.message(&notice.into(), Role::Payload, &[], output.tracer());
    }
    decode_packets(uo, &plain, version, Progress::default(), output);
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

fn decode_client_stream(uo: &Uo, bytes: &[u8], output: &mut Output<'_, Item>) {
    if output.direction() == ToClient {
        return refuse_bytes(ONLY_CLIENTS, bytes, output);
    }
    let (mut version, mut progress) = (uo.version(), Progress::default());
    let Some((opening, length)) = Opening::read(bytes, |_| bytes.len() == SEED_BYTES) else {
        return match bytes {
            [] | [LOGIN_SEED_ID, ..] => decode_packets(uo, bytes, version, progress, output),
            _ => drop(output.decode::<Seed>(bytes, &ToServer.into())),
        };
    };
    version.learn_from_opening(&opening);
    let (seed, mut packets) = (opening.seed(), bytes[length..].to_vec());
    let key_bytes = match key_exchange::start(&packets, ToServer) {
        Start::Packet(length) if seed == key_exchange::SEED => length,
        _ => 0,
    };
    let detector = Detector::new(seed, version.certain(), uo.login_keys);
    let detected = detector.find_login(&packets[key_bytes..]).map(|(detected, _)| detected);
    if key_bytes > 0 && detected.is_some_and(|it| it != Detected::PlainLogin) {
        progress.report_opening(&opening, &bytes[..length], output);
        decode_packets(uo, &packets[..key_bytes], version, progress, output);
        Undecoded::Enciphered.announce(output);
        return Undecoded::Enciphered.report(&packets[key_bytes..], output);
    }
    let detected = detected.unwrap_or(Detected::Other);
    report_cipher(detected, output);
    progress.report_opening(&opening, &bytes[..length], output);
    match detected {
        Detected::PlainLogin => {}
        Detected::Enciphered { scheme, .. } => {
            version.learn_from_cipher(scheme);
            scheme.client_cipher(seed).decipher(&mut packets);
        }
        Detected::Query => return decode_query(uo, &packets, version, progress, output),
        Detected::Other => progress.doubt(),
    }
    decode_packets(uo, &packets, version, progress, output);
}

/// Decodes the query that `bytes` start with, and what follows it.
fn decode_query(
    uo: &Uo,
    bytes: &[u8],
    version: KnownVersion,
    mut progress: Progress,
    output: &mut Output<'_, Item>,
) {
    let (query, rest) = bytes.split_at(ShardQuery::split(bytes).unwrap_or(bytes).len());
    let context = output.context().with_code_page(uo.code_page);
    if progress.report_query(query, &context, output) != Some(AdminLogin::ID) {
        decode_packets(uo, rest, version, progress, output);
    } else if !rest.is_empty() {
        Undecoded::Console.announce(output);
        Undecoded::Console.report(rest, output);
    }
}

fn refuse_bytes(reason: &str, bytes: &[u8], output: &mut Output<'_, Item>) {
    output.error(&Error::invalid(reason).at(0).in_message("stream"), bytes, output.tracer());
}
