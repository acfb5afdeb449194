//! Builds one project with Shadow, and again after `init`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::shadow_cases::{CASES, Case, Verdict};
use super::{GradleProject, SETTINGS, SPRING, is_ours};
use crate::plugins::assert_prints;
use crate::plugins::minimized::assert_minimized;
use crate::support::{Archive, Checkout, Gradle, Library, Outcome, Run, files_under};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const PUBLISHED: &str = "app/build/repository/com/acme/app/1.0";
const JAR: &str = "app/build/libs/app-1.0-all.jar";

const APP: &str = r#"package com.acme;
    public class App { public static void main(String[] a) {
        System.out.println(org.foo.deep.Deep.class + " " + org.foobar.Near.class);
        System.out.println(org.foo.deep.Deep.name() + System.getProperty("my-lib.debug", ""));
        for (Object api : java.util.ServiceLoader.load(org.foo.Api.class)) System.out.println(api.getClass());
    } }"#;

const BUILD: &str = r#"
    import com.github.jengelman.gradle.plugins.shadow.relocation.*
    import com.github.jengelman.gradle.plugins.shadow.tasks.*
    import com.github.jengelman.gradle.plugins.shadow.transformers.*
    plugins { id 'application'; id 'java-library'; id 'maven-publish'; id 'com.gradleup.shadow' version 'VERSION' }
    class OwnTransformer extends ServiceFileTransformer {}
    class OwnRelocator extends SimpleRelocator { OwnRelocator() { super('org.none', 'x') } }
    configurations { extra; odd }
    tasks.register('oddJar', Jar) { archiveClassifier = 'odd'; from(sourceSets.main.java.classesDirectory) { into 'my-lib' } }
    dependencies {
        implementation project(':one'), project(':two'), 'org.yaml:snakeyaml:2.4'
        api project(':open')
        extra 'org.slf4j:slf4j-api:2.0.17'
        odd files(tasks.named('oddJar'))
        shadow 'org.jspecify:jspecify:1.0.0'
    }
    application.mainClass = 'com.acme.App'
    jar.manifest.attributes(Team: 'checkout')
    tasks.withType(ShadowJar).configureEach {
        mergeServiceFiles()
        if (name != 'ownServices') exclude 'META-INF/own/*'
        filesMatching('META-INF/services/**') { duplicatesStrategy = 'include' }
    }
    shadowJar {
        relocate 'org.yaml', 'x.yaml'
        doLast { task -> new File(task.archiveFile.get().asFile.path + '.done').text = '' }
    }
    publishing {
        publications.create('shadow', MavenPublication) { from components.shadow }
        repositories.maven { url = uri('build/repository') }
    }
    def like = { name, script ->
        tasks.register(name, ShadowJar) {
            from sourceSets.main.output
            configurations = [project.configurations.runtimeClasspath]
            archiveFileName = name + '.jar'
            manifest.attributes('Main-Class': 'com.acme.App')
            exclude '**/module-info.class'
        }.configure(script)
    }
"#;

#[test]
fn gradle_9_gives_what_shadow_gives() {
    let gradle = Gradle::of_version(9);
    let shop = compare(&gradle, "9.6.1", &Vec::from_iter(CASES));
    in_daily_use(&shop);
    minimizing_is_an_input(&shop);
}

#[test]
fn gradle_8_gives_what_shadow_gives() {
    let names = [
        "automatic",
        "actions",
        "transformed",
        "minimized",
        "spared",
        "exported",
        "modes",
    ];
    let cases = CASES.iter().filter(|case| names.contains(&case.name));
    let gradle = Gradle::of_version(8);
    compare(&gradle, "9.0.1", &Vec::from_iter(cases));

    let plugins = format!("{SPRING}; id 'com.gradleup.shadow' version '9.0.1'");
    let both = GradleProject::new(&gradle, &plugins, "").with_plugin();
    both.build(&["bootpack", "shadowJar"]);
    assert_eq!(both.archive().libraries(), ["snakeyaml-2.4.jar"]);
    let flat = Archive::open(&both.files.path("build/libs/shop-1.0-all.jar"));
    assert!(is_ours(&flat) && flat.has("org/yaml/snakeyaml/Yaml.class"));
}

