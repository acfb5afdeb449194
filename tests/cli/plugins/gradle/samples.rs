//! Real Spring Boot applications.

use std::fs;

use crate::plugins::compare::assert_same_trees;
use crate::plugins::{
    DOCUMENTED, GREETING, as_hinted, assert_a_copy_stays_inside_itself, assert_prints,
};
use crate::support::{Archive, Checkout, Gradle, Run};

const JAR: &str = "app/build/libs/app-1.0.jar";

pub fn come_out_as_springs(gradle: &Gradle) {
    let modules = Checkout::modules_without(&["pom.xml", "app/build.gradle"]);
    modules.replace("gradle.properties", "3.5.16", "4.2.0");
    switch_over(gradle, &modules, JAR);
    assert_eq!(Archive::open(&modules.path(JAR)).launch(), GREETING);
    // The plugin's types are not on a Kotlin script's class path.
    let arguments =
        r#"tasks.named("bootpackCheck") { setProperty("arguments", listOf("--json")) }"#;
    let script = "app/build.gradle.kts";
    modules.write(script, modules.read(script) + arguments);
    let mut command = gradle.command(&modules.path(""));
    let outcome = command
        .args(["bootpackInputs", "bootpackCheck", "documentation"])
        .run()
        .success();
    assert_prints(&outcome, "\"findings\"");
    assert_prints(&outcome, DOCUMENTED);
    assert_a_copy_stays_inside_itself(&modules, JAR, |copy, refusal| {
        as_hinted(gradle.command(&copy.path("app")), "gradle", refusal)
            .run()
            .success();
    });

    let war = Checkout::sample_without("war", &["pom.xml"]);
    let plain = Checkout::modules_without(&[]);
    for name in ["settings.gradle", "gradle.properties"] {
        war.write(name, plain.read(name));
    }
    war.replace("settings.gradle", "include 'app', 'core'", "");
    let archive = "build/libs/modules-1.0.war";
    switch_over(gradle, &war, archive);
    war.bootpack("", &["verify", archive]).success();
}

fn switch_over(gradle: &Gradle, checkout: &Checkout, archive: &str) {
    let build = || {
        gradle
            .command(&checkout.path(""))
            .arg("assemble")
            .run()
            .success()
    };
    let (archive, springs) = (checkout.path(archive), checkout.path("springs"));
    build();
    fs::rename(archive.parent().unwrap(), &springs).unwrap();
    checkout.init("gradle");
    build();
    assert!(super::is_ours(&Archive::open(&archive)));
    assert_same_trees(&springs, archive.parent().unwrap());
}
