//! Ghost Recon's edition 2, whose records stand inside those of edition 1.

use crate::run::{command, finish, output, records, run, with_default_edition};

const CAPTURES: [&str; 2] = ["gro-lobby.pcap", "gro-match.pcap"];

#[test]
fn no_output_holds_the_password_or_a_ticket() {
    let found = records("dissect gro-lobby.pcap --edition 2");
    let secret = |message: &str, path: &str| {
        let record = found.iter().rfind(|record| record["message"] == message).unwrap();
        record["fields"].pointer(path).unwrap().as_str().unwrap().to_owned()
    };
    let password = secret("register_ex_request", "/credentials/password");
    let secrets = [
        hex::encode(&password),
        password,
        secret("login_ex_response", "/ticket"),
        secret("connect_request", "/server_ticket"),
        secret("connect_request", "/proof"),
    ];
    let outputs = |flags: &str| {
        let exported = command(&format!("export gro-lobby.pcap - {flags}")).output().unwrap();
        let dissect = |view: &str| output(&format!("dissect gro-lobby.pcap {flags} {view}"));
        let exported = String::from_utf8_lossy(&exported.stdout).into_owned();
        [exported, dissect("-aw"), dissect("-aVx"), dissect("--format json --spans")]
    };
    for text in outputs("--edition 2") {
        assert!(secrets.iter().all(|secret| text.contains(secret)), "{text}");
    }
    for text in [outputs("--redact --edition 1"), outputs("--redact --edition 2")].concat() {
        assert!(!secrets.iter().any(|secret| text.contains(secret)), "{text}");
    }
}

#[test]
fn the_hint_comes_where_edition_2_would_add_records() {
    for (capture, lines) in [(CAPTURES[0], 1), (CAPTURES[1], 1), ("gro-match.pcap -m kill", 0)] {
        let hinted =
            finish(&mut with_default_edition(&format!("dissect {capture} --format json")), b"");
        assert_eq!(hinted.errors.matches("--edition 2").count(), lines, "{capture}");
        assert_eq!(hinted.output, output(&format!("dissect {capture} --format json")));
    }
}

#[test]
fn the_records_of_both_editions_encode_alike_and_are_read_back() {
    for capture in CAPTURES {
        let stored =
            [1, 2].map(|it| output(&format!("dissect {capture} --format json --edition {it}")));
        let [first, second] = stored.each_ref().map(|records| run("encode", records));
        assert!(stored[0].lines().count() < stored[1].lines().count());
        assert_eq!((&first.output, first.status), (&second.output, 0), "{}", second.errors);
        assert_eq!(run("dissect - --format json", &stored[1]).output, stored[1]);
    }
}

#[test]
fn the_layer_rmc_needs_no_edition() {
    let found = records("decode -p gro -l rmc -d c2s 09000000f40700000001000000");
    assert_eq!(
        (&found[0]["fields"]["method_name"], &found[0]["edition"]),
        (&"get_levels".into(), &2.into())
    );
}

#[test]
fn each_edition_lists_its_own_messages() {
    assert!(output("list gro login_ex_request --edition 2").contains("online_key"));
    assert!(!output("list gro --edition 1").contains("rmc_request"));
}

#[test]
fn stored_records_show_the_messages_that_their_capture_shows() {
    for capture in CAPTURES {
        let stored = output(&format!("dissect {capture} --format json --edition 2"));
        let direct = output(&format!("dissect {capture} --edition 2"));
        assert_eq!(
            run("dissect - --edition 2", &stored).output.lines().count(),
            direct.lines().count()
        );
    }
}

#[test]
fn stats_gives_the_hint_too() {
    let hinted = finish(&mut with_default_edition("stats gro-lobby.pcap --format json"), b"");
    assert!(hinted.errors.contains("--edition 2"));
}
