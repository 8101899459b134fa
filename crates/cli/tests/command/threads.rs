//! Output that several threads format is that of one, and so is that of filters which spare work.

use gamewire::{Dissector, json};

use crate::run::{all_captures, capture, output, run};

/// Some batches' worth of records, whose endpoints get ever longer.
fn many_records() -> String {
    let record = |n: u32| {
        let text = "x".repeat(n as usize % 200);
        format!(
            r#"{{"frame":{n},"src":"10.0.{}.1:{}","dst":"10.0.0.2:7","protocol":"samp","direction":"c2s","depth":0,"message":"chat","fields":{{"text":"{text}"}}}}"#,
            n / 40,
            1 + n * 7
        ) + "\n"
    };
    (0..9000).map(record).collect()
}

#[test]
fn records_keep_their_order() {
    let records = many_records();
    assert_eq!(run("dissect --format json", &records).output, records);
    let frames: Vec<u32> =
        run("dissect -e frame", &records).output.lines().map(|it| it.parse().unwrap()).collect();
    assert!(frames.into_iter().eq(0..9000));
}

#[test]
fn each_line_has_the_columns_of_the_widest_endpoint_so_far() {
    let mut widest = 0;
    for line in run("dissect", many_records()).output.lines() {
        let before_arrow = line.split_once(" → ").unwrap().0;
        widest = widest.max(before_arrow.rsplit(' ').next().unwrap().len());
        assert_eq!(before_arrow.len(), "    0          -  ".len() + widest, "{line}");
    }
    assert_eq!(widest, "10.0.224.1:62994".len());
}

/// The command traces without values, and the library's trees here have been made into nodes.
#[test]
fn spans_are_those_of_the_whole_tree() {
    for name in all_captures() {
        let mut wanted = Vec::new();
        let write = |finding: &gamewire::Finding<'_>| {
            let (mut tree, mut finding) = (finding.tree.cloned(), *finding);
            tree.iter_mut().for_each(|tree| _ = tree.nodes_mut());
            finding.tree = tree.as_ref();
            json::Writer::new().write(&finding, &mut wanted);
        };
        Dissector::new().traced(true).read(capture(&name).as_slice(), write).unwrap();
        let printed = run(&format!("dissect {name} --format json --spans"), "").output;
        assert!(printed.as_bytes() == wanted, "{name}");
    }
}

#[test]
fn flows_that_a_filter_rules_out_change_nothing_of_the_others() {
    let files = "samp-037.pcap gro-match.pcap nexus-world.pcap uo-session.pcap rf-ctf-session.pcap";
    let alike = [
        ("-p samp,uo", "samp||uo"),
        ("--host 192.0.2.7:50301", "src==192.0.2.7:50301||dst==192.0.2.7:50301"),
    ];
    for (flags, filter) in alike {
        let spared = output(&format!("dissect {files} --format json --spans {flags}"));
        assert!(spared.contains("\"spans\""), "{flags}");
        assert!(
            spared == output(&format!("dissect {files} --format json --spans -Y {filter}")),
            "{flags}"
        );
    }
}
