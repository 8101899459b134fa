//! Only the fields on the reviewed list let a marker through.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use gamewire::anonymise::Anonymiser;
use gamewire::gamewire_core::trace::Node;
use gamewire::{Codec, Dissector, Edition, Finding, GAMES, Game, json};
use gamewire_testkit::{Vector, testdata};
use serde_json::Value;

use super::output_of;
use super::planting::{Planted, STRAY_BYTES};

static PLANTED: LazyLock<Planted> = LazyLock::new(Planted::in_every_message);

fn input() -> String {
    PLANTED.records.iter().map(|record| format!("{record}\n")).collect()
}

fn reviewed() -> BTreeSet<String> {
    let list = std::fs::read_to_string(testdata("impersonal-fields.txt")).unwrap();
    let entries = list.lines().filter(|line| !line.starts_with('#'));
    let field = |entry: &str| entry.split_once(": ").expect("a field and a reason").0.to_owned();
    entries.map(field).collect()
}

/// The outermost fields that hold a marker.
fn marked_columns() -> String {
    let markers: HashSet<&str> = PLANTED.markers.iter().map(|marker| &*marker.text).collect();
    let mut paths = BTreeSet::from(["src", "dst"].map(str::to_owned));
    for record in &PLANTED.records {
        for (name, value) in record["fields"].as_object().unwrap() {
            if words(&value.to_string()).any(|word| markers.contains(word)) {
                // These two are also keys of the record itself.
                let is_taken = ["message", "time"].contains(&name.as_str());
                let message = record["message"].as_str().unwrap();
                paths.insert(if is_taken { format!("{message}.{name}") } else { name.clone() });
            }
        }
    }
    Vec::from_iter(paths).join(",")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '.')
}

/// The fields whose markers are in `output`, and those whose markers are not.
fn sort_fields(output: &str) -> [BTreeSet<String>; 2] {
    let words: HashSet<&str> = words(output).collect();
    [true, false].map(|is_wanted| {
        let markers = PLANTED.markers.iter().filter(|it| words.contains(&*it.text) == is_wanted);
        markers.map(|marker| marker.field.clone()).collect()
    })
}

#[test]
fn no_output_has_a_marker_but_those_of_reviewed_fields() {
    let (input, reviewed) = (input(), reviewed());
    let commands = [
        "dissect --format json --spans",
        "dissect -awVx",
        "dissect -a --format csv",
        &format!("dissect -a -e {}", marked_columns()),
        "export - -",
    ];
    // A marker that was never there would pass for one that is withheld. These fields keep only the
    // texts of a table.
    let plain = output_of(commands[0], &input);
    let [_, lost] = sort_fields(&plain);
    assert!(plain.contains(STRAY_BYTES));
    assert!(lost.iter().all(|it| it.starts_with("gro.rmc_") && it.ends_with("_name")), "{lost:?}");

    for command in commands {
        let output = output_of(&format!("{command} --anonymise"), &input);
        let [passed, withheld] = sort_fields(&output);
        let unreviewed: Vec<_> = passed.difference(&reviewed).collect();
        assert!(unreviewed.is_empty(), "{command}: mark or review {unreviewed:#?}");
        assert_eq!(&reviewed - &passed, lost, "{command}: the list has more than passes");
        assert_eq!(&withheld & &reviewed, lost, "{command}");
        assert!(!output.contains(STRAY_BYTES) && !output.contains("198.51.100"), "{command}");
    }
}

#[test]
fn every_message_reads_back_whole() {
    for flag in ["--anonymise", "--redact"] {
        let records = output_of(&format!("dissect --format json {flag}"), &input());
        let again = output_of("dissect --format json", &records);
        assert_eq!(again.lines().count(), PLANTED.records.len());
        records.lines().zip(again.lines()).for_each(|(first, second)| assert_eq!(first, second));
    }
}

/// Stored records have no trees, so these come from the bytes of those records that encode.
#[test]
fn no_tree_has_a_marker_but_those_of_reviewed_fields() {
    let (mut plain, mut anonymised, mut anonymiser) =
        (String::new(), String::new(), Anonymiser::new());
    for record in PLANTED.records.iter().filter(|record| record.to_string().contains("Zq")) {
        let Some((codec, bytes)) = encoded(record) else { continue };
        // The tree of a message that is cut short is made without the message.
        for bytes in [&bytes[..], &bytes[..bytes.len() - 1]] {
            codec.decode(bytes, |finding| {
                plain += &format!("{:?}", finding.tree);
                anonymiser.anonymise(finding, |safe| anonymised += &format!("{safe:?}"));
            });
        }
    }
    let ([shown, _], [passed, _]) = (sort_fields(&plain), sort_fields(&anonymised));
    assert!(shown.len() > 200, "{}", shown.len());
    assert_eq!(&passed - &reviewed(), BTreeSet::new());
}

/// This reaches the messages whose planted records break a condition, or have no layer of their own.
#[test]
fn each_text_in_the_trees_of_the_vectors_is_a_stand_in_or_reviewed() {
    let (reviewed, mut anonymiser, mut stand_ins) = (reviewed(), Anonymiser::new(), 0);
    let mut check = |finding: &Finding<'_>| {
        anonymiser.anonymise(finding, |safe| {
            let mut nodes: Vec<&Node> = safe.tree.iter().flat_map(|tree| tree.nodes()).collect();
            while let Some(node) = nodes.pop() {
                nodes.extend(&node.children);
                let is_reviewed = || {
                    let (game, field) = (safe.game.unwrap().name, format!(".{}", node.name));
                    reviewed.iter().any(|it| it.starts_with(game) && it.ends_with(&field))
                };
                for text in node.value.iter().flat_map(|it| it.split('"').skip(1).step_by(2)) {
                    let kinds = ["name-", "account-", "machine-", "address-", "text-", "240.0."];
                    let is_stand_in = kinds.iter().any(|kind| text.starts_with(kind));
                    assert!(
                        is_stand_in || text.len() < 2 || text == "<redacted>" || is_reviewed(),
                        "{node:?}"
                    );
                    stand_ins += usize::from(is_stand_in);
                }
            }
        });
    };
    for (game, vector) in
        GAMES.iter().flat_map(|it| Vector::of_bytes(it.name).into_iter().map(move |v| (it, v)))
    {
        let codec = Codec::new(game.name, vector.direction()).unwrap().traced(true);
        let codec =
            vector.options().fold(codec, |it, (key, value)| it.with_option(key, value).unwrap());
        let codec = codec.with_edition(vector.edition()).with_layer(vector.layer()).unwrap();
        codec.decode(&vector.bytes(), &mut check);
    }
    let lobby = std::fs::File::open(testdata("captures/gro-lobby.pcap")).unwrap();
    Dissector::new().with_edition(Edition::V2).traced(true).read(lobby, &mut check).unwrap();
    assert!(stand_ins > 500, "{stand_ins}");
}

fn encoded(record: &Value) -> Option<(Codec, Vec<u8>)> {
    let [protocol, direction] = ["protocol", "direction"].map(|key| record[key].as_str().unwrap());
    let mut record = record.clone();
    record["raw"] = Value::Null;
    Game::find(protocol).unwrap().layers().iter().rev().find_map(|layer| {
        let codec = Codec::new(protocol, direction.parse().unwrap()).unwrap();
        let codec = codec.with_layer(layer.name).ok()?.traced(true);
        let codec = codec.with_edition(record["edition"].to_string().parse().unwrap());
        let bytes = codec.encode(&json::read_records(&record.to_string(), &codec).ok()?).ok()?;
        Some((codec, bytes))
    })
}
