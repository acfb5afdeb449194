//! The same input packed by Spring and by bootpack. Every difference is named here.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::{
    Archive, Jdk, Library, Project, Run, Sample, files_under, printing_main, repackager,
};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const CLASS_PATH_INDEX: &str = "BOOT-INF/classpath.idx";

#[test]
fn boot_3_matches_the_maven_plugin() {
    assert_matches_the_maven_plugin(&Sample::boot3());
}

#[test]
fn boot_4_matches_the_maven_plugin() {
    assert_matches_the_maven_plugin(&Sample::boot4());
}

fn assert_matches_the_maven_plugin(sample: &Sample) {
    let project = Project::empty();
    let ours = project.build_sample(sample).pack();
    let springs = Archive::open(&sample.spring_jar);
    assert_same_but_for_deliberate_differences(&ours, &springs);

    // The sample must keep giving the comparison something to find.
    for name in [
        "META-INF/BOOT.SF",
        "META-INF/build-info.properties",
        "META-INF/sbom/application.cdx.json",
        "META-INF/spring-configuration-metadata.json",
        "BOOT-INF/classes/META-INF/services/com.example.shop.Currency",
    ] {
        assert!(ours.has(name), "{name}");
    }
    let listed = format!("{:?}", sample.libraries());
    for left_out in ["spring-boot-devtools", "spring-boot-starter-actuator"] {
        assert!(listed.contains(left_out) && !ours.libraries().concat().contains(left_out));
    }

    let size = |archive: &Archive| archive.path.metadata().unwrap().len();
    assert!(size(&ours) <= size(&springs) + size(&springs) / 100);
}

#[test]
fn unusual_entries_go_where_spring_puts_them() {
    let project = Project::hello();
    for name in [
        "a b.txt",
        "git.properties",
        "org/beside-the-launcher.txt",
        "BOOT-INF/extra.txt",
        "META-INF/INDEX.LIST",
        "META-INF/aop.xml",
        "META-INF/app.kotlin_module",
        "META-INF/native-image/reflect-config.json",
        "META-INF/resources/index.html",
        "META-INF/sbom/bom.json",
        "META-INF/services/com.acme.Plugin",
        "META-INF/spring.factories",
        "META-INF/spring/com.acme.Configuration.imports",
    ] {
        project.resource(name, name);
    }
    project.resource(
        "plugins/nested.zip",
        Library::with("inner.txt", "text").bytes(),
    );
    project.resources(Jdk::default().compile(
        &[
            ("module-info.java", "module com.acme {}"),
            ("App.java", &printing_main("com.acme.App")),
        ],
        &[],
    ));
    for name in [
        "z-1.0.jar",
        "next-2.0-SNAPSHOT.jar",
        "a-1.0.jar",
        "old-1.0.BUILD-SNAPSHOT.jar",
    ] {
        project.library(name, Library::with("name.txt", name));
    }

    let plain_jar = Library::of(files_under(&project.path("classes")));
    project.file("plain.jar", plain_jar.bytes());
    let mut spring = repackager::command(&project.path("plain.jar"), &project.path("deps.txt"));
    spring
        .current_dir(project.path(""))
        .arg(project.path("spring.jar"))
        .run()
        .success();

    let ours = project
        .build()
        .option("--boot-version", repackager::VERSION)
        .pack();
    assert_same_but_for_deliberate_differences(&ours, &Archive::open(&project.path("spring.jar")));
}

fn assert_same_but_for_deliberate_differences(ours: &Archive, springs: &Archive) {
    let (our_names, spring_names) = (compared_names(ours), compared_names(springs));
    let only_ours: Vec<_> = our_names.difference(&spring_names).collect();
    let only_springs: Vec<_> = spring_names.difference(&our_names).collect();
    assert!(
        only_ours.is_empty() && only_springs.is_empty(),
        "only in ours: {only_ours:#?}\nonly in Spring's: {only_springs:#?}"
    );
    assert!(
        !ours
            .names()
            .into_iter()
            .any(|name| is_tools_jar(name) || is_from_jar_plugin(name))
    );

    assert_eq!(
        ours.text("BOOT-INF/layers.idx"),
        springs.text("BOOT-INF/layers.idx")
    );
    let spring_index = springs.text(CLASS_PATH_INDEX).split_inclusive('\n');
    let spring_index: String = spring_index.filter(|line| !is_tools_jar(line)).collect();
    assert_eq!(ours.text(CLASS_PATH_INDEX), spring_index);

    let mut spring_libraries = springs.libraries();
    spring_libraries.retain(|name| !is_tools_jar(name));
    assert_eq!(ours.libraries(), spring_libraries);

    // Times differ, as ours are fixed, and so does the order of the application's entries.
    for name in our_names {
        let (our, spring) = (ours.entry(name), springs.entry(name));
        assert_eq!(our.mode, spring.mode, "mode of {name}");
        if spring.bytes.starts_with(b"PK\x03\x04") {
            assert_eq!(our.stored, spring.stored, "method of {name}");
        }
        if ![MANIFEST, CLASS_PATH_INDEX].contains(&name) {
            assert!(our.bytes == spring.bytes, "content of {name}");
        }
    }

    let mut our_manifest = ours.manifest();
    assert_eq!(
        our_manifest.remove("Bootpack-Version").unwrap(),
        env!("CARGO_PKG_VERSION")
    );
    assert_eq!(
        our_manifest,
        without_jar_plugin_attributes(springs.manifest())
    );
}

fn compared_names(archive: &Archive) -> BTreeSet<&str> {
    let differs = |name: &str| is_launcher(name) || is_tools_jar(name) || is_from_jar_plugin(name);
    archive
        .names()
        .into_iter()
        .filter(|name| !differs(name))
        .collect()
}

/// bootpack brings its own launcher.
fn is_launcher(name: &str) -> bool {
    name.starts_with("org/springframework/boot/loader/")
        || [
            "META-INF/services/",
            "META-INF/services/java.nio.file.spi.FileSystemProvider",
        ]
        .contains(&name)
}

/// bootpack does not add Spring's tools jar.
fn is_tools_jar(name: &str) -> bool {
    name.contains("spring-boot-jarmode-tools-")
}

/// Spring's input has been through `maven-jar-plugin`; a classes directory has not.
fn is_from_jar_plugin(name: &str) -> bool {
    name.starts_with("META-INF/maven/")
}

fn without_jar_plugin_attributes(
    mut manifest: BTreeMap<String, String>,
) -> BTreeMap<String, String> {
    manifest.retain(|name, _| {
        !name.starts_with("Implementation-")
            && !["Created-By", "Build-Jdk-Spec", "Java-Version"].contains(&name.as_str())
    });
    manifest
}