fn compare<'a>(gradle: &'a Gradle, version: &str, cases: &[&Case]) -> GradleProject<'a> {
    let files = project(version, cases);
    let shop = GradleProject { gradle, files };
    let mut tasks = vec!["--continue", "publish", "jar"];
    tasks.extend(cases.iter().map(|case| case.name));
    let by_shadow = shop.command(&tasks).run();
    let shadows = Checkout::empty();
    fs::create_dir_all(shadows.path("app/build")).unwrap();
    for folder in ["app/build/libs", "app/build/repository"] {
        fs::rename(shop.files.path(folder), shadows.path(folder)).expect(&by_shadow.stderr);
    }
    fs::remove_dir_all(shop.files.path("app/build/tmp")).unwrap();
    shop.files.init("gradle");
    let outcome = shop.command(&tasks).run();

    let mut faulty = Vec::new();
    for case in cases {
        let sides = [(&shadows, &by_shadow), (&shop.files, &outcome)];
        let checked = std::panic::catch_unwind(|| check(case, sides));
        faulty.extend(checked.err().map(|_| case.name));
    }
    assert!(faulty.is_empty(), "{faulty:?} after {outcome}");
    let fails = |case: &&&Case| matches!(case.verdict, Verdict::Refused(_) | Verdict::Fails(_));
    let failures = outcome.stderr.matches("* What went wrong:").count();
    assert_eq!(failures, cases.iter().filter(fails).count(), "{outcome}");
    let unzipped = files_under(&shop.files.path("app/build/tmp")).into_keys();
    // That task changes every class.
    let unzipped = unzipped.filter(|name| !name.starts_with("allModes/"));
    assert_eq!(unzipped.filter(|name| name.ends_with(".class")).count(), 0);

    let [expected, found] = [&shadows, &shop.files].map(|side| files_under(&side.path(PUBLISHED)));
    assert_eq!(
        Vec::from_iter(found.keys()),
        Vec::from_iter(expected.keys())
    );
    let pom = str::from_utf8(&found["app-1.0.pom"]).unwrap();
    assert!(pom.contains("jspecify") && !pom.contains("snakeyaml"));
    assert!(found["app-1.0.pom"] == expected["app-1.0.pom"]);
    assert!(found["app-1.0-all.jar"] == fs::read(shop.files.path(JAR)).unwrap());
    let [expected, found] = [&shadows, &shop.files].map(|side| Archive::open(&side.path(JAR)));
    assert_same(&expected, &found, "");
    assert_eq!(found.manifest()["Team"], "checkout");
    assert_eq!(found.manifest()["Class-Path"], "jspecify-1.0.0.jar");
    assert!(shop.files.path(&format!("{JAR}.done")).exists());
    assert!(!is_ours(&Archive::open(
        &shop.files.path("app/build/libs/app-1.0.jar")
    )));
    shop
}

fn in_daily_use(shop: &GradleProject) {
    let archive = || Archive::open(&shop.files.path(JAR));
    fs::copy(shop.files.path(JAR), shop.files.path("app/old.jar")).unwrap();
    let image = ["bootpackImage", "--base=scratch", "--to=oci:image"];
    let others = ["bootpackCheck", "bootpackVerify", "--published=old.jar"];
    assert_prints(&shop.build(&[image, others].concat()), "is identical");
    assert!(shop.files.path("app/image/index.json").exists());
    let expected = archive().sha256();
    fs::remove_file(shop.files.path(JAR)).unwrap();
    shop.files.bootpack("app", &["build"]).success();
    assert_eq!(archive().sha256(), expected);

    assert_prints(&shop.build(&["bootpack"]), ":app:shadowJar UP-TO-DATE");
    shop.files.write("two/src/main/resources/new.txt", "new");
    shop.files
        .write("app/src/main/resources/own.txt", "changed");
    assert_prints(&shop.build(&["bootpack"]), "Reusing configuration cache");
    assert!(archive().has("new.txt") && archive().text("own.txt") == "changed");
    shop.files
        .write("app/bootpack.toml", "exclude-entry = 'new.txt'");
    shop.build(&["bootpack"]);
    assert!(!archive().has("new.txt"));
    shop.build(&["-Pbootpack.enabled=false", "bootpack"]);
    assert!(!is_ours(&archive()) && archive().has("new.txt"));
}

