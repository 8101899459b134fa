//! The fields that the plug-in registers.

use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use gamewire::gamewire_core::inspect::{Names, Notation};
use gamewire::schema::{Kind, Schema};
use gamewire::{Edition, GAMES};

use crate::commands::list::plain;

pub(super) struct Fields {
    all: Vec<Field>,
    by_name: HashMap<String, usize>,
    /// The tables of named values. Many fields share one.
    names: Vec<&'static Names>,
}

pub(super) struct Field {
    /// From 1, as in Lua.
    pub(super) number: usize,
    pub(super) kind: Kind,
    /// The number of `PROTOCOL.any.NAME`, if it can hold a number.
    pub(super) any: Option<usize>,
    /// The name in filters.
    name: String,
    doc: &'static str,
}

impl Fields {
    pub(super) fn new() -> Self {
        let schema = Schema::new(Edition::LATEST);
        let mut fields = Self { all: Vec::new(), by_name: HashMap::default(), names: Vec::new() };
        for game in GAMES.iter().map(|game| game.name) {
            fields.add(format!("{game}.message"), Kind::Text, "The message's name.");
            fields.add(
                format!("{game}.direction"),
                Kind::Text,
                "c2s to the server, s2c to the client.",
            );
        }
        for (game, message) in schema.messages() {
            fields.add(format!("{}.{message}", game.name), Kind::Group, "");
        }
        for field in schema.fields() {
            let game = field.game.name;
            let doc = "A number of this name, in any message.";
            let any = || format!("{game}.any.{}", field.name());
            let any = field.kind.is_number().then(|| fields.add(any(), Kind::Double, doc).number);
            let name = format!("{game}.{}.{}", field.message, field.path);
            let own = fields.add(name, field.kind, field.doc);
            own.any = own.any.or(any);
        }
        fields
    }

    pub(super) fn get(&self, name: &str) -> Option<&Field> {
        self.all.get(*self.by_name.get(name)?)
    }

    fn add(&mut self, name: String, kind: Kind, doc: &'static str) -> &mut Field {
        if let Kind::Integer { names: Some(names), .. } = kind
            && self.number_of(names).is_none()
        {
            self.names.push(names);
        }
        let index = *self.by_name.entry(name).or_insert_with_key(|name| {
            let (number, name) = (self.all.len() + 1, name.clone());
            self.all.push(Field { number, kind, any: None, name, doc });
            number - 1
        });
        let field = &mut self.all[index];
        field.kind = common(field.kind, kind);
        field
    }

    fn number_of(&self, names: &Names) -> Option<usize> {
        self.names.iter().position(|own| are_alike(own, names)).map(|index| index + 1)
    }

    /// The entries of a Lua table that holds each table of named values.
    pub(super) fn lua_names(&self) -> String {
        let table = |names: &&Names| {
            // The first name of a value is the one that is shown, and in Lua the last one wins.
            let entries = names.entries().iter().rev();
            let entries =
                entries.map(|(name, value)| format!("[{value}] = \"{}\"", name.to_lowercase()));
            format!("    {{ {} }},\n", entries.collect::<Vec<_>>().join(", "))
        };
        self.names.iter().map(table).collect()
    }

    /// A line for each field: its name, type, base, table of named values and description.
    pub(super) fn lua_rows(&self) -> String {
        let row = |Field { kind, name, doc, .. }: &Field| {
            let (base, table) = match *kind {
                Kind::Integer { names: Some(names), is_signed, .. } => {
                    let is_hex = !is_signed && names.notation() != Notation::Decimal;
                    (if is_hex { "HEX" } else { "DEC" }, self.number_of(names))
                }
                Kind::Integer { .. } => ("DEC", None),
                _ => ("NONE", None),
            };
            let (ty, table) = (wireshark_type(*kind), table.unwrap_or(0));
            format!("{name}\t{ty}\t{base}\t{table}\t{}\n", plain(doc).replace(['`', ']'], ""))
        };
        self.all.iter().map(row).collect()
    }

    pub(super) fn hash(&self, hasher: &mut impl Hasher) {
        self.all.iter().for_each(|field| (&field.name, wireshark_type(field.kind)).hash(hasher));
        self.names.iter().for_each(|names| names.entries().hash(hasher));
    }
}

pub(super) fn are_alike(one: &Names, other: &Names) -> bool {
    one.notation() == other.notation() && one.entries() == other.entries()
}

/// A kind that holds the values of both, since one name with two types breaks Wireshark's filters.
fn common(one: Kind, other: Kind) -> Kind {
    use Kind::{Bool, Double, Float, Group, Integer};
    match (one, other) {
        (Group, kind)
        | (kind, Group)
        | (Bool, kind @ Integer { .. })
        | (kind @ Integer { .. }, Bool) => kind,
        (
            Integer { bits, is_signed, names },
            Integer { bits: other_bits, is_signed: is_other_signed, names: other_names },
        ) => {
            let has_sign = is_signed || is_other_signed;
            let needed =
                |bits: u32, is_signed: bool| if is_signed == has_sign { bits } else { bits * 2 };
            let names = names.filter(|own| other_names.is_some_and(|it| are_alike(own, it)));
            match needed(bits, is_signed).max(needed(other_bits, is_other_signed)) {
                bits @ ..=64 => Integer { bits, is_signed: has_sign, names },
                _ => Double,
            }
        }
        (Float, Float | Integer { bits: ..=16, .. }) | (Integer { bits: ..=16, .. }, Float) => {
            Float
        }
        _ if one.is_number() && other.is_number() => Double,
        _ if wireshark_type(one) == wireshark_type(other) => one,
        _ => Kind::Text,
    }
}

fn wireshark_type(kind: Kind) -> String {
    let name = match kind {
        Kind::Integer { bits, is_signed: true, .. } => return format!("INT{bits}"),
        Kind::Integer { bits, .. } => return format!("UINT{bits}"),
        Kind::Group => "NONE",
        Kind::Bool => "BOOLEAN",
        Kind::Float => "FLOAT",
        Kind::Double => "DOUBLE",
        Kind::Bytes => "BYTES",
        Kind::Address => "IPv4",
        _ => "STRING",
    };
    name.to_owned()
}
