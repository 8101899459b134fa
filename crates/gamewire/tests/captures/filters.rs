//! Filters and paths, judged by the records that JSON has of the same findings.

use std::sync::LazyLock;

use gamewire::filter::{Filter, Moment, Path, Value as Found};
use gamewire::gamewire_core::inspect::{Struct, View};
use gamewire::schema::{Kind, Schema};
use gamewire::{Codec, Dissector, Edition, GAMES, OwnedFinding, json, limits};
use gamewire_testkit::{Vector, testdata};
use serde_json::Value;

type Keeps<'a> = &'a dyn Fn(&Value) -> bool;

static SCHEMA: LazyLock<Schema> = LazyLock::new(|| Schema::new(Edition::LATEST));

/// All that the captures and the vectors hold, each with its record.
static FINDINGS: LazyLock<Vec<(OwnedFinding, Value)>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for entry in std::fs::read_dir(testdata("captures")).unwrap() {
        let file = std::fs::File::open(entry.unwrap().path()).unwrap();
        let dissector = Dissector::new().with_edition(Edition::LATEST);
        dissector.read(file, |finding| all.push(finding.into_owned())).unwrap();
    }
    for (codec, bytes) in vectors() {
        codec.decode(&bytes, |finding| all.push(finding.into_owned()));
    }
    let with_record = |owned: OwnedFinding| {
        let mut line = Vec::new();
        json::Writer::new().write(&owned.as_finding(), &mut line);
        (owned, serde_json::from_slice(&line).unwrap())
    };
    all.into_iter().map(with_record).collect()
});

fn vectors() -> impl Iterator<Item = (Codec, Vec<u8>)> {
    GAMES.iter().flat_map(|game| {
        Vector::of_bytes(game.name).into_iter().map(|vector| {
            let codec = Codec::new(game.name, vector.direction()).unwrap();
            let codec = codec.with_layer(vector.layer()).unwrap().with_edition(Edition::LATEST);
            let codec = vector
                .options()
                .fold(codec, |it, (key, value)| it.with_option(key, value).unwrap());
            (codec, vector.bytes())
        })
    })
}

/// Each single value in a record's fields, with its path.
fn leaves<'a>(value: &'a Value, path: &str, found: &mut Vec<(String, &'a Value)>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| leaves(item, path, found)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| {
            leaves(field, format!("{path}.{key}").trim_start_matches('.'), found);
        }),
        Value::Null => {}
        _ => found.push((path.to_owned(), value)),
    }
}

fn at<'a>(record: &'a Value, path: &str) -> Vec<&'a Value> {
    let mut found = Vec::new();
    leaves(&record["fields"], "", &mut found);
    found.into_iter().filter(|leaf| leaf.0 == path).map(|leaf| leaf.1).collect()
}

fn any(record: &Value, path: &str, test: impl Fn(f64) -> bool) -> bool {
    at(record, path).iter().filter_map(|value| value.as_f64()).any(test)
}

fn has_text(record: &Value, path: &str, test: impl Fn(&str) -> bool) -> bool {
    at(record, path).iter().filter_map(|value| value.as_str()).any(test)
}

fn is(record: &Value, protocol: &str, message: &str) -> bool {
    record["protocol"] == protocol
        && (record["message"] == message || record["error"]["message"] == message)
}

fn mistake(text: &str) -> String {
    Filter::new(text, &SCHEMA).unwrap_err().to_string()
}

