//! Finding the class to start, and checking one that is named.

use std::fs;

use crate::support::{
    Fixture, Jdk, Library, Project, Run, class_path, files_under, maven, printing_main, write_file,
};

const KOTLIN_COMPILER: &str = "org.jetbrains.kotlin:kotlin-compiler:2.2.21";

/// Detection goes by this annotation's name alone; the samples use the real one.
const ANNOTATION: (&str, &str) = (
    "SpringBootApplication.java",
    "package org.springframework.boot.autoconfigure;
     @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
     public @interface SpringBootApplication {}",
);

fn annotated_main(class: &str) -> String {
    let annotation = "@org.springframework.boot.autoconfigure.SpringBootApplication";
    printing_main(class).replace("public class", &format!("{annotation} public class"))
}

fn with_two_mains() -> Project {
    let project = Project::empty();
    project.java(&[
        ("Api.java", &printing_main("com.acme.Api")),
        ("Importer.java", &printing_main("com.acme.Importer")),
    ]);
    project
}

/// Classes that mention `main` but that `java` cannot start.
fn with_false_mains() -> Project {
    let project = Project::empty();
    project.java(&[(
        "Decoys.java",
        "package com.acme;
         class Private { private static void main(String[] args) {} }
         class ReturnsInt { public static int main(String[] args) { return 0; } }
         class TakesString { public static void main(String arg) {} }
         class OnlyFromJava25 { public void main(String[] args) {} }
         class Field { public static String[] main; }",
    )]);
    project
}

#[test]
fn two_plain_mains_are_an_error_that_lists_them() {
    with_two_mains()
        .build()
        .fails_with(&["com.acme.Api", "com.acme.Importer", "--main-class"]);
}

#[test]
fn a_named_class_settles_it() {
    let project = with_two_mains();
    let jar = project
        .build()
        .option("--main-class", "com.acme.Importer")
        .pack();
    assert_eq!(jar.launch(), "com.acme.Importer");
}

#[test]
fn the_spring_boot_application_wins() {
    let project = with_two_mains();
    project.java(&[ANNOTATION, ("Shop.java", &annotated_main("com.acme.Shop"))]);
    assert_eq!(project.build().pack().launch(), "com.acme.Shop");
}

#[test]
fn two_spring_boot_applications_are_an_error_that_lists_only_them() {
    let project = with_two_mains();
    for name in ["Shop", "Admin"] {
        let source = annotated_main(&format!("com.acme.{name}"));
        project.java(&[ANNOTATION, (&format!("{name}.java"), &source)]);
    }
    let outcome = project
        .build()
        .fails_with(&["com.acme.Admin", "com.acme.Shop"]);
    assert!(!outcome.stderr.contains("Importer"), "{outcome}");
}

#[test]
fn mentioning_the_annotation_is_not_carrying_it() {
    let project = with_two_mains();
    let source = "package com.acme;
        public class Scanner {
          org.springframework.boot.autoconfigure.SpringBootApplication found;
          @org.springframework.boot.autoconfigure.SpringBootApplication
          public static void main(String[] args) {}
        }";
    project.java(&[ANNOTATION, ("Scanner.java", source)]);
    project
        .build()
        .fails_with(&["com.acme.Api", "com.acme.Scanner"]);
}

#[test]
fn kotlins_file_class_wins_beside_an_annotated_class() {
    let source = r#"package com.acme
        @org.springframework.boot.autoconfigure.SpringBootApplication class App
        fun main() = println("Kotlin")"#;
    let jdk = Jdk::default();
    let compiler = maven::resolve(KOTLIN_COMPILER);
    let is_stdlib = |path: &&std::path::PathBuf| path.iter().any(|part| part == "kotlin-stdlib");
    let stdlib = compiler.iter().find(is_stdlib).unwrap();
    let compiled = Fixture::named("kotlin")
        .input(KOTLIN_COMPILER)
        .input(source)
        .get_or_make(|directory| {
            write_file(&directory.join("App.kt"), source);
            let annotation = jdk.compile_to_directory(&[ANNOTATION], &[]);
            let mut kotlinc = jdk.java();
            kotlinc
                .current_dir(directory)
                .arg("-cp")
                .arg(class_path(&compiler));
            kotlinc.args([
                "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
                "-no-stdlib",
                "-no-reflect",
            ]);
            kotlinc.arg("-cp").arg(class_path(&[stdlib, &annotation]));
            kotlinc.args(["-d", "classes", "App.kt"]).run().success();
        });

    let project = with_two_mains();
    project
        .resources(files_under(&compiled.join("classes")))
        .list(stdlib);
    let jar = project.build().pack();
    assert_eq!(jar.manifest()["Start-Class"], "com.acme.AppKt");
    assert_eq!(jar.launch(), "Kotlin");
}

