//! Timing two implementations of the same work against each other.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 201;
const ROUND_TIME: Duration = Duration::from_millis(2);

/// The median time of a pass of each side, and the median of their ratio.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// One pass of gamewire.
    pub ours: Duration,
    /// One pass of the baseline.
    pub baseline: Duration,
    /// gamewire's speed over the baseline's.
    pub ratio: f64,
}

/// Times short rounds of the two in turn, so that both meet the same noise.
pub fn race(mut ours: impl FnMut(), mut baseline: impl FnMut()) -> Outcome {
    let passes = ROUND_TIME.div_duration_f64(time(16, &mut baseline)).ceil() as u32;
    let mut round = |index: usize| {
        if index.is_multiple_of(2) {
            (time(passes, &mut ours), time(passes, &mut baseline))
        } else {
            let theirs = time(passes, &mut baseline);
            (time(passes, &mut ours), theirs)
        }
    };
    let rounds: Vec<(Duration, Duration)> = (0..ROUNDS).map(&mut round).collect();
    let median = |of: fn(&(Duration, Duration)) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(of).collect();
        *values.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1
    };
    Outcome {
        ours: Duration::from_secs_f64(median(|round| round.0.as_secs_f64())),
        baseline: Duration::from_secs_f64(median(|round| round.1.as_secs_f64())),
        ratio: median(|round| round.1.div_duration_f64(round.0)),
    }
}

fn time(passes: u32, pass: &mut impl FnMut()) -> Duration {
    let start = Instant::now();
    (0..passes).for_each(|_| black_box(&mut *pass)());
    start.elapsed() / passes
}