#[test]
fn each_filter_keeps_what_it_says() {
    let frame = |it: &Value| it["frame"].as_u64().unwrap_or(0);
    let cases: &[(&str, Keeps<'_>)] = &[
        ("health < 50", &|it| any(it, "health", |n| n < 50.0)),
        ("health ge 0x32 && health le 0144", &|it| {
            any(it, "health", |n| (50.0..=100.0).contains(&n))
        }),
        ("samp.onfoot_sync.health>49.5", &|it| {
            is(it, "samp", "onfoot_sync") && any(it, "health", |n| n > 49.5)
        }),
        ("set_health.health == 87.5", &|it| {
            is(it, "samp", "set_health") && any(it, "health", |n| n == 87.5)
        }),
        ("position.x < -1e3", &|it| any(it, "position.x", |n| n < -1000.0)),
        ("camera_front.x == 0.1", &|it| any(it, "camera_front.x", |n| n == 0.1)),
        ("onfoot_sync.velocity.z > 0", &|it| {
            is(it, "samp", "onfoot_sync") && any(it, "velocity.z", |n| n > 0.0)
        }),
        ("armour", &|it| it["fields"].get("armour").is_some()),
        ("acks", &|it| it["fields"].get("acks").is_some()),
        ("acks.first == 19", &|it| any(it, "acks.first", |n| n == 19.0)),
        ("skill_levels[1] > 500", &|it| it["fields"]["skill_levels"][1].as_u64() > Some(500)),
        ("armour != 0", &|it| !at(it, "armour").is_empty() && !any(it, "armour", |n| n == 0.0)),
        ("commands.kind != set_state", &|it| {
            !at(it, "commands.kind").is_empty()
                && !has_text(it, "commands.kind", |kind| kind == "set_state")
        }),
        ("samp.weapon_id == desert_eagle", &|it| {
            it["protocol"] == "samp" && any(it, "weapon_id", |n| n == 24.0)
        }),
        ("give_weapon.weapon_id matches \"EAGLE$\"", &|it| {
            is(it, "samp", "give_weapon") && any(it, "weapon_id", |n| n == 24.0)
        }),
        ("samp.keys & fire|jump", &|it| {
            it["protocol"] == "samp" && any(it, "keys", |n| n as u64 & 0x24 != 0)
        }),
        ("samp.keys & 0x24 == jump", &|it| {
            it["protocol"] == "samp" && any(it, "keys", |n| n as u64 & 0x24 == 0x20)
        }),
        ("enabled == true", &|it| it["fields"]["enabled"] == true),
        ("text contains \"pier\"", &|it| has_text(it, "text", |text| text.contains("pier"))),
        ("text == \"M\\x6ftel\"", &|it| has_text(it, "text", |text| text == "Motel")),
        ("text ~ r\"^police\\s\\w+$\"", &|it| {
            has_text(it, "text", |text| text.eq_ignore_ascii_case("police police"))
        }),
        ("uo.data contains 00:00", &|it| {
            let has_zeros = |hex: &str| {
                hex::decode(hex).is_ok_and(|bytes| bytes.windows(2).any(|two| two == [0, 0]))
            };
            it["protocol"] == "uo" && has_text(it, "data", has_zeros)
        }),
        ("address == 127.0.0.0/8", &|it| {
            has_text(it, "address", |address| address.starts_with("127."))
        }),
        ("frame in {1, 5..7 40}", &|it| [1, 5, 6, 7, 40].contains(&frame(it))),
        ("frame not in {2..200}", &|it| frame(it) == 1 || frame(it) > 200),
        ("src == 127.0.0.1:7777", &|it| it["src"] == "127.0.0.1:7777"),
        ("dst contains \":2593\"", &|it| {
            it["dst"].as_str().is_some_and(|dst| dst.contains(":2593"))
        }),
        ("time == 1798168146.631096", &|it| it["time"] == 1_798_168_146.631_096),
        ("time >= \"2026-12-25 03:09:06\"", &|it| it["time"].as_f64() >= Some(1_798_168_146.0)),
        ("samp.chat", &|it| is(it, "samp", "chat")),
        ("uo and direction == c2s", &|it| it["protocol"] == "uo" && it["direction"] == "c2s"),
        ("message in {\"kill\" spawn}", &|it| is(it, "gro", "kill") || is(it, "samp", "spawn")),
        ("rf.any.x > 10", &|it| {
            let mut all = Vec::new();
            leaves(&it["fields"], "", &mut all);
            let is_x = |path: &str| path == "x" || path.ends_with(".x");
            it["protocol"] == "rf"
                && all.iter().any(|(path, n)| is_x(path) && n.as_f64() > Some(10.0))
        }),
        ("gamewire.error", &|it| it.get("error").is_some()),
        ("gamewire.warning contains \"guess\"", &|it| {
            it["warning"]["reason"].as_str().is_some_and(|it| it.contains("guess"))
        }),
        ("rf or gro and frame < 5", &|it| {
            it["protocol"] == "rf" || (it["protocol"] == "gro" && (1..5).contains(&frame(it)))
        }),
        ("(rf||gro)&&!(frame<5)", &|it| {
            (it["protocol"] == "rf" || it["protocol"] == "gro") && !(1..5).contains(&frame(it))
        }),
        ("not samp and not uo", &|it| it["protocol"] != "samp" && it["protocol"] != "uo"),
        ("samp xor direction == c2s", &|it| {
            (it["protocol"] == "samp") != (it["direction"] == "c2s")
        }),
    ];
    for (text, keeps) in cases {
        let filter = Filter::new(text, &SCHEMA).unwrap_or_else(|error| panic!("{text}: {error}"));
        let mut kept = 0;
        for (finding, record) in FINDINGS.iter() {
            assert_eq!(filter.matches(&finding.as_finding()), keeps(record), "{text}: {record}");
            kept += usize::from(keeps(record));
        }
        assert!((1..FINDINGS.len()).contains(&kept), "{text} keeps {kept}");
    }
    assert!(Filter::new(" ", &SCHEMA).unwrap().matches(&FINDINGS[0].0.as_finding()));
}

#[test]
fn every_value_of_every_record_has_its_path_and_kind_in_the_schema() {
    let mut seen = std::collections::BTreeSet::new();
    for (finding, record) in FINDINGS.iter() {
        // A packet that travels the wrong way is opaque, under the name of the one that has a layout.
        let is_opaque = |(name, fields): (&str, &dyn Struct)| {
            let typed = finding.as_finding().game.unwrap().with_edition(Edition::LATEST);
            fields.opaque_id().is_some()
                && typed.messages().iter().any(|it| it.name == name && it.id.is_some())
        };
        if finding.as_finding().item().is_some_and(|item| is_opaque(item.parts())) {
            continue;
        }
        let mut all = Vec::new();
        leaves(&record["fields"], "", &mut all);
        for (path, _) in &all {
            let [protocol, message] =
                ["protocol", "message"].map(|key| record[key].as_str().unwrap());
            if !seen.insert((protocol, message, record["direction"] == "c2s", path.clone())) {
                continue;
            }
            let fields = SCHEMA.fields().iter();
            let fields = fields
                .filter(|it| it.path == *path && it.message == message && it.game.name == protocol);
            let kinds: Vec<Kind> = fields.map(|field| field.kind).collect();
            assert!(!kinds.is_empty(), "{protocol}.{message}.{path}");
            // Resolving takes a walk through the schema, so a sample has to do.
            if seen.len() % 8 > 0 {
                continue;
            }
            let (full, mut count) = (format!("{protocol}.{message}.{path}"), 0);
            Path::new(&full, &SCHEMA).unwrap().for_each(&finding.as_finding(), false, |value| {
                let Found::Field(view) = value else { panic!("{full}") };
                assert!(
                    kinds.iter().any(|&kind| is_of_kind(view, kind)),
                    "{full}: {view:?}, {kinds:?}"
                );
                count += 1;
            });
            assert_eq!(count, at(record, path).len(), "{full}");
        }
    }
    assert!(seen.len() > 4000, "{}", seen.len());
}

fn is_of_kind(view: View<'_>, kind: Kind) -> bool {
    matches!(
        (view, kind),
        (View::Bool(_), Kind::Bool)
            | (View::Unsigned(_), Kind::Integer { is_signed: false, .. })
            | (View::Signed(_), Kind::Integer { is_signed: true, names: None, .. })
            | (View::Named(..), Kind::Integer { names: Some(_), .. })
            | (View::Float(_), Kind::Float)
            | (View::Text(_), Kind::Text | Kind::Member(_))
            | (View::Bytes(_), Kind::Bytes)
            | (View::Address(_), Kind::Address)
    )
}

#[test]
fn a_mistake_has_its_place_and_a_suggestion() {
    for (text, expected) in [
        ("helth < 50", "column 1: no message has `helth`; did you mean `health`?"),
        (
            "rf or samp.onfot_sync.health",
            "column 7: no message has `samp.onfot_sync.health`; did you mean `samp.onfoot_sync.health`?",
        ),
        (
            "uo.onfoot_sync.health",
            "column 1: no message has `uo.onfoot_sync.health`; did you mean `samp.onfoot_sync.health`?",
        ),
        (
            "udp.port == 7777",
            "column 1: no message has `udp.port`; addresses and ports are in `src` and `dst`",
        ),
        (
            "health = 5",
            "column 8: expected a comparison, `and`, `or` or the end, and found `=`; equality is `==`",
        ),
        ("health <", "column 9: expected a value, and found the end"),
        ("(health < 5", "column 12: expected `)`, `and` or `or`, and found the end"),
        (
            "rf AND uo",
            "column 4: expected a comparison, `and`, `or` or the end, and found `AND`; did you mean `and`?",
        ),
        ("rf and", "column 7: expected a field, and found the end"),
        ("frame in {1", "column 12: expected a value or `}`, and found the end"),
        (
            "text == 'é'",
            "column 9: expected a value, and found `'é'`; text stands between plain double quotes",
        ),
        ("text == \"é\" \x1b", "column 13: expected `and`, `or` or the end, and found `\\u{1b}`"),
        (
            "text == \"open",
            "column 9: expected a value, and found `\"open`; the quote is not closed",
        ),
        ("text ~ \"\\d\"", "column 8: `\\d` is no escape; write `\\\\d`, or r\"...\""),
        (
            "text ~ \"(\"",
            "column 8: this is no regular expression that can be used: unclosed group",
        ),
        ("health < armour", "column 10: `armour` does not suit `health`, which takes a number"),
        ("frame contains \"1\"", "column 1: `frame` is no text to search in"),
        (
            "samp.keys & fier",
            "column 13: `fier` names no bits of `samp.keys`; did you mean `fire`?",
        ),
        (
            "direction == up",
            "column 14: `up` does not suit `direction`, which takes `c2s` or `s2c`",
        ),
        (
            "message == chatt",
            "column 12: `chatt` does not suit `message`, which takes a message's name; did you mean `chat`?",
        ),
        (
            "weapon_id in {fist, knive}",
            "column 21: `knive` does not suit `weapon_id`, which takes a number or a named value; did you mean `knife`?",
        ),
    ] {
        assert_eq!(mistake(text), expected);
    }
    let error = Filter::new("nexus.client_chat.text", &Schema::new(Edition::V1)).unwrap_err();
    assert!(error.reason.ends_with("in edition 1; it needs edition 2"), "{error}");
    assert_eq!(error.place, 0..22);
}

#[test]
fn a_filter_past_a_limit_is_refused() {
    let nested = |depth: usize| format!("{}rf{}", "!(".repeat(depth / 2), ")".repeat(depth / 2));
    assert!(Filter::new(&nested(limits::FILTER_DEPTH), &SCHEMA).is_ok());
    for (text, limit) in [
        (nested(limits::FILTER_DEPTH + 2), "64 brackets and negations"),
        ("(".repeat(limits::FILTER_BYTES), "64 brackets and negations"),
        ("é".repeat(limits::FILTER_BYTES), "16384 bytes"),
        (vec!["rf"; limits::FILTER_TESTS + 1].join(" or "), "512 tests"),
        (vec!["src ~ a"; limits::FILTER_PATTERNS + 1].join(" or "), "16 regular expressions"),
        ("src ~ r\"(\\w{999}){999}\"".to_owned(), "size limit of 2097152 bytes."),
    ] {
        assert!(mistake(&text).ends_with(limit), "{}", mistake(&text));
    }
}

#[test]
fn a_moment_is_seconds_or_a_date() {
    let date = |milliseconds| Moment::Date(std::time::Duration::from_millis(milliseconds));
    for (text, expected) in [
        ("1.25", Moment::Elapsed(std::time::Duration::from_millis(1250))),
        ("2024-12-25", date(1_735_084_800_000)),
        ("2024-12-25 04:13", date(1_735_099_980_000)),
        ("2024-12-25T04:13:20.5Z", date(1_735_100_000_500)),
        ("2024-12-25T05:13:20+01:00", date(1_735_100_000_000)),
    ] {
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
    for text in
        ["", "-1", "noon", "2024-13-01", "1969-12-31", "2024-12-25T25:00", "2024-12-25 soon"]
    {
        assert!(text.parse::<Moment>().is_err(), "{text}");
    }
}

#[test]
fn records_with_named_values_encode_to_the_same_bytes() {
    let mut with_names = 0;
    for (codec, bytes) in vectors() {
        let [plain, named] = [false, true].map(|by_name| {
            let (mut writer, mut lines) = (json::Writer::new().naming(by_name), Vec::new());
            codec.decode(&bytes, |finding| writer.write(finding, &mut lines));
            lines
        });
        let [expected, encoded] =
            [&plain, &named].map(|lines| json::encode(&lines[..], &codec).ok());
        assert_eq!(encoded, expected, "{}", String::from_utf8_lossy(&named));
        with_names += usize::from(plain != named && encoded.is_some());
    }
    assert!(with_names > 500, "{with_names}");

    let codec =
        Codec::new("samp", gamewire::Direction::ToClient).unwrap().with_layer("rpc").unwrap();
    let record = r#"{"message":"give_weapon","fields":{"weapon_id":"knive","ammo":1}}"#;
    let error = json::encode(record.as_bytes(), &codec).unwrap_err().to_string();
    assert!(
        error.ends_with("weapon_id: \"knive\" names no value; did you mean `knife`?"),
        "{error}"
    );
}
