//! Packet logs: what their samples do not show.

use gamewire::{Dissector, limits};
use gamewire_testkit::{Vector, testdata};
use serde_json::{Value, json};

use crate::traffic::{Transcript, lines, names, records};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(testdata("logs").join(name)).unwrap()
}

fn read(log: &str) -> Vec<String> {
    names(&Dissector::new(), log.as_bytes())
}

fn column(log: &[u8], key: &str) -> Vec<Value> {
    records(&Dissector::new(), log).iter().map(|record| record[key].clone()).collect()
}

fn rows(hex: &str) -> String {
    let row = |(index, bytes): (usize, &[u8])| {
        format!(
            "{:04X}  {}\n",
            index * 16,
            bytes.iter().map(|byte| format!(" {byte:02X}")).collect::<String>()
        )
    };
    hex::decode(hex).unwrap().chunks(16).enumerate().map(row).collect()
}

fn razor(way: &str, hex: &str) -> String {
    format!("21:07:10.0417: {way} 0x{} (Length: {})\n{}\n", &hex[..2], hex.len() / 2, rows(hex))
}

fn sphere(hex: &str) -> String {
    format!(
        "client->server Packet len={} id=0x00 [2024/03/14 21:07:10]\n{}",
        hex.len() / 2,
        rows(hex)
    )
}

const OLD_DROP: &str = "0863b05adc6ad125a0ad411662b2";

#[test]
fn every_format_has_a_sample_that_reads_the_same_under_its_name() {
    let vectors = Vector::all("logs");
    let formats =
        gamewire::GAMES.iter().flat_map(|game| game.log_formats()).filter(|name| *name != "awps");
    for format in formats {
        let vector =
            vectors.iter().find(|it| it.id().ends_with(&format!("-log-{format}-1"))).expect(format);
        let log = std::fs::read(vector.capture().unwrap()).unwrap();
        let (found, _) = lines(&Dissector::new(), &log);
        assert!(!found.contains("\"warning\""), "{found}");
        assert_eq!(lines(&Dissector::new().with_input_format(format).unwrap(), &log).0, found);
    }
}

#[test]
fn a_log_that_is_saved_again_or_copied_reads_the_same() {
    for path in Vector::all("logs")
        .iter()
        .filter_map(Vector::capture)
        .filter(|path| !path.ends_with("spyuo-1.bin"))
    {
        let log = std::fs::read(&path).unwrap();
        let text: String =
            log.iter().map(|&byte| char::from(byte)).collect::<String>().replace("\r\n", "\n");
        let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let texts = [
            format!("\u{feff}{text}"),
            text.replace('\n', "\r"),
            text.replace('\n', "\r\n"),
            text.trim_end().to_owned(),
            text.replace(' ', "\u{a0}"),
            format!("\x1b[32m{}", text.replace('\n', "\x1b[0m\n\x1b[1;32m")),
        ];
        for again in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
            assert_eq!(
                lines(&Dissector::new(), &again).0,
                lines(&Dissector::new(), &log).0,
                "{path:?}"
            );
        }
    }
}

#[test]
fn an_entry_has_its_line_and_its_time() {
    for (name, frame, time) in [
        ("razor-1.log", 13, json!(76030.3538)),
        ("classicuo-1.log", 8, json!(48.247)),
        ("sphere-1.log", 7, json!(1710450430.0)),
        ("orion-1.txt", 4, json!(1552597630.0)),
        ("uox3-1.log", 5, json!(76030.353)),
        ("infusion-1.log", 8, json!(32830.353)),
        ("spyuo-1.bin", 2, json!(1710450429.104)),
        ("raklogger-1.log", 5, json!(76030.353)),
        ("grobackend-1.txt", 17, json!(76030.0)),
        ("pol-1.log", 5, Value::Null),
    ] {
        let second = &records(&Dissector::new(), &sample(name))[1];
        assert_eq!((&second["frame"], &second["time"]), (&json!(frame), &time), "{name}");
    }
}

