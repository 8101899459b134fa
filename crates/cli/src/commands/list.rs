//! The reference, made from the declarations.

use std::fmt::{self, Write};

use gamewire::gamewire_core::inspect::{FieldInfo, Names, Notation, Shape, StructInfo};
use gamewire::gamewire_core::protocol::Entry;
use gamewire::gamewire_core::record::suggestion;
use gamewire::{Direction, Edition, GAMES, Game};

use crate::arguments::{Format, List};
use crate::failure::Failure;
use crate::input::transport_name;
use crate::output::Output;
use crate::text::Align::{Left, Right};
use crate::text::{Paint, Palette, Table};

pub(crate) fn list(List { protocol, message, edition }: &List) -> Result<(), Failure> {
    let output = Output::new();
    let mut page = Page { text: String::new(), palette: output.palette };
    let game = protocol.as_deref().map(Game::find).transpose()?;
    let game = game.map(|game| game.with_edition(edition.for_output(Format::Text)));
    // Writing to a `String` cannot fail.
    match (&game, message) {
        (None, _) => GAMES.iter().try_for_each(|game| page.protocol(game)).ok(),
        (Some(game), None) => page.protocol(game).and_then(|()| page.messages(game)).ok(),
        (Some(game), Some(name)) if game.message_names().any(|own| own == name) => {
            page.message(game, name).ok()
        }
        (Some(game), Some(name)) => {
            let hint = suggestion(name, game.message_names());
            return Err(Failure::Usage(format!("{} has no message {name:?}{hint}", game.name)));
        }
    };
    output.print(&format!("{}\n", page.text.trim_end()))
}

struct Page {
    text: String,
    palette: Palette,
}

impl Page {
    fn heading(&mut self, heading: impl fmt::Display) -> fmt::Result {
        writeln!(self.text, "{}", Paint(self.palette.heading(), heading))
    }

    fn protocol(&mut self, game: &Game) -> fmt::Result {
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

    fn messages(&mut self, game: &Game) -> fmt::Result {
        let entries = game.messages();
        for family in entries.chunk_by(|a, b| a.family == b.family) {
            self.heading(family[0].family.unwrap_or("other").replace('_', " "))?;
            let rows = family.iter().map(|entry| {
                let doc = entry.shape.as_struct().map(StructInfo::doc).unwrap_or_default();
                let first_sentence = doc.split_inclusive(". ").next().unwrap_or_default();
                [
                    id_of(entry),
                    direction_of(entry).to_owned(),
                    entry.name.to_owned(),
                    format!("{} {}", plain(first_sentence).trim_end(), edition_of(entry))
                        .trim_end()
                        .to_owned(),
                ]
            });
            writeln!(self.text, "{}", Table::new([Right, Left, Left, Left], rows))?;
        }
        let opaque = game.opaque_messages();
        if opaque.is_empty() {
            return Ok(());
        }
        self.heading("named, with no known layout")?;
        let rows = opaque.into_iter().map(|(id, name)| [format!("{id:#04x}"), name.to_owned()]);
        write!(self.text, "{}", Table::new([Right, Left], rows))
    }

    fn message(&mut self, game: &Game, name: &str) -> fmt::Result {
        let entries: Vec<Entry> =
            game.messages().into_iter().filter(|entry| entry.name == name).collect();
        for entry in &entries {
            let notes = [
                &id_of(entry),
                direction_of(entry),
                entry.family.unwrap_or_default(),
                &edition_of(entry),
            ]
            .join(" ");
            self.heading(
                format!("{name}  {}", notes.split_whitespace().collect::<Vec<_>>().join(" "))
                    .trim_end(),
            )?;
            let Some(info) = entry.shape.as_struct() else { continue };
            let mut rows = Vec::new();
            add_fields(info, 0, &mut rows);
            writeln!(self.text, "{}\n\n{}", plain(info.doc()), Table::new([Left; 3], rows))?;
        }
        let opaque = game.with_edition(Edition::V1).opaque_messages();
        for (id, _) in opaque.iter().filter(|(_, own)| *own == name && entries.is_empty()) {
            self.heading(format_args!("{name}  {id:#04x}"))?;
            writeln!(
                self.text,
                "Its layout is not known, so its record holds the id and the bytes.\n"
            )?;
        }
        Ok(())
    }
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

/// Documentation with each link reduced to its text.
fn plain(doc: &str) -> String {
    let (mut rest, mut text) = (doc, String::new());
    while let Some((before, link)) = rest.split_once('[')
        && let Some((label, after)) = link.split_once(']')
    {
        text.extend([before, label]);
        let target = after.strip_prefix('(').and_then(|target| target.split_once(')'));
        rest = target.map_or(after, |(_, after)| after);
    }
    text + rest.trim_end()
}

fn add_fields(info: &StructInfo, depth: usize, rows: &mut Vec<[String; 3]>) {
    for field in info.fields().iter().filter(|field| !field.is_hidden()) {
        if field.is_flattened() && field.layout().is_empty() {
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

fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Optional(inner) => format!("{}?", type_of(inner)),
        Shape::List(inner) => format!("{}[]", type_of(inner)),
        other => other.name().to_owned(),
    }
}

fn notes_of(field: &FieldInfo) -> String {
    let secret = if field.is_secret() { "secret" } else { "" };
    let notes: Vec<&str> =
        [field.layout(), secret].into_iter().filter(|note| !note.is_empty()).collect();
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
