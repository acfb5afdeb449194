//! Real Micronaut, which finds its beans by parsing the URLs of `META-INF/micronaut/`.

use std::fs;
use std::path::{Path, PathBuf};

use super::application::*;
use crate::support::{Fixture, Jdk, Project, Run, class_path, files_under, maven};

const APP: &str = r#"
    package app;
    import io.micronaut.context.ApplicationContext;
    @jakarta.inject.Singleton
    public class App implements Runnable {
      @io.micronaut.context.annotation.Value("${greeting}") String greeting;
      public void run() { System.out.println(greeting); }
      public static void main(String[] args) {
        try (ApplicationContext context = ApplicationContext.builder().deduceEnvironment(false).start()) {
          context.getBean(App.class).run();
          System.out.println(context.getBean(Cloneable.class));
        }
      }
    }"#;

const LIBRARY_BEAN: &str = r#"
    package lib;
    @jakarta.inject.Singleton
    public class Bean implements Cloneable { public String toString() { return "library"; } }"#;

/// The classes, and the bean definitions that Micronaut's annotation processor writes.
fn compile(version: &str, jdk: u32, name: &str, source: &str) -> Files {
    let fixture = Fixture::named(&format!("micronaut-{version}-{name}")).input(source);
    let directory = fixture.get_or_make(|directory| {
        let processor = maven::resolve(&format!("io.micronaut:micronaut-inject-java:{version}"));
        let file = format!("{name}.java");
        fs::write(directory.join(&file), source).unwrap();
        fs::create_dir(directory.join("classes")).unwrap();
        let mut javac = Jdk::version(jdk).tool("javac");
        javac.arg("-processorpath").arg(class_path(&processor));
        javac.arg("-cp").arg(class_path(&runtime(version)));
        javac.args(["-d", "classes", &file]).current_dir(directory);
        javac.run().success();
    });
    files_under(&directory.join("classes"))
        .into_iter()
        .collect()
}

fn runtime(version: &str) -> Vec<PathBuf> {
    maven::resolve(&format!("io.micronaut:micronaut-context:{version}"))
}

/// An application with a bean and a setting of its own, and a bean in the library of that name.
fn micronaut_project(version: &str, jdk: u32, library: &str) -> Project {
    let project = Project::empty();
    project
        .resources(compile(version, jdk, "App", APP).into_iter().collect())
        .resource("application.properties", "greeting=hello");
    let bean = compile(version, jdk, "Bean", LIBRARY_BEAN);
    project.library(library, jar(&[], bean));
    for library in runtime(version) {
        project.list(library);
    }
    fs::create_dir(project.path("scratch")).unwrap();
    project
}

#[track_caller]
fn assert_finds_both_beans(project: &Project, jdk: u32, archive: &Path) {
    let outcome = java(project, jdk).arg("-jar").arg(archive).run();
    assert_eq!(printed(outcome), "hello library", "{archive:?}, JDK {jdk}");
}

#[test]
fn the_beans_of_the_application_and_its_libraries_are_found() {
    for (version, jdk) in [("3.10.4", 8), ("4.10.15", 17), ("5.2.30", 25)] {
        if !JDKS.contains(&jdk) {
            continue;
        }
        let project = micronaut_project(version, jdk, "beans+é.jar");
        for archive in ["app.jar", "a! b#%+é/app.war"] {
            let archive = project.build().output(archive).pack();
            assert_finds_both_beans(&project, jdk, &archive.path);
        }
    }
}

#[test]
fn a_library_whose_name_micronaut_cannot_read_must_be_unpacked() {
    let project = micronaut_project("4.10.15", 17, "my beans.jar");
    let words = ["Micronaut", "my beans.jar", "--unpack"];
    project.build().fails_with(&words);
    let archive = project.build().option("--unpack", "my beans.jar").pack();
    assert_finds_both_beans(&project, 17, &archive.path);
}

#[test]
fn springs_loader_is_refused_unless_the_beans_are_unpacked() {
    let project = micronaut_project("4.10.15", 17, "beans.jar");
    let build = || project.build().option("--loader", spring_loader("3.5.16"));
    build().fails_with(&["Micronaut", "beans.jar", "--loader", "--unpack"]);
    let unpacking = || build().args(["--unpack", "beans.jar", "--unpack", "micronaut-*.jar"]);
    assert_finds_both_beans(&project, 17, &unpacking().pack().path);
    let war = unpacking().output("app.war");
    war.fails_with(&["Micronaut", "WEB-INF/classes/", "--loader"]);
}