#[test]
fn a_nested_class_is_found_among_constants_of_every_width() {
    let project = with_false_mains();
    let source = r#"public class Outer {
          static final long WIDE = 1L << 40;
          static final double ALSO_WIDE = 0.1;
          static final String ODD = "\0😀";
          public static class Inner {
            public static void main(String... args) {
              Runnable print = () -> System.out.println("inner " + (WIDE + args.length) * ALSO_WIDE + ODD);
              print.run();
            }
          }
        }"#;
    project.java(&[("Outer.java", source)]);
    let jar = project.build().pack();
    assert_eq!(jar.manifest()["Start-Class"], "Outer$Inner");
    assert!(jar.launch().starts_with("inner "));
}

#[test]
fn no_main_class_is_an_error() {
    with_false_mains().build().fails_with(&["main", "classes"]);
}

#[test]
fn a_named_class_must_exist() {
    let project = Project::hello();
    project
        .build()
        .option("--main-class", "com.acme.Ap")
        .fails_with(&["com.acme.Ap"]);
}

#[test]
fn a_named_class_must_be_launchable() {
    let project = with_false_mains();
    for (name, rule) in [
        ("Private", "is private"),
        ("ReturnsInt", "no `void main(String[])`"),
        ("TakesString", "no `void main(String[])`"),
        ("OnlyFromJava25", "before Java 25"),
        ("Field", "no `void main(String[])`"),
    ] {
        let class = format!("com.acme.{name}");
        project
            .build()
            .option("--main-class", &class)
            .fails_with(&[&class, rule]);
    }
}

#[test]
fn an_instance_main_needs_an_instance() {
    let source = "abstract class Abstract { void main() {} }
        class Closed { private Closed() {} void main() {} }
        class Needy { Needy(int size) {} void main() {} }";
    let project = Project::empty();
    project.resources(Jdk::version(25).compile(&[("Forms.java", source)], &[]));
    for class in ["Abstract", "Closed", "Needy"] {
        let build = project.build().option("--main-class", class);
        build.fails_with(&[class, "not abstract", "non-private constructor"]);
    }
}

#[test]
fn each_java_25_form_is_detected() {
    let jdk = Jdk::version(25);
    for source in [
        r#"void main() { IO.println("started"); }"#,
        r#"class Form { void main(String[] args) { IO.println("started"); } }"#,
        r#"class Form { protected static void main(String[] args) { IO.println("started"); } }"#,
        r#"abstract class Base { void main() { IO.println("started"); } } class Form extends Base {}"#,
    ] {
        let project = Project::empty();
        project.resources(jdk.compile(&[("Form.java", source)], &[]));
        let jar = project.build().pack();
        assert_eq!(jar.manifest()["Start-Class"], "Form");
        assert_eq!(jar.launch_on(&jdk), "started");
    }
}

#[test]
fn a_main_inherited_from_a_library_is_detected() {
    let sources = [
        ("Base.java", &*printing_main("com.acme.Base")),
        ("App.java", "public class App extends com.acme.Base {}"),
    ];
    let mut classes = Jdk::default().compile(&sources, &[]);
    let project = Project::empty();
    project.resource("App.class", classes.remove("App.class").unwrap());
    project.library("base.jar", Library::of(classes));
    let jar = project.build().pack();
    assert_eq!(jar.manifest()["Start-Class"], "App");
    assert_eq!(jar.launch(), "com.acme.Base");
}

#[test]
fn java_25_mains_launch_but_yield_to_a_classic_one() {
    let jdk = Jdk::version(25);
    let source = r#"class Modern { static void main() { System.out.println("modern"); } }"#;
    let project = Project::empty();
    project.resources(jdk.compile(&[("Modern.java", source)], &[]));
    assert_eq!(project.build().pack().launch_on(&jdk), "modern");

    project.java(&[("App.java", &printing_main("com.acme.App"))]);
    assert_eq!(project.build().pack().launch_on(&jdk), "com.acme.App");
}

#[test]
fn a_class_file_from_a_future_java_still_packs() {
    let project = Project::hello();
    let mut class = fs::read(project.path("classes/com/acme/App.class")).unwrap();
    class[6..8].copy_from_slice(&200_u16.to_be_bytes());
    project.resource("com/acme/App.class", &class);
    let jar = project.build().pack();
    assert_eq!(jar.manifest()["Start-Class"], "com.acme.App");
    assert_eq!(
        jar.entry("BOOT-INF/classes/com/acme/App.class").bytes,
        class
    );
}
