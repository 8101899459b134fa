use super::detail::{Detail, TypeInfo};
use super::{Names, Personal, View};
use crate::{Edition, Error};

/// What a type looks like in a record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Shape {
    /// A single value, and a word for it such as `u16` or `text`.
    Scalar(&'static str),
    /// An enumeration or a set of flags.
    Named(&'static Names),
    /// A value that may be absent.
    Optional(&'static Shape),
    /// A list.
    List(&'static Shape),
    /// A group of fields.
    Struct(&'static StructInfo),
    /// A union.
    Choice(&'static ChoiceInfo),
}

impl Shape {
    /// The name of the type, or of its elements.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Scalar(name) => name,
            Self::Named(names) => names.integer(),
            Self::Optional(inner) | Self::List(inner) => inner.name(),
            Self::Struct(info) => info.name,
            Self::Choice(info) => info.name,
        }
    }

    /// The declaration of a struct, or of an optional one.
    pub const fn as_struct(&self) -> Option<&'static StructInfo> {
        match self {
            Self::Struct(info) => Some(info),
            Self::Optional(inner) => inner.as_struct(),
            _ => None,
        }
    }

    /// That of a list's elements. Any other is its own.
    pub(crate) const fn element(&self) -> &Self {
        if let Self::List(element) = self { element } else { self }
    }

    /// Names this type as the message of `error`. A union leaves the name of its member there.
    #[cold]
    #[inline(never)]
    pub(crate) fn blame(&self, error: Error) -> Error {
        match self {
            Self::Choice(info) => error.or_in_message(info.name),
            other => error.in_message(other.name()),
        }
    }
}

/// A struct's declaration.
#[derive(Debug)]
pub struct StructInfo {
    name: &'static str,
    doc: &'static str,
    fields: &'static [FieldInfo],
    id_field: Option<usize>,
    details: &'static [Detail],
    is_vector: bool,
}

impl StructInfo {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        doc: &'static str,
        fields: &'static [FieldInfo],
        id_field: Option<usize>,
        details: &'static [Detail],
    ) -> Self {
        Self { name, doc, fields, id_field, details, is_vector: false }
    }

    #[doc(hidden)]
    pub const fn details(&self) -> &'static [Detail] {
        self.details
    }

    #[doc(hidden)]
    pub const fn of_vector(self) -> Self {
        Self { is_vector: true, ..self }
    }

    /// Whether its fields are the components of a vector, which text shows without their names.
    pub const fn is_vector(&self) -> bool {
        self.is_vector
    }

    /// The name in records.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The first paragraph of its documentation.
    pub const fn doc(&self) -> &'static str {
        self.doc
    }

    /// The fields, in wire order.
    #[inline]
    pub const fn fields(&self) -> &'static [FieldInfo] {
        self.fields
    }

    /// For a catch-all, the index of the field that holds the id.
    pub const fn id_field(&self) -> Option<usize> {
        self.id_field
    }

    /// The names that a record may hold: those of its groups' fields too, but no hidden ones.
    pub(crate) fn keys(&self) -> Vec<&'static str> {
        let shown = self.fields.iter().filter(|field| !field.is_hidden());
        shown
            .flat_map(|field| match field.shape().as_struct() {
                Some(group) if field.is_flattened() => group.keys(),
                _ => vec![field.name],
            })
            .collect()
    }
}

/// A field's declaration.
#[derive(Debug)]
pub struct FieldInfo {
    name: &'static str,
    doc: &'static str,
    layout: &'static str,
    ty: &'static TypeInfo,
    details: &'static [Detail],
    flags: u8,
    personal: Option<Personal>,
}

#[doc(hidden)]
impl FieldInfo {
    pub const SECRET: u8 = 1;
    pub const HIDDEN: u8 = 2;
    pub const FLATTEN: u8 = 4;
    pub const OMIT_BLANK: u8 = 8;
    pub const TRAILING: u8 = 16;
    pub const VOLATILE: u8 = 32;

    pub const fn new(
        name: &'static str,
        doc: &'static str,
        layout: &'static str,
        ty: &'static TypeInfo,
        details: &'static [Detail],
        flags: u8,
    ) -> Self {
        Self { name, doc, layout, ty, details, flags, personal: None }
    }

