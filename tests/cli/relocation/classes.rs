//! What relocated classes do on a real JVM.

use super::{flat, note, shaded};
use crate::support::{Jdk, Library, Project, Run};

const APP: &str = r#"package com.acme;
import java.io.*;
import java.util.List;
import java.util.function.UnaryOperator;
import org.foo.Lib;
public class App {
  @Lib.Mark(type = Lib[].class, kind = Lib.Kind.ONE, text = "org.foo.Text")
  public record Pair(List<? extends Lib> items, Lib[] more) {}
  interface Step extends UnaryOperator<Lib>, Serializable {}
  static final String CONSTANT = "org.foo.Lib$Kind";
  public static void main(String[] args) throws Exception {
    var bytes = new ByteArrayOutputStream();
    new ObjectOutputStream(bytes).writeObject((Step) Lib::self);
    Step step = (Step) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    var mark = Pair.class.getAnnotation(Lib.Mark.class);
    var parts = Pair.class.getRecordComponents();
    for (Object fact : List.of(
        step.apply(new Lib()).getClass().getName(), new org.foobar.Other().getClass().getName(),
        parts[0].getGenericType(), parts[1].getType().getName(), new Pair(null, null),
        mark.type().getName(), mark.kind().getClass().getName(),
        mark.text(), CONSTANT, "/org/foo/a.txt", "org/foo/Lib$Mark", "[Lorg.foo.Lib;",
        "org.foobar.Other", "org.foo.Lib is prose")) {
      System.out.println(fact);
    }
  }
}"#;
const LIB: &str = "package org.foo;
import java.lang.annotation.*;
public class Lib {
  public enum Kind { ONE }
  @Retention(RetentionPolicy.RUNTIME)
  public @interface Mark { Class<?> type(); Kind kind(); String text(); }
  public Lib self() { return this; }
}";
const OTHER: &str =
    r#"package org.foobar; public class Other { String name = "org.foobar.Other"; }"#;
const STRUCTURE: &str = "x.shaded.Lib\norg.foobar.Other\njava.util.List<? extends x.shaded.Lib>\n\
    [Lx.shaded.Lib;\nPair[items=null, more=null]\n[Lx.shaded.Lib;\nx.shaded.Lib$Kind";
const STRINGS: &str =
    "org.foo.Text\norg.foo.Lib$Kind\n/org/foo/a.txt\norg/foo/Lib$Mark\n[Lorg.foo.Lib;";
const UNRELATED: &str = "org.foobar.Other\norg.foo.Lib is prose";

fn application() -> Project {
    let project = Project::empty();
    project.java(&[("App.java", APP), ("Lib.java", LIB), ("Other.java", OTHER)]);
    project
}

#[test]
fn every_form_of_a_name_moves_and_other_classes_keep_their_bytes() {
    let project = application();
    let jar = shaded(&project).pack();
    let strings = STRINGS
        .replace("org.foo", "x.shaded")
        .replace("org/foo", "x/shaded");
    assert_eq!(jar.launch(), [STRUCTURE, &strings, UNRELATED].join("\n"));
    let other = std::fs::read(project.path("classes/org/foobar/Other.class")).unwrap();
    assert_eq!(jar.entry("org/foobar/Other.class").bytes, other);
}

/// `org/foo/Lib$Mark` is one constant for a class and a string, and the lambda is serialized.
#[test]
fn strings_can_stay_for_all_rules_or_for_one() {
    let project = application();
    project.file("all.toml", "relocate-strings = false");
    project.file(
        "one.toml",
        "[[relocate]]\nfrom = 'org.foo'\nto = 'x.shaded'\nstrings = false",
    );
    let jar = flat(&project).option("--config", "one.toml").pack();
    assert_eq!(jar.launch(), [STRUCTURE, STRINGS, UNRELATED].join("\n"));
    let expected = jar.sha256();
    assert_eq!(
        shaded(&project)
            .option("--config", "all.toml")
            .pack()
            .sha256(),
        expected
    );
    assert_eq!(
        shaded(&project)
            .args(["--relocate-strings=false"])
            .pack()
            .sha256(),
        expected
    );
}

#[test]
fn the_main_class_moves_too() {
    let project = Project::hello();
    let jar = flat(&project).option("--relocate", "com.acme=x").pack();
    assert_eq!(jar.manifest()["Main-Class"], "x.App");
    assert_eq!(jar.launch(), "hello");
}

