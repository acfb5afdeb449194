//! The README and the guides: their commands run as they are written, and their links lead somewhere.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::{
    BOOTPACK, Checkout, Fixture, Gradle, Jdk, Run, class_path, files_under, maven, repackager,
    source_path, write_file,
};

/// The starts of the commands that cannot run here.
const NOT_RUN: &[&str] = &[
    // These need a daemon, a public registry or a staging repository.
    "docker build ",
    "bootpack image app.jar --base docker://",
    "mvn clean verify artifact:compare ",
    // These work on bootpack's checkout; `scripts/check-installation` covers the first.
    "cargo install ",
    "cargo bench",
    "scripts/",
];

const AGENT: &str = "package com.acme;
    public class Agent { public static void premain(String options) {} }";
const GREETING: &str = "Hello from Spring Boot";

fn pages() -> BTreeMap<String, String> {
    let guides = files_under(&source_path("docs")).into_keys();
    let names = guides.map(|name| format!("docs/{name}"));
    names
        .chain(["README.md".into(), "CHANGELOG.md".into()])
        .filter(|name| name.ends_with(".md"))
        .map(|name| {
            (
                name.clone(),
                fs::read_to_string(source_path(&name)).unwrap(),
            )
        })
        .collect()
}

/// The text outside fenced blocks.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// The commands of each `sh` block.
fn blocks(page: &str) -> Vec<Vec<String>> {
    let fenced = page.split("```").skip(1).step_by(2);
    let commands = |block: &str| block.replace("\\\n", "").lines().map(Into::into).collect();
    fenced
        .filter_map(|block| block.strip_prefix("sh\n"))
        .map(commands)
        .collect()
}

