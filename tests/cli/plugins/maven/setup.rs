//! Builds that `init maven` has set up, upgraded or migrated.

use std::process::Command;

use super::cases::BOOT3;
use super::reactor::{GREETING, module, reactor};
use super::{assert_prints, is_ours, mvn};
use crate::support::{Archive, BOOTPACK, Checkout, Run, files_under, maven, source_path};

const LOCAL: &str = concat!(env!("CARGO_PKG_VERSION"), "-local");
const PLUGIN: &str = ".mvn/bootpack/bootpack/bootpack-maven-plugin";

#[test]
fn one_run_sets_up_every_application_and_a_second_upgrades() {
    let marked = |name| {
        let source = "package com.acme;\n@interface SpringBootApplication {}\n@SpringBootApplication class Marked {}";
        module(name, "").file("src/main/java/com/acme/Marked.java", source)
    };
    let manifest = "<configuration><archive><manifestEntries><Team>red</Team></manifestEntries></archive></configuration>";
    let checkout = reactor(&[
        marked("own").plugin("org.apache.maven.plugins:maven-jar-plugin", manifest),
        marked("used"),
        module("springs", BOOT3).dependency("com.acme:used:1", ""),
    ]);
    checkout.init("maven");
    let after_init = files_under(&checkout.path(""));
    checkout.init("maven");
    assert!(files_under(&checkout.path("")) == after_init);

    for folder in ["", "own"] {
        checkout.replace("pom.xml", LOCAL, "0.0.9-local");
        let [new, old] = [LOCAL, "0.0.9-local"].map(|version| checkout.path(PLUGIN).join(version));
        std::fs::rename(new, old).unwrap();
        checkout
            .bootpack(folder, &["init", "maven", "--apply"])
            .success();
        assert!(
            files_under(&checkout.path("")) == after_init,
            "in `{folder}`"
        );
    }

    // From a module, Maven must still find the repository at the top.
    let mut mvn = maven::version(39, &checkout.path("own"));
    maven::run_alone(mvn.args(["-f", "../pom.xml", "package"])).success();
    let jars = ["own", "used", "springs"]
        .map(|name| Archive::open(&checkout.path(&format!("{name}/target/{name}-1.jar"))));
    assert_eq!(jars.each_ref().map(is_ours), [true, false, true]);
    assert_eq!(jars[0].manifest()["Team"], "red");
    assert_eq!(jars[0].launch(), GREETING);
}

#[test]
fn a_project_of_the_first_release_is_migrated() {
    let released = source_path("tests/released/1");
    let checkout = Checkout::copy_of(&released.join("maven"));
    for (path, bytes) in files_under(&released.join("src")) {
        checkout.write(&format!("src/{path}"), bytes);
    }
    checkout.write("src/main/resources/greeting.txt", "Migrated");
    let argument = "<argument>--main-class=com.acme.App</argument>";
    checkout.replace(
        "pom.xml",
        argument,
        "<argument>--manifest=Team=red</argument>",
    );
    checkout.init("maven");
    let after_init = files_under(&checkout.path(""));
    let pom = checkout.read("pom.xml");
    for gone in [
        "exec-maven-plugin",
        "wrapper",
        "skip",
        "none",
        "forceCreation",
    ] {
        assert!(!pom.contains(gone), "{pom}");
    }
    assert!(!checkout.path(".bootpack").exists());
    checkout.init("maven");
    assert!(files_under(&checkout.path("")) == after_init);

    let log = mvn(38, &checkout, &["package"]).success();
    assert_eq!(log.stdout.matches(":repackage (").count(), 1, "{log}");
    let jar = Archive::open(&checkout.path("target/shop-1.0.jar"));
    assert!(is_ours(&jar));
    assert_eq!(jar.manifest()["Team"], "red");
    assert_eq!(jar.launch(), "Migrated");
}

#[test]
fn the_manuals_ways_past_a_mirror_and_offline_mode_work() {
    let (checkout, home) = (reactor(&[]), Checkout::empty());
    let settings = home.path(".m2/settings.xml");
    let mirror = |of: &str| {
        let url = home.path("empty");
        let mirror = format!(
            "<id>central</id><mirrorOf>{of}</mirrorOf><url>file://{}</url>",
            url.display()
        );
        home.write(
            ".m2/settings.xml",
            format!("<settings><mirrors><mirror>{mirror}</mirror></mirrors></settings>"),
        );
        let mut init = Command::new(BOOTPACK);
        init.current_dir(checkout.path(""))
            .env("HOME", home.path(""));
        init.args(["init", "maven", "--apply"])
            .run()
            .success()
            .stderr
    };
    let validate = |options: &[&str]| mvn(39, &checkout, &[&["validate"], options].concat());
    let mirrored = ["--settings", settings.to_str().unwrap()];
    assert!(mirror("*").contains("`,!bootpack`"));
    assert_prints(&validate(&mirrored), "could not be resolved");
    assert!(!mirror("*,!bootpack").contains("mirror"));
    validate(&mirrored).success();
    assert_prints(&validate(&["--offline"]), "offline mode");
    validate(&["--offline", "-Daether.offline.protocols=file"]).success();
}
