//! What a test asks of its path's values.

use std::cmp::Ordering;

use gamewire_core::inspect::{Names, View};
use regex::bytes::{Regex, RegexBuilder};

use super::error::Word;
use super::grammar::{CheckSyntax, Relation};
use super::literal::{Literal, integer_of};
use super::path::Own;
use super::resolve::Type;
use super::{FilterError, Path, Value};
use crate::Finding;
use crate::limits::FILTER_PATTERN_BYTES;
use crate::schema::{Kind, Schema};

#[derive(Clone, Debug)]
pub(super) enum Check {
    IsThere,
    HasBits(Literal),
    Compares {
        mask: Option<Literal>,
        relation: Relation,
        /// Each value, and the last one if it starts a range.
        set: Vec<(Literal, Option<Literal>)>,
    },
    Contains(Literal),
    Matches(Regex),
}

impl Check {
    pub(super) fn new(
        CheckSyntax { mask, relation }: CheckSyntax<'_>,
        path: Word<'_>,
        types: &[Type],
        schema: &Schema,
    ) -> Result<Self, FilterError> {
        let mask = mask.map(|word| bit_mask(word, path, types)).transpose()?;
        let Some((relation, set)) = relation else {
            return Ok(mask.map_or(Self::IsThere, Self::HasBits));
        };
        if let (Relation::Contains | Relation::Matches, &[(word, _)]) = (relation, &set[..]) {
            if mask.is_some() || !types.iter().any(|&ty| is_searchable(ty)) {
                return Err(path.error(format_args!("`{}` is no text to search in", path.text)));
            }
            let literal = Literal::new(word)?;
            return match relation {
                Relation::Contains => Ok(Self::Contains(literal)),
                _ => pattern(&literal.text).map(Self::Matches).map_err(|it| word.error(it)),
            };
        }
        let comparable = |word: Word<'_>| comparable(word, path, types, schema);
        let set = set
            .into_iter()
            .map(|(first, last)| Ok((comparable(first)?, last.map(comparable).transpose()?)));
        Ok(Self::Compares { mask, relation, set: set.collect::<Result<_, _>>()? })
    }

    pub(super) fn is_negated(&self) -> bool {
        matches!(self, Self::Compares { relation: Relation::Unequal, .. })
    }

    pub(super) fn holds(&self, path: &Path, finding: &Finding<'_>) -> bool {
        let any_passes = || path.any(finding, |value| self.passes(value));
        match self {
            Self::IsThere => path.is_in(finding),
            _ if self.is_negated() => path.any(finding, |_| true) && !any_passes(),
            _ => any_passes(),
        }
    }

    /// Whether one value passes. For `!=`, that is whether it is equal.
    fn passes(&self, value: Value<'_>) -> bool {
        match (self, value) {
            (Self::IsThere, _) => true,
            (Self::HasBits(mask), _) => masked(value, mask).is_some_and(|(bits, _)| bits != 0),
            (Self::Compares { mask, relation, set }, _) => {
                let order = |literal: &Literal| match mask {
                    Some(mask) => masked(value, mask)
                        .and_then(|(bits, names)| literal.order_of_integer(bits, names)),
                    None => literal.order_of(value),
                };
                set.iter().any(|(first, last)| match last {
                    Some(last) => {
                        order(first).is_some_and(Ordering::is_ge)
                            && order(last).is_some_and(Ordering::is_le)
                    }
                    None => order(first).is_some_and(|order| relation.allows(order)),
                })
            }
            (Self::Contains(literal), Value::Field(View::Bytes(bytes))) => literal
                .bytes
                .as_ref()
                .is_some_and(|part| memchr::memmem::find(bytes, part).is_some()),
            (Self::Contains(literal), _) => search(value, |text| text.contains(&literal.text)),
            (Self::Matches(pattern), Value::Field(View::Bytes(bytes))) => pattern.is_match(bytes),
            (Self::Matches(pattern), _) => search(value, |text| pattern.is_match(text.as_bytes())),
        }
    }
}

impl Relation {
    fn allows(self, order: Ordering) -> bool {
        match self {
            Self::Less => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::AtLeast => order.is_ge(),
            Self::Equal | Self::Unequal | Self::Contains | Self::Matches => order.is_eq(),
        }
    }
}

/// The literal, if any of the path's fields can be compared with it.
fn comparable(
    word: Word<'_>,
    path: Word<'_>,
    types: &[Type],
    schema: &Schema,
) -> Result<Literal, FilterError> {
    let (literal, mut wanted) = (Literal::new(word)?, String::new());
    for &ty in types {
        match literal.suits(ty, schema) {
            Ok(()) => return Ok(literal),
            // The first type speaks for all, unless a later one has a suggestion.
            Err(own) if wanted.is_empty() || (own.ends_with('?') && !wanted.ends_with('?')) => {
                wanted = own
            }
            Err(_) => {}
        }
    }
    Err(word
        .error(format_args!("`{}` does not suit `{}`, which takes {wanted}", word.text, path.text)))
}

fn bit_mask(word: Word<'_>, path: Word<'_>, types: &[Type]) -> Result<Literal, FilterError> {
    let (literal, mut reason) = (Literal::new(word)?, format!("`{}` is no integer", path.text));
    for ty in types {
        let names = match *ty {
            Type::Field(Kind::Integer { names, .. }) => names,
            Type::Own(Own::Frame) => None,
            _ => continue,
        };
        if literal.integer_among(names).is_some() {
            return Ok(literal);
        }
        if !reason.ends_with('?') {
            let hint = names.map(|names| names.suggestion(&literal.text)).unwrap_or_default();
            reason = format!("`{}` names no bits of `{}`{hint}", word.text, path.text);
        }
    }
    Err(word.error(reason))
}

fn masked(value: Value<'_>, mask: &Literal) -> Option<(i128, Option<&'static Names>)> {
    let Value::Field(view) = value else { return None };
    let (number, names) = integer_of(view)?;
    Some((number & mask.integer_among(names)?, names))
}

fn is_searchable(ty: Type) -> bool {
    match ty {
        Type::Own(own) => !matches!(own, Own::Frame | Own::Time),
        Type::Field(kind) => matches!(
            kind,
            Kind::Text | Kind::Bytes | Kind::Member(_) | Kind::Integer { names: Some(_), .. }
        ),
    }
}

/// Named values and endpoints are searched as they are shown.
fn search(value: Value<'_>, test: impl Fn(&str) -> bool) -> bool {
    match value {
        Value::Field(View::Text(text)) => test(text),
        Value::Field(view @ View::Named(..)) => test(&view.to_string()),
        Value::Endpoint(end) => test(&end.to_string()),
        _ => false,
    }
}

fn pattern(text: &str) -> Result<Regex, String> {
    let built =
        RegexBuilder::new(text).case_insensitive(true).size_limit(FILTER_PATTERN_BYTES).build();
    // The crate's own message draws the pattern over several lines, and ends with the reason.
    built.map_err(|error| {
        let text = error.to_string();
        let reason = text.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("this is no regular expression that can be used: {reason}")
    })
}
