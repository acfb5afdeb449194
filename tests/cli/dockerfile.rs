//! `init docker`, with the Dockerfile's steps followed in plain directories.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::config::{LOADER, ONE_LAYER, bootpack};
use crate::extract::set_time;
use crate::support::{BOOTPACK, Jdk, Library, Project, Run, Sample, Server, files_under, maven};
use crate::train::{LOG_CLASSES, assert_cached};

/// The working directory of the last stage, in the project.
const APP: &str = "root/app";
const FINDS_LIBRARY: &str = r#"System.out.print(App.class.getResource("/id.txt") != null);"#;

struct Image {
    entry_point: Command,
    /// What follows `-jar`.
    jar: String,
    /// How many were copied.
    layers: usize,
}

impl Image {
    fn prints(&mut self) -> String {
        self.entry_point.run().success().stdout
    }
}

fn docker_build(project: &Project) -> Image {
    let _ = fs::remove_dir_all(project.path("root"));
    if !project.path("Dockerfile").exists() {
        bootpack(project, &["init", "docker"]).success();
    }
    let text = fs::read_to_string(project.path("Dockerfile")).unwrap();
    let jdk = Jdk::default();
    let path = format!("{}/bin:/usr/bin:/bin", jdk.home.display());
    let (mut jar, mut folder, mut layers) = ("", project.path(""), 0);
    for (step, rest) in text.lines().filter_map(|line| line.split_once(' ')) {
        let script = match (step, rest.split(' ').collect::<Vec<_>>().as_slice()) {
            ("ARG", _) => {
                jar = rest.strip_prefix("JAR=").unwrap_or(jar);
                continue;
            }
            ("WORKDIR", _) => {
                folder = project.path(format!("root{rest}"));
                fs::create_dir_all(&folder).unwrap();
                continue;
            }
            ("COPY", ["${JAR}", to]) => {
                format!("mkdir -p $(dirname {to}x) && cp -p ../../{jar} {to}")
            }
            ("COPY", ["--from=layers", from, to]) => {
                layers += 1;
                let content = if from.ends_with('/') { "." } else { "" };
                format!("cp -a ..{from}{content} {to}")
            }
            ("RUN", _) => rest.to_owned(),
            ("ENTRYPOINT", _) => {
                let words: Vec<String> = serde_json::from_str(rest).unwrap();
                let no_times = "-Dspring.web.resources.cache.use-last-modified=false";
                assert_eq!(words[..3], ["java", no_times, "-jar"]);
                let mut entry_point = jdk.java();
                entry_point.args(&words[1..]).current_dir(&folder);
                return Image {
                    entry_point,
                    jar: words[3..].join(" "),
                    layers,
                };
            }
            ("#" | "FROM" | "USER", _) => continue,
            _ => panic!("unknown step: {step} {rest}"),
        };
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).env("PATH", &path);
        shell.current_dir(&folder).run().success();
    }
    panic!("no entry point in {text}");
}

fn with_library(main: &str) -> Project {
    let project = Project::with_main(main);
    project.library("a.jar", Library::with("id.txt", "a"));
    project
}

#[test]
fn the_dockerfile_follows_the_project_and_starts_it() {
    let war = "<project>\n  <packaging>war</packaging>\n</project>";
    for (file, text, output, layers) in [
        ("pom.xml", "<project/>", "target/shop.jar", 4),
        ("pom.xml", war, "target/shop.war", 4),
        ("build.gradle", "", "build/libs/admin.jar", 4),
        ("bootpack.toml", "layers = 'one.xml'", "target/a.jar", 1),
        ("bootpack.toml", "no-layers = true", "target/a.jar", 1),
        ("bootpack.toml", "layout = 'properties'", "target/a.jar", 4),
        ("bootpack.toml", "output = 'dist/a.jar'", "dist/a.jar", 4),
    ] {
        let project = with_library(FINDS_LIBRARY);
        project.file("one.xml", ONE_LAYER).file(file, text);
        project.file("build/libs/admin-plain.jar", "");
        project.build().output(output).run().success();
        let mut image = docker_build(&project);
        assert_eq!(image.jar, "app.jar");
        assert_eq!((&*image.prints(), image.layers), ("true", layers), "{text}");
    }
}

