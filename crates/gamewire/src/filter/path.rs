//! From a path to the values that a finding has there.

use std::net::SocketAddr;
use std::ops::ControlFlow;

use gamewire_core::inspect::{MASK, Struct, View};

use super::{FilterError, grammar, resolve};
use crate::schema::Schema;
use crate::{Content, Finding, Origin};

/// The name of some values of a finding.
///
/// | path | names |
/// | --- | --- |
/// | `health`, `position.x` | that field of any message. Through a list it means each element, and `players[0].name` one |
/// | `onfoot_sync.health`, `samp.onfoot_sync.health` | that of one message |
/// | `samp.any.health` | each number of that name, however deep in a message |
/// | `samp`, `samp.chat` | the whole of such a message: all its fields, or else the text of an error or a warning |
/// | `message`, `protocol`, `direction`, `frame`, `time`, `src`, `dst` | the finding's own, as its record has them. An error has the `message` that is malformed |
/// | `gamewire.error`, `gamewire.warning` | the text of an error or a warning |
#[derive(Clone, Debug)]
pub struct Path(pub(super) Vec<Reading>);

/// One way to understand a path. In `ping.time`, `ping` may be a message or a field.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub(super) game: Option<&'static str>,
    pub(super) message: Option<&'static str>,
    pub(super) part: Part,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Own(Own),
    /// No steps lead to the message itself.
    Field(Vec<Step>),
    AnyNumber(String),
}

/// A name, and the index that follows it.
pub(super) type Step = (String, Option<usize>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Own {
    Message,
    Protocol,
    Direction,
    Frame,
    Time,
    Source,
    Destination,
    Error,
    Warning,
}

/// What a [`Path`] leads to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// A field, or a name or number of the finding's own.
    Field(View<'a>),
    /// The time of this place.
    Time(Origin),
    /// The sender or the receiver.
    Endpoint(SocketAddr),
}

pub(super) type Visitor<'v> = &'v mut dyn FnMut(Value<'_>) -> ControlFlow<()>;

impl Path {
    /// The path that `text` spells.
    ///
    /// # Errors
    ///
    /// If it is no path, or no message has it.
    pub fn new(text: &str, schema: &Schema) -> Result<Self, FilterError> {
        Ok(resolve::resolve(&grammar::path(text)?, schema)?.0)
    }

    /// Calls `visit` with each value, in wire order. With `redact`, a secret field gives the text
    /// [`MASK`]; opaque bytes and groups are left for [`Shown`](gamewire_core::inspect::Shown) to mask.
    pub fn for_each(&self, finding: &Finding<'_>, redact: bool, mut visit: impl FnMut(Value<'_>)) {
        let visit = &mut |value: Value<'_>| {
            visit(value);
            ControlFlow::Continue(())
        };
        let _ = self.walk(finding, Walk { redact, opens_lists: true, visit });
    }

    pub(super) fn any(
        &self,
        finding: &Finding<'_>,
        mut test: impl FnMut(Value<'_>) -> bool,
    ) -> bool {
        let visit = &mut |value: Value<'_>| {
            if test(value) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.walk(finding, Walk { redact: false, opens_lists: true, visit }).is_break()
    }

    /// An empty list is there too.
    pub(super) fn is_in(&self, finding: &Finding<'_>) -> bool {
        let visit = &mut |_: Value<'_>| ControlFlow::Break(());
        self.walk(finding, Walk { redact: false, opens_lists: false, visit }).is_break()
    }

    /// Whether it leads to a message's name or into its fields, and not to where it was found.
    pub(super) fn is_of_message(&self) -> bool {
        self.0.iter().any(|reading| match &reading.part {
            Part::Own(own) => *own == Own::Message,
            // A protocol's name alone does not single out a message.
            Part::Field(steps) => !steps.is_empty() || reading.message.is_some(),
            Part::AnyNumber(_) => true,
        })
    }

    fn walk(&self, finding: &Finding<'_>, mut walk: Walk<'_>) -> ControlFlow<()> {
        for Reading { game, message, part } in &self.0 {
            if game.is_none_or(|name| finding.game.is_some_and(|game| game.name == name))
                && message.is_none_or(|name| message_name(finding) == Some(name))
            {
                walk.part(finding, part)?;
            }
        }
        ControlFlow::Continue(())
    }
}

fn message_name<'a>(finding: &Finding<'a>) -> Option<&'a str> {
    match finding.content {
        Content::Message(item, _) => Some(item.name()),
        Content::Error(error) => error.message(),
        _ => None,
    }
}

struct Walk<'v> {
    redact: bool,
    /// Whether a list at the path's end gives its elements, or else itself.
    opens_lists: bool,
    visit: Visitor<'v>,
}

