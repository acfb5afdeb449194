use super::*;

const VERIFY: &str = "verify app.jar --classes classes --deps deps.txt";

#[test]
fn proves_or_explains_and_touches_nothing() {
    let project = packed();
    let sha256 = Archive::open(&project.path("app.jar")).sha256();
    project.file("bootpack.toml", "output = \"other.jar\"\nchecksum = true\n");
    let before = project.build().snapshot();
    expect(&project, VERIFY, 0, &[&sha256]);
    assert_eq!(
        run(&project, &format!("{VERIFY} --json")).success().json()["sha256"],
        sha256
    );
    expect(
        &project,
        &format!("{VERIFY} --timestamp 1700000000"),
        1,
        &["times: "],
    );
    project.build().assert_unchanged(&before);

    project.resource("new.txt", "");
    expect(&project, VERIFY, 1, &["new.txt: added"]);
}

#[test]
fn a_jar_packed_in_place_is_rebuilt_from_its_original() {
    let project = Project::hello();
    project.file(
        "app.jar",
        Library::with("com/acme/App.class", class_for(&project, 8)).bytes(),
    );
    project
        .bare_build()
        .args(["--classes", "app.jar", "--deps", "deps.txt"])
        .pack();
    let line = "verify app.jar --classes app.jar --deps deps.txt";
    let before = project.build().snapshot();
    expect(&project, line, 0, &["identical"]);
    project.build().assert_unchanged(&before);
    std::fs::remove_file(project.path("app.jar.original")).unwrap();
    run(&project, line).refusal(&["cannot vouch for itself"]);
}

#[test]
fn another_version_is_named() {
    let project = packed();
    rezip(&project, "app.jar", |entries| {
        let manifest = named(entries, MANIFEST);
        let ours = concat!("Bootpack-Version: ", env!("CARGO_PKG_VERSION"));
        manifest.bytes = String::from_utf8_lossy(&manifest.bytes)
            .replace(ours, "Bootpack-Version: 0.0.0")
            .into();
    });
    expect(&project, VERIFY, 1, &["packed by bootpack 0.0.0"]);
}

#[test]
fn sha256sum_accepts_the_checksum() {
    let project = Project::hello();
    for name in ["app.jar", "my app.jar", "back\\slash.jar"] {
        project.build().args(["--checksum"]).output(name).pack();
        Command::new("sha256sum")
            .args(["--strict", "-c", &format!("{name}.sha256")])
            .current_dir(project.path(""))
            .run()
            .success();
    }
}
