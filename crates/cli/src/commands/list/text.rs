//! The reference as pages for people.

use std::fmt::{self, Write};

use gamewire::gamewire_core::__private::Detail;
use gamewire::gamewire_core::inspect::{FieldInfo, Names, Notation, Shape, StructInfo};
use gamewire::gamewire_core::protocol::Entry;
use gamewire::layouts::Layouts;
use gamewire::{Direction, Edition, Game};

use super::search::{Declared, Found, Listed};
use super::wording::{condition, plain, type_of};
use crate::input::transport_name;
use crate::text::Align::{Left, Right};
use crate::text::{Paint, Palette, Table};

pub(super) struct Page {
    pub(super) text: String,
    pub(super) palette: Palette,
}

impl Page {
    fn heading(&mut self, heading: impl fmt::Display) -> fmt::Result {
        writeln!(self.text, "{}", Paint(self.palette.heading(), heading))
    }

    pub(super) fn protocol(&mut self, game: &Game) -> fmt::Result {
        let ports: Vec<String> = game.ports.iter().map(u16::to_string).collect();
        self.heading(format_args!(
            "{}: {} ({} {})",
            game.name,
            game.title,
            transport_name(game.transport),
            ports.join(", ")
        ))?;
        let layers = game.layers().into_iter().map(|layer| {
            ["layer", layer.name, layer.direction.map_or("", Direction::name), layer.summary]
        });
        let options =
            game.options().into_iter().map(|option| ["option", option.key, "", option.summary]);
        let logs = game.log_formats().join(", ");
        let logs = (!logs.is_empty()).then_some(["logs", "", "", logs.as_str()]);
        let rows = layers.chain(options).chain(logs).map(|row| row.map(str::to_owned));
        writeln!(self.text, "{}", Table::new([Left; 4], rows))
    }

    fn family(&mut self, name: &str, entries: &[Entry]) -> fmt::Result {
        self.heading(name)?;
        let rows = entries.iter().map(|entry| {
            let summary = format!("{} {}", first_sentence(entry), edition_of(entry));
            [id_of(entry), direction_of(entry).to_owned(), entry.name.to_owned(), summary]
        });
        writeln!(self.text, "{}", Table::new([Right, Left, Left, Left], rows))
    }

    pub(super) fn own_messages(&mut self, game: &Game, layouts: &Layouts) -> fmt::Result {
        let entries = layouts.messages(game);
        if entries.is_empty() { Ok(()) } else { self.family("from --layouts", &entries) }
    }

    pub(super) fn messages(&mut self, game: &Game, layouts: &Layouts) -> fmt::Result {
        self.own_messages(game, layouts)?;
        for family in game.messages().chunk_by(|a, b| a.family == b.family) {
            self.family(&family[0].family.unwrap_or("other").replace('_', " "), family)?;
        }
        let opaque = game.opaque_messages();
        if opaque.is_empty() {
            return Ok(());
        }
        self.heading("named, with no known layout")?;
        let rows = opaque.into_iter().map(|(id, name)| [format!("{id:#04x}"), name.to_owned()]);
        write!(self.text, "{}", Table::new([Right, Left], rows))
    }

    pub(super) fn message(
        &mut self,
        Listed { game, declared }: &Listed,
        names_game: bool,
    ) -> fmt::Result {
        let game = if names_game { format!("{} ", game.name) } else { String::new() };
        let entry = match declared {
            Declared::Typed(entry) => entry,
            Declared::Opaque(id, name) => {
                self.heading(format_args!("{game}{name}  {id:#04x}"))?;
                return writeln!(self.text, "{OPAQUE}\n");
            }
        };
        let (id, edition) = (id_of(entry), edition_of(entry));
        let notes = [&id, direction_of(entry), entry.family.unwrap_or_default(), &edition];
        let notes: Vec<&str> = notes.into_iter().filter(|note| !note.is_empty()).collect();
        self.heading(format!("{game}{}  {}", entry.name, notes.join(" ")).trim_end())?;
        let Some(info) = entry.shape.as_struct() else { return Ok(()) };
        let mut rows = Vec::new();
        add_fields(info, 0, &mut rows);
        if !info.doc().is_empty() {
            writeln!(self.text, "{}", plain(info.doc()))?;
        }
        writeln!(self.text, "\n{}", Table::new([Left; 3], rows))
    }

