//! Builds the same modules with Shade and after `init`, and compares what is written and published.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::reactor::{OURS, coordinates, execution, module, pom, reactor};
use super::shade_cases::{
    PLUGIN, filters, honoured, list, main_class, relocations, shaded, transformers, with_version,
};
use super::{assert_prints, is_ours, mvn, shade_minimizing};
use crate::support::{Archive, Checkout, files_under};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
const OWN_TRANSFORMER: &str = "package org.acme; public class Own \
    extends org.apache.maven.plugins.shade.resource.AppendingTransformer {}";

/// What the manual lists as different, and what holds a path or a time.
fn is_compared(name: &str) -> bool {
    !name.ends_with('/')
        && !name.ends_with("module-info.class")
        && !name.starts_with("META-INF/versions/")
        && !name.starts_with("META-INF/bootpack/")
        && name != MANIFEST
}

fn add_jar(facts: &mut BTreeMap<String, String>, place: &str, path: &Path) {
    let jar = Archive::open(path);
    for entry in jar.entries.iter().filter(|entry| is_compared(&entry.name)) {
        let text = String::from_utf8_lossy(&entry.bytes);
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        // Shade rewrites a class, where bootpack patches it; and only bootpack merges licences.
        let is_opaque = entry.name.ends_with(".class") || entry.name == "META-INF/LICENSE.txt";
        let content = Vec::from_iter(lines.filter(|_| !is_opaque)).join("\n");
        facts.insert(format!("{place}!{}", entry.name), content);
    }
    let attributes = jar.has(MANIFEST).then(|| jar.manifest());
    for (key, value) in attributes.unwrap_or_default() {
        if key == "Main-Class" && !place.starts_with("published") && !place.ends_with("sources.jar")
        {
            facts.insert(format!("{place} prints"), jar.launch());
        }
        if !key.starts_with("Bootpack-") && key != "Multi-Release" {
            facts.insert(format!("{place} {key}"), value);
        }
    }
}

fn facts_of(checkout: &Checkout) -> BTreeMap<String, String> {
    let mut facts = BTreeMap::new();
    for (name, bytes) in files_under(&checkout.path("")) {
        let is_minimized = name.contains("minimized") && name.ends_with(".jar");
        if is_minimized || name.starts_with(".mvn/") || name.contains("/target/bootpack/") {
        } else if name.ends_with(".jar") {
            facts.insert(name.clone(), String::new());
            add_jar(&mut facts, &name, &checkout.path(&name));
        } else if name.contains("reduced") || (name.ends_with(".pom") && !name.contains("/top/")) {
            // `generateUniqueDependencyReducedPom` adds a random number.
            let name = name.split("-pom-").next().unwrap().to_owned();
            facts.insert(name, String::from_utf8(bytes).unwrap());
        }
    }
    facts
}

#[test]
fn jars_and_poms_are_shades() {
    let modules = [honoured(), shade_minimizing::modules()].concat();
    let (shades, ours) = (reactor(&modules), reactor(&modules));
    ours.init("maven");
    let deploy = |checkout: &Checkout, more: &[&str]| {
        let repository = checkout.path("published");
        let to = format!(
            "-DaltDeploymentRepository=here::file://{}",
            repository.display()
        );
        mvn(39, checkout, &[&["deploy", "-T2", &to], more].concat()).success()
    };
    deploy(&shades, &[]);
    let log = deploy(&ours, &["bootpack:verify"]);

    shade_minimizing::check(&shades, &ours);
    let (expected, found) = (facts_of(&shades), facts_of(&ours));
    let differences = BTreeSet::from_iter(expected.keys().chain(found.keys()))
        .into_iter()
        .map(|place| (place, expected.get(place), found.get(place)))
        .filter(|(_, expected, found)| expected != found)
        .map(|(place, expected, found)| format!("{place}: {expected:?} -> {found:?}\n"));
    let differences: String = differences.take(60).collect();
    assert!(differences.is_empty(), "Shade -> bootpack:\n{differences}");

    assert_eq!(
        found["relocated/target/relocated-1.jar prints"],
        "one.yaml.snakeyaml.Yaml two.nodes.ScalarNode"
    );
    assert!(!found["published/com/acme/plain/1/plain-1.pom"].contains("snakeyaml"));
    for (name, version) in [("dated", "1-20240506.000000-1"), ("undated", "1-SNAPSHOT")] {
        let pom = &found[&format!("published/com/acme/{name}/1/{name}-1.pom")];
        assert!(pom.contains(version), "{pom}");
        assert!(
            pom.contains("slf4j-api") && !pom.contains("snakeyaml"),
            "{pom}"
        );
    }
    for (kind, class) in [("sources", "Show"), ("test-sources", "Check")] {
        let place =
            format!("published/com/acme/sources/1/sources-1-{kind}.jar!com/acme/{class}.java");
        assert!(found[&place].contains("inner.yaml.snakeyaml"), "{place}");
    }
    assert!(is_ours(&Archive::open(
        &ours.path("placed/target/out/other-1-shaded.jar")
    )));
    for (name, ending) in [
        ("sources", ""),
        ("dated", ""),
        ("transformed", ""),
        ("plain", ""),
        ("later", ""),
        ("relocated", ""),
        ("filtered", ""),
        ("named", "-all"),
        ("twice", ""),
    ] {
        let file = format!("{name}-1{ending}.jar");
        let published = ours.path(&format!("published/com/acme/{name}/1/{file}"));
        assert!(is_ours(&Archive::open(&published)), "{file}");
        assert_prints(&log, &format!("{file} is identical to its rebuild"));
    }
    let dated = Archive::open(&ours.path("twice/target/twice-1.jar"));
    assert_eq!(dated.entry("core.txt").time, "2024-05-06 00:00:00");
}

