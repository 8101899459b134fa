//! Each layer from bytes to records.

use gamewire_core::Direction::{ToClient, ToServer};
use gamewire_core::protocol::{Layer, Output};
use gamewire_core::{Error, Role};

use super::encoders;
use crate::cipher::{Cipher, Detected, Detector};
use crate::connection::events::{Progress, report_cipher};
use crate::layers::known_version::{
    CHARACTER_LIST_ID, FEATURES_ID, KnownVersion, NEWEST, guess_from_features,
};
use crate::messages::opening::{LOGIN_SEED_ID, SEED_BYTES};
use crate::notice::AssumedVersion;
use crate::{Item, Opening, Seed, Uo, frame, huffman};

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
    Layer::of_stream(
        "packet",
        "one or more whole plain packets",
        |uo, bytes, output| decode_packets(uo, bytes, uo.version(), Progress::default(), output),
        encoders::packets,
    ),
];

pub(super) const ONLY_SERVERS: &str =
    "only a server's bytes are compressed, so the direction has to be s2c";
pub(super) const ONLY_CLIENTS: &str =
    "only a client's bytes have a seed, so the direction has to be c2s";

fn decode_packets(
    uo: &Uo,
    mut plain: &[u8],
    mut version: KnownVersion,
    mut progress: Progress,
    output: &mut Output<'_, Item>,
) {
    while !plain.is_empty() {
        let context = version.context(output.direction()).with_code_page(uo.code_page);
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
    let mut packets = bytes[length..].to_vec();
    let detector = Detector::new(opening.seed(), version.certain(), uo.login_keys);
    let detected = detector.find_login(&packets).map_or(Detected::Other, |(detected, _)| detected);
    report_cipher(detected, output);
    progress.report_opening(&opening, &bytes[..length], output);
    version.learn_from_cipher(detected);
    if detected == Detected::Other {
        progress.doubt();
    }
    apply(detected.cipher(opening.seed(), ToServer), &mut packets);
    decode_packets(uo, &packets, version, progress, output);
}

fn apply(cipher: Option<Cipher>, bytes: &mut [u8]) {
    if let Some(mut cipher) = cipher {
        cipher.apply(bytes);
    }
}

fn refuse_bytes(reason: &str, bytes: &[u8], output: &mut Output<'_, Item>) {
    output.error(&Error::invalid(reason).at(0).in_message("stream"), bytes, output.tracer());
}
