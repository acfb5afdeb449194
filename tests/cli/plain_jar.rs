//! A jar as `--classes`: plain, in place, or already packed.

use std::fs;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::support::{Build, Jdk, Library, Project, files_under, printing_main};

/// `plain.jar` has two mains, and names one in its manifest.
fn with_plain_jar() -> Project {
    let project = Project::hello();
    project.resources(Jdk::default().compile(&[("Tool.java", &printing_main("org.x.Tool"))], &[]));
    project.resource("META-INF/services/com.acme.Plugin", "com.acme.App");
    project.resource("META-INF/native-image/argfile", "--verbose");
    project.resource("META-INF/sbom/bom.json", "{}");
    project.resource("plugins/inner.jar", Library::with("a", "b").bytes());
    project.resource("plugins/inner.zip", Library::with("a", "b").bytes());
    let manifest = [
        "Main-Class: org.x.Tool",
        "Team: checkout",
        "",
        "Name: com/acme/",
        "Sealed: true",
    ];
    let files = files_under(&project.path("classes"));
    let jar = files
        .iter()
        .fold(Library::with_manifest(&manifest), |jar, (name, bytes)| {
            jar.and(name, bytes)
        });
    project.file("plain.jar", jar.bytes());
    project.library("old-1.jar", Library::with("id.txt", "old"));
    project
}

fn from_jar(project: &Project, jar: &str) -> Build {
    project
        .bare_build()
        .args(["--classes", jar, "--deps", "deps.txt"])
}

#[test]
fn its_manifest_is_kept_and_it_is_left_untouched() {
    let project = with_plain_jar();
    let before = fs::read(project.path("plain.jar")).unwrap();
    let jar = from_jar(&project, "plain.jar").pack();
    jar.assert_valid();
    assert_eq!(jar.launch(), "org.x.Tool");
    assert_eq!(jar.manifest()["Team"], "checkout");
    assert_eq!(jar.manifest()["Sbom-Location"], "META-INF/sbom/bom.json");
    let manifest = jar.text("META-INF/MANIFEST.MF");
    assert!(manifest.ends_with("\r\n\r\nName: com/acme/\r\nSealed: true\r\n\r\n"));
    assert!(jar.entry("BOOT-INF/classes/plugins/inner.jar").stored);
    assert!(jar.entry("BOOT-INF/classes/plugins/inner.zip").stored);
    assert_eq!(fs::read(project.path("plain.jar")).unwrap(), before);
    assert!(!project.path("plain.jar.original").exists());
}

#[test]
fn entries_are_copied_without_recompressing() {
    let project = Project::hello();
    let text: String = (0..9000).map(|number| format!("{number} ")).collect();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    for (name, options) in [
        ("fast", options.compression_level(Some(1))),
        ("best", options.compression_level(Some(9))),
        (
            "none",
            options.compression_method(CompressionMethod::Stored),
        ),
    ] {
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    project.file("plain.jar", zip.finish().unwrap().into_inner());
    project.build().option("--classes", "plain.jar").pack();

    let raw = |jar: &str, name: &str| {
        let mut zip = ZipArchive::new(fs::File::open(project.path(jar)).unwrap()).unwrap();
        let (index, mut bytes) = (zip.index_for_name(name).unwrap(), Vec::new());
        let mut entry = zip.by_index_raw(index).unwrap();
        entry.read_to_end(&mut bytes).unwrap();
        bytes
    };
    for name in ["fast", "best", "none"] {
        let packed = raw("app.jar", &format!("BOOT-INF/classes/{name}"));
        assert!(packed == raw("plain.jar", name), "{name}");
    }
}

#[test]
fn a_damaged_jar_is_refused_and_kept() {
    let project = with_plain_jar();
    let whole = fs::read(project.path("plain.jar")).unwrap();
    let flipped_in = |name: &str| {
        let mut windows = whole.windows(name.len());
        let at = windows.position(|bytes| bytes == name.as_bytes()).unwrap();
        let mut bytes = whole.clone();
        bytes[at + name.len() + 3] ^= 0x55;
        bytes
    };
    for bytes in [
        whole[..whole.len() - 30].to_vec(),
        flipped_in("App.class"),
        flipped_in("com.acme.Plugin"),
        Vec::new(),
    ] {
        project.file("app.jar", bytes);
        from_jar(&project, "app.jar").fails_with(&["app.jar", "damaged"]);
    }
}

#[test]
fn an_entry_cannot_climb_out_of_the_classes() {
    let project = Project::hello();
    project.file("plain.jar", Library::with("../lib/x.txt", "x").bytes());
    let build = project.build().option("--classes", "plain.jar");
    build.fails_with(&["plain.jar", "../lib/x.txt"]);
}

#[test]
fn packing_in_place_keeps_the_original_however_often_it_is_done() {
    let project = with_plain_jar();
    let expected = from_jar(&project, "plain.jar").pack().sha256();
    let read = |name: &str| fs::read(project.path(name)).unwrap();
    let plain = read("plain.jar");
    project.file("plain.jar.original", "from an earlier build");
    for _ in 0..3 {
        let jar = from_jar(&project, "plain.jar").output("./plain.jar").pack();
        assert_eq!(jar.sha256(), expected);
        assert!(read("plain.jar.original") == plain);
    }
    let files = files_under(&project.path(""));
    assert!(!files.keys().any(|name| name.ends_with(".tmp")));
}

#[test]
fn a_packed_archive_is_packed_afresh_with_the_new_list() {
    let project = with_plain_jar();
    from_jar(&project, "plain.jar").output("packed.jar").pack();
    project.file("deps.txt", "");
    project.library("new-1.jar", Library::with("id.txt", "new"));
    let expected = from_jar(&project, "plain.jar").pack().sha256();

    let jar = from_jar(&project, "packed.jar").pack();
    assert_eq!(jar.libraries(), ["new-1.jar"]);
    assert_eq!(jar.sha256(), expected);
    let without_list = project.bare_build().option("--classes", "packed.jar");
    without_list.fails_with(&["packed.jar", "--deps"]);
}

#[test]
fn a_library_path_that_the_input_has_too_is_a_conflict() {
    let project = Project::hello();
    project.library("a.jar", Library::with("id.txt", "listed"));
    let inner = Library::with("id.txt", "inside").bytes();
    project.file(
        "plain.jar",
        Library::with("BOOT-INF/lib/a.jar", inner).bytes(),
    );
    let build = project.build().option("--classes", "plain.jar");
    build.fails_with(&["BOOT-INF/lib/a.jar", "plain.jar"]);
}

#[test]
fn a_library_that_the_input_has_with_the_same_bytes_is_still_unpacked() {
    let project = Project::hello();
    let library = || Library::with("id.txt", "same");
    project.library("a.jar", library());
    project.resource("BOOT-INF/lib/a.jar", library().bytes());
    let jar = project.build().option("--unpack", "a.jar").pack();
    let mut zip = ZipArchive::new(fs::File::open(jar.path).unwrap()).unwrap();
    let entry = zip.by_name("BOOT-INF/lib/a.jar").unwrap();
    assert!(entry.comment().starts_with("UNPACK:"));
}
