//! `bootpack init`, and the wiring it writes under real Gradle and Maven.

mod entry_point;
mod gradle;
mod init;
mod maven;
mod wars;

use std::process::Command;

use crate::support::{Archive, Outcome};

const GREETING: &str = "Hello from core 1.0";
const DOCUMENTED: &str = "Documented: Hello from core";

/// The libraries in order, and their layers.
#[track_caller]
fn assert_ships_the_same(ours: &Archive, springs: &Archive) {
    assert!(ours.manifest().contains_key("Bootpack-Version"));
    assert!(!springs.manifest().contains_key("Bootpack-Version"));
    for index in ["BOOT-INF/classpath.idx", "BOOT-INF/layers.idx"] {
        let lines = springs.text(index).split_inclusive('\n');
        let expected: String = lines
            .filter(|line| !line.contains("jarmode-tools"))
            .collect();
        assert_eq!(ours.text(index), expected);
    }
    for attribute in [
        "Start-Class",
        "Implementation-Title",
        "Implementation-Version",
    ] {
        assert_eq!(ours.manifest()[attribute], springs.manifest()[attribute]);
    }
}

fn ships(archive: &Archive, library: &str) -> bool {
    archive
        .libraries()
        .iter()
        .any(|name| name.starts_with(library))
}

#[track_caller]
fn assert_prints(outcome: &Outcome, text: &str) {
    assert!(
        outcome.stdout.contains(text) || outcome.stderr.contains(text),
        "no `{text}`: {outcome}"
    );
}

/// Adds the arguments of the command that a refusal tells the user to run.
fn as_hinted(mut command: Command, program: &str, refusal: &Outcome) -> Command {
    let (_, hinted) = refusal
        .stderr
        .split_once(&format!("Run `{program} "))
        .unwrap();
    command.args(hinted.split('`').next().unwrap().split(' '));
    command
}
