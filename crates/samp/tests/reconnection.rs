//! A client that connects again between the same ports, where the capture lacks the opening.

use gamewire_core::protocol::Flow;
use gamewire_samp::Direction::{self, ToClient, ToServer};
use gamewire_samp::datagram::{Datagram, Frame, Header, Reliability, Split};
use gamewire_samp::{Body, Obfuscation, Samp};
use gamewire_testkit::{Seen, check_connection, check_layer};

type Payload = (Direction, Vec<u8>);

fn reliable(message_number: u16) -> Header {
    Header { message_number, reliability: Reliability::RELIABLE, ..Default::default() }
}

fn send(direction: Direction, header: Header, body: Body<'_>) -> Payload {
    let plain = Datagram::default().write(&[Frame::new(header, body)]).unwrap();
    match direction {
        ToServer => (direction, Obfuscation::Client { server_port: 7777 }.hide(&plain)),
        ToClient => (direction, plain),
    }
}

fn ping_body(time: u32) -> Body<'static> {
    Body::padded([&[6], time.to_le_bytes().as_slice()].concat())
}

fn ping(direction: Direction, number: u16, time: u32) -> Payload {
    send(direction, reliable(number), ping_body(time))
}

fn follow(payloads: impl IntoIterator<Item = Payload>) -> Vec<Seen> {
    let payloads: Vec<_> = payloads.into_iter().collect();
    let chunks = payloads.iter().map(|(direction, bytes)| (*direction, Some(bytes.as_slice())));
    check_connection(&Samp::default(), &Flow::new(7777, false), chunks)
}

fn count(seen: &[Seen], name: &str) -> usize {
    seen.iter().filter(|it| it.name == name).count()
}

fn pings_and_warnings(payloads: impl IntoIterator<Item = Payload>) -> (usize, usize) {
    let seen = follow(payloads);
    (count(&seen, "internal_ping"), count(&seen, "warning"))
}

#[test]
fn each_connection_has_its_messages_once() {
    let connection = |start| {
        (0..5).flat_map(move |number| {
            [ToClient, ToServer, ToClient, ToServer]
                .map(|it| ping(it, number, start + u32::from(number)))
        })
    };
    assert_eq!(pings_and_warnings(connection(0)), (10, 0));
    assert_eq!(pings_and_warnings([0, 100, 200].into_iter().flat_map(connection)), (30, 2));
}

#[test]
fn the_first_connection_may_be_captured_late() {
    let (first, second) = (500..700, 0..700);
    let first = first.map(|number| ping(ToClient, number, 1));
    let second = second.map(|number| ping(ToClient, number, 2));
    assert_eq!(pings_and_warnings(first.chain(second)), (900, 1));
}

#[test]
fn a_wrap_is_no_new_connection_and_hides_none() {
    let laps = || (0..70_000).step_by(1024).map(|time| ping(ToClient, time as u16, time));
    assert_eq!(pings_and_warnings(laps().flat_map(|it| [it.clone(), it])), (69, 0));
    assert_eq!(pings_and_warnings(laps().chain([ping(ToClient, 0, 7)])), (70, 1));
}

#[test]
fn a_resend_may_differ_in_the_bits_after_its_end() {
    let copies = [[99, 0x80], [99, 0x81]].map(|it| send(ToClient, reliable(0), Body::new(&it, 9)));
    let seen = follow([ping(ToClient, 1, 1)].into_iter().chain(copies));
    assert_eq!((count(&seen, "unknown_packet"), count(&seen, "warning")), (1, 0));
}

#[test]
fn only_a_request_that_comes_far_too_late_is_a_new_one() {
    let request = || send(ToServer, reliable(0), Body::padded(&[11]));
    for (newest, requests) in [(127, 1), (128, 2)] {
        let seen = follow([request(), ping(ToServer, newest, 1), request(), request()]);
        assert_eq!(count(&seen, "connection_request"), requests);
    }
}

#[test]
fn fragments_of_two_connections_are_not_joined() {
    let half = |number, index: u32, bytes: &[u8]| {
        let split = Some(Split { split_id: 0, split_index: index.into(), split_count: 2.into() });
        send(ToClient, Header { split, ..reliable(number) }, Body::padded(bytes))
    };
    let first = [ping(ToClient, 0, 1), half(1, 0, &[6, 1])];
    let second = [ping(ToClient, 0, 2), half(2, 1, &[0, 0, 0]), half(1, 0, &[6, 9])];
    let seen = follow(first.into_iter().chain(second));
    assert_eq!(seen.last().unwrap().fields["time"], 9);
    assert_eq!(count(&seen, "warning"), 2);
}

#[test]
fn a_lone_datagram_is_one_connection() {
    let frames = [1, 2].map(|time| Frame::new(reliable(0), ping_body(time)));
    let payload = Datagram::default().write(&frames).unwrap();
    let seen = check_layer(&Samp::default(), "udp", ToClient, &payload);
    assert_eq!((count(&seen, "internal_ping"), count(&seen, "warning")), (1, 0));
}
