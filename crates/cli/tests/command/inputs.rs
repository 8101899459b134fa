//! Logs, several files and stored records, through each command.

use crate::run::{capture, output, records, run};

#[test]
fn the_parts_of_a_capture_read_as_the_whole_does() {
    let whole = capture("uo-session.pcap");
    let mut cut = 24;
    for _ in 0..12 {
        cut += 16 + u32::from_le_bytes(whole[cut + 8..][..4].try_into().unwrap()) as usize;
    }
    let first = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("first-part.pcap");
    std::fs::write(&first, &whole[..cut]).unwrap();
    let mut command = crate::run::command("dissect --format json");
    let parts =
        crate::run::finish(command.arg(first).arg("-"), &[&whole[..24], &whole[cut..]].concat());
    assert_eq!((parts.output, parts.status), (output("dissect --format json uo-session.pcap"), 0));
}

#[test]
fn a_bad_file_is_named_and_the_others_are_read() {
    let outcome = run("dissect ../README.md ../logs/pol-1.log", "");
    assert_eq!((outcome.status, outcome.output.lines().count()), (1, 8));
    assert!(
        outcome.errors.starts_with("gamewire: ../README.md: not a capture file"),
        "{}",
        outcome.errors
    );
    let outcome = run("dissect ../logs/pol-1.log missing.pcap", "");
    assert_eq!((outcome.status, outcome.output.as_str()), (2, ""));
}

#[test]
fn the_format_can_be_overruled() {
    assert_eq!(records("dissect --input-format pol ../logs/pol-1.log").len(), 8);
    assert_eq!(run("dissect --input-format capture ../logs/pol-1.log", "").status, 1);
}

#[test]
fn stored_records_are_filtered_and_summed_up_as_the_capture_is() {
    let stored = output("dissect --format json --spans samp-037.pcap");
    assert_eq!(run("dissect -m chat", &stored).output, output("dissect -m chat samp-037.pcap"));
    let stats = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    let (again, live) = (
        stats(&run("stats --format json", &stored).output),
        stats(&output("stats --format json samp-037.pcap")),
    );
    assert!(live["messages"].as_array().is_some_and(|messages| !messages.is_empty()));
    assert_eq!(again["messages"], live["messages"]);
}

#[test]
fn encode_takes_a_whole_capture_or_one_way_of_one_protocol() {
    let stored = output("dissect --format json ../logs/razor-1.log");
    let outcome = run("encode", &stored);
    assert_eq!(outcome.output.lines().take(2).collect::<Vec<_>>(), ["020653dcc0e02b", "228801"]);
    assert_eq!((outcome.status, outcome.output.lines().count()), (0, 8));
    for half in ["encode -p uo", "encode -d c2s", "encode -l packet"] {
        assert_eq!(run(half, &stored).status, 2, "{half}");
    }
}

#[test]
fn redaction_covers_a_log() {
    let bytes = [&[0x80][..], b"wren", &[0; 26], b"hunter2", &[0; 24]].concat();
    let rows: String = bytes.iter().map(|byte| format!("0x{byte:02X}, ")).collect();
    for length in [62, 63] {
        let log = format!(
            "09:07:10.041 >>>> client -> proxy: RawPacket Login, length = {length}\n{rows}\n"
        );
        for view in ["-w -x", "--format json --spans"] {
            let shows = |text: String| {
                text.contains("hunter2")
                    || text.contains("68756e")
                    || text.contains("68 75 6e")
                    || text.contains("75 6e 74")
            };
            assert!(shows(run(&format!("dissect {view}"), &log).output));
            assert!(!shows(run(&format!("dissect --redact {view}"), &log).output));
        }
    }
}

#[test]
fn a_bare_list_is_decimal_on_request() {
    let decode =
        |flags: &str| run(&format!("decode -p uo -l packet -d c2s {flags}"), "[115, 10]").output;
    assert!(decode("--syntax array").contains("sequence=10"));
}
