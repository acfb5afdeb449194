//! The plugin's own tasks and properties.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::{GradleProject, JAR, SPRING, is_ours};
use crate::plugins::{as_hinted, assert_prints};
use crate::sbom::SBOM;
use crate::support::{Gradle, Run};

pub fn image_check_and_verify(gradle: &Gradle) {
    let script =
        "bootpackImage { base = 'scratch'; to = 'oci:unused'; arguments.add('--label=team=shop') }";
    let shop = GradleProject::new(gradle, SPRING, script).with_plugin();
    shop.build(&[
        "bootpackCheck",
        "bootpackImage",
        "--to=oci:image",
        "--to=docker-archive:image.tar",
        "--arg=--port=8123",
    ]);
    let blobs = crate::support::files_under(&shop.files.path("image")).into_values();
    let mut texts = blobs.filter_map(|bytes| String::from_utf8(bytes).ok());
    assert!(texts.any(|text| text.contains("\"team\":\"shop\"") && text.contains("8123/tcp")));
    assert!(shop.files.path("image.tar").exists() && !shop.files.path("unused").exists());
    shop.fails(
        &[
            "bootpackImage",
            "--arg=--",
            "--arg=--debug",
            "--train",
            "--to=oci:image",
        ],
        "no `java` on its PATH",
    );
    shop.fails(&["bootpackCheck", "--arg=--java=8"], "Java 17");

    fs::copy(shop.files.path(JAR), shop.files.path("published.jar")).unwrap();
    let verify = ["bootpackVerify", "--published=published.jar"];
    assert_prints(&shop.build(&verify), "published.jar is identical");
    shop.files.write("src/main/resources/new.txt", "new");
    shop.fails(&verify, "new.txt");
}

pub fn a_bare_build_repeats_gradles(gradle: &Gradle) {
    let script = "bootJar { from('settings.gradle') { filter { it.toUpperCase() } } }";
    let shop = GradleProject::new(gradle, SPRING, script).with_plugin();
    let follow_the_hint = |fault| {
        let refusal = shop.files.bootpack("", &["build"]).refusal(&[fault]);
        as_hinted(shop.command(&[]), "gradle", &refusal)
            .run()
            .success();
        let expected = shop.archive().sha256();
        // A look at the task's inputs must not spoil the record.
        assert_prints(&shop.build(&["bootJar"]), ":bootJar UP-TO-DATE");
        fs::remove_file(shop.files.path(JAR)).unwrap();
        shop.files.bootpack("", &["build"]).success();
        assert_eq!(shop.archive().sha256(), expected);
    };
    follow_the_hint("does not exist");
    shop.append("build.gradle", "");
    follow_the_hint("is older than");
    shop.files.write("src/main/resources/new.txt", "new");
    shop.build(&["classes"]);
    follow_the_hint("is older than");
    assert!(shop.archive().has("BOOT-INF/classes/new.txt"));
}

pub fn the_switch_hands_the_build_back(gradle: &Gradle) {
    let shop = GradleProject::new(gradle, SPRING, "").with_plugin();
    shop.build(&["bootpack"]);
    assert!(is_ours(&shop.archive()) && !shop.archive().has(SBOM));
    shop.build(&["-Pbootpack.sbom=true", "bootpack"]);
    assert!(shop.archive().text(SBOM).contains("pkg:maven/"));
    let off = "-Pbootpack.enabled=false";
    shop.build(&[
        off,
        "bootpackCheck",
        "bootpackImage",
        "--base=scratch",
        "--to=oci:image",
    ]);
    assert!(!is_ours(&shop.archive()) && shop.files.path("image/index.json").exists());
    shop.fails(&[off, "bootpackVerify"], "bootpack.enabled=false");
    shop.fails(
        &["-Pbootpack.enabled=no", "bootpack"],
        "Write `true` or `false`",
    );

    shop.fails(&["-Pbootpack.binary=absent", "bootpack"], "cargo install");
    shop.files.write(
        "old",
        "#!/bin/sh\n[ \"$1\" = --version ] && echo bootpack 0.0.1\n",
    );
    fs::set_permissions(shop.files.path("old"), fs::Permissions::from_mode(0o755)).unwrap();
    shop.fails(&["-Pbootpack.binary=old", "bootpack"], "is bootpack 0.0.1");

    // What follows `--` is the application's, so the plugin's own option must come before it.
    shop.files.write("old", "#!/bin/sh\necho \"$@\"\n");
    let log = shop.build(&[
        "-Pbootpack.binary=old",
        "bootpackImage",
        "--arg=--",
        "--arg=--debug",
    ]);
    assert_prints(&log, concat!(env!("CARGO_PKG_VERSION"), " -- --debug"));
}
