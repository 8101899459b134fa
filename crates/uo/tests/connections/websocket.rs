//! Connections through a WebSocket bridge.

use gamewire_core::protocol::Verdict;
use gamewire_testkit::any_cutting_gives_the_same;
use gamewire_uo::Direction::{ToClient, ToServer};
use gamewire_uo::websocket::{self, Decoder, Opcode, Part};
use gamewire_uo::{Direction, ErrorKind, Uo, limits};

use crate::losses::follow_with_gap;
use crate::recognition::{from_start, sent};
use crate::talk::{Chunk, FROM_START, KEY, NEW, Talk, follow, names};

const REQUEST: &str = "GET /game HTTP/1.1\r\nHost: 192.0.2.1\r\nUPGRADE: WebSocket\r\n\r\n";
const ANSWER: &str = "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n";

fn frame(direction: Direction, opcode: Opcode, payload: &[u8]) -> Chunk {
    let (mask, mut bytes) = ((direction == ToServer).then_some([9, 8, 7, 6]), Vec::new());
    websocket::write(opcode, payload, mask, &mut bytes).unwrap();
    (direction, bytes)
}

pub(crate) fn through_bridge(chunks: &[Chunk]) -> Vec<Chunk> {
    let frames = chunks.iter().map(|(direction, bytes)| frame(*direction, Opcode::BINARY, bytes));
    [(ToServer, REQUEST.into()), (ToClient, ANSWER.into())].into_iter().chain(frames).collect()
}

#[test]
fn a_bridge_changes_no_message_however_it_is_cut() {
    let talk = Talk::game(NEW, KEY, true);
    let mut chunks = through_bridge(&talk.chunks);
    chunks.insert(3, frame(ToServer, Opcode::PING, b"still there?"));
    chunks.push(frame(ToClient, Opcode::CLOSE, &[]));
    let mut seen = follow(&Uo::default(), &FROM_START, &chunks);
    let own: Vec<_> = seen.extract_if(.., |seen| seen.name.starts_with("websocket")).collect();
    assert_eq!(seen, follow(&Uo::default(), &FROM_START, &talk.chunks));
    assert_eq!((own.len(), &own[0].fields["head"]), (4, &REQUEST.into()));
    assert_eq!(own[2].fields["data"], hex::encode("still there?"));
    any_cutting_gives_the_same(Uo::default, &FROM_START, &chunks);
}

#[test]
fn any_request_target_will_do() {
    let talk = Talk::login(NEW, KEY, false);
    for target in ["http://192.0.2.1/", "ws://192.0.2.1:8080", "*", "?token=1"] {
        let mut chunks = through_bridge(&talk.chunks);
        chunks[0].1 = REQUEST.replace("/game", target).into();
        assert_eq!(from_start(&sent(&chunks, ToServer)), Verdict::Sure(ToServer));
        assert_eq!(names(&follow(&Uo::default(), &FROM_START, &chunks))[2..], talk.names);
    }
}

#[test]
fn text_and_its_continuations_are_kept_out_of_the_stream() {
    let talk = Talk::game(NEW, KEY, true);
    let long = [b'x'; 5000];
    let parts = [(Opcode::TEXT, &long[..]), (Opcode::PING, b""), (Opcode::CONTINUATION, b"end")];
    let mut chunks = through_bridge(&talk.chunks);
    for (direction, place) in [(ToClient, 5), (ToServer, 3), (ToServer, 2)] {
        chunks.splice(place..place, parts.map(|(opcode, data)| frame(direction, opcode, data)));
    }
    assert_eq!(from_start(&sent(&chunks, ToServer)), Verdict::Sure(ToServer));
    let mut seen = follow(&Uo::default(), &FROM_START, &chunks);
    let own: Vec<_> = seen.extract_if(.., |seen| seen.name == "websocket_control").collect();
    assert_eq!(seen[2..], follow(&Uo::default(), &FROM_START, &talk.chunks));
    let expected = parts.map(|(opcode, data)| [&[opcode.0], data].concat());
    assert!(own.iter().map(|it| &it.data).eq(expected.iter().cycle().take(9)));
    any_cutting_gives_the_same(Uo::default, &FROM_START, &chunks);
}

#[test]
fn text_may_be_as_long_as_the_limit() {
    let text = vec![b'x'; limits::TEXT_FRAME_BYTES + 1];
    let (longest, empty) = (frame(ToServer, Opcode::TEXT, &text[1..]).1, [0x01, 0]);
    let read = |mut bytes: &[u8]| {
        let mut decoder = Decoder::after_upgrade();
        assert_eq!(decoder.next_part(&mut &empty[..]), Ok(Some(Part::Control(Opcode::TEXT, &[]))));
        decoder.next_part(&mut bytes).map(|part| part.is_some())
    };
    assert_eq!(read(&longest), Ok(true));
    let mut too_long = frame(ToServer, Opcode::CONTINUATION, &text).1;
    for first_byte in [0x80, 0x81] {
        too_long[0] = first_byte;
        assert!(matches!(read(&too_long).unwrap_err().kind(), ErrorKind::Limit { .. }));
    }
    assert_eq!(from_start(&[REQUEST.as_bytes(), &longest, &longest].concat()), Verdict::Never);
}

#[test]
fn each_form_of_length_is_read_back() {
    for (length, header_bytes) in [(0, 6), (125, 6), (126, 8), (65_535, 8), (65_536, 14)] {
        let payload: Vec<u8> = (0..length).map(|at| (at % 251) as u8).collect();
        let (_, bytes) = frame(ToServer, Opcode::BINARY, &payload);
        assert_eq!(bytes.len(), header_bytes + length);
        let (mut decoder, mut rest, mut found) = (Decoder::after_upgrade(), &bytes[..], Vec::new());
        while let Some(Part::Data(data)) = decoder.next_part(&mut rest).unwrap() {
            found.extend_from_slice(data);
        }
        assert_eq!(found, payload);
    }
}

#[test]
fn reading_goes_on_after_a_gap_or_a_frame_that_cannot_be_read() {
    let mut talk = Talk::game(NEW, KEY, false);
    talk.move_an_item(NEW);
    talk.move_an_item(NEW);
    let mut chunks = through_bridge(&talk.chunks);
    let damaged = chunks.len() - 3;
    assert!(names(&follow_with_gap(&chunks, damaged)).ends_with(&["container_item", "ping"]));
    for (first_byte, place) in [(0xc2, "reserved at bit 1"), (0x83, "opcode at bit 4")] {
        chunks[damaged].1[0] = first_byte;
        let seen = follow(&Uo::default(), &FROM_START, &chunks);
        let error = seen.iter().find(|seen| seen.is_error()).unwrap();
        assert!(error.reason().starts_with(&format!("websocket_frame.{place}")));
        assert_eq!(error.data, chunks[damaged].1);
        assert!(names(&seen).ends_with(&["container_item", "ping"]));
    }
}

#[test]
fn the_http_may_be_as_long_as_the_limit() {
    let head = |length: usize| REQUEST.replace("game", &"g".repeat(length + 4 - REQUEST.len()));
    let read = |head: String| Decoder::new().next_part(&mut head.as_bytes()).map(|it| it.is_some());
    assert_eq!(read(head(limits::HTTP_HEAD_BYTES)), Ok(true));
    let error = read(head(limits::HTTP_HEAD_BYTES + 1)).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Limit { .. }));
}
