//! From one frame's records to the items of Wireshark's tree.

use std::fmt::Write;
use std::ops::{ControlFlow, Range};

use gamewire::gamewire_core::__private::Escaped;
use gamewire::gamewire_core::inspect::View;
use gamewire::gamewire_core::trace::{Node, Tree};
use gamewire::schema::Kind;
use gamewire::{Content, Finding, Role};

use super::fields::{Fields, are_alike};
use super::lines::{Item, Lines, ROOT, Shown};
use super::places::{Place, Places};

/// The slot of the item that wrappers stand together under, so that each message is one click away.
const WRAPPERS: usize = 1;
const RECORD: usize = 2;
/// Wireshark cuts a longer label anyway.
const LABEL_BYTES: usize = 240;

pub(super) struct Items<'a> {
    fields: &'a Fields,
    pub(super) places: Places,
    pub(super) lines: Lines,
    has_wrappers: bool,
    /// The protocol and the place of the record that is being added.
    protocol: &'static str,
    place: Place,
}

/// A named part of a value, with what the trace has of it.
#[derive(Clone, Copy)]
struct Part<'a> {
    name: &'a str,
    view: View<'a>,
    node: Option<&'a Node>,
}

impl<'a> Items<'a> {
    pub(super) fn new(fields: &'a Fields, places: Places) -> Self {
        let (place, lines) = (places.payload(), Lines::default());
        Self { fields, places, lines, has_wrappers: false, protocol: "", place }
    }

    pub(super) fn add(&mut self, finding: &Finding<'_>) {
        self.place = self.places.of_record(finding);
        self.protocol = finding.game.map_or("gamewire", |game| game.name);
        let nodes = finding.tree.map(Tree::nodes).unwrap_or_default();
        match finding.content {
            Content::Message(item, role) => {
                let (name, fields) = item.parts();
                if role == Role::Payload {
                    self.open_record(finding, name, Some(name));
                } else {
                    self.open_wrapper(finding, name, role);
                }
                let path = &mut format!("{}.{name}", self.protocol);
                self.add_parts(RECORD, path, View::Struct(fields), nodes, &(0..0));
            }
            Content::Error(error) => {
                let title = format!("malformed {}", error.message().unwrap_or("bytes"));
                self.open_record(finding, &title, error.message());
                let broken = self.place_of(&error.bit().map_or(0..0, |bit| bit..bit + 1));
                let text = error.to_string();
                self.lines.add(Shown::Error.under(RECORD), &broken, Escaped::bare(&text), "");
                nodes.iter().for_each(|node| self.add_untyped(RECORD, node));
            }
            Content::Warning(reason) => {
                self.open_record(finding, "warning", None);
                self.lines.add(
                    Shown::Warning.under(RECORD),
                    &self.place,
                    Escaped::bare(reason),
                    "",
                );
            }
            _ => {}
        }
    }

    fn open_record(&mut self, finding: &Finding<'_>, title: &str, message: Option<&str>) {
        let item = Item { slot: RECORD, ..Shown::Protocol.under(ROOT) };
        let item = item.hiding(message.and_then(|name| self.number(name)));
        self.lines.add(item, &self.place, self.protocol, format_args!(": {title}"));
        if let Some(name) = message {
            let item = Shown::Nothing.under(RECORD).hiding(self.number("message"));
            self.lines.add(item, &self.place, name, "");
        }
        self.add_direction(RECORD, finding);
    }

    fn open_wrapper(&mut self, finding: &Finding<'_>, name: &str, role: Role) {
        if !std::mem::replace(&mut self.has_wrappers, true) {
            let whole = self.places.payload();
            self.lines.add(Shown::Protocol.under(ROOT), &whole, self.protocol, ": wrappers");
            self.add_direction(WRAPPERS, finding);
        }
        let item = self.shown("message").under(WRAPPERS).hiding(self.number(name));
        self.lines.add(
            item,
            &self.place,
            name,
            if role == Role::Resend { " (resent)" } else { "" },
        );
    }

    fn add_direction(&mut self, parent: usize, finding: &Finding<'_>) {
        if let Some(direction) = finding.direction {
            let (item, place) = (self.shown("direction").under(parent), self.place_of(&(0..0)));
            self.lines.add(item, &place, direction, "");
        }
    }

    /// That of the protocol's field with this name.
    fn number(&self, name: &str) -> Option<usize> {
        self.fields.get(&format!("{}.{name}", self.protocol)).map(|field| field.number)
    }

    fn shown(&self, name: &str) -> Shown {
        self.number(name).map_or(Shown::Text, Shown::Field)
    }

