//! What is in an image, and what its digest depends on.

use std::fs;
use std::process::Command;

use serde_json::json;

use super::{Setup, read_json};
use crate::support::containers::{Registry, isolated, java_base, tool};
use crate::support::{Archive, Library, Run, Sample, Server};

const NO_LAST_MODIFIED: &str = "-Dspring.web.resources.cache.use-last-modified=false";

/// Pushes the archive and pulls it. Returns the entry point, with its paths below the unpacked root.
fn entry_point(setup: &Setup, archive: &str) -> Command {
    let registry = Registry::open();
    let to = registry.image("app:1");
    let mut command = setup.command(&format!("{archive} --to {to} --base"));
    let base = format!("oci:{}:1", java_base().display());
    command.arg(base).run().success();
    let root = setup.unpack(&to);
    let process = &read_json(&setup.root.join("bundle/config.json"))["process"];
    assert_eq!(process["user"], json!({"uid": 1000, "gid": 1000}));
    let words = |key: &str| {
        let words = process[key].as_array().unwrap().iter();
        words.map(|word| word.as_str().unwrap())
    };
    let inside = |word: &str| match word.strip_prefix('/') {
        Some(path) => root.join(path),
        None => word.into(),
    };
    let path = words("env").find_map(|pair| pair.strip_prefix("PATH="));
    let program = inside(path.unwrap()).join(words("args").next().unwrap());
    let mut java = isolated(program, &inside(process["cwd"].as_str().unwrap()));
    java.arg("-XX:TieredStopAtLevel=1");
    java.args(words("args").skip(1).map(inside));
    java
}

fn serve(setup: &Setup, archive: &str) -> Server {
    Server::start(&mut entry_point(setup, archive))
}

#[test]
fn the_entry_point_of_our_jar_and_of_springs_serves_http() {
    let (setup, sample) = (Setup::new(), Sample::boot3());
    setup.project.build_sample(&sample).pack();
    fs::copy(&sample.spring_jar, setup.root.join("spring.jar")).unwrap();
    for archive in ["app.jar", "spring.jar"] {
        assert_eq!(serve(&setup, archive).get("/hello"), "Hello from the shop");
    }
}

#[test]
fn the_entry_point_of_a_war_serves_its_web_content() {
    let setup = Setup::new();
    let sample = Sample::war();
    let webapp = setup.root.join("src/main/webapp");
    setup
        .project
        .file("src/main/webapp/note.txt", "from the war");
    let provided = sample.directory.join("target/provided.txt");
    let build = setup.project.build_sample(&sample).output("app.war");
    let build = build.option("--webapp", webapp);
    build.option("--provided", provided).pack();
    assert_eq!(serve(&setup, "app.war").get("/note.txt"), "from the war");
}

#[test]
fn a_war_or_properties_archive_is_exploded_beside_a_jar_that_starts_it() {
    let setup = Setup::new();
    for (layout, folder) in [("war", "WEB-INF"), ("properties", "BOOT-INF")] {
        setup.project.build().args(["--layout", layout]).pack();
        setup.publish("oci:base:1", "oci:out");
        let expected = json!(["java", NO_LAST_MODIFIED, "-jar", "/app/app.jar"]);
        assert_eq!(
            setup.inspect("--config oci:out")["config"]["Entrypoint"],
            expected
        );
        let app = setup.unpack("oci:out").join("app");
        assert!(
            app.join(format!("exploded/{folder}/lib/a-1.0.jar"))
                .is_file()
        );
        let starter = Archive::open(&app.join("app.jar"));
        assert_eq!(starter.files_in(""), ["META-INF/MANIFEST.MF"]);
    }
}

/// Gives the manifest an attribute, and expects `main` to print the same from the image as under
/// `java -jar`, where `beside.jar` lies beside the archive.
fn assert_works_as_under_java_jar(attribute: &str, statements: &str, expected: &str) {
    let setup = Setup::new();
    let source = format!(
        "package com.acme;
         public class App {{
           static String agent = \"no agent\";
           public static void agentmain(String options, java.lang.instrument.Instrumentation jvm) {{
             agent = \"agent\";
           }}
           public static void main(String[] args) throws Exception {{ {statements} }}
         }}"
    );
    let beside = Library::with("beside.txt", "beside").bytes();
    setup
        .project
        .java(&[("App.java", &source)])
        .file("beside.jar", &beside);
    for layout in ["war", "properties", "jar"] {
        let build = setup.project.build().args(["--layout", layout]);
        assert_eq!(
            build.option("--manifest", attribute).pack().launch(),
            expected
        );
        let mut java = entry_point(&setup, "app.jar");

        assert_eq!(java.run().success().stdout, expected, "{layout}");
    }
}

