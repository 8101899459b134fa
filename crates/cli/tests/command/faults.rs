//! The inputs in `testdata/faults`, and others that could mislead.

use gamewire::limits::{HELD_JSON_BYTES, PASTED_BYTES};
use gamewire_testkit::testdata;

use crate::run::{command, finish, output, run};

fn fault(name: &str) -> Vec<u8> {
    std::fs::read(testdata("faults").join(name)).unwrap()
}

#[test]
fn a_redacted_error_quotes_nothing_and_keeps_its_direction() {
    for view in ["dissect -Vx", "dissect --format json --spans", "export - -"] {
        let shown = |flags: &str| {
            let mut command = command(&format!("{view} -d c2s {flags}"));
            let log = std::fs::File::open(testdata("faults/opcode-in-hex.awps")).unwrap();
            String::from_utf8_lossy(&command.stdin(log).output().unwrap().stdout).into_owned()
        };
        assert!(shown("").contains("7409aebaf0da7e20"), "{view}");
        let redacted = shown("--redact");
        assert!(
            redacted.contains("<redacted> is no opcode") && !redacted.contains("7409"),
            "{redacted}"
        );
    }
}

#[test]
fn what_may_be_misframed_is_withheld() {
    // With one letter of its signature changed, a PROXY header is read as the game's bytes.
    let mut capture = fault("uo-proxy-v2.pcap");
    let signature = capture.windows(4).position(|word| word == b"QUIT").unwrap();
    capture[signature] = b'S';
    let misframed = run("dissect --port 2593=uo --redact -w", capture).output;
    assert!(misframed.contains("no login follows") && !misframed.contains("create_character"));

    // A seed and no login, so that a password's letters stand where a `move_request` has its numbers.
    let stream = format!("0d0a0d0a02{}", hex::encode("sesame"));
    for view in ["-w", "-V", "--format json"] {
        let shown = |flag: &str| run(&format!("decode -p uo -d c2s {view} {flag}"), &stream).output;
        let holds_letters = |text: &str| text.contains("1935764837") || text.contains("0x73616d65");
        assert!(holds_letters(&shown("")), "{}", shown(""));
        assert!(shown("--redact").contains("move_request") && !holds_letters(&shown("--redact")));
    }
}

#[test]
fn a_record_is_scrambled_for_its_own_port_unless_an_option_gives_one() {
    let record = output("dissect samp-omp.pcap --format json").lines().next().unwrap().to_owned();
    let encoded = |option: &str| run(&format!("encode -p samp -d c2s {option}"), &record).output;
    let captured = hex::encode(crate::run::capture("samp-omp.pcap"));
    assert!(captured.contains(encoded("").trim()));
    assert_eq!(encoded(""), encoded("-o server-port=7790"));
    assert_ne!(encoded(""), encoded("-o server-port=7777"));
}

#[test]
fn plain_hex_in_an_argument_keeps_every_digit_and_a_lone_row_is_said() {
    let decode = || command("decode -p nexus -l message -d c2s");
    for argument in ["0000  05", "0000\t05"] {
        let outcome = finish(decode().arg(argument), b"");
        assert!(
            outcome.output.contains("index=5") && outcome.errors.is_empty(),
            "{}",
            outcome.errors
        );
    }
    let guessed = finish(&mut decode(), b"0000  00 00 05");
    assert!(
        guessed.output.contains("index=5")
            && guessed.errors.contains("guess, which --syntax settles")
    );
    for (syntax, text) in
        [("dump", "0000  00 00 05"), ("digits", "0000  05"), ("escapes", r"\x00\x00\x05")]
    {
        let outcome = finish(decode().args(["--syntax", syntax]), text.as_bytes());
        assert!(outcome.output.contains("index=5") && outcome.errors.is_empty(), "{syntax}");
    }
}

#[test]
fn json_escapes_what_steers_a_terminal_and_encodes_back() {
    let place = "-p uo -l packet -d c2s";
    let record = run(&format!("decode {place} --format json"), fault("c1-bidi.hex")).output;
    assert!(record.contains(r"\u009b2J\u202eb\u2066\u007f\u0085"), "{record}");
    assert_eq!(run(&format!("encode {place}"), record).output.as_bytes(), fault("c1-bidi.hex"));
}

#[test]
fn text_keeps_its_combining_marks() {
    for view in ["", "-V"] {
        let shown = run(
            &format!("decode -p samp -d s2c -o encoding=windows-874 {view}"),
            fault("text-thai.hex"),
        );
        assert!(shown.output.contains("\"สวัสดี\""), "{}", shown.output);
    }
}

#[test]
fn input_past_a_limit_is_refused_with_that_limit() {
    let pasted = run("decode -p nexus -l message -d c2s", "a".repeat(2 * PASTED_BYTES + 2));
    assert!(pasted.status == 1 && pasted.errors.contains("passes the limit of 16777216 bytes"));

    // A stream's records are let go as they are encoded, so only the other layer passes the limit.
    let record = format!(
        "{{\"message\":\"ping\",\"fields\":{{\"index\":5}}}}{}\n",
        " ".repeat(HELD_JSON_BYTES / 2)
    );
    let [stream, message] = ["stream", "message"]
        .map(|layer| run(&format!("encode -p nexus -l {layer} -d c2s"), record.repeat(2)));
    assert_eq!(stream.output, "07000000000005".repeat(2) + "\n");
    assert!(
        message.status == 1 && message.errors.contains("passes the limit of 33554432"),
        "{}",
        message.errors
    );
}

#[test]
fn what_is_not_read_is_named_with_what_to_do() {
    for (name, status, said) in [
        ("file-netmon.cap", 1, "Network Monitor (NetMon) capture; `editcap"),
        (
            "link-radiotap.pcap",
            0,
            "2 frames were skipped: Wi-Fi with a radiotap header (link type 127); `tshark",
        ),
        ("mislabelled-wifi.pcapng", 0, "2 frames were skipped: Wi-Fi labelled as Ethernet; pktmon"),
        (
            "mislabelled-raw-ip.pcap",
            0,
            "2 frames were skipped: raw IP labelled as Ethernet; mobile modems",
        ),
    ] {
        let outcome = run("dissect", fault(name));
        assert!(outcome.status == status && outcome.errors.contains(said), "{}", outcome.errors);
    }
    assert!(run("dissect", fault("link-snap.pcap")).output.contains("hostname=\"Harbour\""));
}

#[test]
fn new_values_are_packed_as_the_emulators_pack_them() {
    let place = "-p samp -l packet -d s2c";
    for (name, wanted) in
        [("encode-samp-health.json", " health=7 "), ("encode-samp-quat.json", ", 0.27188525, ")]
    {
        let bytes = run(&format!("encode {place}"), fault(name)).output;
        assert!(run(&format!("decode {place} -w"), bytes).output.contains(wanted), "{name}");
    }
    let datagram = run("encode -p gro -l datagram -d c2s", fault("encode-gro-ratio.json")).output;
    assert!(datagram.contains("02789c"), "{datagram}");
}

#[test]
fn a_server_may_be_given_with_its_address() {
    let directions = |server: &str| {
        let shown = run(
            &format!("dissect --port {server}=rf -m state_info_request"),
            fault("rf-late-swapped.pcap"),
        );
        shown.output.contains(" c2s ")
    };
    assert_eq!(["192.0.2.11:27815", "192.0.2.22:7755"].map(directions), [true, false]);
}