    /// Adds a group's parts in the order of the trace, which also has what is no field: ids, counts
    /// and padding. A part that was not traced gets `bits`, which are the group's.
    fn add_parts(
        &mut self,
        parent: usize,
        path: &mut String,
        group: View<'_>,
        nodes: &[Node],
        bits: &Range<usize>,
    ) {
        if let View::List(list) = group {
            let mut nodes = nodes.iter().peekable();
            for (index, item) in list.items().enumerate() {
                let name = &format!("[{index}]");
                while let Some(other) = nodes.next_if(|node| node.name != *name) {
                    self.add_untyped(parent, other);
                }
                self.add_part(
                    parent,
                    path,
                    Part { name, view: item.view(), node: nodes.next() },
                    bits,
                );
            }
            return nodes.for_each(|other| self.add_untyped(parent, other));
        }
        let mut parts = parts_of(group);
        let mut add = |items: &mut Self, part: Part<'_>| {
            let length = path.len();
            path.extend([".", part.name]);
            items.add_part(parent, path, part, bits);
            path.truncate(length);
        };
        for (at, node) in nodes.iter().enumerate() {
            // A packet's own `id` or `length` stands before a field of that name.
            let is_its = |part: &Part<'_>| {
                part.name == node.name
                    && nodes[at + 1..].iter().all(|later| later.name != node.name)
            };
            match parts.iter().position(is_its) {
                Some(index) => add(self, Part { node: Some(node), ..parts.remove(index) }),
                None => self.add_untyped(parent, node),
            }
        }
        parts.into_iter().for_each(|part| add(self, part));
    }

    fn add_part(
        &mut self,
        parent: usize,
        path: &mut String,
        Part { name, view, node }: Part<'_>,
        outer: &Range<usize>,
    ) {
        let (bits, nodes) = node.map_or((outer, &[][..]), |node| (&node.bits, &node.children));
        let remark = match view {
            View::Absent => return,
            View::List(list) => format!(" ({})", list.count()),
            View::Choice(kind, _) => format!(": {kind}"),
            View::Vector(..) => format!(": {view}"),
            View::Struct(fields) if fields.info().is_vector() => format!(": {view}"),
            View::Struct(_) => String::new(),
            _ => return self.add_value(parent, path, view, bits),
        };
        let is_element = name.starts_with('[');
        let group =
            self.fields.get(path).filter(|it| matches!(it.kind, Kind::Group) && !is_element);
        let shown = group.map_or(Shown::Text, |group| Shown::Field(group.number));
        self.lines.add(shown.under(parent), &self.place_of(bits), name, remark);
        self.add_parts(parent + 1, path, view, nodes, bits);
    }

    fn add_value(&mut self, parent: usize, path: &str, view: View<'_>, bits: &Range<usize>) {
        let (mut place, name) = (self.place_of(bits), path.rsplit('.').next().unwrap_or_default());
        let Some(field) = self.fields.get(path).filter(|it| !matches!(it.kind, Kind::Group)) else {
            return self.lines.add(
                Shown::Text.under(parent),
                &place,
                name,
                format_args!(": {view}"),
            );
        };
        let value = match (view, field.kind) {
            (View::Text(text), _) => Escaped::bare(text).to_string(),
            (View::Bytes(bytes), Kind::Bytes) => {
                place = self.places.of_bytes(bytes, place);
                String::new()
            }
            (View::Bool(flag), _) => u8::from(flag).to_string(),
            (View::Named(value, _), _) => value.to_string(),
            _ => view.to_string(),
        };
        let mut remark =
            own_label(view, field.kind).map(|it| format!("={name}: {it}")).unwrap_or_default();
        if !(bits.start.is_multiple_of(8) && bits.end.is_multiple_of(8)) {
            write!(remark, "  [bits {}..{}]", bits.start, bits.end).ok();
        }
        let any = field.any.filter(|_| view.is_number());
        self.lines.add(Shown::Field(field.number).under(parent).hiding(any), &place, value, remark);
    }

    fn add_untyped(&mut self, parent: usize, Node { name, bits, value, children, .. }: &Node) {
        if !matches!(name.as_str(), "(before)" | "(after)") {
            let value = value
                .as_ref()
                .map(|it| format!(": {}", &it[..it.floor_char_boundary(LABEL_BYTES)]));
            let label = format_args!("{name}{}", value.unwrap_or_default());
            self.lines.add(Shown::Text.under(parent), &self.place_of(bits), label, "");
            children.iter().for_each(|child| self.add_untyped(parent + 1, child));
        }
    }

    /// The bytes that hold these bits of the record.
    fn place_of(&self, bits: &Range<usize>) -> Place {
        let Place { source, bytes } = &self.place;
        let end = if bits.is_empty() { bits.start / 8 } else { bits.end.div_ceil(8) };
        let [start, end] = [bits.start / 8, end].map(|at| (bytes.start + at).min(bytes.end));
        Place { source: *source, bytes: start..end }
    }
}

fn parts_of(group: View<'_>) -> Vec<Part<'_>> {
    let part = |name, view| Part { name, view, node: None };
    let mut parts = match group {
        View::Choice(kind, _) => vec![part("kind", View::Text(kind))],
        View::Vector(names, values) => {
            names.iter().zip(values).map(|(name, it)| part(name, View::Float(it))).collect()
        }
        _ => Vec::new(),
    };
    if let Some(fields) = group.fields() {
        let _: ControlFlow<()> = fields.visit(&mut |info, view| {
            parts.push(part(info.name(), view));
            ControlFlow::Continue(())
        });
    }
    parts
}

/// The value's text, where Wireshark's own would round it, or would call it "Unknown".
fn own_label(view: View<'_>, registered: Kind) -> Option<String> {
    const FLOAT_DIGITS: usize = 6;
    match (view, registered) {
        (View::Named(value, own), Kind::Integer { names: Some(names), .. })
            if are_alike(own, names) && names.entries().iter().any(|it| it.1 == value) =>
        {
            None
        }
        (View::Named(value, names), _) if names.has_name_for(value) => {
            Some(format!("{view} ({value:#x})"))
        }
        (View::Named(..), _) => Some(view.to_string()),
        (View::Float(_), _) => Some(view.to_string()).filter(|text| text.len() > FLOAT_DIGITS + 1),
        _ => None,
    }
}
