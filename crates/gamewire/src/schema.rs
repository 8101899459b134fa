//! Every field of every message, by the path that it has in records.
//!
//! ```
//! # #[cfg(feature = "samp")] {
//! use gamewire::Edition;
//! use gamewire::schema::{Kind, Schema};
//!
//! let schema = Schema::new(Edition::V2);
//! let mut fields = schema.fields().iter().filter(|field| field.message == "set_position");
//! assert!(fields.any(|field| field.path == "position.x" && matches!(field.kind, Kind::Float)));
//! # }
//! ```

use gamewire_core::__private::Detail;
use gamewire_core::inspect::{ChoiceInfo, FieldInfo, Names, Shape, StructInfo};
use gamewire_core::protocol::Entry;

use crate::layouts::Layouts;
use crate::{Edition, GAMES, Game};

/// The messages and fields of all of [`GAMES`] in one edition.
#[derive(Clone, Debug)]
pub struct Schema {
    edition: Edition,
    messages: Vec<(&'static Game, &'static str)>,
    fields: Vec<SchemaField>,
}

/// One field of one declaration. Where two directions or two members of a union have a field of the
/// same name, its path comes twice, and perhaps with two kinds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SchemaField {
    /// Its protocol.
    pub game: &'static Game,
    /// The name of its message.
    pub message: &'static str,
    /// Its names from the message inwards, such as `position.x`. A list adds nothing to it.
    pub path: String,
    /// What its value is, or each of its elements.
    pub kind: Kind,
    /// The first paragraph of its documentation.
    pub doc: &'static str,
}

/// What a field holds in a record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Kind {
    /// Other fields.
    Group,
    /// A flag.
    Bool,
    /// An integer.
    Integer {
        /// The width of its type. The wire may have fewer.
        bits: u32,
        /// Whether it can be negative.
        is_signed: bool,
        /// Those of an enumeration or of a set of flags.
        names: Option<&'static Names>,
    },
    /// An `f32`.
    Float,
    /// An `f64`.
    Double,
    /// Text.
    Text,
    /// Opaque bytes.
    Bytes,
    /// An IPv4 address.
    Address,
    /// The `kind` of a union: the name of one of its members.
    Member(&'static ChoiceInfo),
}

impl Schema {
    /// The schema of this edition.
    pub fn new(edition: Edition) -> Self {
        let mut schema = Self { edition, messages: Vec::new(), fields: Vec::new() };
        GAMES.iter().for_each(|game| schema.add_game(game));
        schema
    }

    /// The same schema, with the messages of these layouts too.
    #[must_use]
    pub fn with_layouts(mut self, layouts: &Layouts) -> Self {
        for game in GAMES {
            for Entry { name, shape, .. } in layouts.messages(game) {
                if !self.messages.iter().any(|known| (known.0.name, known.1) == (game.name, name)) {
                    self.messages.push((game, name));
                }
                shape.as_struct().into_iter().for_each(|info| self.add_message(game, name, info));
            }
        }
        self
    }

    /// Its edition.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Every name that a record can have, once for each protocol.
    pub fn messages(&self) -> &[(&'static Game, &'static str)] {
        &self.messages
    }

    /// The fields. A group stands before those that it holds.
    pub fn fields(&self) -> &[SchemaField] {
        &self.fields
    }

    fn add_game(&mut self, game: &'static Game) {
        let in_edition = game.with_edition(self.edition);
        let mut names: Vec<&str> = in_edition.message_names().collect();
        names.sort_unstable();
        names.dedup();
        self.messages.extend(names.iter().map(|&name| (game, name)));

        let entries = in_edition.messages();
        let declared = entries.iter().filter_map(|it| Some((it.name, it.shape.as_struct()?)));
        let catch_alls: Vec<&StructInfo> =
            declared.clone().map(|it| it.1).filter(|info| info.id_field().is_some()).collect();
        // Nothing tells which catch-all takes an opaque name, so it gets the fields of them all.
        let opaque = names.into_iter().filter(|&name| entries.iter().all(|it| it.name != name));
        let opaque = opaque.flat_map(|name| catch_alls.iter().map(move |&info| (name, info)));
        for (message, info) in declared.chain(opaque) {
            self.add_message(game, message, info);
        }
    }

    fn add_message(&mut self, game: &'static Game, message: &'static str, info: &StructInfo) {
        let whole = SchemaField { game, message, path: String::new(), kind: Kind::Group, doc: "" };
        self.add_fields(&whole, info);
    }

    fn add_fields(&mut self, parent: &SchemaField, info: &StructInfo) {
        for field in info.fields().iter().filter(|field| !field.is_hidden()) {
            match field.shape().as_struct() {
                Some(group) if field.is_flattened() => self.add_fields(parent, group),
                _ => self.add(&parent.child(field.name(), field.doc()), value_shape(field)),
            }
        }
    }

    fn add(&mut self, field: &SchemaField, shape: &Shape) {
        self.fields.push(SchemaField { kind: Kind::of(shape), ..field.clone() });
        match *shape {
            Shape::Struct(info) => self.add_fields(field, info),
            Shape::Choice(union) => {
                let kind = field.child("kind", "Which member of the union it is.");
                self.fields.push(SchemaField { kind: Kind::Member(union), ..kind });
                let edition = self.edition;
                let members = union.members().iter().filter(|member| member.is_in(edition));
                for info in members.filter_map(|member| member.shape().as_struct()) {
                    self.add_fields(field, info);
                }
            }
            _ => {}
        }
    }
}

impl SchemaField {
    /// The last name of its path.
    pub fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    fn child(&self, name: &str, doc: &'static str) -> Self {
        let path =
            if self.path.is_empty() { name.to_owned() } else { format!("{}.{name}", self.path) };
        Self { path, doc, ..*self }
    }
}

/// The shape of one value of a field: that of a list's element, and that which a packed value has in
/// records.
fn value_shape(field: &FieldInfo) -> &'static Shape {
    let [of_type, _] = field.details();
    let mut shape = Detail::plain_shape(of_type).unwrap_or(field.shape());
    while let Shape::Optional(inner) | Shape::List(inner) = shape {
        shape = inner;
    }
    shape
}

impl Kind {
    /// Whether it is an integer or a float.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer { .. } | Self::Float | Self::Double)
    }

    fn of(shape: &Shape) -> Self {
        let names = match *shape {
            Shape::Named(names) => Some(names),
            Shape::Scalar(_) => None,
            _ => return Self::Group,
        };
        match shape.name() {
            "bool" => Self::Bool,
            "f32" => Self::Float,
            "f64" => Self::Double,
            "text" => Self::Text,
            "ipv4" => Self::Address,
            name => match name.strip_prefix(['u', 'i']).and_then(|bits| bits.parse().ok()) {
                Some(bits) => Self::Integer { bits, is_signed: name.starts_with('i'), names },
                None => Self::Bytes,
            },
        }
    }
}
