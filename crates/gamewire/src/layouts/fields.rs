//! The fields of one line: `name:type[count]:mark`.

use gamewire_core::__private::Escaped;
use gamewire_core::inspect::Personal;
use gamewire_core::layout::{
    ApartCount, Count, Family, FieldLayout, FieldType, Form, Group, Marks,
};

use super::types::{Size, Types, length};
use super::words::{Line, Parsed, Word};

/// What some fields belong to.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Struct,
    Member,
    Message(&'static Family),
}

/// The fields of a line so far.
struct Fields<'t, 'a> {
    types: &'t Types<'a>,
    place: Place,
    done: Vec<FieldLayout>,
    counts: Vec<ApartCount>,
    /// The names of the lists that are yet to come, each with the index of its count.
    waiting: Vec<(Word<'a>, usize)>,
    size: Size,
}

impl<'a> Types<'a> {
    pub(super) fn group(&self, name: &str, line: &Line<'a>, place: Place) -> Parsed<(Group, Size)> {
        let (done, counts, waiting, size) = Default::default();
        let mut fields = Fields { types: self, place, done, counts, waiting, size };
        let (first, last) = place.own_fields();
        fields.done.extend(first.map(|ty| own_field(ty, Marks::default())));
        line.items()?.try_for_each(|item| fields.add(item))?;
        fields
            .done
            .extend(last.map(|ty| own_field(ty, Marks { is_hidden: true, ..Marks::default() })));

        let Fields { done, counts, waiting, size, .. } = fields;
        if let Some((list, _)) = waiting.first() {
            return Err(
                list.error(format_args!("no list `{}:TYPE[]` follows this count", list.text))
            );
        }
        let (name, doc) = (name.to_owned(), Escaped::bare(line.comment).to_string());
        Ok((Group::new(name, doc, self.grammar.stream, done, counts), size))
    }
}

impl Place {
    /// Those that every message of the family starts and ends with.
    fn own_fields(self) -> (Option<&'static FieldType>, Option<&'static FieldType>) {
        match self {
            Self::Message(family) => (family.first_field, family.last_field),
            Self::Struct | Self::Member => (None, None),
        }
    }
}

fn own_field(ty: &'static FieldType, marks: Marks) -> FieldLayout {
    FieldLayout { name: ty.name.to_owned(), form: Form::Typed(ty), marks }
}

impl<'a> Fields<'_, 'a> {
    fn add(&mut self, item: Word<'a>) -> Parsed<()> {
        let (name, Some(rest)) = item.split_at(':') else {
            return Err(item.error("a field is written `name:type`, with no blank in it"));
        };
        if self.done.last().is_some_and(|last| last.form.takes_the_rest()) {
            return Err(item.error("nothing can follow a field that takes the rest"));
        }
        if let Some(list) = name.text.strip_suffix(".count").map(|list| name.part(list)) {
            self.check_new(list)?;
            if self.waiting.iter().any(|count| count.0.text == list.text) {
                return Err(list.error("this list has a count already"));
            }
            self.size = self.size.beside(Size { fields: 1, depth: 1 }, item)?;
            let (before, bits) = (self.done.len(), self.types.width_of_count(rest)?);
            self.waiting.push((list, self.counts.len()));
            self.counts.push(ApartCount { before, list: before, bits });
            return Ok(());
        }
        self.check_new(name)?;
        let (ty, marks) = rest.split_at(':');
        let form = self.form(name, ty)?;
        if form.takes_the_rest() && !matches!(self.place, Place::Message(_)) {
            return Err(ty.error("only a message's last field can take the rest"));
        }
        let marks = marks_of(marks, &form)?;
        self.done.push(FieldLayout { name: name.text.to_owned(), form, marks });
        Ok(())
    }

