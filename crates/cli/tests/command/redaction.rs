use crate::run::{command, output, records};

/// A capture, and a message and a field of it that hold a secret.
const SECRETS: [(&str, &str, &str); 7] = [
    ("samp-037", "connection_request", "password"),
    ("samp-037", "dialog_response", "text"),
    ("rf-ctf-session", "join_request", "password"),
    ("nexus-walk", "world_hello", "session_key"),
    ("nexus-walk", "client_hello_auth", "game_token"),
    ("uo-session", "account_login", "password"),
    ("uo-session", "game_login", "key"),
];

/// The bytes of every hex dump in `text` as unbroken hex, without the offsets and the line breaks.
fn dumped_bytes(text: &str) -> String {
    let rows = text.lines().filter_map(|line| line.strip_prefix("    ")?.split_once("  "));
    let rows = rows.filter(|(offset, _)| offset.len() == 4 && hex::decode(offset).is_ok());
    rows.map(|(_, row)| row.split("  ").next().unwrap().replace(' ', "")).collect()
}

/// What each kind of output shows of a capture.
fn outputs(name: &str, flags: &str) -> [String; 5] {
    let dissect = |view: &str| output(&format!("dissect {name}.pcap {flags} {view}"));
    let exported = command(&format!("export {name}.pcap - {flags}")).output().unwrap().stdout;
    let (exported, inside) = (String::from_utf8_lossy(&exported).into_owned(), dissect("-aVx"));
    [exported, dissect("-aw"), dissect("--format json --spans"), dumped_bytes(&inside), inside]
}

#[test]
fn no_output_holds_a_secret_as_text_or_as_hex() {
    for (name, message, field) in SECRETS {
        let record = &records(&format!("dissect {name}.pcap -m {message} --edition 2"))[0];
        let value = &record["fields"][field];
        let secret = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        assert!(secret.len() >= 4, "{name}: {secret:?}");
        let as_number = value.as_u64().map(|key| format!("{key:08x}"));
        let forms = [hex::encode(&secret), as_number.unwrap_or_else(|| secret.clone()), secret];
        let holds_secret = |text: &String| forms.iter().any(|form| text.contains(form));

        // Unless the secret is found where nothing is redacted, its absence below shows nothing.
        assert_eq!(
            outputs(name, "--edition 2").each_ref().map(holds_secret),
            [true; 5],
            "{message}"
        );
        for edition in [1, 2] {
            let redacted = outputs(name, &format!("--redact --edition {edition}"));
            assert!(redacted[0].contains(message) && redacted[0].contains("<redacted>"));
            assert_eq!(redacted.each_ref().map(holds_secret), [false; 5], "{message}");
        }
    }
}

#[test]
fn the_bytes_of_a_malformed_message_are_withheld() {
    let cut_password = format!("320900{}", hex::encode("sesame"));
    for view in ["-Vx", "--format json --spans"] {
        let text = crate::run::run(
            &format!("decode -p rf -l packets -d c2s --redact {view} {cut_password}"),
            "",
        )
        .output;
        assert!(
            text.contains("error")
                && !text.contains("sesame")
                && !text.replace(' ', "").contains("736573"),
            "{text}"
        );
    }
}
