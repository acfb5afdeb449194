//! The limits of a build: past them comes a refusal, in little memory.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::os::unix::fs::symlink;

use crate::support::{Build, Library, Project};

/// With 256 MB of heap, and 256 descriptors.
fn capped(project: &Project) -> Build {
    let build = project.build().args(["-j", "2"]);
    build.after_shell("ulimit -d 262144; ulimit -n 256")
}

#[test]
fn too_many_libraries() {
    let project = Project::hello();
    project.file("a.jar", Library::with("a", "a").bytes());
    for separator in ["\n", ":"] {
        project.file("deps.txt", vec!["a.jar"; 20_001].join(separator));
        capped(&project).fails_with(&["20000 libraries"]);
    }
}

#[test]
fn a_list_that_is_huge_or_endless() {
    let project = Project::hello();
    let endless = capped(&project).option("--deps", "/dev/zero");
    endless.fails_with(&["/dev/zero", "16 MB"]);
    let list = File::create(project.path("deps.txt")).unwrap();
    list.set_len(1 << 32).unwrap();
    capped(&project).run().refusal(&["deps.txt", "16 MB"]);
}

#[test]
fn too_many_manifest_attributes() {
    let project = Project::hello();
    let lines: String = (0..2001).map(|key| format!("K{key}: v\n")).collect();
    project.resource("META-INF/MANIFEST.MF", lines);
    capped(&project).fails_with(&["MANIFEST.MF", "2000"]);
}

#[test]
fn a_huge_manifest() {
    let project = Project::hello();
    let name = "classes/META-INF/MANIFEST.MF";
    let manifest = File::create(project.file(name, "").path(name)).unwrap();
    manifest.set_len(1 << 32).unwrap();
    capped(&project).run().refusal(&["MANIFEST.MF", "limit"]);
}

#[test]
fn links_that_multiply_a_directory() {
    let project = Project::hello();
    for number in 0..1000 {
        project.file(&format!("common/{number}"), "");
    }
    for number in 0..500 {
        symlink("../common", project.path(format!("classes/{number}"))).unwrap();
    }
    capped(&project).run().refusal(&["classes", "500000"]);
}

#[test]
fn more_libraries_than_descriptors_pack_and_run() {
    let project = Project::hello();
    for number in 0..300 {
        let library = Library::with(&format!("{number}.txt"), "a");
        project.library(&format!("lib/{number}.jar"), library);
    }
    for layout in ["jar", "flat"] {
        let jar = capped(&project).option("--layout", layout).pack();
        assert_eq!(jar.launch(), "hello");
    }
}
