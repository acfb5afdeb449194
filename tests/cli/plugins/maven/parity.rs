//! Builds each case with Spring's plugin and after `init`, and compares what is written and published.

use std::fs;
use std::path::Path;

use super::cases::{self, Case, Effect};
use super::reactor::{GREETING, reactor};
use super::{is_ours, mvn, ships};
use crate::plugins::compare::assert_same_trees;
use crate::support::{Archive, Checkout, Outcome};

fn deploy(version: u32, checkout: &Checkout) -> Outcome {
    let repository = checkout.path("published");
    let to = format!(
        "-DaltDeploymentRepository=here::file://{}",
        repository.display()
    );
    let arguments = ["deploy", "-T2", "-Plean", "-Dleft.out=org.slf4j", &to];
    mvn(version, checkout, &arguments).success()
}

fn assert_parity(version: u32, cases: &[Case]) {
    let modules = Vec::from_iter(cases.iter().map(|(module, _)| module.clone()));
    let (springs, ours) = (reactor(&modules), reactor(&modules));
    deploy(version, &springs);
    ours.init("maven");
    let log = deploy(version, &ours).stdout;
    assert!(!log.contains("matches no library"), "{log}");
    let failed = cases.iter().filter(|case| {
        // Each panic is printed, and the other cases still have their turn.
        std::panic::catch_unwind(|| assert_case(case, &springs, &ours)).is_err()
    });
    let failed = Vec::from_iter(failed.map(|(module, _)| module.name));
    assert!(failed.is_empty(), "{failed:?}");
}

fn assert_case(case: &Case, springs: &Checkout, ours: &Checkout) {
    let name = case.0.name;
    let (target, published) = (
        format!("{name}/target"),
        format!("published/com/acme/{name}"),
    );
    for checkout in [springs, ours] {
        // The plugin's lists, and notes of other plugins that hold the project's path.
        for folder in ["bootpack", "maven-status", "antrun"] {
            let _ = fs::remove_dir_all(checkout.path(&target).join(folder));
        }
    }
    assert_same_trees(&springs.path(&published), &ours.path(&published));
    if case.0.packaging != "pom" {
        assert_same_trees(&springs.path(&target), &ours.path(&target));
    }
    assert_effects(case, springs, false);
    assert_effects(case, ours, true);
}

fn assert_effects((module, effects): &Case, checkout: &Checkout, has_plugin: bool) {
    let name = module.name;
    let mut path = checkout.path(&format!("{name}/target/{name}-1.{}", module.packaging));
    let is_packed = |path: &Path| {
        let archive = Archive::open(path);
        let is_packed = archive.manifest().contains_key("Start-Class");
        assert_eq!(is_ours(&archive), is_packed && has_plugin, "{path:?}");
        is_packed
    };
    for (index, effect) in effects.iter().enumerate() {
        if let Effect::At(other) = effect {
            path = checkout.path(name).join(other);
        }
        let is_plain = matches!(effects[0], Effect::Plain);
        assert_eq!(path.exists() && is_packed(&path), !is_plain, "{path:?}");
        let archive = || Archive::open(&path);
        let has = |bytes: &[u8], text| String::from_utf8_lossy(bytes).contains(text);
        let holds = match *effect {
            Effect::At(_) | Effect::Plain => true,
            Effect::Dated(time) => {
                let age = path
                    .metadata()
                    .unwrap()
                    .modified()
                    .unwrap()
                    .elapsed()
                    .unwrap();
                let is_sorted = archive().text("BOOT-INF/classpath.idx").lines().is_sorted();
                archive().entry("BOOT-INF/classpath.idx").time == time
                    && [is_sorted, age.as_secs() > 86_400] == [!has_plugin; 2]
            }
            Effect::Ships(library) => ships(&archive(), library),
            Effect::Lacks(library) => !ships(&archive(), library),
            Effect::Says(entry, text) => has(&archive().entry(entry).bytes, text),
            Effect::NoEntry(entry) => !archive().has(entry),
            Effect::Holds(text) => has(&fs::read(&path).unwrap(), text),
            Effect::Publishes(ending, packed) => {
                let file = format!("published/com/acme/{name}/1/{name}-1{ending}");
                is_packed(&checkout.path(&file)) == packed
            }
            Effect::Runs => !has_plugin || archive().launch() == GREETING,
        };
        assert!(
            holds,
            "{name}: effect {index}, with the plugin: {has_plugin}"
        );
    }
}

#[test]
fn outputs_are_springs_under_maven_3_8() {
    assert_parity(38, &cases::outputs());
}

#[test]
fn libraries_are_springs_under_maven_3_9() {
    assert_parity(39, &cases::libraries());
}
