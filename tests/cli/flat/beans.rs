//! `META-INF/beans.xml`, which holds for one jar and cannot be merged.

use super::scanners::project_with;
use super::{flat, from_class_path};
use crate::config::bootpack;
use crate::support::{Jdk, Library, Project, Run, maven};

const BEANS: &str = "META-INF/beans.xml";
const CHOOSE_FIRST: &str = "META-INF/beans.xml=first";
const INTERCEPTING: &str =
    "<beans><interceptors><class>lib.Vault$Guard</class></interceptors></beans>";

const APP: &str = "public class App {
  public static void main(String[] args) {
    try (var beans = new org.jboss.weld.environment.se.Weld().initialize()) {
      System.out.println(beans.select(lib.Vault.class).get().open());
    }
  }
}";
const VAULT: &str = r#"package lib;
import jakarta.interceptor.*;
import java.lang.annotation.*;
@jakarta.enterprise.context.Dependent public class Vault {
  @InterceptorBinding @Retention(RetentionPolicy.RUNTIME) public @interface Guarded {}
  @Interceptor @Guarded public static class Guard {
    @AroundInvoke public Object deny(InvocationContext call) { return "denied"; }
  }
  @Guarded public String open() { return "opened"; }
}"#;

fn with_mode(mode: &str) -> String {
    format!("<beans bean-discovery-mode='{mode}'/>")
}

#[test]
fn a_librarys_interceptor_is_not_lost_and_both_ways_out_keep_it() {
    let weld = maven::resolve("org.jboss.weld.se:weld-se-core:6.0.4.Final");
    let (project, library) = project_with(&[("App.java", APP), ("Vault.java", VAULT)], &weld);
    project
        .resource(BEANS, "")
        .library("vault.jar", library.and(BEANS, INTERCEPTING));
    assert_eq!(from_class_path(&project, "App"), "denied");
    flat(&project).fails_with(&[
        "the application: discovery mode annotated\n",
        "vault.jar: discovery mode annotated; <interceptors> lib.Vault$Guard",
        CHOOSE_FIRST,
    ]);
    let chosen = || flat(&project).option("--merge", CHOOSE_FIRST);
    assert_eq!(chosen().pack().launch(), "opened");

    project.build().pack();
    bootpack(&project, &["extract", "app.jar", "-o", "apart"]).success();
    let mut java = Jdk::default().java();
    let outcome = java.arg("-jar").arg(project.path("apart/app.jar")).run();
    assert_eq!(outcome.success().stdout.trim_end(), "denied");

    project.resource(BEANS, INTERCEPTING.replace("><", ">\n  <"));
    assert_eq!(chosen().pack().launch(), "denied");
    assert_eq!(flat(&project).pack().launch(), "denied");
}

#[test]
fn discovery_modes_must_agree_once_there_is_a_container() {
    let project = Project::hello();
    for mode in ["annotated", "none"] {
        let library = Library::with(BEANS, with_mode(mode));
        project.library(&format!("{mode}.jar"), library);
    }
    assert_eq!(flat(&project).pack().text(BEANS), with_mode("annotated"));

    let service = "META-INF/services/jakarta.enterprise.inject.spi.CDIProvider";
    project.library("container.jar", Library::with(service, "a.Provider"));
    flat(&project).fails_with(&[BEANS, "none.jar: discovery mode none"]);
}

#[test]
fn a_container_outside_the_jar_would_miss_an_interceptor_too() {
    let project = Project::hello();
    project
        .library("plain.jar", Library::with(BEANS, ""))
        .library("vault.jar", Library::with(BEANS, INTERCEPTING));
    flat(&project).fails_with(&["vault.jar", "lib.Vault$Guard"]);
}

#[test]
fn discovering_all_classes_must_not_spread_to_other_jars() {
    let project = Project::hello();
    project.resource(BEANS, with_mode("all"));
    project.library("texts.jar", Library::with("a.txt", "a"));
    flat(&project).pack();

    project.library("classes.jar", Library::with("a/A.class", ""));
    flat(&project).fails_with(&["the application", "classes.jar", CHOOSE_FIRST]);
    project.resource(BEANS, "<beans bean-discovery-mode='all'><trim/></beans>");
    flat(&project).pack();
}