/// Each step changes one thing that decides which classes stay.
fn minimizing_is_an_input(shop: &GradleProject) {
    let has = |class: &str| {
        shop.build(&["shadowJar"]);
        Archive::open(&shop.files.path(JAR)).has(&format!("org/foo/{class}.class"))
    };
    shop.files.write("app/bootpack.toml", "");
    assert!(has("Idle"));
    shop.append("app/build.gradle", "shadowJar.minimize()");
    assert!(!has("Idle"));
    shop.files
        .write("app/bootpack.toml", "keep = 'org.foo.Idle'");
    assert!(has("Idle"));
    shop.files.write("app/bootpack.toml", "");
    assert!(!has("Idle"));
    shop.files.write(
        "app/src/test/java/More.java",
        "class More extends org.foo.Idle {}",
    );
    assert!(has("Idle") && !has("Unused"));
    shop.append(
        "app/build.gradle",
        "shadowJar.minimize { exclude(project(':two')) }",
    );
    assert!(has("Unused"));
}

fn project(version: &str, cases: &[&Case]) -> Checkout {
    let files = Checkout::empty();
    let modules = "gradle.beforeProject { it.pluginManager.apply('java') }
        gradle.beforeProject { if (it.name == 'two') it.dependencies.add('compileOnly', it.dependencies.project(path: ':one')) }
        include 'app', 'one', 'two', 'open'\n";
    files.write("settings.gradle", format!("{SETTINGS}{modules}"));
    files.write("gradle.properties", "group=com.acme\nversion=1.0");
    let task = |case: &&Case| format!("like('{}') {{ {} }}\n", case.name, case.script);
    let tasks: String = cases.iter().map(task).collect();
    files.write(
        "app/build.gradle",
        BUILD.replace("VERSION", version) + &tasks,
    );
    files.write("app/src/main/java/com/acme/App.java", APP);
    files.write(
        "app/src/test/java/Check.java",
        "class Check { org.yaml.snakeyaml.util.Tuple<?, ?>[] field; }",
    );
    files.write("app/src/main/resources/own.txt", "own");
    files.write("app/extra/note.txt", "Version ${version}\n");
    files.write("app/nested.jar", Library::with("inner.txt", "").bytes());
    let deep = r#"class Deep { public static String name() { return "org.foo.deep.Deep"; } }"#;
    for (module, package, name, body) in [
        ("one", "org.foo", "Api", "interface Api {}"),
        ("one", "org.foo", "First", "class First implements Api {}"),
        ("one", "org.foo.deep", "Deep", deep),
        ("one", "org.foobar", "Near", "class Near {}"),
        ("one", "org.foo", "Idle", "class Idle {}"),
        ("two", "org.foo", "Unused", "class Unused {}"),
        ("open", "org.acme", "Exported", "class Exported {}"),
        ("two", "org.foo", "Second", "class Second implements Api {}"),
    ] {
        let folder = package.replace('.', "/");
        let path = format!("{module}/src/main/java/{folder}/{name}.java");
        files.write(&path, format!("package {package}; public {body}"));
    }
    files.write("one/src/main/resources/org/foo/data.txt", "data");
    for (module, provider) in [("one", "First"), ("two", "Second")] {
        let write = |name: &str, text: &str| {
            files.write(&format!("{module}/src/main/resources/{name}"), text);
        };
        write(
            "META-INF/services/org.foo.Api",
            &format!("org.foo.{provider}\n"),
        );
        write("META-INF/own/org.foo.Api", &format!("org.foo.{provider}\n"));
        write("META-INF/NOTICE", "Made by Acme\n");
        write("META-INF/LICENSE", "Free\n");
        write(&format!("META-INF/native/lib{module}.bin"), module);
        write(&format!("docs/{module}.md"), module);
        write("same.txt", module);
        write("same.properties", &format!("key={module}\n"));
        write("same.xml", &format!("<all><{module}/></all>"));
    }
    files
}

