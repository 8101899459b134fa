//! How a value moves from each sample of a connection to the next.

use std::collections::HashMap;

use super::Kind;
use super::samples::Place;

/// Fewer rises in a row come by chance too often.
const TELLING_RISES: usize = 4;

/// The units that games' clocks have, by their ticks in a second.
const CLOCKS: [(f64, &str); 3] = [(1.0, "seconds"), (1e3, "milliseconds"), (1e6, "microseconds")];

/// For each sample, the index of the one before it in its connection.
pub(super) fn previous(places: &[Place<'_>]) -> Vec<Option<usize>> {
    let mut latest = HashMap::new();
    places
        .iter()
        .enumerate()
        .map(|(index, place)| latest.insert(place.sample.flow, index))
        .collect()
}

/// Whether the values are a counter's or a clock's, and words for their pace.
pub(super) fn pace(places: &[Place<'_>], values: &[u64], width: u32) -> Option<(Kind, String)> {
    if width < u8::BITS {
        return None;
    }
    let mask = u64::MAX >> (u64::BITS - width);
    let steps: Vec<(u64, Option<f64>)> = (previous(places).into_iter().enumerate())
        .filter_map(|(index, before)| {
            let times = places[index].sample.time.zip(places[before?].sample.time);
            let seconds = times.map(|(now, then)| now.saturating_sub(then).as_secs_f64());
            Some((values[index].wrapping_sub(values[before?]) & mask, seconds))
        })
        .collect();
    // A step of more than a quarter of the way round is taken to go back.
    let forwards: Vec<(u64, Option<f64>)> =
        steps.iter().copied().filter(|it| it.0 <= mask / 4).collect();
    let mut rises: Vec<u64> = forwards.iter().map(|it| it.0).filter(|&step| step > 0).collect();
    if rises.len() < TELLING_RISES || forwards.len() * 10 < steps.len() * 9 {
        return None;
    }
    let ticks: f64 = rises.iter().map(|&step| step as f64).sum();
    let seconds: Option<f64> = forwards.iter().map(|it| it.1).sum();
    let is_at =
        |rate: f64| seconds.is_some_and(|seconds| (0.8..1.25).contains(&(ticks / seconds / rate)));
    let is_by_one = rises.len() == forwards.len() && rises.iter().all(|&step| step == 1);
    if let Some((_, unit)) =
        CLOCKS.into_iter().find(|clock| width > u8::BITS && !is_by_one && is_at(clock.0))
    {
        return Some((Kind::Clock, format!("keeps time in {unit}")));
    }
    rises.sort_unstable();
    let usual = rises[rises.len() / 2];
    (rises.len() * 2 > steps.len()).then(|| (Kind::Counter, format!("rises by about {usual}")))
}