    /// One row for each message, with its fields that have the word, or else with its description.
    pub(super) fn found(&mut self, found: &[Found<'_>]) -> fmt::Result {
        let rows = found.iter().map(|Found { listed, fields }| {
            let (direction, summary) = match &listed.declared {
                Declared::Typed(entry) => (direction_of(entry), first_sentence(entry)),
                Declared::Opaque(..) => ("", OPAQUE.to_owned()),
            };
            let id = listed.id().map(|id| format!("{id:#04x}")).unwrap_or_default();
            let summary =
                if fields.is_empty() { summary } else { format!("has {}", fields.join(", ")) };
            [
                listed.game.name.to_owned(),
                id,
                direction.to_owned(),
                listed.name().to_owned(),
                summary,
            ]
        });
        write!(self.text, "{}", Table::new([Left, Right, Left, Left, Left], rows))
    }
}

const OPAQUE: &str = "Its layout is not known, so its record holds the id and the bytes.";

fn first_sentence(entry: &Entry) -> String {
    let doc = entry.shape.as_struct().map(StructInfo::doc).unwrap_or_default();
    plain(doc.split_inclusive(". ").next().unwrap_or_default())
}

fn edition_of(entry: &Entry) -> String {
    if entry.since > Edition::V1 { format!("(edition {})", entry.since) } else { String::new() }
}

fn id_of(entry: &Entry) -> String {
    entry.id.map(|id| format!("{id:#04x}")).unwrap_or_default()
}

fn direction_of(entry: &Entry) -> &'static str {
    entry.direction.map_or("", Direction::name)
}

fn add_fields(info: &StructInfo, depth: usize, rows: &mut Vec<[String; 3]>) {
    for (index, field) in info.fields().iter().enumerate() {
        for detail in info.details() {
            if let Detail::Unstored(before, name, details) = *detail
                && before == index
            {
                let notes = notes(details).chain(["not in records".to_owned()]);
                let notes = format!("({})", notes.collect::<Vec<_>>().join(", "));
                rows.push([format!("{:1$}({name})", "", depth * 2), String::new(), notes]);
            }
        }
        if field.is_hidden() {
            continue;
        }
        if field.is_flattened() && notes(field.details()[1]).next().is_none() {
            add_parts(field.shape(), depth, rows);
            continue;
        }
        let name = if field.is_flattened() {
            format!("({})", field.name())
        } else {
            field.name().to_owned()
        };
        rows.push([format!("{:1$}{name}", "", depth * 2), type_of(field.shape()), notes_of(field)]);
        add_parts(field.shape(), depth + 1, rows);
    }
}

fn add_parts(shape: &Shape, depth: usize, rows: &mut Vec<[String; 3]>) {
    match shape {
        Shape::Optional(inner) | Shape::List(inner) => add_parts(inner, depth, rows),
        // A vector's type says it all.
        Shape::Struct(info) if !info.is_vector() => add_fields(info, depth, rows),
        Shape::Named(names) => {
            rows.extend(named_values(names).map(|values| [String::new(), String::new(), values]))
        }
        Shape::Choice(union) => {
            for member in union.members() {
                let id = member.id().map_or("any other id".to_owned(), |id| format!("id {id}"));
                rows.push([
                    format!("{:1$}{2}", "", depth * 2, member.name()),
                    "kind".to_owned(),
                    id,
                ]);
                add_parts(member.shape(), depth + 1, rows);
            }
        }
        _ => {}
    }
}

fn notes(details: &[Detail]) -> impl Iterator<Item = String> {
    details.iter().filter_map(|detail| {
        Some(match *detail {
            Detail::Bits(bits) => format!("{bits} bits"),
            Detail::CountBits(bits) => format!("after a u{bits} count"),
            Detail::Count(count) => format!("as many as {count}"),
            Detail::Until(mark, bits) => format!("until a u{bits} of {mark:#x}"),
            Detail::UntilEnd => "until the end".to_owned(),
            Detail::PresenceBit => "after a presence bit".to_owned(),
            Detail::BytesLeft("1") => "if bytes are left".to_owned(),
            Detail::BytesLeft(bytes) => format!("if this many bytes are left: {bytes}"),
            Detail::Condition(words, versions) => format!("if {}", condition(words, versions)),
            Detail::Constant(bytes) => format!("always {}", hex::encode(bytes)),
            Detail::Order(order) => order.to_owned(),
            _ => return None,
        })
    })
}

fn notes_of(field: &FieldInfo) -> String {
    let [_, own] = field.details();
    let marks = [
        field.is_secret().then_some("secret"),
        field.is_volatile().then_some("volatile"),
        field.personal().map(|_| "personal"),
    ];
    let notes: Vec<String> =
        notes(own).chain(marks.into_iter().flatten().map(str::to_owned)).collect();
    let notes = if notes.is_empty() { String::new() } else { format!("({}) ", notes.join(", ")) };
    notes + &plain(field.doc())
}

/// The named values, a few a line.
fn named_values(names: &Names) -> impl Iterator<Item = String> {
    names.entries().chunks(5).map(|entries| {
        let named = entries.iter().map(|(name, value)| match names.notation() {
            Notation::Decimal => format!("{value} {}", name.to_lowercase()),
            _ => format!("{value:#x} {}", name.to_lowercase()),
        });
        format!("  {}", named.collect::<Vec<_>>().join(", "))
    })
}
