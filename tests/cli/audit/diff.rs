use std::fs;

use super::*;

const DIFF: &str = "diff old.jar app.jar";

#[test]
fn identical_archives_pass() {
    let project = packed();
    project.build().output("old.jar").pack();
    expect(&project, DIFF, 0, &["are identical"]);
    assert_eq!(
        run(&project, "diff --json old.jar app.jar").json()["identical"],
        true
    );
}

#[test]
fn causes_come_most_important_first() {
    let project = Project::hello();
    let build = |libraries: [(&str, &str); 3], year: &str| {
        project.file("deps.txt", "");
        for (name, version) in libraries {
            depend(&project, name, version, Library::default());
        }
        project.resource("page.html", year);
        project.resource(
            "build.properties",
            format!("#Sat Jan 02 06:43:08 UTC {year}\nbuild.time={year}\n"),
        );
        project
            .build()
            .option("--manifest", format!("Year={year}"))
            .option("--timestamp", format!("{year}-01-01T00:00:00Z"))
    };
    build([("a", "1.0"), ("b", "1.0"), ("gone", "1.0")], "2020")
        .output("old.jar")
        .pack();
    project.resource("com/acme/App.class", class_for(&project, 11));
    build([("b", "1.0"), ("a", "2.0"), ("new", "1.0")], "2021").pack();

    expect(
        &project,
        DIFF,
        1,
        &[
            "com.acme:a: 1.0 → 2.0",
            "gone-1.0.jar: removed",
            "new-1.0.jar: added",
            "b-1.0.jar now comes before a-2.0.jar",
            "App.class: changed",
            "page.html: changed",
            "Year: 2020 → 2021",
            "build.time: 2020 → 2021",
            "a comment: #Sat Jan 02",
            "times: 2020-01-01 00:00:00 → 2021-01-01 00:00:00",
        ],
    );
    let report = expect(&project, "diff --json --content old.jar app.jar", 1, &[]).json();
    let mut kinds = column(&report["causes"], "kind");
    kinds.dedup();
    assert_eq!(
        kinds,
        [
            "library", "order", "class", "resource", "manifest", "property", "metadata"
        ]
    );
}

#[test]
fn metadata_fails_only_without_content() {
    let project = packed();
    let assert_cause = |other: &str, cause: &str| {
        expect(
            &project,
            &format!("diff {other} new.jar"),
            1,
            &["only in metadata", cause],
        );
        expect(
            &project,
            &format!("diff --content {other} new.jar"),
            0,
            &[cause],
        );
    };
    project
        .build()
        .args(["--timestamp", "1700000000"])
        .output("new.jar")
        .pack();
    assert_cause("app.jar", "times: ");
    rezip(&project, "old.jar", |_| {});
    rezip(&project, "new.jar", |entries| {
        named(entries, APP_CLASS).mode = Some(0o600)
    });
    assert_cause("old.jar", "modes: 100644 → 100600");
    rezip(&project, "new.jar", |entries| entries.swap(0, 1));
    assert_cause("old.jar", "entry order: ");
    rezip(&project, "new.jar", |entries| {
        named(entries, APP_CLASS).stored = true
    });
    assert_cause("old.jar", "compression: deflated");
    project.file(
        "new.jar",
        [
            b"#!/bin/sh\n".to_vec(),
            fs::read(project.path("old.jar")).unwrap(),
        ]
        .concat(),
    );
    assert_cause("old.jar", "prefix: ");
}

#[test]
fn class_path_order_is_not_metadata() {
    let project = packed();
    project
        .file("deps.txt", "b-1.0.jar\na-1.0.jar\n")
        .build()
        .output("old.jar")
        .pack();
    expect(
        &project,
        "diff --content old.jar app.jar",
        1,
        &["class-path order"],
    );
}

#[test]
fn a_forged_checksum_hides_nothing() {
    let honest = [0u8; 16];
    let mut forged = honest;
    // Adding the CRC's own polynomial leaves the CRC as it was.
    forged[4..9].copy_from_slice(&[0x41, 0x06, 0x71, 0xdb, 0x01]);
    assert_eq!(crc32fast::hash(&honest), crc32fast::hash(&forged));
    let project = Project::hello();
    for (bytes, output) in [(honest, "old.jar"), (forged, "app.jar")] {
        project.file("deps.txt", "").resource("data.bin", bytes);
        depend(&project, "a", "1.0", Library::with("a/A.class", bytes));
        project.build().output(output).pack();
    }
    expect(
        &project,
        "diff --content old.jar app.jar",
        1,
        &[
            "data.bin: changed, 16 → 16",
            "a-1.0.jar!/a/A.class: changed, 16 → 16",
        ],
    );
}

#[test]
fn no_changed_byte_goes_unexplained() {
    let project = Project::empty();
    let jar = Library::with("a.txt", "text").bytes();
    project.file("old.jar", &jar);
    for position in 0..jar.len() {
        let mut changed = jar.clone();
        changed[position] ^= 1;
        project.file("app.jar", changed);
        let outcome = run(&project, "diff --json old.jar app.jar");
        if outcome.code != Some(2) {
            assert_eq!(outcome.code, Some(1), "byte {position}: {outcome}");
            let report = outcome.json();
            assert!(
                !column(&report["causes"], "kind").is_empty(),
                "byte {position}"
            );
            if report["same_content"] == true {
                let checkup = run(&project, "check app.jar");
                assert_eq!(
                    checkup.code,
                    Some(0),
                    "damage at byte {position} passed as metadata"
                );
            }
        }
    }
}

#[test]
fn only_changed_layers_are_pushed() {
    let project = packed();
    project
        .resource("page.html", "text")
        .build()
        .output("new.jar")
        .pack();
    expect(
        &project,
        "diff app.jar new.jar",
        1,
        &["Changed layers: application (", "registry push"],
    );
    let report = run(&project, "diff --json app.jar new.jar").json();
    let changed: Vec<_> = report["layers"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|layer| layer["changed"] == true)
        .collect();
    assert_eq!(changed.len(), 1);
    assert_eq!(report["push_bytes"], changed[0]["bytes"]);
}

#[test]
fn secrets_are_not_printed() {
    let project = Project::hello();
    let lines = "db.password=X\ndb.pwd=X\nmail.pass=X\napi-key=X\njwt.salt=X\nheader=Bearer X\n\
        url=postgres://me:X@db/shop\noracle=jdbc:oracle:thin:me/X@db\n#password=X\n";
    for (value, output) in [("hush1", "old.jar"), ("hush2", "app.jar")] {
        project
            .resource("application.properties", lines.replace('X', value))
            .build()
            .output(output)
            .pack();
    }
    for line in [DIFF, "diff --json old.jar app.jar"] {
        let outcome = expect(&project, line, 1, &["db.password", "(hidden)"]);
        assert!(!outcome.stdout.contains("hush"), "{outcome}");
    }
}
