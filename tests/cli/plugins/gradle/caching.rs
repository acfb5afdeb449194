//! When the archive is packed again, and when it is not.

use std::fs;
use std::process::Command;

use super::{GradleProject, JAR, SPRING, is_ours};
use crate::plugins::assert_prints;
use crate::support::{BOOTPACK, Gradle, Library, Run};

const LAYERS: &str = "<layers><application><into layer='mine'/></application>\
    <dependencies><into layer='mine'/></dependencies>\
    <layerOrder><layer>mine</layer></layerOrder></layers>";

pub fn every_input_counts(gradle: &Gradle) {
    let shop = GradleProject::new(gradle, SPRING, "").with_plugin();
    let repacked_by = |command: &mut Command| {
        assert_prints(&command.run().success(), ":bootJar\nPacked");
        shop.archive()
    };
    let repacked = || repacked_by(&mut shop.command(&["bootpack"]));
    repacked();
    // Spring's plugin looks at the folder of classes, which the first build has made.
    shop.build(&["bootpack"]);
    let second = shop.build(&["bootpack"]);
    assert_prints(&second, "Reusing configuration cache");
    assert_prints(&second, ":bootJar UP-TO-DATE");

    shop.files.write("layers.xml", LAYERS);
    shop.files.write("bootpack.toml", "layers = 'layers.xml'");
    assert!(repacked().text("BOOT-INF/layers.idx").contains("mine"));
    assert_prints(&shop.build(&["bootpack"]), ":bootJar UP-TO-DATE");
    shop.files.replace("layers.xml", "mine", "yours");
    assert!(repacked().text("BOOT-INF/layers.idx").contains("yours"));

    shop.files
        .write("bootpack.toml", "layout = 'properties'\nchecksum = true");
    assert!(repacked().manifest()["Main-Class"].ends_with("PropertiesLauncher"));
    let checksum = format!("{JAR}.sha256");
    fs::remove_file(shop.files.path(&checksum)).unwrap();
    let digest = repacked().sha256();
    assert!(shop.files.read(&checksum).starts_with(&digest));

    let other = super::MAIN
        .replace("App", "Other")
        .replace("Hello", "other");
    shop.files.write("src/main/java/com/acme/Other.java", other);
    shop.append("build.gradle", "springBoot { mainClass = 'com.acme.App' }");
    shop.files.write(
        "bootpack.toml",
        "layout = 'flat'\nmain-class = 'com.acme.Other'",
    );
    let flat = repacked();
    assert!(flat.has("org/yaml/snakeyaml/Yaml.class") && flat.files_in("BOOT-INF").is_empty());
    assert_eq!(flat.launch(), "other");

    shop.files.write("bootpack.toml", "main-clas = 'A'");
    shop.fails(&["bootpack"], "main-class");
    fs::remove_file(shop.files.path("bootpack.toml")).unwrap();
    repacked();
    let dated = repacked_by(
        shop.command(&["bootpack"])
            .env("SOURCE_DATE_EPOCH", "1700000000"),
    );
    assert_eq!(dated.entries[0].time, "2023-11-14 22:13:20");
}

pub fn another_checkout_takes_the_archive(gradle: &Gradle) {
    // Gradle never caches bootJar, with or without bootpack.
    for (plugins, task) in [(SPRING, ":compileJava"), ("", ":bootpack")] {
        let [first, second] =
            [(); 2].map(|()| GradleProject::new(gradle, plugins, "").with_plugin());
        let cache = first.files.path("cache");
        for shop in [&first, &second] {
            let setting = format!("buildCache.local.directory = '{}'", cache.display());
            shop.append("settings.gradle", &setting);
            shop.files.write("bootpack.toml", "build-info = true");
            shop.append(
                "build.gradle",
                "dependencies { implementation files('a.jar', 'z.jar') }",
            );
            for name in ["a.jar", "z.jar"] {
                shop.files
                    .write(name, Library::with("name.txt", name).bytes());
            }
        }
        first.build(&["--build-cache", "bootpack"]);
        // The binary lies elsewhere too.
        std::os::unix::fs::symlink(BOOTPACK, second.files.path("binary")).unwrap();
        let pack = ["--build-cache", "-Pbootpack.binary=binary", "bootpack"];
        assert_prints(&second.build(&pack), &format!("{task} FROM-CACHE"));
        assert!(is_ours(&second.archive()));
        assert_eq!(second.archive().sha256(), first.archive().sha256());
        if plugins == SPRING {
            continue;
        }

        second
            .files
            .replace("build.gradle", "'a.jar', 'z.jar'", "'z.jar', 'a.jar'");
        second.build(&pack);
        assert_eq!(second.archive().libraries()[..2], ["z.jar", "a.jar"]);

        second.files.write("bootpack.toml", "checksum = true");
        second.build(&pack);
        fs::remove_dir_all(second.files.path("build")).unwrap();
        second.build(&pack);
        let checksum = second.files.read(&format!("{JAR}.sha256"));
        assert!(checksum.starts_with(&second.archive().sha256()));
    }
}
