//! Each protocol's options, and the way past its checksums and codings.

use gamewire::gamewire_core::protocol::Protocol;
use gamewire::gro::field::StreamType;
use gamewire::gro::prudp::{self, AccessKey, Header};
use gamewire::gro::{Gro, PrudpPacket, frame};
use gamewire::nexus::Nexus;
use gamewire::rf::Rf;
use gamewire::samp::{Obfuscation, Samp};
use gamewire::uo::{Uo, huffman};
use gamewire::{Direction, Message};

pub trait Fuzzed: Protocol {
    /// Sets of options to choose from.
    const OPTIONS: &[&[(&str, &str)]] = &[&[]];

    /// The layer that a connection is fed in each direction.
    const WIRE_LAYER: [&str; 2] = [Self::LAYERS[0].name(); 2];

    /// Makes bytes that a fuzzer can change freely into bytes that the layer accepts.
    fn seal(_layer: &str, _direction: Direction, plain: &[u8]) -> Vec<u8> {
        plain.to_vec()
    }

    /// The reverse, for seeds; `None` where there is nothing to undo.
    fn unseal(_layer: &str, _direction: Direction, _bytes: &[u8]) -> Option<Vec<u8>> {
        None
    }

    fn with_options(index: usize) -> Self {
        let mut protocol = Self::default();
        for (key, value) in Self::OPTIONS[index % Self::OPTIONS.len()] {
            let setting = Self::SETTINGS.iter().find(|setting| setting.key() == *key).unwrap();
            setting.set(&mut protocol, value).unwrap();
        }
        protocol
    }
}

impl Fuzzed for Rf {
    const OPTIONS: &[&[(&str, &str)]] = &[&[], &[("encoding", "shift_jis")]];
}

// Its cipher has no checksum, and the layer `message` is plain.
impl Fuzzed for Nexus {
    const OPTIONS: &[&[(&str, &str)]] =
        &[&[], &[("session-key", "56cd5378d29bc753b9141e19ad84b90e")]];
}

const SCRAMBLING: Obfuscation = Obfuscation::Client { server_port: 7777 };

impl Fuzzed for Samp {
    const OPTIONS: &[&[(&str, &str)]] = &[
        &[],
        &[("client-version", "0.3.DL"), ("encoding", "windows-1253")],
        &[("omp-key", "728251553")],
        &[("encoding", "gbk")],
    ];

    fn seal(layer: &str, direction: Direction, plain: &[u8]) -> Vec<u8> {
        if (layer, direction) == ("udp", Direction::ToServer) {
            SCRAMBLING.hide(plain)
        } else {
            plain.to_vec()
        }
    }

    fn unseal(layer: &str, direction: Direction, bytes: &[u8]) -> Option<Vec<u8>> {
        SCRAMBLING.reveal(bytes).ok().filter(|_| (layer, direction) == ("udp", Direction::ToServer))
    }
}

/// The header of a PRUDP data packet that states its size, up to that size.
const GRO_HEADER_BYTES: usize = 11;

/// A lobby's message after its size.
fn sized_rmc(message: &[u8]) -> Vec<u8> {
    [&(message.len() as u32).to_le_bytes(), message].concat()
}

/// The datagram of a lobby's data packet, if the header is one of those.
fn lobby_datagram(header: &[u8], payload: Vec<u8>) -> Option<Vec<u8>> {
    let header = Header::decode(header, Direction::ToServer).ok()?;
    let (compressed, payload, mut datagram) = (Some(false), payload.into(), Vec::new());
    let packet = PrudpPacket { header, compressed, payload, ..PrudpPacket::default() };
    prudp::write([&packet], AccessKey::default(), &mut datagram).ok()?;
    (header.source_type == StreamType::RV_SEC).then_some(datagram)
}

/// In the plain form of a datagram, a data packet's header is followed by one DO message, by a lobby's
/// message without its size, or by a piece of either.
impl Fuzzed for Gro {
    const OPTIONS: &[&[(&str, &str)]] = &[&[], &[("access-key", "other")]];

    fn seal(layer: &str, _: Direction, plain: &[u8]) -> Vec<u8> {
        let framed = |message: &[u8]| {
            let mut framed = Vec::new();
            frame::write(message, &mut framed).map_or_else(|_| message.to_vec(), |()| framed)
        };
        match (layer, plain.split_first_chunk::<GRO_HEADER_BYTES>()) {
            ("do_frame", _) => framed(plain),
            ("rmc", _) => sized_rmc(plain),
            ("datagram", Some((header, rest))) => {
                let is_whole = header[10] == 0 && header[3].is_multiple_of(2);
                let payload = if is_whole { sized_rmc(rest) } else { rest.to_vec() };
                if let Some(datagram) = lobby_datagram(header, payload) {
                    return datagram;
                }
                let coded = [&[0], &*if is_whole { framed(rest) } else { rest.to_vec() }].concat();
                let mut packet = [header, &(coded.len() as u16).to_le_bytes()[..], &coded].concat();
                let (words, left_over) = packet.as_chunks();
                let sum = words
                    .iter()
                    .fold(0_u32, |sum, &word| sum.wrapping_add(u32::from_le_bytes(word)));
                packet.push(
                    sum.to_le_bytes()
                        .iter()
                        .chain(left_over)
                        .fold(0, |sum, byte| byte.wrapping_add(sum)),
                );
                packet
            }
            _ => plain.to_vec(),
        }
    }

    fn unseal(layer: &str, _: Direction, bytes: &[u8]) -> Option<Vec<u8>> {
        let without_size = |message: &[u8]| {
            message.get(4..).filter(|rest| sized_rmc(rest) == message).map(<[u8]>::to_vec)
        };
        let without_frame = |frame: &[u8]| frame::open(frame).ok().map(<[u8]>::to_vec);
        let packet = match layer {
            "rmc" => return without_size(bytes),
            "do_frame" => return without_frame(bytes),
            "datagram" => prudp::read(bytes, AccessKey::default()).next()?.ok()?,
            _ => return None,
        };
        let message = match packet.lobby_piece() {
            Some(piece) => without_size(piece.bytes),
            None => without_frame(packet.piece()?.bytes),
        };
        let mut header = *bytes.first_chunk::<GRO_HEADER_BYTES>()?;
        // The flag for a stated size, and a session id that says whether to frame the rest.
        (header[2], header[3]) = (header[2] | 0x40, message.is_none().into());
        Some([&header[..], message.as_deref().unwrap_or(&packet.payload)].concat())
    }
}

impl Fuzzed for Uo {
    const OPTIONS: &[&[(&str, &str)]] = &[
        &[],
        &[("client-version", "7.0.50.0")],
        &[("client-version", "5.0.9.1")],
        &[("client-version", "4.0.0")],
        &[("client-version", "2.0.3")],
        &[("game-seed", "3282524e")],
        &[("login-keys", "1badc0de,5eed1234"), ("encoding", "utf-8")],
    ];

    const WIRE_LAYER: [&str; 2] = ["client_stream", "compressed"];

    fn seal(layer: &str, _: Direction, plain: &[u8]) -> Vec<u8> {
        let mut block = Vec::new();
        if layer == "compressed" {
            huffman::encode(plain, &mut block)
        } else {
            block.extend(plain)
        }
        block
    }

    fn unseal(layer: &str, _: Direction, bytes: &[u8]) -> Option<Vec<u8>> {
        let (mut decoder, mut plain) = (huffman::Decoder::new(), Vec::new());
        decoder.decode(bytes, &mut plain);
        (layer == "compressed" && decoder.is_between_blocks()).then_some(plain)
    }
}
