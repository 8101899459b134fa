//! `--anonymise`.

mod markers;
mod planting;

use std::collections::BTreeSet;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};

use serde_json::Value;

use crate::run::{command, output, records, run};

/// What a run that has to succeed prints, on both of its outputs. An export is no UTF-8.
fn output_of(arguments: &str, input: &str) -> String {
    let mut child = command(arguments).env("GAMEWIRE_EDITION", "2").spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let done = std::thread::scope(|scope| {
        scope.spawn(move || pipe.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    assert!(done.status.success(), "{arguments}: {}", String::from_utf8_lossy(&done.stderr));
    String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned()
}

/// Adds the forms in which the names, accounts and addresses in `value` could be printed. It goes by
/// the keys, and not by the declarations that are being tested.
fn collect_personal(key: &str, value: &Value, forms: &mut BTreeSet<String>) {
    match value {
        Value::Object(entries) => {
            entries.iter().for_each(|(key, it)| collect_personal(key, it, forms))
        }
        Value::Array(items) => items.iter().for_each(|item| collect_personal(key, item, forms)),
        Value::String(text) => {
            let host = text.parse::<SocketAddr>().map_or(text.clone(), |end| end.ip().to_string());
            if let Some(address) = host.parse::<Ipv4Addr>().ok().filter(|_| key != "version") {
                if !address.is_unspecified() {
                    forms.extend([
                        host,
                        address.to_bits().to_string(),
                        hex::encode(address.octets()),
                    ]);
                }
            } else if ["account", "user_name", "serial", "hostname"].contains(&key)
                || key == "name" && text.starts_with(char::is_uppercase) && text.len() > 3
            {
                forms.extend([text.clone(), hex::encode(text)]);
            }
        }
        _ => {}
    }
}

#[test]
fn no_name_account_or_address_of_a_capture_or_a_log_survives() {
    for file in [
        "rf-ctf-session.pcap",
        "samp-037.pcap",
        "gro-lobby.pcap",
        "nexus-world.pcap",
        "uo-blowfish.pcap",
        "../logs/sphere-1.log",
    ] {
        let mut forms = BTreeSet::new();
        for record in records(&format!("dissect {file} --edition 2")) {
            collect_personal("", &record, &mut forms);
        }
        let commands = [
            format!("dissect {file} -aw"),
            format!("dissect {file} -aVx"),
            format!("dissect {file} --format json --spans"),
            format!("dissect {file} -a --format csv"),
            format!(
                "dissect {file} -a -e src,dst,name,account,address,user_name,urls,servers,characters"
            ),
            format!("export {file} -"),
        ];
        for command in commands {
            let found = |flag: &str| {
                let output = output_of(&format!("{command} {flag}"), "");
                forms.iter().filter(|form| output.contains(*form)).collect::<Vec<_>>()
            };
            assert!(!found("").is_empty(), "{command}");
            assert_eq!(found("--anonymise"), [""; 0], "{command}");
        }
    }
}

#[test]
fn an_export_has_stand_ins_for_its_packets_endpoints() {
    let has = |flag: &str, address: [u8; 4]| {
        let exported = command(&format!("export uo-session.pcap - {flag}")).output().unwrap();
        exported.stdout.windows(4).any(|bytes| bytes == address)
    };
    assert!(has("", [192, 0, 2, 7]) && !has("--anonymize", [192, 0, 2, 7]));
    assert!(has("--anonymize", [240, 0, 0, 1]));
}

#[test]
fn filters_see_the_real_values_and_change_no_stand_in() {
    let dissect = "dissect uo-session.pcap --anonymise -e frame,src,account,name";
    let picked = output(&format!("{dissect} --host 192.0.2.7:50301 -Y account==\"wren\""));
    assert!(picked.ends_with("\t240.0.0.1:50301\taccount-1\t\n"), "{picked}");
    let (all, late) = (output(dissect), output(&format!("{dissect} --from 10")));
    assert!(late.contains("name-") && late.len() < all.len() && all.ends_with(&late));
}

#[test]
fn decode_takes_the_flag_too() {
    let text = output("decode -p samp -l rpc -d c2s -Vx --anonymise 65026869");
    assert!(text.contains("text: \"text-1\"") && !text.contains("68 69"), "{text}");
}

#[test]
fn standard_error_quotes_nothing_of_the_input() {
    let login = r#"{"protocol":"uo","direction":"c2s","message":"login_seed","fields":{"seed":1,"major":7,"minor":0,"revision":0,"patch":0}}"#;
    for (arguments, input, personal) in [
        ("dissect uo-session.pcap -p rf", String::new(), "192.0.2.1"),
        ("export uo-session.pcap - -p rf", String::new(), "192.0.2.1"),
        ("dissect uo-session.pcap --port 192.0.2.9:1=uo", String::new(), "192.0.2.9"),
        ("dissect", login.replace("patch", "Wren"), "Wren"),
        ("dissect", login.replace(":1,", ":-3221225991,"), "3221225991"),
        ("decode -p uo -d c2s --syntax array", "[1, Wren]".to_owned(), "Wren"),
    ] {
        let errors = |flag: &str| {
            let mut child = command(&format!("{arguments} {flag}")).spawn().unwrap();
            child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
            String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap()
        };
        assert!(errors("").contains(personal), "{arguments}: {}", errors(""));
        let screened = errors("--anonymise");
        assert!(!screened.contains(personal) && screened.contains("<redacted>"), "{screened}");
    }
}

#[test]
fn a_masked_number_is_read_back_as_masked_and_is_not_encoded() {
    let stored = output("dissect uo-session.pcap --anonymise --format json -m server_relay");
    let read = |arguments: &str| run(arguments, &stored).output;
    assert_eq!(read("dissect -e address,key"), "240.0.0.2\t<redacted>\n");
    assert!(read("dissect -w").contains(" key=<redacted>"));
    assert_eq!(read("dissect -Y server_relay.key==0"), "");
    for encode in ["encode", "encode -p uo -l packet -d s2c"] {
        let refusal = run(encode, &stored);
        assert!(refusal.status == 1 && refusal.errors.contains("is redacted"), "{encode}");
    }
}
