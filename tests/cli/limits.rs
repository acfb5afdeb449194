//! The limits of a build: past them comes a refusal, in little memory.
#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::symlink;

use crate::support::{Build, Library, Project};

/// 256 MB of heap, and 256 descriptors.
const CAPS: &str = "ulimit -d 262144; ulimit -n 256";

fn capped(project: &Project) -> Build {
    let build = project.build().args(["-j", "2"]);
    build.after_shell(CAPS)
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

/// Writes a jar whose directory lists one empty entry 4,000,001 times. Without zip64 its count
/// wraps around, as in the jars of old tools, which Java reads.
fn write_crowded_jar(project: &Project, is_zip64: bool) {
    const ENTRIES: u64 = 4_000_001;
    let one = Library::with("a", "").bytes();
    let start = memchr::memmem::find(&one, b"PK\x01\x02").unwrap();
    let (record, end) = one[start..].split_at(one.len() - start - 22);
    let mut jar = File::create(project.path("crowded.jar")).unwrap();
    jar.write_all(&one[..start + record.len()]).unwrap();
    let many = record.repeat(4000);
    (0..ENTRIES / 4000).for_each(|_| jar.write_all(&many).unwrap());

    let (start, size) = (start as u64, ENTRIES * record.len() as u64);
    let mut tail = Vec::new();
    if is_zip64 {
        tail.extend(b"PK\x06\x06\x2c\0\0\0\0\0\0\0\x2d\0\x2d\0");
        tail.extend(
            [0, ENTRIES, ENTRIES, size, start]
                .map(u64::to_le_bytes)
                .concat(),
        );
        tail.extend(b"PK\x06\x07\0\0\0\0");
        tail.extend((start + size).to_le_bytes());
        tail.extend(1u32.to_le_bytes());
    }
    let count = if is_zip64 { u16::MAX } else { ENTRIES as u16 };
    tail.extend(&end[..8]);
    tail.extend(count.to_le_bytes().repeat(2));
    tail.extend((size as u32).to_le_bytes());
    tail.extend(&end[16..]);
    jar.write_all(&tail).unwrap();
}

fn assert_crowded_jar_is_refused(is_zip64: bool) {
    let project = Project::hello();
    write_crowded_jar(&project, is_zip64);
    for line in [
        "build --classes crowded.jar -o app.jar",
        "build --classes classes --classpath crowded.jar -o app.jar",
        "build --classes classes --classpath crowded.jar -o app.jar --layout flat",
        "inspect crowded.jar",
        "check crowded.jar",
        "diff crowded.jar crowded.jar",
    ] {
        // The shell takes over before `build` is reached.
        let shell = format!("{CAPS}; exec \"$1\" -j 2 {line}");
        let outcome = project.bare_build().after_shell(&shell).run();
        outcome.refusal(&["crowded.jar", "entries"]);
    }
}

#[test]
fn too_many_entries() {
    assert_crowded_jar_is_refused(true);
}

#[test]
fn too_many_entries_behind_a_count_that_has_wrapped_around() {
    assert_crowded_jar_is_refused(false);
}

/// The options with which a build opens the jars among the resources.
const OPENING: [&[&str]; 2] = [&["--layout", "flat", "--minimize"], &["--sbom"]];

/// A jar with one file, whose directory claims that it inflates to 4 GB.
fn claiming_4_gb(name: &str) -> Vec<u8> {
    let mut jar = Library::with(name, vec![0; 1000]).bytes();
    let header = memchr::memmem::rfind(&jar, b"PK\x01\x02").unwrap();
    jar[header + 24..header + 28].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    jar
}

#[test]
fn a_jar_among_the_resources_that_inflates_too_far_or_nests_too_deep() {
    let wrap = |inner| Library::with("inner.jar", inner).bytes();
    let deep = (0..20).fold(Vec::new(), |inner, _| wrap(inner));
    for (library, fault) in [
        (claiming_4_gb("inner.jar"), "inflates to more than"),
        (wrap(claiming_4_gb("zeros")), "inflates to more than"),
        (deep, "more than 8 deep"),
    ] {
        let project = Project::hello();
        project.file("bad.jar", library).list("bad.jar");
        for options in OPENING {
            capped(&project)
                .args(options)
                .fails_with(&["bad.jar", fault]);
        }
    }
}

#[test]
fn without_a_temporary_directory_an_inner_jar_is_not_passed_over() {
    let project = Project::hello();
    let inner = Library::with("a.txt", "a").bytes();
    project.library("outer.jar", Library::with("inner.jar", inner));
    for options in OPENING {
        let build = project.build().args(options).env("TMPDIR", "absent");
        build.fails_with(&["absent", "TMPDIR"]);
    }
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
