//! One reactor, listed by real Maven and packed by Spring's plugin with its options in use.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{
    Archive, Build, Fixture, Project, files_under, maven, source_path, write_file,
};

const GOALS: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

/// The application's `target` folder.
fn built() -> PathBuf {
    let files = files_under(&source_path("tests/samples/options"));
    let reactor = Fixture::named("options")
        .input_files(&files)
        .usable_if(|copy| maven::lists_existing_files(&copy.join("app/target/classpath.txt")))
        .get_or_make(|copy| {
            for (path, bytes) in &files {
                write_file(&copy.join(path), bytes);
            }
            let list = format!("{GOALS}:list");
            let class_path = format!("{GOALS}:build-classpath");
            let absolute = "-DoutputAbsoluteArtifactFilename=true";
            let to_files = [
                "-DoutputFile=target/list.txt",
                "-Dmdep.outputFile=target/classpath.txt",
            ];
            let goals = ["package", &list, &class_path, absolute];
            maven::run(copy, &[&goals[..], &to_files].concat());
            for (goal, log) in [(&list, "list.log"), (&class_path, "classpath.log")] {
                let arguments = ["--projects", "core,app", "jar:jar", goal, absolute];
                fs::write(
                    copy.join("app/target").join(log),
                    coloured_log(copy, &arguments),
                )
                .unwrap();
            }
        });
    reactor.join("app/target")
}

fn coloured_log(project: &Path, arguments: &[&str]) -> String {
    let mut command = maven::command(project);
    command.arg("-Dstyle.color=always").args(arguments);
    maven::run_alone(&mut command).success().stdout
}

fn build(project: &Project, list: &str) -> Build {
    project
        .bare_build()
        .option("--classes", built().join("app-1.0.jar"))
        .option("--deps", built().join(list))
}

#[test]
fn names_layers_and_the_native_argfile_are_those_of_springs_plugin() {
    let springs = Archive::open(&built().join("app-1.0-spring.jar"));
    let project = Project::empty();
    let ours = build(&project, "list.txt")
        .option("--layers", built().join("../layers.xml"))
        .option("--module", "com.acme:core")
        .option("--exclude", "io.netty:netty-buffer")
        .pack();

    assert_eq!(ours.libraries(), springs.libraries());
    for name in [
        "BOOT-INF/classpath.idx",
        "BOOT-INF/layers.idx",
        "META-INF/native-image/argfile",
    ] {
        assert_eq!(ours.text(name), springs.text(name), "{name}");
    }
    for key in ["Start-Class", "Implementation-Title", "Created-By"] {
        assert_eq!(ours.manifest()[key], springs.manifest()[key]);
    }
    assert_eq!(
        ours.libraries(),
        [
            "core-1.0.jar",
            "slf4j-api-2.0.17.jar",
            "snakeyaml-2.4.jar",
            "jakarta.annotation-api-2.1.1.jar",
            "netty-transport-native-epoll-4.1.101.Final-linux-x86_64.jar"
        ]
    );
    assert_eq!(ours.launch(), "hello");
}

#[test]
fn a_coloured_console_log_is_as_good_as_the_file() {
    let project = Project::empty();
    for (log, file) in [("list.log", "list.txt"), ("classpath.log", "classpath.txt")] {
        let text = fs::read_to_string(built().join(log)).unwrap();
        assert!(text.contains("\x1b["), "{text}");
        let expected = build(&project, file).pack().sha256();
        assert_eq!(build(&project, log).pack().sha256(), expected, "{text}");
    }
}

#[test]
fn a_class_path_has_no_scopes_so_its_test_libraries_are_reported() {
    let project = Project::empty();
    let outcome = build(&project, "classpath.txt").run().success();
    for words in ["junit-4.13.2.jar", "-DincludeScope=runtime"] {
        assert!(outcome.stderr.contains(words), "{outcome}");
    }
}

#[test]
fn springs_archive_is_packed_afresh() {
    let project = Project::empty();
    let from_plain = build(&project, "list.txt").pack();
    let again = project
        .bare_build()
        .option("--classes", built().join("app-1.0-spring.jar"))
        .option("--deps", built().join("list.txt"))
        .output("again.jar")
        .pack();
    assert_eq!(again.names(), from_plain.names());
    assert_eq!(again.manifest(), from_plain.manifest());
    assert_eq!(again.launch(), "hello");
}
