//! The plugins under real Gradle and Maven.

mod compare;
mod entry_point;
mod gradle;
mod maven;
mod minimized;

use std::process::Command;

use crate::support::{Archive, Checkout, Outcome, files_under};

const GREETING: &str = "Hello from core 1.0";
const DOCUMENTED: &str = "Documented: Hello from core";

fn is_ours(archive: &Archive) -> bool {
    archive.manifest().contains_key("Bootpack-Version")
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

/// A bare build in a copy of a built project must not use the paths of the original. `run_hinted`
/// runs the command that the refusal names, in the copy.
fn assert_a_copy_stays_inside_itself(
    original: &Checkout,
    jar: &str,
    run_hinted: impl FnOnce(&Checkout, &Outcome),
) {
    let state = || {
        let files = ["app", "core"].map(|module| files_under(&original.path(module)));
        (
            files,
            original.path(jar).metadata().unwrap().modified().unwrap(),
        )
    };
    original.bootpack("app", &["build"]).success();
    let (before, copy) = (state(), Checkout::copy_of(&original.path("")));
    let refusal = copy.bootpack("app", &["build"]).refusal(&["Run `"]);
    assert!(state() == before, "the original has changed");

    let source = "core/src/main/java/com/example/modules/Greeting.java";
    copy.replace(source, "Hello from core", "Hello from the copy");
    run_hinted(&copy, &refusal);
    copy.bootpack("app", &["build"]).success();
    let greeting = Archive::open(&copy.path(jar)).launch();
    assert!(greeting.starts_with("Hello from the copy"), "{greeting}");
    assert!(state() == before, "the original has changed");
}
