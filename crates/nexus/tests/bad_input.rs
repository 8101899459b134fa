//! Limits, lost framing, and logs as people save them.

use gamewire_core::protocol::Flow;
use gamewire_nexus::Direction::{ToClient, ToServer};
use gamewire_nexus::wrapper::{NestedMessage, WorldEnvelope};
use gamewire_nexus::{Cipher, Nexus, Wrapper, frame, limits};
use gamewire_testkit::{Seen, check_connection, check_layer, encode_layer};

const CONTROL_END: [u8; 2] = [0x39, 0x06];

fn names(seen: &[Seen]) -> Vec<&str> {
    seen.iter().map(|seen| seen.name.as_str()).collect()
}

fn envelope_frame() -> Vec<u8> {
    let message = Wrapper::from(WorldEnvelope {}).wrap(&CONTROL_END, &Cipher::BUILD).unwrap();
    let mut stream = Vec::new();
    frame::write(&message, &mut stream).unwrap();
    stream
}

#[test]
fn an_error_names_the_message_the_field_and_the_bit() {
    let bytes = hex::decode("37066a2a1f850100000002000000").unwrap();
    let seen = check_layer(&Nexus::default(), "message", ToServer, &bytes);
    let expected = "client_movement.commands[0].position.x at bit 85: needs 32 bits, 27 left";
    assert_eq!((seen[0].reason(), &seen[0].data), (expected, &bytes));
}

#[test]
fn wrappers_nest_up_to_the_limit() {
    let mut message = CONTROL_END.to_vec();
    for depth in 1..=limits::WRAPPER_DEPTH + 1 {
        message = Wrapper::from(NestedMessage {}).wrap(&message, &Cipher::BUILD).unwrap();
        let seen = check_layer(&Nexus::default(), "message", ToServer, &message);
        assert_eq!(seen.last().unwrap().is_error(), depth > limits::WRAPPER_DEPTH);
    }
}

#[test]
fn a_frame_may_be_as_long_as_the_limit() {
    let mut stream = Vec::new();
    frame::write(&vec![0xff; limits::FRAME_BYTES - 4], &mut stream).unwrap();
    assert!(frame::split(&stream).unwrap().is_some());
    stream[0] += 1;
    assert!(frame::split(&stream).unwrap_err().to_string().contains("passes the limit"));
}

#[test]
fn reading_goes_on_at_the_next_envelope_after_a_bad_length() {
    let stream = [&[1, 0, 0, 0, 0xaa][..], &envelope_frame()].concat();
    let seen = check_layer(&Nexus::default(), "stream", ToClient, &stream);
    assert_eq!(names(&seen), ["error", "world_envelope", "movement_control_end"]);
    assert_eq!(seen[0].data, stream[..5]);
}

#[test]
fn reading_goes_on_at_the_next_envelope_after_a_gap() {
    let frame = envelope_frame();
    let chunks = [Some(&frame[..5]), None, Some(&frame[8..]), Some(&frame)];
    let seen = check_connection(
        &Nexus::default(),
        &Flow::new(24000, true),
        chunks.map(|it| (ToClient, it)),
    );
    assert_eq!(names(&seen), ["warning", "warning", "world_envelope", "movement_control_end"]);
    assert_eq!([&seen[0].data[..], &seen[1].data], [&frame[..5], &frame[8..]]);
}

#[test]
fn a_log_may_have_a_byte_order_mark_blank_lines_and_bad_ones() {
    let line = "Time: 1,5;OpcodeType: ServerMessage;OpcodeValue: 112;Packet: 7d000000;";
    let log = format!("\u{feff}{line}\r\n\r\nTime: 2;OpcodeType: Neither;\r\n{line}");
    let seen = check_layer(&Nexus::default(), "awps", ToClient, log.as_bytes());
    assert_eq!(names(&seen), ["movement_interval", "error", "movement_interval"]);
    assert!(seen[1].reason().starts_with("awps_line.direction at bit 64"));
}

#[test]
fn a_bad_line_stays_bad_even_if_its_bytes_would_be_a_message() {
    for line in [&b"\0\0\n"[..], b"p\0abc\n", b"p\0\n", b"x"] {
        let seen = check_layer(&Nexus::default(), "awps", ToClient, line);
        assert_eq!((names(&seen), seen[0].data.as_slice()), (vec!["error"], line));
    }
}

#[test]
fn a_bad_last_line_does_not_swallow_a_record_after_it() {
    let line = b"Time: 0;OpcodeType: ServerMessage;OpcodeValue: 112;Packet: 7D000000;\n";
    let read = |log: &[u8]| check_layer(&Nexus::default(), "awps", ToClient, log);
    let records: Vec<_> = read(b"cut").into_iter().chain(read(line)).collect();
    let log = encode_layer(&Nexus::default(), "awps", ToClient, &records).unwrap();
    assert_eq!(log, [b"cut\n", &line[..]].concat());
}
