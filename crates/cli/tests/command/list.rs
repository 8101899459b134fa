//! The reference: its JSON, its ids and its search.

use gamewire::gamewire_core::inspect::View;
use gamewire::{Codec, Edition, GAMES};
use gamewire_testkit::Vector;
use serde_json::{Value, json};

use crate::run::{output, records, run};

/// Every field of a message, however deep.
fn all_fields<'a>(owner: &'a Value, found: &mut Vec<&'a Value>) {
    for field in ["fields", "members"].iter().filter_map(|key| owner[key].as_array()).flatten() {
        found.push(field);
        all_fields(field, found);
    }
}

fn field<'a>(message: &'a Value, name: &str) -> &'a Value {
    message["fields"].as_array().unwrap().iter().find(|field| field["name"] == name).unwrap()
}

#[test]
fn json_has_each_message_with_its_wire_form() {
    let all = records("list --edition latest");
    let names = GAMES.iter().map(|game| game.with_edition(Edition::LATEST).message_names().count());
    assert_eq!(all.len(), names.sum::<usize>());

    let [sync] = &records("list samp 0xcf")
        .into_iter()
        .filter(|it| it["direction"] == "c2s")
        .collect::<Vec<_>>()[..]
    else {
        panic!("there is one");
    };
    let head = ["protocol", "message", "id", "edition", "order"].map(|key| sync[key].clone());
    assert_eq!(
        head,
        [json!("samp"), json!("onfoot_sync"), json!(207), json!(1), json!("high bit first")]
    );
    let weapon = field(sync, "weapon_id");
    assert_eq!(
        [&weapon["type"], &weapon["bits"], &weapon["values"]["desert_eagle"]],
        [&json!("u32"), &json!(6), &json!(24)]
    );
    assert_eq!(field(sync, "keys")["flags"]["jump"], 0x20);

    let login = &records("list uo account_login")[0];
    assert_eq!(
        field(login, "password")["text"],
        json!({"bytes": 30, "nul": "ends it", "charset": "code page"})
    );
    assert_eq!(field(login, "password")["secret"], true);
    assert_eq!(
        field(&records("list uo drop_request")[0], "grid")["condition"],
        "client_version >= 6.0.1.7"
    );
    let item = &records("list uo world_item")[0];
    assert_eq!(item["fields"][0], json!({"name": "serial_word", "type": "unstored", "bits": 32}));
    assert_eq!(field(item, "hue")["condition"], "y_word & 0x8000 != 0");
    let commands = field(&records("list nexus unit_movement")[0], "commands").clone();
    assert_eq!(
        (&commands["count"], commands["members"].as_array().unwrap().len()),
        (&json!({"bits": 5}), 30)
    );
}

#[test]
fn every_stated_width_is_that_on_the_wire() {
    let (all, mut checked) = (records("list --edition latest"), 0);
    for (game, vector) in GAMES
        .iter()
        .flat_map(|game| Vector::of_bytes(game.name).into_iter().map(move |it| (game, it)))
    {
        let codec =
            Codec::new(game.name, vector.direction()).unwrap().with_layer(vector.layer()).unwrap();
        let codec =
            vector.options().fold(codec, |it, (key, value)| it.with_option(key, value).unwrap());
        codec.with_edition(Edition::LATEST).traced(true).decode(&vector.bytes(), |finding| {
            let Some((name, fields)) = finding.item().map(|item| item.parts()) else { return };
            let is_its = |it: &&Value| {
                it["message"] == name
                    && it["protocol"] == game.name
                    && it["direction"]
                        .as_str()
                        .is_none_or(|own| own == finding.direction.unwrap().name())
            };
            let listed: Vec<&Value> = all.iter().filter(is_its).collect();
            let ([listed], None) = (&listed[..], fields.opaque_id()) else { return };
            // A packet's own `id` stands before a field of that name.
            let nodes = finding.tree.unwrap().nodes().iter().map(|node| (&node.name, node));
            for node in nodes.collect::<std::collections::BTreeMap<_, _>>().into_values() {
                let mut values = fields.declared().filter(|it| it.0.name() == node.name);
                if values.any(|(_, value)| matches!(value.view(), View::Absent)) {
                    continue;
                }
                let mut fields = listed["fields"].as_array().unwrap().iter();
                let Some(field) =
                    fields.rfind(|it| it["name"] == node.name && it["name"] != "magic")
                else {
                    continue;
                };
                let Some(bits) = field["bits"].as_u64() else { continue };
                let widths: Vec<usize> = match field.get("list") {
                    Some(_) if field["array"].as_array().is_some_and(|it| it.len() > 1) => continue,
                    Some(_) => node
                        .children
                        .iter()
                        .filter(|it| it.name.starts_with('['))
                        .map(|it| it.bits.len())
                        .collect(),
                    None => vec![node.bits.len()],
                };
                assert!(
                    widths.iter().all(|&width| width as u64 == bits),
                    "{name}: {field} takes {widths:?}"
                );
                checked += widths.len();
            }
        });
    }
    assert!(checked > 5000, "{checked}");
}

#[test]
fn no_rust_shows() {
    let all = records("list --edition latest");
    let mut fields: Vec<&Value> = all.iter().collect();
    all.iter().for_each(|message| all_fields(message, &mut fields));
    for field in fields {
        for text in [&field["condition"], &field["count"]["is"], &field["bytes_left"]]
            .into_iter()
            .filter_map(Value::as_str)
        {
            let words = text.replace("0.3.DL", "").replace("!=", "");
            let is_rust = words.contains(char::is_uppercase)
                || ["::", "&&", "||", "!", "()", "context"].iter().any(|it| words.contains(it));
            assert!(!is_rust, "{text}");
        }
        assert!(!field["doc"].as_str().unwrap_or_default().contains("::"), "{}", field["doc"]);
    }
    let page = output("list rf obj_update");
    assert!(page.contains(", if flags & movement and direction == c2s)"), "{page}");
}

#[test]
fn a_message_is_found_by_its_id_or_by_a_word() {
    let page = output("list samp stats_update");
    assert!(
        output("list samp 0xcd").starts_with(&page)
            && output("list samp 205") == output("list samp 0xCD")
    );
    assert!(output("list 0xcd").starts_with("samp stats_update "));

    let names = |word: &str| {
        records(&format!("list {word}"))
            .iter()
            .map(|it| format!("{} {}", it["protocol"], it["message"]).replace('"', ""))
            .collect::<Vec<_>>()
    };
    let found = names("Drunk");
    assert!(
        ["samp stats_update", "samp set_drunk_level"]
            .iter()
            .all(|it| found.contains(&(*it).to_owned())),
        "{found:?}"
    );
    assert!(
        names("uo war").iter().all(|name| name.starts_with("uo "))
            && names("uo war").contains(&"uo war_mode".to_owned())
    );
    assert!(
        output("list samp drunk")
            .lines()
            .any(|line| line.contains("stats_update") && line.ends_with("has drunk_level"))
    );

    for (words, reason) in
        [("smap", "did you mean `samp`?"), ("samp 9999", "samp has no message \"9999\"")]
    {
        let outcome = run(&format!("list {words}"), "");
        assert!(outcome.status == 2 && outcome.errors.contains(reason), "{}", outcome.errors);
    }
}
