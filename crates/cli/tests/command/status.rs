//! Exit statuses, and what is said on standard error.

use crate::run::{all_captures, capture, output, records, run};

#[test]
fn an_edited_field_changes_the_bytes() {
    let place = "-p samp -l packet -d c2s";
    let record =
        run(&format!("decode {place} --format json --spans"), "CD E8 03 00 00 00 00 00 00\r\n")
            .output;
    let encoded = run(&format!("encode {place}"), record.replace("1000", "1001"));
    assert_eq!((encoded.status, encoded.output.as_str()), (0, "cde903000000000000\n"));
}

#[test]
fn malformed_bytes_are_status_1_and_are_written_back() {
    let decoded = run("decode -p samp -l packet -d c2s --format json cde803000000", "");
    let error = r#""error":{"message":"stats_update","path":"drunk_level","bit":40,"reason":"needs 32 bits, 8 left"}"#;
    assert!(decoded.status == 1 && decoded.output.contains(error), "{}", decoded.output);
    assert_eq!(run("encode -p samp -l packet -d c2s", decoded.output).output, "cde803000000\n");
}

#[test]
fn bad_input_is_status_1_and_wrong_usage_is_status_2() {
    for (arguments, input, status, said) in [
        ("decode -p rf -d c2s", "00 1", 1, "line 1, column 4: an odd number"),
        ("encode -p rf -d c2s", r#"{"message":"pnog"}"#, 1, "did you mean `pong`?"),
        (
            "encode -p rf -d c2s",
            r#"{"message":"join_deny","fields":{"reason":300}}"#,
            1,
            "join_deny.reason: 300 is out of range",
        ),
        ("dissect -", "not a capture", 1, "standard input: not a capture file"),
        ("dissect missing.pcap", "", 2, "cannot open missing.pcap"),
        ("dissect .", "", 2, "cannot open ."),
        ("dissect samp-037.pcap -o encodng=x", "", 2, "did you mean `encoding`?"),
        ("dissect samp-037.pcap -o encoding=utf-9", "", 2, "encoding=\"utf-9\""),
        ("dissect samp-037.pcap --port 7777=sampp", "", 2, "did you mean `samp`?"),
        ("dissect samp-037.pcap --message onfot_sync", "", 2, "did you mean `onfoot_sync`?"),
        ("decode -p uo -l pakcet -d c2s 00", "", 2, "did you mean `packet`?"),
        (
            "decode -p rf -d c2s -o a=b 00",
            "",
            2,
            "\"a\" is no option of rf; the choices are encoding",
        ),
        ("decode -p uo -l compressed -d c2s 00", "", 2, "the layer compressed is for s2c only"),
        ("list uo statsu", "", 2, "did you mean `status`?"),
        ("export samp-037.pcap ./samp-037.pcap", "", 2, "it is the capture that is being read"),
    ] {
        let outcome = run(arguments, input);
        assert!(
            outcome.status == status && outcome.errors.contains(said),
            "{arguments}: {}",
            outcome.errors
        );
    }
}

#[test]
fn a_file_that_is_cut_short_prints_all_before_the_cut() {
    let (file, whole) = (capture("rf-ctf-session.pcap"), output("dissect rf-ctf-session.pcap"));
    let outcome = run("dissect -", &file[..file.len() / 2]);
    assert!(
        outcome.status == 1 && outcome.errors.contains("cut short at byte 4252"),
        "{}",
        outcome.errors
    );
    assert!(outcome.output.lines().count() > 20 && whole.starts_with(&outcome.output));
}

#[test]
fn a_capture_with_no_game_names_its_busiest_ports() {
    let dns = "020000000001 020000000002 0800 450000200000000040110000 c0000207 c0000201 c3500035000c0000 12340100";
    let packet = hex::decode(dns.replace(' ', "")).unwrap();
    let header = [0, 0, packet.len() as u32, packet.len() as u32].map(u32::to_le_bytes).concat();
    let outcome = run("dissect", [&capture("samp-037.pcap")[..24], &header, &packet].concat());
    assert_eq!((outcome.status, outcome.output.as_str()), (0, ""));
    assert!(
        outcome.errors.contains("53/udp (4 B)") && outcome.errors.contains("--port 53="),
        "{}",
        outcome.errors
    );
}

#[test]
fn stats_count_what_dissect_prints() {
    for name in all_captures() {
        let (found, stats) =
            (records(&format!("dissect {name}")), records(&format!("stats {name}")));
        for (total, key) in [("records", "message"), ("errors", "error"), ("warnings", "warning")] {
            assert_eq!(
                stats[0][total],
                found.iter().filter(|it| it.get(key).is_some()).count(),
                "{name}"
            );
        }
    }
}

#[test]
fn every_record_has_spans_that_cover_its_data() {
    for name in all_captures() {
        for record in records(&format!("dissect {name} --spans"))
            .iter()
            .filter(|it| it.get("warning").is_none())
        {
            let end = record["spans"].as_array().unwrap().iter().try_fold(0, |end, span| {
                (span["bit"] == end).then(|| end + span["bits"].as_u64().unwrap())
            });
            assert_eq!(end, Some(record["data"].as_str().unwrap().len() as u64 * 4), "{record}");
        }
    }
}

#[test]
fn the_default_layer_is_the_outermost_of_its_direction() {
    assert_eq!(records("decode -p uo -d s2c 80cece0340")[0]["message"], "map_change");
    assert_eq!(records("decode -p uo -d c2s c0000206")[0]["message"], "seed");
}
