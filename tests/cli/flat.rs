//! `--layout flat`: one plain jar that behaves as the class path did.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::Path;
use std::process::Command;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::config::bootpack;
use crate::support::{Archive, Build, Jdk, Library, Project, Run, printing_main};

mod again;
mod beans;
mod merges;
mod minimize;
mod packages;
mod provenance;
mod real;
mod scanners;
mod stacks;

const FLAT: [&str; 2] = ["--layout", "flat"];

fn flat(project: &Project) -> Build {
    project.build().args(FLAT)
}

/// The application's class directory, then `deps.txt`, with no packing.
fn from_class_path(project: &Project, main_class: &str) -> String {
    let list = std::fs::read_to_string(project.path("deps.txt")).unwrap();
    let paths: Vec<_> = ["classes"].into_iter().chain(list.lines()).collect();
    let mut java = Jdk::default().java();
    java.current_dir(project.path("")).arg("-cp");
    java.arg(crate::support::class_path(&paths)).arg(main_class);
    java.run().success().stdout.trim_end().to_owned()
}

#[test]
fn the_jar_is_plain_and_has_every_parent_directory() {
    let project = Project::hello();
    project.library("a.jar", Library::with("org/a/data.txt", "a"));
    let jar = flat(&project).pack();
    assert_eq!(jar.launch(), "hello");
    assert_eq!(jar.manifest()["Main-Class"], "com.acme.App");
    let names = "META-INF/ META-INF/MANIFEST.MF com/ com/acme/ com/acme/App.class \
                 org/ org/a/ org/a/data.txt META-INF/bootpack/ META-INF/bootpack/sources.json";
    assert_eq!(jar.names().join(" "), names);
    assert!(!jar.manifest().contains_key("Multi-Release"));
}

#[test]
fn the_main_class_is_optional_unless_the_jar_is_executable() {
    let project = Project::empty();
    project.resource("plugin.yml", "name: p");
    let jar = flat(&project).pack();
    assert!(jar.has("plugin.yml") && !jar.manifest().contains_key("Main-Class"));
    let with_main = Project::hello();
    let library = flat(&with_main)
        .option("--main-class", "")
        .pack()
        .manifest();
    assert!(!library.contains_key("Main-Class"));
    let executable = flat(&project).args(["--executable"]);
    executable.fails_with(&["main class"]);
}

#[test]
fn the_first_entry_wins_and_differing_classes_are_reported() {
    let project = Project::hello();
    project.resource("own.txt", "application");
    for name in ["first", "second"] {
        let library = Library::with("x/Differs.class", name).and("x/Same.class", "same");
        let library = library.and("own.txt", name).and("x/data.txt", name);
        project.library(&format!("{name}.jar"), library);
    }
    let notes = flat(&project).run().success().stderr;
    let note = "first.jar wins over second.jar for classes with different bytes";
    assert!(
        notes.contains(note) && notes.contains("x/Differs.class"),
        "{notes}"
    );
    assert!(!notes.contains("Same.class"), "{notes}");
    let jar = Archive::open(&project.path("app.jar"));
    let texts = ["own.txt", "x/Differs.class", "x/data.txt"].map(|name| jar.text(name));
    assert_eq!(texts, ["application", "first", "first"]);
}

#[test]
fn signatures_indexes_and_module_descriptors_are_dropped() {
    let stale = "META-INF/A.SF META-INF/A.RSA META-INF/a.dsa META-INF/A.EC META-INF/SIG-A meta-inf/B.SF \
                 META-INF/INDEX.LIST module-info.class META-INF/versions/9/module-info.class";
    let kept = ["META-INF/keys/A.RSA", "A.SF"];
    let manifest = [
        "Multi-Release: true",
        "",
        "Name: A.SF",
        "SHA-256-Digest: AA",
    ];
    let names = stale.split(' ').chain(kept);
    let library = names.fold(Library::with_manifest(&manifest), |jar, name| {
        jar.and(name, "x")
    });
    let project = Project::hello();
    let jar = flat(project.library("signed.jar", library)).pack();
    assert!(
        stale.split(' ').all(|name| !jar.has(name)),
        "{:?}",
        jar.names()
    );
    assert!(kept.iter().all(|name| jar.has(name)));
    assert!(!jar.text("META-INF/MANIFEST.MF").contains("Digest"));
    assert_eq!(jar.launch(), "hello");
}

#[test]
fn multi_release_winners_are_those_of_the_class_path() {
    let project = Project::with_main(
        r#"for (String name : "a b c d e f".split(" "))
             System.out.print(new String(App.class.getResourceAsStream("/" + name).readAllBytes()) + " ");"#,
    );
    for (jar, is_multi_release, files) in [
        ("plain", false, "a b 11/b"),
        ("early", true, "11/a c 11/c 9/d 21/e f"),
        ("late", true, "c 17/c d 11/d e 11/e 9/f"),
    ] {
        let mut library = Library::with_manifest(&[&format!("Multi-Release: {is_multi_release}")]);
        for file in files.split(' ') {
            let folder = if file.contains('/') {
                "META-INF/versions/"
            } else {
                ""
            };
            library = library.and(&format!("{folder}{file}"), format!("{jar}:{file}"));
        }
        project.library(&format!("{jar}.jar"), library);
    }
    let expected = "plain:a plain:b early:11/c early:9/d late:11/e early:f";
    assert_eq!(from_class_path(&project, "com.acme.App"), expected);
    let jar = flat(&project).pack();
    assert_eq!(jar.launch(), expected);
    let on_25 = expected.replace("late:11/e", "early:21/e");
    assert_eq!(jar.launch_on(&Jdk::version(25)), on_25);
}

