//! Trained applications, beside Spring's archive and Spring's own recipe for a cache.

use std::path::Path;
use std::process::Command;

use crate::comparison::{Comparison, Turn};
use crate::measure::time_pages;
use crate::startup::ROUNDS;
use crate::support::containers::{container, runnable_base};
use crate::support::{BOOTPACK, Jdk, Project, Run, Sample};

const READY: &str = "Listening on port";
const PAGES: &[&str] = &[
    "/hello",
    "/products?below=100000",
    "/welcome?visitor=Ada",
    "/currency",
    "/shop.css",
    "/actuator/info",
];

fn shops() -> [(&'static str, Sample); 2] {
    [("3.5", Sample::boot3()), ("4.2", Sample::boot4())]
}

pub fn aot() {
    compare(25, "-XX:AOTCacheOutput=app.aot", "-XX:AOTCache=app.aot");
}

pub fn cds() {
    compare(
        17,
        "-XX:ArchiveClassesAtExit=app.jsa",
        "-XX:SharedArchiveFile=app.jsa",
    );
}

/// Returns what times its `start`.
fn trained(
    archive: &Path,
    jdk: &Jdk,
    options: &[&str],
    pages: &'static [&str],
) -> impl Fn() -> Turn + use<> {
    let folder = archive.with_file_name(format!("trained-{}", options.len()));
    let mut train = Command::new(BOOTPACK);
    train.arg("train").arg(archive).arg("--java").arg(&jdk.home);
    train.args(options).arg("-o").arg(&folder).run().success();
    move || time_pages(&mut Command::new(folder.join("start")), READY, pages)
}

fn compare(major: u32, make_cache: &str, use_cache: &str) {
    for (boot, sample) in shops() {
        let (project, jdk) = (Project::empty(), Jdk::version(major));
        let ours = project.build_sample(&sample).pack();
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

        let warm_up = PAGES.iter().flat_map(|page| ["--warm-up", page]);
        let all: Vec<_> = warm_up.chain(["--spring-aot"]).collect();
        Comparison::default()
            .with(
                "bootpack, `--spring-aot`",
                trained(&ours.path, &jdk, &["--spring-aot"], PAGES),
            )
            .with(
                "bootpack, `--spring-aot --warm-up`",
                trained(&ours.path, &jdk, &all, PAGES),
            )
            .with("bootpack, no option", trained(&ours.path, &jdk, &[], PAGES))
            .with("Spring's jar", || {
                time_pages(java(&[]).arg(&sample.spring_jar), READY, PAGES)
            })
            .with("Spring's, extracted and cached", || {
                time_pages(java(&[use_cache]).arg(extracted), READY, PAGES)
            })
            .run(&format!("Boot {boot}, JDK {major}"), ROUNDS);
    }
}

pub fn image() {
    for (boot, sample) in shops() {
        let project = Project::empty();
        let ours = project.build_sample(&sample).pack();
        let (folder, base) = (
            project.path(""),
            format!("--base=oci:{}:1", runnable_base(25).display()),
        );
        for options in [
            &["--to=oci:out:trained", "--train"][..],
            &["--to=oci:out:untrained"],
        ] {
            let mut image = Command::new(BOOTPACK);
            image
                .current_dir(&folder)
                .arg("image")
                .arg(&ours.path)
                .arg(&base)
                .args(options)
                .run()
                .success();
        }
        let start = |image| time_pages(&mut container(&folder, image, None), READY, PAGES);
        Comparison::default()
            .with("bootpack, `image --train`", || start("out:trained"))
            .with("The same image, untrained", || start("out:untrained"))
            .run(&format!("Boot {boot}, JDK 25"), ROUNDS);
    }
}

pub fn war() {
    const PAGES: &[&str] = &["/welcome"];
    let sample = Sample::war();
    for major in [17, 25] {
        let (project, jdk) = (Project::empty(), Jdk::version(major));
        let ours = project.build_war(&sample).pack();
        Comparison::default()
            .with("bootpack, no option", trained(&ours.path, &jdk, &[], PAGES))
            .with("Spring's war", || {
                time_pages(
                    jdk.tool("java").arg("-jar").arg(&sample.spring_jar),
                    READY,
                    PAGES,
                )
            })
            .run(&format!("A war with JSPs, JDK {major}"), ROUNDS);
    }
}
