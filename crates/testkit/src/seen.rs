use gamewire_core::protocol::Item;
use gamewire_core::record::json::write_fields;
use gamewire_core::record::{Record, Value, raw_forms};
use gamewire_core::{Content, Direction, Event, Role};
use serde_json::json;

/// An event, kept in the form of its JSON record.
#[derive(Clone, Debug, PartialEq)]
pub struct Seen {
    /// The way that it travelled.
    pub direction: Direction,
    /// How many wrappers it was inside.
    pub depth: usize,
    /// The message's name, or `error` or `warning`.
    pub name: String,
    /// The message's part.
    pub role: Option<Role>,
    /// The message's fields, or the `reason` of an error or a warning.
    pub fields: serde_json::Value,
    /// The message's raw forms.
    pub raw: serde_json::Value,
    /// The bytes that held it.
    pub data: Vec<u8>,
}

impl Seen {
    /// Keeps an event, after checking that its spans tile its bytes and that its error lies in them.
    pub fn new<I: Item + ?Sized>(event: Event<'_, I>) -> Self {
        let (name, role, fields, raw) = match event.content {
            Content::Message(item, role) => {
                let (name, declared) = item.parts();
                let (mut text, raw) = (Vec::new(), raw_forms(declared));
                // Through text, as the digits of a float are part of what is tested.
                assert_eq!(
                    write_fields(declared, false, &mut text),
                    !raw.is_empty(),
                    "{name}: {raw:?}"
                );
                (name, Some(role), serde_json::from_slice(&text).unwrap(), json!(Value::Map(raw)))
            }
            Content::Error(error) => {
                let is_placed = error.bit().is_some_and(|bit| bit <= event.data.len() * 8);
                assert!(is_placed, "no bit of {} for: {error}", hex::encode(event.data));
                assert!(error.message().is_some(), "no message is named in: {error}");
                ("error", None, json!({ "reason": error.to_string() }), json!({}))
            }
            Content::Warning(reason) => ("warning", None, json!({ "reason": reason }), json!({})),
            other => panic!("{other:?} is not known here"),
        };
        if let Some(tree) = event.tree {
            let spans = tree.spans();
            let end = spans
                .iter()
                .try_fold(0, |end, span| (span.bits.start == end).then_some(span.bits.end));
            let data = event.data;
            assert_eq!(
                end,
                Some(data.len() * 8),
                "{name}: {spans:?} do not tile {}",
                hex::encode(data)
            );
        }
        let Event { direction, depth, data, .. } = event;
        Self { direction, depth, name: name.to_owned(), role, fields, raw, data: data.to_vec() }
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.role.is_none() && self.name == "error"
    }

    /// What an error or a warning says.
    pub fn reason(&self) -> &str {
        self.fields["reason"].as_str().unwrap_or_default()
    }

    /// The record that `encode` would read. A warning has none.
    pub fn to_record(&self) -> Option<Record> {
        let value = |json: &serde_json::Value| serde_json::from_value(json.clone()).unwrap();
        let record = match self.role {
            Some(_) => Record::new(&self.name, value(&self.fields), value(&self.raw)),
            None if self.is_error() => Record::malformed(self.data.clone()),
            None => return None,
        };
        Some(record.at_depth(self.depth))
    }
}
