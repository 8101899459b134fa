//! The plug-in, in a real tshark.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use gamewire_testkit::testdata;
use serde_json::Value;
use tempfile::TempDir;

use crate::run::{all_captures, capture, command, finish, output, records};
use crate::tshark::{can_run, has_tshark, tshark};

static SCRIPT: LazyLock<String> = LazyLock::new(|| output("wireshark print"));

/// Wireshark 4.4 and later run no script for root.
static RUNS_LUA: LazyLock<bool> = LazyLock::new(|| {
    let home = Home::with_script("print('it runs')");
    has_tshark()
        && can_run(home.read("samp-037.pcap", &["-c1"]).contains("it runs"), "tshark runs no Lua")
});

/// A user's home, with a plug-in in it.
struct Home(TempDir);

impl Home {
    fn new() -> Option<Self> {
        RUNS_LUA.then(|| Self::with_script(&SCRIPT))
    }

    fn with_script(script: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        fs::create_dir_all(home.plug_in().parent().unwrap()).unwrap();
        fs::write(home.plug_in(), script).unwrap();
        home
    }

    fn plug_in(&self) -> PathBuf {
        self.0.path().join(".local/lib/wireshark/plugins/gamewire.lua")
    }

    fn tshark(&self) -> Command {
        let mut tshark = tshark();
        tshark.env("HOME", self.0.path()).env_remove("XDG_CONFIG_HOME").env_remove("GAMEWIRE");
        tshark.current_dir(testdata("captures"));
        tshark
    }

    fn read(&self, file: impl AsRef<Path>, arguments: &[&str]) -> String {
        checked(self.tshark().arg("-r").arg(file.as_ref()).args(arguments), b"")
    }

    fn frames(&self, file: impl AsRef<Path>, filter: &str) -> Vec<u64> {
        let numbers = self.read(file, &["-Y", filter]);
        numbers
            .lines()
            .map(|line| line.split_whitespace().next().unwrap().parse().unwrap())
            .collect()
    }

    fn with_command(&self, name: &str, shell_script: &str) -> PathBuf {
        // A file that this process has just written may be busy, so another one writes it.
        let path = self.0.path().join(name);
        let mut writer = Command::new("sh");
        writer
            .args(["-c", "printf '#!/bin/sh\\n%s\\n' \"$1\" >\"$2\"", "sh", shell_script])
            .arg(&path);
        assert!(writer.status().unwrap().success());
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
        path
    }
}

fn checked(tshark: &mut Command, input: &[u8]) -> String {
    let outcome = finish(tshark, input);
    let all = format!("{}{}", outcome.output, outcome.errors);
    let fault = all
        .lines()
        .find(|line| ["Lua Error", "Lua:", "Dissector bug"].iter().any(|it| line.contains(it)));
    assert_eq!((outcome.status, fault), (0, None), "{}", outcome.errors);
    outcome.output
}

fn frames_of(arguments: &str, filter: &str) -> Vec<u64> {
    let arguments = format!("dissect {arguments} --edition latest -a -e frame");
    let outcome = finish(command(&arguments).args(["-Y", filter]), b"");
    let mut frames: Vec<u64> = outcome.output.lines().map(|line| line.parse().unwrap()).collect();
    frames.dedup();
    assert!(!frames.is_empty(), "{filter}: {}", outcome.errors);
    frames
}

fn attribute(element: &str, name: &str) -> String {
    let value =
        element.split_once(&format!(" {name}=\"")).map_or("", |it| it.1.split('"').next().unwrap());
    let entities =
        [("&quot;", "\""), ("&#x27;", "'"), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    entities.iter().fold(value.to_owned(), |text, (entity, letter)| text.replace(entity, letter))
}

/// The elements of PDML's fields, by frame and name.
fn elements(pdml: &str) -> BTreeMap<(u64, String), Vec<&str>> {
    let mut all: BTreeMap<_, Vec<&str>> = BTreeMap::new();
    for (frame, packet) in (0..).zip(pdml.split("<packet>")) {
        for element in packet.lines().filter(|line| line.trim_start().starts_with("<field ")) {
            all.entry((frame, attribute(element, "name"))).or_default().push(element);
        }
    }
    all
}

fn add_leaves<'a>(
    value: &'a Value,
    key: (u64, String),
    all: &mut BTreeMap<(u64, String), Vec<&'a Value>>,
) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_leaves(item, key.clone(), all)),
        Value::Object(fields) => {
            fields
                .iter()
                .for_each(|(name, it)| add_leaves(it, (key.0, format!("{}.{name}", key.1)), all));
        }
        Value::Null => {}
        _ => all.entry(key).or_default().push(value),
    }
}