/// Shadow's side comes first.
fn check(case: &Case, sides: [(&Checkout, &Outcome); 2]) {
    let name = case.name;
    let heading = format!("Execution failed for task ':app:{name}'");
    let [shadows_failure, failure] = sides.map(|(_, outcome)| {
        let (_, rest) = outcome.stderr.split_once(&heading)?;
        rest.split("* Try:").next()
    });
    let fails = matches!(case.verdict, Verdict::Fails(_));
    assert_eq!(
        shadows_failure.is_some(),
        fails,
        "{name}: {shadows_failure:?}"
    );
    let path = format!("app/build/libs/{name}.jar");
    let open = || sides.map(|(files, _)| Archive::open(&files.path(&path)));
    match case.verdict {
        Verdict::Refused(words) | Verdict::Fails(words) => {
            let failure = failure.expect(name);
            assert!(failure.contains(words), "{name}: {failure}");
            assert!(fails || failure.contains("bootpack.enabled=false"));
        }
        Verdict::Same(sign) => {
            assert_eq!(failure, None, "{name}");
            let [expected, found] = open();
            assert_same(&expected, &found, "");
            let entry = sign.trim_start_matches('!');
            assert_eq!(found.has(entry), entry == sign, "{name}: {sign}");
        }
        Verdict::Smaller(signs) => {
            assert_eq!(failure, None, "{name}");
            let [expected, found] = open();
            assert_minimized(&expected, &found, signs);
            // Shadow's jar can lose the providers.
            let printed = found.launch();
            assert!(
                printed.contains("foo.First") && printed.ends_with("foo.Second"),
                "{name}: {printed}"
            );
        }
        Verdict::Merged(entry) => {
            let [expected, found] = open();
            assert_same(&expected, &found, entry);
            assert_eq!(expected.launch() + "\nclass org.foo.Second", found.launch());
        }
    }
}

#[track_caller]
fn assert_same(shadows: &Archive, ours: &Archive, merged: &str) {
    assert!(is_ours(ours) && !is_ours(shadows));
    let [expected, found] = [shadows, ours].map(facts);
    let differences: Vec<_> = BTreeSet::from_iter(expected.keys().chain(found.keys()))
        .into_iter()
        .map(|place| (place, expected.get(place), found.get(place)))
        .filter(|(place, expected, found)| expected != found && *place != merged)
        .take(10)
        .collect();
    assert!(differences.is_empty(), "{:?}: {differences:#?}", ours.path);
    let sections = |archive: &Archive| {
        let sections = archive.text(MANIFEST).split("\r\n\r\n").skip(1);
        BTreeSet::from_iter(sections.map(|text| text.trim().to_owned()))
    };
    assert!(
        sections(shadows).is_subset(&sections(ours)),
        "{:?}",
        ours.path
    );
    if merged.is_empty() {
        assert_eq!(shadows.launch(), ours.launch(), "{:?}", ours.path);
    }
}

/// All but the differences that the manual lists. The run compares what classes hold.
fn facts(archive: &Archive) -> BTreeMap<String, String> {
    let mut facts = archive.manifest();
    facts.retain(|key, _| !key.starts_with("Bootpack-"));
    let is_multi_release = facts.contains_key("Multi-Release");
    for entry in &archive.entries {
        let name = &entry.name;
        if name.ends_with('/')
            || name == MANIFEST
            || name.starts_with("META-INF/bootpack/")
            || (name.starts_with("META-INF/versions/") && !is_multi_release)
        {
            continue;
        }
        let text = match name.ends_with(".class") {
            true => Default::default(),
            false => String::from_utf8_lossy(&entry.bytes),
        };
        let runs = entry.mode.is_some_and(|mode| mode & 0o100 != 0);
        facts.insert(name.clone(), format!("{} {runs}", text.trim_end()));
    }
    facts
}
