//! A finding's time as text.

use std::time::Duration;

use gamewire::Origin;
use time::OffsetDateTime;

use crate::arguments::Clock;

impl Clock {
    /// The time with this many decimals, which is at most 9.
    pub(crate) fn show(self, origin: &Origin, decimals: usize) -> String {
        let mut text = String::new();
        self.write(origin, decimals, &mut text);
        text
    }

    /// Appends the same.
    pub(crate) fn write(self, origin: &Origin, decimals: usize, out: &mut String) {
        let time = if self == Self::Relative { origin.elapsed } else { origin.time };
        let (date, mut digits) =
            ((self == Self::Utc).then(|| date_of(time)).flatten(), itoa::Buffer::new());
        match date.map(|date| (date.date(), date.to_hms())) {
            Some((day, (hour, minute, second))) => {
                *out += &format!("{day}T{hour:02}:{minute:02}:{second:02}")
            }
            None => out.push_str(digits.format(time.as_secs())),
        }
        // Adding 10^9 pads the nanoseconds with zeros.
        out.extend([".", &digits.format(1_000_000_000 + time.subsec_nanos())[1..=decimals]]);
        // A log has no endpoints, and the zone of its clock is not known.
        if date.is_some() && origin.endpoints.is_some() {
            out.push('Z');
        }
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
