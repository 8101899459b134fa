//! A message's values, each with whether it counts.

use gamewire_core::inspect::{FieldInfo, Inspect, MASK, Struct, View};
use gamewire_core::protocol::Item;
use gamewire_core::record::Value;

use super::Rules;
use super::conversation::{Body, Said};

/// The name under which a union's member tells which it is.
pub(super) const KIND: &str = "kind";

#[derive(Debug)]
pub(super) struct Node<'a> {
    pub(super) view: View<'a>,
    pub(super) is_secret: bool,
    /// Whether anonymising replaces it.
    pub(super) is_personal: bool,
    pub(super) form: Form<'a>,
}

#[derive(Debug)]
pub(super) enum Form<'a> {
    /// The view is all that there is to it.
    Single,
    /// Text that its code page cannot spell, and the bytes that tell it from other such text.
    Garbled(Value),
    /// Bytes that other messages spell out.
    Opened,
    /// It is there, and its value does not count or is not known.
    Any,
    List(Vec<Node<'a>>),
    Group(Vec<(&'static str, Node<'a>)>),
}

/// What the declarations around a value say of it.
#[derive(Clone, Copy, Default)]
struct Marks {
    is_secret: bool,
    is_volatile: bool,
    is_personal: bool,
    is_trailing: bool,
}

impl Marks {
    fn and(self, info: &FieldInfo) -> Self {
        Self {
            is_secret: self.is_secret || info.is_secret(),
            is_volatile: self.is_volatile || info.is_volatile(),
            is_personal: self.is_personal || info.personal().is_some(),
            is_trailing: info.is_trailing(),
        }
    }

    fn on<'a>(self, view: View<'a>, form: Form<'a>) -> Node<'a> {
        let is_single = !matches!(form, Form::List(_) | Form::Group(_));
        let is_personal = is_single && (self.is_personal || matches!(view, View::Address(_)));
        Node { view, is_secret: self.is_secret, is_personal, form }
    }
}

impl<'a> Node<'a> {
    /// A malformed message has one field, which is its bytes.
    pub(super) fn of(said: Said<'a>, rules: &Rules) -> Self {
        let entry = said.entry;
        let mut builder = Builder {
            rules: Some(rules),
            game: said.connection().game.name,
            message: entry.name(),
            is_redacted: entry.is_redacted(),
            is_anonymised: entry.is_anonymised,
            is_opened: entry.is_opened,
            trail: Vec::new(),
        };
        let marks = Marks { is_secret: entry.may_be_misframed, ..Marks::default() };
        match &entry.body {
            Body::Message(item, _) => builder.value(View::Struct(item.parts().1), marks),
            Body::Malformed(malformed) => {
                let view = if entry.is_redacted() {
                    View::Text(MASK)
                } else {
                    View::Bytes(&malformed.data)
                };
                let form = Form::Group(vec![("data", builder.value(view, marks))]);
                marks.on(view, form)
            }
        }
    }

    /// A message by itself, under the usual rules.
    pub(super) fn of_item(item: &'a dyn Item) -> Self {
        Builder::default().value(View::Struct(item.parts().1), Marks::default())
    }

