//! Picks findings with the syntax of Wireshark's display filters, and their values by path.
//!
//! ```
//! # #[cfg(feature = "samp")] {
//! use gamewire::filter::Filter;
//! use gamewire::schema::Schema;
//! use gamewire::{Codec, Direction, Edition};
//!
//! let schema = Schema::new(Edition::V2);
//! let filter = Filter::new("money >= 1000 and direction == c2s", &schema)?;
//! let codec = Codec::new("samp", Direction::ToServer)?.with_layer("packet")?;
//! codec.decode(&[0xcd, 0xe8, 3, 0, 0, 0, 0, 0, 0], |finding| assert!(filter.matches(finding)));
//!
//! let error = Filter::new("monney >= 1000", &schema).unwrap_err();
//! assert_eq!(error.to_string(), "column 1: no message has `monney`; did you mean `money`?");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | a test | holds if |
//! | --- | --- |
//! | a [`Path`] alone | the finding has it |
//! | `==`, `<`, `<=`, `>`, `>=`, or `eq`, `lt`, `le`, `gt`, `ge` | any of the path's values compares so |
//! | `!=` or `ne` | it has values, and none is equal |
//! | `in {1, 5..9}`, `not in {..}` | as `==` and `!=`, for a set |
//! | `contains "text"` | any value has this text or these bytes in it |
//! | `matches "regex"` or `~` | any value matches, in any case |
//! | `& 0x10`, alone or before a comparison | any value has one of these bits, or those bits compare so |
//!
//! `not`, `and`, `xor` and `or` join tests, and bind in that order. They can be written `!`, `&&`, `^^`
//! and `||`.

mod check;
mod coverage;
mod error;
mod grammar;
mod literal;
mod moment;
mod path;
mod resolve;

use self::check::Check;
pub(crate) use self::coverage::Trail;
pub use self::error::FilterError;
use self::grammar::{Expression, TestSyntax};
pub use self::moment::Moment;
pub use self::path::{Path, Value};
use crate::schema::Schema;
use crate::{Finding, limits};

/// A test of one finding at a time.
#[derive(Clone, Debug)]
pub struct Filter(Expression<Test>);

#[derive(Clone, Debug)]
struct Test {
    path: Path,
    check: Check,
}

impl Filter {
    /// The filter that `text` spells. A blank one matches everything.
    ///
    /// # Errors
    ///
    /// If the syntax is wrong, a path is no message's, a value suits none of its path's fields, or a
    /// [limit](limits::FILTER_BYTES) is passed.
    pub fn new(text: &str, schema: &Schema) -> Result<Self, FilterError> {
        let (mut tests, mut patterns) = (0, 0);
        let mut compile = |TestSyntax { path, check }: TestSyntax<'_>| {
            (tests, patterns) = (tests + 1, patterns + usize::from(check.is_pattern()));
            path.word.within("tests", tests, limits::FILTER_TESTS)?;
            path.word.within("regular expressions", patterns, limits::FILTER_PATTERNS)?;
            let (resolved, types) = resolve::resolve(&path, schema)?;
            Ok(Test { path: resolved, check: Check::new(check, path.word, &types, schema)? })
        };
        grammar::filter(text)?.try_map(&mut compile).map(Self)
    }

    /// Whether the finding passes.
    pub fn matches(&self, finding: &Finding<'_>) -> bool {
        self.0.holds(&|test| test.check.holds(&test.path, finding))
    }

    /// Whether one of its tests holds of this very message's name or fields. That tells a wrapper
    /// which was asked for from one which passes only for its time or its address.
    #[doc(hidden)]
    pub fn asks_for(&self, finding: &Finding<'_>) -> bool {
        self.0.asserts(&|Test { path, check }| {
            path.is_of_message() && !check.is_negated() && check.holds(path, finding)
        })
    }
}

impl<T> Expression<T> {
    fn try_map<U, E>(self, map: &mut impl FnMut(T) -> Result<U, E>) -> Result<Expression<U>, E> {
        Ok(match self {
            Self::Test(test) => Expression::Test(map(test)?),
            Self::Not(inner) => Expression::Not(Box::new(inner.try_map(map)?)),
            Self::Joined(joint, parts) => {
                let parts = parts.into_iter().map(|part| part.try_map(map));
                Expression::Joined(joint, parts.collect::<Result<_, _>>()?)
            }
        })
    }

    fn holds(&self, test: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Test(own) => test(own),
            Self::Not(inner) => !inner.holds(test),
            Self::Joined(joint, parts) => joint.join(parts.iter().map(|part| part.holds(test))),
        }
    }

    /// Whether any test holds that is not negated.
    fn asserts(&self, test: &impl Fn(&T) -> bool) -> bool {
        match self {
            Self::Test(own) => test(own),
            Self::Not(_) => false,
            Self::Joined(_, parts) => parts.iter().any(|part| part.asserts(test)),
        }
    }
}
