//! `-e`, CSV, `--time` and `--names`.

use crate::run::{output, records, run};

fn rows(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.deserialize().map(Result::unwrap).collect()
}

#[test]
fn csv_has_a_header_and_the_values_of_the_records() {
    let table = rows(&output(
        "dissect samp-037.pcap -m *_sync -e frame,time,src,position.x,keys --format csv",
    ));
    assert_eq!(table[0], ["frame", "time", "src", "position.x", "keys"]);
    let records = records("dissect samp-037.pcap -m *_sync");
    assert_eq!(table.len(), records.len() + 1);
    for (row, record) in table[1..].iter().zip(&records) {
        let numbers = [
            &record["frame"],
            &record["time"],
            &record["fields"]["position"]["x"],
            &record["fields"]["keys"],
        ];
        assert_eq!([0, 1, 3, 4].map(|cell| row[cell].parse().ok()), numbers.map(|it| it.as_f64()));
        assert_eq!(row[2], record["src"]);
    }
}

#[test]
fn columns_can_be_lists_groups_names_and_times() {
    let first = |flags: &str| {
        output(&format!("dissect samp-037.pcap {flags}")).lines().last().unwrap().to_owned()
    };
    for (flags, expected) in [
        ("-m give_weapon -e time,weapon_id,health,ammo", "2.242882\tdesert_eagle\t\t70"),
        ("-m give_weapon -e time,weapon_id --format csv", "1798168146.631096,24"),
        (
            "-m give_weapon -e time,weapon_id --format csv --names --time utc",
            "2026-12-25T03:09:06.631096Z,desert_eagle",
        ),
        ("-m give_weapon -e time --time epoch", "1798168146.631096"),
        ("-m set_position -e position --format csv", "\"(2721.5, 678.0, 290.125)\""),
        ("-m give_weapon -e samp,uo", "{weapon_id=desert_eagle ammo=70}\t"),
        ("-m connection_request -e samp --redact", "{password=<redacted>}"),
        ("-m query_rules -e rules[0].name,rules[9].name", "mapname\t"),
        (
            "-m give_weapon --format csv --time relative",
            "45,2.242882,127.0.0.1:7777,127.0.0.1:48971,samp,s2c,give_weapon,weapon_id=desert_eagle ammo=70",
        ),
        (
            "-m connection_request -e password,samp.connection_request --redact",
            "<redacted>\t{password=<redacted>}",
        ),
    ] {
        assert_eq!(first(flags), expected, "{flags}");
    }
    let rules = &records("dissect samp-037.pcap -m query_rules")[0]["fields"]["rules"];
    let names: Vec<&str> =
        rules.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(first("-m query_rules -e rules.name"), names.join(","));
    assert!(first("-m give_weapon --time utc").starts_with("   45 2026-12-25T03:09:06.631096Z "));
    assert!(!output("dissect samp-037.pcap --format csv --redact -a").contains("opensesame"));
}

#[test]
fn a_players_text_stays_text_in_a_spreadsheet() {
    for (text, cell) in [
        ("gg, \"wp\"", "gg, \"wp\""),
        ("=HYPERLINK(\"x\")", "'=HYPERLINK(\"x\")"),
        (" +1", "' +1"),
        ("-2+3", "'-2+3"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("\t=1\r\n=2\x1b", "\\t=1\\r\\n=2\\u{1b}"),
        ("a;=1;\"=2", "a;'=1;'\"=2"),
        ("007", "'007"),
        ("3/4", "'3/4"),
        ("true", "'true"),
        ("'tis", "''tis"),
    ] {
        let record = serde_json::json!({
            "protocol": "samp", "direction": "c2s", "message": "chat", "fields": {"text": text},
        });
        let table =
            rows(&run("dissect - -e text,direction --format csv", record.to_string()).output);
        assert_eq!(table[1..], [[cell, "c2s"]]);
        let whole = run("dissect - --format csv", record.to_string()).output;
        assert!(!whole.contains(";=") && whole.lines().count() == 2, "{whole}");
    }
}

#[test]
fn named_values_are_read_back() {
    let named = output("dissect samp-037.pcap --format json --names");
    assert!(
        named.contains(r#""weapon_id":"desert_eagle""#)
            && named.contains(r#""keys":"action|sprint|"#)
    );
    assert_eq!(
        run("dissect - --format json", &named).output,
        output("dissect samp-037.pcap --format json")
    );
    let exported =
        crate::run::command("export samp-037.pcap - --names -m give_weapon").output().unwrap();
    assert!(String::from_utf8_lossy(&exported.stdout).contains(r#""weapon_id":"desert_eagle""#));
}

#[test]
fn columns_that_cannot_be_are_refused_before_any_reading() {
    for (flags, reason) in [
        (
            "-e frame,helth --format csv",
            "-e: column 1: no message has `helth`; did you mean `health`?",
        ),
        ("-e frame --format json", "a JSON record is always whole"),
        ("-V --format csv", "CSV has no room"),
    ] {
        let outcome = run(&format!("dissect no-such-file {flags}"), "");
        assert_eq!((outcome.status, outcome.output.as_str()), (2, ""));
        assert!(outcome.errors.contains(reason), "{}", outcome.errors);
    }
}
