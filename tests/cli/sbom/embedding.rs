//! `build --sbom`, and what later commands make of its archive.

use super::reading::awkward;
use super::{FLAT, SBOM, depend, embedded, outline, printed};
use crate::config::bootpack;
use crate::launcher::application::class;
use crate::support::{Library, Project, sha256};

const LAYOUTS: [(&str, &str); 3] = [("jar", "app.jar"), ("war", "app.war"), ("flat", "flat.jar")];

fn with_library(version: &str) -> Project {
    let project = Project::hello();
    depend(
        &project,
        &format!("com.acme:core:{version}"),
        Library::with("core.txt", version),
    );
    project
}

#[test]
fn each_layout_lists_every_library_reproducibly() {
    let (project, mut expected) = awkward();
    depend(
        &project,
        "com.acme:core:1",
        Library::with("core.txt", "core"),
    );
    expected.push("com.acme/core@1");
    let settings =
        "sbom = true\nproject-group = 'com.acme'\nproject-name = 'shop'\nproject-version = '2'";
    project.file("bootpack.toml", settings);
    for (layout, name) in LAYOUTS {
        let build = || project.build().option("--layout", layout);
        let archive = build().option("-j", "4").output(name).pack();
        assert_eq!(archive.launch().trim(), "hello");
        for bom in [embedded(&archive), printed(&project, name)] {
            assert_eq!(outline(&bom), expected, "{layout}");
            let kind = if layout == "war" { "?type=war" } else { "" };
            assert_eq!(
                bom["metadata"]["component"]["purl"],
                format!("pkg:maven/com.acme/shop@2{kind}")
            );
        }
        let again = build().option("-j", "1").output("other.zip").pack();
        assert_eq!(again.sha256(), archive.sha256());
        let verify = format!("verify {name} --layout {layout} --classes classes --deps deps.txt");
        bootpack(&project, &verify.split(' ').collect::<Vec<_>>()).success();
    }
    assert!(!project.build().args(["--sbom=false"]).pack().has(SBOM));
}

#[test]
fn a_minimised_jar_lists_each_library_and_keeps_no_class_for_its_sbom() {
    let project = Project::with_main(r#"System.out.print(Class.forName("com.acme.Used"));"#);
    for name in ["Used", "Unused"] {
        let classes = Library::of([class(&format!("com.acme.{name}"), "")]);
        // The group is also the name of the library's class.
        depend(&project, &format!("com.acme.{name}:core:1"), classes);
    }
    let build = || project.build().args(FLAT).args(["--sbom"]);
    let whole = build().output("whole.jar").pack();
    let small = build().args(["--minimize"]).pack();
    assert_eq!(small.launch(), "class com.acme.Used");
    assert_eq!(small.files_in("com/acme/"), ["App.class", "Used.class"]);
    assert_eq!(small.text(SBOM), whole.text(SBOM));
    for bom in [embedded(&small), printed(&project, "app.jar")] {
        let expected = ["com.acme.Used/core@1", "com.acme.Unused/core@1"];
        assert_eq!(outline(&bom), expected);
        assert_eq!(
            bom["components"][0]["hashes"][0]["content"],
            sha256(project.read("lib/com.acme.Used_core_1.jar"))
        );
    }
    let verify = "verify app.jar --layout flat --minimize --sbom --classes classes --deps deps.txt";
    bootpack(&project, &verify.split(' ').collect::<Vec<_>>()).success();
}

#[test]
fn it_replaces_the_applications_own_and_says_so() {
    let project = with_library("1");
    let additional = "META-INF/sbom/agent.cdx.json";
    for name in [SBOM, "META-INF/sbom/bom.json", additional] {
        project.resource(name, r#"{"bomFormat": "CycloneDX"}"#);
    }
    assert_eq!(project.build().pack().files_in("META-INF/sbom/").len(), 3);
    let outcome = project.build().args(["--sbom"]).run().success();
    assert_eq!(outcome.stderr.matches("replaced by `--sbom`").count(), 2);
    let archive = project.build().args(["--sbom"]).pack();
    assert_eq!(outline(&embedded(&archive)), ["com.acme/core@1"]);
    assert!(archive.has(additional) && !archive.has("META-INF/sbom/bom.json"));
}

#[test]
fn a_librarys_sbom_does_not_pass_for_the_applications() {
    let project = Project::hello();
    let library = Library::with(SBOM, "{}").and("META-INF/sbom/bom.json", "{}");
    depend(&project, "com.acme:core:1", library);
    let build = || project.build().args(FLAT).args(["--sbom"]);
    assert!(build().run().success().stderr.contains("Actuator prefers"));
    assert_eq!(outline(&embedded(&build().pack())), ["com.acme/core@1"]);
}

#[test]
fn packing_again_renews_it_or_leaves_it_out() {
    for name in ["app.jar", "app.war"] {
        let (old, new) = (with_library("1"), with_library("2"));
        let old = old.build().args(["--sbom"]).output(name).pack();
        for flag in ["--sbom", "--sbom=false"] {
            let fresh = new.build().args([flag]).output(name).pack();
            let again = new.bare_build().option("--classes", &old.path);
            let again = again.args(["--deps", "deps.txt", flag]).output(name).pack();
            assert_eq!(again.names(), fresh.names());
            assert_eq!(again.sha256(), fresh.sha256(), "{name} {flag}");
        }
    }
}

#[test]
fn a_patched_archive_is_described_as_it_is_now() {
    let project = with_library("1");
    let archive = project.build().args(["--sbom"]).pack();
    let entries = archive.entries.into_iter().map(|entry| match &*entry.name {
        "BOOT-INF/lib/core-1.jar" => (entry.name, Library::with("core.txt", "patched").bytes()),
        _ => (entry.name, entry.bytes),
    });
    project.file("patched.jar", Library::of(entries).bytes());
    assert_eq!(outline(&printed(&project, "patched.jar")), ["core 1"]);
}

#[test]
fn diff_reports_an_upgrade_once() {
    for (layout, name) in LAYOUTS {
        let projects = [with_library("1"), with_library("2")];
        let [old, new] = projects.each_ref().map(|project| {
            let build = project.build().args(["--sbom", "--layout", layout]);
            build.output(name).pack().path.display().to_string()
        });
        let report = bootpack(&projects[0], &["diff", &old, &new, "--json"]).json();
        assert_eq!(report["causes"].as_array().unwrap().len(), 1, "{report}");
        assert_eq!(report["causes"][0]["kind"], "library");
    }
}

#[test]
fn a_flat_library_brings_its_libraries_but_not_its_sbom() {
    let library = with_library("1");
    let inner = library.build().args(FLAT).args(["--sbom"]).pack();
    let project = Project::hello();
    project.list(format!(
        "com.acme:inner:jar:3:compile:{}",
        inner.path.display()
    ));
    depend(&project, "com.acme:other:2", Library::with("other.txt", ""));
    let expected = ["com.acme/inner@3 [com.acme/core@1]", "com.acme/other@2"];
    for layout in ["jar", "flat"] {
        let build = || project.build().option("--layout", layout);
        assert_eq!(
            outline(&embedded(&build().args(["--sbom"]).pack())),
            expected
        );
    }
    project.build().args(FLAT).pack();
    assert_eq!(outline(&printed(&project, "app.jar")), expected);
}
