//! Class loading where ours promises more than Spring's, or where no comparison applies.

use std::collections::BTreeMap;

use super::application::*;
use crate::support::{Archive, Library, Run, maven};

#[test]
fn an_applications_versioned_files_load_packed_and_exploded() {
    let project = project();
    project.resources(BTreeMap::from([
        versioned(11, class("app.Own", "11")),
        versioned(21, class("app.Own", "21")),
        versioned(11, file("same.txt", "11")),
    ]));
    steps_build(&project).pack();
    explode(&project, "app.jar", "exploded");
    for (jdk, expected) in [(8, "app app app"), (17, "11 11 11"), (25, "21 11 11")] {
        for run in [run, run_exploded] {
            let steps = "class:app.Own stream:same.txt url:same.txt";
            assert_eq!(printed(run(&project, jdk, steps)), expected, "JDK {jdk}");
        }
    }
}

#[test]
fn a_library_may_have_an_odd_name() {
    let project = project();
    let files = vec![class("odd.Odd", "class"), file("odd.txt", "text")];
    project.library("a b#%41+é!.jar", jar(&[], files));
    for boot in ["2.7.18", "4.2.0"] {
        steps_build(&project).option("--boot-version", boot).pack();
        let outcome = run(&project, 17, "class:odd.Odd url:odd.txt");
        assert_eq!(printed(outcome), "class text");
    }
}

#[test]
fn both_entry_points_work_before_and_after_boot_3_2() {
    let project = project();
    for (boot, url) in [("3.1.12", "jar:file:"), ("3.2.0", "jar:nested:")] {
        steps_build(&project).option("--boot-version", boot).pack();
        for launcher in [JAR_LAUNCHER, CLASSIC_JAR_LAUNCHER] {
            let mut java = java(&project, JDKS[0]);
            let source = start(java.args(["-cp", "app.jar", launcher]), "source:app.Own");
            assert!(printed(source).starts_with(url), "{boot} {launcher}");
        }
    }
}

#[test]
fn the_applications_exception_is_not_wrapped() {
    let project = project();
    steps_build(&project).pack();
    for jdk in JDKS {
        let outcome = run(&project, jdk, "throw:boom");
        let first_line = "Exception in thread \"main\" java.lang.IllegalStateException: boom";
        assert_fails_with(&outcome, &[first_line]);
        assert!(!outcome.stderr.contains("Caused by"), "{outcome}");
    }
}

#[test]
fn crowds_of_interrupted_and_virtual_threads_load_each_class_once() {
    let project = project();
    let names = (0..1500).map(|number| format!("crowd.p{}.C{number}", number / 10));
    let classes = names.map(|name| class(&name, &name));
    project.library("crowd.jar", jar(&[], classes.collect()));
    project.build().option("--main-class", "probe.Crowd").pack();
    for (jdk, carriers) in [(8, 2), (17, 2), (25, 1), (25, 2), (25, 8)] {
        let mut java = java(&project, jdk);
        java.arg(format!(
            "-Djdk.virtualThreadScheduler.parallelism={carriers}"
        ));
        let outcome = start(&mut java, "-jar app.jar 1500");
        assert_eq!(printed(outcome), "1500 classes");
    }
}

#[test]
fn jars_that_an_agent_appends_come_before_the_application() {
    let project = project();
    let agent = "probe/Agent.class";
    let agent = Library::with_manifest(&["Premain-Class: probe.Agent"]).and(agent, &PROBE[agent]);
    let system = vec![
        class("lib.Late", "system"),
        class("lib.Shared", "system"),
        file("same.txt", "system"),
    ];
    let bootstrap = vec![class("lib.InParent", "bootstrap")];
    project
        .file("agent.jar", agent.bytes())
        .file("system.jar", jar(&[], system).bytes())
        .file("bootstrap.jar", jar(&[], bootstrap).bytes());
    steps_build(&project).pack();
    // The package is in use before the jars arrive, and a class that has loaded stays.
    let steps = "class:lib.Shared stream:same.txt \
        append-system:system.jar append-bootstrap:bootstrap.jar \
        class:lib.Shared class:lib.Late class:lib.InParent stream:same.txt url:same.txt";
    // After many lookups, the loader asks its parent in another way.
    for (jdk, misses) in JDKS.into_iter().flat_map(|jdk| [(jdk, 0), (jdk, 1000)]) {
        let line = format!("-javaagent:agent.jar -jar app.jar miss:{misses} {steps}");
        let outcome = command_line(&project, jdk, &line);
        assert_eq!(printed(outcome), "z app z system bootstrap system system");
    }
}

