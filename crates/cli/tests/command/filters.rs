use serde_json::Value;

use crate::run::{output, records};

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
    assert_eq!(
        output("dissect gro-match.pcap --protocol uo")
            + &output("dissect gro-match.pcap --host 192.0.2.9"),
        ""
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
}
