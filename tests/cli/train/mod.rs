//! `bootpack train`, and the directory that it leaves.

mod class_paths;
mod databases;
mod directories;
mod failures;
#[cfg(target_os = "linux")]
mod sandbox;
mod services;
mod spring_aot;

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BOOTPACK, Jdk, Project, Run};

/// A destination that needs quoting in a shell, and escaping in a URL.
const AWKWARD: &str = "it's 100% $odd/my app";
pub const LOG_CLASSES: &str = "-Xlog:class+load";
const SHORT_LIFE: &str = "-XX:TieredStopAtLevel=1";
pub fn train(project: &Project, java: u32, archive: impl AsRef<Path>, output: &str) -> Command {
    let mut command = Command::new(BOOTPACK);
    command
        .current_dir(project.path(""))
        .env("JAVA_HOME", Jdk::version(java).home)
        .env("JAVA_OPTS", SHORT_LIFE)
        .env("LC_ALL", "C.UTF-8")
        .arg("train")
        .arg(archive.as_ref())
        .args(["-o", output]);
    command
}

/// `start` of a copy of `AWKWARD`, whose original is gone.
fn moved_start(project: &Project) -> Command {
    let (original, copy) = (project.path(AWKWARD), project.path("else where"));
    Command::new("cp")
        .arg("-a")
        .args([&original, &copy])
        .run()
        .success();
    fs::remove_dir_all(original).unwrap();
    let mut start = Command::new(copy.join("start"));
    start
        .env("JAVA_OPTS", format!("{SHORT_LIFE} {LOG_CLASSES}"))
        .env("LC_ALL", "C.UTF-8");
    start
}

#[track_caller]
pub fn assert_cached(log: &str, classes: &[&str]) {
    for class in classes {
        let source = log
            .lines()
            .find_map(|line| line.split_once(&format!(" {class} source: ")));
        let (_, source) = source.unwrap_or_else(|| panic!("{class} was not loaded"));
        assert!(
            source.starts_with("shared objects file"),
            "{class} came from {source}"
        );
    }
}

fn names_in(folder: &Path) -> Vec<String> {
    let items = folder.read_dir().unwrap();
    let mut names: Vec<_> = items
        .map(|item| item.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

/// Of all classes, also those that are made at run time.
pub fn cached_share(log: &str) -> f64 {
    let sources = log
        .lines()
        .filter_map(|line| Some(line.split_once(" source: ")?.1));
    let (cached, others): (Vec<_>, Vec<_>) =
        sources.partition(|source| source.starts_with("shared objects"));
    cached.len() as f64 / (cached.len() + others.len()) as f64
}