#[test]
fn time_goes_on_past_the_end_of_a_clock() {
    let ping = |clock: &str| {
        format!("{clock} >>>> client -> proxy: RawPacket Ping, length = 2\n0x73, 0x01,\n")
    };
    for (clocks, times) in [
        (["23:59:59.5", "00:00:01.0"], [86399.5, 86401.0]),
        (["12:59:59.0", "01:00:00.0"], [46799.0, 46800.0]),
    ] {
        assert_eq!(column(clocks.map(ping).concat().as_bytes(), "time"), times);
    }
}

#[test]
fn an_entry_that_is_not_whole_is_a_warning_and_the_next_is_read() {
    let (ping, header) =
        (razor("Client -> Server", "7301"), "21:07:10.0417: Client -> Server 0x02 (Length: 7)\n");
    let login = "          Ticks: 1 | Client -> Server |  ID: 80   Length: 62\n[ACCOUNT CREDENTIALS HIDDEN]\n";
    assert_eq!(read(login), ["the log withholds the 62 bytes of this entry"]);
    for (entry, warning) in [
        (header.to_owned(), "the log withholds the 7 bytes of this entry"),
        (
            format!("{header}0000   02 06 53          ab cd\n"),
            "the entry is cut: its dump has 3 of its 7 bytes",
        ),
        (
            format!("{header}{}", rows("0206530000000000")),
            "the entry is unread: its dump has 8 bytes, but its header says 7",
        ),
        (
            format!("{header}0010   02 06 53 00 00 00 00\n"),
            "the entry is unread: a part of its dump is missing or damaged",
        ),
        (rows("7302"), "2 bytes are unread: their rows have no header of an entry above them"),
        (razor("Client -> Server", "80"), "the log withholds all of `account_login` but its id"),
    ] {
        assert_eq!(read(&format!("{ping}{entry}other text\n{ping}")), ["ping", warning, "ping"]);
    }
    let spyuo = sample("spyuo-1.bin");
    assert_eq!(
        names(&Dissector::new(), &spyuo[..42]),
        ["move_request", "the entry is cut: the log has 1 of its 3 bytes"]
    );
}

#[test]
fn a_masked_password_and_a_blocked_packet_are_said() {
    let masked = "the log masks the password above: the stars are not what was sent";
    assert_eq!(names(&Dissector::new(), &sample("sphere-2.log"))[..2], ["game_login", masked]);
    let blocked = razor("Client -> Server [BLOCKED]", "7301");
    assert_eq!(read(&blocked), ["ping", "the packet above was blocked, and never arrived"]);
}

#[test]
fn the_version_is_learnt_or_guessed_aloud() {
    let (version, drop) =
        (razor("Client -> Server", "bd000b352e302e392e3100"), razor("Client -> Server", OLD_DROP));
    assert_eq!(read(&format!("{version}{drop}")), ["client_version", "drop_request"]);
    let guessed = read(&drop.repeat(2));
    assert!(guessed[0].contains("guess") && guessed[0].contains("client-version"), "{guessed:?}");
    assert_eq!(guessed[1..], ["drop_request"; 2]);
}

#[test]
fn a_packet_may_span_two_of_spheres_reads() {
    for second in ["dcc0e02b7302", "020653dcc0e02b7302", "7301020653dcc0e02b7302"] {
        assert_eq!(
            read(&(sphere("7301020653") + &sphere(second))),
            ["ping", "move_request", "ping"]
        );
    }
    assert_eq!(
        read(&sphere("7301020653")),
        ["ping", "`move_request` is cut: the log has only 3 bytes of it"]
    );
}

