//! How files are spread over layers, and what a change moves.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use super::proxy::{Answer, Proxy};
use super::{Setup, layer_names};
use crate::support::containers::Registry;
use crate::support::{Library, Project, Sample, printing_main, sha256};

fn layers(report: &Value) -> &[Value] {
    report["layers"].as_array().unwrap()
}

fn compressed(report: &Value) -> Vec<&str> {
    let layers = layers(report)
        .iter()
        .filter(|layer| layer["compressed"] == true);
    layers
        .map(|layer| layer["name"].as_str().unwrap())
        .collect()
}

fn files(setup: &Setup, layer: &Value) -> Vec<String> {
    let lines = setup.listing(layer).into_iter();
    lines
        .filter_map(|line| Some(line.strip_prefix("-rw-r--r-- 0/0 app/")?.to_owned()))
        .collect()
}

/// Packs `app.jar` from small libraries with these file names.
fn pack(
    setup: &Setup,
    project: Project,
    names: impl IntoIterator<Item = String>,
    options: &[&str],
) {
    for name in names {
        project.library(&format!("lib/{name}.jar"), Library::with("name.txt", &name));
    }
    project
        .build()
        .args(options)
        .output(setup.root.join("app.jar"))
        .pack();
}

#[test]
fn the_layers_of_the_index_keep_their_files_and_order() {
    let setup = Setup::new();
    let report = setup.publish("scratch", "oci:out");
    let names = ["dependencies", "snapshot-dependencies", "application"];
    assert_eq!(layer_names(&report, false), names);
    let listed: Vec<_> = layers(&report)
        .iter()
        .map(|layer| files(&setup, layer))
        .collect();
    assert_eq!(
        listed,
        [["lib/a-1.0.jar"], ["lib/b-1.0-SNAPSHOT.jar"], ["app.jar"]]
    );

    setup.project.build().args(["--no-layers"]).pack();
    let mut names = layer_names(&setup.publish("scratch", "oci:out"), false).join(" ");
    names = names.replace("dependencies dependencies", "dependencies");
    assert_eq!(names, "dependencies application");
}

#[test]
fn custom_layers_are_spread_in_their_order_within_the_limit() {
    for declared in [0, 1, 3, 12, 40] {
        let (setup, project) = (Setup::new(), Project::hello());
        let names: Vec<_> = (0..declared)
            .map(|number| format!("team{number}"))
            .collect();
        let each = |form: &str| {
            names
                .iter()
                .map(|name| form.replace("NAME", name))
                .collect::<String>()
        };
        let rules = format!(
            "<layers><application><into layer='rest'/></application>\
             <dependencies>{}<into layer='rest'/></dependencies>\
             <layerOrder>{}<layer>rest</layer></layerOrder></layers>",
            each("<into layer='NAME'><include>*:NAME-*</include></into>"),
            each("<layer>NAME</layer>"),
        );
        project.file("layers.xml", rules);
        let libraries =
            (0..120).map(|number| format!("team{}-part{number}-1.0", number % declared.max(1)));
        pack(&setup, project, libraries, &["--layers", "layers.xml"]);
        let report = setup.publish("scratch", "oci:out");
        assert!(
            (7..=30).contains(&layers(&report).len()),
            "{declared}: {report}"
        );

        let teams_in = |layer: &Value| {
            let team = |file: &String| {
                file.strip_prefix("lib/team")?
                    .split('-')
                    .next()?
                    .parse()
                    .ok()
            };
            files(&setup, layer)
                .iter()
                .filter_map(team)
                .collect::<BTreeSet<usize>>()
        };
        let teams: Vec<_> = layers(&report).iter().map(teams_in).collect();
        assert!(teams.iter().flatten().is_sorted(), "{declared}: {teams:?}");
        assert!(
            teams[1..].iter().all(|teams| teams.len() <= 1),
            "{declared}: {teams:?}"
        );
        let all: Vec<_> = layers(&report)
            .iter()
            .flat_map(|layer| files(&setup, layer))
            .collect();
        assert_eq!((all.len(), &*all[120]), (121, "app.jar"));
    }
}

