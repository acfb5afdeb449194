//! `extract`, held to the same trees and refusals as the launcher's jar modes and Spring's tools.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, SystemTime};

use crate::config::bootpack;
use crate::support::{
    Archive, BOOTPACK, Jdk, Library, Outcome, Project, Run, Sample, Server, files_under, maven,
    sha256,
};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const FORMS: [&str; 4] = ["", "--layers", "--launcher", "--layers --launcher"];

#[derive(Clone, Copy, Debug)]
enum Tool {
    Native,
    /// `-Djarmode=tools` on this Java: Spring's if the archive has its tools jar, else ours.
    Mode(u32),
}

const OURS: [Tool; 2] = [Tool::Native, Tool::Mode(8)];

impl Tool {
    fn command(self, project: &Project, archive: &str, to: &str, options: &str) -> Command {
        let mut command = match self {
            Self::Native => Command::new(BOOTPACK),
            Self::Mode(java) => Jdk::version(java).java(),
        };
        match self {
            Self::Native => command.args(["extract", archive, "-o", to]),
            Self::Mode(_) => command
                .args(["-Djarmode=tools", "-jar", archive, "extract"])
                .args(["--destination", to]),
        };
        command.args(options.split_whitespace());
        command
            .current_dir(project.path(""))
            .env("LC_ALL", "C.UTF-8");
        command
    }

    /// Extracts into a fresh `out`.
    fn tree(self, project: &Project, archive: &str, options: &str) -> Tree {
        let _ = fs::remove_dir_all(project.path("out"));
        self.command(project, archive, "out", options)
            .run()
            .success();
        tree(&project.path("out"), archive)
    }

    #[track_caller]
    fn refuses(self, project: &Project, archive: &str, to: &str, options: &str, words: &str) {
        let before = listing(&project.path(""));
        let outcome = self.command(project, archive, to, options).run();
        match self {
            Self::Native => drop(outcome.refusal(&[words])),
            Self::Mode(_) => assert_error(&outcome, words),
        }
        assert_eq!(listing(&project.path("")), before, "{self:?}");
    }
}

#[track_caller]
fn assert_error(outcome: &Outcome, words: &str) {
    assert_eq!(outcome.code, Some(1), "{outcome}");
    let message = &outcome.stderr;
    assert!(
        message.starts_with("Error: ") && message.contains(words),
        "{outcome}"
    );
}

type Tree = BTreeMap<String, String>;

/// Every directory, and the hash of every file.
fn listing(root: &Path) -> Tree {
    let items = walkdir::WalkDir::new(root).min_depth(1).into_iter();
    let describe = |item: walkdir::DirEntry| {
        let name = item.path().strip_prefix(root).unwrap().to_str().unwrap();
        let content = fs::read(item.path()).map(sha256).unwrap_or_default();
        (name.to_owned(), content)
    };
    items.map(Result::unwrap).map(describe).collect()
}

/// The listing, with the thin jar as its files and manifest attributes.
fn tree(root: &Path, thin_jar: &str) -> Tree {
    let mut tree = listing(root);
    let Some(path) = tree.keys().find(|path| Path::new(path).ends_with(thin_jar)) else {
        return tree;
    };
    let (path, jar) = (path.clone(), Archive::open(&root.join(path)));
    tree.remove(&path);
    for (key, value) in jar.manifest() {
        tree.insert(format!("{path}: {key}"), value);
    }
    // Spring's tools write only the directories that the archive lists, and not `META-INF/`.
    let compared = |name: &str| name != MANIFEST && name != "META-INF/";
    for entry in jar.entries.iter().filter(|entry| compared(&entry.name)) {
        tree.insert(format!("{path}!/{}", entry.name), sha256(&entry.bytes));
    }
    tree
}

#[track_caller]
fn assert_same(ours: &Tree, theirs: &Tree, what: &str) {
    let differing = ours.keys().chain(theirs.keys());
    let differing: Vec<_> = differing
        .filter(|key| ours.get(*key) != theirs.get(*key))
        .map(|key| (key, ours.get(key), theirs.get(key)))
        .collect();
    assert!(differing.is_empty(), "{what}: {differing:#?}");
    assert!(ours.len() > 3, "{what}: {ours:?}");
}

