use std::cmp::Ordering;
use std::str::FromStr;
use std::time::Duration;

use time::format_description::well_known::Iso8601;
use time::{Date, OffsetDateTime, PrimitiveDateTime};

use super::FilterError;
use super::error::Word;
use crate::{Origin, decimal};

/// A time in an input, as people write one: `12.5`, or `2024-12-25 04:13:20.5`.
///
/// A date is in UTC unless an offset follows it, and may lack its seconds or all of its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// So long after the input's start.
    Elapsed(Duration),
    /// So long after the start of 1970.
    Date(Duration),
}

impl Moment {
    /// Whether a finding comes before, at or after it; `None` if the input tells no time.
    pub fn order_of(self, origin: &Origin) -> Option<Ordering> {
        origin.is_timed.then(|| match self {
            Self::Elapsed(own) => origin.elapsed.cmp(&own),
            Self::Date(own) => origin.time.cmp(&own),
        })
    }
}

impl FromStr for Moment {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<Self, FilterError> {
        let reason =
            "it needs seconds, or a UTC date and time from 1970 on such as 2024-12-25T04:13:20";
        (decimal::seconds(text).map(Self::Elapsed).or_else(|| date(text).map(Self::Date)))
            .ok_or_else(|| Word::new(text, 0..text.len()).error(reason))
    }
}

/// The time from 1970 to a date.
pub(super) fn date(text: &str) -> Option<Duration> {
    let (text, format) = (text.replacen(' ', "T", 1), &Iso8601::PARSING);
    let date = OffsetDateTime::parse(&text, format)
        .or_else(|_| PrimitiveDateTime::parse(&text, format).map(PrimitiveDateTime::assume_utc))
        .or_else(|_| Date::parse(&text, format).map(|date| date.midnight().assume_utc()));
    (date.ok()? - OffsetDateTime::UNIX_EPOCH).try_into().ok()
}