fn agrees(element: &str, value: &Value) -> bool {
    let shown = attribute(element, "show");
    let integer = shown
        .strip_prefix("0x")
        .map_or(shown.parse().ok(), |hex| i128::from_str_radix(hex, 16).ok());
    match value {
        Value::Bool(flag) => ["1", "True"].contains(&&*shown) == *flag,
        Value::Number(number) if integer.is_some() && number.as_i128() == integer => true,
        // Wireshark prints six digits of a float.
        Value::Number(number) if number.is_f64() => {
            let number = number.as_f64().unwrap();
            (shown.parse::<f64>().unwrap() - number).abs() <= number.abs() * 1e-5
        }
        Value::String(text) if text.contains(char::is_control) => !shown.contains(char::is_control),
        Value::String(text) => shown == *text || attribute(element, "value") == *text,
        _ => false,
    }
}

#[test]
fn every_value_of_every_capture_is_a_typed_field_of_its_frame() {
    let Some(home) = Home::new() else { return };
    for name in all_captures() {
        let (records, mut expected) =
            (records(&format!("dissect {name} --edition latest")), BTreeMap::new());
        for record in &records {
            let message = record.get("message").unwrap_or(&record["error"]["message"]);
            let Some((protocol, name)) = record["protocol"].as_str().zip(message.as_str()) else {
                continue;
            };
            let frame = record["frame"].as_u64().unwrap();
            add_leaves(message, (frame, format!("{protocol}.message")), &mut expected);
            add_leaves(&record["fields"], (frame, format!("{protocol}.{name}")), &mut expected);
        }
        let pdml = home.read(&name, &["-T", "pdml"]);
        let shown = elements(&pdml);
        assert!(!expected.is_empty() && !pdml.contains("gamewire.note"), "{name}");
        for (key, values) in expected {
            let mut shown = shown.get(&key).cloned().unwrap_or_default();
            for value in values {
                let index = shown.iter().position(|element| agrees(element, value));
                shown.remove(
                    index.unwrap_or_else(|| panic!("{name} {key:?}: {value} is not in {shown:#?}")),
                );
            }
            assert!(shown.is_empty(), "{name} {key:?}: {shown:#?}");
        }
    }
}

