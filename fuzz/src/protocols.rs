//! Each protocol's options, and the way past its checksums and codings.

use gamewire::Direction;
use gamewire::gamewire_core::protocol::Protocol;
use gamewire::gro::prudp::{self, AccessKey};
use gamewire::gro::{Gro, frame};
use gamewire::nexus::Nexus;
use gamewire::rf::Rf;
use gamewire::samp::{Obfuscation, Samp};
use gamewire::uo::{Uo, huffman};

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

/// In the plain form of a datagram, a data packet's header is followed by one DO message, or by a
/// piece of a frame.
impl Fuzzed for Gro {
    const OPTIONS: &[&[(&str, &str)]] = &[&[], &[("access-key", "other")]];

    fn seal(layer: &str, _: Direction, plain: &[u8]) -> Vec<u8> {
        let framed = |message: &[u8]| {
            let mut framed = Vec::new();
            frame::write(message, &mut framed).map_or_else(|_| message.to_vec(), |()| framed)
        };
        match (layer, plain.split_first_chunk::<GRO_HEADER_BYTES>()) {
            ("do_frame", _) => framed(plain),
            ("datagram", Some((header, rest))) => {
                let is_whole = header[10] == 0 && header[3].is_multiple_of(2);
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
        if layer != "datagram" {
            return frame::open(bytes).ok().filter(|_| layer == "do_frame").map(<[u8]>::to_vec);
        }
        let packet = prudp::read(bytes, AccessKey::default())
            .next()?
            .ok()
            .filter(|it| it.piece().is_some())?;
        let (mut header, message) =
            (*bytes.first_chunk::<GRO_HEADER_BYTES>()?, frame::open(&packet.payload));
        // The flag for a stated size, and a session id that says whether to frame the rest.
        (header[2], header[3]) = (header[2] | 0x40, message.is_err().into());
        Some([&header, message.unwrap_or(&packet.payload)].concat())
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