    fn check_new(&self, word: Word<'_>) -> Parsed<()> {
        let (name, (first, last)) = (word.name()?, self.place.own_fields());
        let reason = match self.place {
            _ if [first, last].into_iter().flatten().any(|own| own.name == name) => {
                "every message of this game has this field already, so leave it out"
            }
            _ if self.done.iter().any(|field| field.name == name) => "another field has this name",
            Place::Member if name == "kind" => "in a union, `kind` names the member",
            _ => return Ok(()),
        };
        Err(word.error(reason))
    }

    fn form(&mut self, name: Word<'_>, ty: Word<'_>) -> Parsed<Form> {
        let (element, brackets) = ty.split_at('[');
        let count = brackets.map(|brackets| self.count(name, brackets)).transpose()?;
        if let ("bytes", Some(count)) = (element.text, count) {
            self.size = self.size.beside(Size { fields: 1, depth: 1 }, ty)?;
            return Ok(Form::Bytes(count));
        }
        let (form, size) = self.types.form(element)?;
        self.size = self.size.beside(size, ty)?;
        match count {
            None => Ok(form),
            Some(_) if form.takes_the_rest() => Err(element.error("there is only one rest")),
            Some(Count::UntilEnd) if form.least_bits() == 0 => {
                Err(element.error("this type can be empty, so a list of it needs a count"))
            }
            Some(count) => Ok(Form::List(count, Box::new(form))),
        }
    }

    /// `brackets` is what follows the opening one.
    fn count(&mut self, list: Word<'_>, brackets: Word<'_>) -> Parsed<Count> {
        let (inside, after) = brackets.split_at(']');
        match after {
            None => return Err(brackets.end().error("a `]` is missing here")),
            Some(after) if after.text.starts_with('[') => {
                return Err(after.error("a list of lists needs a `struct` around the inner one"));
            }
            Some(after) if !after.text.is_empty() => {
                return Err(after.error("a type ends at its `]`"));
            }
            Some(_) => {}
        }
        if let Some(other) = inside.text.strip_prefix('=').map(|other| inside.part(other)) {
            let has_length = |it: &FieldLayout| matches!(it.form, Form::List(..) | Form::Bytes(_));
            let found = self.done.iter().position(|it| it.name == other.text && has_length(it));
            let reason = "this has to name an earlier list; for a count, write `LIST.count:uN` and `LIST:TYPE[]`";
            return found.map(Count::Like).ok_or_else(|| other.error(reason));
        }
        let waiting = self.waiting.iter().position(|count| count.0.text == list.text);
        match (inside.text.chars().next(), waiting) {
            (None, Some(index)) => {
                self.counts[self.waiting.remove(index).1].list = self.done.len();
                Ok(Count::Apart)
            }
            (None, None) => Ok(Count::UntilEnd),
            (Some('0'..='9'), _) => length(inside).map(Count::Fixed),
            _ => self.types.width_of_count(inside).map(Count::Bits),
        }
    }
}

/// Text and addresses are personal unless they are marked `public`, since nobody has reviewed them.
fn marks_of(words: Option<Word<'_>>, form: &Form) -> Parsed<Marks> {
    let element = if let Form::List(_, element) = form { element } else { form };
    let personal = match element {
        Form::Typed(ty) | Form::Padded(ty, _) if ty.kind() == "text" => Some(Personal::Typed),
        Form::Typed(ty) if ty.kind() == "ipv4" => Some(Personal::Address),
        _ => None,
    };
    let mut marks = Marks { personal, ..Marks::default() };
    for word in words.iter().flat_map(|all| all.text.split(':').map(|text| all.part(text))) {
        match (word.text, Personal::ALL.iter().find(|kind| kind.name() == word.text)) {
            ("secret", _) => marks.is_secret = true,
            ("volatile", _) => marks.is_volatile = true,
            ("public", _) => marks.personal = None,
            (_, Some(&kind)) => marks.personal = Some(kind),
            _ => {
                let kinds = Personal::ALL.iter().map(|kind| kind.name());
                return Err(
                    word.unknown("mark", ["secret", "volatile", "public"].into_iter().chain(kinds))
                );
            }
        }
    }
    Ok(marks)
}
