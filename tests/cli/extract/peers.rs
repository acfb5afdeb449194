//! Real applications, extracted by both of ours and by Spring's tools jar.

use std::fs;

use super::tree::{Tree, assert_same};
use super::{Tool, java, springs_tools};
use crate::support::{Project, Run, Sample, Server};

const DEFAULT_FORM: [&str; 2] = ["", "--layers"];
const LAUNCHER_FORM: [&str; 2] = ["--launcher", "--layers --launcher"];

/// Spring's thin jar starts the application's class directly.
fn without_launcher(mut tree: Tree) -> Tree {
    tree.retain(|key, _| !key.contains("!/org/") && !key.ends_with(": Main-Class"));
    let renamed = |(key, value): (String, _)| (key.replace(": Start-Class", ": Main-Class"), value);
    tree.into_iter().map(renamed).collect()
}

fn assert_agree(project: &Project, archive: &str, version: u32, is_ours: bool, forms: &[&str]) {
    let mut help = java(project, &format!("-Djarmode=tools -jar {archive} help"));
    assert_eq!(help.run().success().stdout.contains("ARCHIVE"), is_ours);
    for options in forms {
        let by_mode = Tool::Mode(version).tree(project, archive, options);
        let mut native = Tool::Native.tree(project, archive, options);
        if !is_ours && !options.contains("--launcher") {
            native = without_launcher(native);
        }
        assert_same(&native, &by_mode, &format!("{archive} {options}"));
    }
}

#[test]
fn all_tools_extract_a_jar_alike_and_it_serves() {
    let (sample, project) = (Sample::boot3(), Project::empty());
    fs::copy(&sample.spring_jar, project.path("spring.jar")).unwrap();
    project.build_sample(&sample).run().success();
    let build = project.build_sample(&sample).output("tools.jar");
    build.option("--classpath", springs_tools()).run().success();
    let forms = [DEFAULT_FORM, LAUNCHER_FORM].concat();
    assert_agree(&project, "spring.jar", 17, false, &forms);
    assert_agree(&project, "tools.jar", 17, false, &forms);
    assert_agree(&project, "app.jar", 25, true, &forms);

    for (tool, archive) in [(Tool::Native, "spring.jar"), (Tool::Mode(17), "app.jar")] {
        tool.tree(&project, archive, "");
        let server = Server::start(&mut java(&project, &format!("-jar out/{archive}")));
        assert!(server.get("/hello").contains("Hello from the shop"));
    }
}

#[test]
fn all_tools_extract_a_war_alike_and_it_serves() {
    let (sample, project) = (Sample::war(), Project::empty());
    fs::copy(&sample.spring_jar, project.path("spring.war")).unwrap();
    project.build_war(&sample).run().success();
    // By default, Spring extracts a war to a thin jar, and bootpack explodes it.
    assert_agree(&project, "spring.war", 17, false, &LAUNCHER_FORM);
    let forms = [DEFAULT_FORM, LAUNCHER_FORM].concat();
    assert_agree(&project, "app.war", 25, true, &forms);

    for (tool, archive) in [(Tool::Native, "spring.war"), (Tool::Mode(17), "app.war")] {
        tool.tree(&project, archive, "");
        let server = Server::start(&mut java(&project, &format!("-jar out/{archive}")));
        assert!(server.get("/welcome").contains("Welcome, Ada"));
        for hidden in [
            "/com/example/pages/Pages.class",
            "/application.properties",
            "/WEB-INF/classes/application.properties",
        ] {
            assert_eq!(server.status(hidden), 404, "{archive} {hidden}");
        }
    }
}

#[test]
fn a_thin_jar_is_packed_again_without_its_launcher() {
    let project = Project::hello();
    project.build().pack();
    Tool::Native.tree(&project, "app.jar", "");
    for layout in ["jar", "flat"] {
        let build = project
            .bare_build()
            .args(["--classes", "out/app.jar", "--layout", layout]);
        let again = build.output("again.jar").pack();
        assert_eq!(again.launch().trim(), "hello");
        let launchers = again
            .entries
            .iter()
            .filter(|entry| entry.name.ends_with("PlainLauncher.class"));
        assert_eq!(launchers.count(), usize::from(layout == "jar"));
    }
}

#[test]
fn a_flat_jar_is_refused_as_what_it_is() {
    let project = Project::hello();
    project.build().args(["--layout", "flat"]).pack();
    let mut extract = Tool::Native.command(&project, "app.jar", "out", "");
    extract.run().refusal(&["flat jar", "--layout jar"]);
    assert!(!project.path("out").exists());
}
