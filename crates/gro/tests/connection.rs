//! Resends, fragments, and the limits on what a connection holds and allocates.

mod common;

use common::{datagram, follow, framed, names, piece, syn};
use gamewire_gro::Direction::{ToClient, ToServer};
use gamewire_gro::command::{Gesture, HasHitATarget};
use gamewire_gro::do_message::{DoBundle, DoRmcCall, DoUpdate};
use gamewire_gro::field::Handle;
use gamewire_gro::fragment::{self, Joiner, Piece};
use gamewire_gro::{
    BitBuffer, BmMessage, Command, Connection, DoMessage, Edition, Message, Observer, PrudpPacket,
    Role, limits,
};
use gamewire_testkit as testkit;
use proptest::prelude::*;

fn whole(sequence: u16, data: u8) -> PrudpPacket {
    piece(sequence, 0, &framed(&[0xfe, data]))
}

/// The fates of the packets: `r` for a resend, and `.` for a new one.
fn resends(packets: impl IntoIterator<Item = PrudpPacket>) -> String {
    let seen = follow(packets).into_iter().filter(|seen| seen.name == "prudp_packet");
    seen.map(|seen| if seen.role == Some(Role::Resend) { 'r' } else { '.' }).collect()
}

#[test]
fn a_resend_is_reported_once_however_it_is_coded() {
    let seen = follow([whole(5, 1), PrudpPacket { compressed: Some(true), ..whole(5, 1) }]);
    assert_eq!(names(&seen), ["prudp_packet", "do_empty", "prudp_packet"]);
    assert_eq!(seen[2].fields["retransmission"], true);
}

#[test]
fn a_number_or_a_payload_alone_makes_no_resend() {
    assert_eq!(resends([whole(5, 1), whole(5, 2), whole(6, 1), whole(5, 1), whole(5, 2)]), "...rr");
}

#[test]
fn resends_are_remembered_up_to_the_limit() {
    let packets = (0..=limits::REMEMBERED_PACKETS as u16).chain([1, 0]).map(|it| whole(it, 0));
    assert_eq!(resends(packets), ".".repeat(limits::REMEMBERED_PACKETS + 1) + "r.");
}

#[test]
fn only_a_clients_syn_starts_afresh_and_in_both_directions() {
    let (data, syn) = (datagram(&[whole(5, 1)]), datagram(&[syn()]));
    let mut connection = Connection::new();
    for (sender, messages) in [(ToClient, 1), (ToClient, 0), (ToServer, 1)] {
        connection.receive(sender, &syn);
        assert_eq!(connection.receive(ToClient, &data).len(), messages);
    }
}

#[test]
fn a_gap_holds_nothing_back_and_ends_in_a_warning() {
    let seen = follow([piece(1, 1, b"ab"), whole(3, 0)]);
    assert_eq!(names(&seen), ["prudp_packet", "prudp_packet", "do_empty", "warning"]);
    assert!(seen[3].reason().contains("sequence 1 and fragment 1"));
    assert_eq!(seen[3].data, b"ab");
}

#[test]
fn pieces_that_make_no_frame_are_an_error() {
    let seen = follow([piece(2, 0, b"cd"), piece(1, 1, b"ab")]);
    assert_eq!(names(&seen), ["prudp_packet", "prudp_packet", "error"]);
    assert_eq!(seen[2].data, b"abcd");
}

#[test]
fn a_piece_makes_way_for_one_with_its_number() {
    let seen = follow([piece(1, 1, b"ab"), piece(1, 1, b"cd")]);
    assert_eq!(names(&seen), ["prudp_packet", "prudp_packet", "warning", "warning"]);
    assert_eq!([&seen[2].data, &seen[3].data], [b"ab", b"cd"]);
}

