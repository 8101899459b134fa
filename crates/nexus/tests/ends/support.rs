//! Messages, frames made without an end, and ends that are past their handshake.

use std::time::{Duration, Instant};

use gamewire_nexus::end::{ClientEvent, Grant, ServerEvent, StreamEnd};
use gamewire_nexus::field::SessionKey;
use gamewire_nexus::packet::{
    ClientChat, ClientHelloAuth, Ping, PingAnswer, ServerChat, ServerHello, Unknown, WorldHello,
};
use gamewire_nexus::wrapper::ClientEnvelope;
use gamewire_nexus::{Cipher, ClientEnd, Context, Message, Packet, ServerEnd, Wrapper, frame};

pub(crate) const KEY: SessionKey = gamewire_nexus::gamewire_core::ByteArray([0xab; 16]);

pub(crate) fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub(crate) fn login_hello() -> ClientHelloAuth {
    ClientHelloAuth { account_name: "wren".into(), game_token: KEY, ..Default::default() }
}

pub(crate) fn world_hello() -> WorldHello {
    WorldHello {
        account_id: 9,
        session_key: KEY,
        account_name: "wren".into(),
        ..Default::default()
    }
}

pub(crate) fn say(text: &str) -> Packet {
    ClientChat { text: text.into(), ..Default::default() }.into()
}

pub(crate) fn tell(text: &str) -> Packet {
    ServerChat { text: text.into(), ..Default::default() }.into()
}

pub(crate) fn ping(index: u8) -> Packet {
    Ping { index }.into()
}

pub(crate) fn answer(index: u8) -> Packet {
    PingAnswer { index }.into()
}

/// A message with no layout, and a body of this length.
pub(crate) fn opaque(length: usize) -> Packet {
    Unknown { opcode: 0x0fff, body: vec![0x5a; length].into() }.into()
}

pub(crate) fn plain(packet: &Packet) -> Vec<u8> {
    packet.encode(Context::ANY).unwrap()
}

pub(crate) fn bare(message: &[u8]) -> Vec<u8> {
    let mut stream = Vec::new();
    frame::write(message, &mut stream).unwrap();
    stream
}

pub(crate) fn wrapped(wrapper: impl Into<Wrapper>, message: &[u8], cipher: &Cipher) -> Vec<u8> {
    wrapper.into().wrap(message, cipher).unwrap()
}

/// The frame of a client's message after the switch of key.
pub(crate) fn under_world_key(message: &[u8]) -> Vec<u8> {
    bare(&wrapped(ClientEnvelope {}, message, &Cipher::world(&KEY)))
}

/// The frame of a client's message before the switch of key.
pub(crate) fn under_build_key(packet: impl Into<Packet>) -> Vec<u8> {
    bare(&wrapped(ClientEnvelope {}, &plain(&packet.into()), &Cipher::BUILD))
}

pub(crate) fn events<E: StreamEnd>(end: &mut E) -> Vec<E::Event> {
    std::iter::from_fn(|| end.next_event()).collect()
}

pub(crate) fn feed<E: StreamEnd>(end: &mut E, bytes: &[u8]) -> Vec<E::Event> {
    end.receive(bytes);
    events(end)
}

pub(crate) fn poll_at(end: &mut impl StreamEnd, now: Instant) -> Vec<u8> {
    let mut out = Vec::new();
    end.poll_transmit(now, &mut out);
    out
}

/// The end's own bytes, for a test in which no time passes.
pub(crate) fn poll(end: &mut impl StreamEnd) -> Vec<u8> {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    poll_at(end, *START)
}

pub(crate) fn sent(end: &mut impl StreamEnd<Outgoing = Packet>, packet: &Packet) -> Vec<u8> {
    let mut out = Vec::new();
    end.send(packet, &mut out).unwrap();
    out
}

pub(crate) fn login_server() -> ServerEnd {
    ServerEnd::login(ServerHello::default()).unwrap()
}

pub(crate) fn world_server() -> ServerEnd {
    ServerEnd::world(ServerHello::default()).unwrap()
}

pub(crate) fn login_client() -> ClientEnd {
    ClientEnd::login(login_hello()).unwrap()
}

pub(crate) fn world_client() -> ClientEnd {
    ClientEnd::world(world_hello()).unwrap()
}

/// Takes two ends as far as the server's `Join`.
pub(crate) fn greet(server: &mut ServerEnd, client: &mut ClientEnd) {
    feed(client, &poll(server));
    let events = feed(server, &poll(client));
    assert!(matches!(events[..], [ServerEvent::Join(_)]), "{events:?}");
}

/// Takes the two ends of a world connection past `Connected`. Their idle times start at the next poll.
pub(crate) fn connect(mut server: ServerEnd, mut client: ClientEnd) -> (ServerEnd, ClientEnd) {
    client.receive(&poll(&mut server));
    assert_eq!(events(&mut client).last(), Some(&ClientEvent::Connected));
    // Sending hands the hello over, and starts no timer.
    server.receive(&sent(&mut client, &answer(0)));
    server.next_event();
    server.accept(Grant::World(KEY)).unwrap();
    assert_eq!(events(&mut server), [ServerEvent::Connected, ServerEvent::Packet(answer(0))]);
    (server, client)
}

pub(crate) fn connected() -> (ServerEnd, ClientEnd) {
    connect(world_server(), world_client())
}
