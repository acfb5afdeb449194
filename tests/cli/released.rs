//! What users stored with the first release still works. `tests/released/1/make.sh` made it.

use std::collections::BTreeMap;
use std::process::Command;

use crate::support::containers::tool;
use crate::support::{Archive, Checkout, Gradle, Jdk, Outcome, Run, maven, source_path};

const GREETING: &str = "Hello from greeting";
const NESTED_JARS: [&str; 3] = ["app.jar", "properties.jar", "executable.jar"];

fn stored() -> Checkout {
    Checkout::copy_of(&source_path("tests/released/1"))
}

/// Runs a line of arguments in `archives/`, where no `bootpack.toml` applies.
fn run(stored: &Checkout, line: &str) -> Outcome {
    stored.bootpack("archives", &Vec::from_iter(line.split(' ')))
}

fn archive(stored: &Checkout, name: &str) -> Archive {
    Archive::open(&stored.path("archives").join(name))
}

#[test]
fn its_archives_run_and_are_inspected_checked_compared_and_imaged() {
    let stored = stored();
    for (name, layout) in [
        ("app.jar", "jar"),
        ("app.war", "war"),
        ("properties.jar", "properties"),
        ("flat.jar", "flat"),
        ("executable.jar", "jar"),
    ] {
        assert_eq!(archive(&stored, name).launch(), GREETING);
        let report = run(&stored, &format!("inspect --json {name}"))
            .success()
            .json();
        assert_eq!(report["layout"], layout);
        assert_eq!(report["start_class"], "com.acme.App");
        assert_eq!(report["executable"], name == "executable.jar");
        run(&stored, &format!("inspect --which greeting.txt {name}")).success();
        run(
            &stored,
            &format!("check --strict --accept build-time {name}"),
        )
        .success();
        let compared = run(&stored, &format!("diff app.jar {name}"));
        assert_eq!(
            compared.code,
            Some(i32::from(name != "app.jar")),
            "{compared}"
        );

        run(
            &stored,
            &format!("image {name} --base scratch --to oci:../image:1"),
        )
        .success();
        let unpack = format!("umoci unpack --rootless --image image:1 bundle-{name}");
        tool(&stored.path(""), &unpack);
        let jar = stored.path(&format!("bundle-{name}/rootfs/app/app.jar"));
        assert_eq!(Archive::open(&jar).launch(), GREETING, "{name}");
    }
}

/// The digest covers every layer's bytes, so each platform must write the same image.
#[test]
fn its_archives_give_the_pinned_images() {
    let stored = stored();
    let digests = ["app.jar", "app.war", "properties.jar", "flat.jar"].map(|name| {
        let line =
            format!("image {name} --base scratch --add ../web=/srv --to oci:../image --json");
        let report = run(&stored, &line).success().json();
        report["digest"].as_str().unwrap()[7..23].to_owned()
    });
    assert_eq!(
        digests,
        [
            "716e0a03510404c4",
            "e071afe9a4396d26",
            "2891464f08f59969",
            "8a5d9185a9b8f950"
        ]
    );
}

#[test]
fn its_archives_are_extracted() {
    let stored = stored();
    for name in NESTED_JARS.into_iter().chain(["app.war"]) {
        run(&stored, &format!("extract {name} -o plain-{name}")).success();
        let plain = archive(&stored, &format!("plain-{name}/{name}"));
        assert_eq!(plain.launch(), GREETING, "{name}");

        run(
            &stored,
            &format!("extract {name} --launcher -o whole-{name}"),
        )
        .success();
        let mut java = Jdk::default().java();
        java.current_dir(stored.path(&format!("archives/whole-{name}")));
        java.args(["-cp", ".", &archive(&stored, name).manifest()["Main-Class"]]);
        assert_eq!(java.run().success().stdout.trim_end(), GREETING, "{name}");
    }
}

/// Packs an archive again in place, with the library `module` before the one that it had.
fn repack(stored: &Checkout, name: &str, flags: &str) -> Outcome {
    let list = "../lib/module-1.0.jar:../lib/greeting-1.0.jar";
    run(
        stored,
        &format!("build --classes {name} -o {name} --classpath {list} {flags}"),
    )
}

#[test]
fn its_jars_are_packed_again_with_the_current_launcher() {
    let stored = stored();
    let fresh = "build --classes ../classes --classpath ../lib/module-1.0.jar -o fresh.jar";
    run(&stored, fresh).success();
    let launcher = |name: &str| {
        let mut entries = archive(&stored, name).entries;
        entries.retain(|entry| entry.name.starts_with("org/"));
        Vec::from_iter(entries.into_iter().map(|entry| (entry.name, entry.bytes)))
    };
    for name in NESTED_JARS {
        repack(&stored, name, "-q").success();
        let jar = archive(&stored, name);
        assert_eq!(jar.launch(), "Hello from module", "{name}");
        assert_eq!(
            jar.manifest()["Bootpack-Version"],
            env!("CARGO_PKG_VERSION")
        );
        assert!(launcher(name) == launcher("fresh.jar"), "{name}");
    }
}