#[test]
fn a_resource_that_an_agent_injects_is_a_stream_too() {
    const INJECTED: &str =
        "META-INF/services/org.apache.logging.log4j.core.util.ContextDataProvider";
    let project = small_project();
    for library in maven::resolve("org.apache.logging.log4j:log4j-core:2.24.3") {
        // Log4j has a file of that name itself.
        let files = Archive::open(&library).entries.into_iter();
        let files = files.filter(|entry| entry.name != INJECTED);
        let name = library.file_name().unwrap().to_str().unwrap();
        project.library(
            name,
            Library::of(files.map(|entry| (entry.name, entry.bytes))),
        );
    }
    steps_build(&project).pack();
    let agent = maven::resolve("io.opentelemetry.javaagent:opentelemetry-javaagent:2.34.0");
    let mut java = java(&project, 17);
    java.arg(format!("-javaagent:{}", agent[0].display()));
    for signal in ["traces", "metrics", "logs"] {
        java.arg(format!("-Dotel.{signal}.exporter=none"));
    }
    let look = format!("has-url:{INJECTED} has-stream:{INJECTED}");
    let trigger = "initialize:org.apache.logging.log4j.core.impl.ThreadContextDataInjector";
    let outcome = start(&mut java, &format!("-jar app.jar {look} {trigger} {look}"));
    assert_eq!(printed(outcome), "false false true true");
}

#[test]
fn a_security_policy_for_the_folder_works_as_under_spring() {
    let project = small_project();
    let grant = r#"grant codeBase "file:${user.dir}/opt/-" { permission java.security.AllPermission; };
        grant { permission java.util.PropertyPermission "user.dir", "read"; };"#;
    project
        .file("policy", grant)
        .file("conf/secret.txt", "secret");
    let line = "-Djava.security.manager -Djava.security.policy=policy -Dloader.path=conf \
        -jar opt/app.jar class:lib.Shared url:same.txt stream:same.txt count:same.txt \
        has-url:secret.txt has-stream:secret.txt";
    let build = || {
        let build = steps_build(&project).option("--layout", "properties");
        build
            .option("--boot-version", "3.5.16")
            .output("opt/app.jar")
    };
    // The policy does not cover `nested:` URLs, so the application may read only its archive.
    for build in [build().option("--loader", spring_loader("3.5.16")), build()] {
        build.pack();
        let outcome = command_line(&project, 17, line);
        assert_eq!(printed(outcome), "packed packed packed 1 false false");
    }
}

#[test]
fn watching_a_nested_jar_is_refused_in_our_own_words() {
    let project = small_project();
    let build = || steps_build(&project).option("--boot-version", "4.2.0");
    let springs = build().option("--loader", spring_loader("4.2.0"));
    let [springs, ours] = [springs, build()].map(|build| {
        build.pack();
        run(&project, 17, "watch:same.txt").success().stdout
    });
    assert_eq!(ours.lines().count(), 2);
    assert!(ours.lines().all(|line| !springs.contains(line)), "{ours}");
}

#[test]
fn class_data_caches_serve_classes_from_the_packed_jar() {
    let project = project();
    steps_build(&project).pack();
    for (jdk, record, replay) in [
        (17, "-XX:ArchiveClassesAtExit", "-XX:SharedArchiveFile"),
        (25, "-XX:AOTCacheOutput", "-XX:AOTCache"),
    ] {
        let run_with = |option: &str| {
            let mut java = java(&project, jdk);
            java.args([&format!("{option}=cache{jdk}"), "-Xlog:class+load"]);
            java.args(["-jar", "app.jar", "class:app.Own", "class:lib.Shared"]);
            java.run().success().stdout
        };
        run_with(record);
        let log = run_with(replay);
        for class in ["probe.Steps", "app.Own", "lib.Shared"] {
            let line = log
                .lines()
                .find(|line| line.contains(&format!(" {class} ")));
            let line = line.unwrap();
            assert!(line.contains("source: shared objects file"), "{line}");
        }
    }
}
