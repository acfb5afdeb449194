//! Builds each case with Spring's plugin and again after `init`, as modules of one build.

use std::fs;

use super::cases::{self, Case, Effect};
use super::{MAIN, SETTINGS, is_ours};
use crate::plugins::compare::assert_same_trees;
use crate::support::{Archive, Checkout, Gradle, Library, Outcome, Run};

/// Where a case's results land: its archives, and the repository that it publishes to.
const RESULTS: &str = "build/libs";

#[test]
fn gradle_9_gives_what_spring_gives() {
    compare(&Gradle::of_version(9), cases::ON_GRADLE_9, &[]);
}

#[test]
fn gradle_8_gives_what_spring_gives() {
    let gradle = Gradle::of_version(8);
    compare(&gradle, cases::ON_GRADLE_8, &[]);
    let lenient = ["--warning-mode=none", "--no-configuration-cache"];
    compare(&gradle, cases::WITH_OLD_PLUGINS, &lenient);
}

fn compare(gradle: &Gradle, cases: &[Case], options: &[&str]) {
    let ours = project(cases);
    let build = || {
        let mut command = gradle.command(&ours.path(""));
        command.args(["assemble", "publish", "--continue", "--parallel"]);
        command.args(options).run()
    };
    build().success();
    let springs = Checkout::empty();
    for Case { name, .. } in cases {
        fs::create_dir(springs.path(name)).unwrap();
        let folder = format!("{name}/build");
        fs::rename(ours.path(&folder), springs.path(&folder)).unwrap();
    }
    ours.init("gradle");
    let outcome = build();
    let mut faulty = Vec::new();
    for case in cases {
        let checked = std::panic::catch_unwind(|| check(case, &springs, &ours, &outcome));
        faulty.extend(checked.err().map(|_| case.name));
    }
    assert!(faulty.is_empty(), "{faulty:?} after {outcome}");
    // Nothing else may have gone wrong, such as a deprecation or the configuration cache.
    let refusals = cases.iter().filter(|case| case.refusal().is_some()).count();
    let failures = outcome.stderr.matches("* What went wrong:").count();
    assert_eq!(failures, refusals, "{outcome}");
    assert!(!outcome.stdout.contains("deprecated"), "{outcome}");
}

fn project(cases: &[Case]) -> Checkout {
    let project = Checkout::empty();
    let names: String = cases
        .iter()
        .map(|case| format!(", '{}'", case.name))
        .collect();
    project.write(
        "settings.gradle",
        format!("{SETTINGS}include 'core'{names}"),
    );
    project.write(
        "gradle.properties",
        "group=com.acme\nversion=1.0\norg.gradle.configuration-cache=true",
    );
    project.write("core/build.gradle", "plugins { id 'java-library' }");
    project.write("core/src/main/resources/core.txt", "core");
    for name in ["a.jar", "z.jar", "next-2.0-SNAPSHOT.jar"] {
        project.write(name, Library::with("name.txt", name).bytes());
    }
    for case in cases {
        let write = |path: &str, text: &str| project.write(&format!("{}/{path}", case.name), text);
        write("src/main/java/com/acme/App.java", MAIN);
        write("src/main/resources/static/site.css", "a {}");
        write("extra/note.txt", "Version ${version}\n");
        for (path, text) in case.files {
            write(path, text);
        }
        let (boot, plugins, script) = (case.boot, case.plugins, case.script);
        let ending = if case.is_kotlin { ".kts" } else { "" };
        // This much is the same in both languages.
        write(
            &format!("build.gradle{ending}"),
            &format!(
                r#"plugins {{
                    id("java")
                    id("maven-publish")
                    id("org.springframework.boot") version "{boot}"
                    {plugins}
                }}
                dependencies {{
                    implementation("org.yaml:snakeyaml:2.4")
                    implementation(project(":core"))
                }}
                publishing.repositories.maven {{ url = uri("{RESULTS}/repository") }}
                {script}"#
            ),
        );
    }
    project
}

fn check(case: &Case, springs: &Checkout, ours: &Checkout, outcome: &Outcome) {
    let name = case.name;
    let heading = format!("Execution failed for task ':{name}:");
    let failure = outcome.stderr.split_once(&heading);
    let failure = failure.map(|(_, rest)| rest.split("* Try:").next().unwrap());
    if let Some(word) = case.refusal() {
        assert!(failure.unwrap().contains(word), "{name}: {failure:?}");
        return;
    }
    assert_eq!(failure, None, "{name}");
    let results = format!("{name}/{RESULTS}");
    assert_same_trees(&springs.path(&results), &ours.path(&results));
    let file = case.archive.replace("NAME", name);
    let [springs_archive, archive] =
        [springs, ours].map(|side| Archive::open(&side.path(&results).join(&file)));
    assert!(is_ours(&archive) && !is_ours(&springs_archive), "{name}");
    for effect in case.effects {
        let holds = match *effect {
            Effect::Has(entry) => archive.has(entry),
            Effect::Lacks(start) => !archive.names().iter().any(|own| own.starts_with(start)),
            Effect::Says(entry, text) => archive.text(entry).contains(text),
            Effect::Mode(entry, mode) => archive.entry(entry).mode.unwrap() & 0o777 == mode,
            Effect::Holds(text) => {
                String::from_utf8_lossy(&fs::read(&archive.path).unwrap()).contains(text)
            }
            Effect::Leaves(file) => ours.path(&results).join(file).exists(),
            Effect::LeavesNo(file) => !ours.path(&results).join(file).exists(),
            Effect::Prints(text) => archive.launch() == text,
            Effect::Refused(_) => unreachable!(),
        };
        assert!(holds, "{name}: {effect:?}");
    }
}
