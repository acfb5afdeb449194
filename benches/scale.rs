//! Every command on an application of the usual size and on one ten times as large, with few
//! file descriptors; and an archive past zip's 4 GB.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::process::Command;
use std::time::Instant;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::measure::{clear_for_writing, output_and_peak_memory};
use crate::results;
use crate::support::containers::make_base;
use crate::support::{BOOTPACK, Jdk, Library, Project, Run};
use crate::table::{self, megabytes};

const ROUNDS: usize = 5;
const LIBRARIES: [usize; 2] = [200, 2000];
/// In each library, and as many again in the application.
const CLASSES_PER_LIBRARY: usize = 50;
const LIBRARY_BYTES: usize = 500_000;

/// Shell lines, with `$0` for bootpack and `$1` for Java. Each may write `out`.
const COMMANDS: [(&str, &str); 13] = [
    ("`cp` of the archive", "cp app.jar out"),
    ("build", r#""$0" build @inputs -o out"#),
    ("build, flat", r#""$0" build @inputs --layout flat -o out"#),
    (
        "build, relocating",
        r#""$0" build @inputs @rules --layout flat -o out"#,
    ),
    (
        "build, minimising",
        r#""$0" build @inputs --layout flat --minimize -o out"#,
    ),
    ("sbom", r#""$0" sbom app.jar"#),
    ("inspect", r#""$0" inspect app.jar"#),
    ("check", r#""$0" check app.jar"#),
    ("diff", r#""$0" diff app.jar other.jar; [ $? = 1 ]"#),
    ("verify", r#""$0" verify app.jar @inputs"#),
    ("extract", r#""$0" extract app.jar --layers -o out"#),
    (
        "image",
        r#""$0" image app.jar --base oci:base:1 --to oci:out:1"#,
    ),
    ("start-up", r#""$1" -jar app.jar"#),
];

pub fn tenfold() {
    let projects = LIBRARIES.map(application);
    // Otherwise the kernel writes the inputs back in the middle of someone's turn.
    Command::new("sync").run().success();
    let rows = COMMANDS.map(|(name, line)| {
        let mut turns = [Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            for (project, turns) in projects.iter().zip(&mut turns) {
                clear_for_writing(&project.path("out"), &project.path("app.jar"));
                turns.push(cost(project, line));
                cost(project, "rm -rf out");
            }
        }
        let [usual, large] = turns.map(|mut turns| {
            turns.sort_unstable();
            turns[ROUNDS / 2]
        });
        for (case, [usual, large]) in [
            (name.to_owned(), [usual.0 as f64, large.0 as f64]),
            (
                format!("{name}: peak memory (MB)"),
                [usual.1, large.1].map(|bytes| bytes as f64 / 1e6),
            ),
        ] {
            results::record(&case, "Usual", usual, 1.0);
            results::record(&case, "Ten times as large", large, large / usual);
        }
        [
            name.to_owned(),
            format!("{} ms", usual.0),
            format!("{} ms", large.0),
            format!("{:.1}x", large.0 as f64 / usual.0 as f64),
            megabytes(usual.1),
            megabytes(large.1),
        ]
    });
    let header = [
        "",
        "Usual",
        "Tenfold",
        "Growth",
        "Memory, usual",
        "Memory, tenfold",
    ];
    table::print(header, &rows);
}

/// The last library and the indexes lie behind the 4 GB mark, and `main` reads from there.
pub fn past_four_gigabytes() {
    let project = Project::with_main(
        r#"if (App.class.getResourceAsStream("/last.txt").read() != 'z') System.exit(1);"#,
    );
    let mut filler = noise(900 << 20);
    for number in 0..5 {
        filler[0] = number;
        let entry = (format!("filler{number}"), &filler);
        add_library(&project, &format!("lib/{number}.jar"), [entry]);
    }
    project.library("lib/last.jar", Library::with("last.txt", "z"));
    let rows = [
        (
            "build",
            r#""$0" build --classes classes --deps deps.txt -o app.jar"#,
        ),
        ("check", r#""$0" check app.jar"#),
        ("start-up", r#""$1" -jar app.jar"#),
    ]
    .map(|(name, line)| {
        let (time, memory) = cost(&project, line);
        results::record(name, "An archive of 4.7 GB", time as f64, 1.0);
        results::record(
            &format!("{name}: peak memory (MB)"),
            "An archive of 4.7 GB",
            memory as f64 / 1e6,
            1.0,
        );
        [name.to_owned(), format!("{time} ms"), megabytes(memory)]
    });
    let size = project.path("app.jar").metadata().unwrap().len();
    assert!(size > 1 << 32);
    table::print([&megabytes(size), "Time", "Peak memory"], &rows);
}

/// The milliseconds and peak memory of a shell line, which must succeed.
fn cost(project: &Project, line: &str) -> (u128, u64) {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("ulimit -n 256; {line}"), BOOTPACK])
        .arg(Jdk::version(25).tool("java").get_program())
        .current_dir(project.path(""));
    let start = Instant::now();
    let (_, memory) = output_and_peak_memory(&shell);
    (start.elapsed().as_millis(), memory)
}

/// Packed as `app.jar` and, with one more resource, as `other.jar`. It loads a class from each
/// library.
fn application(libraries: usize) -> Project {
    let project = Project::with_main(&format!(
        r#"for (int i = 0; i < {libraries}; i++) Class.forName(String.format("lib%04d.C00", i));"#
    ));
    // One rule for every ten libraries.
    let rule = |library| format!("--relocate=lib{library:04}=moved.lib{library:04}\n");
    project.file(
        "rules",
        (0..libraries).step_by(10).map(rule).collect::<String>(),
    );
    let source = "package pkg0000; public class C00 { public int twice(int n) { return 2 * n; } }";
    let model = &Jdk::default().compile(&[("C00.java", source)], &[])["pkg0000/C00.class"];
    let name_at = memchr::memmem::find(model, b"pkg0000/C00").unwrap();
    let classes = |package: String| {
        (0..CLASSES_PER_LIBRARY).map(move |number| {
            let (name, mut bytes) = (format!("{package}/C{number:02}"), model.clone());
            bytes[name_at..][..name.len()].copy_from_slice(name.as_bytes());
            (format!("{name}.class"), bytes)
        })
    };
    let filler = noise(LIBRARY_BYTES);
    for number in 0..libraries {
        project.resources(classes(format!("app{number:04}")).collect());
        let package = format!("lib{number:04}");
        let data = (format!("{package}/data"), filler.clone());
        let path = format!("lib/{package}-1.0.jar");
        add_library(&project, &path, classes(package).chain([data]));
    }
    project
        .file("inputs", "--classes classes --deps deps.txt")
        .file("runtime/release", "a base image");
    make_base(&project.path(""), "runtime");
    project.build().run().success();
    let other = project.file("more/one.txt", "1").build();
    let other = other.option("--classes", "more").output("other.jar");
    other.run().success();
    project
}

/// Stores the entries, since compressing gigabytes would take longer than all that is measured.
fn add_library(
    project: &Project,
    path: &str,
    entries: impl IntoIterator<Item = (String, impl AsRef<[u8]>)>,
) {
    let file = File::create(project.file(path, "").list(path).path(path)).unwrap();
    let mut zip = ZipWriter::new_stream(BufWriter::new(file));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, bytes) in entries {
        zip.start_file(name, options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().flush().unwrap();
}

/// Bytes that do not compress, like those of a real library.
fn noise(length: usize) -> Vec<u8> {
    let mut state = 1_u64;
    let mut bytes = vec![0; length];
    for word in bytes.chunks_exact_mut(8) {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        word.copy_from_slice(&state.to_le_bytes());
    }
    bytes
}
