use std::sync::Arc;

use super::input::{self, Reading};
use super::{Value, raw_forms, suggestion};
use crate::codec::Field;
use crate::inspect::assembled::Assembled;
use crate::inspect::{Shape, Struct, View};
use crate::layout::Layout;
use crate::{Context, Edition, Error, Message, Result};

/// The deepest nesting of records. No protocol comes near it.
const DEEPEST: usize = 64;

/// A message, or the bytes of a malformed one, on its way to being encoded; and the records that it
/// wraps.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    content: Content,
    line: usize,
    depth: usize,
    reading: Reading,
    server_port: Option<u16>,
    /// What declares its message, if the game does not.
    layout: Option<Arc<Layout>>,
    children: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq)]
enum Content {
    Message { name: String, fields: Value, raw: Value },
    Malformed(Vec<u8>),
}

/// Making records.
impl Record {
    /// A message's record, from its `message`, `fields` and `raw`.
    pub fn new(name: impl Into<String>, fields: Value, raw: Value) -> Self {
        Self::with_content(Content::Message { name: name.into(), fields, raw })
    }

    /// The record of a decoded message.
    pub fn of(name: &str, fields: &dyn Struct) -> Self {
        Self::new(name, View::Struct(fields).into(), Value::Map(raw_forms(fields)))
    }

    /// An error's record, whose `data` is written back as it is.
    pub fn malformed(data: impl Into<Vec<u8>>) -> Self {
        Self::with_content(Content::Malformed(data.into()))
    }

    fn with_content(content: Content) -> Self {
        Self {
            content,
            line: 0,
            depth: 0,
            reading: Reading::PLAIN,
            server_port: None,
            layout: None,
            children: Vec::new(),
        }
    }

    /// The same record, inside this many wrappers.
    #[must_use]
    pub fn at_depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// The same record, written under this edition. That counts only where two editions have
    /// different layouts of one name.
    #[must_use]
    pub fn with_edition(self, edition: Edition) -> Self {
        Self { reading: Reading { edition, ..self.reading }, ..self }
    }

    /// The same record, in which a mask may stand for any value. [`parse`](Self::parse) puts a
    /// placeholder there, so what it gives must be neither shown as it is nor encoded.
    #[doc(hidden)]
    #[must_use]
    pub fn redacted(self) -> Self {
        Self { reading: Reading { is_redacted: true, ..self.reading }, ..self }
    }

    /// The same record, of a flow whose server is on this port.
    #[must_use]
    pub fn with_server_port(self, port: Option<u16>) -> Self {
        Self { server_port: port, ..self }
    }

    /// The same record, whose errors name this line.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self { line, ..self }
    }

    /// Moves each record into the nearest one before it that is less deep.
    ///
    /// # Errors
    ///
    /// If they nest more than 64 deep.
    pub fn nest(records: impl IntoIterator<Item = Self>) -> Result<Vec<Self>> {
        let mut outermost: Vec<Self> = Vec::new();
        for record in records {
            if record.depth > DEEPEST {
                return Err(record.locate(Error::limit("the depth", DEEPEST)));
            }
            let mut siblings = &mut outermost;
            while let Some(index) = siblings.len().checked_sub(1)
                && siblings[index].depth < record.depth
            {
                siblings = &mut siblings[index].children;
            }
            siblings.push(record);
        }
        Ok(outermost)
    }
}

/// Encoding records.
impl Record {
    /// The message's name. That of an error's record is empty.
    pub fn name(&self) -> &str {
        match &self.content {
            Content::Message { name, .. } => name,
            Content::Malformed(_) => "",
        }
    }

    /// The message's `fields`, unless this is an error's record.
    #[doc(hidden)]
    pub fn fields(&self) -> Option<&Value> {
        match &self.content {
            Content::Message { fields, .. } => Some(fields),
            Content::Malformed(_) => None,
        }
    }

    /// The edition that it was written under.
    pub fn edition(&self) -> Edition {
        self.reading.edition
    }

    /// The port of its flow's server, if it comes from a capture.
    pub fn server_port(&self) -> Option<u16> {
        self.server_port
    }

    /// How many wrappers it is inside.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The bytes, if this is an error's record.
    pub fn data(&self) -> Option<&[u8]> {
        match &self.content {
            Content::Message { .. } => None,
            Content::Malformed(data) => Some(data),
        }
    }

    /// The records that this one wraps.
    pub fn children(&self) -> &[Self] {
        &self.children
    }

    /// The one record that this one wraps.
    ///
    /// # Errors
    ///
    /// If it wraps none, or several.
    pub fn only_child(&self) -> Result<&Self> {
        Self::only(&self.children).map_err(|error| self.locate(error))
    }

    /// The one record among `records`.
    ///
    /// # Errors
    ///
    /// If there is none, or more than one.
    pub fn only(records: &[Self]) -> Result<&Self> {
        match records {
            [only] => Ok(only),
            [] => Err(Error::invalid("one more record is needed here; is a `depth` wrong?")),
            [_, second, ..] => Err(second.error("there is room for one record only at this depth")),
        }
    }

