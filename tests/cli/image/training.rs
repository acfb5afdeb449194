//! `image --train`, on a base that has only a Java runtime and its C library.

use std::fs;

use serde_json::{Value, json};

use super::Setup;
use crate::support::containers::{container, runnable_base};
use crate::support::{Library, Project, Run, Sample, Server, files_under};
use crate::train::{LOG_CLASSES, assert_cached, cached_share};

const PAGES: [&str; 3] = ["/hello", "/products?below=100000", "/welcome?visitor=Ada"];

fn setup(project: Project) -> Setup {
    Setup {
        root: project.path(""),
        project,
    }
}

fn publish(setup: &Setup, java: u32, options: &str) -> Value {
    let base = runnable_base(java);
    let line = format!(
        "--base oci:{}:1 --to oci:out --json --jvm-option=-XX:TieredStopAtLevel=1 {options}",
        base.display()
    );
    setup.image(&line).success().json()
}

#[test]
fn a_trained_image_serves_from_its_cache_and_keeps_its_other_layers() {
    let setup = setup(Project::empty());
    setup.project.build_sample(&Sample::boot4()).pack();
    let digests = |report: Value| {
        let layers = report["layers"].as_array().unwrap().iter();
        layers
            .map(|layer| layer["digest"].clone())
            .collect::<Vec<_>>()
    };
    let untrained = digests(publish(&setup, 25, "app.jar"));
    let pages = PAGES.map(|page| format!("--warm-up {page}")).join(" ");
    let report = publish(&setup, 25, &format!("app.jar --train {pages}"));
    assert_eq!(
        (&report["training"]["cache"], &report["training"]["notes"]),
        (&json!("app.aot"), &json!([]))
    );
    assert_eq!(digests(report).split_last().unwrap().1, untrained);

    let server = Server::start(
        container(&setup.root, "out:latest", None).env("JAVA_TOOL_OPTIONS", LOG_CLASSES),
    );
    let pages = PAGES.map(|page| server.get(page));
    assert_eq!(pages[0], "Hello from the shop");
    let share = cached_share(&server.stdout());
    assert!(share >= 0.95, "{share}");
}

#[test]
fn the_cache_holds_in_any_working_directory_and_training_has_the_images_surroundings() {
    let main = r#"System.err.print(java.nio.file.Files.readString(java.nio.file.Path.of(System.getProperty("note"))));
        System.err.print(java.util.Objects.requireNonNull(System.getenv("STAGE")));
        if (System.getenv("BUILDERS_SECRET") != null) throw new Error();
        System.err.print(App.class.getProtectionDomain().getCodeSource().getLocation().getPath().endsWith("/app/app.jar"));"#;
    for (java, layout) in [(17, "jar"), (25, "jar"), (25, "flat")] {
        let setup = setup(Project::with_main(main));
        setup
            .project
            .file("note", "noted ")
            .library("a.jar", Library::with("a.txt", "a"));
        setup.project.build().option("--layout", layout).pack();
        let base = runnable_base(java);
        let line = format!(
            "app.jar --base oci:{}:1 --to oci:out --train --workdir /var/work --writable /app \
             --add note=/etc/note --jvm-option=-Dnote=/etc/note --env STAGE=live,",
            base.display()
        );
        setup
            .command(&line)
            .env("BUILDERS_SECRET", "1")
            .run()
            .success();
        for working in [None, Some("/")] {
            let mut start = container(&setup.root, "out:latest", working);
            let outcome = start.env("JDK_JAVA_OPTIONS", LOG_CLASSES).run().success();
            assert!(
                outcome.stderr.ends_with("noted live,true"),
                "{}",
                outcome.stderr
            );
            assert_cached(&outcome.stdout, &["com.acme.App"]);
        }
        let folder = setup
            .root
            .join("bundle-out-latest/rootfs/app")
            .metadata()
            .unwrap();
        assert_eq!(
            std::os::unix::fs::MetadataExt::mode(&folder) & 0o7777,
            0o1777
        );
    }
}

#[test]
fn the_launcher_is_cached_on_a_runtime_that_has_no_archive_of_its_own() {
    let setup = setup(Project::hello());
    setup
        .project
        .build()
        .option("--layout", "properties")
        .pack();
    publish(&setup, 17, "app.jar --train");
    let mut start = container(&setup.root, "out:latest", None);
    assert_cached(
        &start
            .env("JAVA_TOOL_OPTIONS", LOG_CLASSES)
            .run()
            .success()
            .stdout,
        &["com.acme.App"],
    );
}

#[test]
fn what_cannot_be_trained_is_refused_before_anything_is_written() {
    let setup = Setup::new();
    let no_library = format!(
        "--base oci:{}:1 --train",
        crate::support::containers::java_base().display()
    );
    for (options, word) in [
        ("--base oci:base:1 --train", "no `java` on its PATH"),
        (&no_library, "which the base lacks"),
        (
            "--base scratch --train --platform linux/s390x",
            "linux/s390x",
        ),
        ("--base scratch --train --entrypoint sh", "--entrypoint"),
        ("--base scratch --warm-up /", "--train"),
    ] {
        setup
            .image(&format!("app.jar --to oci:out {options}"))
            .refusal(&[word]);
        assert!(!setup.root.join("out").exists());
    }
}

#[test]
fn no_link_or_name_in_a_base_leads_out_of_the_scratch_folder() {
    let setup = Setup::new();
    setup.project.file("outside/java", "mine");
    let outside = setup.root.join("outside").display().to_string();
    let climbing = format!("{}{outside}", "../".repeat(40));
    let mut layer = tar::Builder::new(Vec::new());
    for (name, kind, target) in [
        ("absolute", tar::EntryType::Symlink, outside.clone()),
        ("absolute/planted", tar::EntryType::Regular, String::new()),
        ("relative", tar::EntryType::Symlink, climbing.clone()),
        ("relative/.wh.java", tar::EntryType::Regular, String::new()),
        ("hard", tar::EntryType::Link, format!("{outside}/java")),
        ("bin", tar::EntryType::Symlink, climbing),
        ("app", tar::EntryType::Symlink, outside.clone()),
    ] {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_mode(0o755);
        header.set_mtime(0);
        header.set_size(0);
        match kind {
            tar::EntryType::Regular => layer.append_data(&mut header, name, &[][..]),
            _ => layer.append_link(&mut header, name, target),
        }
        .unwrap();
    }
    let layer = setup.store(
        "base",
        &layer.into_inner().unwrap(),
        "application/vnd.oci.image.layer.v1.tar",
    );
    let processor = std::env::consts::ARCH
        .replace("x86_64", "amd64")
        .replace("aarch64", "arm64");
    let config = json!({"os": "linux", "architecture": processor, "rootfs": {"diff_ids": [layer["digest"]]}});
    let config = setup.store(
        "base",
        config.to_string().as_bytes(),
        "application/vnd.oci.image.config.v1+json",
    );
    let manifest = json!({"schemaVersion": 2, "config": config, "layers": [layer]});
    setup.store_top(
        "base",
        &manifest,
        "application/vnd.oci.image.manifest.v1+json",
    );

    setup
        .image("app.jar --base oci:base --to oci:out --train")
        .refusal(&["no `java`"]);
    assert_eq!(
        files_under(&setup.root.join("outside")),
        [("java".to_owned(), b"mine".to_vec())].into()
    );
    assert_eq!(fs::read_dir(setup.root.join("outside")).unwrap().count(), 1);
}
