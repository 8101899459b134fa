use serde_json::Value;

use crate::run::{command, finish, output, records, run};

type Keeps<'a> = &'a dyn Fn(&Value) -> bool;

#[test]
fn each_filter_keeps_what_it_names() {
    let all = records("dissect gro-match.pcap");
    let client = all.iter().find(|it| it["direction"] == "c2s").unwrap()["src"].as_str().unwrap();
    let name = |record: &Value| record["message"].as_str().unwrap().to_owned();
    let filters: [(&str, Keeps); 3] = [
        ("--message kill,update_*", &|it| name(it) == "kill" || name(it).starts_with("update_")),
        ("--direction c2s --protocol gro", &|it| it["direction"] == "c2s"),
        (&format!("--host {client}"), &|it| it["src"] == client || it["dst"] == client),
    ];
    for (flags, keeps) in filters {
        let expected: Vec<_> = all.iter().filter(|it| keeps(it)).cloned().collect();
        assert!(!expected.is_empty() && expected.len() < all.len(), "{flags}");
        assert_eq!(records(&format!("dissect gro-match.pcap {flags}")), expected, "{flags}");
    }
    assert_eq!(records("dissect gro-match.pcap --host 127.0.0.1"), all);
    for flags in ["--protocol uo", "--host 192.0.2.9"] {
        assert_eq!(run(&format!("dissect gro-match.pcap {flags}"), "").output, "");
    }
}

#[test]
fn a_period_and_a_filter_narrow_every_command_and_all_is_still_read() {
    // The seed and the keys lie before this period.
    let all = records("dissect uo-blowfish.pcap");
    let (start, middle) = (&all[all.len() - 4], &all[all.len() - 2]);
    let period = start["time"].as_f64()..=middle["time"].as_f64();
    let expected: Vec<Value> =
        all.iter().filter(|it| period.contains(&it["time"].as_f64())).cloned().collect();
    for clock in ["relative", "utc"] {
        let time = |record: &Value| {
            output(&format!(
                "dissect uo-blowfish.pcap -e time --time {clock} -Y frame=={}",
                record["frame"]
            ))
        };
        let [from, to] =
            [start, middle].map(|record| time(record).lines().next().unwrap().to_owned());
        assert_eq!(records(&format!("dissect uo-blowfish.pcap --from {from} --to {to}")), expected);
    }
    assert_eq!(run("dissect uo-blowfish.pcap --from 2 --to 1", "").status, 2);

    let totals = &records("stats samp-037.pcap -Y chat.text --from 3")[0];
    assert_eq!([&totals["records"], &totals["flow_count"]], [3, 1]);
    let exported = command("export samp-037.pcap - -Y chat.text --from 3").output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&exported).matches(r#""message":"#).count(), 3);

    let untimed = run(
        "dissect - --from 5",
        r#"{"frame":1,"protocol":"samp","direction":"c2s","message":"spawn","fields":{}}"#,
    );
    assert!(untimed.output.contains("spawn") && untimed.errors.contains("have no time"));
}

#[test]
fn a_wrong_filter_is_marked_before_any_reading() {
    for subcommand in ["dissect", "stats", "export -"] {
        let outcome = finish(
            command(&format!("{subcommand} no-such-file")).args(["-Y", "text == \"中\" or helth"]),
            b"",
        );
        let expected = "gamewire: -Y: column 16: no message has `helth`; did you mean `health`?\n  \
            text == \"中\" or helth\n                  ^^^^^\n";
        assert_eq!((outcome.status, outcome.errors.as_str()), (2, expected));
    }
}

#[test]
fn a_message_can_be_named_by_its_id() {
    assert_eq!(
        records("dissect samp-037.pcap -m 0xcd,207"),
        records("dissect samp-037.pcap -m stats_update,onfoot_sync")
    );
    // The same id is another message in the other direction.
    assert_eq!(
        records("dissect uo-session.pcap -m 0x22 -d s2c"),
        records("dissect uo-session.pcap -m move_ack")
    );
    let unknown = r#"{"protocol":"samp","direction":"c2s","message":"unknown_rpc","fields":{"id":250,"data":""}}"#;
    assert_eq!(
        ["250", "251"].map(|id| run(&format!("dissect - -m {id}"), unknown).output.lines().count()),
        [1, 0]
    );
}

#[test]
fn errors_leaves_only_errors_and_warnings() {
    let found = records("dissect gro-lossy.pcap --errors");
    assert!(!found.is_empty() && found.iter().all(|it| it.get("warning").is_some()));
}

#[test]
fn a_wrapper_that_is_named_is_shown() {
    assert!(!output("dissect samp-037.pcap").contains(" datagram "));
    assert_eq!(output("dissect samp-037.pcap --message datagram").lines().count(), 90);
    assert_eq!(output("dissect samp-037.pcap -Y acks").lines().count(), 90);
    for filter in ["direction==c2s", "!chat", "message!=chat", "samp"] {
        assert!(
            !output(&format!("dissect samp-037.pcap -Y {filter}")).contains(" datagram "),
            "{filter}"
        );
    }
}