#[test]
fn entries_keep_their_compressed_bytes() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for level in [1, 9] {
        let options = SimpleFileOptions::default().compression_level(Some(level));
        zip.start_file(format!("{level}.txt"), options).unwrap();
        (0..5000).for_each(|number| writeln!(zip, "{number}").unwrap());
    }
    let project = Project::hello();
    project.file("a.jar", zip.finish().unwrap().into_inner());
    flat(project.list("a.jar")).run().success();
    let raw = |jar: &Path, name: &str| {
        let mut zip = ZipArchive::new(File::open(project.path(jar)).unwrap()).unwrap();
        let (index, mut bytes) = (zip.index_for_name(name).unwrap(), Vec::new());
        zip.by_index_raw(index)
            .unwrap()
            .read_to_end(&mut bytes)
            .unwrap();
        bytes
    };
    let [before, after] =
        ["a.jar", "app.jar"].map(|jar| ["1.txt", "9.txt"].map(|name| raw(jar.as_ref(), name)));
    assert!(before[0] != before[1] && before == after);
}

#[test]
fn users_exclude_and_append_by_flag_or_file() {
    let project = Project::hello();
    for name in ["a", "b"] {
        let library = Library::with("conf/list.txt", name).and("docs/deep/page.html", name);
        project.library(&format!("{name}.jar"), library);
    }
    let flags = ["--exclude-entry", "docs/**", "--append", "/conf/*.txt"];
    let jar = flat(&project).args(flags).pack();
    assert_eq!(jar.text("conf/list.txt"), "a\nb\n");
    assert!(!jar.names().concat().contains("docs"));
    let by_flag = jar.sha256();

    let unused = flat(&project).option("--exclude-entry", "absent/**").run();
    assert!(unused.success().stderr.contains("matches no file"));
    let nested = project.build().args(flags);
    nested.fails_with(&["--exclude-entry", "--layout flat"]);

    let settings = "layout = 'flat'\nexclude-entry = ['docs/**']\nappend = 'conf/*.txt'";
    project.file("bootpack.toml", settings);
    assert_eq!(project.build().pack().sha256(), by_flag);
}

#[test]
fn provided_libraries_are_left_out() {
    let project = Project::hello();
    for name in ["own", "listed", "scoped"] {
        project.file(&format!("{name}.jar"), Library::with(name, name).bytes());
    }
    let scoped = project.path("scoped.jar");
    project.list("own.jar").list("listed.jar");
    project.list(format!("g:scoped:jar:1:provided:{}", scoped.display()));
    project.file("provided.txt", "listed.jar");
    let jar = flat(&project).option("--provided", "provided.txt").pack();
    let present = ["own", "listed", "scoped"].map(|name| jar.has(name));
    assert_eq!(present, [true, false, false]);
}

#[test]
fn a_library_keeps_its_package_version() {
    let project = Project::with_main(
        r#"for (String name : "com.acme.App org.a.A org.b.B moved.c.C".split(" "))
             System.out.print(Class.forName(name).getPackage().getImplementationVersion() + " ");"#,
    );
    for (class, manifest) in [
        ("org.a.A", "Implementation-Version: 2"),
        (
            "org.b.B",
            "Implementation-Version: 0||Name: org/b/|Implementation-Version: 3",
        ),
        ("org.c.C", "|Name: org/c/|Implementation-Version: 4"),
    ] {
        let source = (&*format!("{}.java", &class[6..]), &*printing_main(class));
        let (name, bytes) = Jdk::default().compile(&[source], &[]).pop_first().unwrap();
        let library = Library::with_manifest(&Vec::from_iter(manifest.split('|')));
        project.library(&format!("{class}.jar"), library.and(&name, bytes));
    }
    let jar = flat(&project)
        .option("--project-version", "1")
        .option("--relocate", "org.c=moved.c")
        .pack();
    assert_eq!(jar.launch(), "1 2 3 4");
}

#[test]
fn past_65535_entries_the_jar_is_zip64() {
    let project =
        Project::with_main(r#"System.out.println(App.class.getResource("/b/32999") != null);"#);
    for name in ["a", "b"] {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        (0..33_000).for_each(|number| zip.start_file(format!("{name}/{number}"), stored).unwrap());
        let file = format!("{name}.jar");
        project
            .file(&file, zip.finish().unwrap().into_inner())
            .list(file);
    }
    let jar = flat(&project).pack();
    let names: BTreeSet<_> = jar.names().into_iter().collect();
    assert_eq!(names.len(), 66_009);
    assert_eq!(jar.launch(), "true");
    Command::new("unzip")
        .arg("-tq")
        .arg(&jar.path)
        .run()
        .success();
}

#[test]
fn the_audit_commands_read_a_flat_jar() {
    let project = Project::hello();
    project.library("a.jar", Library::with("org/a/data.txt", "old"));
    flat(&project).output("old.jar").run().success();
    let expect = |line: &str, code, word: &str| {
        let outcome = bootpack(&project, &line.split(' ').collect::<Vec<_>>());
        assert!(
            outcome.code == Some(code) && outcome.stdout.contains(word),
            "{outcome}"
        );
    };
    let verify = "verify old.jar --layout flat --classes classes --deps deps.txt";
    expect("inspect old.jar", 0, "com.acme.App");
    expect(
        "inspect old.jar --which org/a/data.txt",
        0,
        "org/a/data.txt",
    );
    expect("check old.jar", 0, "");
    expect("check old.jar --java 8", 1, "17");
    expect(verify, 0, "old.jar");

    project.file("a.jar", Library::with("org/a/data.txt", "new").bytes());
    flat(&project).run().success();
    expect(verify, 1, "org/a/data.txt");
    expect("diff old.jar app.jar", 1, "org/a/data.txt");
}
