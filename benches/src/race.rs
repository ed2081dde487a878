//! Times several contenders in turns, so that a slow spell of the machine hits them alike.

use std::fmt;
use std::hint::black_box;
use std::time::Duration;

use crate::clock::{core_hertz, seconds_in};

/// A turn is long enough to hide the reading of the clock, in seconds.
const SHORTEST_TURN: f64 = 0.5e-3;

/// Each turn starts with another contender's data in the caches, so there are few.
const MOST_TURNS: f64 = 32.0;

/// What one unit of work takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cost {
    /// CPU time.
    pub seconds: f64,
    /// Core cycles.
    pub cycles: f64,
}

impl Cost {
    /// The cost of `units` units.
    pub fn times(self, units: f64) -> Self {
        Self {
            seconds: self.seconds * units,
            cycles: self.cycles * units,
        }
    }
}

/// One contender's result, for each unit of work.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    /// The fastest turn.
    pub minimum: Cost,
    /// The median turn. Use it for work that is the same each time.
    pub median: Cost,
    /// All the time over all the work. Use it for work that retries.
    pub mean: Cost,
    /// How many units were timed.
    pub units: f64,
}

struct Turn {
    seconds: f64,
    units: f64,
}

struct Contender<'a> {
    /// Makes so many calls, and returns the units of work done.
    repeat: Box<dyn FnMut(u64) -> f64 + 'a>,
    calls_per_turn: u64,
    turns: Vec<Turn>,
    seconds: f64,
}

impl Contender<'_> {
    /// A turn that is too short only warms up, and doubles the next one.
    fn take_turn(&mut self, shortest: f64) {
        let mut units = 0.0;
        let seconds = seconds_in(|| units = (self.repeat)(self.calls_per_turn));
        let too_short = self.turns.is_empty() && seconds < shortest;
        match self.calls_per_turn.checked_mul(2) {
            Some(doubled) if too_short => self.calls_per_turn = doubled,
            _ => {
                self.seconds += seconds;
                self.turns.push(Turn { seconds, units });
            }
        }
    }

    fn timing(&self, hertz: f64) -> Timing {
        let cost = |seconds: f64| Cost {
            seconds,
            cycles: seconds * hertz,
        };
        let mut rates: Vec<f64> = self.turns.iter().map(|t| t.seconds / t.units).collect();
        rates.sort_by(f64::total_cmp);
        let units = self.turns.iter().map(|turn| turn.units).sum();
        Timing {
            minimum: cost(rates[0]),
            median: cost(rates[(rates.len() - 1) / 2]),
            mean: cost(self.seconds / units),
            units,
        }
    }
}

/// Operations to time side by side.
#[derive(Default)]
#[must_use]
pub struct Race<'a> {
    contenders: Vec<Contender<'a>>,
    least_turns: usize,
}

impl<'a> Race<'a> {
    /// A race with no contenders yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a contender whose every call is one unit of work. Its result goes to [`black_box`].
    pub fn enter<T>(self, mut operation: impl FnMut() -> T + 'a) -> Self {
        self.enter_loop(move |calls| {
            for _ in 0..calls {
                black_box(operation());
            }
            calls as f64
        })
    }

    /// Adds a contender that returns how many units of work each call did.
    pub fn enter_counted(self, mut operation: impl FnMut() -> f64 + 'a) -> Self {
        self.enter_loop(move |calls| (0..calls).map(|_| operation()).sum())
    }

    /// Adds a contender with a loop of its own, such as a dependent chain or a loop in C. It is
    /// given a number of repetitions, and returns the units of work done.
    pub fn enter_loop(mut self, repeat: impl FnMut(u64) -> f64 + 'a) -> Self {
        self.contenders.push(Contender {
            repeat: Box::new(repeat),
            calls_per_turn: 1,
            turns: Vec::new(),
            seconds: 0.0,
        });
        self
    }

    /// Gives each contender at least so many turns, even past its budget. The default is one.
    pub fn at_least_turns(mut self, turns: usize) -> Self {
        self.least_turns = turns;
        self
    }

    /// Runs each contender for about `budget`, and returns the results in order of entry. The next
    /// turn always goes to the one that is furthest from done.
    pub fn run(mut self, budget: Duration) -> Vec<Timing> {
        let (budget, least_turns) = (budget.as_secs_f64(), self.least_turns.max(1));
        let hertz_before = core_hertz();
        let progress = |one: &Contender<'_>| {
            (one.seconds / budget).min(one.turns.len() as f64 / least_turns as f64)
        };
        while let Some(next) = self
            .contenders
            .iter_mut()
            .filter(|one| progress(one) < 1.0)
            .min_by(|a, b| progress(a).total_cmp(&progress(b)))
        {
            next.take_turn(SHORTEST_TURN.max(budget / MOST_TURNS));
        }
        let hertz = hertz_before.max(core_hertz());
        self.contenders.iter().map(|c| c.timing(hertz)).collect()
    }
}

impl fmt::Debug for Race<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Race of {}", self.contenders.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_are_for_each_unit_of_work() {
        let mut race = Race::new().enter(|| ());
        let contender = &mut race.contenders[0];
        for (seconds, units) in [(8.0, 2.0), (1.0, 1.0), (6.0, 3.0)] {
            contender.turns.push(Turn { seconds, units });
            contender.seconds += seconds;
        }
        let timing = contender.timing(10.0);
        let cycles = [timing.minimum, timing.median, timing.mean].map(|cost| cost.cycles);
        assert_eq!(cycles, [10.0, 20.0, 25.0]);
    }
}
