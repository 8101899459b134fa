//! The habits of other implementations, which our ends have to bear.

use gamewire_gro::arguments::{SyncRequest, SyncResponse};
use gamewire_gro::do_message::DoRmcCall;
use gamewire_gro::end::{ClientEvent, CloseReason, ServerEvent, Service};
use gamewire_gro::field::{PacketFlags, PacketType};
use gamewire_gro::prudp::Header;
use gamewire_gro::{Direction, DoArguments, DoMessage, Message};
use gamewire_testkit::Faults;

use crate::network::*;
use crate::script::*;

fn clock_call(arguments: impl Into<DoArguments>) -> DoMessage {
    DoRmcCall::default().with_typed_arguments(arguments).unwrap().into()
}

#[test]
fn an_answer_under_the_requests_number_neither_waits_nor_displaces() {
    let answer = clock_call(SyncResponse::default());
    // The request has the number 2, which is ahead of the server's next, the same, or behind it.
    for earlier in 0..3 {
        let mut script = Script::serving(Service::Match);
        let mut expected: Vec<_> = (1..=4).map(|number| message(number, 0)).collect();
        expected.insert(earlier, answer.clone());
        let mut numbers = 1..;
        for message in &expected {
            if *message == answer {
                script.end.send(&clock_call(SyncRequest::default())).unwrap();
                let Header { sequence, flags, .. } = script.sent()[0].header;
                script.give(Header { sequence, flags, ..script.usual }, &framed(message));
            } else {
                script.give_message(numbers.next().unwrap(), message);
            }
            assert_eq!(events(&mut script.end), [ClientEvent::Message(message.clone())]);
        }
    }
}

#[test]
fn our_servers_answer_keeps_its_place_in_the_order() {
    let mut pair = Pair::new(Service::Match, Faults::HARSH, 0);
    let answer = |client_time| clock_call(SyncResponse { client_time, ..Default::default() });
    for time in 0..40 {
        pair.client().send(&clock_call(SyncRequest::default())).unwrap();
        pair.net.server.send(pair.peer, &answer(time)).unwrap();
    }
    pair.run_for(MINUTE);
    assert_eq!(pair.at_server.len(), 40);
    assert!(pair.at_client.into_iter().eq((0..40).map(answer).map(ClientEvent::Message)));
}

#[test]
fn a_lobbys_short_replies_are_acknowledged_outside_the_order() {
    let mut script = Script::serving(lobby());
    let [short, long] =
        [call(1, 0), call(2, 1000)].map(|it| it.encode(Direction::ToClient).unwrap());
    script.give(Header { fragment: Some(1), ..script.header(PacketType::DATA, 1) }, &long[..963]);
    let unreliable = Header { flags: PacketFlags::NEED_ACK, ..script.header(PacketType::DATA, 2) };
    assert!(script.give(unreliable, &short)[0].header.is_ack());
    script.give(script.header(PacketType::DATA, 2), &long[963..]);
    assert_eq!(events(&mut script.end), [call(1, 0), call(2, 1000)].map(ClientEvent::Rmc));
}

#[test]
fn the_servers_own_syn_and_connect_start_nothing_anew() {
    let mut script = Script::serving(Service::Match);
    let connection_signature = Some(script.usual.signature);
    let syn = Header { connection_signature, signature: 0, ..script.header(PacketType::SYN, 0) };
    assert_eq!(script.give(Header { flags: PacketFlags::ACK, ..syn }, &[]), []);
    script.give_message(2, &message(1, 0));
    let ack = script.give(script.header(PacketType::CONNECT, 1), &[8; 12])[0].header;
    assert_eq!((ack.packet_type, ack.sequence, ack.signature), (PacketType::CONNECT, 1, SIGNATURE));
    let expected =
        [ClientEvent::ConnectedBack([8; 12].into()), ClientEvent::Message(message(1, 0))];
    assert_eq!(events(&mut script.end), expected);
}

#[test]
fn the_ack_of_a_disconnect_may_have_a_lower_signature() {
    let mut script = Script::serving(Service::Match);
    script.end.close();
    let disconnect = script.sent().remove(0);
    script.usual.signature = script.usual.signature.wrapping_sub(0x1_0000);
    script.acknowledge(&disconnect);
    assert_eq!(events(&mut script.end), [ClientEvent::Closed(CloseReason::Local)]);
}

#[test]
fn reliable_pings_shared_datagrams_and_pieces_that_count_down_are_read() {
    let (mut script, _) = Script::in_server();
    let whole = framed(&message(1, 20));
    let pieces =
        whole.chunks(10).zip([(3, 2), (4, 1), (5, 0)]).map(|(bytes, (sequence, place))| {
            packet(
                Header { fragment: Some(place), ..script.header(PacketType::DATA, sequence) },
                bytes,
            )
        });
    let packets: Vec<_> = pieces.chain([packet(script.header(PacketType::PING, 2), &[])]).collect();
    let acks = script.give_bytes(&datagram(&packets));
    let numbers: Vec<_> = acks.iter().map(|it| (it.header.sequence, it.header.fragment)).collect();
    assert_eq!(numbers, [(3, Some(2)), (4, Some(1)), (5, Some(0)), (2, None)]);
    assert_eq!(script.events(), [ServerEvent::Message(message(1, 20))]);
}
