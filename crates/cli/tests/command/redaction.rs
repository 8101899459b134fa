use crate::run::{command, output, records};

/// A capture, and a message and a field of it that hold a secret.
const SECRETS: [(&str, &str, &str); 6] = [
    ("samp-037", "connection_request", "password"),
    ("samp-037", "dialog_response", "text"),
    ("rf-ctf-session", "join_request", "password"),
    ("nexus-walk", "world_hello", "session_key"),
    ("uo-session", "account_login", "password"),
    ("uo-session", "game_login", "key"),
];

#[test]
fn no_output_holds_a_secret_as_text_or_as_hex() {
    for (name, message, field) in SECRETS {
        let value = &records(&format!("dissect {name}.pcap -m {message}"))[0]["fields"][field];
        let secret = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        assert!(secret.len() >= 4, "{name}: {secret:?}");
        let as_number = value.as_u64().map(|key| format!("{key:08x}"));
        let forms = [hex::encode(&secret), as_number.unwrap_or_else(|| secret.clone()), secret];

        let exported = command(&format!("export {name}.pcap - --redact")).output().unwrap().stdout;
        let mut outputs = vec![String::from_utf8_lossy(&exported).into_owned()];
        for view in ["-aw", "-aVx", "--format json --spans"] {
            outputs.push(output(&format!("dissect {name}.pcap --redact {view}")));
        }
        for text in outputs {
            assert!(text.contains(message) && text.contains("<redacted>"));
            assert!(forms.iter().all(|form| !text.contains(form)), "{name}: {forms:?}");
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
            text.contains("error") && !text.contains("sesame") && !text.contains("736573"),
            "{text}"
        );
    }
}
