//! `docker-daemon:`, with a real Podman that stores its images in the test's folder. No Docker
//! daemon is involved: `docker` is a script.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::{Setup, hex};
use crate::support::containers::tool;

const NO_DAEMON: &str = "echo 'Cannot connect to the Docker daemon' >&2; exit 1";

fn script(setup: &Setup, name: &str, body: &str) {
    setup.project.file(name, format!("#!/bin/sh\n{body}\n"));
    fs::set_permissions(setup.root.join(name), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn podman_takes_the_image_where_docker_does_not_answer_and_gives_it_back_as_a_base() {
    let setup = Setup::new();
    // Podman refuses a long path for its state.
    let state = tempfile::tempdir_in("/tmp").unwrap();
    let options = format!(
        "--root \"$HOME/store\" --runroot {0}/run --tmpdir {0}/tmp --storage-driver vfs \
         --events-backend none --cgroup-manager cgroupfs",
        state.path().display()
    );
    script(&setup, "bin/docker", NO_DAEMON);
    script(
        &setup,
        "bin/podman",
        &format!("PATH=${{PATH#*:}} exec podman {options} \"$@\""),
    );
    setup.publish("oci:base:1", "docker-daemon:shop:1 --to oci:out");
    let loaded = &tool(&setup.root, "podman inspect shop:1").json()[0];
    assert_eq!(
        loaded["Id"],
        hex(&setup.inspect("--raw oci:out")["config"]["digest"])
    );

    setup.publish("docker-daemon:shop:1", "oci:again");
    setup.assert_complete("oci:again");
    setup
        .attempt("docker-daemon:absent:1", "oci:again")
        .refusal(&["podman save", "absent"]);
}

#[test]
fn docker_is_given_the_tar_file_of_an_archive() {
    let setup = Setup::new();
    script(
        &setup,
        "bin/docker",
        r#"[ "$*" = version ] || { [ "$*" = load ] && cat >loaded.tar; }"#,
    );
    setup.publish(
        "oci:base:1",
        "docker-daemon:shop --to docker-archive:out.tar:shop",
    );
    assert!(setup.project.read("loaded.tar") == setup.project.read("out.tar"));
    setup.assert_complete("docker-archive:loaded.tar:shop:latest");
}

#[test]
fn an_engines_fault_is_told_in_its_words() {
    let setup = Setup::new();
    script(&setup, "bin/docker", NO_DAEMON);
    script(&setup, "bin/podman", "exit 125");
    setup
        .attempt("scratch", "oci:out --to docker-daemon:shop")
        .refusal(&[
            "Cannot connect to the Docker daemon",
            "podman version",
            "--engine",
        ]);
    assert!(!setup.root.join("out").exists());

    script(
        &setup,
        "full",
        r#"[ "$1" = version ] || { echo 'no space left' >&2; exit 1; }"#,
    );
    setup
        .attempt("scratch", "oci:out --to docker-daemon:shop --engine ./full")
        .refusal(&["no space left", "`oci:out` already has the new image"]);
}