#[test]
fn add_opens_works_in_an_image() {
    let statements = r#"String.class.getDeclaredField("value").setAccessible(true);
                        System.out.print("open");"#;
    assert_works_as_under_java_jar("Add-Opens=java.base/java.lang", statements, "open");
}

#[test]
fn a_launcher_agent_works_in_an_image() {
    let attribute = "Launcher-Agent-Class=com.acme.App";
    assert_works_as_under_java_jar(attribute, "System.out.print(agent);", "agent");
}

#[test]
fn a_manifests_class_path_works_in_an_image() {
    let statements = r#"App.class.getResourceAsStream("/beside.txt").transferTo(System.out);
                        System.out.flush();"#;
    assert_works_as_under_java_jar("Class-Path=beside.jar", statements, "beside");
}

#[test]
fn the_defaults_extend_the_base() {
    let setup = Setup::new();
    let build = setup.project.build();
    build
        .args(["--manifest", "Implementation-Version=7"])
        .pack();
    setup.publish("oci:base:1", "oci:out");
    let image = setup.inspect("--config oci:out");
    assert_eq!(image["created"], "1980-02-01T00:00:00Z");
    let expected = json!({
        "User": "1000:1000",
        "WorkingDir": "/app",
        "Entrypoint": ["java", NO_LAST_MODIFIED, "-jar", "/app/app.jar"],
        "Env": ["PATH=/opt/java/bin", "LANG=C"],
        "Labels": {"vendor": "base", "org.opencontainers.image.version": "7"},
    });
    assert_eq!(image["config"], expected);
}

#[test]
fn a_bases_user_is_kept_unless_it_is_root() {
    let setup = Setup::new();
    for (own, expected) in [
        ("185", "185"),
        ("nonroot:0", "nonroot:0"),
        ("root", "1000:1000"),
        ("0:185", "1000:1000"),
    ] {
        tool(
            &setup.root,
            &format!("umoci config --image base:1 --config.user {own}"),
        );
        setup.publish("oci:base:1", "oci:out");
        assert_eq!(
            setup.inspect("--config oci:out")["config"]["User"],
            expected
        );
    }
}

#[test]
fn the_creation_time_reaches_no_layer() {
    let setup = Setup::new();
    let layers = setup.publish("scratch", "oci:out")["layers"]
        .as_array()
        .unwrap()
        .len();
    let created = |time: &str| {
        let line = format!("app.jar --base scratch --to oci:out --json --created {time}");
        let report = setup.image(&line).success().json();
        assert_eq!(report["layers"].as_array().unwrap().len(), layers);
        assert!(super::layer_names(&report, true).is_empty());
        setup.inspect("--config oci:out")["created"]
            .as_str()
            .unwrap()
            .to_owned()
    };
    assert_eq!(created("0"), "1970-01-01T00:00:00Z");
    assert_eq!(created("2026-01-31T13:00:01+01:00"), "2026-01-31T12:00:01Z");
    let before = jiff::Timestamp::now().as_second();
    let now: jiff::Timestamp = created("now").parse().unwrap();
    assert!((before..=jiff::Timestamp::now().as_second()).contains(&now.as_second()));
}

#[test]
fn flags_set_the_configuration() {
    let setup = Setup::new();
    setup
        .image(
            "app.jar --base scratch --to oci:out --user 7:8 --label a=b=\"c --env A=1 --env A=2 \
         --port 8080 --port 53/udp --platform linux/arm/v7 --jvm-option -Xmx1g \
         --cmd --debug --cmd x --workdir /srv/",
        )
        .success();
    let image = setup.inspect("--config --raw oci:out");
    let platform = ["os", "architecture", "variant"].map(|key| &image[key]);
    assert_eq!(platform, ["linux", "arm", "v7"]);
    let config = &image["config"];
    assert_eq!(config["User"], "7:8");
    assert_eq!(config["Cmd"], json!(["--debug", "x"]));
    assert_eq!(config["WorkingDir"], "/srv");
    assert_eq!(config["Labels"]["a"], "b=\"c");
    assert_eq!(config["Env"], json!(["A=2"]));
    let ports = json!({"8080/tcp": {}, "53/udp": {}});
    assert_eq!(config["ExposedPorts"], ports);
    assert_eq!(config["Entrypoint"][2], "-Xmx1g");
}

