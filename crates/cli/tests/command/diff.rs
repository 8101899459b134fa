//! `gamewire diff`.

use std::io::Write;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::run::{
    Outcome, all_captures, capture, command, finish, output, run, with_default_edition,
};

/// A capture's records of edition 1, with one text replaced.
fn edited(name: &str, from: &str, to: &str) -> String {
    let records = output(&format!("dissect {name} --format json"));
    assert!(records.contains(from), "{from}");
    records.replacen(from, to, 1)
}

fn hurt() -> String {
    edited("samp-037.pcap", r#""health":87.5"#, r#""health":12.1"#)
}

fn objects(outcome: &Outcome) -> Vec<Value> {
    outcome.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_capture_equals_itself() {
    for name in all_captures() {
        let Outcome { status, output, .. } =
            run(&format!("diff {name} - --format json"), capture(&name));
        assert_eq!((status, output.as_str()), (0, ""), "{name}");
    }
    assert_eq!(
        output("diff uo-shard-poll.pcap uo-shard-poll.pcap"),
        "no difference; 6 messages the same\n"
    );
}

#[test]
fn a_change_is_one_object_with_its_frames_paths_and_values() {
    let outcome = run("diff samp-037.pcap - --format json", hurt());
    let expected = json!({
        "kind": "changed", "protocol": "samp", "direction": "s2c", "message": "set_health",
        "frame_a": 45, "frame_b": 45, "paths": ["health"], "values": [{"a": 87.5, "b": 12.1}],
    });
    assert_eq!(
        (outcome.status, objects(&outcome), outcome.errors.as_str()),
        (1, vec![expected], "")
    );
}

#[test]
fn a_message_of_one_side_has_one_frame_and_its_record() {
    let records = output("dissect samp-037.pcap --format json");
    let kept = records.split_inclusive('\n').filter(|line| !line.contains("set_health"));
    let outcome = run("diff - samp-037.pcap --format json", kept.collect::<String>());
    let [only] = &objects(&outcome)[..] else { panic!("{}", outcome.output) };
    let told = ["kind", "frame_a", "frame_b", "paths"].map(|key| only[key].clone());
    assert_eq!(told, [json!("only_b"), json!(null), json!(45), json!([])]);
    assert_eq!(only["record"]["fields"], json!({"health": 87.5}));
}

#[test]
fn the_older_edition_is_taken_whichever_side_has_it() {
    let mut older = NamedTempFile::new().unwrap();
    let records = output("dissect nexus-world.pcap --format json");
    older.write_all(records.as_bytes()).unwrap();
    let later = output("dissect nexus-world.pcap --format json --edition 2");
    for arguments in ["diff nexus-world.pcap -", "diff - nexus-world.pcap --edition 2"] {
        assert_eq!(finish(&mut with_default_edition(arguments), records.as_bytes()).status, 0);
    }
    for input in [capture("nexus-world.pcap"), later.into_bytes()] {
        let outcome = finish(with_default_edition("diff -").arg(older.path()), &input);
        assert_eq!((outcome.status, outcome.errors.as_str()), (0, ""));
    }
    let arguments = "diff nexus-world.pcap - -Y client_hello_auth.account_name";
    let refused = finish(&mut with_default_edition(arguments), records.as_bytes());
    assert!(
        refused.status == 2 && refused.errors.contains("needs edition 2"),
        "{}",
        refused.errors
    );
}

#[test]
fn ignored_paths_and_filters_narrow_it() {
    for (flags, status) in [
        ("--ignore health", 0),
        ("--ignore money,set_health", 0),
        ("--ignore money", 1),
        ("-d c2s", 0),
        ("-m set_health", 1),
        ("--to 2", 0),
    ] {
        assert_eq!(run(&format!("diff samp-037.pcap - {flags}"), hurt()).status, status, "{flags}");
    }
}

#[test]
fn volatile_fields_and_wrappers_count_on_request() {
    let frame = edited("samp-037.pcap", r#""ordering_channel":2"#, r#""ordering_channel":3"#);
    let seed = edited("uo-session.pcap", r#""seed":3221225991"#, r#""seed":7"#);
    for (name, input, flag, path) in
        [("samp-037", frame, "-a", "ordering_channel"), ("uo-session", seed, "--volatile", "seed")]
    {
        assert_eq!(run(&format!("diff {name}.pcap -"), &input).status, 0);
        let found = objects(&run(&format!("diff {name}.pcap - --format json {flag}"), &input));
        assert_eq!((found.len(), &found[0]["paths"]), (1, &json!([path])));
    }
}

#[test]
fn trouble_is_status_2_and_never_the_same() {
    let whole = capture("samp-037.pcap");
    for (arguments, input, reason) in [
        ("samp-037.pcap - --ignore helth", &whole[..], "did you mean `health`?"),
        ("samp-037.pcap nowhere.pcap", b"", "cannot open nowhere.pcap"),
        ("- -", b"", "only one of the two"),
        ("samp-037.pcap -", b"hello\n", "standard input"),
        ("samp-037.pcap -", b"", "standard input"),
        ("samp-037.pcap -", &whole[..24], "no game traffic"),
        ("samp-037.pcap -", &whole[..whole.len() - 3], "cut"),
        ("samp-037.pcap - --host 10.9.9.9", &whole, "the filters leave nothing"),
        ("nexus-midstream.pcap nexus-world.pcap", b"", "session-key"),
    ] {
        let Outcome { status, output, errors } = run(&format!("diff {arguments}"), input);
        assert!(status == 2 && errors.contains(reason), "{arguments}: {status} {errors}");
        assert!(!output.contains("no difference;"), "{arguments}");
    }
}

#[test]
fn the_fields_of_a_layouts_file_are_compared_and_ignored_as_any_others() {
    let (mut layouts, mut other) = (NamedTempFile::new().unwrap(), NamedTempFile::new().unwrap());
    layouts
        .write_all(b"protocol nexus\nmessage 0x7ffe s2c guild_ping: rank:u8 online:u8\n")
        .unwrap();
    let record =
        |hex: &str| output(&format!("decode -p nexus -l message -d s2c --format json {hex}"));
    other.write_all(record("fe7f0201").as_bytes()).unwrap();
    let diff = |flags: &str| {
        let mut command = command(&format!("diff --format json {flags} -"));
        finish(
            command.arg(other.path()).arg("--layouts").arg(layouts.path()),
            record("fe7f0101").as_bytes(),
        )
    };
    assert_eq!(objects(&diff(""))[0]["paths"], json!(["rank"]));
    assert_eq!(diff("--ignore guild_ping.rank").status, 0);
}

#[test]
fn lost_data_is_told() {
    let Outcome { status, output, errors } = run("diff gro-lossy.pcap gro-lossy.pcap", "");
    assert!(status == 0 && output.starts_with("no difference in what could be read"), "{output}");
    assert!(errors.contains("frame 31: a frame is incomplete"), "{errors}");
}

#[test]
fn secrets_are_masked_on_request_and_text_stays_text() {
    let changed = edited(
        "uo-session.pcap",
        r#""wren","password":"made-up""#,
        r#""\u001b[2J\u009b","password":"hunter2""#,
    );
    let added = changed.clone() + changed.lines().find(|line| line.contains("hunter2")).unwrap();
    for format in ["text", "json"] {
        let shown = run(&format!("diff uo-session.pcap - --format {format}"), &added).output;
        assert_eq!(
            (shown.matches("hunter2").count(), shown.matches("[2J").count()),
            (2, 2),
            "{shown}"
        );
        assert!(!shown.contains(['\x1b', '\u{9b}']), "{shown}");
        let masked =
            run(&format!("diff uo-session.pcap - --format {format} --redact"), &added).output;
        assert!(
            masked.contains("password")
                && !masked.contains("hunter2")
                && !masked.contains("made-up"),
            "{masked}"
        );
    }
}

#[test]
fn a_long_report_is_cut_short_and_says_so() {
    let [short, all, json] = ["", "--all", "--format json"]
        .map(|flag| run(&format!("diff samp-037.pcap samp-omp.pcap {flag}"), "").output);
    let count = json.lines().count();
    assert!(short.starts_with(&format!("{count} differences: ")), "{short}");
    assert!(short.ends_with(&format!("and {} more, which --all lists\n", count - 30)), "{short}");
    let is_difference =
        |line: &&str| line.starts_with("  changed ") || line.starts_with("  only in ");
    assert_eq!((all.lines().filter(is_difference).count(), all.contains("--all")), (count, false));
}

#[test]
fn a_long_value_is_shown_where_it_differs() {
    let chat = |end: &str| {
        json!({"protocol": "samp", "direction": "c2s", "message": "chat", "fields": {"text": "a".repeat(100) + end}}).to_string()
    };
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(chat("y").as_bytes()).unwrap();
    let shown = finish(command("diff -").arg(file.path()), chat("x").as_bytes()).output;
    assert!(shown.ends_with("text: …aaaaaaaaaaaaaaaaax\" → …aaaaaaaaaaaaaaaaay\"\n"), "{shown}");
}

#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    let mut child = command("diff samp-037.pcap -").spawn().unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(hurt().as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}