fn java(project: &Project, arguments: &str) -> Command {
    let mut java = Jdk::default().java();
    java.current_dir(project.path(""))
        .args(arguments.split(' '));
    java
}

/// `ours` has our launcher alone, `with_tools` also Spring's tools jar, as has Spring's own.
fn assert_all_agree(project: &Project, ours: &str, with_tools: &str, springs: &str) {
    for (archive, is_built_in) in [(ours, true), (with_tools, false)] {
        let help = java(project, &format!("-Djarmode=tools -jar {archive} help")).run();
        assert_eq!(help.success().stdout.contains("ARCHIVE"), is_built_in);
    }
    for options in FORMS {
        for (archive, java) in [(springs, 17), (with_tools, 17), (ours, 25)] {
            // Spring's tools fail on the plain form of a war that has provided libraries.
            if archive != ours && archive.ends_with(".war") && !options.contains("--launcher") {
                continue;
            }
            let by_mode = Tool::Mode(java).tree(project, archive, options);
            let native = Tool::Native.tree(project, archive, options);
            assert_same(&native, &by_mode, &format!("{archive} {options}"));
        }
    }
}

fn springs_tools() -> PathBuf {
    maven::resolve("org.springframework.boot:spring-boot-jarmode-tools:3.5.16").remove(0)
}

#[test]
fn all_tools_extract_a_jar_alike_and_it_serves() {
    let (sample, project) = (Sample::boot3(), Project::empty());
    fs::copy(&sample.spring_jar, project.path("spring.jar")).unwrap();
    project.build_sample(&sample).run().success();
    let build = project.build_sample(&sample).output("tools.jar");
    build.option("--classpath", springs_tools()).run().success();
    assert_all_agree(&project, "app.jar", "tools.jar", "spring.jar");

    for (tool, archive) in [(Tool::Native, "spring.jar"), (Tool::Mode(17), "app.jar")] {
        tool.tree(&project, archive, "");
        let server = Server::start(&mut java(&project, &format!("-jar out/{archive}")));
        assert!(server.get("/hello").contains("Hello from the shop"));
    }
}

#[test]
fn all_tools_extract_a_war_alike_and_it_serves() {
    let (sample, project) = (Sample::war(), Project::empty());
    fs::copy(&sample.spring_jar, project.path("spring.war")).unwrap();
    project.build_war(&sample).run().success();
    let build = project.build_war(&sample).output("tools.war");
    build.option("--classpath", springs_tools()).run().success();
    assert_all_agree(&project, "app.war", "tools.war", "spring.war");

    for tool in OURS {
        let plain = tool.command(&project, "app.war", "plain", "--force").run();
        assert!(plain.success().stderr.contains("--launcher"));
    }
    Tool::Native.tree(&project, "app.war", "--launcher");
    let start = "-cp out org.springframework.boot.loader.launch.WarLauncher";
    let server = Server::start(&mut java(&project, start));
    assert!(server.get("/welcome").contains("Welcome, Ada"));
}

/// Prints a resource of a library whose name is no URL, packed behind a launch script.
fn small_project() -> Project {
    let project = Project::with_main(
        r#"System.out.println(new java.util.Scanner(App.class.getResourceAsStream("/id.txt")).next());"#,
    );
    project.library("a b%20#é+.jar", Library::with("id.txt", "found"));
    let options = "--executable --manifest Class-Path=extra.jar --timestamp 2024-03-31T02:30:00Z";
    project.build().args(options.split(' ')).run().success();
    project
}