impl Walk<'_> {
    fn part(&mut self, finding: &Finding<'_>, part: &Part) -> ControlFlow<()> {
        let is_masked = self.redact && finding.may_be_misframed;
        match (part, finding.item().map(|item| item.parts().1)) {
            (Part::Own(own), _) => self.own(finding, *own),
            (Part::Field(steps), None) if steps.is_empty() => {
                self.own(finding, Own::Error)?;
                self.own(finding, Own::Warning)
            }
            (_, None) => ControlFlow::Continue(()),
            (Part::Field(steps), Some(fields)) => {
                self.follow(View::Struct(fields), steps, is_masked)
            }
            (Part::AnyNumber(name), Some(fields)) => {
                self.search(View::Struct(fields), name, false, is_masked)
            }
        }
    }

    fn own(&mut self, finding: &Finding<'_>, own: Own) -> ControlFlow<()> {
        let (origin, text) = (finding.origin, |text| Value::Field(View::Text(text)));
        let (endpoints, error_text) =
            (origin.and_then(|origin| origin.endpoints), &mut String::new());
        let value = match (own, finding.content) {
            (Own::Message, _) => message_name(finding).map(text),
            (Own::Protocol, _) => finding.game.map(|game| text(game.name)),
            (Own::Direction, _) => finding.direction.map(|direction| text(direction.name())),
            (Own::Frame, _) => origin.map(|origin| Value::Field(View::Unsigned(origin.frame))),
            (Own::Time, _) => origin.filter(|origin| origin.is_timed).map(Value::Time),
            (Own::Source, _) => endpoints.map(|ends| Value::Endpoint(ends.0)),
            (Own::Destination, _) => endpoints.map(|ends| Value::Endpoint(ends.1)),
            (Own::Warning, Content::Warning(reason)) => Some(text(reason)),
            (Own::Error, Content::Error(error)) => {
                let redacted = self.redact.then(|| finding.redacted_error()).flatten();
                *error_text = redacted.as_ref().unwrap_or(error).to_string();
                Some(text(error_text))
            }
            (Own::Warning | Own::Error, _) => None,
        };
        value.map_or(ControlFlow::Continue(()), &mut self.visit)
    }

    fn follow(&mut self, view: View<'_>, steps: &[Step], is_masked: bool) -> ControlFlow<()> {
        match (view, steps) {
            (View::List(list), _) if self.opens_lists || !steps.is_empty() => {
                list.items().try_for_each(|item| self.follow(item.view(), steps, is_masked))
            }
            (_, []) => self.give(view, is_masked),
            (_, [(name, index), rest @ ..]) => for_each_part(view, &mut |own, part, is_secret| {
                let part = match (index, part) {
                    _ if own != name => None,
                    (None, _) => Some(part),
                    (Some(index), View::List(list)) => list.item(*index).map(|item| item.view()),
                    (Some(_), _) => None,
                };
                let is_masked = is_masked || (self.redact && is_secret);
                part.map_or(ControlFlow::Continue(()), |part| self.follow(part, rest, is_masked))
            }),
        }
    }

    fn search(
        &mut self,
        view: View<'_>,
        name: &str,
        has_name: bool,
        is_masked: bool,
    ) -> ControlFlow<()> {
        match view {
            View::List(list) => list
                .items()
                .try_for_each(|item| self.search(item.view(), name, has_name, is_masked)),
            _ if has_name && view.is_number() => self.give(view, is_masked),
            _ => for_each_part(view, &mut |own, part, is_secret| {
                self.search(part, name, own == name, is_masked || (self.redact && is_secret))
            }),
        }
    }

    fn give(&mut self, view: View<'_>, is_masked: bool) -> ControlFlow<()> {
        match view {
            View::Absent => ControlFlow::Continue(()),
            _ => (self.visit)(Value::Field(if is_masked { View::Text(MASK) } else { view })),
        }
    }
}

/// Calls `visit` with each key that the value's JSON object has, its value, and whether it is secret.
fn for_each_part(
    view: View<'_>,
    visit: &mut dyn FnMut(&str, View<'_>, bool) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let fields: &dyn Struct = match view {
        View::Struct(fields) => fields,
        View::Choice(kind, fields) => {
            visit("kind", View::Text(kind), false)?;
            fields
        }
        View::Vector(names, values) => {
            let mut parts = names.iter().zip(values);
            return parts.try_for_each(|(name, value)| visit(name, View::Float(value), false));
        }
        _ => return ControlFlow::Continue(()),
    };
    fields.visit(&mut |info, part| visit(info.name(), part, info.is_secret()))
}
