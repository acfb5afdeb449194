//! `sbom` beside Syft, and what `--sbom` adds to a build.

use std::process::Command;

use crate::comparison::Comparison;
use crate::measure::time;
use crate::support::{BOOTPACK, Project, Sample, syft};
use crate::table::megabytes;

const ROUNDS: usize = 5;

pub fn run() {
    let (sample, project) = (Sample::large(), Project::empty());
    let archive = &sample.spring_jar;
    println!("{}\n", megabytes(archive.metadata().unwrap().len()));
    Comparison::default()
        .with("bootpack sbom", || {
            time(Command::new(BOOTPACK).arg("sbom").arg(archive))
        })
        .with("syft", || time(&mut syft::scan(archive)))
        .run("Listing the libraries of Spring's jar", ROUNDS);

    let build = |flag| time(&mut project.build_sample(&sample).args([flag]).command());
    Comparison::default()
        .with("bootpack build", || build("--sbom=false"))
        .with("bootpack build --sbom", || build("--sbom"))
        .run("Packing", ROUNDS);
}