    pub const fn of_a_person(self, personal: Personal) -> Self {
        Self { personal: Some(personal), ..self }
    }

    /// Those of its type, and its own, which overrule them.
    pub const fn details(&self) -> [&'static [Detail]; 2] {
        [self.ty.details, self.details]
    }
}

impl FieldInfo {
    /// The name in records.
    #[inline]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The first paragraph of its documentation.
    pub const fn doc(&self) -> &'static str {
        self.doc
    }

    /// What the declaration says of its layout, such as `6 bits` or `if flags & 1 != 0`.
    pub const fn layout(&self) -> &'static str {
        self.layout
    }

    /// Its type.
    pub const fn shape(&self) -> &'static Shape {
        &self.ty.shape
    }

    /// Whether it holds a password or a key.
    #[inline]
    pub const fn is_secret(&self) -> bool {
        self.flags & Self::SECRET != 0
    }

    /// Whether it differs in every connection, as a seed, a cookie or a clock does.
    #[inline]
    pub const fn is_volatile(&self) -> bool {
        self.flags & Self::VOLATILE != 0
    }

    /// What it tells of a person, if anything.
    #[inline]
    pub const fn personal(&self) -> Option<Personal> {
        self.personal
    }

    /// Whether it serves only to get the same bits back, and so goes under a record's `raw`.
    #[inline]
    pub const fn is_hidden(&self) -> bool {
        self.flags & Self::HIDDEN != 0
    }

    /// Whether it is a group whose fields stand beside those around it.
    #[inline]
    pub const fn is_flattened(&self) -> bool {
        self.flags & Self::FLATTEN != 0
    }

    /// Whether it holds what follows the message's last known field.
    #[inline]
    pub const fn is_trailing(&self) -> bool {
        self.flags & Self::TRAILING != 0
    }

    /// Whether records leave it out when it is false, zero or empty.
    #[inline]
    pub(crate) const fn omits_blank(&self) -> bool {
        self.flags & Self::OMIT_BLANK != 0
    }

    /// Whether a record's `fields` has this field when it holds `value`.
    #[inline]
    pub fn shows(&self, value: View<'_>) -> bool {
        let omitted = self.omits_blank() && value.is_blank();
        !(self.is_hidden() || omitted || matches!(value, View::Absent))
    }
}

/// A union's declaration.
#[derive(Debug)]
pub struct ChoiceInfo {
    name: &'static str,
    members: &'static [MemberInfo],
}

impl ChoiceInfo {
    #[doc(hidden)]
    pub const fn new(name: &'static str, members: &'static [MemberInfo]) -> Self {
        Self { name, members }
    }

    /// The name of the union as a whole.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The members of all editions.
    pub const fn members(&self) -> &'static [MemberInfo] {
        self.members
    }

    pub(crate) const fn has_catch_all(&self) -> bool {
        let mut index = 0;
        while index < self.members.len() && self.members[index].id.is_some() {
            index += 1;
        }
        index < self.members.len()
    }
}

/// One member of a union.
#[derive(Debug)]
pub struct MemberInfo {
    name: &'static str,
    id: Option<u32>,
    shape: &'static Shape,
    since: Edition,
    /// The first edition in which another member has its id.
    replaced_in: Option<Edition>,
}

impl MemberInfo {
    #[doc(hidden)]
    pub const fn new(name: &'static str, id: Option<u32>, shape: &'static Shape) -> Self {
        Self { name, id, shape, since: Edition::V1, replaced_in: None }
    }

    #[doc(hidden)]
    pub const fn in_editions(self, since: Edition, replaced_in: Option<Edition>) -> Self {
        Self { since, replaced_in, ..self }
    }

    /// The first edition that has it.
    pub const fn since(&self) -> Edition {
        self.since
    }

    /// Whether decoding yields it in this edition.
    pub fn is_in(&self, edition: Edition) -> bool {
        self.since <= edition && self.replaced_in.is_none_or(|replaced| edition < replaced)
    }

    /// The name in records.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// The id that selects it. The catch-all has none.
    pub const fn id(&self) -> Option<u32> {
        self.id
    }

    /// Its fields.
    pub const fn shape(&self) -> &'static Shape {
        self.shape
    }
}