#[test]
fn pieces_wait_up_to_each_limit() {
    for (count, size) in [(limits::WAITING_PIECES, 1), (limits::WAITING_BYTES / 4096, 4096)] {
        let (mut joiner, mut dropped, bytes) = (Joiner::new(), Vec::new(), vec![0; size]);
        for sequence in (0..=count as u16).rev() {
            assert!(dropped.is_empty());
            joiner.push(Piece::new(sequence, 1, &bytes), |piece| dropped.push(piece.sequence));
        }
        assert_eq!(dropped, [count as u16]);
        assert!(joiner.held_bytes() >= count * size);
    }
}

#[test]
fn a_connection_holds_little() {
    let mut connection = Connection::new();
    assert_eq!(connection.held_bytes(), 0);
    assert!(size_of::<Connection>() <= 256);
    for sequence in 0..3000 {
        connection.receive(ToServer, &datagram(&[whole(sequence, 0)]));
    }
    assert_eq!(connection.held_bytes(), 6 * limits::REMEMBERED_PACKETS);
}

#[test]
fn a_frame_has_at_most_256_pieces() {
    let pieces: Vec<_> = fragment::cut(&[7; 256], 0, 1).unwrap().map(|it| it.fragment).collect();
    assert_eq!(pieces, (1..=255).chain([0]).collect::<Vec<_>>());
    for (length, piece_bytes) in [(257, 1), (0, 1), (1, 0)] {
        assert!(fragment::cut(&vec![7; length], 0, piece_bytes).is_err());
    }
}

proptest! {
    #![proptest_config(testkit::config(64))]

    #[test]
    fn pieces_join_in_any_order_and_across_the_wrap(
        order in prop_oneof![2..6_usize, Just(256)].prop_flat_map(|count| Just((0..count).collect::<Vec<_>>()).prop_shuffle()),
        before_wrap in 0..6_u16,
    ) {
        let frame = framed(&(0..order.len() * 4 - 5).map(|it| it as u8).collect::<Vec<_>>());
        let pieces: Vec<_> = fragment::cut(&frame, before_wrap.wrapping_neg(), 4).unwrap().collect();
        let mut joiner = Joiner::new();
        let mut joined: Vec<_> = order.iter().map(|&at| joiner.push(pieces[at], |it| panic!("{it:?}"))).collect();
        prop_assert_eq!(&*joined.pop().unwrap().unwrap().frame, &frame);
        prop_assert!(joined.iter().all(Option::is_none));
        prop_assert_eq!(joiner.held_bytes(), 0);
    }
}

fn call(command: impl Into<Command>) -> DoMessage {
    let message = BmMessage::entity_command(&BitBuffer::new(2, command)).unwrap();
    DoRmcCall::process_message(1, Handle::default(), message).unwrap().into()
}

/// A match is made of these, many a second from each player.
#[test]
fn reading_data_packets_allocates_nothing_once_warm() {
    let update = DoMessage::from(DoUpdate { data: [7; 40].into(), ..Default::default() });
    let hit = call(HasHitATarget { rest: [1_u8, 2].as_slice().into(), ..Default::default() });
    let bundle = DoBundle::of([&update, &hit]).unwrap().into();
    let frames = [call(Gesture::default()), update, hit, bundle]
        .map(|message| framed(&message.encode(ToServer).unwrap()));
    // The memory of resends grows until it is full.
    let (warming, measured) = (limits::REMEMBERED_PACKETS, 160);
    let datagrams: Vec<_> = (0..warming + measured)
        .map(|index| {
            let packet = piece(index as u16, 0, &frames[index % 4]);
            datagram(&[PrudpPacket { compressed: Some(index % 16 < 4), ..packet }])
        })
        .collect();

    for edition in [Edition::V1, Edition::V2] {
        let (mut connection, mut hits) = (Connection::new().with_edition(edition), 0);
        let mut read = |datagrams: &[Vec<u8>]| {
            for datagram in datagrams {
                connection.feed(ToServer, datagram, |event| {
                    hits += usize::from(event.get::<HasHitATarget>().is_some());
                });
            }
        };
        read(&datagrams[..warming]);
        let allocations = allocation_counter::measure(|| read(&datagrams[warming..]));
        assert_eq!((allocations.count_total, hits), (0, datagrams.len() / 2), "{edition:?}");
    }
}
