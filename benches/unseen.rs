//! Inputs that bootpack was not tuned to: `build` beside its peers, then the other commands.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::comparison::Comparison;
use crate::measure::{clear_for_writing, time};
use crate::pack::{Input, PEER_WARM_UPS, WarmPeer, record_sizes};
use crate::support::{
    Archive, BOOTPACK, Fixture, Jdk, Project, Run, maven, printing_main, sha256, write_file,
};

const ROUNDS: usize = 5;
const MAIN_CLASS: &str = "com.acme.App";

pub fn spark() {
    let libraries = maven::resolve("org.apache.spark:spark-sql_2.13:4.3.0");
    compare(
        ["unseen-spark", "Spark"],
        MAIN_CLASS,
        &libraries,
        write_main_class,
    );
}

/// The application is Kotlin's own compiler.
pub fn kotlin() {
    let jars = maven::resolve("org.jetbrains.kotlin:kotlin-compiler:2.2.21");
    let main_class = "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler";
    compare(
        ["unseen-kotlin", "Kotlin's compiler"],
        main_class,
        &jars[1..],
        |classes| {
            for entry in Archive::open(&jars[0]).entries {
                if !entry.name.ends_with('/') && entry.name != "META-INF/MANIFEST.MF" {
                    write_file(&classes.join(entry.name), entry.bytes);
                }
            }
        },
    );
}

/// 20,000 small texts, 20 MB of text in one file, and 20 MB that do not compress.
pub fn resources() {
    compare(
        ["unseen-resources", "20,000 resources"],
        MAIN_CLASS,
        &[],
        |classes| {
            write_main_class(classes);
            let record = |id: usize| {
                let key = &sha256(id.to_le_bytes())[..12];
                format!("{{\"id\": {id}, \"key\": \"{key}\", \"state\": \"in stock\"}}\n")
            };
            for file in 0..20_000 {
                let text: String = (file..=file + file % 30).map(record).collect();
                write_file(
                    &classes.join(format!("static/{}/{file}.json", file % 200)),
                    text,
                );
            }
            let text: String = (0..350_000).map(record).collect();
            write_file(&classes.join("catalogue.json"), text);
            let xorshift = std::iter::successors(Some(1_u64), |state| {
                let state = state ^ (state << 13);
                let state = state ^ (state >> 7);
                Some(state ^ (state << 17))
            });
            let noise: Vec<_> = xorshift
                .flat_map(u64::to_le_bytes)
                .take(20_000_000)
                .collect();
            write_file(&classes.join("model.bin"), noise);
        },
    );
}

fn write_main_class(classes: &Path) {
    for (name, bytes) in Jdk::default().compile(&[("App.java", &printing_main(MAIN_CLASS))], &[]) {
        write_file(&classes.join(name), bytes);
    }
}

fn compare(
    [name, title]: [&str; 2],
    main_class: &str,
    libraries: &[PathBuf],
    write_classes: impl FnOnce(&Path),
) {
    let list: String = libraries
        .iter()
        .map(|path| format!("{}\n", path.display()))
        .collect();
    let fixture = Fixture::named(name).input(&list);
    let directory = fixture
        .input(include_str!("unseen.rs"))
        .get_or_make(|directory| {
            write_classes(&directory.join("classes"));
            write_file(&directory.join("deps.txt"), &list);
            let mut jar = Jdk::default().tool("jar");
            jar.args(["-cfe", "plain.jar", main_class, "-C", "classes", "."]);
            jar.current_dir(directory).run().success();
        });
    let (input, project) = (Input::in_directory(&directory), Project::empty());
    let [ours, output] = ["app.jar", "new.jar"].map(|name| project.path(name));
    let build = |output: &Path| {
        let mut command = input.bootpack(output);
        command.args(["--main-class", main_class]);
        command
    };
    build(&ours).run().success();
    File::open(&ours).unwrap().sync_all().unwrap();

    let mut peer = WarmPeer::start(input.repackager(None));
    for _ in 0..PEER_WARM_UPS {
        peer.pack(&output);
    }
    record_sizes(title, [&ours, &output]);
    let new_file = || clear_for_writing(&output, &ours);
    Comparison::default()
        .with("bootpack", || time(&mut build(new_file())))
        .with("`Repackager`, warm JVM", || peer.pack(new_file()))
        .with("`cp` of the archive", || {
            time(Command::new("cp").arg(&ours).arg(new_file()))
        })
        .run(&format!("{title}, {} libraries", libraries.len()), ROUNDS);
    drop(peer);

    let reading = |arguments: &[&str]| {
        let mut command = Command::new(BOOTPACK);
        command.args(arguments).current_dir(project.path(""));
        command
    };
    Comparison::default()
        .with("bootpack build", || time(&mut build(new_file())))
        .with("bootpack build --layout flat", || {
            time(build(new_file()).args(["--layout", "flat"]))
        })
        .with("bootpack inspect", || {
            time(&mut reading(&["inspect", "app.jar"]))
        })
        .with("bootpack check", || {
            // Real class paths have findings, which make the exit code 1.
            let start = std::time::Instant::now();
            let outcome = reading(&["check", "app.jar"]).output().unwrap();
            assert!(matches!(outcome.status.code(), Some(0 | 1)), "{outcome:?}");
            start.elapsed().into()
        })
        .with("bootpack verify", || {
            let mut verify = reading(&["verify", "app.jar", "--main-class", main_class]);
            verify.arg("--classes").arg(directory.join("classes"));
            time(verify.arg("--deps").arg(directory.join("deps.txt")))
        })
        .with("bootpack extract", || {
            let _ = fs::remove_dir_all(project.path("out"));
            new_file();
            time(&mut reading(&["extract", "app.jar", "-o", "out"]))
        })
        .run(title, ROUNDS);
}
