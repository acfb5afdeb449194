//! The shop from `start`, beside Spring's jar and Spring's own recipe for a cache.

use std::process::Command;

use crate::measure::time_until;
use crate::race::Race;
use crate::support::{BOOTPACK, Jdk, Project, Run, Sample};

const READY: &str = "Listening on port";

pub fn aot() {
    race(25, "-XX:AOTCacheOutput=app.aot", "-XX:AOTCache=app.aot");
}

pub fn cds() {
    race(
        17,
        "-XX:ArchiveClassesAtExit=app.jsa",
        "-XX:SharedArchiveFile=app.jsa",
    );
}

fn race(major: u32, make_cache: &str, use_cache: &str) {
    let (sample, project, jdk) = (Sample::boot3(), Project::empty(), Jdk::version(major));
    let ours = project.build_sample(&sample).pack();
    let mut train = Command::new(BOOTPACK);
    train
        .arg("train")
        .arg(&ours.path)
        .arg("--java")
        .arg(&jdk.home);
    train.arg("-o").arg(project.path("trained")).run().success();

    let java = |options: &[&str]| {
        let mut java = jdk.tool("java");
        java.current_dir(project.path("")).args(options).arg("-jar");
        java
    };
    let extracted = "extracted/spring.jar";
    java(&["-Djarmode=tools"])
        .arg(&sample.spring_jar)
        .args(["extract", "--destination", "extracted"])
        .run()
        .success();
    java(&[make_cache, "-Dspring.context.exit=onRefresh"])
        .arg(extracted)
        .run()
        .success();

    let start = project.path("trained/start");
    Race::default()
        .with("bootpack's start", || {
            time_until(&mut Command::new(&start), READY)
        })
        .with("Spring's jar", || {
            time_until(java(&[]).arg(&sample.spring_jar), READY)
        })
        .with("Spring's, extracted and cached", || {
            time_until(java(&[use_cache]).arg(extracted), READY)
        })
        .run(
            &format!(
                "The shop, {} libraries, JDK {major}",
                ours.libraries().len()
            ),
            5,
        );
}
