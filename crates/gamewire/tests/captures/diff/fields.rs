//! Which values count, and how a change is named.

use gamewire::diff::Rules;
use gamewire::schema::Schema;
use gamewire::{Codec, Direction, Dissector, Edition, json};
use serde_json::{Value, json};

use super::{NONE, between, chat, differences, record, stats, text, under};
use crate::packets::{load, save};
use crate::traffic::records;

fn ignoring(path: &str) -> Rules {
    Rules::new().ignoring(path, &Schema::new(Edition::V1)).unwrap()
}

fn scores(ids: impl IntoIterator<Item = u32>, best: u32) -> [Value; 1] {
    let player =
        |id: u32| json!({"player_id": id, "score": if id == best { 9 } else { 1 }, "ping": best});
    let players: Vec<Value> = ids.into_iter().map(player).collect();
    [record("samp", "s2c", "scores", json!({"players": players}))]
}

fn malformed(data: &str) -> [Value; 1] {
    let error = json!({"message": "stats_update", "path": "money", "bit": 8, "reason": "short"});
    [json!({"protocol": "samp", "direction": "c2s", "error": error, "data": data})]
}

#[test]
fn volatile_values_count_only_on_request() {
    let [a, b] = [1, 2].map(|time| [record("samp", "c2s", "internal_ping", json!({"time": time}))]);
    assert_eq!(between(&a, &b), NONE);
    assert_eq!(under(&Rules::new().with_volatile(true), &a, &b), ["changed internal_ping time"]);
    assert_eq!(under(&ignoring("time").with_volatile(true), &a, &b), NONE);
}

#[test]
fn a_value_inside_a_holder_counts_once_and_a_volatile_one_not_at_all() {
    let file = save(&load("gro-match"));
    let mut all = records(&Dissector::new().with_edition(Edition::V2), &file);
    let at = all.iter().position(|it| it["message"] == "sync_response").unwrap();
    all[at - 1]["fields"]["arguments"] = json!(format!("05{}", "00".repeat(19)));
    all[at]["fields"] = json!({"client_time": 5, "server_time": 0, "unknown_1": 0});
    assert_eq!(differences(&file, &text(&all), Edition::V2), NONE);
    all[at]["fields"]["unknown_1"] = json!(1);
    assert_eq!(differences(&file, &text(&all), Edition::V2), ["changed sync_response unknown_1"]);
}

#[test]
fn one_element_added_to_a_list_is_one_path() {
    let (a, b) = (scores(0..100, 70), scores([0, 1, 500].into_iter().chain(2..100), 71));
    assert_eq!(between(&a, &b), ["changed scores players[2] players[70].score players[71].score"]);
}

#[test]
fn nan_equals_itself_and_zero_has_no_sign() {
    let health = |health: Value| [record("samp", "s2c", "set_health", json!({"health": health}))];
    let mut odd = health(json!("NaN"));
    odd[0]["raw"] = json!({"health": "7f800001"});
    assert_eq!(between(&health(json!("NaN")), &odd), NONE);
    assert_eq!(between(&health(json!(0.0)), &health(json!(-0.0))), NONE);
    assert_eq!(between(&health(json!(0.0)), &odd), ["changed set_health health"]);
}

#[test]
fn texts_that_their_code_page_cannot_spell_differ_by_their_bytes() {
    let dissector = Dissector::new();
    let codec = Codec::new("samp", Direction::ToServer).unwrap().with_layer("rpc").unwrap();
    let codec = codec.with_option("encoding", "utf-8").unwrap();
    let [a, b] = [0xfe, 0xff].map(|byte| {
        let (mut recorder, mut shown) = (gamewire::diff::Recorder::new(&dissector), Vec::new());
        codec.decode(&[101, 1, byte], |finding| {
            recorder.add(finding);
            json::Writer::new().write(finding, &mut shown);
        });
        assert!(String::from_utf8(shown).unwrap().contains("\"\u{fffd}\""));
        recorder.finish().unwrap()
    });
    assert_eq!(super::described(&a, &b, &Rules::new()), ["changed chat text"]);
}

#[test]
fn malformed_messages_differ_by_their_bytes() {
    assert_eq!(between(&malformed("cd01"), &malformed("cd01")), NONE);
    assert_eq!(between(&malformed("cd01"), &malformed("cd02")), ["changed stats_update data"]);
    assert_eq!(
        between(&[stats(1, 1)], &malformed("cd02")),
        ["changed stats_update gamewire.error"]
    );
    assert_eq!(under(&ignoring("gamewire.error"), &malformed("cd01"), &malformed("cd02")), NONE);
}

#[test]
fn fields_elements_messages_and_protocols_can_be_ignored() {
    let (a, b) = (scores(0..3, 1), scores(0..3, 2));
    for path in
        ["players", "players.score", "scores.players.score", "samp.any.score", "scores", "samp"]
    {
        assert_eq!(under(&ignoring(path), &a, &b), NONE, "{path}");
    }
    for path in ["players[1]", "players[1].score"] {
        assert_eq!(under(&ignoring(path), &a, &b), ["changed scores players[2].score"], "{path}");
    }
    for path in ["uo", "query_clients.players", "players.player_id", "protocol"] {
        assert_eq!(under(&ignoring(path), &a, &b).len(), 1, "{path}");
    }
    assert_eq!(under(&ignoring("chat"), &[stats(1, 1)], &[chat("a"), stats(1, 1)]), NONE);
    // Other games have a field of this name.
    let hit = record("uo", "s2c", "damage", json!({"serial": 1, "amount": 2}));
    assert_eq!(under(&ignoring("damage"), &[stats(1, 1)], &[stats(1, 1), hit]), NONE);
}

#[test]
fn a_mask_equals_any_value_and_hides_nothing_else() {
    let login = |account: &str, password: &str, mark: &str| {
        let fields = json!({"account": account, "password": password, "next_login_key": 0});
        let mut login = record("uo", "c2s", "account_login", fields);
        login[mark] = json!(true);
        login.as_object_mut().unwrap().remove("");
        [login]
    };
    let plain = login("wren", "secret", "");
    assert_eq!(between(&plain, &login("wren", "<redacted>", "redacted")), NONE);
    assert_eq!(
        between(&plain, &login("lark", "<redacted>", "redacted")),
        ["changed account_login account"]
    );
    assert_eq!(between(&plain, &login("account-1", "<redacted>", "anonymised")), NONE);
    assert_eq!(
        between(&plain, &login("wren", "<redacted>", "")),
        ["changed account_login password"]
    );
}
