//! The time of a log's entries, from whatever their headers tell of it.

use std::time::Duration;

use time::{Date, Month, UtcDateTime};

use super::header::{Group, Header};
use crate::Origin;

const HOUR: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(super) struct Clock {
    /// The time of the first entry that had one, and of the latest.
    times: Option<(Duration, Duration)>,
    /// Where the clock of a log without dates last started anew.
    turned_at: Duration,
}

impl Clock {
    pub(super) fn set(&mut self, time: Duration) {
        self.times = Some((self.times.map_or(time, |(first, _)| first), time));
    }

    pub(super) fn origin(&self, frame: u64) -> Origin {
        let (first, time) = self.times.unwrap_or_default();
        Origin {
            frame,
            time,
            elapsed: time.saturating_sub(first),
            endpoints: None,
            is_timed: self.times.is_some(),
        }
    }

    pub(super) fn read(&mut self, header: &Header<'_>) {
        let latest = self.times.unwrap_or_default().1;
        let millis =
            |group| header.number::<u32>(group).map(|count| Duration::from_millis(count.into()));
        let time = match header.text(Group::Clock).and_then(time_of_day) {
            Some(clock) => {
                let clock = clock + millis(Group::Millis).unwrap_or_default();
                Some(
                    midnight(header)
                        .unwrap_or_else(|| self.turn(latest, clock))
                        .saturating_add(clock),
                )
            }
            None => {
                millis(Group::Ticks).or_else(|| Some(latest.saturating_add(millis(Group::Delay)?)))
            }
        };
        time.into_iter().for_each(|time| self.set(time));
    }

    /// Where the clock last started anew, now that it shows `clock`. The end of summer time sets it
    /// back by an hour, and is not that.
    fn turn(&mut self, latest: Duration, clock: Duration) -> Duration {
        let before = latest.saturating_sub(self.turned_at);
        if before > clock + 2 * HOUR {
            // A clock of 12 hours with no AM or PM goes from 12:59 to 01:00.
            let is_half_day = (before.as_secs() / 3600, clock.as_secs() / 3600) == (12, 1);
            self.turned_at =
                self.turned_at.saturating_add(if is_half_day { 12 * HOUR } else { 24 * HOUR });
        }
        self.turned_at
    }
}

/// The last word of a text that is a time of day, with any `AM` or `PM` after it.
fn time_of_day(text: &str) -> Option<Duration> {
    let mut half = None;
    text.split_whitespace().rev().find_map(|word| {
        half = [("AM", 0), ("PM", 12)].iter().find(|it| it.0 == word).map(|it| it.1).or(half);
        digits_of_time(word, half)
    })
}

/// Reads `21:07:10` or `21:07:10.0417`, in the `half` of the day that starts at that hour. Some locales
/// put dots between all the parts.
fn digits_of_time(word: &str, half: Option<u64>) -> Option<Duration> {
    let mut parts = word.split([':', '.']);
    let mut next = || parts.next()?.parse::<u8>().ok().map(u64::from);
    let (hours, minutes, seconds) = (next()?, next()?, next()?);
    let hours = half.map_or(hours, |start| start + hours % 12);
    let nanos = parts.next().and_then(crate::decimal::nanoseconds).unwrap_or(0);
    Some(Duration::new((hours * 60 + minutes) * 60 + seconds, nanos))
}

/// The start of the header's day, since 1970. No log names its time zone, so it is read as UTC.
fn midnight(header: &Header<'_>) -> Option<Duration> {
    let numbers = |group| {
        let mut parts = header.text(group)?.split(['/', '-']).map(|part| part.parse::<u16>().ok());
        Some([parts.next()??, parts.next()??, parts.next()??])
    };
    let [year, month, day] = numbers(Group::Ymd)
        .or_else(|| numbers(Group::Dmy).map(|[day, month, year]| [year, month, day]))?;
    let month = Month::try_from(u8::try_from(month).ok()?).ok()?;
    let date = Date::from_calendar_date(year.into(), month, day.try_into().ok()?).ok()?;
    (date - UtcDateTime::UNIX_EPOCH.date()).try_into().ok()
}
