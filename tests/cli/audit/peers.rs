//! Archives by Spring's plugin and the JDK, and Maven's own comparison.

use std::fs;
use std::path::Path;

use super::*;
use crate::support::{Checkout, Jdk, Sample, maven};

fn assert_understands_springs_archive(sample: &Sample, boot: &str) {
    let project = Project::empty();
    fs::copy(&sample.spring_jar, project.path("spring.jar")).unwrap();
    let springs = Archive::open(&sample.spring_jar);
    let start_class = &springs.manifest()["Start-Class"];
    let has_devtools = springs
        .libraries()
        .iter()
        .any(|name| name.contains("devtools"));
    project
        .build_sample(sample)
        .args([format!("--include-devtools={has_devtools}")])
        .option("--main-class", start_class)
        .pack();

    let report = run(&project, "inspect --json spring.jar").success().json();
    assert!(report["boot_version"].as_str().unwrap().starts_with(boot));
    assert_eq!(report["start_class"], *start_class);
    assert_eq!(column(&report["libraries"], "name"), springs.libraries());
    for line in ["check --java 17 spring.jar", "check --java 17 app.jar"] {
        let outcome = expect(&project, line, 0, &["0 errors"]);
        assert!(outcome.stdout.lines().count() < 15, "{outcome}");
    }
    let outcome = expect(
        &project,
        "diff spring.jar app.jar",
        1,
        &["the launcher: Spring's → bootpack's"],
    );
    assert!(!outcome.stdout.contains("\nClasses\n"), "{outcome}");
}

#[test]
fn boot_2() {
    assert_understands_springs_archive(&Sample::toolbox(2), "2.");
}

#[test]
fn boot_3() {
    assert_understands_springs_archive(&Sample::boot3(), "3.");
}

#[test]
fn boot_4() {
    assert_understands_springs_archive(&Sample::boot4(), "4.");
}

#[test]
fn plain_jars() {
    let project = Project::hello();
    for name in ["old.jar", "new.jar"] {
        project.resource("name.txt", name);
        let mut jar = Jdk::default().tool("jar");
        jar.args(["cfe", name, "com.acme.App", "-C", "classes", "."]);
        jar.current_dir(project.path("")).run().success();
    }
    expect(&project, "inspect old.jar", 0, &["com.acme.App"]);
    expect(&project, "check --strict old.jar", 0, &["0 errors"]);
    expect(&project, "diff old.jar new.jar", 1, &["name.txt: changed"]);
}

#[test]
fn maven_finds_two_builds_equal() {
    let checkout = Checkout::modules_without(&[".gradle", ".kts", "gradle.properties"]);
    // The jar plugin needs it for the sibling module.
    let time = "<properties><project.build.outputTimestamp>1700000000</project.build.outputTimestamp></properties>";
    checkout.replace("pom.xml", "<modules>", &format!("{time}<modules>"));
    checkout.init("maven");
    let mvn = |arguments: &[&str]| {
        let mut command = maven::command(&checkout.path(""));
        command.env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        maven::run_alone(command.args(arguments)).success()
    };
    let reference = format!("file://{}", checkout.path("reference").display());
    mvn(&[
        "deploy",
        "-Dmaven.install.skip=true",
        &format!("-DaltDeploymentRepository=reference::{reference}"),
    ]);
    let list = checkout.read("app/target/bootpack/deps.txt");
    for module in ["app", "core"] {
        fs::remove_dir_all(checkout.path(&format!("{module}/target"))).unwrap();
    }
    let compare = "org.apache.maven.plugins:maven-artifact-plugin:3.6.1:compare";
    // Maven keeps the reference in its local repository, and would compare with an earlier run's.
    let (repository, _) = list.split_once("/org/springframework/").unwrap();
    let repository = Path::new(repository.rsplit(':').next().unwrap());
    for module in ["modules", "core", "app"] {
        let _ = fs::remove_dir_all(repository.join(format!("com/example/{module}/1.0")));
    }
    mvn(&["verify", compare, &format!("-Dreference.repo={reference}")]);

    let jar = Archive::open(&checkout.path("app/target/app-1.0.jar"));
    assert!(jar.manifest().contains_key("Bootpack-Version"));
    let result = checkout.read("app/target/app-1.0.buildcompare");
    let equal = result.lines().find(|line| line.starts_with("okFiles="));
    assert!(
        result.contains("\nko=0") && equal.unwrap().contains("app-1.0.jar"),
        "{result}"
    );
}
