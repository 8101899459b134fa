//! A finding's time as text.

use std::time::Duration;

use gamewire::Origin;
use time::OffsetDateTime;

use crate::arguments::Clock;

impl Clock {
    /// The time with this many decimals, which is at most 9.
    pub(crate) fn show(self, origin: &Origin, decimals: usize) -> String {
        let time = if self == Self::Relative { origin.elapsed } else { origin.time };
        let fraction = time.subsec_nanos() / 10_u32.pow(9 - decimals as u32);
        let Some(date) = date_of(time).filter(|_| self == Self::Utc) else {
            return format!("{}.{fraction:0decimals$}", time.as_secs());
        };
        // A log has no endpoints, and the zone of its clock is not known.
        let zone = if origin.endpoints.is_some() { "Z" } else { "" };
        let (hour, minute, second) = date.to_hms();
        format!("{}T{hour:02}:{minute:02}:{second:02}.{fraction:0decimals$}{zone}", date.date())
    }

    /// The time with microseconds, or with nanoseconds if it has any.
    pub(crate) fn show_exactly(self, origin: &Origin) -> String {
        let has_nanoseconds = |time: Duration| !time.subsec_nanos().is_multiple_of(1000);
        self.show(
            origin,
            if [origin.time, origin.elapsed].into_iter().any(has_nanoseconds) { 9 } else { 6 },
        )
    }
}

/// A damaged capture may hold a time past the year 9999.
fn date_of(time: Duration) -> Option<OffsetDateTime> {
    OffsetDateTime::from_unix_timestamp(time.as_secs().try_into().ok()?).ok()
}
