//! Timing contenders in turns, so that a noisy machine slows them all alike.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::support::Run;

/// Does the job once and says how long the part that counts took.
pub type Contender<'a> = &'a mut dyn FnMut() -> Duration;

/// The times of one contender, in milliseconds.
pub struct Times {
    sorted: Vec<f64>,
}

impl Times {
    pub fn median(&self) -> f64 {
        self.sorted[self.sorted.len() / 2]
    }

    pub fn range(&self) -> String {
        format!(
            "{:.0}-{:.0}",
            self.sorted[0],
            self.sorted[self.sorted.len() - 1]
        )
    }
}

/// Runs every contender once a round, after one round that does not count.
pub fn interleave<const N: usize>(rounds: usize, contenders: [Contender; N]) -> [Times; N] {
    let mut times = [const { Vec::new() }; N];
    for round in 0..=rounds {
        // Both the start and the direction change, so that none always follows the same rival.
        let mut order: [usize; N] = std::array::from_fn(|turn| (turn + round / 2) % N);
        if round % 2 == 1 {
            order.reverse();
        }
        for index in order {
            let time = contenders[index]();
            if round > 0 {
                times[index].push(time.as_secs_f64() * 1e3);
            }
        }
    }
    times.map(|mut sorted| {
        sorted.sort_by(f64::total_cmp);
        Times { sorted }
    })
}

/// The wall time of a whole process.
pub fn time(command: &mut Command) -> Duration {
    let start = Instant::now();
    let output = command.output().unwrap();
    let elapsed = start.elapsed();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    elapsed
}

/// The peak resident set of one run in bytes, as GNU time reports it.
pub fn peak_memory(command: &Command) -> u64 {
    let mut time = Command::new("time");
    time.arg("--format=%M")
        .arg(command.get_program())
        .args(command.get_args());
    let stderr = time.run().success().stderr;
    stderr.lines().last().unwrap().parse::<u64>().unwrap() * 1024
}

/// Gives each turn the same start: no file at `output`, since replacing one costs more, and as
/// much memory just freed as `similar` takes. A virtual machine hands idle memory back to its
/// host, and whoever writes next can take ten times as long, `cp` too.
pub fn clear_for_writing<'a>(output: &'a Path, similar: &Path) -> &'a Path {
    let _ = fs::remove_file(output);
    fs::copy(similar, output).unwrap();
    fs::remove_file(output).unwrap();
    output
}
