//! Registries, layouts and archives, as base and as destination.

use std::fs;

use serde_json::{Value, json};

use super::Setup;
use super::proxy::{Answer, Proxy};
use crate::support::containers::{Registry, isolated, tool};
use crate::support::{BOOTPACK, Run, tool_home};

#[test]
fn every_transport_is_a_base_for_every_other() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let (oci, docker) = (registry.image("base:oci"), registry.image("base:docker"));
    setup.copy(&format!("oci:base:1 {oci}"));
    setup.copy(&format!("--format v2s2 oci:base:1 {docker}"));
    setup.copy("oci:base:1 docker-archive:base.tar:localhost/base:1");
    let digest = setup.inspect(&oci)["Digest"].clone();
    let pinned = registry.image(&format!("base@{}", digest.as_str().unwrap()));
    let archive = "docker-archive:base.tar:localhost/base:1";
    for (index, base) in ["oci:base", archive, &docker, &pinned].iter().enumerate() {
        for to in [
            format!("oci:out:{index}"),
            format!("docker-archive:{index}.tar:localhost/app:1"),
            registry.image(&format!("app{index}:1")),
        ] {
            setup.publish(base, &to);
            setup.assert_complete(&to);
        }
    }
    setup.publish("docker-archive:0.tar", "oci:again");
    setup.assert_complete("oci:again");
}

#[test]
fn every_destination_gets_the_image_and_the_file_its_digest() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let proxy = Proxy::before(&registry.host, |_| Answer::Forward);
    let all = [
        proxy.image("app:1"),
        proxy.image("app:latest"),
        "oci:out:1".to_owned(),
        "oci:out:2".to_owned(),
        "docker-archive:out.tar:localhost/app:1".to_owned(),
    ];
    setup.project.file(
        "bootpack.toml",
        "[image]\nto = ['oci:replaced']\ndigest-file = 'deploy/digest'",
    );
    let digest = &setup.publish("oci:base:1", &all.join(" --to "))["digest"];
    assert_eq!(proxy.count("PUT /v2/app/blobs/"), 5, "each blob once");
    for to in &all[..4] {
        assert_eq!(&setup.inspect(to)["Digest"], digest);
    }
    assert_eq!(
        &fs::read_to_string(setup.root.join("deploy/digest")).unwrap(),
        digest
    );
    assert!(!setup.root.join("replaced").exists());
    setup.assert_complete(&all[4]);
    setup.assert_complete("oci-archive:out.tar");
    setup.validate("--tarball out.tar");
    setup.validate(&format!("--remote {}/app:1", registry.host));
}

#[test]
fn an_archive_without_a_name_gets_none() {
    let setup = Setup::new();
    setup.publish("oci:base:1", "docker-archive:out.tar");
    let read = |name: &str| tool(&setup.root, &format!("tar -xOf out.tar {name}")).json();
    assert_eq!(read("manifest.json")[0]["RepoTags"], json!([]));
    assert_eq!(
        read("index.json")["manifests"][0]["annotations"],
        Value::Null
    );
    setup.assert_complete("docker-archive:out.tar");
}

#[test]
fn a_zstd_base_is_copied_and_read_under_either_type() {
    let setup = Setup::new();
    setup.copy("--dest-compress-format zstd --dest-compress oci:base:1 oci:zstd:1");
    let zstd = "application/vnd.oci.image.layer.v1.tar+zstd";
    let mut manifest = setup.inspect("--raw oci:zstd:1");
    assert_eq!(manifest["layers"][0]["mediaType"], zstd);
    manifest["layers"][0]["mediaType"] = json!("application/vnd.docker.image.rootfs.diff.tar.zstd");
    setup.store_top(
        "zstd",
        &manifest,
        "application/vnd.oci.image.manifest.v1+json",
    );
    setup
        .image("app.jar --base oci:zstd --to oci:out --add app.jar=/opt/java/release/x")
        .refusal(&["`/opt/java/release` is a file of the base"]);
    let registry = Registry::open();
    setup.publish(
        "oci:zstd",
        &format!("oci:out --to {}", registry.image("app:1")),
    );
    assert_eq!(
        setup.inspect("--raw oci:out")["layers"][0]["mediaType"],
        zstd
    );
    let crane = tool_home("CRANE_HOME").join("bin/crane");
    tool(
        &setup.root,
        &format!(
            "{} export {}/app:1 files.tar",
            crane.display(),
            registry.host
        ),
    );
    tool(
        &setup.root,
        "tar -tf files.tar opt/java/release app/app.jar",
    );
}

#[test]
fn many_layers_need_few_open_files() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let mut manifest = setup.inspect("--raw oci:base:1");
    let mut config = setup.inspect("--raw --config oci:base:1");
    config["history"] = json!([]);
    for number in 0..120 {
        let mut tar = tar::Builder::new(Vec::new());
        let mut header = tar::Header::new_gnu();
        header.set_size(0);
        tar.append_data(&mut header, format!("file-{number}"), &[][..])
            .unwrap();
        let layer = setup.store(
            "base",
            &tar.into_inner().unwrap(),
            "application/vnd.oci.image.layer.v1.tar",
        );
        config["rootfs"]["diff_ids"]
            .as_array_mut()
            .unwrap()
            .push(layer["digest"].clone());
        manifest["layers"].as_array_mut().unwrap().push(layer);
    }
    manifest["config"] = setup.store(
        "base",
        config.to_string().as_bytes(),
        "application/vnd.oci.image.config.v1+json",
    );
    setup.store_top(
        "base",
        &manifest,
        "application/vnd.oci.image.manifest.v1+json",
    );
    let base = registry.image("base:1");
    setup.publish("oci:base", &base);
    let line = format!(
        "ulimit -n 64; exec \"$0\" image app.jar --base {base} --to docker-archive:out.tar --to oci:out --writable /data"
    );
    isolated("sh", &setup.root)
        .args(["-c", &line, BOOTPACK])
        .run()
        .success();
    setup.validate("--tarball out.tar --fast");
    assert_eq!(
        setup.inspect("oci:out")["Layers"].as_array().unwrap().len(),
        128
    );
}

#[test]
fn a_destination_keeps_the_users_files_and_other_tags() {
    let setup = Setup::new();
    setup.project.file("out/notes.txt", "mine");
    setup
        .attempt("scratch", "oci:out")
        .refusal(&["not empty", "--force"]);
    setup
        .image("app.jar --base oci:base --to oci:out:a --force")
        .success();
    setup.publish("scratch", "oci:out:b");
    setup.assert_complete("oci:out:a");
    assert_eq!(fs::read(setup.root.join("out/notes.txt")).unwrap(), b"mine");
    setup
        .attempt("scratch", "docker-archive:app.jar")
        .refusal(&["app.jar", "overwrite its input"]);
}

#[test]
fn a_slow_push_shows_progress_on_a_terminal() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let proxy = Proxy::before(&registry.host, |head| {
        if head.starts_with("PUT") {
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
        Answer::Forward
    });
    let to = proxy.image("app:1");
    let line = format!("'{BOOTPACK}' image app.jar --base scratch --to {to}");
    let mut script = isolated("script", &setup.root);
    script.env("TERM", "xterm").args(["-qec", &line, "log"]);
    let outcome = script.run().success();
    assert!(outcome.stdout.contains("Publishing"), "{outcome}");
}