#[test]
fn a_field_marks_its_bytes_in_the_frame_or_in_a_tab() {
    let Some(home) = Home::new() else { return };
    let marks = |file: &str, frame: u64, field: &str| {
        let pdml = home.read(file, &["-T", "pdml"]);
        let element = elements(&pdml)[&(frame, field.to_owned())][0];
        ["pos", "size", "value"].map(|name| attribute(element, name))
    };
    // 42 bytes of headers, and then `SAMP`, an address and a port.
    assert_eq!(marks("samp-037.pcap", 1, "samp.query_ping.port"), ["50", "2", "611e"]);
    // This is scrambled in the frame.
    assert_eq!(marks("samp-037.pcap", 49, "samp.stats_update.money")[1..], ["4", "c4090000"]);
    // This is compressed there.
    assert_eq!(marks("uo-session.pcap", 63, "uo.move_ack.sequence"), ["1", "1", "09"]);

    let tabs = |file: &str, frame: &str| {
        let dump = home.read(file, &["-x", "-V", "-Y", &format!("frame.number == {frame}")]);
        let titles = dump
            .lines()
            .filter_map(|line| Some(line.strip_suffix(" bytes):")?.split_once(" (")?.0));
        // The first is that of the frame itself.
        titles.skip(1).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(tabs("nexus-walk.pcap", "26"), ["Inside world_envelope"]);
    // This envelope began in an earlier segment.
    assert_eq!(tabs("nexus-walk.pcap", "41"), ["Plain bytes", "Inside client_envelope"]);
    assert_eq!(tabs("uo-session.pcap", "64"), ["Plain bytes"]);
    assert_eq!(tabs("samp-037.pcap", "56"), [""; 0]);
}

#[test]
fn a_filter_keeps_the_same_frames_as_at_the_prompt() {
    let Some(home) = Home::new() else { return };
    for (file, filter) in [
        ("samp-037.pcap", "samp.onfoot_sync.health < 50"),
        (
            "samp-037.pcap",
            "samp.give_weapon.weapon_id == \"desert_eagle\" or samp.chat.text contains \"pier\"",
        ),
        ("samp-037.pcap", "samp.message == \"stats_update\" or samp.rpc"),
        ("rf-ctf-session.pcap", "rf.any.x > 10"),
        ("gro-match.pcap", "gro.kill"),
        ("nexus-walk.pcap", "nexus.unit_movement.commands.kind == \"set_state\""),
        ("uo-session.pcap", "uo"),
        ("uo-session.pcap", "uo.direction == \"c2s\""),
        ("gro-lossy.pcap", "gamewire.warning"),
    ] {
        assert_eq!(home.frames(file, filter), frames_of(file, filter), "{filter}");
    }
}

#[test]
fn the_packet_list_has_the_messages_and_any_column() {
    let Some(home) = Home::new() else { return };
    let columns = r#"gui.column.format:"P","%p","H","%Cus:samp.any.health","I","%i""#;
    let list = home.read("samp-037.pcap", &["-o", columns, "-Y", "frame.number in {44, 58, 81}"]);
    let rows: Vec<&str> = list.lines().collect();
    assert_eq!(rows[0], "SAMP  datagram acks=[{first=18 last=18}]");
    assert!(rows[2].contains(" chat text=\"hello from the pier\""), "{list}");
    let health = output("dissect samp-037.pcap -e health -Y frame==58");
    assert!(
        rows[1].starts_with(&format!(
            "SAMP {} onfoot_sync player_id=1",
            health.trim().trim_end_matches(".0")
        )),
        "{list}"
    );

    // A read filter numbers the frames anew.
    let read = home
        .read("samp-037.pcap", &["-2", "-R", "samp.chat", "-T", "fields", "-e", "samp.chat.text"]);
    assert_eq!(read, output("dissect samp-037.pcap -m chat -e text"));
}

#[test]
fn errors_and_warnings_are_expert_info_and_preferences_are_options() {
    let Some(home) = Home::new() else { return };
    let experts = home.read("nexus-midstream.pcap", &["-q", "-z", "expert"]);
    assert!(experts.contains("35 bytes are unread: their key was not captured"), "{experts}");

    let as_rf =
        home.read("samp-037.pcap", &["-o", "gamewire.ports:7777=rf", "-q", "-z", "expert,error"]);
    let error = &records("dissect samp-037.pcap --port 7777=rf --errors")[0]["error"];
    assert!(as_rf.contains(error["reason"].as_str().unwrap()), "{as_rf}");

    let wrong = home.read("samp-037.pcap", &["-o", "gamewire.options:encodng=$(gbk)", "-c1", "-V"]);
    assert!(wrong.contains("\"encodng\" is no option; did you mean `encoding`?"), "{wrong}");
}

#[test]
fn other_captures_and_pipes_are_left_alone() {
    let Some(home) = Home::new() else { return };
    let plain = Home::with_script("");
    let exported = home.0.path().join("no-game.pcapng");
    fs::write(&exported, command("export samp-037.pcap - -m chat").output().unwrap().stdout)
        .unwrap();
    assert_eq!(home.read(&exported, &["-V"]), plain.read(&exported, &["-V"]));

    let piped =
        |home: &Home, name| checked(home.tshark().args(["-r", name]), &capture("samp-037.pcap"));
    for name in ["-", "/dev/stdin"] {
        assert_eq!(piped(&home, name), plain.read("samp-037.pcap", &[]));
    }
}

#[test]
fn no_name_of_a_capture_or_of_the_command_reaches_a_shell() {
    let Some(home) = Home::new() else { return };
    let name = "-it's \"$(touch x)\" `touch x` %PATH% ]==] \\ é\n";
    let (file, program) = (home.0.path().join(format!("{name}.pcap.gz")), home.0.path().join(name));
    let mut zipped = flate2::write::GzEncoder::new(
        fs::File::create(&file).unwrap(),
        flate2::Compression::fast(),
    );
    std::io::Write::write_all(&mut zipped, &capture("samp-037.pcap")).unwrap();
    zipped.finish().unwrap();
    symlink(env!("CARGO_BIN_EXE_gamewire"), &program).unwrap();
    let mut tshark = home.tshark();
    tshark.current_dir(home.0.path()).env("GAMEWIRE", &program).arg("-r").arg(&file);
    assert_eq!(checked(tshark.args(["-Y", "samp.chat"]), b"").lines().count(), 5);
    assert!(!home.0.path().join("x").exists());
}

#[test]
fn a_missing_or_other_command_is_a_note_in_the_tree() {
    let Some(home) = Home::new() else { return };
    let stamp = output("wireshark feed");
    for (program, expected) in [
        (home.0.path().join("gone"), "is missing, or too old"),
        (
            home.with_command("old", "echo 'error: unrecognized subcommand' >&2"),
            "(error: unrecognized subcommand)",
        ),
        (
            home.with_command("new", "echo gamewire 9.0.0 abcd"),
            "a newer or older build, of 9.0.0. Run `gamewire wireshark install`",
        ),
        (
            home.with_command(
                "dies",
                &format!("printf '{stamp}2 13\\n\\t0\\t0\\t\\t0\\t0\\txx\\n'"),
            ),
            "stopped before the end",
        ),
    ] {
        let tree = checked(
            home.tshark().env("GAMEWIRE", program).args([
                "-r",
                "samp-037.pcap",
                "-V",
                "-Y",
                "frame.number == 56",
            ]),
            b"",
        );
        assert!(
            tree.lines().any(|line| line.starts_with("gamewire: ") && line.contains(expected)),
            "{tree}"
        );
    }
}

#[test]
fn frames_that_a_live_capture_gets_later_say_so() {
    let Some(home) = Home::new() else { return };
    let start = home.0.path().join("start.pcap");
    fs::write(&start, &capture("samp-037.pcap")[..1000]).unwrap();
    let file = hex::encode(start.to_str().unwrap());
    let early = home.with_command("early", &format!("exec \"$REAL\" wireshark feed --file={file}"));
    let mut tshark = home.tshark();
    tshark.env("GAMEWIRE", early).env("REAL", env!("CARGO_BIN_EXE_gamewire"));
    let tree =
        checked(tshark.args(["-r", "samp-037.pcap", "-V", "-Y", "frame.number in {2, 56}"]), b"");
    let (first, last) = tree.split_once("Frame 56:").unwrap();
    assert!(first.contains(": query_ping") && !first.contains("gamewire:"), "{first}");
    assert!(last.contains("gamewire: this frame came after the capture was read"), "{last}");
}

#[test]
fn it_gets_on_with_a_second_copy_and_with_another_dissector_of_a_game() {
    let Some(home) = Home::new() else { return };
    fs::write(home.plug_in(), format!("Proto('samp', 'One of the user\\'s own')\n{}", *SCRIPT))
        .unwrap();
    fs::write(home.0.path().join("again.lua"), &*SCRIPT).unwrap();
    let again = format!("lua_script:{}", home.0.path().join("again.lua").display());
    assert_eq!(
        home.read("samp-037.pcap", &["-X", &again, "-Y", "samp.chat.text"]).lines().count(),
        5
    );
}

/// Its way of working there is run here, all but cmd.exe itself.
#[test]
fn on_windows_the_command_gets_a_copy_and_a_line_that_cmd_leaves_alone() {
    let Some(plain) = Home::new() else { return };
    let home = Home::with_script(
        &SCRIPT.replace("local NEEDS_COPY = IS_WINDOWS", "local NEEDS_COPY = true"),
    );
    let arguments = ["-r", "uo-session.pcap"];
    assert_eq!(
        checked(home.tshark().env("GAMEWIRE_NO_PIPE", "1").args(arguments), b""),
        plain.read(arguments[1], &[])
    );
    let piped = checked(home.tshark().args(["-r", "-", "-V"]), &capture("samp-037.pcap"));
    assert!(
        piped.contains("gamewire: tshark may be reading a pipe") && piped.contains("Frame 100:")
    );

    let posing =
        format!("package.config = '\\\\'\nio.popen = function(line) print(line) end\n{}", *SCRIPT);
    let home = Home::with_script(&posing);
    let mut tshark = home.tshark();
    tshark
        .env("GAMEWIRE_NO_PIPE", "1")
        .env("GAMEWIRE", r"C:\a & %b%\gamewire.exe")
        .args(arguments)
        .arg("-c1");
    let line = checked(&mut tshark, b"").lines().next().unwrap().to_owned();
    let start = r#"""C:\a & "^%"b"^%"\gamewire.exe" wireshark feed --options= --ports= --file="#;
    let name = line.strip_prefix(start).and_then(|rest| rest.strip_suffix(" 2>&1\""));
    assert!(name.is_some_and(|digits| hex::decode(digits).is_ok()), "{line}");
}

#[test]
fn installing_writes_one_file_and_never_over_one_of_the_users() {
    let home = Home::with_script("-- My own.");
    let run = |action: &str| {
        finish(command(&format!("wireshark {action}")).env("HOME", home.0.path()), b"")
    };
    for action in ["install", "uninstall"] {
        assert!(
            run(action).errors.contains("was not written by gamewire") && run(action).status == 2
        );
    }
    assert_eq!(fs::read_to_string(home.plug_in()).unwrap(), "-- My own.");

    fs::remove_dir_all(home.0.path().join(".local")).unwrap();
    assert_eq!([run("install").status, run("install").status], [0, 0]);
    assert_eq!(fs::read_to_string(home.plug_in()).unwrap(), *SCRIPT);
    assert_eq!([run("uninstall").status, run("uninstall").status], [0, 0]);
    assert!(!home.plug_in().exists());
}
