//! Records of every message, with a marker of its own in each field that could tell of a person.

use gamewire::gamewire_core::__private::Detail;
use gamewire::gamewire_core::inspect::{FieldInfo, Shape, StructInfo};
use gamewire::gamewire_core::protocol::Entry;
use gamewire::{Direction, Dissector, Edition, GAMES, Game};
use serde_json::{Map, Value, json};

/// What every record has in its `data` and in its raw forms.
pub(super) const STRAY_BYTES: &str = "5ec2e7ba5e";

pub(super) struct Marker {
    /// As `protocol.struct.field`.
    pub(super) field: String,
    pub(super) text: String,
}

#[derive(Default)]
pub(super) struct Planted {
    pub(super) records: Vec<Value>,
    pub(super) markers: Vec<Marker>,
}

impl Planted {
    pub(super) fn in_every_message() -> Self {
        let mut planted = Self::default();
        for (game, edition) in GAMES.iter().flat_map(|it| [(it, Edition::V1), (it, Edition::V2)]) {
            let entries = game.with_edition(edition).messages();
            for entry in entries.iter().filter(|entry| entry.since == edition) {
                planted.add(game, edition, entry);
            }
        }
        planted
    }

    fn add(&mut self, game: &Game, edition: Edition, entry: &Entry) {
        let info = entry.shape.as_struct().unwrap();
        let mut planter = Planter { game: game.name, markers: &mut self.markers, raw: Map::new() };
        for fields in planter.objects(info, "") {
            let mut record = json!({
                "frame": 1, "time": 1.5, "src": "198.51.100.7:50211", "dst": "198.51.100.1:7777",
                "protocol": game.name,
                "direction": entry.direction.unwrap_or(Direction::ToServer).name(),
                "edition": edition.number(), "depth": 0,
                "message": entry.name, "fields": fields, "raw": planter.raw, "data": STRAY_BYTES,
            });
            // A catch-all may be named by its id.
            if let Some(index) = info.id_field() {
                let _ = (0..=255).find(|&id| {
                    record["fields"][info.fields()[index].name()] = id.into();
                    Dissector::new().read(record.to_string().as_bytes(), |_| {}).is_ok()
                });
            }
            self.records.push(record);
        }
    }
}

struct Planter<'a> {
    game: &'static str,
    markers: &'a mut Vec<Marker>,
    raw: Map<String, Value>,
}

impl Planter<'_> {
    /// As many objects as it takes for each member of each union to be in one.
    fn objects(&mut self, info: &StructInfo, path: &str) -> Vec<Map<String, Value>> {
        let mut objects = vec![Map::new()];
        for field in info.fields() {
            let own = if field.is_flattened() { path } else { &format!("{path}.{}", field.name()) };
            if field.is_hidden() {
                if field.shape().name() == "bytes" {
                    self.raw.insert(own[1..].to_owned(), STRAY_BYTES.into());
                }
                continue;
            }
            let values = self.values(info, field, own);
            objects.resize(objects.len().max(values.len()), objects[0].clone());
            for (object, value) in objects.iter_mut().zip(values.iter().cycle()) {
                match value {
                    Value::Object(group) if field.is_flattened() => object.extend(group.clone()),
                    _ => drop(object.insert(field.name().to_owned(), value.clone())),
                }
            }
        }
        objects
    }

    fn values(&mut self, owner: &StructInfo, field: &FieldInfo, path: &str) -> Vec<Value> {
        let (mut shape, mut details, mut lengths) = (field.shape(), field.details()[0], Vec::new());
        while let Shape::Optional(inner) | Shape::List(inner) = shape {
            if let Shape::List(_) = shape {
                let (length, of_each) = match details {
                    [Detail::Array(length, of_each), ..] => (*length, *of_each),
                    _ => (1, details),
                };
                lengths.push(length);
                details = of_each;
            }
            shape = inner;
        }
        let path = format!("{path}{}", "[0]".repeat(lengths.len()));
        let singles = match Detail::plain_shape(details).unwrap_or(shape) {
            Shape::Struct(info) => self.objects(info, &path).into_iter().map(Value::from).collect(),
            Shape::Choice(union) => (union.members().iter())
                .flat_map(|member| {
                    let mut objects = self.objects(member.shape().as_struct().unwrap(), &path);
                    objects
                        .iter_mut()
                        .for_each(|it| drop(it.insert("kind".into(), member.name().into())));
                    objects.into_iter().map(Value::from)
                })
                .collect(),
            single => vec![self.single(owner, field, single.name(), details, &path)],
        };
        let in_lists = |single| lengths.iter().rfold(single, |it, &length| vec![it; length].into());
        Vec::into_iter(singles).map(in_lists).collect()
    }

    fn single(
        &mut self,
        owner: &StructInfo,
        field: &FieldInfo,
        kind: &str,
        details: &[Detail],
        path: &str,
    ) -> Value {
        let number = self.markers.len() as u16;
        let [high, low] = number.to_be_bytes();
        let value: Value = match kind {
            "text" => {
                self.raw.insert(path[1..].to_owned(), STRAY_BYTES.into());
                format!("Zq{number}x").into()
            }
            "ipv4" => format!("77.{high}.{low}.177").into(),
            "bytes" | "bits" => {
                let marker = format!("{number:04x}d1ce");
                let size = details.iter().find_map(|it| match it {
                    Detail::Bits(bits) => Some(bits / 4),
                    _ => None,
                });
                marker.chars().cycle().take(size.unwrap_or(8)).collect::<String>().into()
            }
            "u32" | "u64" if field.personal().is_some() => (777_000_000 + u32::from(number)).into(),
            "bool" => return false.into(),
            _ => return 0.into(),
        };
        let field = format!("{}.{}.{}", self.game, owner.name(), field.name());
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.markers.push(Marker { field, text });
        value
    }
}
