//! Dependency lists, and what becomes of each item.

use std::fs;

use crate::support::{Jdk, Library, Project, class_path, printing_main};

/// Prints the content of every `id.txt` on the class path, in order.
const PRINT_IDS: &str = r#"
    for (var url : java.util.Collections.list(App.class.getClassLoader().getResources("id.txt"))) {
      System.out.print(new String(url.openStream().readAllBytes()) + " ");
    }"#;

fn with_id(id: &str) -> Library {
    Library::with("id.txt", id)
}

fn of_type(jar_type: &str) -> Library {
    Library::with_manifest(&[&format!("Spring-Boot-Jar-Type: {jar_type}")])
}

#[test]
fn libraries_are_stored_unchanged_in_list_order() {
    let project = Project::with_main(PRINT_IDS);
    let names = ["z.jar", "a.jar", "m.jar"];
    for name in names {
        project.library(name, with_id(name));
    }
    let jar = project.build().option("--timestamp", "1700000000").pack();

    assert_eq!(jar.libraries(), names);
    for name in names {
        let entry = jar.entry(&format!("BOOT-INF/lib/{name}"));
        assert!(entry.stored);
        assert_eq!(entry.bytes, fs::read(project.path(name)).unwrap());
    }
    assert_eq!(
        jar.text("BOOT-INF/classpath.idx"),
        "- \"BOOT-INF/lib/z.jar\"\n- \"BOOT-INF/lib/a.jar\"\n- \"BOOT-INF/lib/m.jar\"\n"
    );
    assert_eq!(jar.launch(), "z.jar a.jar m.jar");
}