#[test]
fn the_other_headers_of_each_writer_are_known() {
    for header in [
        "21:07:10.0417: Razor -> Server 0x73 (Length: 2)",
        "Time: 21:07:10 | Client -> Server |  ID: 73   Length: 2",
        "Client: 2001:db8::7: Unhandled packet 0x73",
        "[03/14 21:07:09] Client#3: Unexpected message type 73, 2 bytes",
        "21:07:DEBUG:1a:Parsing Packet len=2 id=0x73 [2024/03/14 21:07:10]",
    ] {
        assert_eq!(
            column(format!("{header}\n0000: 73 01\n").as_bytes(), "direction"),
            ["c2s"],
            "{header}"
        );
    }
    let orion_on_linux =
        "0000: 73 01 -- --\n--- ^(16) r(+2 => 2) Server:: Ping\n0000: 73 01 -- --\n";
    assert_eq!(column(orion_on_linux.as_bytes(), "direction"), ["c2s", "s2c"]);
    assert_eq!(
        read("> [RPC Recv] [14](length: 4 bytes, 32 bits)\n0000  23 5B 1F 43\n"),
        ["rpc", "set_health"]
    );
    assert_eq!(
        read("< [RPC Send] RPC_Spawn[52](length: 0 bytes, 0 bits, priority: 1)\n"),
        ["rpc", "spawn"]
    );
}

#[test]
fn what_a_proxy_makes_itself_is_reported_and_what_it_passes_on_is_not() {
    let entry = |way: &str, index: u8| {
        format!("09:07:10.041 >>>> {way}: RawPacket Ping, length = 2\n0x73, 0x0{index},\n")
    };
    let log =
        [entry("client -> proxy", 1), entry("proxy -> server", 2), entry("proxy -> server", 1)]
            .concat();
    assert_eq!(column(log.as_bytes(), "frame"), [1, 3]);
}

#[test]
fn a_datagram_that_is_logged_for_each_of_its_packets_is_read_once() {
    let ping = "11 11 64 73 82 2D B7 AD 5B 68 00 00 D0 ";
    let line =
        format!("3/14/2021 9:07:10 PM : [10][UDP Dedicated Server] received : {ping}{ping}\n");
    assert_eq!(column(line.repeat(3).as_bytes(), "frame"), [1, 1, 3, 3]);
}

#[test]
fn a_log_of_no_game_or_of_two_says_so() {
    let error = |dissector: Dissector, text: &str| {
        Transcript::of(&dissector, &[text.as_bytes()]).errors.remove(0).1
    };
    assert!(error(Dissector::new(), "sent:\n0000  73 01\n").contains("line 2 starts a hex dump"));
    assert!(
        error(Dissector::new(), "Server started.\n")
            .contains("no line near its start begins an entry")
    );
    assert!(error(Dissector::new(), "\r\n").ends_with("it is empty"));
    let as_pol = Dissector::new().with_input_format("pol").unwrap();
    assert!(error(as_pol, &razor("Client -> Server", "7301")).starts_with("it is no pol log"));

    let quake = "192.0.2.1:27960 UDP-->\nBuffer length: 4 bytes\nff ff ff ff \n";
    assert_eq!(
        read(quake),
        ["the datagram is unread: it is another game's query, and not SA-MP's"]
    );
    let joined = names(&Dissector::new(), &[sample("pol-1.log"), sample("gamedig-1.log")].concat());
    assert!(joined[8].contains("from pol to gamedig"), "{joined:?}");
    assert_eq!(joined[9..], ["query_info_request", "query_info"]);
}

#[test]
fn input_past_a_limit_is_refused() {
    let endless = std::io::repeat(b'x');
    assert!(matches!(
        Dissector::new().read(endless, |_| {}),
        Err(gamewire::capture::Error::NotACapture)
    ));
    let log = format!(
        "Client: 192.0.2.7: Unhandled packet 0x00\n{}",
        rows(&"00".repeat(limits::LOG_ENTRY_BYTES + 16))
    );
    assert_eq!(
        read(&log),
        [format!("the entry is unread: it passes the limit of {} bytes", limits::LOG_ENTRY_BYTES)]
    );
}

#[test]
fn several_inputs_are_read_as_one_past_a_bad_one() {
    let (version, drop) =
        (razor("Client -> Server", "bd000b352e302e392e3100"), razor("Client -> Server", OLD_DROP));
    let parts = Transcript::of(&Dissector::new(), &[version.as_bytes(), b"", drop.as_bytes()]);
    assert_eq!(parts.text(), lines(&Dissector::new(), (version + &drop).as_bytes()).0);
    assert_eq!(parts.errors.iter().map(|error| error.0).collect::<Vec<_>>(), [1]);
}