#[test]
fn the_settings_file_has_paths_relative_to_itself_and_yields_to_flags() {
    let setup = Setup::new();
    setup.project.file(
        "conf/bootpack.toml",
        "[image]\nbase = 'oci:../base:1'\nto = 'oci:out'\nuser = '5'\nport = [80, '53/udp']\n\
         label = { a = 'file', b = 'file' }\nentrypoint = ['/run', '-x']",
    );
    let line = "app.jar --config conf/bootpack.toml --label b=flag";
    setup.image(line).success();
    let config = &setup.inspect("--config oci:conf/out")["config"];
    assert_eq!(config["User"], "5");
    assert_eq!(config["ExposedPorts"], json!({"80/tcp": {}, "53/udp": {}}));
    let labels = json!({"vendor": "base", "a": "file", "b": "flag"});
    assert_eq!(config["Labels"], labels);
    assert_eq!(config["Entrypoint"], json!(["/run", "-x"]));

    let line = format!("{line} --to oci:here --user 6 --jvm-option -Xmx1g");
    setup
        .image(&line)
        .refusal(&["--jvm-option", "--entrypoint"]);
    setup
        .image(line.trim_end_matches("--jvm-option -Xmx1g"))
        .success();
    assert_eq!(setup.inspect("--config oci:here")["config"]["User"], "6");
}

#[test]
fn one_jar_and_base_give_one_digest() {
    let (setup, registry) = (Setup::new(), Registry::open());
    let (base, to) = (registry.image("base:1"), registry.image("app:1"));
    setup.copy(&format!("oci:base:1 {base}"));
    let digest = &setup.publish("oci:base:1", "oci:out")["digest"];
    assert_eq!(&setup.inspect("oci:out")["Digest"], digest);
    fs::rename(setup.root.join("app.jar"), setup.root.join("other.jar")).unwrap();
    for rest in [
        "--base oci:base:1 --to oci:two:x -j 1",
        "--base oci:base:1 --to docker-archive:out.tar -j 8",
        &format!("--base {base} --to {to}"),
    ] {
        let report = setup.image(&format!("other.jar --json {rest}")).success();
        assert_eq!(&report.json()["digest"], digest, "{rest}");
    }
    assert_eq!(&setup.inspect(&to)["Digest"], digest);
}

#[test]
fn bad_settings_are_refused_before_anything_is_written() {
    let setup = Setup::new();
    for (rest, word) in [
        ("", "--base"),
        ("--base temurin", "docker://"),
        ("--base oci:base:2", "one of its tags: 1"),
        ("--base oci:absent", "absent"),
        ("--base docker-archive:app.jar", "app.jar"),
        ("--base oci:base:1 --platform linux/arm64", "linux/amd64"),
        ("--base scratch --platform linux", "not a platform"),
        ("--base scratch --port 70000", "not a port"),
        ("--base scratch --env A", "KEY=VALUE"),
        ("--base scratch --user=", "--user"),
        ("--base scratch --created yesterday", "creation time"),
        ("--base scratch --workdir app", "not absolute"),
        (
            "--base scratch --digest-file app.jar",
            "overwrite its input",
        ),
        ("--base scratch --digest-file base", "directory"),
        (
            "--base scratch --digest-file x --to docker-archive:./x",
            "Two outputs",
        ),
        (
            "--base scratch --to docker-archive:app.jar",
            "overwrite its input",
        ),
    ] {
        setup
            .image(&format!("app.jar --to oci:out {rest}"))
            .refusal(&[word]);
        assert!(!setup.root.join("out").exists(), "{rest}");
    }
}

#[test]
fn an_embedded_sbom_also_lies_beside_the_jar() {
    let setup = Setup::new();
    for layout in ["jar", "flat"] {
        let archive = setup
            .project
            .build()
            .args(["--sbom", "--layout", layout])
            .pack();
        setup.publish("oci:base:1", "oci:out:1");
        let root = setup.unpack("oci:out:1");
        let expected = archive.text(crate::sbom::SBOM);
        assert_eq!(
            fs::read_to_string(root.join("app/application.cdx.json")).unwrap(),
            expected
        );
        let inside = crate::support::Archive::open(&root.join("app/app.jar"));
        assert_eq!(inside.text(crate::sbom::SBOM), expected);
    }
}