#[test]
fn the_first_library_with_a_class_wins() {
    let project = Project::with_main(
        r#"System.out.println(Class.forName("Shared").getField("FROM").get(null));"#,
    );
    for name in ["z.jar", "a.jar"] {
        let source = format!(r#"public class Shared {{ public static String FROM = "{name}"; }}"#);
        project.library(
            name,
            Library::of(Jdk::default().compile(&[("Shared.java", &source)], &[])),
        );
    }
    assert_eq!(project.build().pack().launch(), "z.jar");
}

#[test]
fn every_form_of_a_list_gives_the_same_archive() {
    let project = Project::hello();
    let names = ["z.jar", "my libs/a.jar", "m.jar"];
    for name in names {
        project.library(name, with_id(name));
    }
    let one_a_line = project.build().pack().sha256();

    let joined = class_path(&names).into_string().unwrap();
    let mixed = format!("\n{}\r\n\r\nm.jar", class_path(&names[..2]).display());
    let absolute = class_path(&names.map(|name| project.path(name)))
        .into_string()
        .unwrap();
    for list in [&joined, &mixed, &absolute] {
        project.file("deps.txt", list);
        assert_eq!(project.build().pack().sha256(), one_a_line, "{list}");
    }

    let without_list = || project.bare_build().option("--classes", "classes");
    let inline = without_list().option("--classpath", &joined);
    assert_eq!(inline.pack().sha256(), one_a_line);
    let piped = without_list()
        .option("--deps", "-")
        .after_shell("exec <deps.txt");
    assert_eq!(piped.pack().sha256(), one_a_line);

    project
        .file("first.txt", "z.jar")
        .file("rest.txt", "my libs/a.jar\nm.jar\n");
    let split = without_list()
        .option("--deps", "first.txt")
        .option("--deps", "rest.txt");
    assert_eq!(split.pack().sha256(), one_a_line);
}

#[test]
fn two_libraries_with_one_file_name_both_load() {
    let pack_from = |first: &str, second: &str| {
        let project = Project::with_main(PRINT_IDS);
        project.library(&format!("{first}/core-1.jar"), with_id("first"));
        project.library(&format!("{second}/core-1.jar"), with_id("second"));
        let jar = project.build().pack();
        assert_eq!(jar.launch(), "first second");
        jar
    };
    let jar = pack_from("a", "b");
    assert_eq!(jar.libraries().len(), 2);
    assert_eq!(
        jar.libraries(),
        pack_from("y", "x").libraries(),
        "names depend on folders"
    );
}

#[test]
fn clashing_names_get_their_group_as_a_prefix() {
    let project = Project::hello();
    for group in ["org.one", "org.two"] {
        let properties = format!("groupId={group}\nartifactId=core\nversion=1\n");
        let library = Library::with(
            &format!("META-INF/maven/{group}/core/pom.properties"),
            properties,
        );
        project.library(&format!("{}/core-1.jar", &group[4..]), library);
    }
    assert_eq!(
        project.build().pack().libraries(),
        ["org.one-core-1.jar", "org.two-core-1.jar"]
    );
}

#[test]
fn a_library_listed_twice_keeps_its_first_place() {
    let project = Project::hello();
    project
        .library("z.jar", with_id("z"))
        .library("a.jar", with_id("a"))
        .list("z.jar");
    assert_eq!(project.build().pack().libraries(), ["z.jar", "a.jar"]);
}

#[test]
fn poms_starters_and_development_tools_are_left_out_and_reported() {
    let project = Project::hello();
    project.file("bom-1.pom", "<project/>").list("bom-1.pom");
    project.library("starter-1.jar", of_type("dependencies-starter"));
    project.library("processor-1.jar", of_type("annotation-processor"));
    project.library("tool-1.jar", of_type("development-tool"));
    project.library("spring-boot-devtools-3.5.16.jar", with_id("devtools"));
    project.library("spring-boot-docker-compose-3.5.16.jar", with_id("compose"));
    project.library("unknown-type-1.jar", of_type("something-new"));
    project.library("my-starter-1.jar", with_id("a starter with code"));

    assert_eq!(
        project.build().pack().libraries(),
        ["unknown-type-1.jar", "my-starter-1.jar"]
    );
    let report = project.build().report();
    let left_out = report["left_out"].as_array().unwrap();
    assert_eq!(
        left_out
            .iter()
            .map(|item| item["name"].as_str().unwrap())
            .collect::<Vec<_>>(),
        [
            "bom-1.pom",
            "starter-1.jar",
            "processor-1.jar",
            "tool-1.jar",
            "spring-boot-devtools-3.5.16.jar",
            "spring-boot-docker-compose-3.5.16.jar",
        ]
    );
    assert!(
        left_out
            .iter()
            .all(|item| !item["reason"].as_str().unwrap().is_empty())
    );
}

#[test]
fn only_a_signed_library_adds_the_signature_marker() {
    let project = Project::hello();
    project.library(
        "sealed.jar",
        Library::with_manifest(&["", "Name: a/", "Sealed: true"]),
    );
    assert!(!project.build().pack().has("META-INF/BOOT.SF"));

    let digests = Library::with_manifest(&["", "Name: a.txt", "SHA-256-Digest: AAAA"]);
    project.library(
        "signed.jar",
        digests
            .and("META-INF/KEY.SF", "")
            .and("META-INF/KEY.RSA", ""),
    );
    assert_eq!(project.build().pack().text("META-INF/BOOT.SF"), "");
}

#[test]
fn a_listed_directory_becomes_a_library_unless_it_is_the_application() {
    let project = Project::with_main(PRINT_IDS);
    project.resource("id.txt", "application").list("classes");
    project.library("z.jar", with_id("z"));
    project.file("sibling/id.txt", "sibling").list("sibling");
    project.library("a.jar", with_id("a"));
    let jar = project.build().pack();
    assert_eq!(jar.libraries().len(), 3);
    assert_eq!(jar.launch(), "application z sibling a");
}

#[test]
fn a_directory_that_gradle_lists_but_never_made_is_noted() {
    let project = Project::hello();
    project.list("build/resources/main");
    let outcome = project.build().args(["-v"]).run().success();
    assert!(outcome.stderr.contains("build/resources/main"), "{outcome}");
}

#[test]
fn the_start_class_can_be_in_a_library() {
    let project = Project::hello();
    let classes = Jdk::default().compile(&[("Tool.java", &printing_main("org.lib.Tool"))], &[]);
    project.library("tool.jar", Library::of(classes));
    assert_eq!(project.build().pack().launch(), "hello");
    let named = project.build().option("--main-class", "org.lib.Tool");
    assert_eq!(named.pack().launch(), "org.lib.Tool");
}
