//! `--edition`, its variable, and the defaults that keep scripts working.

use serde_json::Value;

use crate::run::{Outcome, finish, with_default_edition};

const HELLO: &str = "dissect nexus-walk.pcap -m client_hello_auth";
const MESSAGE: &str = "-p nexus -l message -d c2s";

fn run(arguments: &str, input: &str) -> Outcome {
    finish(&mut with_default_edition(arguments), input.as_bytes())
}

fn record(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.output).unwrap()
}

#[test]
fn a_script_still_gets_the_body_and_a_hint_goes_to_standard_error() {
    let outcome = run(&format!("{HELLO} --format json"), "");
    assert!(record(&outcome)["fields"]["body"].as_str().unwrap().starts_with("aa3e0000"));
    assert_eq!((record(&outcome).get("edition"), outcome.status), (None, 0));
    assert!(outcome.errors.contains("client_hello_auth") && outcome.errors.contains("--edition 2"));
}

#[test]
fn the_hint_is_one_line_and_only_where_the_default_hid_fields() {
    for (arguments, lines) in [
        ("dissect nexus-walk.pcap --format json", 1),
        ("stats nexus-walk.pcap --format json", 1),
        (&format!("decode {MESSAGE} --format json 9205"), 1),
        ("dissect nexus-walk.pcap --format json --edition 1", 0),
        ("dissect nexus-walk.pcap --format json -m ping", 0),
        ("dissect nexus-walk.pcap", 0),
        ("dissect samp-037.pcap --format json", 0),
    ] {
        assert_eq!(run(arguments, "").errors.lines().count(), lines, "{arguments}");
    }
    let exported = with_default_edition("export nexus-walk.pcap -").output().unwrap();
    assert!(String::from_utf8_lossy(&exported.stdout).contains(r#""opcode":1426"#));
    assert!(String::from_utf8_lossy(&exported.stderr).contains("--edition 2"));
}

#[test]
fn the_flag_goes_before_the_variable() {
    for (variable, flag, edition) in [
        ("2", "", 2.into()),
        ("1", "--edition latest", 2.into()),
        ("2", "--edition 1", Value::Null),
    ] {
        let mut command = with_default_edition(&format!("{HELLO} --format json {flag}"));
        let outcome = finish(command.env("GAMEWIRE_EDITION", variable), b"");
        assert_eq!((&record(&outcome)["edition"], outcome.errors.as_str()), (&edition, ""));
        assert_eq!(record(&outcome)["fields"]["account_name"] == "arlo@example.com", edition == 2);
    }
    let refused = run(&format!("{HELLO} --edition 9"), "");
    assert!(refused.status == 2 && refused.errors.contains("there are 1 to 2"));
}

#[test]
fn text_shows_the_latest_layouts() {
    assert!(run(HELLO, "").output.contains("account_name=\"arlo@example.com\""));
    assert!(run("list nexus client_hello_auth", "").output.contains("game_token"));
    assert!(run("list nexus client_hello_auth --edition 1", "").output.contains("is not known"));
}

#[test]
fn records_of_both_editions_encode_to_the_same_bytes_under_either() {
    let [opaque, typed] =
        [1, 2].map(|it| run(&format!("{HELLO} --format json --edition {it}"), ""));
    let expected = format!("9205{}\n", record(&opaque)["fields"]["body"].as_str().unwrap());
    for records in [&opaque.output, &typed.output, &typed.output.replace("\"edition\":2,", "")] {
        for flag in ["", "--edition 1", "--edition 2"] {
            assert_eq!(run(&format!("encode {MESSAGE} {flag}"), records).output, expected);
        }
    }
    let refused =
        run(&format!("encode {MESSAGE}"), &typed.output.replace("\"edition\":2", "\"edition\":9"));
    assert!(refused.status == 1 && refused.errors.contains("needs a newer gamewire"));
}

#[test]
fn the_hint_goes_by_a_subcommand_and_not_by_an_id_that_looks_like_it() {
    // A weapon ability, a disarm, and a subcommand of no layout whose number is that of `god_mode_request`.
    for (packet, hints) in
        [("d7000f00000001001900000000020a", 1), ("bf00050009", 1), ("bf00050004", 0)]
    {
        let line = format!("decode -p uo -l packet -d c2s --format json {packet}");
        let outcome = finish(&mut with_default_edition(&line), b"");
        assert_eq!(outcome.errors.matches("--edition 2").count(), hints, "{packet}");
    }
}

#[test]
fn an_id_that_has_got_a_layout_is_not_listed_as_having_none() {
    assert!(run("list uo --edition 1", "").output.contains("id_8d"));
    let listed = run("list uo --edition 2", "").output;
    assert!(!listed.contains("id_8d") && listed.contains("help_request"), "{listed}");
}

#[test]
fn a_name_of_a_later_edition_is_refused_with_that_edition() {
    let outcome = run("dissect gro-lobby.pcap -m login_ex_request --edition 1", "");
    assert!(outcome.errors.contains("it needs --edition 2"), "{}", outcome.errors);
}
