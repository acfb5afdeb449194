//! `check` beside Google's Linkage Checker, and what it finds in the corpus.

use std::process::Command;
use std::time::Instant;

use crate::comparison::{Comparison, Turn};
use crate::measure::{peak_memory, time};
use crate::support::{BOOTPACK, Case, Jdk, Project, Run, Sample, class_path, maven, repackager};
use crate::{results, table};

const ROUNDS: usize = 3;
const LINKAGE_CHECKER: &str = "com.google.cloud.tools:dependencies:1.5.15";

pub fn speed() {
    let sample = Sample::large();
    let mut check = Command::new(BOOTPACK);
    check.arg("check").arg(&sample.spring_jar);
    let memory = peak_memory(&check);
    let libraries = sample.shipped_libraries();
    let jars: Vec<_> = libraries
        .iter()
        .map(|path| path.to_str().unwrap())
        .collect();
    let mut checker = Jdk::default().tool("java");
    checker
        .arg("-cp")
        .arg(class_path(&maven::resolve(LINKAGE_CHECKER)));
    checker.arg("com.google.cloud.tools.opensource.classpath.LinkageCheckerMain");
    checker.args(["--jars", &jars.join(",")]);
    let mut verdict = String::new();
    Comparison::default()
        .with("bootpack check", || time(&mut check).with_memory(memory))
        .with("Linkage Checker", || {
            let start = Instant::now();
            let log = checker.run().stderr;
            verdict = log
                .split_once("LinkageCheckResultException: ")
                .unwrap()
                .1
                .lines()
                .next()
                .unwrap()
                .to_owned();
            Turn::from(start.elapsed())
        })
        .run(&format!("{} libraries", jars.len()), ROUNDS);
    println!("Linkage Checker: {verdict}\n");
}

/// Each program is run, so that it is known to be healthy or to fail.
pub fn corpus() {
    let mut rows = Vec::new();
    for set in ["tuning", "held-out"] {
        for kind in ["healthy", "clashes"] {
            let cases = Case::all_in(&format!("{set}/{kind}"));
            let mut wrong = Vec::new();
            for case in &cases {
                let project = Project::empty();
                case.packing(&project).run().success();
                let jar = project.path("app.jar");
                match kind {
                    "healthy" if Case::result(&jar).is_some() => {}
                    "healthy" => assert_needs_flat_jar(case, &project),
                    _ => case.assert_fails(&jar),
                }
                let report = Command::new(BOOTPACK).arg("check").arg(jar).run().stdout;
                if report.contains("[link-error:") == (kind == "healthy") {
                    wrong.push(case.name.rsplit('/').next().unwrap());
                }
            }
            let (all, right) = (cases.len() as f64, (cases.len() - wrong.len()) as f64);
            let case = format!("{set}, {kind} (a count)");
            results::record(&case, "programs", all, 1.0);
            results::record(&case, "judged right", right, right / all);
            rows.push([
                format!("{set}, {kind}"),
                format!("{right} of {all}"),
                wrong.join(", "),
            ]);
        }
    }
    table::print(["", "Judged right", "Judged wrong"], &rows);
}

/// A program that asks the system class loader for its classes runs from no nested jar.
fn assert_needs_flat_jar(case: &Case, project: &Project) {
    let loader = "org.springframework.boot:spring-boot-loader";
    let loader = maven::resolve(&format!("{loader}:{}", repackager::VERSION)).remove(0);
    let builds = [
        case.packing(project).option("--loader", loader),
        case.packing(project).args(["--layout", "flat"]),
    ];
    let runs = builds.map(|build| {
        build.output("other.jar").run().success();
        Case::result(&project.path("other.jar")).is_some()
    });
    assert_eq!(runs, [false, true], "{}", case.name);
    println!("{} fails under Spring's launcher too.\n", case.name);
}
