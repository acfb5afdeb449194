//! The Gradle plugin. Each test keeps one daemon for many builds, since starting it costs most.

mod caching;
mod cases;
mod plain;
mod samples;
mod setup;
mod shadow;
mod shadow_cases;
mod table;
mod tasks;

use std::process::Command;

use super::{assert_prints, is_ours};
use crate::support::{Archive, Checkout, Gradle, Outcome, Run};

/// Takes the plugins from Maven Central.
const SETTINGS: &str = r#"pluginManagement {
    repositories { mavenCentral() }
    resolutionStrategy.eachPlugin {
        def module = [
            'org.springframework.boot': "org.springframework.boot:spring-boot-gradle-plugin:$requested.version",
            'io.spring.dependency-management': 'io.spring.gradle:dependency-management-plugin:1.1.7',
            'org.graalvm.buildtools.native': 'org.graalvm.buildtools:native-gradle-plugin:0.10.6',
            'org.cyclonedx.bom': 'org.cyclonedx:cyclonedx-gradle-plugin:3.6.1',
            'com.gradleup.shadow': "com.gradleup.shadow:shadow-gradle-plugin:${requested.version ?: '8.3.6'}",
        ][requested.id.id]
        if (module) useModule(module.toString())
    }
}
dependencyResolutionManagement { repositories { mavenCentral() } }
rootProject.name = 'shop'
"#;

const MAIN: &str = r#"package com.acme;
    public class App { public static void main(String[] a) { System.out.print("Hello"); } }"#;

const SPRING: &str = "id 'org.springframework.boot' version '3.5.16'";
const JAR: &str = "build/libs/shop-1.0.jar";

#[test]
fn gradle_9_in_daily_use() {
    let gradle = Gradle::of_version(9);
    caching::every_input_counts(&gradle);
    caching::another_checkout_takes_the_archive(&gradle);
    tasks::image_check_and_verify(&gradle);
    tasks::a_bare_build_repeats_gradles(&gradle);
    tasks::the_switch_hands_the_build_back(&gradle);
    plain::a_war_is_packed(&gradle);
    setup::a_project_of_the_first_release_is_migrated(&gradle);
    samples::come_out_as_springs(&gradle);
}

#[test]
fn gradle_8_in_daily_use() {
    let gradle = Gradle::of_version(8);
    caching::another_checkout_takes_the_archive(&gradle);
    plain::a_jar_is_packed(&gradle);
    plain::the_recipe_works(&gradle);
    setup::one_declaration_switches_every_service(&gradle);
}

/// A build of one project, before `init`.
struct GradleProject<'a> {
    gradle: &'a Gradle,
    files: Checkout,
}

impl<'a> GradleProject<'a> {
    fn new(gradle: &'a Gradle, plugins: &str, script: &str) -> Self {
        let files = Checkout::empty();
        files.write("settings.gradle", SETTINGS);
        files.write("src/main/java/com/acme/App.java", MAIN);
        let build = format!(
            "plugins {{ id 'java'; {plugins} }}
            version = '1.0'
            dependencies {{ implementation 'org.yaml:snakeyaml:2.4' }}
            {script}\n"
        );
        files.write("build.gradle", build);
        Self { gradle, files }
    }

    fn with_plugin(self) -> Self {
        self.files.init("gradle");
        self
    }

    fn append(&self, file: &str, text: &str) {
        self.files.write(file, self.files.read(file) + text + "\n");
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.gradle.command(&self.files.path(""));
        command.arg("--configuration-cache").args(arguments);
        command
    }

    #[track_caller]
    fn build(&self, arguments: &[&str]) -> Outcome {
        self.command(arguments).run().success()
    }

    #[track_caller]
    fn fails(&self, arguments: &[&str], words: &str) {
        let outcome = self.command(arguments).run();
        assert_eq!(outcome.code, Some(1), "{outcome}");
        assert_prints(&outcome, words);
    }

    fn archive(&self) -> Archive {
        Archive::open(&self.files.path(JAR))
    }
}
