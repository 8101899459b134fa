//! `bits`, and `--layouts` on each command that takes it.

use std::fs;

use crate::run::{Outcome, output, records, run};

const EVERY_TYPE: &str = "--layouts ../layouts/every-type.txt";

#[test]
fn a_draft_types_its_message_in_every_command() {
    let report = output("bits gro-match.pcap -m fire_action -d c2s");
    let draft = output("bits gro-match.pcap -m fire_action -d c2s --draft");
    assert!(
        report.starts_with("gro c2s fire_action 0x36: 3 samples\n") && report.ends_with(&draft)
    );

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("draft.txt"), draft).unwrap();
    let layouts = format!("--layouts {}", folder.path().join("draft.txt").display());
    let found = records(&format!("dissect gro-match.pcap -Y fire_action.unknown_0 {layouts}"));
    assert_eq!(found.len(), 3);
    let table = output(&format!(
        "dissect gro-match.pcap -m 0x36 -d c2s -e unknown_0 --format csv {layouts}"
    ));
    assert_eq!(table.lines().count(), 4);
    assert!(
        !output(&format!("stats gro-match.pcap -m fire_action -d c2s {layouts}"))
            .contains("no layout")
    );

    let [plain, typed] = ["", &layouts].map(|flag| {
        run(
            &format!("encode {flag}"),
            output(&format!("dissect gro-match.pcap --format json {flag}")),
        )
    });
    assert_eq!((typed.status, typed.output), (0, plain.output));
}

#[test]
fn hex_is_decoded_traced_and_anonymised() {
    let decode =
        format!("decode -p uo -l packet -d s2c {EVERY_TYPE} fe001202000001020148690001410042 0000");
    assert!(output(&format!("{decode} -V")).contains("32..64   serial: 258"));
    let anonymised = output(&format!("{decode} --anonymise -w"));
    assert!(anonymised.contains(r#"title="text-1" author="name-1""#), "{anonymised}");
}

#[test]
fn list_has_them_beside_the_games_own() {
    assert!(output(&format!("list samp {EVERY_TYPE}")).contains("from --layouts\n  0xdc"));
    let declaration = &records(&format!("list nexus guild_ping {EVERY_TYPE}"))[0];
    assert_eq!(declaration["fields"][0]["bits"], 5);
    assert_eq!(declaration["fields"][2]["count"]["bits"], 2);
    let Outcome { status, errors, .. } = run(&format!("list --rust guild_pong {EVERY_TYPE}"), "");
    assert!(status == 2 && errors.contains("did you mean `guild_ping`"), "{errors}");
}

#[test]
fn a_mistake_in_the_file_is_wrong_usage() {
    for (file, reason) in [("../README.md", "line 3, column 1"), ("missing.txt", "missing.txt")] {
        let Outcome { status, output, errors } =
            run(&format!("dissect samp-037.pcap --layouts {file}"), "");
        assert!(status == 2 && output.is_empty() && errors.contains(reason), "{errors}");
    }
}

#[test]
fn bits_says_why_it_has_no_report_or_no_draft() {
    assert_eq!(run("bits samp-037.pcap", "").status, 2);
    assert!(run("bits samp-037.pcap -m teleport", "").errors.contains("no message passed"));
    let redacted = output("dissect samp-037.pcap --format json --redact");
    assert!(run("bits -m chat", redacted).errors.contains("no bits to study"));
    let Outcome { output, errors, .. } = run("bits gro-lobby.pcap -m rmc_request --edition 2", "");
    assert!(output.contains("guesses") && errors.contains("no draft"), "{errors}");
}

#[test]
fn stored_records_give_the_report_of_their_capture() {
    let stored = run("bits -m onfoot_sync", output("dissect samp-037.pcap --format json -d c2s"));
    assert_eq!(stored.output, output("bits samp-037.pcap -m onfoot_sync -d c2s"));
}

#[test]
fn records_that_lack_their_layouts_file_hint_at_the_flag() {
    const HINT: &str = "written with `--layouts` needs that file";
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("draft.txt");
    for (capture, message) in [
        ("rf-ctf-session.pcap", "obj_update"),
        ("samp-037.pcap", "set_health"),
        ("gro-match.pcap", "fire_action"),
        ("nexus-walk.pcap", "client_movement"),
        ("uo-session.pcap", "move_request"),
    ] {
        let draft = output(&format!("bits {capture} -m {message} --draft"));
        for name in [message, "my_own_layout"] {
            fs::write(&file, draft.replace(message, name)).unwrap();
            let flags = format!("--format json --layouts {}", file.display());
            let stored = output(&format!("dissect {capture} {flags}"));
            for command in ["stats", "encode"] {
                let Outcome { status, errors, .. } = run(command, &stored);
                assert!(status == 1 && errors.contains(HINT), "{command} {capture}: {errors}");
            }
        }
    }

    for (key, has_hint) in [("unknown_0", true), ("sequence", false)] {
        let record = format!(r#"{{"message":"ping","fields":{{"{key}":256}}}}"#);
        for layer in ["packet", "compressed"] {
            let errors = run(&format!("encode -p uo -d s2c -l {layer}"), &record).errors;
            assert!(errors.contains(key) && errors.contains(HINT) == has_hint, "{errors}");
        }
    }
}