#[test]
fn bytes_and_times_do_not_depend_on_the_zone_or_the_java() {
    let project = small_project();
    let packed = SystemTime::UNIX_EPOCH + Duration::from_secs(1_711_852_200);
    for tools in [[Tool::Native; 2], [Tool::Mode(8), Tool::Mode(25)]] {
        // Berlin's clocks skipped the archive's time.
        let runs = [(tools[0], "Europe/Berlin"), (tools[1], "Asia/Tokyo")].map(|(tool, zone)| {
            let mut command = tool.command(&project, "app.jar", "zoned", "--layers");
            command.env("TZ", zone).run().success();
            for item in walkdir::WalkDir::new(project.path("zoned")) {
                let item = item.unwrap();
                let time = item.metadata().unwrap().modified().unwrap();
                assert_eq!(time, packed, "{tool:?} {item:?}");
            }
            let listing = listing(&project.path("zoned"));
            fs::remove_dir_all(project.path("zoned")).unwrap();
            listing
        });
        assert_same(&runs[0], &runs[1], "zones");
        assert!(runs[0].contains_key("snapshot-dependencies"));
    }
}

#[test]
fn the_thin_jar_finds_a_library_of_any_name() {
    let project = small_project();
    let trees = OURS.map(|tool| {
        let tree = tool.tree(&project, "app.jar", "");
        let mut run = java(&project, "-jar out/app.jar");
        assert_eq!(
            run.env("LC_ALL", "C.UTF-8").run().success().stdout,
            "found\n"
        );
        tree
    });
    assert_same(&trees[0], &trees[1], "plain");
    assert_eq!(
        trees[0]["app.jar: Class-Path"],
        "extra.jar lib/a%20b%2520%23%C3%A9+.jar"
    );
}

#[test]
fn the_modes_take_springs_commands_and_options() {
    let project = Project::hello();
    project.library("a.jar", Library::with("id.txt", "a"));
    project.build().run().success();
    let mode = |line: &str| {
        let (mode, rest) = line.split_once(' ').unwrap();
        java(&project, &format!("-Djarmode={mode} -jar app.jar {rest}")).run()
    };
    let files = |folder| Vec::from_iter(files_under(&project.path(folder)).into_keys());
    for line in ["tools list-layers", "layertools list"] {
        let layers = "dependencies\nspring-boot-loader\nsnapshot-dependencies\napplication\n";
        assert_eq!(mode(line).success().stdout, layers);
    }
    assert!(mode("tools help").success().stdout.contains("--libraries"));

    mode("tools extract --libraries x/y --application-filename z.jar").success();
    assert_eq!(files("app"), ["x/y/a.jar", "z.jar"]);
    let thin = Archive::open(&project.path("app/z.jar"));
    assert_eq!(thin.manifest()["Class-Path"], "x/y/a.jar");
    assert_eq!(thin.launch(), "hello");
    mode("tools extract --layers dependencies,snapshot-dependencies --destination some").success();
    assert_eq!(files("some"), ["dependencies/lib/a.jar"]);

    mode("layertools extract dependencies").success();
    assert_eq!(files("dependencies"), ["BOOT-INF/lib/a.jar"]);
    assert!(!project.path("application").exists());
    mode("layertools extract --destination all").success();
    let native = Tool::Native.tree(&project, "app.jar", "--layers --launcher");
    assert_same(&listing(&project.path("all")), &native, "layertools");

    for (line, words) in [
        ("tools list", "'list'"),
        ("tools extract --nonsense", "'--nonsense'"),
        ("tools extract --destination", "needs a value"),
        ("tools extract --layers absent", "absent"),
        ("tools extract --libraries ../up", "outside"),
        ("tools extract --application-filename ../z.jar", "file name"),
    ] {
        assert_error(&mode(line), words);
    }
}

/// Writes `odd.jar`: `app.jar` with this entry added or replaced.
fn patch(project: &Project, name: &str, bytes: &[u8]) {
    let entries = Archive::open(&project.path("app.jar")).entries.into_iter();
    let kept = entries.filter(|entry| entry.name != name && !entry.name.ends_with('/'));
    let archive = Library::of(kept.map(|entry| (entry.name, entry.bytes)));
    project.file("odd.jar", archive.and(name, bytes).bytes());
}

