//! `init docker`, with the Dockerfile's steps followed in plain directories.

use std::fs;
use std::process::Command;

use crate::config::{ONE_LAYER, bootpack};
use crate::support::{Jdk, Library, Project, Run};

/// Returns what the entry point prints, and how many layers were copied.
fn build_and_run(project: &Project) -> (String, usize) {
    bootpack(project, &["init", "docker"]).success();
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
            ("COPY", ["${JAR}", to]) => format!("mkdir {to} && cp ../../{jar} {to}"),
            ("COPY", ["--from=layers", from, to]) => {
                layers += 1;
                format!("cp -a ..{from}. {to}")
            }
            ("RUN", _) => rest.to_owned(),
            ("ENTRYPOINT", _) => {
                let words: Vec<String> = serde_json::from_str(rest).unwrap();
                let mut entry = jdk.tool(&words[0]);
                let outcome = entry.args(&words[1..]).current_dir(&folder).run();
                return (outcome.success().stdout, layers);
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
        let project =
            Project::with_main(r#"System.out.print(App.class.getResource("/id.txt") != null);"#);
        project.library("a.jar", Library::with("id.txt", "a"));
        project.file("one.xml", ONE_LAYER).file(file, text);
        project.file("build/libs/admin-plain.jar", "");
        project.build().output(output).run().success();
        assert_eq!(build_and_run(&project), ("true".into(), layers), "{text}");
    }
}
