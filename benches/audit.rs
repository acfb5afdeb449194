//! `inspect`, `verify`, `diff` and `check` beside the general tools that they replace.

use std::fs;
use std::process::Command;
use std::time::Instant;

use crate::comparison::{Comparison, Turn};
use crate::support::{BOOTPACK, Project, Sample, files_under};
use crate::table::megabytes;

const ROUNDS: usize = 7;
const DIFFOSCOPE_ROUNDS: usize = 3;

pub fn run() {
    let sample = Sample::large();
    let project = Project::empty();
    project.resources(files_under(&sample.classes));
    for library in sample.shipped_libraries() {
        project.list(library);
    }
    let archive = project.build().pack();
    for name in archive.libraries() {
        project.file(
            &format!("lib/{name}"),
            &archive.entry(&format!("BOOT-INF/lib/{name}")).bytes,
        );
    }
    let size = megabytes(archive.path.metadata().unwrap().len());
    println!("{size}, {} libraries\n", archive.libraries().len());

    let time = |program: &str, line: &str, code: i32| {
        let mut command = Command::new(program);
        command.args(line.split(' ')).current_dir(project.path(""));
        let start = Instant::now();
        let output = command
            .output()
            .unwrap_or_else(|error| panic!("{program}: {error}; run `scripts/setup --bench`"));
        let turn = Turn::from(start.elapsed());
        assert_eq!(output.status.code(), Some(code), "{command:?}");
        turn
    };
    let compare = |ours: &str, peer: &str, theirs: &str, code, rounds| {
        Comparison::default()
            .with("bootpack", || time(BOOTPACK, ours, code))
            .with(&format!("{peer} {theirs}"), || time(peer, theirs, code))
            .run(ours, rounds);
    };
    // `unzip` expands the pattern itself, so one process reads all libraries.
    compare("inspect app.jar", "unzip", "-l lib/*.jar", 0, ROUNDS);
    compare(
        "verify app.jar --classes classes --deps deps.txt",
        "sha256sum",
        "app.jar",
        0,
        ROUNDS,
    );
    compare("check app.jar", "unzip", "-tq lib/*.jar", 0, ROUNDS);

    let class = project.path("classes/com/example/shop/ShopController.class");
    let mut bytes = fs::read(&class).unwrap();
    let letter = memchr::memmem::find(&bytes, b".java").unwrap() + 1;
    bytes[letter] = b'J';
    fs::write(class, bytes).unwrap();
    project.build().output("new.jar").run().success();
    compare(
        "diff app.jar new.jar",
        "diffoscope",
        "app.jar new.jar",
        1,
        DIFFOSCOPE_ROUNDS,
    );
}
