//! What one run of a program costs.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::comparison::Turn;
use crate::support::Run;

/// The wall time of a whole process.
pub fn time(command: &mut Command) -> Turn {
    let start = Instant::now();
    let output = command.output().unwrap();
    let elapsed = start.elapsed();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    elapsed.into()
}

/// The time and peak memory of a program when it prints `ready`. It is then killed.
pub fn time_until(command: &mut Command, ready: &str) -> Turn {
    time_pages(command, ready, &[])
}

/// The same, and the time when it has served these pages on the port that follows `ready`.
pub fn time_pages(command: &mut Command, ready: &str, pages: &[&str]) -> Turn {
    let start = Instant::now();
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let line = lines.find_map(|line| Some(line.unwrap().strip_prefix(ready)?.trim().to_owned()));
    let port = line.unwrap_or_else(|| panic!("{command:?} never printed `{ready}`"));
    let mut turn = Turn::from(start.elapsed());
    for page in pages {
        let request = ureq::get(format!("http://127.0.0.1:{port}{page}"))
            .config()
            .proxy(None)
            .build();
        request.call().unwrap().body_mut().read_to_vec().unwrap();
        turn.first_pages = Some(start.elapsed());
    }
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    turn.with_memory(peak.unwrap().trim().parse::<u64>().unwrap() * 1024)
}

/// The peak resident set of one run in bytes, as GNU time reports it.
pub fn peak_memory(command: &Command) -> u64 {
    output_and_peak_memory(command).1
}

pub fn output_and_peak_memory(command: &Command) -> (String, u64) {
    let mut time = Command::new("time");
    time.arg("--format=%M")
        .arg(command.get_program())
        .args(command.get_args());
    time.envs(
        command
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    time.current_dir(command.get_current_dir().unwrap_or(Path::new(".")));
    let outcome = time.run().success();
    // Maven leaves a colour code without a line break before the figure.
    let kilobytes = outcome
        .stderr
        .trim_end()
        .rsplit(|next: char| !next.is_ascii_digit())
        .next();
    (
        outcome.stdout,
        kilobytes.unwrap().parse::<u64>().unwrap() * 1024,
    )
}

/// Gives each turn the same start: no file at `output`, since replacing one costs more, and as
/// much memory just freed as `similar` takes. A virtual machine hands idle memory back to its
/// host, and whoever writes next can take ten times as long, `cp` too.
pub fn clear_for_writing<'a>(output: &'a Path, similar: &Path) -> &'a Path {
    let _ = fs::remove_file(output);
    let size = fs::copy(similar, output).unwrap();
    fs::remove_file(output).unwrap();
    // The kernel has separate free lists for the small pages of a copy and for those of large writes.
    let (mut file, block) = (File::create(output).unwrap(), vec![0; 256 << 10]);
    for _ in 0..size.div_ceil(block.len() as u64) {
        file.write_all(&block).unwrap();
    }
    fs::remove_file(output).unwrap();
    output
}