    /// Whether the record has the name of the struct `T`, or of a member of the union `T`.
    pub fn is<T: Field>(&self) -> bool {
        match T::SHAPE {
            Shape::Choice(info) => info.members().iter().any(|member| member.name() == self.name()),
            other => other.name() == self.name(),
        }
    }

    /// The message as a `T`, whatever records it wraps.
    ///
    /// # Errors
    ///
    /// If it has another name, or a field is missing, unknown or out of range.
    pub fn parse<T: Field>(&self) -> Result<T> {
        let wanted = T::SHAPE.name();
        let parsed = match (&self.content, T::SHAPE) {
            (Content::Malformed(_), _) => {
                Err(Error::invalid(format_args!("an error's record cannot stand for `{wanted}`")))
            }
            (Content::Message { name, fields, raw }, Shape::Choice(_)) => {
                input::parse(Some(name), fields, raw, self.reading)
            }
            (Content::Message { name, fields, raw }, _) if name == wanted => {
                input::parse(None, fields, raw, self.reading)
                    .map_err(|error| error.in_message(wanted))
            }
            (Content::Message { name, .. }, _) => {
                let hint = suggestion(name, [wanted]);
                Err(Error::invalid(format_args!("`{wanted}` belongs here, not {name:?}{hint}")))
            }
        };
        parsed.map_err(|error| self.locate(error))
    }

    /// The message as a `T` that wraps nothing.
    ///
    /// # Errors
    ///
    /// As for [`parse`](Self::parse) and [`check_leaf`](Self::check_leaf).
    pub fn parse_leaf<T: Field>(&self) -> Result<T> {
        self.check_leaf().and_then(|()| self.parse())
    }

    /// Checks that the record wraps nothing.
    ///
    /// # Errors
    ///
    /// If other records are nested in it.
    pub fn check_leaf(&self) -> Result<()> {
        let refuse = |child: &Self| child.error(format_args!("{:?} wraps no records", self.name()));
        self.children.first().map(refuse).map_or(Ok(()), Err)
    }

    /// The bytes of an error's record, or else those that `encode` makes of the message.
    ///
    /// # Errors
    ///
    /// That of `encode`, with this record's line unless it has that of an inner one.
    pub fn bytes_or(&self, encode: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<Vec<u8>> {
        let mut bytes = self.data().unwrap_or_default().to_vec();
        if self.data().is_none() {
            encode(&mut bytes).map_err(|error| self.locate(error))?;
        }
        Ok(bytes)
    }

    /// Appends the bytes of a `T` that wraps nothing, or of an error's record.
    ///
    /// # Errors
    ///
    /// As for [`parse_leaf`](Self::parse_leaf), and if the message does not encode.
    pub fn write<T: Message>(&self, context: impl Into<Context>, out: &mut Vec<u8>) -> Result<()> {
        match self.data() {
            Some(data) => {
                out.extend_from_slice(data);
                Ok(())
            }
            None => self.write_parsed(&self.parse_leaf::<T>()?, context, out),
        }
    }

    /// Appends the bytes of `message`, which was parsed from this record.
    ///
    /// Unlike [`Message::encode`], it accepts the opaque form of a message that has a layout, so that
    /// a stored record outlives the learning of one.
    ///
    /// # Errors
    ///
    /// If the message does not encode.
    pub fn write_parsed<T: Message>(
        &self,
        message: &T,
        context: impl Into<Context>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let written = match message.view().fields().and_then(|fields| fields.opaque_id()) {
            Some(_) => message.write_to(&context.into(), out),
            None => message.encode_into(context, out),
        };
        written.map_err(|error| self.locate(error))
    }

    /// An error that names this record's line.
    pub fn error(&self, reason: impl std::fmt::Display) -> Error {
        self.locate(Error::invalid(reason))
    }

    /// Adds this record's line to `error`, unless it has that of an inner record.
    pub fn locate(&self, error: Error) -> Error {
        if self.line == 0 { error } else { error.on_line(self.line) }
    }
}

/// Messages that are laid out at run time.
#[doc(hidden)]
impl Record {
    /// Gives it and the records in it the layouts that `find` has for them.
    pub fn bind(&mut self, find: &dyn Fn(&Self) -> Option<Arc<Layout>>) {
        self.layout = self.layout.take().or_else(|| find(self));
        self.children.iter_mut().for_each(|child| child.bind(find));
    }

    /// The layout that it has been given.
    #[inline]
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_deref()
    }

    /// The message, as `layout` has it.
    pub fn assemble(&self, layout: &Layout) -> Result<Assembled> {
        let Content::Message { fields, raw, .. } = &self.content else {
            return Err(self.error("an error's record has no fields"));
        };
        input::with_input(None, fields, raw, self.reading, |input| input.assemble(&layout.body))
            .map_err(|error| self.locate(error.in_message(layout.entry().name)))
    }

    /// The bytes of the message's body, and how many of their bits it takes.
    pub fn encode_body(&self, layout: &Layout, context: &Context) -> Result<(Vec<u8>, usize)> {
        self.check_leaf()?;
        layout.write(&self.assemble(layout)?, context).map_err(|error| self.locate(error))
    }
}