#[test]
fn a_new_version_moves_one_layer_of_libraries_and_other_services_share_the_rest() {
    let setup = Setup::new();
    let names = |version: &'static str| {
        (0..40).map(move |number| {
            format!("part{number}-{}", if number == 7 { version } else { "1.0" })
        })
    };
    pack(&setup, Project::hello(), names("1.9.RELEASE"), &[]);
    setup.publish("scratch", "oci:out");
    pack(&setup, Project::hello(), names("2.0.0-jre"), &[]);
    let report = setup.publish("scratch", "oci:out");
    assert_eq!(layer_names(&report, true), ["dependencies", "application"]);

    let other = Project::with_main("System.out.print(2);");
    let reordered = names("2.0.0-jre")
        .rev()
        .chain(["own-1.0-SNAPSHOT".to_owned()]);
    pack(&setup, other, reordered, &["--timestamp", "1700000000"]);
    let report = setup.publish("scratch", "oci:out:other");
    assert_eq!(
        layer_names(&report, true),
        ["snapshot-dependencies", "application"]
    );
}

#[test]
fn the_median_library_of_a_real_application_lies_in_a_twentieth_of_it() {
    let (setup, sample) = (Setup::new(), Sample::boot3());
    fs::copy(&sample.spring_jar, setup.root.join("app.jar")).unwrap();
    let report = setup.publish("scratch", "oci:out");
    let mut moved = Vec::new();
    for layer in layers(&report) {
        moved.extend(
            files(&setup, layer)
                .iter()
                .map(|_| layer["bytes"].as_u64().unwrap()),
        );
    }
    moved.sort_unstable();
    let all = report["bytes_written"].as_u64().unwrap();
    assert!(moved[moved.len() / 2] * 20 < all, "{moved:?} of {all}");
    assert!(all * 100 < sample.spring_jar.metadata().unwrap().len() * 92);
    let one_thread = setup
        .image("app.jar --base scratch --to oci:two -j1 --json")
        .success()
        .json();
    assert_eq!(one_thread["digest"], report["digest"]);
}

#[test]
fn after_a_one_class_change_only_the_application_layer_is_compressed_and_moves() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let proxy = Proxy::before(&registry.host, |_| Answer::Forward);
    setup.copy(&format!("oci:base:1 {}", registry.image("base:1")));
    let push =
        |tag: &str| setup.publish(&proxy.image("base:1"), &proxy.image(&format!("app:{tag}")));
    let uploads = || proxy.count("PUT /v2/app/blobs/");
    push("1.9");
    assert_eq!(uploads(), 4, "three layers and the configuration");
    assert_eq!(proxy.count("GET /v2/base/blobs/"), 1, "the base is mounted");
    let report = push("1.9");
    assert_eq!(
        (compressed(&report), &report["bytes_written"]),
        (vec![], &Value::from(0))
    );

    let source = printing_main("com.acme.App");
    let build = setup.project.java(&[("App.java", &source)]).build();
    build.args(["--timestamp", "1700000000"]).pack();
    let report = push("1.10");
    assert_eq!(layer_names(&report, true), ["application"]);
    assert_eq!(compressed(&report), ["application"]);
    assert_eq!(uploads(), 6);
    setup.assert_complete(&registry.image("app:1.10"));
    assert_eq!(
        setup.publish("oci:base:1", "oci:fresh")["digest"],
        report["digest"]
    );
}

#[test]
fn a_layer_that_is_lost_or_was_compressed_by_another_tool_is_not_reused() {
    let setup = Setup::new();
    let first = setup.publish("scratch", "oci:out");
    let blob = |layer: &Value| {
        setup
            .root
            .join("out/blobs/sha256")
            .join(super::hex(&layer["digest"]))
    };
    let mut manifest = setup.inspect("--raw oci:out");
    // The byte that names the system in a gzip header.
    let mut other = fs::read(blob(&manifest["layers"][0])).unwrap();
    other[9] = 3;
    setup.store("out", &other, "");
    manifest["layers"][0]["digest"] = format!("sha256:{}", sha256(&other)).into();
    fs::remove_file(blob(&manifest["layers"][1])).unwrap();
    setup.store_top(
        "out",
        &manifest,
        "application/vnd.oci.image.manifest.v1+json",
    );
    let mut index = super::read_json(&setup.root.join("out/index.json"));
    index["manifests"][0]["annotations"]["org.opencontainers.image.ref.name"] = "latest".into();
    setup.project.file("out/index.json", index.to_string());

    let second = setup.publish("scratch", "oci:out");
    assert_eq!(
        compressed(&second),
        ["dependencies", "snapshot-dependencies"]
    );
    assert_eq!(second["digest"], first["digest"]);
}