#[test]
fn any_attribute_that_names_a_class_follows_it() {
    let project = Project::hello();
    let attributes = ["Program-Class=com.acme.App", "Module=com.acme.shop"];
    let manifest = flat(&project)
        .args(attributes.map(|attribute| format!("--manifest={attribute}")))
        .option("--relocate", "com.acme=x")
        .pack()
        .manifest();
    assert_eq!(manifest["Program-Class"], "x.App");
    assert_eq!(manifest["Module"], "com.acme.shop");
}

/// Prints, for each argument, the position of its label.
fn switch_on(labels: &[&str]) -> Project {
    let cases = labels
        .iter()
        .enumerate()
        .map(|(position, label)| format!("case \"{label}\" -> {position};"));
    Project::with_main(&format!(
        "for (String arg : args) System.out.print(switch (arg) {{ {} default -> 9; }});",
        cases.collect::<String>()
    ))
}

#[track_caller]
fn assert_branches(labels: &[&str], instruction: &str) {
    let project = switch_on(labels);
    let outcome = shaded(&project).run().success();
    assert!(!outcome.stderr.contains("switch"), "{outcome}");
    let jdk = Jdk::default();
    let jar = project.path("app.jar");
    let listing = jdk
        .tool("javap")
        .args(["-c", "-cp"])
        .arg(&jar)
        .arg("com.acme.App")
        .run()
        .success();
    let first = listing.stdout.lines().find(|line| line.contains("switch"));
    assert!(first.unwrap().contains(instruction), "{listing}");

    let moved = labels
        .iter()
        .map(|label| label.replace("org.foo.", "x.shaded."));
    let outcome = jdk
        .java()
        .arg("-jar")
        .arg(jar)
        .args(moved)
        .arg(labels[0])
        .run();
    let positions: String = (0..labels.len())
        .map(|position| position.to_string())
        .collect();
    assert_eq!(outcome.success().stdout, positions + "9");
}

#[test]
fn a_lookup_switch_is_sorted_again() {
    let labels = [
        "org.foo.A",
        "",
        "org.foo.Long",
        "plain",
        "org.foo.b.Longer",
        "org.foobar.A",
        "org.foo.Zz",
    ];
    assert_branches(&labels, "lookupswitch");
}

#[test]
fn a_table_switch_with_a_gap_is_shifted() {
    assert_branches(
        &["org.foo.A", "org.foo.B", "org.foo.C", "org.foo.E"],
        "tableswitch",
    );
}

#[test]
fn labels_with_one_hash_keep_their_branches() {
    assert_branches(&["org.foo.Aa", "org.foo.BB", "plain"], "lookupswitch");
}

#[test]
fn switches_that_cannot_be_rewritten_are_refused_until_the_strings_stay() {
    let torn_table = switch_on(&["org.foo.A", "org.foo.B", "org.foo.C", "org.foo.D"]);
    // The two labels have one hash, and only the first moves.
    let torn_bucket = switch_on(&["org.foo.A", "org.fpP.A"]);
    let hash = "org.foo.A".bytes().fold(0_i32, |hash, byte| {
        hash.wrapping_mul(31).wrapping_add(byte.into())
    });
    let comparison = Project::with_main(&format!(
        r#"System.out.print(args[0].hashCode() == {hash} && args[0].equals("org.foo.A"));"#
    ));
    for project in [torn_table, torn_bucket, comparison] {
        let build = || shaded(&project).option("--relocate", "org.foo.B=far.B");
        let way_out = "--relocate-strings=false";
        build().fails_with(&["cannot be rewritten", "com/acme/App.class", way_out]);
        let jar = build().args([way_out]).pack();
        let mut java = Jdk::default().java();
        let outcome = java.arg("-jar").arg(jar.path).arg("org.foo.A").run();
        assert!(["0", "true"].contains(&&*outcome.success().stdout));
    }
}

#[test]
fn native_methods_are_reported_if_their_symbol_changes() {
    let sources = [
        (
            "Moved.java",
            "package org.foo; public class Moved { native void call(); }",
        ),
        (
            "Takes.java",
            "package other; class Takes { native void call(org.foo.Moved it); }",
        ),
        (
            "Safe.java",
            "package other; class Safe { org.foo.Moved it; native void call(); }",
        ),
    ];
    let project = Project::hello();
    project.library(
        "jni.jar",
        Library::of(Jdk::default().compile(&sources, &[])),
    );
    let note = note(shaded(&project), "JNI");
    for word in ["jni.jar", "org/foo/Moved.class", "other/Takes.class"] {
        assert!(note.contains(word), "{note}");
    }
    assert!(!note.contains("Safe"), "{note}");
}
