//! Choosing a base's platform, and building for several.

use serde_json::json;

use super::proxy::{Answer, Proxy};
use super::{Setup, read_json};
use crate::support::containers::Registry;

const BOTH: &str = "--platform linux/amd64,linux/arm64";

/// Has the index `oci:many`, whose images differ in a label and a file.
fn setup() -> Setup {
    let setup = Setup::new();
    let platforms = ["arm64", "amd64"];
    for cpu in platforms {
        setup.project.file("cpu", cpu);
        let rest =
            format!("--to oci:many:{cpu} --platform linux/{cpu} --label cpu={cpu} --add cpu=/cpu");
        setup
            .image(&format!("app.jar --base scratch {rest}"))
            .success();
    }
    let mut index = read_json(&setup.root.join("many/index.json"));
    for (at, cpu) in platforms.iter().enumerate() {
        index["manifests"][at]["platform"] = json!({"os": "linux", "architecture": cpu});
    }
    index["manifests"][0]["platform"]["variant"] = json!("v8");
    setup.store_top("many", &index, index["mediaType"].as_str().unwrap());
    setup
}

#[test]
fn the_platform_chooses_from_an_index() {
    let (setup, registry) = (setup(), Registry::open());
    let (oci, docker) = (registry.image("base:oci"), registry.image("base:docker"));
    setup.copy(&format!("--all oci:many {oci}"));
    setup.copy(&format!("--all --format v2s2 oci:many {docker}"));

    for base in ["oci:many", &oci, &docker] {
        let line = format!("app.jar --base {base} --to oci:out");
        for (flag, cpu) in [("", "amd64"), ("--platform Linux/ARM64", "arm64")] {
            setup.image(&format!("{line} {flag}")).success();
            let image = setup.inspect("--config oci:out");
            assert_eq!(image["architecture"], cpu);
            assert_eq!(image["config"]["Labels"]["cpu"], cpu);
        }
    }
}

/// `docker buildx` makes such an index of an image and its attestations.
#[test]
fn the_only_platform_of_an_index_is_the_default() {
    let setup = setup();
    let mut index = setup.inspect("--raw oci:many");
    index["manifests"][1]["platform"] = json!({"os": "unknown", "architecture": "unknown"});
    setup.store_top("many", &index, index["mediaType"].as_str().unwrap());
    let report = setup.publish("oci:many", "oci:out");
    assert_eq!(report["platforms"][0]["platform"], "linux/arm64/v8");
    setup
        .attempt("oci:many", "oci:out --platform linux/amd64")
        .refusal(&["not for linux/amd64, but for linux/arm64/v8"]);
}

#[test]
fn several_platforms_give_one_index_and_share_our_layers() {
    let (setup, registry) = (setup(), Registry::open());
    setup.project.file("note.txt", "note");
    let to = registry.image("app:1");
    let line = format!(
        "app.jar --base oci:many --to {to} --to oci:out {BOTH} --add note.txt=/etc/ --json"
    );
    let report = setup.image(&line).success().json();
    assert_eq!(report["layers"].as_array().unwrap().len(), 4);
    assert_eq!(&setup.inspect(&to)["Digest"], &report["digest"]);
    setup.validate(&format!("--remote {}/app:1", registry.host));

    let index = setup.inspect("--raw oci:out");
    let arm = json!({"os": "linux", "architecture": "arm64", "variant": "v8"});
    assert_eq!(index["manifests"][1]["platform"], arm);
    for (at, cpu) in ["amd64", "arm64"].into_iter().enumerate() {
        assert_eq!(
            index["manifests"][at]["digest"],
            report["platforms"][at]["digest"]
        );
        for source in [&*to, "oci:out"] {
            let root = setup.unpack(&format!("--override-arch {cpu} {source}"));
            assert_eq!(std::fs::read_to_string(root.join("cpu")).unwrap(), cpu);
            assert!(root.join("etc/note.txt").is_file() && root.join("app/app.jar").is_file());
        }
    }

    setup.project.file(
        "bootpack.toml",
        "[image]\nplatform = ['linux/amd64', 'linux/arm64']",
    );
    let again = setup.image(&line.replace(BOTH, "")).success().json();
    assert_eq!(again["digest"], report["digest"]);
    assert!(
        again["layers"]
            .as_array()
            .unwrap()
            .iter()
            .all(|layer| layer["compressed"] == false)
    );
}

#[test]
fn a_wrong_list_of_platforms_pushes_nothing() {
    let (setup, registry) = (setup(), Registry::open());
    let proxy = Proxy::before(&registry.host, |_| Answer::Forward);
    for (rest, words) in [
        (
            "linux/amd64,linux/s390x",
            "not for linux/s390x, but for linux/arm64/v8, linux/amd64",
        ),
        ("linux/arm64,linux/arm64/v8", "twice"),
        ("linux/amd64,", "not a platform"),
        (
            "linux/amd64,linux/arm64 --to docker-archive:x.tar",
            "only one platform",
        ),
        (
            "linux/amd64,linux/arm64 --to docker-daemon:app",
            "only one platform",
        ),
    ] {
        let line = format!(
            "app.jar --base oci:many --to {} --platform {rest}",
            proxy.image("app:1")
        );
        setup.image(&line).refusal(&[words]);
    }
    assert_eq!(proxy.count("POST") + proxy.count("PUT"), 0);
}

#[test]
fn a_push_that_fails_for_one_platform_leaves_no_tag_anywhere() {
    let (setup, registry) = (setup(), Registry::open());
    let mut manifests = 0;
    let proxy = Proxy::before(&registry.host, move |head| {
        manifests += usize::from(head.starts_with("PUT /v2/app/manifests/"));
        if manifests < 2 {
            Answer::Forward
        } else {
            Answer::status(400)
        }
    });
    let line = format!(
        "app.jar --base oci:many --to oci:out --to {} {BOTH} --digest-file digest",
        proxy.image("app:1")
    );
    setup.image(&line).refusal(&["400"]);
    assert_eq!(proxy.count("PUT /v2/app/manifests/1"), 0);
    assert!(!setup.root.join("out/index.json").exists() && !setup.root.join("digest").exists());
}
