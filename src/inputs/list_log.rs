//! Lists that come as a build tool's console output.

use crate::error::{Error, Result};
use crate::text;

const FAILURES: [&str; 4] = ["[ERROR]", "[error]", "BUILD FAILED", "FAILURE: "];
const LEVELS: [&str; 2] = ["[INFO]", "[info]"];
/// How the lines of the JVM, Maven, Gradle and sbt begin that are never part of a list.
const CHATTER: &[&str] = &[
    "[WARNING]",
    "[WARN]",
    "[DEBUG]",
    "[warn]",
    "[success]",
    "WARNING: ",
    "Picked up ",
    "Downloading from ",
    "Downloaded from ",
    "Progress (",
    "> Task :",
    "> Configure project :",
    "BUILD SUCCESSFUL",
    "Starting a Gradle Daemon",
    "Calculating task graph",
    "Configuration cache entry",
    "Reusing configuration cache",
    "Consider enabling configuration cache",
];
const HEADINGS: [&str; 2] = ["have been resolved:", "Dependencies classpath:"];

/// What a line of a log says; `None` for any other line.
pub fn message(line: &str) -> Result<Option<&str>> {
    if FAILURES.iter().any(|start| line.starts_with(start)) {
        return Err(Error::new(
            format!("The list is the log of a failed build: {line}"),
            "Repair the build, then make the list again",
        ));
    }
    if CHATTER.iter().any(|start| line.starts_with(start)) || line.contains(" actionable task") {
        return Ok(Some(""));
    }
    let message = LEVELS.iter().find_map(|level| line.strip_prefix(level));
    Ok(message.map(str::trim))
}

/// Refuses a log without a list, and one with the lists of several modules. `listing` are the
/// numbers of the lines that name libraries.
pub fn check_one_list(text: &str, listing: &[usize]) -> Result<()> {
    let is_heading = |line: &str| HEADINGS.iter().any(|end| line.trim_end().ends_with(end));
    let headings: Vec<_> = text::lines(text)
        .filter_map(|(number, line)| is_heading(line).then_some(number))
        .collect();
    let heading_above = |number| {
        headings
            .partition_point(|heading| heading < number)
            .checked_sub(1)
    };
    let mut filled: Vec<_> = listing.iter().filter_map(heading_above).collect();
    filled.dedup();
    if filled.len() > 1 {
        return Err(Error::new(
            format!("This holds the lists of {} modules", filled.len()),
            "Write one file for each module, with `-DoutputFile=target/deps.txt`, and give the application's",
        ));
    }
    let is_log = || text::lines(text).any(|(_, line)| matches!(message(line.trim()), Ok(Some(_))));
    if listing.is_empty() && headings.is_empty() && is_log() {
        return Err(Error::new(
            "This is a build log that names no libraries",
            "If the build wrote its list to a file, give that file",
        ));
    }
    Ok(())
}
