//! `--add`, `--writable` and `--volume`.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use super::{Setup, layer_names};
use crate::support::containers::tool;

/// Its base is laid out as Debian is, and a second layer deletes `/gone` and empties `/old`.
fn setup() -> Setup {
    let setup = Setup::new();
    let layer = |entries: &[(&str, u32, &str)]| {
        let mut tar = tar::Builder::new(Vec::new());
        for &(path, mode, link) in entries {
            let mut header = tar::Header::new_gnu();
            let owner = if path == "home/app/" { 185 } else { 0 };
            header.set_uid(owner);
            header.set_gid(owner);
            header.set_mode(mode);
            header.set_size(0);
            if link.is_empty() {
                let kind = if path.ends_with('/') { b'5' } else { b'0' };
                header.set_entry_type(tar::EntryType::new(kind));
                tar.append_data(&mut header, path, &[][..]).unwrap();
            } else {
                header.set_entry_type(tar::EntryType::Symlink);
                tar.append_link(&mut header, path, link).unwrap();
            }
        }
        setup.project.file("layer.tar", tar.into_inner().unwrap());
        tool(&setup.root, "umoci raw add-layer --image base:1 layer.tar");
    };
    layer(&[
        ("usr/bin/", 0o755, ""),
        ("bin", 0o777, "usr/bin"),
        ("up", 0o777, "../../../tmp"),
        ("loop", 0o777, "/loop"),
        ("tmp/", 0o1777, ""),
        ("home/app/", 0o700, ""),
        ("etc/cacerts", 0o644, ""),
        ("opt/java/cacerts", 0o777, "/etc/cacerts"),
        ("gone", 0o644, ""),
        ("old/file", 0o644, ""),
    ]);
    layer(&[
        (".wh.gone", 0, ""),
        ("old/new", 0o644, ""),
        ("old/.wh..wh..opq", 0, ""),
    ]);
    setup
        .project
        .file("agent.jar", "agent")
        .file("tools/run.sh", "#!/bin/sh")
        .file("tools/sub/a=b.txt", "text");
    fs::set_permissions(
        setup.root.join("tools/run.sh"),
        Permissions::from_mode(0o700),
    )
    .unwrap();
    fs::set_permissions(setup.root.join("agent.jar"), Permissions::from_mode(0o600)).unwrap();
    setup
}

/// The top layer's entries.
#[track_caller]
fn added(setup: &Setup, options: &str) -> Vec<String> {
    let line = format!("app.jar --base oci:base:1 --to oci:out --json {options}");
    let report = setup.image(&line).success().json();
    setup.listing(report["layers"].as_array().unwrap().last().unwrap())
}

#[test]
fn files_and_directories_keep_only_their_executable_bit() {
    let setup = setup();
    fs::create_dir(setup.root.join("tools/empty")).unwrap();
    symlink("../agent.jar", setup.root.join("tools/link")).unwrap();
    let expected = [
        "drwxr-xr-x 0/0 app/",
        "-rw-r--r-- 0/0 app/agent.jar",
        "drwxr-xr-x 0/0 opt/",
        "-rw-r--r-- 0/0 opt/otel.jar",
        "drwxr-xr-x 0/0 srv/",
        "drwxr-xr-x 0/0 srv/empty/",
        "-rw-r--r-- 0/0 srv/link",
        "-rwxr-xr-x 0/0 srv/run.sh",
        "drwxr-xr-x 0/0 srv/sub/",
        "-rw-r--r-- 0/0 srv/sub/a=b.txt",
    ];
    assert_eq!(
        added(
            &setup,
            "--add agent.jar=/opt/otel.jar --add agent.jar=/app/ --add tools=/srv"
        ),
        expected
    );
    assert_eq!(
        fs::read(setup.unpack("oci:out").join("srv/link")).unwrap(),
        b"agent"
    );

    setup.project.file(
        "conf/bootpack.toml",
        "[image]\nadd = { '../tools' = '/srv/', '../agent.jar' = '/opt//./otel.jar' }",
    );
    let line = "app.jar --base oci:base:1 --to oci:out --json --config conf/bootpack.toml --add agent.jar=/app/";
    assert_eq!(setup.image(line).success().json()["bytes_written"], 0);
    setup.project.file("agent.jar", "newer");
    assert_eq!(
        layer_names(&setup.image(line).success().json(), true),
        ["added-files"]
    );
}

