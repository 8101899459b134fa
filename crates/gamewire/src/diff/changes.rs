//! Where two partners differ.

use std::fmt::Write;

use gamewire_core::inspect::{MASK, Shown, View};

use super::Rules;
use super::align::{Pair, align};
use super::conversation::{Body, Said};
use super::key::{Key, Withheld};
use super::tree::{Form, Node, Plain};

/// The path of the change between a sound message and a malformed one.
const ERROR_PATH: &str = "gamewire.error";

/// One value that differs between two messages.
#[derive(Clone, Debug)]
pub struct Change<'a> {
    path: String,
    values: [View<'a>; 2],
    is_secret: bool,
}

impl<'a> Change<'a> {
    /// Where it is, as in `players[2].name`. An index is that in A, unless only B has the element.
    ///
    /// It is `data` for the bytes of two malformed messages, and `gamewire.error` if one is sound.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What A and B have there, which may be [`View::Absent`]. With `redact`, a secret gives the text
    /// [`MASK`]; opaque bytes and groups are left for [`Shown`] to mask.
    pub fn values(&self, redact: bool) -> [View<'a>; 2] {
        self.values.map(|view| match view {
            View::Absent => view,
            _ if redact && self.is_secret => View::Text(MASK),
            _ => view,
        })
    }

    /// The same as text that is safe to print in a terminal.
    pub fn shown(&self, redact: bool) -> [Shown<'a>; 2] {
        self.values(redact).map(|view| Shown::new(view, redact))
    }
}

/// How both sides are looked at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens<'a> {
    pub(super) rules: &'a Rules,
    pub(super) withheld: Withheld,
}

impl<'a> Lens<'a> {
    /// The key of a message, unless it is ignored.
    pub(super) fn key(self, said: Said<'_>) -> Option<Key> {
        let id = said.entry.item().and_then(|item| item.parts().1.opaque_id());
        let (own, heading) = (self.node(said)?, said.heading().and_then(|it| self.node(it)));
        Some(Key::new((said.entry.name(), id), [&own].into_iter().chain(&heading), self.withheld))
    }

    pub(super) fn differ(self, a: Said<'_>, b: Said<'_>) -> bool {
        is_sound(a) != is_sound(b) || self.nodes(a, b).any(|(_, a, b)| !are_same(&a, &b))
    }

    pub(super) fn changes(self, a: Said<'a>, b: Said<'a>) -> Vec<Change<'a>> {
        if is_sound(a) != is_sound(b) {
            let values = [a, b].map(|said| match &said.entry.body {
                Body::Malformed(malformed) => View::Text(&malformed.reason),
                Body::Message(..) => View::Absent,
            });
            // A reason may quote the bytes.
            return vec![Change { path: ERROR_PATH.to_owned(), values, is_secret: true }];
        }
        let mut search =
            Search { withheld: self.withheld, path: String::new(), changes: Vec::new() };
        for (path, a, b) in self.nodes(a, b) {
            path.clone_into(&mut search.path);
            search.compare(Some(&a), Some(&b));
        }
        search.changes
    }

    fn node<'s>(self, said: Said<'s>) -> Option<Node<'s>> {
        let (game, name) = (said.connection().game.name, said.entry.name());
        (!self.rules.ignores_message(game, name, !is_sound(said)))
            .then(|| Node::of(said, self.rules))
    }

    /// The two headings, if both have one, and the two messages; each with the start of its paths.
    fn nodes<'s>(
        self,
        a: Said<'s>,
        b: Said<'s>,
    ) -> impl Iterator<Item = (&'static str, Node<'s>, Node<'s>)> {
        let headings = a.heading().zip(b.heading()).map(|(a, b)| (a.entry.name(), a, b));
        let pairs = headings.into_iter().chain([("", a, b)]);
        pairs.filter_map(move |(path, a, b)| Some((path, self.node(a)?, self.node(b)?)))
    }
}

fn is_sound(said: Said<'_>) -> bool {
    said.entry.item().is_some()
}

fn are_same(a: &Node<'_>, b: &Node<'_>) -> bool {
    match (&a.form, &b.form) {
        (Form::Any, _) | (_, Form::Any) | (Form::Opened, Form::Opened) => true,
        (Form::List(a), Form::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_same(a, b))
        }
        (Form::Group(a), Form::Group(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && are_same(&a.1, &b.1))
        }
        (Form::List(_) | Form::Group(_), _) | (_, Form::List(_) | Form::Group(_)) => false,
        (Form::Garbled(a), Form::Garbled(b)) => a == b,
        _ => Plain::of(a.view) == Plain::of(b.view),
    }
}

struct Search<'a> {
    withheld: Withheld,
    path: String,
    changes: Vec<Change<'a>>,
}

type Part<'a> = (&'static str, Node<'a>);

impl<'a> Search<'a> {
    fn compare(&mut self, a: Option<&Node<'a>>, b: Option<&Node<'a>>) {
        if let (Some(a), Some(b)) = (a, b) {
            match (&a.form, &b.form) {
                _ if are_same(a, b) => return,
                (Form::List(a), Form::List(b)) => return self.compare_lists(a, b),
                (Form::Group(own), Form::Group(other)) if a.kind() == b.kind() => {
                    return self.compare_groups(own, other);
                }
                _ => {}
            }
        }
        self.changes.push(Change {
            path: self.path.clone(),
            values: [a, b].map(|node| node.map_or(View::Absent, |node| node.view)),
            is_secret: a.into_iter().chain(b).any(|node| node.is_secret),
        });
    }

    fn compare_groups(&mut self, a: &[Part<'a>], b: &[Part<'a>]) {
        let (start, dot) = (self.path.len(), if self.path.is_empty() { "" } else { "." });
        let only_in_b = b.iter().filter(|part| find(a, part.0).is_none());
        for (name, _) in a.iter().chain(only_in_b) {
            self.path.extend([dot, name]);
            self.compare(find(a, name), find(b, name));
            self.path.truncate(start);
        }
    }

    fn compare_lists(&mut self, a: &[Node<'a>], b: &[Node<'a>]) {
        let key = |node: &Node<'a>| Key::new(node.kind(), [node], self.withheld);
        let [keys_a, keys_b]: [Vec<Key>; 2] = [a, b].map(|list| list.iter().map(key).collect());
        let differs = |pair: &Pair| match *pair {
            [Some(own), Some(other)] => !are_same(&a[own], &b[other]),
            _ => true,
        };
        let mut pairs = align(&keys_a, &keys_b);
        pairs.retain(differs);
        // In a list of fixed slots, it is the place that tells what an element is.
        if a.len() == b.len() {
            let in_place: Vec<Pair> =
                (0..a.len()).map(|at| [Some(at); 2]).filter(differs).collect();
            pairs = if in_place.len() <= pairs.len() { in_place } else { pairs };
        }
        let start = self.path.len();
        for [own, other] in pairs {
            write!(self.path, "[{}]", own.or(other).unwrap_or(0)).ok();
            self.compare(own.map(|at| &a[at]), other.map(|at| &b[at]));
            self.path.truncate(start);
        }
    }
}

fn find<'p, 'a>(parts: &'p [Part<'a>], name: &str) -> Option<&'p Node<'a>> {
    parts.iter().find(|part| part.0 == name).map(|part| &part.1)
}
