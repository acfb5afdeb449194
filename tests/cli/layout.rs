//! Where the application's files go, and what the archive around them looks like.

use std::collections::BTreeSet;

use crate::support::{Jdk, Library, Project, printing_main};

#[test]
fn an_application_without_libraries_runs() {
    let project = Project::hello();
    let jar = project.bare_build().option("--classes", "classes").pack();
    jar.assert_valid();
    assert_eq!(jar.files_in("BOOT-INF/classes/"), ["com/acme/App.class"]);
    assert_eq!(jar.text("BOOT-INF/classpath.idx"), "");
    assert_eq!(jar.launch(), "hello");
    assert_eq!(jar.launch_on(&Jdk::version(25)), "hello");
}

#[test]
fn the_manifest_comes_first_for_streaming_readers() {
    let project = Project::hello();
    project.resource("META-INF/A.txt", "sorts before the manifest");
    assert_eq!(
        project.build().pack().names()[..2],
        ["META-INF/", "META-INF/MANIFEST.MF"]
    );
}

#[test]
fn every_entry_follows_its_directory() {
    let project = Project::hello();
    project
        .resource("static/css/site.css", "")
        .resource("META-INF/sbom/bom.json", "{}");
    project.library("a.jar", Library::with("a.txt", "a"));
    let jar = project.build().pack();

    let mut seen = BTreeSet::new();
    for name in jar.names() {
        if let Some((parent, _)) = name.trim_end_matches('/').rsplit_once('/') {
            assert!(
                seen.contains(format!("{parent}/").as_str()),
                "{name} precedes its directory"
            );
        }
        assert!(seen.insert(name), "{name} appears twice");
    }
}

#[test]
fn application_entries_are_sorted() {
    let project = Project::hello();
    for name in ["m.txt", "z.txt", "B.txt", "a.txt"] {
        project.resource(name, name);
    }
    assert_eq!(
        project.build().pack().files_in("BOOT-INF/classes/"),
        ["B.txt", "a.txt", "com/acme/App.class", "m.txt", "z.txt"]
    );
}

#[test]
fn several_class_directories_are_merged() {
    let project = Project::hello();
    project
        .resource("same.txt", "same")
        .file("resources/same.txt", "same");
    project.file("resources/application.properties", "a=b");
    assert_eq!(
        project
            .build()
            .option("--classes", "resources")
            .pack()
            .files_in("BOOT-INF/classes/"),
        ["application.properties", "com/acme/App.class", "same.txt"]
    );
}

#[test]
fn versioned_classes_stay_with_the_classes() {
    let project = Project::hello();
    project.resource("META-INF/versions/11/note.txt", "for 11");
    let jar = project.build().pack();
    assert!(jar.has("BOOT-INF/classes/META-INF/versions/11/note.txt"));
    assert!(!jar.has("META-INF/versions/"));
}

#[test]
fn layers_follow_the_four_defaults() {
    let project = Project::hello();
    project
        .resource("a b.txt", "")
        .resource("META-INF/c d.txt", "");
    project.library("stable 1.jar", Library::with("a.txt", "a"));
    project.library("next-2-SNAPSHOT.jar", Library::with("b.txt", "b"));
    assert_eq!(
        project.build().pack().text("BOOT-INF/layers.idx"),
        r#"- "dependencies":
  - "BOOT-INF/lib/stable 1.jar"
- "spring-boot-loader":
  - "org/"
- "snapshot-dependencies":
  - "BOOT-INF/lib/next-2-SNAPSHOT.jar"
- "application":
  - "BOOT-INF/classes/"
  - "BOOT-INF/classpath.idx"
  - "BOOT-INF/layers.idx"
  - "META-INF/"
"#
    );
}

#[test]
fn no_layers_drops_the_index_and_its_attribute() {
    let project = Project::hello();
    let jar = project.build().args(["--no-layers"]).pack();
    assert!(!jar.has("BOOT-INF/layers.idx"));
    assert!(!jar.manifest().contains_key("Spring-Boot-Layers-Index"));
    assert_eq!(jar.launch(), "hello");
}

#[test]
fn resources_of_any_name_and_size_read_back_at_run_time() {
    let project = Project::with_main(
        r#"for (String name : new String[] {"a b.txt", "café/日本.txt", "empty", "noise", "zeros"}) {
             System.out.println(java.util.Arrays.hashCode(
                 App.class.getResourceAsStream("/" + name).readAllBytes()));
           }"#,
    );
    let mut state = 1_u32;
    let noise = std::iter::repeat_with(|| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        state.to_be_bytes()[0]
    });
    let mut expected = Vec::new();
    for (name, bytes) in [
        ("a b.txt", b"spaced".to_vec()),
        ("café/日本.txt", b"accented".to_vec()),
        ("empty", Vec::new()),
        ("noise", noise.take(3_000_000).collect()),
        ("zeros", vec![0; 40_000_000]),
    ] {
        let hash = |hash: i32, &byte: &u8| hash.wrapping_mul(31).wrapping_add((byte as i8).into());
        expected.push(bytes.iter().fold(1, hash).to_string());
        project.resource(name, bytes);
    }
    let jar = project.build().pack();
    jar.assert_valid();
    assert_eq!(jar.launch().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_class_28_packages_deep_runs() {
    let class = format!("{}App", "deep.".repeat(28));
    let project = Project::empty();
    project.java(&[("App.java", &printing_main(&class))]);
    assert_eq!(project.build().pack().launch(), class);
}

#[test]
fn more_than_65535_entries_use_zip64_and_run() {
    let project = Project::with_main(
        r#"System.out.write(App.class.getResourceAsStream("/many/65/65999").readAllBytes());
           System.out.write(App.class.getResourceAsStream("/after.txt").readAllBytes());
           System.out.println();"#,
    );
    for number in 0..66_000 {
        project.resource(
            &format!("many/{}/{number}", number / 1000),
            number.to_string(),
        );
    }
    project.library("after.jar", Library::with("after.txt", " and a library"));
    let jar = project.build().pack();
    assert_eq!(jar.files_in("BOOT-INF/classes/many/").len(), 66_000);
    jar.assert_valid();
    assert_eq!(jar.launch(), "65999 and a library");
}
