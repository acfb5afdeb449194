//! Modules with `minimizeJar`, and each way in which Shade protects a class from it.

use super::reactor::{Module, module};
use super::shade_cases::{filters, list, main_class, relocations, with_version};
use crate::plugins::minimized::assert_minimized;
use crate::support::{Archive, Checkout};

/// Each module's entries in both jars; `!` says that one is absent.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 4] = [
    ("minimized", "inner/snakeyaml/Yaml.class !org/slf4j/MDC.class !lib/Spare.class"),
    ("minimized-filters", "org/slf4j/MDC.class org/slf4j/helpers/NOPMDCAdapter.class !lib/Spare.class"),
    ("minimized-old", "lib/Spare.class !org/slf4j/MDC.class"),
    ("minimized-parts", "org/slf4j/MDC.class org/slf4j/nop/NOPServiceProvider.class !lib/Spare.class"),
];

#[rustfmt::skip]
pub fn modules() -> Vec<Module> {
    let minimized = |name, version, more: &str| {
        let configuration = format!("<minimizeJar>true</minimizeJar>{}{more}", main_class());
        with_version(name, version, &[&configuration]).dependency("com.acme:spare:1", "")
    };
    let also = |pattern| list("include", pattern) + "<excludeDefaults>false</excludeDefaults>";
    let entry = "<entryPoints><entryPoint>com.acme.Show</entryPoint></entryPoints>";
    let parts = format!("<artifactSet>{}</artifactSet><extraArtifacts><a>org.slf4j:slf4j-nop:2.0.17</a></extraArtifacts>",
        list("exclude", "*:spare"));
    // Shade 3.2 cannot analyse the classes of Java 17.
    let java8 = "<properties><maven.compiler.release>8</maven.compiler.release></properties>";
    vec![
        module("spare", "").rest(java8)
            .file("src/main/java/lib/Spare.java", "package lib; public class Spare {}")
            .file("src/main/java/lib/Logs.java", "package lib; public class Logs { org.slf4j.MDC field; }"),
        minimized("minimized", "3.6.2", &(relocations(&[("org.yaml", "inner", "")]) + entry)),
        minimized("minimized-filters", "3.6.2", &filters(&[("org.slf4j:*", &also("org/slf4j/MDC"))])),
        minimized("minimized-old", "3.2.4", &filters(&[("*:spare", &list("include", "lib/Sp*"))]))
            .rest(java8),
        minimized("minimized-parts", "3.6.2", &parts)
            .file("src/main/java/Uses.java", "class Uses extends lib.Logs {}"),
        minimized("minimized-kept", "3.6.2", "")
            .file("bootpack.toml", "keep = 'org.slf4j.MarkerFactory'"),
    ]
}

pub fn check(shades: &Checkout, ours: &Checkout) {
    let jar =
        |side: &Checkout, name| Archive::open(&side.path(&format!("{name}/target/{name}-1.jar")));
    for (name, signs) in SIGNS {
        let (expected, found) = (jar(shades, name), jar(ours, name));
        assert_minimized(&expected, &found, signs);
        assert_eq!(expected.launch(), found.launch(), "{name}");
    }
    let kept = jar(ours, "minimized-kept");
    assert!(kept.has("org/slf4j/MarkerFactory.class"));
    assert!(!kept.has("lib/Logs.class"));
}
