//! `extract` beside Spring's tools jar and the launcher's built-in mode.

use std::fs;
use std::process::Command;

use crate::comparison::Comparison;
use crate::measure::{clear_for_writing, time};
use crate::support::{BOOTPACK, Jdk, Project, Sample};
use crate::table::megabytes;

const ROUNDS: usize = 7;

pub fn run() {
    let (sample, project) = (Sample::large(), Project::empty());
    let (ours, springs) = (project.path("app.jar"), &sample.spring_jar);
    project.build_sample(&sample).run().success();
    println!("{}\n", megabytes(springs.metadata().unwrap().len()));

    let (out, jdk) = (project.path("out"), Jdk::version(25));
    for options in [&["--layers"][..], &["--layers", "--launcher"]] {
        let turn = |command: &mut Command| {
            let _ = fs::remove_dir_all(&out);
            time(command.arg(clear_for_writing(&out, springs)).args(options))
        };
        let mode = |archive| {
            let mut java = jdk.tool("java");
            java.args(["-Djarmode=tools", "-jar"]).arg(archive);
            turn(java.args(["extract", "--destination"]))
        };
        Comparison::default()
            .with("bootpack extract", || {
                turn(Command::new(BOOTPACK).arg("extract").arg(springs).arg("-o"))
            })
            .with("built-in jar mode", || mode(&ours))
            .with("Spring's tools jar", || mode(springs))
            .run(&format!("`{}`", options.join(" ")), ROUNDS);
    }
}
