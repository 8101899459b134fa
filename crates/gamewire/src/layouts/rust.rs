//! Layouts as `#[message]` declarations.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::Arc;

use gamewire_core::layout::{
    Count, FieldLayout, FieldType, Form, Group, Layout, Marks, Union, Values,
};
use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::Game;

/// Names that the macros' output counts on.
const PRELUDE: &str = "Box Clone Copy Debug Default Eq Err Error From Hash Into None Ok Option Ord \
    PartialEq PartialOrd Result Self Some String TryFrom TryInto Vec Decode Encode Field Generator \
    Inspect Integer Names Shape Sink Source View";

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub ref \
    return static struct trait true try type typeof unsafe unsized use virtual where while yield";

pub(super) fn source<'a>(games: impl Iterator<Item = (&'static Game, Vec<&'a Layout>)>) -> String {
    let mut writer =
        Writer { taken: PRELUDE.split(' ').map(str::to_owned).collect(), ..Writer::default() };
    for (game, layouts) in games.filter(|(_, layouts)| !layouts.is_empty()) {
        writer.krate = format!("gamewire_{}", game.name);
        if writer.source.is_empty() {
            writer.source = format!("use {}::gamewire_core::{{self, message}};\n", writer.krate);
        }
        layouts.iter().for_each(|layout| writer.message(layout));
    }
    writer.source
}

#[derive(Default)]
struct Writer {
    source: String,
    /// The crate of the current game.
    krate: String,
    taken: BTreeSet<String>,
    /// The Rust names of the types that are written, by their address. Named values have a type for each
    /// width of integer.
    written: BTreeMap<(usize, u32), String>,
}

impl Writer {
    fn message(&mut self, Layout { family, id, direction, body, .. }: &Layout) {
        let way = direction.map_or("both ways", |direction| direction.name());
        let doc = format!("The {} {id:#04x}, {way}.", family.name);
        let has_fill = family.last_field.is_some_and(|last| last.name == FieldType::FILL.name);
        let name = self.new_name(&body.name);
        self.group(&name, body, &doc, if has_fill { ", fill" } else { "" });
    }

    /// A name in upper camel case that nothing has yet.
    fn new_name(&mut self, wanted: &str) -> String {
        unique(&wanted.to_upper_camel_case(), &mut self.taken)
    }

    /// The name of a type, which `write` declares the first time.
    fn once(
        &mut self,
        key: (usize, u32),
        wanted: &str,
        write: impl FnOnce(&mut Self, &str),
    ) -> String {
        if let Some(name) = self.written.get(&key) {
            return name.clone();
        }
        let name = self.new_name(wanted);
        write(self, &name);
        self.written.insert(key, name.clone());
        name
    }

    fn group(&mut self, name: &str, group: &Group, usual_doc: &str, arguments: &str) {
        let mut taken = group.fields.iter().map(|field| field.name.clone()).collect();
        let mut fields = String::new();
        for (index, field) in group.fields.iter().enumerate().filter(|(_, it)| !it.marks.is_hidden)
        {
            for count in group.counts.iter().filter(|count| count.before == index) {
                let list = &group.fields[count.list].name;
                let (ty, bits) = integer('u', count.bits);
                let attributes =
                    [format!("count_of = {}", identifier(list))].into_iter().chain(bits);
                let name = unique(&format!("{list}_count"), &mut taken);
                let _ = writeln!(fields, "{}    {name}: {ty},", wire(attributes));
            }
            let (ty, attributes) = self.field(field, group);
            let _ =
                writeln!(fields, "{}    pub {}: {ty},", wire(attributes), identifier(&field.name));
        }
        let doc = if group.doc.is_empty() { usual_doc } else { &group.doc };
        let (codec, own_name) = (codec(group), record_name(name, &group.name));
        let own_name = own_name.map(|name| format!(", {name}")).unwrap_or_default();
        let between = if fields.is_empty() { "" } else { "\n" };
        let _ = write!(self.source, "\n/// {doc}\n#[message({codec}{arguments}{own_name})]\n");
        let _ = writeln!(self.source, "pub struct {name} {{{between}{fields}}}");
    }

    /// A field's type, and what goes into its `#[wire(...)]`.
    fn field(&mut self, field: &FieldLayout, group: &Group) -> (String, Vec<String>) {
        let (ty, own) = self.value(&field.form);
        let count = match field.form {
            Form::List(Count::Bits(bits), _) | Form::Bytes(Count::Bits(bits)) => {
                Some(format!("count = u{bits}"))
            }
            Form::List(Count::Like(other), _) | Form::Bytes(Count::Like(other)) => {
                Some(format!("same_count_as = {}", identifier(&group.fields[other].name)))
            }
            Form::List(Count::UntilEnd, _) => Some("until_end".to_owned()),
            _ => None,
        };
        let Marks { is_secret, is_volatile, personal, .. } = field.marks;
        let marks = [is_secret.then_some("secret"), is_volatile.then_some("volatile")];
        let marks = marks.into_iter().flatten().map(str::to_owned);
        let personal = personal.map(|kind| format!("personal = {kind:?}"));
        (ty, own.into_iter().chain(count).chain(marks).chain(personal).collect())
    }

