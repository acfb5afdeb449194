//! Wars, the properties layout and executable files.

use std::fs;

use super::*;
use crate::support::Sample;

#[test]
fn wars_by_maven_spring_and_bootpack() {
    let (sample, project) = (Sample::war(), Project::empty());
    fs::copy(&sample.spring_jar, project.path("spring.war")).unwrap();
    fs::copy(
        sample.spring_jar.with_extension("war.original"),
        project.path("plain.war"),
    )
    .unwrap();
    project.build_war(&sample).pack();

    for (name, layout) in [
        ("app.war", "war"),
        ("spring.war", "war"),
        ("plain.war", "plain war"),
    ] {
        let war = Archive::open(&project.path(name));
        let report = run(&project, &format!("inspect --json {name}"))
            .success()
            .json();
        assert_eq!(report["layout"], layout);
        assert_eq!(report["boot_version"], "3.5.16");
        let libraries = report["libraries"].as_array().unwrap();
        assert_eq!(libraries.len(), war.libraries().len());
        let provided = libraries
            .iter()
            .filter(|library| library["provided"] == true);
        assert_eq!(
            provided.count(),
            war.files_in("WEB-INF/lib-provided/").len()
        );
        expect(
            &project,
            &format!("check --java 17 {name}"),
            0,
            &["0 errors"],
        );
        expect(
            &project,
            &format!("inspect {name} --which com.example.pages.Pages"),
            0,
            &["WEB-INF/classes/"],
        );
    }
    expect(&project, "inspect app.war", 0, &["(provided)"]);
    let outcome = expect(
        &project,
        "diff spring.war app.war",
        1,
        &["the launcher: Spring's → bootpack's"],
    );
    assert!(!outcome.stdout.contains("\nClasses\n"), "{outcome}");
    expect(
        &project,
        "diff plain.war app.war",
        1,
        &["tomcat-embed-jasper"],
    );
}

#[test]
fn a_changed_page_and_a_library_that_became_provided() {
    let project = packed();
    project
        .file("web/index.jsp", "old")
        .file("provided.txt", "b-1.0.jar");
    project
        .build()
        .args(["--webapp", "web"])
        .output("app.war")
        .pack();
    let verify = "verify app.war --classes classes --deps deps.txt --webapp web";
    expect(&project, verify, 0, &[]);
    expect(
        &project,
        &format!("{verify} --provided provided.txt"),
        1,
        &["b-1.0.jar", "lib-provided"],
    );
    project.file("web/index.jsp", "new");
    expect(&project, verify, 1, &["index.jsp: changed"]);
}

#[test]
fn the_properties_layout_and_a_script() {
    let project = packed();
    let inputs = "--classes classes --deps deps.txt";
    for (option, layout, executable, difference) in [
        ("--layout=properties", "properties", false, "Main-Class"),
        ("--executable", "jar", true, "launch script"),
    ] {
        project.build().args([option]).output("new.jar").pack();
        let report = run(&project, "inspect --json new.jar").success().json();
        assert_eq!(report["layout"], layout);
        assert_eq!(report["executable"], executable);
        assert_eq!(
            column(&report["libraries"], "name"),
            ["a-1.0.jar", "b-1.0.jar"]
        );
        expect(&project, "check --strict new.jar", 0, &["0 errors"]);
        expect(&project, "diff app.jar new.jar", 1, &[difference]);
        expect(
            &project,
            &format!("verify new.jar {inputs} {option}"),
            0,
            &[],
        );
        expect(
            &project,
            &format!("verify new.jar {inputs}"),
            1,
            &[difference],
        );
    }
}
