//! Jars whose libraries lie beside them.

use std::fs;

use super::{Setup, layer_names};
use crate::support::containers::tool;
use crate::support::{Archive, BOOTPACK, Library, Project};

#[test]
fn an_extracted_application_keeps_its_libraries() {
    let (setup, project) = (
        Setup::new(),
        Project::with_main(r#"System.out.print(App.class.getResource("/a.txt") != null);"#),
    );
    project.library("lib/a b-1.0.jar", Library::with("a.txt", "a"));
    for layout in ["jar", "properties"] {
        let build = project.build().args(["--layout", layout]);
        build.output(setup.root.join("shop.jar")).pack();
        tool(
            &setup.root,
            &format!("{BOOTPACK} extract shop.jar -o {layout}"),
        );
    }
    let run = |line: &str| {
        let report = setup
            .image(&format!("{line} --base scratch --to oci:out --json"))
            .success()
            .json();
        assert_eq!(
            Archive::open(&setup.unpack("oci:out").join("app/app.jar")).launch(),
            "true"
        );
        layer_names(&report, false).join(" ")
    };
    assert_eq!(run("jar/shop.jar"), "dependencies application");

    let line = "properties/shop.jar --base scratch --to oci:none";
    let option = "--add properties/exploded=/app/exploded";
    setup
        .image(line)
        .refusal(&["`exploded/`", &option["--add ".len()..]]);
    run(&format!("properties/shop.jar {option}"));

    fs::rename(setup.root.join("jar/lib"), setup.root.join("elsewhere")).unwrap();
    setup
        .image("jar/shop.jar --base scratch --to oci:none")
        .refusal(&["lib/a%20b-1.0.jar", "is not beside it"]);
    run("jar/shop.jar --add elsewhere=/app/lib");
}

#[test]
fn nothing_outside_the_jars_directory_is_taken() {
    let setup = Setup::new();
    let jar = |class_path: &str| {
        let manifest = ["Main-Class: App", &format!("Class-Path: {class_path}")];
        setup
            .project
            .file("thin/app.jar", Library::with_manifest(&manifest).bytes());
        setup.image("thin/app.jar --base scratch --to oci:out --json")
    };
    jar("../app.jar").refusal(&["../app.jar", "outside"]);
    setup.project.file("thin/secret.txt", "secret");
    let absolute = setup.root.join("app.jar");
    let report = jar(&format!(". config/ {0} file:{0}", absolute.display()))
        .success()
        .json();
    let listing = setup.listing(&report["layers"][0]);
    assert_eq!(
        listing,
        ["drwxr-xr-x 0/0 app/", "-rw-r--r-- 0/0 app/app.jar"]
    );
}