#[test]
fn a_bad_archive_is_refused_before_anything_is_written() {
    let project = Project::hello();
    project.build().run().success();
    let absolute = project.path("escaped").display().to_string();
    for (name, text, options, words) in [
        ("../escaped", "", "--launcher", "outside"),
        ("BOOT-INF/classes/../../../escaped", "", "", "outside"),
        ("..\\escaped", "", "--launcher", "outside"),
        (&absolute, "", "--launcher", "outside"),
        ("BOOT-INF/layers.idx", "- \"..\":\n", "--layers", "outside"),
        ("BOOT-INF/layers.idx", "- \"a\":\n", "--layers", "no layer"),
        ("BOOT-INF/layers.idx", "what", "--layers", "index line"),
        ("BOOT-INF/layers.idx/a", "", "--launcher", "two files"),
        (
            "BOOT-INF/classpath.idx",
            "- \"BOOT-INF/lib/gone.jar\"\n",
            "",
            "gone.jar",
        ),
    ] {
        patch(&project, name, text.as_bytes());
        for tool in OURS {
            tool.refuses(&project, "odd.jar", "out", options, words);
        }
    }

    project.library("a.jar", Library::with("id.txt", "a"));
    project.build().args(["--no-layers"]).run().success();
    let mut bytes = fs::read(project.path("app.jar")).unwrap();
    let mut zip = zip::ZipArchive::new(Cursor::new(&bytes)).unwrap();
    let start = zip.by_name("BOOT-INF/lib/a.jar").unwrap().data_start();
    bytes[usize::try_from(start.unwrap()).unwrap() + 10] ^= 1;
    project.file("damaged.jar", bytes);
    for tool in OURS {
        tool.refuses(&project, "app.jar", "out", "--layers", "layers.idx");
        tool.refuses(&project, "damaged.jar", "out", "", "a.jar");
    }
    bootpack(&project, &["extract", "a.jar", "-o", "out"]).refusal(&["plain jar"]);
}

#[test]
fn a_signed_archive_gives_a_thin_jar_that_starts() {
    let project = Project::hello();
    project.build().run().success();
    for (tool, line) in [
        ("keytool", "-genkeypair -alias a -keyalg EC -dname CN=a"),
        ("jarsigner", "app.jar a"),
    ] {
        let mut command = Jdk::default().tool(tool);
        command.args(line.split(' ')).current_dir(project.path(""));
        let store = ["-keystore", "keys", "-storepass", "secret"];
        command.args(store).run().success();
    }
    for tool in [Tool::Native, Tool::Mode(17)] {
        tool.tree(&project, "app.jar", "");
        let thin = Archive::open(&project.path("out/app.jar"));
        assert_eq!(thin.launch(), "hello");
    }
}

#[test]
fn the_users_files_are_safe() {
    for tool in OURS {
        let project = Project::hello();
        project.library("a.jar", Library::with("id.txt", "a"));
        project.build().run().success();
        project.file("out/lib/mine.txt", "mine");
        project.file("out/app.jar", "old");
        project.file("blocked/app.jar/mine.txt", "mine");
        project.file("linked/mine.txt", "mine");
        symlink("../classes", project.path("linked/lib")).unwrap();
        for (to, options, words) in [
            ("out", "", "--force"),
            ("deps.txt", "--force", "not a directory"),
            (".", "--force", "the archive itself"),
            ("blocked", "--force", "in the way"),
            ("linked", "--force", "a link"),
        ] {
            tool.refuses(&project, "app.jar", to, options, words);
        }

        symlink("../../deps.txt", project.path("out/lib/a.jar")).unwrap();
        let list = fs::read(project.path("deps.txt")).unwrap();
        let mut force = tool.command(&project, "app.jar", "out", "--force");
        force.run().success();
        assert_eq!(fs::read(project.path("deps.txt")).unwrap(), list);
        let names = Vec::from_iter(listing(&project.path("out")).into_keys());
        assert_eq!(names, ["app.jar", "lib", "lib/a.jar", "lib/mine.txt"]);
        let thin = Archive::open(&project.path("out/app.jar"));
        assert_eq!(thin.launch(), "hello");
    }
}
