//! The plugin's own goals, the switch, and builds without `clean`.

use std::fs;

use super::cases::{BOOT3, BOOT4, NO_YAML, war};
use super::reactor::{GREETING, Module, OURS, module, reactor};
use super::{assert_prints, is_ours, mvn, ships};
use crate::sbom::lists_yaml;
use crate::support::{Archive, Checkout};

const IMAGE: [&str; 3] = [
    "bootpack:image",
    "-Dbootpack.image.base=scratch",
    "-Dbootpack.image.to=oci:target/image, docker-archive:target/a,b.tar",
];

fn archive(checkout: &Checkout, name: &str, ending: &str) -> Archive {
    Archive::open(&checkout.path(&format!("{name}/target/{name}-1{ending}")))
}

fn with_plugin(modules: &[Module]) -> Checkout {
    let checkout = reactor(modules);
    checkout.init("maven");
    checkout
}

fn image_has(checkout: &Checkout, name: &str, text: &str) -> bool {
    let blobs = crate::support::files_under(&checkout.path(name).join("target/image"));
    blobs
        .values()
        .any(|blob| String::from_utf8_lossy(blob).contains(text))
}

#[test]
fn image_check_and_verify_take_each_modules_archive() {
    let labelled =
        "<configuration><imageArguments><a>--label=team=red</a></imageArguments></configuration>";
    let checkout = with_plugin(&[
        module("app", BOOT3).plugin(OURS, labelled),
        module("attached", BOOT4).configured("<classifier>exec</classifier>"),
        module("skipped", BOOT3).configured("<skip>true</skip>"),
    ]);
    assert_prints(
        &mvn(39, &checkout, &["compile", "jar:jar", "bootpack:check"]),
        "Run `package` first",
    );

    let goals = [
        "package",
        "bootpack:check",
        "bootpack:verify",
        "-T2",
        "-Dbootpack.image.arguments=--port 81",
    ];
    let log = mvn(39, &checkout, &[&goals[..], &IMAGE].concat()).success();
    for name in ["app-1.jar", "attached-1-exec.jar"] {
        assert_prints(&log, &format!("{name}: 0 errors"));
        assert_prints(&log, &format!("{name} is identical to its rebuild"));
    }
    assert!(image_has(&checkout, "app", r#""team":"red""#));
    assert!(checkout.path("app/target/a,b.tar").exists());
    assert!(
        image_has(&checkout, "attached", "81/tcp")
            && !image_has(&checkout, "attached", r#""team""#)
    );
    assert!(!checkout.path("skipped/target/image").exists());
    assert!(!checkout.path("core/target/image").exists());

    let training = [
        "-Dbootpack.image.train",
        "-Dbootpack.image.arguments=-- --debug",
    ];
    assert_prints(
        &mvn(39, &checkout, &[&training[..], &IMAGE].concat()),
        "no `java` on its PATH",
    );

    fs::copy(
        archive(&checkout, "app", ".jar").path,
        checkout.path("published.jar"),
    )
    .unwrap();
    let published = "-Dbootpack.verify.archive=../published.jar";
    let log = mvn(
        38,
        &checkout,
        &["bootpack:verify", published, "--fail-at-end"],
    );
    assert_prints(&log, "published.jar is identical to its rebuild");
    assert_prints(&log, "on project attached: ../published.jar differs");

    // Without `clean`, Spring must still get a plain jar.
    let back = [
        "package",
        "bootpack:check",
        "-Dbootpack.enabled=false",
        "-Dbootpack.image.arguments=--port=82",
    ];
    assert_prints(
        &mvn(38, &checkout, &[&back[..], &IMAGE].concat()).success(),
        "app-1.jar: 0 errors",
    );
    let springs = archive(&checkout, "app", ".jar");
    assert!(!is_ours(&springs) && springs.launch() == GREETING);
    assert!(image_has(&checkout, "app", "82/tcp"));

    mvn(39, &checkout, &["package"]).success();
    let ours = archive(&checkout, "app", ".jar");
    assert!(is_ours(&ours) && !ships(&ours, "spring-boot-jarmode") && ours.launch() == GREETING);
}

#[test]
fn a_second_build_follows_the_configuration() {
    let excluding =
        |module: Module| module.configured("<excludeGroupIds>${left.out}</excludeGroupIds>");
    let own = "<configuration><arguments><a>--manifest=Team=red</a></arguments></configuration>";
    let checkout = with_plugin(&[
        excluding(module("jar", BOOT3)).plugin(OURS, own),
        excluding(war("war", BOOT4)),
        excluding(module("flat", BOOT3)).file("bootpack.toml", "layout = 'flat'"),
        module("further", BOOT3).execution(
            OURS,
            "repackage",
            &format!("<classifier>lean</classifier>{NO_YAML}"),
        ),
    ]);
    for (left_out, has_yaml) in [("org.slf4j", true), ("org.yaml", false)] {
        mvn(
            38,
            &checkout,
            &[
                "package",
                &format!("-Dleft.out={left_out}"),
                &format!("-Dbootpack.sbom={has_yaml}"),
            ],
        )
        .success();
        let [jar, war, flat] = [("jar", ".jar"), ("war", ".war"), ("flat", ".jar")]
            .map(|(name, ending)| archive(&checkout, name, ending));
        for nested in [&jar, &war] {
            assert_eq!(
                [ships(nested, "snakeyaml"), ships(nested, "slf4j")],
                [has_yaml, !has_yaml]
            );
        }
        assert_eq!(
            [flat.has("org/yaml/"), flat.has("org/slf4j/")],
            [has_yaml, !has_yaml]
        );
        assert_eq!(jar.manifest()["Team"], "red");
        for archive in [&jar, &war, &flat] {
            assert_eq!(archive.manifest().contains_key("Sbom-Location"), has_yaml);
            assert!(!has_yaml || lists_yaml(archive));
        }
        assert!(
            [jar, war, flat]
                .iter()
                .all(|archive| is_ours(archive) && archive.launch() == GREETING)
        );
        let both = [".jar", "-lean.jar"].map(|ending| archive(&checkout, "further", ending));
        assert_eq!(
            both.map(|jar| (ships(&jar, "snakeyaml"), jar.launch() == GREETING)),
            [(true, true), (false, true)]
        );
    }
}

#[test]
fn springs_goal_is_replaced_on_the_command_line_and_in_a_fork() {
    let unbound =
        "<executions><execution><id>repackage</id><phase>none</phase></execution></executions>";
    let checkout = with_plugin(&[
        module("named", BOOT3).spring(unbound).configured(NO_YAML),
        module("forked", BOOT3),
    ]);
    let skip =
        "<properties><spring-boot.repackage.skip>true</spring-boot.repackage.skip></properties>";
    checkout.replace("core/pom.xml", "<build>", &format!("{skip}<build>"));
    mvn(
        39,
        &checkout,
        &[
            "package",
            "spring-boot:repackage",
            "-Dspring-boot.repackage.layout=ZIP",
            "-pl",
            "named",
            "-am",
        ],
    )
    .success();
    let named = archive(&checkout, "named", ".jar");
    assert!(is_ours(&named) && !ships(&named, "snakeyaml"));
    assert!(named.manifest()["Main-Class"].ends_with("PropertiesLauncher"));
    assert_prints(
        &mvn(39, &checkout, &["bootpack:check"]),
        "named-1.jar: 0 errors",
    );

    // This goal forks `package`, and is itself skipped.
    let fork = [
        "compile",
        "spring-boot:build-image",
        "-Dspring-boot.build-image.skip",
        "-pl",
        "forked",
        "-am",
    ];
    mvn(38, &checkout, &fork).success();
    assert!(is_ours(&archive(&checkout, "forked", ".jar")));
}
