use std::fs;

use super::*;

#[track_caller]
fn assert_error(project: &Project, arguments: &str, id: &str) {
    let report = expect(project, &format!("check --json {arguments}"), 1, &[]).json();
    let position = column(&report["findings"], "id")
        .iter()
        .position(|found| *found == id);
    let position = position.unwrap_or_else(|| panic!("no `{id}`: {report}"));
    assert_eq!(report["findings"][position]["severity"], "error");
}

#[track_caller]
fn assert_warns(project: &Project, words: &[&str]) {
    project.build().pack();
    expect(project, "check app.jar", 0, words);
    expect(
        project,
        "check --strict app.jar",
        1,
        &["warning: ", "0 errors"],
    );
}

#[test]
fn a_healthy_archive_has_no_finding() {
    expect(
        &packed(),
        "check --strict app.jar",
        0,
        &["0 errors, 0 warnings"],
    );
}

#[test]
fn damaged_entries() {
    let project = packed();
    rezip(&project, "bad.jar", |entries| {
        named(entries, APP_CLASS).stored = true
    });
    let mut bytes = fs::read(project.path("bad.jar")).unwrap();
    let at = memchr::memmem::find(&bytes, b"hello").unwrap();
    bytes[at] ^= 1;
    project.file("bad.jar", bytes);
    assert_error(&project, "bad.jar", &format!("damaged-entry:{APP_CLASS}"));

    rezip(&project, "bad.jar", |entries| {
        let first_data = 30 + "shared.txt".len();
        named(entries, "BOOT-INF/lib/a-1.0.jar").bytes[first_data + 1] ^= 1;
        named(entries, "BOOT-INF/lib/b-1.0.jar").bytes.truncate(20);
    });
    assert_error(&project, "bad.jar", "damaged-entry:a-1.0.jar");
    assert_error(&project, "bad.jar", "damaged-entry:b-1.0.jar");
}

#[test]
fn a_compressed_library() {
    let project = packed();
    rezip(&project, "bad.jar", |entries| {
        named(entries, "BOOT-INF/lib/a-1.0.jar").stored = false
    });
    assert_error(&project, "bad.jar", "compressed-library:a-1.0.jar");
}

#[test]
fn indexes_that_disagree() {
    let project = packed();
    for (index, text) in [
        ("classpath.idx", "- \"BOOT-INF/lib/a-1.0.jar\"\n"),
        (
            "classpath.idx",
            "- \"BOOT-INF/lib/b-1.0.jar\"\n- \"BOOT-INF/lib/a-1.0.jar\"\n",
        ),
        (
            "classpath.idx",
            "- \"a-1.0.jar\"\n- \"b-1.0.jar\"\n- \"c.jar\"\n",
        ),
        ("layers.idx", "- \"all\":\n  - \"BOOT-INF/\"\n"),
        ("layers.idx", "nonsense"),
    ] {
        rezip(&project, "bad.jar", |entries| {
            named(entries, &format!("BOOT-INF/{index}")).bytes = text.into()
        });
        assert_error(&project, "bad.jar", &format!("index-mismatch:{index}"));
    }
}

#[test]
fn no_launchable_start_class() {
    let project = packed();
    rezip(&project, "bad.jar", |entries| {
        entries.retain(|entry| entry.name != APP_CLASS)
    });
    assert_error(&project, "bad.jar", "start-class:com.acme.App");
    rezip(&project, "bad.jar", |entries| {
        let class = &mut named(entries, APP_CLASS).bytes;
        let at = memchr::memmem::find(class, b"main").unwrap();
        class[at] = b'r';
    });
    assert_error(&project, "bad.jar", "start-class:com.acme.App");
}

#[test]
fn classes_that_are_too_new() {
    let project = Project::hello();
    depend(
        &project,
        "new",
        "1.0",
        Library::with("n/N.class", class_for(&project, 21)),
    );
    let versioned = Library::with_manifest(&["Multi-Release: true"])
        .and("META-INF/versions/25/v/V.class", class_for(&project, 25));
    depend(&project, "versioned", "1.0", versioned);
    project.build().pack();
    assert_error(&project, "--java 17 app.jar", "too-new:new-1.0.jar");
    expect(&project, "check --strict --java 21 app.jar", 0, &[]);
}

#[test]
fn one_class_with_different_bytes() {
    let project = Project::hello();
    for (name, java) in [("a", 8), ("twin", 8), ("b", 11)] {
        depend(
            &project,
            name,
            "1.0",
            Library::with("x/X.class", class_for(&project, java)),
        );
    }
    assert_warns(
        &project,
        &["a-1.0.jar wins over b-1.0.jar", "x/X.class", "1 warning"],
    );
}

#[test]
fn two_versions() {
    let project = packed();
    depend(&project, "a", "2.0", Library::default());
    assert_warns(
        &project,
        &["[two-versions:a]", "a-1.0.jar comes before a-2.0.jar"],
    );
}

#[test]
fn test_and_development_libraries() {
    let project = packed();
    for name in [
        "junit-jupiter-api-5.11.0.jar",
        "spring-boot-devtools-3.5.0.jar",
    ] {
        rezip(&project, "bad.jar", |entries| {
            let library = named(entries, "BOOT-INF/lib/a-1.0.jar");
            library.name = format!("BOOT-INF/lib/{name}");
            library.bytes = Library::with("a.txt", "").bytes();
        });
        let line = "check --accept index-mismatch bad.jar";
        expect(&project, line, 0, &[&format!("[test-library:{name}]")]);
    }
}

#[test]
fn a_hidden_provider_is_noted_by_the_build_too() {
    let project = Project::hello();
    let service = "META-INF/services/java.nio.charset.spi.CharsetProvider";
    depend(&project, "sets", "1.0", Library::with(service, "x.Sets\n"));
    let build = project.build().run().success();
    assert!(
        build.stderr.contains("JDK will not see") && build.stderr.contains("sets-1.0.jar"),
        "{build}"
    );
    assert_warns(
        &project,
        &["CharsetProvider", "[hidden-provider:sets-1.0.jar]"],
    );
}

#[test]
fn build_times_can_be_accepted() {
    let project = Project::hello();
    project.resource(
        "META-INF/build-info.properties",
        "build.time=2024-05-06T07\\:08\\:09Z\n",
    );
    project.resource("git.properties", "#Sat Jan 02 06:43:08 UTC 2021\na=b\n");
    assert_warns(
        &project,
        &[
            "[build-time:build-info.properties]",
            "[build-time:git.properties]",
        ],
    );

    project.file(
        "bootpack.toml",
        "[check]\nstrict = true\naccept = [\"build-time:git.*\", \"too-new\"]\n",
    );
    expect(
        &project,
        "check app.jar",
        1,
        &["1 warning, 1 accepted", "`too-new` is accepted, but"],
    );
    expect(
        &project,
        "check --accept build-time app.jar",
        0,
        &["0 warnings, 2 accepted"],
    );
}