#[test]
fn every_layout_gets_what_its_manifest_asks_of_the_jvm() {
    let main = r#"String.class.getDeclaredField("value").setAccessible(true);
        System.out.print(System.getProperty("agent") + " " + (App.class.getResource("/extra.txt") != null));"#;
    let agent = r#"package com.acme;
        public class Agent {
          public static void agentmain(String options) { System.setProperty("agent", "ran"); }
        }"#;
    for (layout, output) in [("jar", "a.jar"), ("war", "a.war"), ("properties", "a.jar")] {
        let project = with_library(main);
        project.java(&[("Agent.java", agent)]);
        project.file("bootpack.toml", format!("layout = '{layout}'"));
        let build = project.build().output(format!("target/{output}"));
        build
            .option("--manifest", "Add-Opens=java.base/java.lang")
            .option("--manifest", "Launcher-Agent-Class=com.acme.Agent")
            .option("--manifest", "Class-Path=extra/")
            .pack();
        let mut image = docker_build(&project);
        project.file(&format!("{APP}/extra/extra.txt"), "");
        assert_eq!(image.prints(), "ran true", "{layout}");
    }
}

#[test]
fn a_war_does_not_serve_its_working_directory() {
    let project = Project::empty();
    project.file("bootpack.toml", "layout = 'war'");
    let build = project.build_war(&Sample::war()).output("target/shop.war");
    build.run().success();
    let mut image = docker_build(&project);
    let settings = "config/application.properties";
    project.file(&format!("{APP}/{settings}"), "password=secret");
    let server = Server::start(&mut image.entry_point);
    assert_eq!(server.status("/org/foo.txt"), 200);
    assert_eq!(server.status(&format!("/{settings}")), 404);
}

#[test]
fn springs_launcher_gets_a_war_or_the_properties_layout_whole() {
    let loader = maven::resolve(LOADER).remove(0);
    for (layout, name) in [("war", "app.war"), ("properties", "app.jar")] {
        let project = with_library(FINDS_LIBRARY);
        let settings = format!("layout = '{layout}'\nloader = '{}'", loader.display());
        project.file("bootpack.toml", settings);
        let archive = project.build().output(format!("target/{name}")).pack();
        assert_eq!(docker_build(&project).prints(), "true");
        let whole = [(name.into(), fs::read(archive.path).unwrap())];
        assert!(files_under(&project.path(APP)) == whole.into(), "{layout}");
    }
}

#[test]
fn the_layers_do_not_depend_on_when_the_archive_was_packed() {
    let project = with_library(FINDS_LIBRARY);
    project.library("pages.jar", Library::with("static/page.txt", ""));
    let archive = project.build().output("target/a.jar").pack();
    let [first, second] = [1_700_000_000, 1_800_000_000].map(|time| {
        set_time(&archive.path, Duration::from_secs(time));
        docker_build(&project);
        let dated = |(name, bytes): (String, Vec<u8>)| {
            let file = project.path(APP).join(&name).metadata().unwrap();
            (name, (file.modified().unwrap(), bytes))
        };
        let files = files_under(&project.path(APP)).into_iter().map(dated);
        files.collect::<BTreeMap<String, (SystemTime, Vec<u8>)>>()
    });
    assert!(first.contains_key("lib/pages.jar") && first == second);
}

#[test]
fn the_training_stage_adds_a_cache_and_copies_no_library_again() {
    let project = with_library(FINDS_LIBRARY);
    project.build().output("target/a.jar").pack();
    docker_build(&project);
    fs::remove_file(project.path("Dockerfile")).unwrap();
    bootpack(&project, &["init", "docker", "--train"]).success();
    let text = fs::read_to_string(project.path("Dockerfile")).unwrap();
    let root = project.path("root").display().to_string();
    let training = text
        .lines()
        .find_map(|line| line.strip_prefix("RUN /training/bootpack"));
    let script = format!(
        "mkdir training && cp -p layers/app.jar training && \"$0\"{} && cp -a training/cache/. app",
        training.unwrap().replace(" /", " ./")
    );
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script, BOOTPACK])
        .env("JAVA_HOME", Jdk::default().home);
    shell.current_dir(&root).run().success();
    let added: Vec<_> = files_under(&project.path("root/training/cache"))
        .into_keys()
        .collect();
    assert_eq!(added, ["app.jar", "app.jsa", "java.args"]);

    assert!(text.ends_with("ENTRYPOINT [\"java\", \"@/app/java.args\"]\n"));
    let mut java = Jdk::default().java();
    java.args([LOG_CLASSES, &format!("@{root}/app/java.args")]);
    assert_cached(
        &java.current_dir(project.path(APP)).run().success().stdout,
        &["com.acme.App"],
    );
}
