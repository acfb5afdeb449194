//! The static binary of the Linux release beside the one that `cargo build --release` gives.

use std::env::consts::ARCH;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::comparison::Comparison;
use crate::measure::{clear_for_writing, peak_memory, time};
use crate::support::{BOOTPACK, Run, Sample, class_path, source_path};

const ROUNDS: usize = 31;

pub fn run() {
    let mut build = Command::new(source_path("scripts/build-release"));
    build.arg(format!("{ARCH}-unknown-linux-gnu"));
    let built = build.run().success().stdout;
    let binaries = [
        ("bootpack, static", built.trim_end()),
        ("bootpack, ordinary", BOOTPACK),
    ];

    let sample = Sample::large();
    let libraries = class_path(&sample.shipped_libraries());
    let scratch = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for (title, layout) in [("A nested jar", "jar"), ("A flat jar", "flat")] {
        let pack = |binary: &str, output: &Path| {
            let mut command = Command::new(binary);
            command.args(["build", "--layout", layout, "--classes"]);
            command.arg(&sample.classes).arg("-o").arg(output);
            command.arg("--classpath").arg(&libraries);
            command
        };
        let output = &scratch.path().join("new.jar");
        let firsts = ["static.jar", "ordinary.jar"].map(|name| scratch.path().join(name));
        let mut comparison = Comparison::default();
        for ((name, binary), first) in binaries.into_iter().zip(&firsts) {
            let memory = peak_memory(&pack(binary, first));
            fs::File::open(first).unwrap().sync_all().unwrap();
            comparison = comparison.with(name, move || {
                time(&mut pack(binary, clear_for_writing(output, first))).with_memory(memory)
            });
        }
        assert!(fs::read(&firsts[0]).unwrap() == fs::read(&firsts[1]).unwrap());
        comparison.run(title, ROUNDS);
    }

    let mut comparison = Comparison::default();
    for (name, binary) in binaries {
        let mut check = Command::new(binary);
        check.arg("check").arg(&sample.spring_jar);
        let memory = peak_memory(&check);
        comparison = comparison.with(name, move || time(&mut check).with_memory(memory));
    }
    comparison.run("`check`", ROUNDS);
}