/// As GitHub derives them from the headings.
fn anchors(page: &str) -> Vec<String> {
    let anchor = |heading: &str| {
        let mut text = heading.trim_start_matches('#').trim().to_lowercase();
        text.retain(|next| next.is_alphanumeric() || " -_".contains(next));
        text.replace(' ', "-")
    };
    let prose = prose(page);
    let headings = prose.lines().filter(|line| line.starts_with('#'));
    headings.map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    for (name, page) in pages() {
        for rest in prose(&page).split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if link.contains("://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = match file {
                "" => source_path(&name),
                _ => source_path(&name).with_file_name(file),
            };
            let has_anchor =
                || anchors(&fs::read_to_string(&target).unwrap()).contains(&anchor.into());
            if !(target.exists() && (anchor.is_empty() || has_anchor())) {
                broken.push(format!("{name}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_lists_every_page() {
    let pages = pages();
    for name in pages.keys().filter(|name| name.starts_with("docs/")) {
        assert!(pages["README.md"].contains(&format!("]({name})")), "{name}");
    }
}

#[test]
fn the_commands_with_a_build_tool_run() {
    run_blocks(true);
}

#[test]
fn the_other_commands_run() {
    run_blocks(false);
}

fn run_blocks(with_init: bool) {
    let reader = Reader::new(with_init.then(Gradle::brief));
    let mut count = 0;
    for (name, page) in pages() {
        let mut project = None;
        for mut block in blocks(&page) {
            block.retain(|line| !NOT_RUN.iter().any(|start| line.starts_with(start)));
            let text = block.join("\n");
            if text.is_empty() || text.contains("bootpack init") != with_init {
                continue;
            }
            // A block without bootpack goes on from the one before it.
            if text.contains("bootpack ") {
                project = None;
            }
            let project = project.get_or_insert_with(|| reader.project_for(&text));
            for line in block {
                reader.run(&name, &line, project);
                count += 1;
            }
        }
    }
    assert!(count > 5, "found only {count} commands");
}

/// Someone with bootpack, a JDK and the build tools on `PATH`, and the example as an application.
struct Reader {
    gradle: Option<Gradle>,
    /// The example, compiled.
    example: PathBuf,
}

impl Reader {
    fn new(gradle: Option<Gradle>) -> Self {
        let sources = Self::sources();
        let example = Fixture::named("manual")
            .input_files(&sources)
            .usable_if(|copy| maven::lists_existing_files(&copy.join("deps.txt")))
            .get_or_make(|copy| {
                for (path, bytes) in &sources {
                    write_file(&copy.join(path), bytes);
                }
                let list = ["dependency:build-classpath", "-Dmdep.outputFile=deps.txt"];
                maven::run(copy, &[&["compile"], &list[..]].concat());
            });
        Self { gradle, example }
    }

    /// The example, under the name that the guides use.
    fn sources() -> BTreeMap<String, Vec<u8>> {
        let mut files = files_under(&source_path("example"));
        files.retain(|path, _| !path.starts_with("target/"));
        let pom = String::from_utf8_lossy(&files["pom.xml"])
            .replace(">hello<", ">shop<")
            .replace(">1.0.0<", ">1.0<");
        files.insert("pom.xml".into(), pom.into());
        files.insert("src/main/java/com/acme/Agent.java".into(), AGENT.into());
        files
    }

    /// A project with the files that these commands take for granted.
    fn project_for(&self, commands: &str) -> Checkout {
        let project = Checkout::empty();
        let mut libraries = maven::read_class_path(&self.example.join("deps.txt"));
        if commands.contains("bootpack init") {
            for (path, bytes) in Self::sources() {
                project.write(&path, bytes);
            }
            if commands.contains("init gradle") {
                fs::remove_file(project.path("pom.xml")).unwrap();
                project.write("settings.gradle", "rootProject.name = 'shop'");
                let build = format!(
                    "plugins {{ id 'java' }}\nversion = '1.0'\n\
                     dependencies {{ implementation files({libraries:?}) }}\n"
                );
                project.write("build.gradle", build);
            }
            return project;
        }

        for (path, bytes) in files_under(&self.example.join("target/classes")) {
            project.write(&format!("classes/{path}"), &bytes);
            project.write(&format!("target/classes/{path}"), &bytes);
            project.write(&format!("war/WEB-INF/classes/{path}"), &bytes);
        }
        libraries.extend(maven::resolve("com.google.guava:guava:33.8.0-jre"));
        let list = class_path(&libraries).into_encoded_bytes();
        project.write("deps.txt", &list);
        project.write("target/deps.txt", &list);
        project.write(
            "target/provided.txt",
            class_path(&libraries[libraries.len() - 1..]).as_encoded_bytes(),
        );
        project.write("src/main/webapp/index.html", "Welcome");
        let loader = format!("spring-boot-loader-{}.jar", repackager::VERSION);
        if commands.contains(&loader) {
            let artifact = "org.springframework.boot:spring-boot-loader";
            let jars = maven::resolve(&format!("{artifact}:{}", repackager::VERSION));
            fs::copy(&jars[0], project.path(&loader)).unwrap();
        }
        let pack = "bootpack build --classes classes --deps deps.txt -o";
        for (word, preparation) in [
            (" app.jar", format!("{pack} app.jar")),
            ("--layout properties", format!("{pack} app.war")),
            (
                " old.jar",
                format!("{pack} old.jar && {pack} new.jar --manifest Team=new"),
            ),
            (
                "--classes target/app.jar",
                "jar -cf target/app.jar -C classes .".into(),
            ),
            (
                "--classes target/shop.war",
                "jar -cf target/shop.war -C war .".into(),
            ),
            (
                "build --executable",
                r#"printf 'classes = "classes"\ndeps = "deps.txt"' >bootpack.toml"#.into(),
            ),
        ] {
            if commands.contains(word) {
                self.shell(&preparation, &project).run().success();
            }
        }
        project
    }

    fn run(&self, page: &str, line: &str, project: &Checkout) {
        let mut shell = self.shell(line, project);
        let outcome = match line.starts_with("mvn ") {
            true => maven::run_alone(&mut shell),
            false => shell.run(),
        };
        let finds_differences = line.starts_with("bootpack diff ");
        assert_eq!(
            outcome.code,
            Some(finds_differences.into()),
            "{page}: {outcome}"
        );
        if ["java ", "./", "app/start"]
            .iter()
            .any(|start| line.starts_with(start))
        {
            assert!(outcome.stdout.contains(GREETING), "{page}: {outcome}");
        }
    }

    fn shell(&self, line: &str, project: &Checkout) -> Command {
        let java = Jdk::default().home;
        let mut path = vec![
            Path::new(BOOTPACK).parent().unwrap().to_owned(),
            java.join("bin"),
        ];
        path.extend(env::split_paths(&env::var_os("PATH").unwrap()));
        let mut shell = Command::new("bash");
        shell.args(["-o", "pipefail", "-c"]);
        // The arguments of the shell are the test's own Gradle, whose daemon ends with it.
        shell.arg(format!(
            r#"own=("$@"); gradle() {{ "${{own[@]}}" "$@"; }}; {line}"#
        ));
        if let Some(gradle) = &self.gradle {
            let gradle = gradle.command(&project.path(""));
            shell
                .arg("bash")
                .arg(gradle.get_program())
                .args(gradle.get_args());
        }
        shell
            .current_dir(project.path(""))
            .env("PATH", class_path(&path))
            .env("JAVA_HOME", java)
            .env("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
            .env_remove("SOURCE_DATE_EPOCH");
        shell
    }
}
