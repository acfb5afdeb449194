//! The manifest: the launcher, the Boot version, and the user's own attributes.

use crate::support::{Library, Project};

const LAUNCHER: &str = "org.springframework.boot.loader.launch.JarLauncher";
const LAUNCHER_BEFORE_3_2: &str = "org.springframework.boot.loader.JarLauncher";

#[test]
fn without_spring_boot_the_current_launcher_is_used() {
    let manifest = Project::hello().build().pack().manifest();
    assert_eq!(manifest["Main-Class"], LAUNCHER);
    assert_eq!(manifest["Start-Class"], "com.acme.App");
    assert_eq!(manifest["Bootpack-Version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_launcher_follows_the_boot_version() {
    let project = Project::hello();
    for (version, launcher) in [
        ("2.7.18", LAUNCHER_BEFORE_3_2),
        ("3.1.12", LAUNCHER_BEFORE_3_2),
        ("3.2.0", LAUNCHER),
        ("3.10.0", LAUNCHER),
        ("4.0.0-M1", LAUNCHER),
    ] {
        let jar = project.build().option("--boot-version", version).pack();
        assert_eq!(jar.manifest()["Spring-Boot-Version"], version);
        assert_eq!(jar.manifest()["Main-Class"], launcher);
        assert_eq!(jar.launch(), "hello");
    }
}

#[test]
fn the_boot_version_comes_from_the_list_unless_given() {
    let project = Project::hello();
    project.library("spring-boot-admin-9.0.0.jar", Library::with("a.txt", ""));
    project.library("spring-boot-3.1.5.jar", Library::with("b.txt", ""));
    assert_eq!(
        project.build().pack().manifest()["Spring-Boot-Version"],
        "3.1.5"
    );
    let given = project.build().option("--boot-version", "3.1.6");
    assert_eq!(given.pack().manifest()["Spring-Boot-Version"], "3.1.6");
}

#[test]
fn long_values_are_wrapped_so_that_java_reads_them_back() {
    let project = Project::with_main(
        r#"try (var jar = new java.util.jar.JarFile(System.getProperty("java.class.path"))) {
             var attributes = jar.getManifest().getMainAttributes();
             for (int i = 0; attributes.getValue("Note-" + i) != null; i++) {
               System.out.println(attributes.getValue("Note-" + i));
             }
           }"#,
    );
    // Every length around a line's end, with characters of each width lying across it.
    let mut values: Vec<_> = (55..=68).map(|length| "x".repeat(length)).collect();
    values.extend((0..10).map(|shift| "x".repeat(shift) + &"é日😀 ".repeat(20) + "end"));
    values.push("a=b: c".to_owned());

    let attributes = values
        .iter()
        .enumerate()
        .map(|(i, value)| format!("--manifest=Note-{i}={value}"));
    let jar = project.build().args(attributes).pack();
    let text = jar.text("META-INF/MANIFEST.MF");
    assert!(text.starts_with("Manifest-Version: 1.0\r\n") && text.ends_with("\r\n\r\n"));
    assert!(text.split("\r\n").all(|line| line.len() <= 72), "{text}");
    assert_eq!(jar.launch().lines().collect::<Vec<_>>(), values);
}

#[test]
fn an_attribute_cannot_add_a_line_or_break_the_syntax() {
    let project = Project::hello();
    let long_name = format!("{}=value", "N".repeat(71));
    for (attribute, named) in [
        ("Note=one\nStart-Class: Other", "Note"),
        ("Note=one\rtwo", "Note"),
        ("Two Words=value", "Two Words"),
        ("No-Value", "No-Value"),
        (&long_name, "NNNN"),
    ] {
        project
            .build()
            .option("--manifest", attribute)
            .fails_with(&[named]);
    }
}

#[test]
fn a_manifest_among_the_classes_is_the_starting_point() {
    let project = Project::hello();
    project.resource(
        "META-INF/MANIFEST.MF",
        "Manifest-Version: 1.0\nTeam: red\nTier: 1\n",
    );
    let jar = project.build().option("--manifest", "Tier=2").pack();
    assert_eq!(jar.manifest()["Team"], "red");
    assert_eq!(jar.manifest()["Tier"], "2");
    assert_eq!(jar.launch(), "hello");
}
