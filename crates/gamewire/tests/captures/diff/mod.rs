//! Comparisons of two conversations.

mod edits;
mod fields;
mod forms;

use gamewire::diff::{Comparison, Conversation, Recorder, Rules};
use gamewire::{Dissector, Edition};
use serde_json::{Value, json};

fn conversation(input: &[u8], edition: Edition) -> Conversation {
    let dissector = Dissector::new().with_edition(edition);
    let mut recorder = Recorder::new(&dissector);
    dissector.read_all([input], &mut recorder, |_, error| panic!("{error}"));
    recorder.finish().unwrap()
}

/// Each difference as its kind, its message and its paths.
fn described(a: &Conversation, b: &Conversation, rules: &Rules) -> Vec<String> {
    let comparison = Comparison::new(a, b, rules);
    let describe = |it: gamewire::diff::Difference<'_>| {
        let paths: String = it.changes().iter().map(|it| format!(" {}", it.path())).collect();
        format!("{} {}{paths}", it.kind().name(), it.message())
    };
    comparison.differences().map(describe).collect()
}

fn differences(a: &[u8], b: &[u8], edition: Edition) -> Vec<String> {
    described(&conversation(a, edition), &conversation(b, edition), &Rules::new())
}

fn text(records: &[Value]) -> Vec<u8> {
    records.iter().flat_map(|record| format!("{record}\n").into_bytes()).collect()
}

fn between(a: &[Value], b: &[Value]) -> Vec<String> {
    under(&Rules::new(), a, b)
}

fn under(rules: &Rules, a: &[Value], b: &[Value]) -> Vec<String> {
    let [a, b] = [a, b].map(|records| conversation(&text(records), Edition::V1));
    described(&a, &b, rules)
}

fn record(protocol: &str, direction: &str, message: &str, fields: Value) -> Value {
    let mut record = json!({"protocol": protocol, "direction": direction, "message": message});
    record["fields"] = fields;
    record
}

fn stats(money: u32, drunk_level: u32) -> Value {
    record("samp", "c2s", "stats_update", json!({"money": money, "drunk_level": drunk_level}))
}

fn chat(text: &str) -> Value {
    record("samp", "c2s", "chat", json!({"text": text}))
}

const NONE: [&str; 0] = [];
