//! `--executable`: the archive is also a shell script.

use std::fs;
use std::process::Command;

use crate::support::{Jdk, Library, Project, Run};

const REPORT: &str = r#"
    System.out.println(ProcessHandle.current().pid());
    for (String key : new String[] {"java.specification.version", "a", "b"}) {
      System.out.println(System.getProperty(key));
    }
    System.out.println(String.join("|", args));
    System.exit(7);"#;

#[test]
fn the_script_becomes_the_chosen_jvm_with_the_arguments_intact() {
    let project = Project::with_main(REPORT);
    project.file("-Db=match", "");
    project
        .build()
        .args(["--executable"])
        .output("my app.jar")
        .pack();
    std::os::unix::fs::symlink(Jdk::version(25).home, project.path("a jdk")).unwrap();
    let path = format!("{}/bin:/usr/bin:/bin", Jdk::default().home.display());
    let arguments = [
        "two words",
        "",
        "*",
        "$HOME",
        "'\"\\",
        "-jar",
        "@file",
        "a\nb",
        "é",
    ];

    for (shell, home, version) in [
        ("", "", "17"),
        ("dash", "a jdk", "25"),
        ("bash", "a jdk", "25"),
    ] {
        let outcome = Command::new("sh")
            .args([
                "-c",
                &format!("echo $$; exec {shell} './my app.jar' \"$@\""),
                "sh",
            ])
            .args(arguments)
            .current_dir(project.path(""))
            .env_clear()
            .envs([("PATH", &*path), ("LC_ALL", "C.UTF-8"), ("JAVA_HOME", home)])
            .env("JAVA_OPTS", " -Da=1  -Db=* ")
            .run();
        let (pid, report) = outcome.stdout.split_once('\n').unwrap();
        let expected = format!("{pid}\n{version}\n1\n*\n{}\n", arguments.join("|"));
        assert_eq!((outcome.code, report), (Some(7), &*expected), "{outcome}");
    }

    let mut lost = Command::new(project.path("my app.jar"));
    let lost = lost.env("JAVA_HOME", "/no/jdk").run();
    assert_eq!(lost.code, Some(127), "{lost}");
    assert!(lost.stderr.contains("/no/jdk/bin/java"), "{lost}");
}

#[test]
fn it_is_still_an_archive_and_can_be_packed_again() {
    let project = Project::hello();
    project.library("a.jar", Library::with("a.txt", "a"));
    let without = project.build().output("without.jar").pack();
    let with = project.build().args(["--executable"]).pack();
    with.assert_valid();
    assert_eq!(with.launch(), "hello");

    let again = || {
        project
            .bare_build()
            .args(["--classes", "app.jar", "--deps", "deps.txt"])
            .output("again.jar")
    };
    assert_eq!(
        again().args(["--executable"]).pack().sha256(),
        with.sha256()
    );
    assert_eq!(again().pack().sha256(), without.sha256());
}

#[test]
fn a_zip64_archive_runs() {
    let project = Project::hello();
    let files = (0..66_000).map(|index| (format!("{index}.txt"), Vec::new()));
    project.file("many.jar", Library::of(files).bytes());
    let jar = project
        .build()
        .args(["--classes", "many.jar", "--executable"])
        .pack();
    jar.assert_valid();
    assert!(fs::read(&jar.path).unwrap().starts_with(b"#!/bin/sh"));
    let outcome = Command::new(&jar.path)
        .env("JAVA_HOME", Jdk::default().home)
        .run();
    assert_eq!(outcome.success().stdout, "hello\n");
    for major in [8, 25] {
        let outcome = Jdk::version(major).java().arg("-jar").arg(&jar.path).run();
        // The class is too new for Java 8, which shows that the launcher got to it.
        assert!(
            outcome.stdout == "hello\n" || outcome.stderr.contains("UnsupportedClassVersionError"),
            "{outcome}"
        );
    }
}