    /// Which member of a union it is, if it is one and that counts.
    pub(super) fn kind(&self) -> Option<&'static str> {
        match (self.view, &self.form) {
            (View::Choice(kind, _), Form::Group(parts)) if parts.first()?.0 == KIND => Some(kind),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Builder<'r> {
    rules: Option<&'r Rules>,
    game: &'static str,
    message: &'static str,
    is_redacted: bool,
    is_anonymised: bool,
    is_opened: bool,
    trail: Vec<(&'static str, Option<usize>)>,
}

type Parts<'a> = Vec<(&'static str, Node<'a>)>;

impl Builder<'_> {
    fn value<'a>(&mut self, view: View<'a>, marks: Marks) -> Node<'a> {
        let form = match view {
            _ if marks.is_volatile && !self.rules.is_some_and(|it| it.compares_volatile) => {
                Form::Any
            }
            View::Text(MASK) | View::Bytes([_, ..]) if self.is_redacted => Form::Any,
            View::Bytes(_) if self.is_opened && !marks.is_trailing => Form::Opened,
            View::List(list) => Form::List(
                list.items().enumerate().map(|(at, it)| self.element(at, it, marks)).collect(),
            ),
            View::Vector(names, values) => {
                let mut parts = Vec::new();
                for (name, value) in names.iter().zip(values) {
                    self.add(name, View::Float(value), &mut parts, |it| {
                        it.value(View::Float(value), marks)
                    });
                }
                Form::Group(parts)
            }
            View::Struct(fields) | View::Choice(_, fields) => {
                let mut parts = Vec::with_capacity(fields.info().fields().len());
                if let View::Choice(kind, _) = view {
                    self.add(KIND, View::Text(kind), &mut parts, |it| {
                        it.value(View::Text(kind), marks)
                    });
                }
                self.add_fields(fields, marks, &mut parts);
                Form::Group(parts)
            }
            _ => Form::Single,
        };
        let mut node = marks.on(view, form);
        if self.is_anonymised && node.is_personal && !view.is_blank() {
            node.form = Form::Any;
        }
        node
    }

    fn field<'a>(&mut self, field: &'a dyn Inspect, marks: Marks) -> Node<'a> {
        let mut node = self.value(field.view(), marks);
        if let (Form::Single, View::Text(text)) = (&node.form, node.view)
            && text.contains(char::REPLACEMENT_CHARACTER)
        {
            node.form = field.raw().map_or(Form::Single, Form::Garbled);
        }
        node
    }

    /// An element that is ignored keeps its place, so that the others keep their indices.
    fn element<'a>(&mut self, index: usize, element: &'a dyn Inspect, marks: Marks) -> Node<'a> {
        let outer = self.trail.pop();
        self.trail.extend(outer.map(|(name, outer_index)| (name, outer_index.or(Some(index)))));
        let node = match element.view() {
            view if self.ignores(view) => marks.on(view, Form::Any),
            _ => self.field(element, marks),
        };
        self.trail.pop();
        self.trail.extend(outer);
        node
    }

    fn add_fields<'a>(&mut self, fields: &'a dyn Struct, marks: Marks, parts: &mut Parts<'a>) {
        for (info, field) in fields.declared() {
            let marks = marks.and(info);
            match field.view() {
                View::Struct(group) if info.is_flattened() => self.add_fields(group, marks, parts),
                view if info.shows(view) => {
                    self.add(info.name(), view, parts, |it| it.field(field, marks))
                }
                _ => {}
            }
        }
    }

    /// Adds what `build` makes of a value, unless that is ignored.
    fn add<'a>(
        &mut self,
        name: &'static str,
        view: View<'_>,
        parts: &mut Parts<'a>,
        build: impl FnOnce(&mut Self) -> Node<'a>,
    ) {
        self.trail.push((name, None));
        if !self.ignores(view) {
            parts.push((name, build(self)));
        }
        self.trail.pop();
    }

    fn ignores(&self, view: View<'_>) -> bool {
        self.rules.is_some_and(|it| {
            it.ignores_field(self.game, self.message, &self.trail, view.is_number())
        })
    }
}

/// A value that has no parts, in a form in which equal ones are alike.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Plain<'a> {
    Absent,
    Integer(i128),
    /// Its bits. All NaNs have the same, and so have both zeros.
    Float(u64),
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl<'a> Plain<'a> {
    pub(super) fn of(view: View<'a>) -> Self {
        match view {
            View::Bool(value) => Self::Integer(value.into()),
            View::Unsigned(value) => Self::Integer(value.into()),
            View::Signed(value) | View::Named(value, _) => Self::Integer(value.into()),
            View::Address(address) => Self::Integer(address.to_bits().into()),
            View::Float(value) => Self::of(View::Double(value.into())),
            View::Double(value) if value.is_nan() => Self::Float(u64::MAX),
            View::Double(value) => Self::Float((value + 0.0).to_bits()),
            View::Text(text) => Self::Text(text),
            View::Bytes(bytes) => Self::Bytes(bytes),
            _ => Self::Absent,
        }
    }
}
