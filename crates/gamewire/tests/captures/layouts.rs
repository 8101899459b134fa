//! Messages that a text declares, in all five games.

use std::fs;

use gamewire::filter::Filter;
use gamewire::gamewire_core::record::Record;
use gamewire::layouts::Layouts;
use gamewire::schema::Schema;
use gamewire::{Codec, Direction, Dissector, Edition, GAMES, Message, json, limits};
use gamewire_testkit::{Seen, testdata};
use serde_json::{Value, json};

use crate::traffic::{CLIENT, Traffic, lines, records};

#[allow(missing_docs, unreachable_pub, dead_code, reason = "it is printed for a library's root")]
mod declared {
    include!("../../../../testdata/layouts/every-type.rs");
}

fn every_type() -> Layouts {
    Layouts::read(fs::File::open(testdata("layouts/every-type.txt")).unwrap()).unwrap()
}

fn codec(protocol: &str, layer: &str, direction: &str) -> Codec {
    let codec = Codec::new(protocol, direction.parse().unwrap()).unwrap();
    codec.with_layer(layer).unwrap().with_layouts(every_type()).traced(true)
}

/// The records of some hex, which have spans that tile it and encode to it again.
fn decode(codec: &Codec, hex: &str) -> Vec<Value> {
    let (bytes, mut lines) = (hex::decode(hex.replace(' ', "")).unwrap(), Vec::new());
    codec.decode(&bytes, |finding| {
        Seen::new(finding.event().unwrap());
        json::Writer::new().write(finding, &mut lines);
    });
    let text = String::from_utf8(lines).unwrap();
    assert_eq!(
        hex::encode(json::encode(text.as_bytes(), codec).unwrap()),
        hex::encode(bytes),
        "{text}"
    );
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_game_reads_its_own_order_of_bits_and_bytes() {
    let samples = [
        (
            ["rf", "packets", "s2c"],
            "70 1a00 416c00 010200c0 01 03feff 010203 0000803f 00000000 00000040",
            json!({"player": "Al", "from": "192.0.2.1", "slots": [{"weapon": 3, "ammo": -2}],
                "seed": 0x03_0201, "at": {"x": 1.0, "y": 0.0, "z": 2.0}}),
        ),
        (
            ["samp", "packet", "c2s"],
            "dc d0 14 10 00 08 03 f0",
            json!({"muted": true, "level": 5, "nick": "A", "gain": 1.0, "frame": ""}),
        ),
        (
            ["nexus", "message", "s2c"],
            "fe7f 63 0700",
            json!({"rank": 3, "online": true, "scores": [7]}),
        ),
        (
            ["uo", "packet", "s2c"],
            "fe 0012 02 00000102 01 486900 0141 00420000",
            json!({"kind": 2, "serial": 258, "read": true, "title": "Hi", "author": "A", "body": "B"}),
        ),
    ];
    for ([protocol, layer, direction], hex, fields) in samples {
        for &edition in Edition::ALL {
            let found = decode(&codec(protocol, layer, direction).with_edition(edition), hex);
            assert_eq!(found.iter().map(|it| &it["fields"]).collect::<Vec<_>>(), [&fields]);
        }
    }
}

#[test]
fn commands_follow_one_that_has_a_layout() {
    let codec = codec("gro", "bit_buffer", "s2c");
    let teleport = json!({"target": 1, "position": {"x": 1.0, "y": 2.0, "z": 3.0}, "heading": 300, "keeps_stance": true});
    let given = json!([
        {"message": "entity_commands", "fields": {"handle": 2}},
        {"depth": 1, "message": "teleport", "fields": teleport},
        {"depth": 1, "message": "abstract_player_change_state", "fields": {"target": 0, "state": 5}},
        {"depth": 1, "message": "teleport", "fields": teleport},
    ]);
    let bytes = json::encode(given.to_string().as_bytes(), &codec).unwrap();
    let found = decode(&codec, &hex::encode(&bytes));
    let parts = |it: &Value| (it["message"].clone(), it["fields"].clone());
    assert!(found.iter().map(parts).eq(given.as_array().unwrap().iter().map(parts)), "{found:?}");

    let cut = decode(&codec, &format!("00{}", hex::encode(&bytes[1..bytes.len() - 2])));
    assert!(cut[3]["warning"]["reason"].as_str().unwrap().contains("teleport."), "{cut:?}");
    assert_eq!(cut[4]["message"], "trailing_bits");
}

#[test]
fn bytes_that_do_not_fit_are_an_error_that_names_the_field() {
    let misfits = [
        (["rf", "datagram", "s2c"], "00 70 0400 416c00 01", "mod_loadout", "from", 56),
        (["samp", "rpc", "s2c"], "fa 0500 41", "notice", "title", 24),
        (["samp", "packet", "s2c"], "14fae180500410", "notice", "title", 16),
        (["nexus", "message", "s2c"], "fe7f 63 07", "guild_ping", "scores", 24),
        (["nexus", "message", "s2c"], "fe7f 23 00", "guild_ping", "", 24),
        (["uo", "packet", "s2c"], "fe 0006 02 0000", "shard_news", "serial", 32),
        (["uo", "packet", "s2c"], "fe 0009 02 0000", "shard_news", "", 0),
    ];
    for ([protocol, layer, direction], hex, message, path, bit) in misfits {
        let found = decode(&codec(protocol, layer, direction), hex);
        let error = &found.last().unwrap()["error"];
        assert_eq!(
            [&error["message"], &error["path"], &error["bit"]],
            [&json!(message), &json!(path), &json!(bit)],
            "{found:?}"
        );
    }
}

#[test]
fn what_only_the_framing_or_the_fill_tells_is_kept() {
    let pure = decode(&codec("rf", "packets", "c2s"), "3b 0900 01 01020304 ff");
    assert_eq!(pure[0]["raw"], json!({"size_includes_header": true}));
    let odd = "protocol nexus\nmessage 1 s2c odd: low:u5".parse().unwrap();
    let filled = decode(&codec("nexus", "message", "s2c").with_layouts(odd), "0100 c3");
    assert_eq!(
        [&filled[0]["fields"], &filled[0]["raw"]],
        [&json!({"low": 3}), &json!({"fill": 6})]
    );
}

/// Random values of the printed declarations are read by the layouts as the same records, and back.
#[test]
fn the_printed_declarations_compile_and_mean_the_same() {
    let printed = every_type().to_rust(|_, _| true);
    let file = fs::read_to_string(testdata("layouts/every-type.rs")).unwrap().replace("\r\n", "\n");
    assert_eq!(file, printed);

    fn check<T: Message>([protocol, layer, direction]: [&str; 3], name: &str) {
        let (codec, mut random) = (codec(protocol, layer, direction), fastrand::Rng::with_seed(7));
        let (context, mut encoded) = (gamewire::Context::new(codec.direction()), 0);
        for _ in 0..100 {
            let entropy: Vec<u8> = (0..400).map(|_| random.u8(..)).collect();
            let value =
                T::generate(&mut gamewire::gamewire_core::codec::Generator::new(&entropy, context));
            let Some(body) = value.encode(context).ok().filter(|it| it.len() < 2000) else {
                continue;
            };
            let fields = Record::of(name, value.view().fields().unwrap());
            let head = (protocol == "gro").then(|| {
                Record::of("entity_commands", &gamewire::gro::bit_buffer::EntityCommands::default())
            });
            let nested =
                Record::nest(head.into_iter().chain([fields.clone().at_depth(1)])).unwrap();
            let bytes = codec.encode(&nested).unwrap_or_else(|error| panic!("{value:?}: {error}"));
            assert!(protocol == "gro" || bytes.ends_with(&body), "{value:?}");
            let mut read = None;
            codec.decode(&bytes, |finding| {
                read = finding.item().map(|it| it.parts().1.view().to_string())
            });
            assert_eq!(read.unwrap(), value.view().to_string());
            decode(&codec, &hex::encode(bytes));
            encoded += 1;
        }
        assert!(encoded > 30, "{name}: {encoded}");
    }
    check::<declared::ModLoadout>(["rf", "packets", "s2c"], "mod_loadout");
    check::<declared::PfBlob>(["rf", "packets", "c2s"], "pf_blob");
    check::<declared::Notice>(["samp", "rpc", "s2c"], "notice");
    check::<declared::Pose>(["samp", "rpc", "c2s"], "pose");
    check::<declared::Teleport>(["gro", "bit_buffer", "s2c"], "teleport");
    check::<declared::FireAction>(["gro", "bit_buffer", "c2s"], "fire_action");
    check::<declared::GuildPing>(["nexus", "message", "s2c"], "guild_ping");
    check::<declared::GuildRoster>(["nexus", "message", "s2c"], "guild_roster");
    check::<declared::GuildMove>(["nexus", "message", "c2s"], "guild_move");
    check::<declared::ShardNews>(["uo", "packet", "s2c"], "shard_news");
    check::<declared::ShardCard>(["uo", "packet", "c2s"], "shard_card");
    check::<declared::ShardTexts>(["uo", "packet", "s2c"], "shard_texts");
}

#[test]
fn values_that_do_not_fit_are_refused_with_their_line() {
    let codec = codec("nexus", "message", "s2c");
    let refusals = [
        (json!({"rank": 32, "online": true, "scores": []}), "guild_ping.rank"),
        (json!({"rank": 1, "online": true, "scores": [1, 2, 3, 4]}), "guild_ping.scores"),
        (json!({"rank": 1, "online": true, "scores": [65536]}), "guild_ping.scores[0]"),
        (json!({"rank": 1, "scores": []}), "guild_ping.online"),
        (json!({"rank": 1, "online": true, "score": []}), "did you mean `scores`"),
    ];
    for (fields, wanted) in refusals {
        let text = format!("\n{}", json!({"message": "guild_ping", "fields": fields}));
        let error = json::encode(text.as_bytes(), &codec).unwrap_err();
        assert!(error.line() == Some(2) && error.to_string().contains(wanted), "{error}");
    }
}

#[test]
fn a_shards_own_packet_no_longer_costs_the_framing() {
    let login = [&[0xc0, 0, 2, 7, 0x80][..], b"wren", &[0; 26], b"made-up", &[0; 24]].concat();
    let (own, ping) = ([0xfe, 0, 5, 1, 2], [0x73, 9]);
    let mut traffic = Traffic::new();
    traffic.tcp(CLIENT, "192.0.2.1:2593", 0, &[]).tcp("192.0.2.1:2593", CLIENT, 0, &[]);
    traffic.tcp(CLIENT, "192.0.2.1:2593", 1, &[&login[..], &own[..2]].concat());
    traffic.tcp(CLIENT, "192.0.2.1:2593", 3 + login.len(), &[&own[2..], &ping].concat());
    assert!(records(&Dissector::new(), &traffic.file).iter().any(|it| it["error"].is_object()));

    let dissector = Dissector::new().with_layouts("protocol uo\nlength 0xfe var".parse().unwrap());
    let found = records(&dissector, &traffic.file);
    let names: Vec<_> = found.iter().map(|it| it["message"].as_str()).collect();
    assert_eq!(names, ["seed", "account_login", "id_fe", "ping"].map(Some));
    assert_eq!(found[2]["fields"], json!({"data": "0102"}));
}

#[test]
fn stored_records_are_typed_as_their_capture_is() {
    let text = "protocol gro\nmessage 0x36 both fire_action: first:u3 others:rest\n\
        protocol samp\nmessage rpc 14 s2c own_health: bits:u32\n\
        protocol uo\nmessage 0x80 c2s account_login: all:rest";
    let dissector = Dissector::new().with_layouts(text.parse().unwrap());
    for (name, message) in
        [("gro-match", "\"others\""), ("samp-037", "own_health"), ("uo-session", "\"all\"")]
    {
        let file = fs::read(testdata(&format!("captures/{name}.pcap"))).unwrap();
        let (laid_out, plain) = (lines(&dissector, &file).0, lines(&Dissector::new(), &file).0);
        assert!(laid_out.contains(message));
        assert_eq!(lines(&dissector, plain.as_bytes()).0, laid_out);
        assert_eq!(lines(&dissector, laid_out.as_bytes()).0, laid_out);
    }
}

#[test]
fn they_are_filtered_and_redacted() {
    let (layouts, codec) = (every_type(), codec("rf", "packets", "c2s"));
    assert!(Filter::new("pf_blob.version == 1", &Schema::new(Edition::V2)).is_err());
    let schema = Schema::new(Edition::V1).with_layouts(&layouts);
    let (filter, mut line) = (Filter::new("pf_blob.version == 1", &schema).unwrap(), Vec::new());
    codec.traced(false).decode(&[0x3b, 5, 0, 1, 0xaa, 0xbb, 0xcc, 0xdd], |finding| {
        assert!(filter.matches(finding));
        json::Writer::new().redacting(true).write(finding, &mut line);
    });
    let again = lines(&Dissector::new().with_layouts(layouts), &line).0;
    assert!(again.contains(r#"{"version":1,"token":"<redacted>","data":""}"#), "{again}");
}

#[test]
fn a_layout_that_marks_no_secret_does_not_give_the_games_away() {
    let layouts = "protocol uo\nmessage 0x80 c2s login: a:chars30 b:chars30 c:u8".parse().unwrap();
    let (dissector, mut out) = (Dissector::new().with_layouts(layouts), Vec::new());
    let file = fs::File::open(testdata("captures/uo-session.pcap")).unwrap();
    dissector.read(file, |it| json::Writer::new().redacting(true).write(it, &mut out)).unwrap();
    let text = String::from_utf8(out).unwrap();
    assert!(text.contains(r#""message":"login""#) && !text.contains("made-up"));
}

#[test]
fn a_mistake_names_its_line_and_column() {
    // Each `^` stands in front of the place that the error has to name.
    let mistakes = [
        ("^message 1 s2c a:", "has to come first"),
        ("protocol ^smap", "did you mean `samp`"),
        ("protocol uo\n^mesage 1 s2c a:", "did you mean `message`"),
        ("protocol uo\nmessage ^0xfe s2c a:", "length 0xfe var"),
        ("protocol uo\nmessage 0x02 s2c a: b:^u5", "whole bytes"),
        ("protocol uo\nlength 0xfe ^0", "1 to 65535"),
        ("protocol rf\n^length 0xfe var", "on the wire"),
        ("protocol rf\nmessage ^256 s2c a:", "one byte"),
        ("protocol rf\nmessage 99 s2c a^", "`:` is missing"),
        ("protocol samp\nmessage ^20 s2c a:", "wrapper"),
        ("protocol samp\nmessage ^rcp 20 s2c a:", "packet, rpc"),
        ("protocol samp\nmessage 220 s2c ^set_health:", "gamewire list samp set_health"),
        ("protocol gro\nmessage 8 s2c a: ^target:u2", "leave it out"),
        ("protocol nexus\nmessage 1 ^down a:", "c2s, s2c, both"),
        ("protocol nexus\nmessage 1 s2c a ^two: b:u8", "one word too many"),
        ("protocol nexus\nmessage 1 s2c a:\nmessage ^1 both b:", "`a` has this id"),
        ("protocol nexus\n# é\nmessage 1 s2c a:\u{a0}b:u8 ^b:u8", "another field"),
        ("protocol nexus\nmessage 1 s2c a: ^Health:u8", "small letters"),
        ("protocol nexus\nmessage 1 s2c a: b:^u65", "1 to 64"),
        ("protocol nexus\nmessage 1 s2c a: b:^wstrr", "did you mean `wstr`"),
        ("protocol nexus\nmessage 1 s2c a: b:u8/^race", "is no `enum`"),
        ("protocol nexus\nmessage 1 s2c a: b:u8:^secrte", "did you mean `secret`"),
        ("protocol nexus\nmessage 1 s2c a: b:rest ^c:u8", "nothing can follow"),
        ("protocol nexus\nmessage 1 s2c a: b:u8[u8^", "`]` is missing"),
        ("protocol nexus\nmessage 1 s2c a: n:u8 b:u8[=^n]", "LIST.count"),
        ("protocol nexus\nmessage 1 s2c a: ^b.count:u8", "no list"),
        ("protocol nexus\nstruct a: b:^a", "nor defined above"),
        ("protocol nexus\nstruct a: b:^rest", "last field"),
        ("protocol nexus\nunion a u1:\n ^2 b:", "cannot hold"),
        ("protocol nexus\nunion a u1:\n 0 b: ^kind:u8", "names the member"),
        ("protocol nexus\nenum a: ^b", "VALUE=NAME"),
        ("protocol nexus\nmessage 1 s2c a: b:^\x1b[2J", ""),
    ];
    for (marked, reason) in mistakes {
        let (before, after) = marked.split_once('^').unwrap();
        let error = format!("{before}{after}").parse::<Layouts>().unwrap_err();
        let place =
            (before.split('\n').count(), before.rsplit('\n').next().unwrap().chars().count() + 1);
        assert!(
            error.reason.contains(reason) && !error.reason.contains('\x1b'),
            "{marked}: {error}"
        );
        assert!(reason.is_empty() || (error.line, error.column) == place, "{marked}: {error}");
    }
}

#[test]
fn a_file_reads_alike_however_it_is_saved() {
    let text = fs::read_to_string(testdata("layouts/every-type.txt")).unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n").replace("  ", "\t"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [windows.as_bytes(), &wide] {
        assert_eq!(
            Layouts::read(file).unwrap().to_rust(|_, _| true),
            every_type().to_rust(|_, _| true)
        );
    }
    assert!(GAMES.iter().all(|game| !every_type().messages(game).is_empty()));
}

#[test]
fn texts_and_messages_past_a_limit_are_refused() {
    let doubling: String = (0..40).map(|n| format!("struct s{}: a:s{n} b:s{n}\n", n + 1)).collect();
    let nested: String = (0..40).map(|n| format!("struct s{}: a:s{n}\n", n + 1)).collect();
    for (text, limit) in [(doubling, limits::LAYOUT_FIELDS), (nested, limits::LAYOUT_DEPTH)] {
        let error =
            format!("protocol nexus\nstruct s0: a:u1\n{text}").parse::<Layouts>().unwrap_err();
        assert!(error.reason.contains(&format!("limit of {limit} ")), "{error}");
    }
    let endless = Layouts::read(std::io::repeat(b' ')).unwrap_err();
    assert!(endless.reason.contains(&limits::LAYOUTS_BYTES.to_string()));

    let flags = "protocol nexus\nmessage 1 s2c a: b:flag[]".parse().unwrap();
    let codec = Codec::new("nexus", Direction::ToClient).unwrap().with_layer("message").unwrap();
    let (bytes, mut errors) = ([&[1, 0][..], &vec![0; limits::LAID_OUT_VALUES / 4]].concat(), 0);
    codec.with_layouts(flags).decode(&bytes, |it| errors += usize::from(it.item().is_none()));
    assert_eq!(errors, 1);
}
