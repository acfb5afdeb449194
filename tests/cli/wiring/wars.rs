//! A war project under each build tool.

use super::assert_prints;
use crate::support::{Archive, Checkout, Gradle, Run, Sample, maven};
use crate::wars::assert_same_files;

#[test]
fn gradle_with_and_without_springs_plugin() {
    let (gradle, checkout) = (
        Gradle::brief(),
        Checkout::sample_without("war", &["pom.xml"]),
    );
    let modules = Checkout::modules_without(&[]);
    for name in ["settings.gradle", "gradle.properties"] {
        checkout.write(name, modules.read(name));
    }
    checkout.replace("settings.gradle", "include 'app', 'core'", "");
    let build = |task: &str, expected: &str| {
        let mut command = gradle.command(&checkout.path(""));
        assert_prints(
            &command
                .args(["--configuration-cache", task])
                .run()
                .success(),
            expected,
        );
        Archive::open(&checkout.path("build/libs/modules-1.0.war"))
    };
    let springs = build("bootWar", ":bootWar\n");
    checkout.wire("gradle");
    assert_same_files(&build("bootWar", ":bootWar SKIPPED"), &springs);
    build("bootWar", ":bootpack UP-TO-DATE");

    checkout.write("src/main/webapp/new.jsp", "new");
    let changed = build("bootWar", ":bootpack\n");
    assert!(changed.has("new.jsp"));
    let expected = changed.sha256();
    checkout.bootpack("", &["build"]).success();
    assert_eq!(changed.sha256(), expected);

    std::fs::remove_file(checkout.path("src/main/webapp/new.jsp")).unwrap();
    checkout.replace("build.gradle", "id 'org.springframework.boot'", "");
    // Spring's plugin passes this, and it shows in the classes.
    let parameters = "compileJava.options.compilerArgs << '-parameters'\ndependencies {";
    checkout.replace("build.gradle", "dependencies {", parameters);
    assert_same_files(&build("assemble", ":bootpack\n"), &springs);
    assert!(checkout.path("build/libs/modules-1.0-plain.war").exists());
}

#[test]
fn maven_packs_the_war_plugins_output() {
    let springs = Archive::open(&Sample::war().spring_jar);
    let checkout = Checkout::sample_without("war", &[".gradle"]);
    let list = [
        "compile",
        "dependency:list",
        "-DoutputAbsoluteArtifactFilename",
        "-DoutputFile=target/bootpack/deps.txt",
    ];
    maven::run(&checkout.path(""), &list);
    checkout.bootpack("", &["build"]).success();
    assert_same_files(&Archive::open(&checkout.path("target/pages.war")), &springs);

    checkout.wire("maven");
    let package = || {
        maven::run(&checkout.path(""), &["package"]);
        Archive::open(&checkout.path("target/spring.war"))
    };
    assert_same_files(&package(), &springs);
    checkout.bootpack("", &["build"]).success();
    checkout.write("src/main/webapp/new.jsp", "new");
    checkout
        .bootpack("", &["build"])
        .refusal(&["src/main/webapp", "mvn package"]);
    assert!(package().has("new.jsp"));
}
