//! The records' text, and logs in place of captures.

use gamewire::{Codec, Direction, Dissector, capture, json, limits};

use crate::traffic::{CLIENT, Traffic, lines, names};

const LOG_LINE: &str = "Time: 81234,5;OpcodeType: ServerMessage;OpcodeValue: 112;Packet: 7D000000;";

fn encode(text: &str) -> Result<String, String> {
    let codec = Codec::new("samp", Direction::ToServer).unwrap().with_layer("packet").unwrap();
    let bytes = json::read_records(text, &codec).and_then(|records| codec.encode(&records));
    bytes.map(hex::encode).map_err(|error| error.to_string())
}

#[test]
fn messages_and_errors_have_their_place_in_the_capture() {
    let mut traffic = Traffic::new();
    traffic.tcp(CLIENT, "192.0.2.1:24000", 0, b"");
    traffic.tcp(CLIENT, "192.0.2.1:24000", 1, b"\x07\0\0\0\0\0\x05\x07\0\0\0\x35\x06\x01");
    let (text, _) = lines(&Dissector::new().with_port(24000, "nexus").unwrap(), &traffic.file);
    let head = r#"{"frame":2,"time":1735100000.02,"src":"192.0.2.7:50211","dst":"192.0.2.1:24000","protocol":"nexus","direction":"c2s","depth":0"#;
    let error = r#"{"message":"movement_control_receipt","path":"ticket","bit":48,"reason":"needs 32 bits, 8 left"}"#;
    let expected = format!(
        "{head},\"message\":\"ping\",\"fields\":{{\"index\":5}}}}\n{head},\"error\":{error},\"data\":\"07000000350601\"}}\n"
    );
    assert_eq!(text, expected);
}

#[test]
fn records_may_be_pretty_printed_in_an_array_or_saved_on_windows() {
    let record = r#"{"message":"stats_update","fields":{"money":1e3,"drunk_level":0}}"#;
    let pretty =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(record).unwrap())
            .unwrap();
    let warning = r#"{"warning":{"reason":"a gap"}}"#;
    for text in [
        record,
        &pretty,
        &format!("[{record}]"),
        &format!("\u{feff}\r\n{warning}\r\n{record}\r\n\r\n"),
    ] {
        assert_eq!(encode(text).as_deref(), Ok("cde803000000000000"), "{text}");
    }
}

#[test]
fn a_wrong_record_is_named_by_its_line() {
    for (record, expected) in [
        (
            r#"{"message":"stats_update","feilds":{}}"#,
            "a record has no key \"feilds\"; did you mean `fields`?",
        ),
        (
            r#"{"message":"stats_update","fields":{"money":1}}"#,
            "stats_update.drunk_level: is missing",
        ),
        (
            r#"{"message":"stats_update","direction":"s2c"}"#,
            "direction: is not `c2s`, which is being encoded",
        ),
        (
            r#"{"message":"stats_update","redacted":true}"#,
            "the record is redacted, so its bytes are not known",
        ),
        (r#"{"error":{}}"#, "data: needs the bytes, in hex"),
        ("7", "a record is an object"),
    ] {
        assert_eq!(encode(&format!("\n\n{record}")), Err(format!("line 3: {expected}")));
    }
    assert!(encode("\n{\"message\":").unwrap_err().ends_with("at line 2 column 11"));
}

#[test]
fn a_log_is_read_in_place_of_a_capture() {
    let log = format!("\u{feff}\r\n{LOG_LINE}\r\n");
    let expected = r#"{"frame":2,"time":81.2345,"protocol":"nexus","direction":"s2c","depth":0,"message":"movement_interval","fields":{"interval_ms":125}}"#;
    let utf_16: Vec<u8> = log.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [log.as_bytes(), &utf_16] {
        assert_eq!(lines(&Dissector::new(), file).0.trim_end(), expected);
    }
}

#[test]
fn a_line_past_the_limit_is_read_in_parts() {
    let log = format!("{LOG_LINE}\n{}\n{LOG_LINE}", "x".repeat(limits::LOG_LINE_BYTES + 1));
    let mut errors = Vec::new();
    Dissector::new()
        .read(log.as_bytes(), |it| errors.extend(it.item().is_none().then_some(it.data.len())))
        .unwrap();
    assert_eq!(errors, [limits::LOG_LINE_BYTES, 2]);
    assert_eq!(names(&Dissector::new(), LOG_LINE.as_bytes()), ["movement_interval"]);
}

#[test]
fn other_text_is_no_capture() {
    for text in ["# Notes\nNothing here.\n", "{\"name\": \"a package\"}", "0000  73 01\n", ""] {
        let outcome = Dissector::new().read(text.as_bytes(), |_| {});
        assert!(matches!(outcome, Err(capture::Error::NotACapture)), "{text}");
    }
}
