//! Times contenders in turns, so that a noisy machine slows them all alike.

use std::time::Duration;

use crate::results;
use crate::table::{self, megabytes};

const FIRST_PAGES: &str = ": first pages";

/// The part of one run that counts.
#[derive(Clone, Copy)]
pub struct Turn {
    pub time: Duration,
    /// From the same start, for a server that was asked for pages.
    pub first_pages: Option<Duration>,
    pub peak_memory: Option<u64>,
}

impl Turn {
    pub fn with_memory(self, bytes: u64) -> Self {
        Self {
            peak_memory: Some(bytes),
            ..self
        }
    }
}

impl From<Duration> for Turn {
    fn from(time: Duration) -> Self {
        Self {
            time,
            first_pages: None,
            peak_memory: None,
        }
    }
}

struct Contender<'a> {
    name: String,
    run: Box<dyn FnMut() -> Turn + 'a>,
    turns: Vec<Turn>,
}

impl Contender<'_> {
    fn milliseconds(&self) -> Vec<f64> {
        let mut times: Vec<_> = self
            .turns
            .iter()
            .map(|turn| turn.time.as_secs_f64() * 1e3)
            .collect();
        times.sort_by(f64::total_cmp);
        times
    }

    fn median_memory(&self) -> Option<u64> {
        let mut peaks: Vec<_> = self
            .turns
            .iter()
            .filter_map(|turn| turn.peak_memory)
            .collect();
        peaks.sort_unstable();
        peaks.get(peaks.len() / 2).copied()
    }
}

/// The first contender is ours; the ratios are to its median.
#[must_use]
#[derive(Default)]
pub struct Comparison<'a>(Vec<Contender<'a>>);

impl<'a> Comparison<'a> {
    pub fn with(mut self, name: &str, run: impl FnMut() -> Turn + 'a) -> Self {
        self.0.push(Contender {
            name: name.to_owned(),
            run: Box::new(run),
            turns: Vec::new(),
        });
        self
    }

    /// Runs every contender once a round, after one round that does not count, and prints a table.
    pub fn run(mut self, title: &str, rounds: usize) {
        let count = self.0.len();
        for round in 0..=rounds {
            // Both the start and the direction change, so that none always follows the same rival.
            let mut order: Vec<_> = (0..count).map(|turn| (turn + round / 2) % count).collect();
            if round % 2 == 1 {
                order.reverse();
            }
            for index in order {
                let turn = (self.0[index].run)();
                self.0[index].turns.extend((round > 0).then_some(turn));
            }
        }
        self.report(title, rounds);
        if self.0[0].turns[0].first_pages.is_some() {
            for turn in self.0.iter_mut().flat_map(|contender| &mut contender.turns) {
                turn.time = turn.first_pages.unwrap();
            }
            self.report(&format!("{title}{FIRST_PAGES}"), rounds);
        }
    }

    fn report(&self, title: &str, rounds: usize) {
        let ours = self.0[0].milliseconds()[rounds / 2];
        for contender in &self.0 {
            let median = contender.milliseconds()[rounds / 2];
            results::record(title, &contender.name, median, median / ours);
        }
        if let Some(ours) = self.0[0]
            .median_memory()
            .filter(|_| !title.ends_with(FIRST_PAGES))
        {
            for contender in &self.0 {
                if let Some(bytes) = contender.median_memory() {
                    let case = format!("{title}: peak memory (MB)");
                    results::record(
                        &case,
                        &contender.name,
                        bytes as f64 / 1e6,
                        bytes as f64 / ours as f64,
                    );
                }
            }
        }
        let rows = self.0.iter().map(|contender| {
            let times = contender.milliseconds();
            [
                contender.name.clone(),
                format!("{:.1}", times[rounds / 2]),
                format!("{:.0}-{:.0}", times[0], times[rounds - 1]),
                format!("{:.2}x", times[rounds / 2] / ours),
                contender.median_memory().map(megabytes).unwrap_or_default(),
            ]
        });
        println!("### {title}\n");
        let median = format!("Median of {rounds}, ms");
        table::print(
            ["", &median, "Range", "Time / ours", "Peak memory"],
            &rows.collect::<Vec<_>>(),
        );
    }
}