#[test]
fn the_bases_links_modes_and_owners_survive() {
    let setup = setup();
    let places = [
        "/bin/run",
        "/up/x",
        "/home/app/x",
        "/opt/java/cacerts",
        "/gone/x",
        "/old/file/x",
    ];
    let options = places
        .map(|path| format!("--add agent.jar={path}"))
        .join(" ");
    let expected = [
        "drwxr-xr-x 0/0 gone/",
        "-rw-r--r-- 0/0 gone/x",
        "drwxr-xr-x 0/0 home/",
        "drwx------ 185/185 home/app/",
        "-rw-r--r-- 0/0 home/app/x",
        "drwxr-xr-x 0/0 old/",
        "drwxr-xr-x 0/0 old/file/",
        "-rw-r--r-- 0/0 old/file/x",
        "drwxr-xr-x 0/0 opt/",
        "drwxr-xr-x 0/0 opt/java/",
        "-rw-r--r-- 0/0 opt/java/cacerts",
        "drwxrwxrwt 0/0 tmp/",
        "-rw-r--r-- 0/0 tmp/x",
        "drwxr-xr-x 0/0 usr/",
        "drwxr-xr-x 0/0 usr/bin/",
        "-rw-r--r-- 0/0 usr/bin/run",
    ];
    assert_eq!(added(&setup, &options), expected);
    let root = setup.unpack("oci:out");
    assert!(root.join("bin").is_symlink() && root.join("bin/run").is_file());

    setup.project.file("tree/bin/run", "run");
    assert_eq!(added(&setup, "--add tree=/"), expected[13..]);
}

#[test]
fn any_user_may_write_to_writable_directories_and_new_volumes() {
    let setup = setup();
    let options = "--writable /app --writable /var/log/app --volume /data/ --volume /home/app --add agent.jar=/var/log/app/";
    let expected = [
        "drwxrwxrwt 0/0 app/",
        "drwxrwxrwt 0/0 data/",
        "drwxr-xr-x 0/0 home/",
        "drwx------ 185/185 home/app/",
        "drwxr-xr-x 0/0 var/",
        "drwxr-xr-x 0/0 var/log/",
        "drwxrwxrwt 0/0 var/log/app/",
        "-rw-r--r-- 0/0 var/log/app/agent.jar",
    ];
    assert_eq!(added(&setup, options), expected);
    let volumes = json!({"/data": {}, "/home/app": {}});
    assert_eq!(
        setup.inspect("--config oci:out")["config"]["Volumes"],
        volumes
    );
}

#[test]
fn a_wrong_source_or_path_is_refused_before_anything_is_written() {
    let setup = setup();
    setup.project.file("odd/.wh.etc", "");
    fs::create_dir(setup.root.join("circle")).unwrap();
    symlink(".", setup.root.join("circle/self")).unwrap();
    for (options, words) in [
        ("--add absent=/x", "Cannot read `absent`"),
        ("--add agent.jar", "absolute path"),
        ("--add agent.jar=opt/x", "absolute path"),
        ("--add =/x", "lacks a source"),
        ("--add agent.jar=/app/../../x", "has a `..`"),
        (
            "--add agent.jar=/app/app.jar",
            "`/app/app.jar` is a file of the application",
        ),
        (
            "--add agent.jar=/app/lib",
            "is a directory of the application",
        ),
        ("--add tools=/app/app.jar/x", "is a file of the application"),
        ("--add agent.jar=/bin", "is a directory of the base"),
        (
            "--add agent.jar=/old/new/x",
            "`/old/new` is a file of the base",
        ),
        ("--add agent.jar=/loop/x", "loop"),
        (
            "--add agent.jar=/bin/x --add app.jar=/usr/bin/x",
            "is a file of `--add agent.jar=/bin/x`",
        ),
        (
            "--add agent.jar=/x/y --add app.jar=/x",
            "`/x` is a directory of",
        ),
        ("--add odd=/", ".wh."),
        ("--add circle=/x", "forms a loop"),
        ("--add /dev/null=/x", "not a regular file"),
        ("--writable /etc/cacerts", "is a file of the base"),
        ("--volume /", "root"),
        ("--volume data", "not absolute"),
        (
            "--add agent.jar=/x --digest-file agent.jar",
            "overwrite its input",
        ),
    ] {
        setup
            .image(&format!("app.jar --base oci:base:1 --to oci:out {options}"))
            .refusal(&[words]);
        assert!(!setup.root.join("out").exists(), "{options}");
    }
}
