//! Times from their decimal digits, all of which a double could not hold.

use std::time::Duration;

/// The nanoseconds that the digits after a decimal point stand for.
pub(crate) fn nanoseconds(fraction: &str) -> Option<u32> {
    let digits = fraction.get(..9).unwrap_or(fraction);
    let value: u32 =
        digits.parse().ok().filter(|_| fraction.bytes().all(|it| it.is_ascii_digit()))?;
    Some(value * 10_u32.pow(9 - digits.len() as u32))
}

/// A number of seconds, as JSON writes one.
pub(crate) fn seconds(number: &str) -> Option<Duration> {
    let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
    let exact = whole
        .parse()
        .ok()
        .zip(nanoseconds(fraction))
        .map(|(whole, nanos)| Duration::new(whole, nanos));
    exact.or_else(|| Duration::try_from_secs_f64(number.parse().ok()?).ok())
}