    /// A type, and the attribute that its elements need.
    fn value(&mut self, form: &Form) -> (String, Option<String>) {
        let compiled = |ty: &FieldType| ty.rust.replacen("crate", &self.krate, 1);
        match form {
            &Form::Unsigned(bits, None) => integer('u', bits),
            &Form::Signed(bits) => integer('i', bits),
            &Form::Unsigned(bits, Some(ref values)) => {
                let (ty, width) = integer('u', bits);
                let key = (Arc::as_ptr(values).addr(), Form::type_bits(bits));
                let write = |it: &mut Self, name: &str| it.values(name, values, &ty, key.1);
                (self.once(key, &values.name, write), width)
            }
            Form::Typed(ty) => {
                (compiled(ty), Some(ty.attribute.to_owned()).filter(|it| !it.is_empty()))
            }
            Form::Padded(ty, units) => (format!("{}<{units}>", compiled(ty)), None),
            Form::Bytes(Count::Fixed(bytes)) => {
                (format!("gamewire_core::ByteArray<{bytes}>"), None)
            }
            Form::Bytes(_) => (FieldType::REST.rust.to_owned(), None),
            Form::List(count, element) => match (count, self.value(element)) {
                (Count::Fixed(length), (ty, own)) => (format!("[{ty}; {length}]"), own),
                (_, (ty, own)) => (format!("Vec<{ty}>"), own),
            },
            Form::Struct(group) => {
                let write =
                    |it: &mut Self, name: &str| it.group(name, group, "A group of fields.", "");
                (self.once((Arc::as_ptr(group).addr(), 0), &group.name, write), None)
            }
            Form::Union(union) => {
                let write = |it: &mut Self, name: &str| it.union(name, union);
                (self.once((Arc::as_ptr(union).addr(), 0), &union.name, write), None)
            }
        }
    }

    fn union(&mut self, name: &str, Union { name: own_name, bits, members, .. }: &Union) {
        let (mut variants, mut taken) = (String::new(), BTreeSet::from(["Self".to_owned()]));
        for (kind, group) in members {
            let ty = self.new_name(&format!("{own_name}_{}", group.name));
            self.group(&ty, group, &format!("A member of [`{name}`]."), "");
            let variant = unique(&group.name.to_upper_camel_case(), &mut taken);
            let attribute = wire(record_name(&variant, &group.name));
            let _ = writeln!(variants, "{attribute}    {variant}({ty}) = {kind},");
        }
        let codec = members.first().map_or("", |(_, group)| codec(group));
        let _ = write!(self.source, "\n/// A kind, and that member's fields.\n");
        let _ = writeln!(
            self.source,
            "#[message({codec}, id_bits = {bits})]\npub enum {name} {{\n{variants}}}"
        );
    }

    /// Leaves out the values that an integer of this width cannot hold.
    fn values(&mut self, name: &str, values: &Values, integer: &str, bits: u32) {
        let declare = if values.are_flags { "flags" } else { "enumeration" };
        let _ = write!(
            self.source,
            "\ngamewire_core::{declare}! {{\n    #![binrw]\n\n    /// Named values.\n"
        );
        let _ = writeln!(self.source, "    pub struct {name}({integer}) {{");
        for (constant, value) in values.entries.iter().filter(|it| it.1.unbounded_shr(bits) == 0) {
            let value = if values.are_flags { format!("{value:#x}") } else { value.to_string() };
            let _ = writeln!(self.source, "        {} = {value},", constant.to_uppercase());
        }
        self.source.push_str("    }\n}\n");
    }
}

/// `wanted`, or else that and the first number which makes it new.
fn unique(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{wanted}{number}"));
    let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
    let name = candidates.find(|name| !taken.contains(name)).unwrap_or_default();
    taken.insert(name.clone());
    name
}

/// The argument that gives a type or a variant its name in records, unless the macro finds that itself.
fn record_name(rust_name: &str, wanted: &str) -> Option<String> {
    let is_plain =
        rust_name.to_snake_case() == wanted && !wanted.contains(|it: char| it.is_ascii_digit());
    (!is_plain).then(|| format!("name = {wanted:?}"))
}

fn identifier(name: &str) -> String {
    if KEYWORDS.split(' ').any(|keyword| keyword == name) {
        format!("r#{name}")
    } else {
        name.to_owned()
    }
}

/// An integer's type, and the attribute that narrows it.
fn integer(sign: char, bits: u32) -> (String, Option<String>) {
    let whole = Form::type_bits(bits);
    (format!("{sign}{whole}"), (bits != whole).then(|| format!("bits = {bits}")))
}

/// The line of a field's attributes, if it has any.
fn wire(attributes: impl IntoIterator<Item = String>) -> String {
    let attributes: Vec<String> = attributes.into_iter().collect();
    if attributes.is_empty() {
        String::new()
    } else {
        format!("    #[wire({})]\n", attributes.join(", "))
    }
}

fn codec(group: &Group) -> &'static str {
    use gamewire_core::layout::Stream::{Big, Little, Lsb0, Msb0};
    match group.stream {
        Lsb0 => "Lsb0",
        Msb0 => "Msb0",
        Little => "little",
        Big => "big",
    }
}
