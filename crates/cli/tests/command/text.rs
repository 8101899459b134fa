//! The text output, pinned.

use insta::assert_snapshot;

use crate::run::{command, finish, output, run};

fn first_lines(arguments: &str, count: usize) -> String {
    output(arguments).lines().take(count).collect::<Vec<_>>().join("\n")
}

#[test]
fn one_line_a_message() {
    let captures = ["rf-ctf-session", "samp-037", "gro-match", "nexus-walk", "uo-session"];
    assert_snapshot!(
        captures.map(|name| first_lines(&format!("dissect {name}.pcap"), 12)).join("\n\n")
    );
}

#[test]
fn wrappers_on_request() {
    assert_snapshot!(first_lines("dissect samp-dl-lossy.pcap --wrappers", 24));
}

#[test]
fn tree_and_bytes_in_both_bit_orders() {
    let most_first = output("decode -p samp -l packet -d s2c -Vx 140ee20c3f56f420");
    let least_first = output("decode -p gro -l bit_buffer -d s2c -Vx 04010000003305");
    assert_snapshot!(most_first + &least_first);
}

#[test]
fn a_malformed_message_shows_where_it_broke() {
    let outcome = run("decode -p samp -l packet -d c2s -Vx cde803000000", "");
    assert_eq!(outcome.status, 1);
    assert_snapshot!(outcome.output);
}

#[test]
fn stats() {
    assert_snapshot!(output("stats gro-lossy.pcap"));
}

#[test]
fn list() {
    assert_snapshot!(
        output("list") + "\n" + &output("list samp onfoot_sync") + "\n" + &output("list uo follow")
    );
    assert!(output("list uo").lines().any(|line| line.contains("0x80  c2s  account_login")));
}

#[test]
fn colour_only_where_it_is_asked_for() {
    let arguments = "decode -p samp -l packet -d c2s -Vx cde803000000000000";
    let coloured = finish(command(arguments).env("CLICOLOR_FORCE", "1"), b"").output;
    assert_snapshot!(coloured.replace('\x1b', "␛"));
    let refused =
        finish(command(arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), b"").output;
    assert_eq!(refused, output(arguments));
    assert!(!refused.contains('\x1b'));
}

#[test]
fn a_players_text_cannot_drive_the_terminal() {
    // Clears the screen, rings, starts a line, and has a C1 control.
    let chat = hex::encode(b"\x0c\x0b\x00\x01\x00\x1b[2J\x07\r\n\x9d\x00");
    for view in ["", "-V", "-x"] {
        let text = output(&format!("decode -p rf -l packets -d c2s {view} {chat}"));
        assert!(text.contains(r#""\u{1b}[2J\u{7}\r\n\u{9d}""#), "{text}");
        assert!(text.chars().all(|letter| letter == '\n' || !letter.is_control()), "{text:?}");
    }
}

#[test]
fn help_has_examples_and_shells_get_completions() {
    for subcommand in ["", "dissect", "decode", "encode", "stats", "export", "list"] {
        assert!(output(&format!("{subcommand} --help")).contains("\nExample"), "{subcommand}");
    }
    assert_eq!(output("--version"), concat!("gamewire ", env!("CARGO_PKG_VERSION"), "\n"));
    assert!(output("completions bash").contains("--redact"));
}
