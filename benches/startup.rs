//! Plain `java -jar` until the application is ready, beside Spring's jar of the same application.

use std::fs;
use std::path::{Path, PathBuf};

use crate::comparison::{Comparison, Turn};
use crate::measure::time_until;
use crate::support::{Jdk, Project, Run, Sample, files_under, maven, repackager};

/// Single starts vary by about a tenth, and the median of this many by under 3%.
pub const ROUNDS: usize = 21;
const READY: &str = "Listening on port";
const HELLO: &str = r#"
    public class App {
      public static void main(String[] args) throws Exception {
        System.out.println(org.springframework.util.StringUtils.capitalize("hello"));
        System.in.read();
      }
    }"#;
const MINIMAL_WEB: &str = r#"
    package app;
    @org.springframework.boot.autoconfigure.SpringBootApplication
    public class App {
      public static void main(String[] args) {
        org.springframework.boot.SpringApplication.run(App.class, "--server.address=127.0.0.1", "--server.port=0");
        System.out.println("Listening on port");
      }
    }"#;

pub fn run() {
    full_application("Boot 3.5", &Sample::boot3());
    full_application("Boot 4.2", &Sample::boot4());
    small_application(
        "A hello-world with the same libraries",
        HELLO,
        &Sample::boot3().shipped_libraries(),
        "Hello",
    );
    let web = maven::resolve(&format!(
        "org.springframework.boot:spring-boot-starter-web:{}",
        repackager::VERSION
    ));
    small_application("A minimal web application", MINIMAL_WEB, &web, READY);
}

pub fn war() {
    let (sample, project) = (Sample::war(), Project::empty());
    let ours = project.build_war(&sample).pack();
    for major in [17, 25] {
        Comparison::default()
            .with("bootpack's war", || start(major, &ours.path, READY))
            .with("Spring's war", || start(major, &sample.spring_jar, READY))
            .run(
                &format!(
                    "A war with JSPs, {} libraries, JDK {major}",
                    ours.libraries().len()
                ),
                ROUNDS,
            );
    }
}

/// The web application, with some of its libraries in a folder beside the archive.
pub fn loader_path() {
    let sample = Sample::boot3();
    for (title, prefix) in [("The database driver", "h2-"), ("All libraries", "")] {
        let project = Project::empty();
        project.resources(files_under(&sample.classes));
        for library in sample.shipped_libraries() {
            let name = library.file_name().unwrap().to_str().unwrap();
            if name.starts_with(prefix) {
                project.file(&format!("lib/{name}"), fs::read(&library).unwrap());
            } else {
                project.list(&library);
            }
        }
        let ours = project.build().args(["--layout", "properties"]).pack().path;
        let springs = pack_with_spring(&project);
        let start = |jar: &Path| {
            let mut java = Jdk::default().tool("java");
            java.current_dir(project.path(""))
                .args(["-Dloader.path=lib", "-cp"])
                .arg(jar);
            time_until(
                java.arg("org.springframework.boot.loader.launch.PropertiesLauncher"),
                READY,
            )
        };
        Comparison::default()
            .with("bootpack's jar", || start(&ours))
            .with("Spring's jar", || start(&springs))
            .run(&format!("{title} on `loader.path`, JDK 17"), ROUNDS);
    }
}

fn full_application(boot: &str, sample: &Sample) {
    let project = Project::empty();
    let ours = project.build_sample(sample).pack();
    let mut extract = Jdk::default().java();
    extract
        .args(["-Djarmode=tools", "-jar"])
        .arg(&sample.spring_jar);
    extract
        .args(["extract", "--destination"])
        .arg(project.path("extracted"))
        .run()
        .success();
    let extracted = project.path("extracted/spring.jar");
    for major in [17, 25] {
        let title = format!(
            "{boot} with Web MVC, Security, JPA and Actuator, {} libraries, JDK {major}",
            ours.libraries().len()
        );
        Comparison::default()
            .with("bootpack's jar", || start(major, &ours.path, READY))
            .with("Spring's jar", || start(major, &sample.spring_jar, READY))
            .with("Spring's, extracted", || start(major, &extracted, READY))
            .run(&title, ROUNDS);
    }
}

fn small_application(title: &str, source: &str, libraries: &[PathBuf], ready: &str) {
    let project = Project::empty();
    project.resources(Jdk::default().compile(&[("App.java", source)], libraries));
    for library in libraries {
        project.list(library);
    }
    let ours = project.build().pack().path;
    let springs = pack_with_spring(&project);
    for major in [17, 25] {
        Comparison::default()
            .with("bootpack's jar", || start(major, &ours, ready))
            .with("Spring's jar", || start(major, &springs, ready))
            .run(&format!("{title}, JDK {major}"), ROUNDS);
    }
}

fn pack_with_spring(project: &Project) -> PathBuf {
    let [plain, springs] = ["plain.jar", "spring.jar"].map(|name| project.path(name));
    Jdk::default()
        .tool("jar")
        .arg("-cf")
        .arg(&plain)
        .arg("-C")
        .arg(project.path("classes"))
        .arg(".")
        .run()
        .success();
    repackager::command(&plain, &project.path("deps.txt"))
        .arg(&springs)
        .run()
        .success();
    springs
}

fn start(major: u32, jar: &Path, ready: &str) -> Turn {
    time_until(Jdk::version(major).tool("java").arg("-jar").arg(jar), ready)
}