#[test]
fn a_second_build_starts_afresh_and_the_goals_find_its_jar() {
    let elsewhere =
        "<dependencyReducedPomLocation>target/reduced.xml</dependencyReducedPomLocation>";
    let checksum = "<configuration><arguments><a>--checksum</a><a>--keep=org.slf4j.Marker</a></arguments></configuration>";
    let app = shaded(
        "app",
        &(main_class() + elsewhere + "<minimizeJar>true</minimizeJar>"),
    )
    .plugin(OURS, checksum)
    .file("bootpack.toml", "manifest = { Team = 'red' }");
    let checkout = reactor(&[app]);
    checkout.init("maven");
    let jar = || Archive::open(&checkout.path("app/target/app-1.jar"));
    mvn(38, &checkout, &["package"]).success();

    checkout.write("core/src/main/resources/core.txt", "changed");
    let goals = [
        "package",
        "bootpack:check",
        "bootpack:image",
        "-Dbootpack.image.base=scratch",
        "-Dbootpack.image.to=oci:target/image",
    ];
    let log = mvn(38, &checkout, &goals).success();
    assert_prints(&log, "app-1.jar: 0 errors");
    assert!(checkout.path("app/target/image/index.json").exists());
    assert_eq!(jar().text("core.txt"), "changed");
    assert_eq!(jar().manifest()["Team"], "red");
    assert!(jar().has("org/slf4j/Marker.class") && !jar().has("org/slf4j/MDC.class"));
    assert_eq!(
        checkout.read("app/target/app-1.jar.sha256"),
        format!("{}  app-1.jar\n", jar().sha256())
    );

    let back = ["package", "bootpack:check", "-Dbootpack.enabled=false"];
    assert_prints(&mvn(39, &checkout, &back).success(), "app-1.jar: 0 errors");
    assert!(!is_ours(&jar()));
}

#[test]
fn what_cannot_be_honoured_fails_by_name() {
    let excluding = list("exclude", "org.yaml.snakeyaml.nodes.*");
    let including = list("include", "**.Node");
    #[rustfmt::skip]
    let refused = [
        (shaded("scanning", "<minimizeJar>true</minimizeJar>").dependency("com.acme:scanner:1", "")
            .file("src/main/java/Uses.java", "class Uses extends org.reflections.Reflections {}"), "into bootpack.toml"),
        (shaded("hinted", "<shaderHint>default</shaderHint>"), "`shaderHint`"),
        (with_version("later", "3.99", &["<sparkle>true</sparkle>"]), "parameter `sparkle`"),
        (shaded("raw", &relocations(&[("a", "b", "<rawString>true</rawString>")])), "`rawString`"),
        (shaded("nested", &relocations(&[("org", "a", &excluding), ("org.yaml", "b", &including)])), "Put the latter first"),
        (shaded("regex", &filters(&[("*:*", &list("exclude", "%regex[.*]"))])), "`%regex[.*]` in `filters`"),
        (shaded("removed", &transformers(&[("ManifestResource", "<manifestEntries><Created-By/></manifestEntries>")])), "`Created-By`"),
        (shaded("absent", &transformers(&[("ManifestResource", "<mainClass>a.Absent</mainClass>")])), "a.Absent"),
        (module("custom", "").plugin(&format!("{PLUGIN}:3.6.2"), &format!(
            "<dependencies><dependency>{}</dependency></dependencies><executions>{}</executions>",
            coordinates("com.acme:own:1"),
            execution("only", "shade", &transformers(&[("org.acme.Own", "")])))), "`org.acme.Own` in `transformers`"),
    ];
    let descriptor = format!(
        "<plugin>{}<goalPrefix>shade</goalPrefix><mojos><mojo><goal>shade</goal>\
         <implementation>absent.Mojo</implementation><parameters><parameter><name>sparkle</name>\
         <type>boolean</type></parameter></parameters></mojo></mojos></plugin>",
        coordinates(&format!("{PLUGIN}:3.99"))
    );
    let mut modules = vec![
        module("shade", "").file("src/main/resources/META-INF/maven/plugin.xml", &descriptor),
        module("scanner", "").file(
            "src/main/java/org/reflections/Reflections.java",
            "package org.reflections; public class Reflections {}",
        ),
        module("own", "")
            .dependency(&format!("{PLUGIN}:3.6.2"), "<scope>provided</scope>")
            .file("src/main/java/org/acme/Own.java", OWN_TRANSFORMER),
    ];
    modules.extend(refused.iter().map(|(module, _)| module.clone()));
    let checkout = reactor(&modules);
    let parent = format!("<parent>{}</parent>", coordinates("com.acme:top:1"));
    let later = coordinates(&format!("{PLUGIN}:3.99"));
    checkout.write("shade/pom.xml", pom(&(parent + &later)));
    checkout.init("maven");

    let log = mvn(39, &checkout, &["package", "--fail-at-end"]);
    for (module, cause) in refused {
        let start = format!(" on project {}: ", module.name);
        let report = log.stdout.split(&start).nth(1).unwrap_or_default();
        let report = report.split("[Help").next().unwrap();
        assert!(
            report.contains(cause) && report.contains("-Dbootpack.enabled=false"),
            "{}: {log}",
            module.name
        );
    }
}
