//! Real libraries and applications behave as they do from the class path.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

use super::merges::{PLUGINS, plugin_cache};
use super::{FLAT, flat, from_class_path};
use crate::support::{Jdk, Library, Project, Sample, Server, class_path, maven};

#[test]
fn boot_3_has_the_same_beans_and_auto_configurations() {
    assert_same_context(&Sample::boot3());
}

#[test]
fn boot_4_has_the_same_beans_and_auto_configurations() {
    assert_same_context(&Sample::boot4());
}

fn assert_same_context(sample: &Sample) {
    let project = Project::empty();
    let build = || project.build_sample(sample).args(FLAT);
    build().option("-j", "4").run().success();
    build().option("-j", "1").output("one.jar").run().success();
    let [jar, on_one_thread] = ["app.jar", "one.jar"].map(|name| project.path(name));
    assert!(std::fs::read(&jar).unwrap() == std::fs::read(on_one_thread).unwrap());

    let paths = [vec![sample.classes.clone()], sample.shipped_libraries()].concat();
    let mut unpacked = Jdk::default().java();
    unpacked.arg("-cp").arg(class_path(&paths));
    let expected = context(unpacked.arg("com.example.shop.ShopApplication"));
    let found = context(Jdk::default().java().arg("-jar").arg(jar));
    let differing: Vec<_> = found.symmetric_difference(&expected).collect();
    assert!(differing.is_empty(), "{differing:#?}");
}

/// The names of the beans, and of the conditions by their outcome.
fn context(java: &mut Command) -> BTreeSet<String> {
    let server = Server::start(java.arg("--management.endpoints.web.exposure.include=*"));
    assert_eq!(server.get("/products?below=10"), r#"["cup","tea"]"#);
    let mut names = BTreeSet::new();
    for (endpoint, part) in [
        ("beans", "beans"),
        ("conditions", "positiveMatches"),
        ("conditions", "negativeMatches"),
    ] {
        let report: Value =
            serde_json::from_str(&server.get(&format!("/actuator/{endpoint}"))).unwrap();
        let context = report["contexts"].as_object().unwrap().values().next();
        let items = context.unwrap()[part].as_object().unwrap();
        assert!(items.len() > 50, "{part}");
        names.extend(items.keys().map(|name| format!("{part}: {name}")));
    }
    names
}

/// Its `main` prints this expression, and real libraries are listed after the `others`.
fn project_printing(expression: &str, coordinates: &str, others: Vec<Library>) -> Project {
    let (project, libraries) = (Project::empty(), maven::resolve(coordinates));
    let source = format!(
        "public class App {{ public static void main(String[] a) {{ System.out.println({expression}); }} }}"
    );
    project.resources(Jdk::default().compile(&[("App.java", &source)], &libraries));
    for (index, library) in others.into_iter().enumerate() {
        project.library(&format!("{index}.jar"), library);
    }
    for library in libraries {
        project.list(library);
    }
    project
}

#[test]
fn a_log4j_plugin_works_beside_the_built_in_ones() {
    let cache = plugin_cache(
        "lookup",
        &[("shout", "org.apache.logging.log4j.core.lookup.UpperLookup")],
    );
    let project = project_printing(
        r#"new org.apache.logging.log4j.core.lookup.StrSubstitutor(
             new org.apache.logging.log4j.core.lookup.Interpolator()).replace("${shout:a} ${lower:B}")"#,
        "org.apache.logging.log4j:log4j-core:2.24.3",
        vec![Library::with(PLUGINS, cache)],
    );
    assert_eq!(from_class_path(&project, "App"), "A b");
    assert_eq!(flat(&project).pack().launch(), "A b");
}

#[test]
fn a_typesafe_config_override_wins() {
    let texts = [
        "{ shop { port = 2, tags += early } }",
        "shop { port = 1, host = h, tags = [late] }",
    ];
    let project = project_printing(
        r#"new java.util.TreeMap<>(com.typesafe.config.ConfigFactory.load().getObject("shop").unwrapped())"#,
        "com.typesafe:config:1.4.3",
        texts
            .map(|text| Library::with("reference.conf", text))
            .into(),
    );
    let expected = "{host=h, port=2, tags=[late, early]}";
    assert_eq!(from_class_path(&project, "App"), expected);
    assert_eq!(flat(&project).pack().launch(), expected);
}