#[test]
fn its_war_is_packed_again_once_every_library_is_accounted_for() {
    let stored = stored();
    repack(&stored, "app.war", "-q").refusal(&["own-1.0.jar", "container-1.0.jar"]);
    let rest = "--classpath ../web/WEB-INF/lib/own-1.0.jar --exclude com.acme:container";
    repack(&stored, "app.war", rest).success();
    let war = archive(&stored, "app.war");
    assert_eq!(war.launch(), "Hello from module");
    assert!(war.has("index.html") && war.has("WEB-INF/lib/own-1.0.jar"));
    let tomcat = war.text("WEB-INF/tomcat-web.xml");
    for element in ["<security-constraint>", "<context-param>", "<filter>"] {
        assert_eq!(tomcat.matches(element).count(), 1, "{tomcat}");
    }
    let mut check = Command::new("sha256sum");
    check.args(["-c", "app.war.sha256"]);
    check.current_dir(stored.path("archives")).run().success();
}

#[test]
fn its_flat_jar_is_packed_again_only_as_it_is() {
    let stored = stored();
    repack(&stored, "flat.jar", "--layout flat").refusal(&["`flat.jar`"]);
    run(
        &stored,
        "build --classes flat.jar -o flat.jar --layout flat",
    )
    .success();
    assert_eq!(archive(&stored, "flat.jar").launch(), GREETING);
}

/// The files that settings shape, less the manifest and what each release writes in its own way.
fn shaped(archive: &Archive) -> BTreeMap<&str, &[u8]> {
    let is_ours = |name: &str| {
        name.starts_with("org/springframework/")
            || name.starts_with("META-INF/services/")
            || name.starts_with("META-INF/bootpack/")
            || ["/", "MANIFEST.MF", "tomcat-web.xml"]
                .iter()
                .any(|end| name.ends_with(end))
    };
    let entries = archive.entries.iter().filter(|entry| !is_ours(&entry.name));
    entries.map(|entry| (&*entry.name, &*entry.bytes)).collect()
}

#[test]
fn its_settings_mean_what_they_meant() {
    let stored = stored();
    for (settings, name) in [("bootpack.toml", "app.war"), ("flat.toml", "flat.jar")] {
        let then = archive(&stored, name);
        std::fs::remove_file(&then.path).unwrap();
        stored
            .bootpack("", &["build", "--config", settings])
            .success();
        let now = archive(&stored, name);
        assert_eq!(now.launch(), GREETING);
        assert_eq!(shaped(&now), shaped(&then));
        assert_eq!(now.entries[0].time, then.entries[0].time);
        for (key, value) in then.manifest() {
            if key != "Bootpack-Version" {
                assert_eq!(now.manifest()[&key], value, "{key}");
            }
        }
    }
    stored
        .bootpack("", &["check", "archives/app.war"])
        .success();
    stored
        .bootpack("", &["image", "archives/app.war"])
        .success();
    let config = &tool(&stored.path(""), "skopeo inspect --config oci:image:1").json()["config"];
    assert_eq!(config["User"], "7:8");
    for word in ["53/udp", "TZ=UTC", "Acme", "-XX:MaxRAMPercentage=75"] {
        assert!(config.to_string().contains(word), "no `{word}` in {config}");
    }
}

/// Builds a project that the release set up, first with its build tool and then with a bare `build`.
fn assert_project_builds(tool: &str, jar: &str, build: impl FnOnce(&Checkout)) -> Archive {
    let stored = stored();
    let project = Checkout::copy_of(&stored.path(tool));
    let source = "src/main/java/com/acme/App.java";
    project.write(source, stored.read(source));
    project.write("src/main/resources/greeting.txt", GREETING);
    build(&project);
    let jar = Archive::open(&project.path(jar));
    assert_eq!(jar.launch(), GREETING);
    assert_eq!(jar.libraries(), ["snakeyaml-2.4.jar"]);
    assert_eq!(
        jar.manifest()["Bootpack-Version"],
        env!("CARGO_PKG_VERSION")
    );

    let expected = jar.sha256();
    project.bootpack("", &["build"]).success();
    assert_eq!(jar.sha256(), expected);
    jar
}

#[test]
fn its_gradle_project_builds() {
    let jar = assert_project_builds("gradle", "build/libs/shop-1.0.jar", |project| {
        let gradle = Gradle::brief();
        gradle
            .command(&project.path(""))
            .arg("assemble")
            .run()
            .success();
    });
    assert_eq!(jar.manifest()["Team"], "checkout");
}

#[test]
fn its_maven_project_builds() {
    assert_project_builds("maven", "target/shop-1.0.jar", |project| {
        maven::run(&project.path(""), &["package"]);
    });
}
