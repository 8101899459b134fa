//! Two ends with frames, back to back.

use std::time::Instant;

use gamewire_uo::Direction::{self, ToClient, ToServer};
use gamewire_uo::end::{ClientEvent, Frame, ServerEvent, StreamEnd};
use gamewire_uo::packet::*;
use gamewire_uo::query::{AdminLogin, ShardStatusRequest};
use gamewire_uo::{ClientEnd, Message, Seed, ServerEnd, ShardQuery};

use crate::pair::*;

pub(crate) struct Proxy {
    near: ServerEnd,
    far: Option<ClientEnd>,
    random: fastrand::Rng,
    /// The bytes of each frame that has passed, by direction.
    pub(crate) frames: [Vec<Vec<u8>>; 2],
}

impl Proxy {
    pub(crate) fn new(near: ServerEnd, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { near: near.with_frames(), far: None, random, frames: Default::default() }
    }

    /// What comes out on the other side.
    pub(crate) fn pass(&mut self, direction: Direction, bytes: &[u8]) -> Vec<u8> {
        let (mut out, frames) = (Vec::new(), &mut self.frames[direction.index()]);
        if direction == ToClient {
            for event in feed(self.far.as_mut().unwrap(), bytes, &mut self.random) {
                let ClientEvent::Frame(frame) = event else { panic!("{event:?}") };
                self.near.send_frame(&frame, &mut out).unwrap();
                frames.push(frame.bytes().to_vec());
            }
            return [out, polled(&mut self.near, Instant::now())].concat();
        }
        for piece in pieces(bytes, &mut self.random) {
            self.near.receive(piece);
            while let Some(event) = self.near.next_event() {
                match event {
                    ServerEvent::Opening(_) => self.far = ClientEnd::mirroring(&self.near).ok(),
                    ServerEvent::Frame(frame) => {
                        self.far.as_mut().unwrap().send_frame(&frame, &mut out).unwrap();
                        frames.push(frame.bytes().to_vec());
                    }
                    event => panic!("{event:?}"),
                }
            }
        }
        out.extend(self.far.iter_mut().flat_map(|far| polled(far, Instant::now())));
        out
    }
}

#[track_caller]
fn assert_passes_untouched(near: ServerEnd, capture: &[(Direction, Vec<u8>)], seed: u64) {
    let mut proxy = Proxy::new(near, seed);
    for (index, (direction, bytes)) in capture.iter().enumerate() {
        assert_eq!(proxy.pass(*direction, bytes), *bytes, "chunk {index} of seed {seed}");
    }
}

/// Sends bytes each way that the other end need not understand.
fn exchange(pair: &mut Pair, bytes: &[u8]) {
    let (mut up, mut down) = (Vec::new(), Vec::new());
    pair.client.send_frame(&Frame::new(bytes, ToServer), &mut up).unwrap();
    pair.server.send_frame(&Frame::new(bytes, ToClient), &mut down).unwrap();
    pair.capture.extend([(ToServer, up), (ToClient, down)]);
}

#[test]
fn every_byte_passes_under_every_cipher_malformed_and_unknown_packets_too() {
    for (seed, version) in (0..28).zip(VERSIONS.into_iter().cycle()) {
        let client = client_of(login_opening(9, version), version);
        let client = if seed % 2 == 0 { client.enciphered() } else { client };
        let mut pair = Pair::new(client, ServerEnd::new().without_pings(), seed);
        pair.log_in();
        pair.play();
        for bytes in [&[0xbf, 0, 3][..], &[0x0d, 1, 2], &[0x73, 9]] {
            exchange(&mut pair, bytes);
        }
        assert_passes_untouched(ServerEnd::new(), &pair.capture, seed);
    }
}

#[test]
fn a_change_of_version_is_followed_in_frames() {
    let mut pair = Pair::new(client_of(Seed { seed: KEY }, NEW), ServerEnd::new(), 1);
    pair.play();
    pair.up(packet!(ClientVersion { version: OLD.to_string().into() }));
    pair.up(packet!(DropRequest { grid: None }));
    pair.down(SupportedFeatures::default().into());
    assert_passes_untouched(ServerEnd::new(), &pair.capture, 1);
}

#[test]
fn bytes_pass_on_after_the_framing_is_lost() {
    let mut pair = Pair::playing(ClientEnd::enciphered, ServerEnd::new());
    let mut proxy = Proxy::new(ServerEnd::new(), 1);
    let mut client = pair.client.clone().with_frames();
    // It looks like a relay and like a game login, and must be taken for neither.
    let rest = [&[0xfe, 0x8c][..], &[0x91; 70]].concat();
    exchange(&mut pair, &rest);
    let [.., up, down] =
        &pair.capture.iter().map(|it| proxy.pass(it.0, &it.1)).collect::<Vec<_>>()[..]
    else {
        panic!()
    };
    assert_eq!(*up, pair.capture[2].1);
    let arrived = feed(&mut client, down, &mut pair.random).into_iter().flat_map(|event| {
        let ClientEvent::Frame(frame) = event else { panic!("{event:?}") };
        assert!(frame.id().is_none() && frame.decode().is_err());
        frame.bytes().to_vec()
    });
    assert_eq!(Vec::from_iter(arrived), rest);
}

#[test]
fn queries_a_console_and_kingdom_reborns_cipher_pass() {
    let query = |query: ShardQuery| [vec![9; 4], query.encode(ToServer).unwrap()].concat();
    let key: ClientPacket = packet!(KeyExchangeResponse { public_key: vec![9; 16].into() });
    // The answer starts as a packet that would never end.
    let answer = (ToClient, b"Shard, Clients=3\0".to_vec());
    let noise = (ToServer, [0x03, 0xff, 0xff].repeat(30));
    for capture in [
        vec![(ToServer, query(ShardStatusRequest::default().into())), answer.clone()],
        vec![(ToServer, query(AdminLogin::default().into())), answer.clone(), noise.clone()],
        vec![(ToServer, vec![0xff; 4]), (ToServer, key.encode(ToServer).unwrap()), noise, answer],
    ] {
        assert_passes_untouched(ServerEnd::new(), &capture, 1);
    }
}

#[test]
fn a_frame_shows_no_secret() {
    let shown = |bytes: Vec<u8>| Frame::<ClientPacket>::new(bytes, ToServer).to_string();
    let login = shown(game_login().encode(ToServer).unwrap());
    assert!(login.contains("wren") && !login.contains("made-up"), "{login}");
    assert_eq!(
        shown([&[0xcf][..], &b"made-up".repeat(11)].concat()),
        "account_login_v2 (78 bytes)"
    );
    assert!(shown(vec![]).ends_with("(0 bytes)"));
    assert!(ClientEnd::mirroring(&ServerEnd::new()).is_err());
}
