//! A flat jar as `--classes`: its old libraries must not pass for the application.

use std::fs;

use super::FLAT;
use crate::config::bootpack;
use crate::support::{Archive, Build, Library, Project};

const ORIGINAL: &str = "app.jar.original";
const PRINT_VERSION: &str =
    r#"System.out.print((char) App.class.getResourceAsStream("/version").read());"#;

fn list_library(project: &Project, version: &str) {
    let library = Library::with("version", version).and(&format!("only-in-{version}"), "");
    let name = format!("library-{version}.jar");
    project.file("deps.txt", "").library(&name, library);
}

fn without_list(project: &Project) -> Build {
    project
        .bare_build()
        .args(["--classes", "app.jar"])
        .args(FLAT)
}

fn in_place(project: &Project) -> Build {
    without_list(project).args(["--deps", "deps.txt"])
}

/// `app.jar` is flat and has library 1, and the list names library 2. `plain.jar` is what it was.
fn after_an_upgrade() -> Project {
    let project = Project::with_main(PRINT_VERSION);
    list_library(project.plain_jar("plain.jar").plain_jar("app.jar"), "1");
    assert_eq!(in_place(&project).pack().launch(), "1");
    list_library(&project, "2");
    project
}

#[test]
fn the_new_library_runs_and_the_original_is_kept() {
    let project = after_an_upgrade();
    let from_plain = project.bare_build().args(["--classes", "plain.jar"]);
    let from_plain = from_plain.args(FLAT).args(["--deps", "deps.txt"]);
    let expected = from_plain.output("expected.jar").pack();
    for _ in 0..2 {
        let jar = in_place(&project).pack();
        assert_eq!(jar.launch(), "2");
        assert!(!jar.has("only-in-1") && jar.manifest().contains_key("Bootpack-Input"));
        assert_eq!(jar.sha256(), expected.sha256());
        assert!(project.read(ORIGINAL) == project.read("plain.jar"));
    }
    let verify = "verify app.jar --classes app.jar --deps deps.txt --layout flat";
    bootpack(&project, &Vec::from_iter(verify.split(' '))).success();
}

#[test]
fn the_original_serves_any_output_layout_and_form_of_list() {
    let project = after_an_upgrade();
    for layout in ["flat", "jar", "war"] {
        let build = project.bare_build().args(["--classes", "app.jar"]);
        let build = build.args(["--classpath", "library-2.jar", "--layout", layout]);
        assert_eq!(build.output("next.jar").pack().launch(), "2", "{layout}");
    }
    // It is an input now.
    in_place(&project).output(ORIGINAL).fails_with(&[ORIGINAL]);
}

#[test]
fn a_launch_script_does_not_hide_that_a_jar_is_flat() {
    let project = after_an_upgrade();
    in_place(project.plain_jar("app.jar"))
        .args(["--executable"])
        .pack();
    list_library(&project, "3");
    assert_eq!(in_place(&project).pack().launch(), "3");
    assert!(project.read(ORIGINAL) == project.read("plain.jar"));
}

#[test]
fn a_new_plain_jar_becomes_the_original() {
    let project = after_an_upgrade();
    project.resource("new.txt", "").plain_jar("app.jar");
    for _ in 0..2 {
        assert!(in_place(&project).pack().has("new.txt"));
        assert!(!Archive::open(&project.path(ORIGINAL)).has("version"));
    }
}

#[test]
fn without_the_recorded_original_a_list_is_refused() {
    let project = after_an_upgrade();
    let assert_refused = || {
        in_place(&project).fails_with(&["app.jar", "flat"]);
        in_place(&project)
            .output("next.jar")
            .fails_with(&["app.jar", "flat"]);
    };
    fs::remove_file(project.path(ORIGINAL)).unwrap();
    assert_refused();
    project.file(ORIGINAL, "no jar");
    assert_refused();

    // The same names and sizes as in the recorded jar, and other content.
    project.resource("build.txt", "1").plain_jar("app.jar");
    in_place(&project).pack();
    project.resource("build.txt", "2").plain_jar(ORIGINAL);
    assert_refused();

    // Made from a folder, and from more than the one jar.
    super::flat(&project).pack();
    assert_refused();
    project.file("more/more.txt", "").plain_jar("app.jar");
    in_place(&project).args(["--classes", "more"]).pack();
    assert_refused();
}

#[test]
fn without_a_list_it_is_taken_as_it_is_and_never_becomes_the_original() {
    let project = after_an_upgrade();
    let jar = without_list(&project).args(["--manifest", "Team=a"]).pack();
    assert_eq!((&*jar.launch(), &*jar.manifest()["Team"]), ("1", "a"));
    assert!(project.read(ORIGINAL) == project.read("plain.jar"));

    assert_eq!(in_place(&project).pack().launch(), "2");
    assert!(project.read(ORIGINAL) == project.read("plain.jar"));
}
